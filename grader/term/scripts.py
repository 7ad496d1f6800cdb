"""Each student's code as one plain script, for a similarity checker. None of it is run."""

import ast
import warnings
from collections.abc import Iterator
from pathlib import Path

from grader.batch.folder import file_names
from grader.errors import Unreadable, UserError, existing
from grader.files import write_new
from grader.lms import read_download
from grader.submissions.documents import Cell
from grader.submissions.handin import read
from grader.submissions.magics import as_python, cell_body
from grader.submissions.programs import Work
from grader.submissions.statements import COMPILE_ERRORS


def export_scripts(source: Path, output: Path) -> tuple[int, list[str]]:
    """How many scripts were written, and a sentence for everything that was left out."""
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise UserError(f"'{output}' is not an empty folder; choose another name.")
    if output.resolve().is_relative_to(existing(source).resolve()):
        raise UserError(f"'{output}' lies among the hand-ins; choose another folder.")
    download = read_download(source, points=1)
    if not download.hand_ins:
        raise UserError(f"There are no hand-ins in '{source}'.")
    names = file_names(hand_in.student for hand_in in download.hand_ins)
    written, left_out = 0, [*download.unplaced]
    for submission in map(read, download.hand_ins):
        try:
            if submission.problem or not submission.files:
                raise Unreadable(submission.problem or "Nothing was handed in.")
            work = Work(submission.files)
        except Unreadable as error:
            left_out.append(f"{submission.student}: {error}")
            continue
        left_out += [f"{submission.student}: {reason}" for reason in work.unreadable]
        parts = [part for file in work.cells for part in _parts(work, file)]
        script = "\n\n".join(parts) + "\n"
        write_new(output / f"{names[submission.student]}.py", script.encode(errors="replace"))
        written += 1
    return written, left_out


def _parts(work: Work, file: str) -> Iterator[str]:
    for cell in work.cells[file]:
        if code := _python(cell).strip("\n"):
            yield f"# {file!r}{f', cell {cell.number}' if cell.number else ''}\n{code}"


def _python(cell: Cell) -> str:
    """A notebook's magics become Python, unless the cell is Python as it stands."""
    body = (cell_body(cell.text) or "") if cell.is_code else ""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(body)
    except COMPILE_ERRORS:
        return "\n".join(as_python(line) or line for line in body.split("\n"))
    return body
