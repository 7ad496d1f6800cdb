"""Written answers: text under a marker in a notebook, or a string in a script."""

import ast
import re

from grader.submissions.documents import Cell
from grader.submissions.programs import Work

PLACEHOLDER = "Write your answer here."
MAX_ANSWER = 50_000


def marker(name: str) -> str:
    """The line of a starter notebook under which the answer goes."""
    return f"**Your answer to `{name}`:**"


def written_answer(work: Work, name: str) -> str:
    """The student's text for a question; where files disagree, each of them."""
    texts = []
    for path, cells in work.cells.items():
        texts.append(_under_marker(cells, name))
        # As typed: without an r before it, Python would mangle the LaTeX in a long string.
        quoted = re.compile(rf"(?ms)^{name} *= *(\"{{3}}|'{{3}})(.*?)\1")
        typed = [found[2] for c in cells if c.is_code for found in quoted.finditer(c.text)]
        if typed and re.search(r"(?<!\\)\\[a-z]{2}", typed[-1]):
            texts.append(typed[-1])
        elif any(cell.is_code and name in cell.text for cell in cells):
            for statement in work.program(path).definitions(name)[-1:]:
                match statement.node:
                    case ast.Assign(value=ast.Constant(value=str(text))):
                        texts.append(text.encode(errors="replace").decode())
    answers = dict.fromkeys(text.replace(PLACEHOLDER, "").strip() for text in texts)
    answer = "\n\n---\n\n".join(filter(None, answers))
    return answer if len(answer) <= MAX_ANSWER else f"{answer[:MAX_ANSWER]}\n\n[cut short]"


def _under_marker(cells: list[Cell], name: str) -> str:
    """The rest of the marker's cell, and the text cells after it up to the next exercise."""
    pattern = re.compile(rf"answer to `?{re.escape(name)}\b[`:*]*", re.IGNORECASE)
    parts: list[str] = []
    for cell in cells:
        if cell.is_code:
            continue
        if match := pattern.search(cell.text):
            parts.append(cell.text[match.end() :])
        elif parts and re.match(r"\s*(## .*\(`\w+`\)|\*\*Your answer to )", cell.text):
            break
        elif parts:
            parts.append(cell.text)
    return "\n\n".join(parts)
