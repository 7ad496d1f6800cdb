"""On which inputs an answer goes wrong, in terms of the arguments and their sizes."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.judge.answers import Answer

Quantities = dict[str, NDArray[Any]]
"""Python expressions such as `len(X)`, each with its value on every case."""

MAX_QUANTITIES = 10
CHANCE = 1e-4
"""How unlikely it must be that the failures fall inside a condition by accident."""
COVERED = 0.6
"""The share of a condition's cases that must fail, or it is not what sets the failures apart."""


def quantities(names: Sequence[str], answers: Sequence[Answer]) -> Quantities:
    """The numbers and sizes among the arguments that vary from case to case."""
    found: dict[tuple[float, ...], str] = {}
    for name, column in _columns(names, answers):
        options: dict[str, list[Any]] = {}
        if all(type(value) in (int, float) and abs(value) < 2**62 for value in column):
            options[name] = list(column)
        elif all(isinstance(v, list | tuple | str) or getattr(v, "ndim", 0) for v in column):
            options[f"len({name})"] = list(map(len, column))
            if all(getattr(value, "ndim", 0) == 2 for value in column):
                options[f"{name}.shape[1]"] = [value.shape[1] for value in column]
        for expression, values in options.items():
            if len(set(values)) > 1:
                found.setdefault(tuple(values), expression)
    return {name: np.array(values) for values, name in list(found.items())[:MAX_QUANTITIES]}


def where_wrong(
    names: Sequence[str], answers: Sequence[Answer], fails: NDArray[np.bool_], known: Quantities
) -> str:
    """A sentence about the narrowest simple condition that all the failures meet, if any."""
    total, failures = len(fails), int(fails.sum())
    best, fewest = "", total
    for sentence, holds in _conditions(names, answers, fails, known) if failures < total else ():
        count = int(np.count_nonzero(holds))
        # A condition that most cases meet says little, unless it is exactly the failing ones.
        needed = COVERED * count if 2 * count <= total else count
        if (
            needed <= failures <= count < fewest
            and holds[fails].all()
            and math.comb(count, failures) / math.comb(total, failures) < CHANCE
        ):
            best, fewest = sentence, count
        if fewest == failures:
            break
    return best


def _conditions(
    names: Sequence[str], answers: Sequence[Answer], fails: NDArray[np.bool_], known: Quantities
) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    """The simplest come first, and win a tie."""
    only = "Your code goes wrong only when"
    whole = {name: values for name, values in known.items() if values.dtype.kind == "i"}
    for name, values in known.items():
        yield f"{only} `{name}` is 0.", values == 0
        yield f"{only} `{name}` is negative.", values < 0
    for name, values in whole.items():
        yield f"{only} `{name}` is {values[fails][0]}.", values == values[fails][0]
        if (right := values[~fails]).min() == (size := right.max()):
            question = " Is that number written into it?" if size > 1 else ""
            yield f"Your code is right only when `{name}` is {size}.{question}", values != size
    for (a, left), (b, right) in combinations(whole.items(), 2):
        yield f"{only} `{a} < {b}`.", left < right
        yield f"{only} `{a} > {b}`.", left > right
        yield f"{only} `{a} == {b}`.", left == right
        yield f"{only} `{a} != {b}`.", left != right
        yield f"{only} `{a} <= {b}`.", left <= right
        yield f"{only} `{a} >= {b}`.", left >= right
    for name, column in _columns(names, answers):
        if all(isinstance(value, np.ndarray) and value.dtype.kind in "if" for value in column):
            yield (
                f"{only} `{name}` has a negative entry.",
                np.array([value.min(initial=0) < 0 for value in column]),
            )
            yield (
                f"{only} `{name}` has an entry 0.",
                np.array([np.count_nonzero(value) < value.size for value in column]),
            )
    for name, values in whole.items():
        least = values[fails].min()
        if least > values[~fails].max():
            yield f"{only} `{name}` is large: on these inputs, from {least} up.", values >= least


def _columns(
    names: Sequence[str], answers: Sequence[Answer]
) -> Iterator[tuple[str, tuple[Any, ...]]]:
    return zip(names, zip(*(answer.case.arguments for answer in answers), strict=True), strict=True)
