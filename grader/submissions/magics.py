"""IPython's additions to Python. Code under a timing magic runs; nothing else of theirs does."""

import ast
import re

TIMING = r"(?:time|timeit|prun|capture|memit)"
OPTIONS = r"(?:\s+-(?:[nrpl]\s*\d+|[oqtc]\b|-[\w-]+))*"
TIMED = re.compile(rf"(\s*+(?:[\w, ]++=\s*+)?)%{TIMING}{OPTIONS}\s+(\S.*)")
RUN = re.compile(r"(\s*)%run\s+(?:-\w+\s+)*[\"']?(?:\./)?([^\W\d]\w*)(?:\.py|\.ipynb)?[\"']?\s*")
OTHER = re.compile(
    r"(\s*+)(?:(?:[\w, ]++=\s*+)?(?:!(?!=)|%%?[a-zA-Z]).*|\?\??[\w.]+\s*|[\w.]+\?\??\s*"
    r"|(?:pip3?|conda) (?:un)?install .*)"
)
CELL = re.compile(r"\s*%%(\w+)([^\n]*)")
PROMPT = re.compile(r"^(?:>>>|\.\.\.)(?: |$)", re.MULTILINE)
COLAB_CELL = re.compile(
    rf"^(# Commented out IPython magic.*\n# %%{TIMING}\b.*\n)((?:#.*\n?)+)", re.MULTILINE
)


def as_python(line: str) -> str | None:
    """The Python that stands for a magic or shell line, or None if the line is neither."""
    if match := TIMED.fullmatch(line):
        return match[1] + match[2]
    if match := RUN.fullmatch(line):
        return f"{match[1]}from {match[2]} import *"
    if line.startswith("%pylab"):
        return "from pylab import *; from numpy import *"
    if match := OTHER.fullmatch(line):
        return f"{match[1]}pass"
    return None


def is_shell(line: str) -> bool:
    return re.match(r"\s*+(?:[\w, ]++=\s*+)?(?:!|%?(?:pip3?|conda) )", line) is not None


def cell_body(text: str) -> str | None:
    """A cell's Python with its line numbers kept, or None if its magic is for something else."""
    if text.lstrip().startswith(">>> "):
        return PROMPT.sub("", text)
    match = CELL.match(text)
    if match is None:
        return text
    if re.fullmatch(TIMING, match[1]) is None:
        return None
    return "\n" * match[0].count("\n") + text[match.end() :]


def script_body(text: str) -> str:
    """A script's Python. When Colab exports one, it comments out each cell that has a magic."""
    return COLAB_CELL.sub(lambda cell: cell[1] + re.sub(r"(?m)^# ?", "", cell[2]), text)


def written_file(text: str) -> tuple[str, str] | None:
    """The name and content of the file that a `%%writefile` cell makes."""
    match = CELL.match(text)
    if match and match[1] in ("writefile", "file") and re.fullmatch(r"\s*\w[\w.-]*\s*", match[2]):
        return match[2].strip(), text[match.end() + 1 :]
    return None


def exported(node: ast.stmt) -> str | None:
    """The Python inside a magic that nbconvert wrote as a call, or None for other statements."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython"))), arguments)):
            texts = [str(a.value) for a in arguments if isinstance(a, ast.Constant)]
            if len(texts) < 2 or re.fullmatch(TIMING, texts[0]) is None:
                return ""
            return texts[2] if len(texts) == 3 else as_python(f"%{texts[0]} {texts[1]}") or ""
    return None
