"""What every form of a student's report says, and in which order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.results.record import CheckResult, ExerciseResult, Failure, Result

WORDS = {"missing": "not attempted", "waiting": "waiting to be marked", "review": "needs review"}
RANKS = {"failed": 0, "missing": 1, "review": 2, "error": 2, "waiting": 3, "marked": 3, "passed": 4}
ENTRY = re.compile(r"(?<![\w.])(-?\d+\.?\d*(?:e[-+]?\d+)?|True|False)(?![\w.])")
SAME = 1e-6
"""Entries are shown to seven digits, so a smaller share of the largest one is only rounding."""


@dataclass(frozen=True, slots=True)
class Finding:
    """A check, and how much of its failure an earlier check has not shown already."""

    check: CheckResult
    is_first: bool = False
    has_new_message: bool = False
    has_new_input: bool = False
    has_first_input: bool = False


def status_words(status: str) -> str:
    return WORDS.get(status, status)


def remark(exercise: ExerciseResult) -> str:
    """The exercise's message, unless it only repeats the status."""
    is_status = exercise.message.rstrip(".").lower() == status_words(exercise.status)
    return "" if is_status else exercise.message


def earned(result: Result) -> float:
    """The score or, while that is blank, the points so far."""
    if result.score is None:
        return sum(exercise.score or 0 for exercise in result.exercises)
    return result.score


def is_unmarked(result: Result) -> bool:
    """Whether one reason, such as an unreadable file, kept every exercise from being marked."""
    return all(e.score is None and e.message in result.reasons for e in result.exercises)


def by_urgency(exercises: list[ExerciseResult]) -> list[ExerciseResult]:
    """Attempts that fail come first, and of those the one with the most points to gain."""
    return sorted(exercises, key=lambda e: (RANKS[e.status], _to_gain(e)))


def _to_gain(exercise: ExerciseResult) -> float:
    return (exercise.score or 0) - exercise.max if exercise.status == "failed" else 0


def findings(exercise: ExerciseResult) -> Iterator[Finding]:
    messages: set[str] = set()
    first_call = None
    for check in exercise.checks:
        if not (failure := check.failure):
            yield Finding(check)
            continue
        # Code that crashes or returns the wrong shape does so under every check.
        gist = failure.message if failure.kind == "value" else ENTRY.sub("", failure.message)
        is_new = gist not in messages
        # A variable, or a definition that does not load, has no input.
        has_input = is_new and failure.call != exercise.name
        is_repeat = failure.call == first_call
        yield Finding(
            check, not messages, is_new, has_input and not is_repeat, has_input and is_repeat
        )
        messages.add(gist)
        first_call = first_call or failure.call


def marked_lines(exercise: ExerciseResult) -> list[tuple[int, str, bool]]:
    """The student's lines with their numbers, and whether a failure came from each."""
    if not (code := exercise.code):
        return []
    places = (check.failure.place for check in exercise.checks if check.failure)
    home = code.start.file, code.start.cell
    failing = {place.line for place in places if place and (place.file, place.cell) == home}
    return [(n, text, n in failing) for n, text in enumerate(code.lines, code.start.line)]


def differences(failure: Failure) -> list[list[str]]:
    """`got` and `expected`, each cut so that its odd pieces are the entries that differ."""
    texts = failure.got, failure.expected
    got, expected = map(ENTRY.split, texts)
    # Sets have no order, and dicts and tables are compared by key.
    keys = [re.findall(r"[^{,]+:", text) for text in texts]
    is_in_order = "{" not in failure.got or bool(keys[0] and keys[0] == keys[1])
    if failure.kind != "value" or len(got) != len(expected) or not is_in_order:
        return [[text] for text in texts]
    pairs = [(_size(a), _size(b)) for a, b in zip(got[1::2], expected[1::2], strict=True)]
    noise = SAME * max((abs(b) for _, b in pairs if isinstance(b, float)), default=0)
    marks = [a != b if isinstance(b, int) else abs(a - b) > noise for a, b in pairs]
    if not any(marks):
        marks = [a != b for a, b in pairs]
    left, right = [got[0]], [expected[0]]
    for i, differs in zip(range(1, len(got), 2), marks, strict=True):
        for pieces, side in ((left, got), (right, expected)):
            if differs:
                pieces += side[i : i + 2]
            else:
                pieces[-1] += side[i] + side[i + 1]
    return [left, right]


def _size(entry: str) -> float:
    """Whole numbers stay whole, since they may differ in their seventieth digit."""
    if entry.isalpha():
        return entry == "True"
    return int(entry) if entry.lstrip("-").isdigit() and len(entry) < 300 else float(entry)
