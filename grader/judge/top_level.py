"""Tell the student what happened while their file's statements ran."""

import signal

from grader.judge.display import literal
from grader.results.record import Note, Place
from grader.sandbox.limits import MAX_REPLY, MAX_THREADS
from grader.sandbox.runner import Run, Stopped
from grader.submissions.programs import Program
from grader.submissions.statements import Statement, filename
from grader.values import Raised

MAX_NOTES = 30
ADVICE = {
    "EOFError": "Nobody is there to type, so input() has nothing to read.",
    "BdbQuit": "Nobody is there to use the debugger, so take out breakpoint().",
    "FileNotFoundError": "Only the files that you hand in are there.",
    "PermissionError": "Graded code has no network, no other processes and only its own folder.",
}


def stop_reason(stop: Stopped) -> str:
    """The rest of a sentence that starts with the code that was stopped."""
    if stop.cause == "crash":
        name = next((s.name for s in signal.Signals if s == stop.amount), f"status {stop.amount}")
        return f"crashed the Python interpreter ({name})."
    return {
        "time": f"did not finish within the time limit of {stop.amount:g} s.",
        "memory": f"ran out of memory; the limit is {stop.amount:g} MB.",
        "disk": f"wrote too much to files; the limit is {stop.amount:g} MB.",
        "threads": f"started more than {MAX_THREADS} threads.",
        "reply": f"returned more than {MAX_REPLY // 2**20} MB of data.",
    }.get(stop.cause, f"made Python exit (status {stop.amount:g}).")


def trouble(statement: Statement, run: Run) -> Note | None:
    """What went wrong with a statement, if anything did."""
    failure = run.failures.get(statement)
    if failure is None:
        return statement.error
    place, line = statement.place, 0
    if isinstance(failure, Raised):
        advice = ADVICE.get(failure.kind, "")
        message = f"{literal(failure).rstrip('.')}. {advice}" if advice else literal(failure)
        inside = failure.line - place.line
        if failure.filename == filename(place.file, place.cell) and 0 <= inside < len(
            statement.lines
        ):
            line = inside
    else:
        message = f"This statement {stop_reason(failure)}"
    return Note(
        message,
        Place(place.file, place.cell, place.line + line),
        statement.lines[line].strip()[:200],
    )


def top_level_notes(program: Program, run: Run) -> list[Note]:
    notes = [note for statement in program.statements if (note := trouble(statement, run))]
    notes += program.main.notes
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [Note(f"There are {len(notes) - MAX_NOTES} more such messages.")]
    if run.skipped:
        notes.append(
            Note("The file is slow, so only the statements that the exercises need were run.")
        )
    return notes
