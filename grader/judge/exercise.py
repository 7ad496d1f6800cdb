"""One exercise's result, from its answers and from what the student's file shows about them."""

import re

from msgspec.structs import replace

from grader import values
from grader.errors import nearest
from grader.files import digest
from grader.judge.causes import causes, failed_setters, lacked_name
from grader.judge.shortcuts import forbidden_use
from grader.judge.top_level import stop_reason, trouble
from grader.judge.verdict import Judge
from grader.results.record import Excerpt, ExerciseResult, Failure
from grader.sandbox.runner import Run, Stopped
from grader.sandbox.worker import UNDEFINED
from grader.submissions.names import DEFINITIONS, is_stub
from grader.submissions.programs import Program
from grader.submissions.statements import Statement

MAX_EXCERPT = 60
NOT_LIBRARIES = ("grader", "reference", "exercises")


def exercise_result(judge: Judge, program: Program, run: Run, others: list[str]) -> ExerciseResult:
    """`others` are the assignment's names, which are never suggested as misspellings."""
    name, answers = judge.task.name, run.answers[judge.task.name]
    definitions = program.definitions(name)
    working = [s for s in definitions if s not in run.failures]
    counted = working[-1] if working else None
    is_empty = counted is not None and counted.node is not None and is_stub(counted.node)

    if judge.task.forbid and (found := forbidden_use(program, name, judge.task.forbid)):
        message = f"Solve this exercise without `{found[0]}`, which your code uses at {found[1]}."
        return replace(judge.unanswered("failed", message), code=_excerpt(counted))
    if isinstance(answers, Stopped):
        message = f"Your code {stop_reason(answers)}"
        if answers.cause == "time" and program.plots(name):
            advice = f"Its plots may be why: it is called on many inputs. Plot outside `{name}`."
            return replace(
                judge.unanswered("review", f"{message} {advice}"), code=_excerpt(counted)
            )
        if answers.cause == "time" and (answers.series or answers.case):
            message += " The limit is for all inputs together, and ran out on this one."
        call = judge.call(judge.cases[answers.series][answers.case])
        result = judge.unanswered("failed", "", Failure("stopped", message, call))
        result = replace(result, behaviour=answers.cause)
    elif answers[0][0] == UNDEFINED:
        return _lacking(judge, program, run, []) or _absent(judge, program, run, others, False)
    else:
        result = judge.verdict(answers)
        if result.status == "failed":
            errors = _errors(answers)
            if (errors or is_empty) and (lacking := _lacking(judge, program, run, errors)):
                return lacking
            if is_empty:
                return _absent(judge, program, run, others, True)
            result = replace(result, hints=causes(program, run, counted, errors) + result.hints)
    attempts = [s for s in working if isinstance(s.node, DEFINITIONS)]
    if len(attempts) > 1:
        repeated = f"You define `{name}` {len(attempts)} times. The last definition counts"
        result = replace(result, hints=[*result.hints, f"{repeated}: {attempts[-1].place}."])
    return result if result.status == "passed" else replace(result, code=_excerpt(counted))


def _errors(answers: list[list[bytes]]) -> list[values.Raised]:
    errors = []
    for frame in dict.fromkeys(frame for series in answers for frame in series):
        if b"Raised" in frame[:10] and isinstance(
            error := values.decode_reply(frame), values.Raised
        ):
            errors.append(error)
    return errors


def _lacking(
    judge: Judge, program: Program, run: Run, errors: list[values.Raised]
) -> ExerciseResult | None:
    """A result for review, if the exercise may have failed for want of something of ours."""
    name = judge.task.name
    # An import of everything may have been meant to supply any name.
    is_name_missing = any(error.kind == "NameError" for error in errors)
    needed = program.needed_by(
        [name, "*"] if is_name_missing or not program.binders(name) else [name]
    )
    # A `try` that lacks one library also skips whatever else it would have set.
    hidden = [run.hidden.get(module) for statement in needed for module in statement.imports]
    for error in [*errors, *map(run.failures.get, needed), *hidden]:
        if library := _missing_library(error):
            message = f"It needs `{library}`, which is neither installed here nor handed in."
            return judge.unanswered("review", message)
    if run.skipped and is_name_missing:
        return judge.unanswered("review", "It may need a statement that was left out for time.")
    return None


def _missing_library(error: object) -> str:
    """A missing part of an installed library is the student's slip, and so is the course."""
    if not isinstance(error, values.Raised) or error.kind != "ModuleNotFoundError":
        return ""
    return error.name if error.name.isidentifier() and error.name not in NOT_LIBRARIES else ""


def _absent(
    judge: Judge, program: Program, run: Run, others: list[str], is_empty: bool
) -> ExerciseResult:
    """Why there is no work under the exercise's name."""
    name = judge.task.name
    for statement in reversed(program.binders(name)):
        if note := trouble(statement, run):
            message = f"Your definition could not be run. {note.message}"
            failure = Failure("raised", message, name, place=note.place)
            result = replace(judge.unanswered("failed", "", failure), code=_excerpt(statement))
            hints = list(failed_setters(program, run, [lacked_name(statement, run)]))
            return replace(result, hints=hints, behaviour=digest(message.encode())[:10])
    hints = []
    defines = re.compile(rf"^[ \t]*(?:(?:def|class)\s+{name}\b|{name}\s*=(?!=))", re.MULTILINE)
    for cell in program.main.cells:
        if not cell.is_code and defines.search(cell.text):
            hints.append(f"Cell {cell.number} has code for `{name}`, but it is not a code cell.")
    commented = re.compile(rf"^#+ *(?:def|class) +{name}\b", re.MULTILINE)
    if any(cell.is_code and commented.search(cell.text) for cell in program.main.cells):
        hints.append(f"There is a definition of `{name}`, but it is commented out.")
    own = {
        other: found[-1]
        for other in program.names() - {*others, "*"}
        if (found := program.definitions(other)) and not found[-1].is_import
        if isinstance(found[-1].node, DEFINITIONS) != (judge.task.kind == "variable")
    }
    containing = (other for other in sorted(own) if name.casefold() in other.casefold())
    if meant := nearest(name, sorted(own), 0.7) or next(containing, None):
        hints.append(f"You define `{meant}` at {own[meant].place}. Did you mean `{name}`?")
    for statement in () if is_empty else program.statements:
        is_inside = defines.search("\n".join(statement.lines[1:]))
        if is_inside and isinstance(statement.node, DEFINITIONS):
            hints.append(f"`{name}` is inside `{statement.node.name}`; move it to the top level.")
    earlier = [s for s in program.definitions(name) if s.node and not is_stub(s.node)]
    if is_empty and earlier:
        last = program.definitions(name)[-1].place
        hints.append(f"The last definition counts, and the empty one at {last} follows yours.")
    reason = "is still empty" if is_empty else "is not defined"
    return replace(
        judge.unanswered("missing", f"Not attempted: `{name}` {reason}."), hints=hints[:5]
    )


def _excerpt(statement: Statement | None) -> Excerpt | None:
    if statement is None:
        return None
    return Excerpt(statement.place, [line[:200] for line in statement.lines[:MAX_EXCERPT]])
