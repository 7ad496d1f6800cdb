"""A student's own check of one file, on the public cases."""

import ast
from collections.abc import Collection
from dataclasses import replace as with_fields
from pathlib import Path

from msgspec.structs import replace

from grader.cases.record import Cases, Task
from grader.catalogue import Catalogue, Homework
from grader.course.course import Course
from grader.errors import Unreadable, UserError, nearest
from grader.judge.verdict import Judge
from grader.marking import Marker
from grader.results.record import ExerciseResult, Result, totalled
from grader.sandbox.pool import Sandbox
from grader.submissions.handin import Submission, read
from grader.submissions.local import local_hand_in
from grader.submissions.names import DEFINITIONS, is_stub
from grader.submissions.programs import Work
from grader.submissions.statements import Statement
from grader.submissions.written import marker

ONLY_WHEN_GRADED = "This answer is checked only when it is graded."


def check_file(
    path: Path,
    course: Course,
    assignment: str | None,
    sandbox: Sandbox,
    outputs: Collection[Path] = (),
) -> tuple[Result, Homework]:
    """Check a script, notebook, folder or zip. `outputs` are reports, and no part of the work."""
    submission = read(local_hand_in(path, outputs))
    homework = homework_for(submission, Catalogue.around(course, assignment), assignment, path)
    return self_check(submission, homework.cases, sandbox), homework


def homework_for(
    submission: Submission, catalogue: Catalogue, assignment: str | None, path: Path
) -> Homework:
    """The assignment that is named, else the file's kit, else the exercises that it defines."""
    if assignment is not None:
        return catalogue.homework(assignment)
    try:
        work = _work(submission, path)
        statements = _statements(work)
    except Unreadable as error:
        raise UserError(str(error)) from None
    bound = dict.fromkeys(name for s in statements if not s.is_import for name in sorted(s.binds))
    prose = "".join(c.text for cells in work.cells.values() for c in cells if not c.is_code)
    names = [name for name in bound if name in catalogue.exercises]
    names += [name for name in catalogue.exercises if marker(name) in prose and name not in names]
    if kit := catalogue.kit_about(names):
        return kit
    if not names:
        guesses = ((name, nearest(name, catalogue.exercises, 0.7)) for name in list(bound)[:200])
        hint = next((f"Did you mean '{b}' by '{a}'?" for a, b in guesses if b), "Name one with -a.")
        raise UserError(f"'{path}' defines none of the exercises. {hint}")
    homework = catalogue.homework(",".join(names) + ",")
    # `lasso = Lasso()` in a notebook is a variable, not an attempt at the exercise of that name.
    functions = {name for s in statements if _defines_function(s) for name in s.binds}
    cases = homework.cases
    tasks = [t for t in cases.tasks if t.name in functions or t.kind in ("variable", "written")]
    return with_fields(homework, cases=replace(cases, tasks=tasks or cases.tasks))


def self_check(submission: Submission, cases: Cases, sandbox: Sandbox) -> Result:
    """The result on the public cases. An exercise whose answer a kit withholds has no score."""
    withheld = {task.name: task for task in cases.tasks if is_withheld(task)}
    # To the marker they are written answers, which wait for someone else's verdict.
    tasks = [replace(t, kind="written") if t.name in withheld else t for t in cases.tasks]
    result = Marker(replace(cases, tasks=tasks)).mark(submission, sandbox)
    if not any(e.name in withheld and e.status == "waiting" for e in result.exercises):
        return result
    filled = [s for s in _statements(Work(submission.files)) if s.node and not is_stub(s.node)]
    answered = {name for statement in filled for name in statement.binds}
    exercises = [
        waiting(withheld[e.name], cases, e.name in answered) if e.name in withheld else e
        for e in result.exercises
    ]
    return totalled(replace(result, exercises=exercises))


def is_withheld(task: Task) -> bool:
    """Whether a kit has left out an exercise's cases, since they would give its answer away."""
    return task.kind != "written" and not task.series


def waiting(task: Task, cases: Cases, is_answered: bool) -> ExerciseResult:
    """All that can be said of a withheld exercise: whether there is an answer to hand in."""
    judge = Judge(task, cases.points(task))
    if is_answered:
        return judge.unanswered("waiting", ONLY_WHEN_GRADED)
    return judge.unanswered("missing", f"Not attempted: `{task.name}` has no answer yet.")


def _work(submission: Submission, path: Path) -> Work:
    if submission.problem or not submission.files:
        raise Unreadable(submission.problem or f"'{path}' holds no files.")
    return Work(submission.files)


def _statements(work: Work) -> list[Statement]:
    return [s for file in work.cells for s in work.program(file).main.statements]


def _defines_function(statement: Statement) -> bool:
    if statement.node is None or isinstance(statement.node, DEFINITIONS):
        return True
    value = getattr(statement.node, "value", None)
    return value is None or isinstance(value, ast.Lambda | ast.Name)
