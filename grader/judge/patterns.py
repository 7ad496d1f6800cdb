"""What can be seen in wrong answers that match no known mistake."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from grader.cases.record import Task
from grader.judge.answers import Answer
from grader.judge.conditions import Quantities, quantities, where_wrong
from grader.judge.forms import WrongForm, conform, first_difference, part_of

MIN_FAILURES = 3
"""Fewer fit some pattern by accident. With no inputs, a pattern would give the answer away."""
SAMPLE = 5
CLOSE = 1e-3
ROUNDING = 1e-9


class Pair:
    """An answer and the expected one as arrays of floats. `difference` is exact for integers."""

    def __init__(self, answer: Answer) -> None:
        self.answer, self.index = answer, answer.case.index
        self.got = np.asarray(answer.value, dtype=float)
        self.expected = np.asarray(answer.case.expected, dtype=float)
        # Whole numbers must be exact, whatever the case's tolerance says.
        is_whole = np.asarray(answer.case.expected).dtype.kind != "f"
        self.tolerance = 0 if is_whole else answer.case.tolerance

    @cached_property
    def difference(self) -> Any:
        got, expected = self.answer.value, self.answer.case.expected
        is_exact = type(got) is int and type(expected) is int
        return np.array(float(got - expected) if is_exact else self.got - self.expected)

    def equals(self, other: Any, scale: float = 1) -> bool:
        """Whether the answer is `other`, which explains nothing if it is the expected one."""
        allowed = scale * self.tolerance + ROUNDING * abs(other)
        return bool((abs(self.got - other) <= allowed).all() and (other != self.expected).any())


def observations(task: Task, answers: Sequence[Answer], wrong: Sequence[Answer]) -> list[str]:
    """Sentences for the student. A hint must never cost a mark, so a fault here gives none."""
    try:
        return patterns(task, answers, wrong)
    except Exception:
        return []


def patterns(task: Task, answers: Sequence[Answer], wrong: Sequence[Answer]) -> list[str]:
    """Where the answers are wrong, and how. `wrong` are those of `answers` that fail."""
    if len(wrong) < MIN_FAILURES:
        return []
    fails = np.zeros(len(answers), dtype=bool)
    fails[[answer.case.index for answer in wrong]] = True
    with np.errstate(all="ignore"):
        known = quantities(task.inputs, answers)
        where = where_wrong(task.inputs, answers, fails, known)
        how = "" if task.many_answers else _of_form(wrong) or _of_value(answers, wrong, known)
    if not task.many_answers and fails.all() and all(type(a.value) is bool for a in wrong):
        how = how or "is the opposite of the expected one."
    if how:
        how = f"{'On every input' if fails.all() else 'Wherever it is wrong'}, your answer {how}"
    return [sentence for sentence in (where, how) if sentence]


def _of_form(wrong: Sequence[Answer]) -> str:
    """Patterns that can be seen even where the answer has the wrong type or shape."""
    if all(map(_holds_expected, wrong)):
        return "holds the right one among other values. Return only what is asked for."
    if all(isinstance(a.case.expected, np.ndarray) and a.case.expected.ndim for a in wrong):
        if all(_is(a.raw, a.case.expected.T, np.transpose(a.case.tolerance)) for a in wrong):
            return "is the transpose of the expected one: rows and columns are swapped."
        for end, rest in (("first", slice(1, None)), ("last", slice(-1))):
            if all(_has_extra(answer, rest) for answer in wrong):
                return f"is the expected one with an extra {end} entry (or column)."
            if all(_lacks(answer, rest) for answer in wrong):
                return f"is the expected one without its {end} entry (or column)."
    if all(type(answer.value) is bool for answer in wrong):
        said = {answer.value for answer in wrong}
        return f"is {said.pop()}." if len(said) == 1 else ""
    if all(isinstance(a.value, tuple) and len(a.value) > 1 for a in wrong):
        first = _wrong_parts(wrong[0])
        if len(first) == 1 and all(_wrong_parts(answer) == first for answer in wrong):
            return f"differs from the expected one only in its item [{first[0]}]."
    return ""


def _is(raw: Any, expected: Any, tolerance: Any) -> bool:
    try:
        return not first_difference(conform(raw, expected), expected, tolerance)
    except WrongForm:
        return False


def _holds_expected(answer: Answer) -> bool:
    items = answer.raw[:8] if answer.problem and isinstance(answer.raw, tuple | list) else ()
    return any(_is(item, answer.case.expected, answer.case.tolerance) for item in items)


def _has_extra(answer: Answer, rest: slice) -> bool:
    raw, case = answer.raw, answer.case
    if isinstance(raw, np.ndarray) and raw.ndim:
        return _is(raw[..., rest], case.expected, case.tolerance)
    return isinstance(raw, list) and _is(raw[rest], case.expected, case.tolerance)


def _lacks(answer: Answer, rest: slice) -> bool:
    expected = answer.case.expected
    tolerance = np.broadcast_to(answer.case.tolerance, expected.shape)
    return _is(answer.raw, expected[..., rest], tolerance[..., rest])


def _wrong_parts(answer: Answer) -> list[int]:
    pairs = enumerate(zip(answer.value, answer.case.expected, strict=True))
    return [i for i, pair in pairs if first_difference(*pair, part_of(answer.case.tolerance, i))]


def _of_value(answers: Sequence[Answer], wrong: Sequence[Answer], known: Quantities) -> str:
    # Answers are decoded on demand, and most guesses fail on the first one.
    pair = cache(Pair)

    def on_all(holds: Callable[[Pair], bool], some: Sequence[Answer]) -> bool:
        return all(_is_numeric(answer) and holds(pair(answer)) for answer in some)

    if not all(map(_is_numeric, wrong[:SAMPLE])):
        return ""
    for words, holds in _relations(list(map(pair, wrong[:SAMPLE])), known):
        if on_all(holds, wrong):
            return words
    # Zero in place of a tiny number is rounding only if the right answers are rounded too.
    for digits in range(9):
        if all(on_all(partial(_is_rounded, digits), some) for some in (wrong, answers)):
            unit = f"{digits} decimal{'s' * (digits > 1)}" if digits else "whole numbers"
            advice = "" if digits else " An array of integers cuts off what is stored in it."
            return f"is the expected one, rounded or cut to {unit}.{advice}"
    if on_all(_is_close, wrong):
        return "is within 0.1% of the expected one, so the method may be right but lose precision."
    return ""


def _is_numeric(answer: Answer) -> bool:
    return all(
        value.dtype.kind in "iuf" and value.size > 0
        if isinstance(value, np.ndarray)
        else type(value) in (int, float) and abs(value) < 1e300
        for value in (answer.value, answer.case.expected)
    )


def _relations(
    pairs: list[Pair], known: Quantities
) -> Iterator[tuple[str, Callable[[Pair], bool]]]:
    """Guesses, the simplest first. A constant is read off one case and then tried on all."""
    yield "is zero.", lambda pair: not pair.got.any()
    # This comes early, since on labels of ±1 a constant 1 would pass for the absolute value.
    constant = float(pairs[0].got.flat[0])
    if constant.is_integer() and abs(constant) < 1e9:
        words = f"is {constant:.0f}{' in every entry' if pairs[0].got.ndim else ''}."
        yield words, lambda pair: bool((pair.got == constant).all())
    yield "has the opposite sign of the expected one.", partial(_is_multiple, -1)
    yield "is the absolute value of the expected one.", lambda pair: pair.equals(abs(pair.expected))
    yield "is the expected one in reverse order.", _is_reversed

    clearest = max(pairs, key=lambda pair: abs(pair.expected).max())
    at = abs(clearest.expected).argmax()
    factor = float(clearest.got.flat[at] / clearest.expected.flat[at])
    shift = float(pairs[0].difference.flat[0])
    if 0 < abs(shift) < 1e6:
        words = f"is {abs(shift):.6g} {'more' if shift > 0 else 'less'} than the expected one."
        yield words, partial(_is_shifted, shift)
    if math.isfinite(factor) and factor and abs(factor - 1) > CLOSE:
        words = f"multiplied by {factor:.4g}" if abs(factor) > 1 else f"divided by {1 / factor:.4g}"
        yield f"is the expected one {words}.", partial(_is_multiple, factor)

    for name, values in known.items():
        for words, test, amounts in (
            ("multiplied by", _is_multiple, values),
            ("divided by", _is_multiple, 1 / values),
            ("plus", _is_shifted, values),
            ("minus", _is_shifted, -values),
        ):
            yield f"is the expected one {words} `{name}`.", partial(_by_case, test, amounts)


def _by_case(test: Callable[[float, Pair], bool], amounts: Any, pair: Pair) -> bool:
    amount = float(amounts[pair.index])
    return math.isfinite(amount) and test(amount, pair)


def _is_multiple(factor: float, pair: Pair) -> bool:
    return pair.equals(factor * pair.expected, abs(factor))


def _is_shifted(shift: float, pair: Pair) -> bool:
    # Against a loose tolerance, any small error would pass for the same small shift.
    allowed = np.minimum(pair.tolerance, CLOSE * abs(shift)) + ROUNDING * abs(shift)
    return bool((abs(pair.difference - shift) <= allowed).all())


def _is_reversed(pair: Pair) -> bool:
    return pair.got.ndim > 0 and pair.equals(pair.expected[..., ::-1])


def _is_rounded(digits: int, pair: Pair) -> bool:
    is_near = (abs(pair.difference) < 10.0**-digits + pair.tolerance).all()
    return bool(is_near and (abs(pair.got.round(digits) - pair.got) < 1e-13).all())


def _is_close(pair: Pair) -> bool:
    is_whole = type(pair.answer.case.expected) is int
    limit = (ROUNDING if is_whole else CLOSE) * abs(pair.expected).max()
    return bool(abs(pair.difference).max() <= limit)
