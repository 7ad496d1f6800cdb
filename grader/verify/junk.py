"""Answers that take no thought, and so must earn nothing."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader import values
from grader.judge.answers import Case

CONSTANTS: tuple[Any, ...] = (None, 0, 1, True, False, "", [], float("nan"))


def junk_answers(
    cases: list[list[Case]], with_random: bool
) -> Iterator[tuple[str, list[list[bytes]]]]:
    """Each kind of junk, in words and as the encoded answers to every series."""
    rng = np.random.default_rng(0)
    usual = [Counter(s[0].series.expected).most_common(1)[0][0] for s in cases]
    kinds: dict[str, Callable[[Case], Any]] = {
        **{f"always {constant!r}": _always(constant) for constant in CONSTANTS},
        "zeros of the right shape": lambda case: _filled(case.expected, np.zeros),
        "ones of the right shape": lambda case: _filled(case.expected, np.ones),
        "random numbers": lambda case: _filled(case.expected, rng.standard_normal),
        "the first argument": lambda case: case.arguments[0] if case.arguments else None,
    }
    if not with_random:
        del kinds["random numbers"]
    for words, answer in kinds.items():
        yield words, [[values.encode(answer(case)) for case in series] for series in cases]
    yield (
        "always the commonest right answer",
        [[u] * len(s) for u, s in zip(usual, cases, strict=True)],
    )


def _always(constant: Any) -> Callable[[Case], Any]:
    return lambda _: constant


def _filled(like: Any, fill: Callable[[tuple[int, ...]], Any]) -> Any:
    if isinstance(like, list | tuple):
        return [_filled(item, fill) for item in like]
    return fill(np.shape(like)) if isinstance(like, np.ndarray | int | float) else None
