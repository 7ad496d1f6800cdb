"""A result as short text for a terminal."""

from collections.abc import Iterator
from textwrap import indent

from click import style

from grader.outputs.text import points, printable
from grader.results.record import CheckResult, ExerciseResult, Result

COLOURS = {"passed": "green", "failed": "red", "error": "magenta"}
WORDS = {"missing": "not attempted", "review": "needs review"}


def terminal_report(result: Result) -> str:
    """Coloured text. `click.echo` takes the colours out where they are not wanted."""
    lines: list[str] = []
    if all(e.score is None and e.message in result.reasons for e in result.exercises):
        return printable("\n".join(result.reasons))
    for note in result.notes:
        where = f"{note.place}: " if note.place else ""
        lines.append(style("note ", fg="yellow") + printable(where + note.message))
    for exercise in result.exercises:
        lines += _exercise(exercise)
    earned = sum(exercise.score or 0 for exercise in result.exercises)
    so_far = " so far" if result.score is None else ""
    lines.append(style(f"Score{so_far}: {points(earned, 2)} / {points(result.max, 2)}", bold=True))
    return "\n".join(lines)


def _exercise(exercise: ExerciseResult) -> Iterator[str]:
    word = style(
        WORDS.get(exercise.status, exercise.status), fg=COLOURS.get(exercise.status, "yellow")
    )
    score = f"{points(exercise.score, 2) or '?'}/{points(exercise.max, 2)}"
    yield f"{style(exercise.name, bold=True)}  {word}  {score}"
    for text in (exercise.message, exercise.explanation, *exercise.hints):
        if text:
            yield indent(printable(text), "  ")
    for position, check in enumerate(check for check in exercise.checks if check.failure):
        yield f"  {style('x', fg='red')} {check.title}"
        if position == 0:
            yield indent(printable("\n".join(_failure(check))), "    ")


def _failure(check: CheckResult) -> Iterator[str]:
    assert check.failure
    yield check.failure.message + (f" ({check.failure.place})" if check.failure.place else "")
    yield indent(check.failure.call, "  ")
    for label, text in (("got:      ", check.failure.got), ("expected: ", check.failure.expected)):
        if text:
            yield label + text.replace("\n", "\n" + " " * len(label))
