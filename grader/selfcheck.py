"""A student's own check of one file, on the public cases."""

import ast
from pathlib import Path

from msgspec.structs import replace

from grader.cases.record import Cases
from grader.cases.store import draw_cases
from grader.course.assignment import find_assignment
from grader.course.course import Course
from grader.errors import Unreadable, UserError, nearest
from grader.marking import Marker
from grader.results.record import Result
from grader.sandbox.pool import Sandbox
from grader.submissions.handin import Submission, read
from grader.submissions.local import local_hand_in
from grader.submissions.names import DEFINITIONS
from grader.submissions.programs import Work
from grader.submissions.statements import Statement
from grader.submissions.written import marker


def check_file(
    path: Path, course: Course, assignment: str | None, sandbox: Sandbox
) -> tuple[Result, Cases]:
    """Check a script, notebook, folder or zip; by default on the exercises that it defines."""
    submission = read(local_hand_in(path))
    if assignment is None:
        cases = _cases_for(submission, course, path)
    else:
        cases = draw_cases(course, *find_assignment(course, assignment))
    return Marker(cases).mark(submission, sandbox), cases


def _cases_for(submission: Submission, course: Course, path: Path) -> Cases:
    try:
        if submission.problem or not submission.files:
            raise Unreadable(submission.problem or f"'{path}' holds no files.")
        work = Work(submission.files)
        statements = [s for file in work.cells for s in work.program(file).main.statements]
    except Unreadable as error:
        raise UserError(str(error)) from None
    bound = dict.fromkeys(name for s in statements if not s.is_import for name in sorted(s.binds))
    prose = "".join(
        cell.text for cells in work.cells.values() for cell in cells if not cell.is_code
    )
    names = [name for name in bound if name in course.exercises]
    names += [name for name in course.exercises if marker(name) in prose and name not in names]
    if not names:
        guesses = ((name, nearest(name, course.exercises, 0.7)) for name in list(bound)[:200])
        hint = next((f"Did you mean '{b}' by '{a}'?" for a, b in guesses if b), "Name one with -a.")
        raise UserError(f"'{path}' defines none of the exercises. {hint}")
    cases = draw_cases(course, *find_assignment(course, ",".join(names) + ","))
    # `lasso = Lasso()` in a notebook is a variable, not an attempt at the exercise of that name.
    functions = {name for s in statements if _defines_function(s) for name in s.binds}
    tasks = [t for t in cases.tasks if t.name in functions or t.kind in ("variable", "written")]
    return replace(cases, tasks=tasks or cases.tasks)


def _defines_function(statement: Statement) -> bool:
    if statement.node is None or isinstance(statement.node, DEFINITIONS):
        return True
    value = getattr(statement.node, "value", None)
    return value is None or isinstance(value, ast.Lambda | ast.Name)
