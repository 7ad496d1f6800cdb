"""h(x) = sign(sin αx) has one parameter and infinite VC dimension.

Writing α = πt makes the class exact: for rational t and x, sin(πtx) is positive just when
tx mod 2 lies strictly between 0 and 1, and zero just when tx is an integer.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Labels, as_count, as_labels

# Each point takes one decimal digit of α, and float64 holds this many.
SINE_FLOAT_POINTS = 15


def sine_points(l: int) -> list[Fraction]:
    """xᵢ = 10⁻ⁱ for i = 1…l, which the sine shatters however large l is.

    >>> sine_points(2)
    [Fraction(1, 10), Fraction(1, 100)]
    """
    return [Fraction(1, 10**i) for i in range(1, as_count(l, "l", 1) + 1)]


def sine_multiple(y: ArrayLike) -> int:
    """t = α/π = 1 + Σ (1 − yᵢ)·10ⁱ/2 over i = 1…l: an integer that gives xᵢ = 10⁻ⁱ the label yᵢ.

    Digit i of t is 1 for the label −1 and 0 for +1. In t·10⁻ⁱ it stands just before the point,
    the digits to its left add an even number, and the final 1 keeps the sine away from zero.

    >>> sine_multiple([-1, 1, -1])
    1011
    """
    y = as_labels(y, "y", None)
    return 1 + sum(10**i for i, label in enumerate(y, start=1) if label < 0)


def sine_alpha(y: ArrayLike) -> float:
    """α = π·(1 + Σ (1 − yᵢ)·10ⁱ/2), so that sign(sin(α·10⁻ⁱ)) = yᵢ for i = 1…l.

    Rounding spoils it from l = 16, so more than 15 labels are refused; see `sine_multiple`.

    >>> round(sine_alpha([-1, 1]) / math.pi)
    11
    """
    y = as_labels(y, "y", None)
    if len(y) > SINE_FLOAT_POINTS:
        raise ValueError(
            f"a float α serves at most {SINE_FLOAT_POINTS} points, not {len(y)}; "
            "sine_multiple gives α/π exactly"
        )
    return math.pi * sine_multiple(y)


def sine_labels(t: Fraction | int, points: Iterable[Fraction | int]) -> Labels:
    """sign(sin(πt·x)) at each point, in exact arithmetic.

    >>> sine_labels(1011, sine_points(3))
    array([-1,  1, -1])
    """
    return np.array([1 if 0 < t * x % 2 < 1 else -1 for x in points], dtype=np.int64)


def sine_dichotomies(points: Iterable[int], *, zeros: bool = True) -> Labels:
    """Every labelling sign(sin αx) of these positive integers, one row each, found exactly.

    The labels have period 2 in t = α/π and change only at the fractions k/x, so those fractions
    and one t from each gap cover every α. `zeros=False` leaves out the α that make a sine zero.

    >>> len(sine_dichotomies([1, 2, 3, 4])), len(sine_dichotomies([1, 2, 3, 4], zeros=False))
    (14, 12)
    """
    points = [as_count(x, "each point", 1) for x in points]
    if not points:
        raise ValueError("points must not be empty")
    roots = sorted({Fraction(k, x) for x in points for k in range(2 * x + 1)})
    gaps = [(a + b) / 2 for a, b in pairwise(roots)]
    return np.unique([sine_labels(t, points) for t in (gaps + roots if zeros else gaps)], axis=0)


def sine_impossible_labels() -> Labels:
    """Labels that sign(sin αx) gives x = 1, 2, 3, 4 for no α, even with a sine of zero.

    There are two, (−, +, +, +) and (+, +, −, +). Their opposites need a sine of exactly zero.

    >>> sine_impossible_labels()
    array([-1,  1,  1,  1])
    """
    possible = {tuple(y) for y in sine_dichotomies([1, 2, 3, 4])}
    return np.array(min(set(product((-1, 1), repeat=4)) - possible), dtype=np.int64)
