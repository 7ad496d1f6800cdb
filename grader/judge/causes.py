"""Causes of a failure that lie in the student's file, not in the mathematics."""

import ast
import builtins
from collections.abc import Iterator

from grader.judge.top_level import ADVICE, trouble
from grader.sandbox.runner import Run
from grader.submissions.names import DEFINITIONS
from grader.submissions.programs import Program
from grader.submissions.statements import Statement
from grader.values import Raised

MAX_NAMES = 5
KEEPS_STATE = (
    "A list or dict that is a default argument, or that belongs to a class, keeps its content from "
    "call to call. If you change it, an input can fail here and yet work when you try it alone."
)


def causes(
    program: Program, run: Run, counted: Statement | None, errors: list[Raised]
) -> list[str]:
    """`counted` is the definition that was graded, and `errors` are what its calls raised."""
    hints = [advice for kind, advice in ADVICE.items() if any(e.kind == kind for e in errors)]
    names = {error.name for error in errors if error.kind == "NameError"}
    if counted and isinstance(counted.node, DEFINITIONS):
        names.add(counted.node.name)
    hints += failed_setters(program, run, sorted(names))
    if counted and counted.node and _keeps_state(counted.node):
        hints.append(KEEPS_STATE)
    if counted and isinstance(counted.node, ast.FunctionDef):
        hints += _ignored_argument(program, counted, counted.node)
        if any(error.kind in ("TypeError", "AttributeError") for error in errors):
            hints += _replaced_names(program, counted)
    return hints


def failed_setters(program: Program, run: Run, names: list[str]) -> Iterator[str]:
    """The statements that should have set these names, and those that they lacked in turn."""
    names = names[:MAX_NAMES]
    for name in names:
        for statement in program.binders(name)[-1:]:
            if note := trouble(statement, run):
                yield f"The statement at {note.place} that sets `{name}` failed: {note.message}"
            if (lacked := lacked_name(statement, run)) not in names and len(names) < MAX_NAMES:
                names.append(lacked)


def lacked_name(statement: Statement, run: Run) -> str:
    error = run.failures.get(statement)
    return error.name if isinstance(error, Raised) and error.kind == "NameError" else ""


def _ignored_argument(
    program: Program, counted: Statement, function: ast.FunctionDef
) -> Iterator[str]:
    read = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    for unused in [a.arg for a in function.args.args if a.arg not in read][:1]:
        for outside in sorted(name for name in counted.uses if _is_variable(program, name))[:1]:
            yield (
                f"Your function ignores its argument `{unused}`, and reads `{outside}` from "
                "outside. It is graded on other inputs, so it must work from its arguments."
            )


def _keeps_state(definition: ast.stmt) -> bool:
    lasting: list[ast.expr] = []
    if isinstance(definition, ast.ClassDef):
        lasting += [node.value for node in definition.body if isinstance(node, ast.Assign)]
    for node in ast.walk(definition):
        lasting += node.defaults if isinstance(node, ast.arguments) else []
    return any(isinstance(value, ast.Dict | ast.List) for value in lasting)


def _replaced_names(program: Program, counted: Statement) -> Iterator[str]:
    """A variable called `sum` or `np` breaks a function that worked when it was written."""
    for name in sorted(name for name in counted.uses if _is_variable(program, name)):
        *earlier, last = program.binders(name)
        if name in vars(builtins) or any(statement.is_import for statement in earlier):
            yield (
                f"Your function uses `{name}`, but the statement at {last.place} gives that name "
                "another value. Call that variable something else."
            )


def _is_variable(program: Program, name: str) -> bool:
    binders = program.binders(name)
    return bool(binders) and isinstance(binders[-1].node, ast.Assign | ast.AnnAssign | ast.For)
