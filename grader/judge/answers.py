"""A series' cases, decoded once, and a student's answers to them, one by one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader import values
from grader.cases.record import Series, Task
from grader.judge.display import literal
from grader.judge.forms import WrongForm, conform, first_difference
from grader.results.record import FailureKind
from grader.sandbox.worker import PRINTED_NONE


@dataclass(frozen=True)
class Case:
    series: Series
    index: int
    expected: Any
    tolerance: Any

    @cached_property
    def arguments(self) -> tuple[Any, ...]:
        decoded: tuple[Any, ...] = values.decode(self.series.arguments[self.index], functions=True)
        return decoded


@dataclass(slots=True)
class Answer:
    """What came back. Without a `problem`, `value` is that in the form of the expected answer.

    `is_expected` means that it equals the reference's answer, where only one answer is right.
    """

    case: Case
    raw: Any
    value: Any = None
    problem: tuple[FailureKind, str] | None = None
    is_expected: bool = False


def cases_of(series: Series) -> list[Case]:
    pairs = enumerate(zip(series.expected, series.tolerances, strict=True))
    return [
        Case(series, i, values.decode(right), values.decode(most)) for i, (right, most) in pairs
    ]


def read_answer(task: Task, case: Case, frame: bytes) -> Answer:
    """Look for the earliest problem: raised, wrong type, wrong shape, not finite, wrong value."""
    if frame == case.series.expected[case.index]:
        return Answer(case, case.expected, case.expected, None, not task.many_answers)
    raw = values.decode_reply(frame)
    if isinstance(raw, values.Raised):
        return Answer(case, raw, problem=("raised", f"Your code raised {literal(raw)}"))
    if frame == PRINTED_NONE:
        if case.expected is not None:
            advice = "Your function prints, but returns None. Use `return` to hand the result back."
            return Answer(case, None, problem=("type", advice))
        raw = None
    if task.kind == "variable" and isinstance(raw, str) and isinstance(case.expected, str):
        typed = raw.strip().strip("[]().").casefold()
        raw = case.expected if typed == case.expected.casefold() else raw
    try:
        value = conform(raw, case.expected, task.free_shape)
    except WrongForm as error:
        subject = "Your answer is" if task.kind == "variable" else "Your code returned"
        message = f"{subject} {error.found}, where {error.wanted} was expected."
        return Answer(case, raw, problem=(error.kind, message))
    is_expected = not task.many_answers and not first_difference(
        value, case.expected, case.tolerance
    )
    return Answer(case, raw, value, None, is_expected)
