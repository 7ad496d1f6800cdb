"""A series' cases, decoded once, and a student's answers to them, one by one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader import values
from grader.cases.record import Series, Task
from grader.judge.display import literal
from grader.judge.forms import WrongForm, conform, first_difference
from grader.results.record import FailureKind
from grader.sandbox.worker import NONE, PRINTED_NONE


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


Problem = tuple[FailureKind, str]


class Answer:
    """What came back on one case. It is decoded only if something asks about it.

    `is_expected` means that it equals the reference's answer, where only one answer is right.
    """

    __slots__ = ("_read", "_task", "case", "frame", "is_expected")

    def __init__(self, task: Task, case: Case, frame: bytes, screened: bool | None = None) -> None:
        self._task, self.case, self.frame = task, case, frame
        self._read: tuple[Any, Any, Problem | None] | None = None
        if screened is None and not task.many_answers:
            screened = not (
                self.problem or first_difference(self.value, case.expected, case.tolerance)
            )
        self.is_expected = bool(screened) and not task.many_answers

    @property
    def raw(self) -> Any:
        return (self._read or self._decode())[0]

    @property
    def value(self) -> Any:
        """`raw` in the form of the expected answer, unless there is a `problem`."""
        return (self._read or self._decode())[1]

    @property
    def problem(self) -> Problem | None:
        return (self._read or self._decode())[2]

    def _decode(self) -> tuple[Any, Any, Problem | None]:
        self._read = _read(self._task, self.case, self.frame)
        return self._read


def cases_of(series: Series) -> list[Case]:
    pairs = enumerate(zip(series.expected, series.tolerances, strict=True))
    return [
        Case(series, i, values.decode(right), values.decode(most)) for i, (right, most) in pairs
    ]


def _read(task: Task, case: Case, frame: bytes) -> tuple[Any, Any, Problem | None]:
    """Look for the earliest problem: raised, wrong type, wrong shape, not finite."""
    raw = values.decode_reply(frame)
    if isinstance(raw, values.Raised):
        return raw, None, ("raised", f"Your code raised {literal(raw)}")
    if frame == PRINTED_NONE:
        if case.expected is not None:
            advice = "Your function prints, but returns None. Use `return` to hand the result back."
            return None, None, ("type", advice)
        raw = None
    if frame == NONE and case.expected is not None and NONE in case.series.expected:
        return None, None, ("value", "Your code returned None, but this input has an answer.")
    if task.kind == "variable" and isinstance(raw, str) and isinstance(case.expected, str):
        typed = raw.strip().strip("[]().").casefold()
        raw = case.expected if typed == case.expected.casefold() else raw
    try:
        return raw, conform(raw, case.expected, task.free_shape), None
    except WrongForm as error:
        subject = "Your answer is" if task.kind == "variable" else "Your code returned"
        return (
            raw,
            None,
            (error.kind, f"{subject} {error.found}, where {error.wanted} was expected."),
        )
