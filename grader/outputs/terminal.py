"""A result as short text for a terminal."""

from collections.abc import Iterator
from textwrap import indent

from click import style

from grader.outputs import feedback
from grader.outputs.text import points, printable
from grader.results.record import ExerciseResult, Failure, Result

COLOURS = {"passed": "green", "failed": "red", "error": "magenta"}
MAX_DETAILED = 3


def terminal_report(result: Result) -> str:
    """Coloured text. `click.echo` takes the colours out where they are not wanted."""
    if feedback.is_unmarked(result):
        return printable("\n".join(result.reasons))
    lines = []
    for note in result.notes:
        where = f"{note.place}: " if note.place else ""
        lines.append(style("note ", fg="yellow") + printable(where + note.message))
    failed = [e.name for e in feedback.by_urgency(result.exercises) if e.status == "failed"]
    width = max(len(exercise.name) for exercise in result.exercises)
    for exercise in result.exercises:
        lines.append(_heading(exercise, width))
        details = _details(exercise, exercise.name in failed[:MAX_DETAILED])
        if text := "\n".join(details):
            lines.append(text + "\n" * (exercise.status == "failed"))
    if len(failed) > MAX_DETAILED:
        lines.append(f"To see another exercise's input, add `-a {failed[MAX_DETAILED]}`.")
    score = f"{points(feedback.earned(result), 2)} / {points(result.max, 2)}"
    lines.append(style(f"Score{' so far' * (result.score is None)}: {score}", bold=True))
    return "\n".join(lines)


def _heading(exercise: ExerciseResult, width: int) -> str:
    word = style(feedback.status_words(exercise.status), fg=COLOURS.get(exercise.status, "yellow"))
    score = f"{points(exercise.score, 2) or '?'}/{points(exercise.max, 2)}"
    return f"{style(exercise.name.ljust(width), bold=True)}  {word}  {score}"


def _details(exercise: ExerciseResult, with_input: bool) -> Iterator[str]:
    if remark := feedback.remark(exercise):
        yield _shown(remark, 2)
    for text in filter(None, (exercise.explanation, *exercise.hints)):
        yield style(_shown(text, 2), fg="yellow")
    for finding in feedback.findings(exercise):
        if not (failure := finding.check.failure):
            continue
        yield f"  {style('x', fg='red')} {printable(finding.check.title)}"
        if finding.is_first:
            yield _shown(failure.message + (f" ({failure.place})" if failure.place else ""), 4)
            if finding.check.hint:
                yield _shown(f"Hint: {finding.check.hint}", 4)
            if with_input and finding.has_new_input:
                yield from _example(exercise, failure)
    if exercise.topic and with_input:
        yield _shown(f"Reread: {exercise.topic}", 2)


def _example(exercise: ExerciseResult, failure: Failure) -> Iterator[str]:
    for number, text, is_failing in feedback.marked_lines(exercise):
        if is_failing and failure.place and number == failure.place.line:
            yield style(_shown(f"{number} | {text.strip()}", 4), fg="red")
    # Python refuses several lines that are pasted with an indent.
    call = printable(failure.call)
    yield style(f"\n{call}\n" if "\n" in call else f"    call:     {call}", fg="cyan")
    sides = ("    got:      ", "red"), ("    expected: ", "green")
    for (label, colour), pieces in zip(sides, feedback.differences(failure), strict=True):
        shown = [printable(piece) for piece in pieces]
        shown[1::2] = [style(piece, fg=colour, bold=True) for piece in shown[1::2]]
        if text := "".join(shown):
            yield label + text.replace("\n", "\n" + " " * len(label))


def _shown(text: str, depth: int) -> str:
    return indent(printable(text), " " * depth)
