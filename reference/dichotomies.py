"""Every labelling that a family gives a set of points, as a table H for `reference.shattering`.

Each table has one row for each distinct labelling, in ascending order, so `len(H)` counts them.
"""

from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, Labels, as_array, as_matrix, sign
from reference.hyperplanes import is_separable
from reference.lines import line_through_origin, oriented_line


def cut_points(x: Array) -> list[float]:
    """One threshold a for each set {x > a} that can be cut from these numbers."""
    return [-np.inf, *np.unique(x)]


def ray_dichotomies(x: ArrayLike) -> Labels:
    """The labellings of the numbers x by positive rays, h(x) = sign(x − a).

    >>> ray_dichotomies([1, 2]).tolist()
    [[-1, -1], [-1, 1], [1, 1]]
    """
    x = as_array(x, "x", None)
    return np.unique([sign(x - a) for a in cut_points(x)], axis=0)


def interval_dichotomies(x: ArrayLike) -> Labels:
    """The labellings of the numbers x by positive intervals: +1 just where a < x ≤ b.

    >>> len(interval_dichotomies([1, 2, 3]))
    7
    """
    x = as_array(x, "x", None)
    ends = combinations_with_replacement(cut_points(x), 2)
    return np.unique([sign((a < x) & (x <= b)) for a, b in ends], axis=0)


def realised_dichotomies(X: ArrayLike, realises: Callable[[Array, list[int]], object]) -> Labels:
    """The labellings y of the rows of X for which `realises(X, y)` is true.

    They grow one point at a time, since labels that fail on the first points fail on all of them.
    The work then follows the number of labellings found, and not 2ᴺ.
    """
    X = as_matrix(X, "X")
    found: list[list[int]] = [[]]
    for size in range(1, len(X) + 1):
        longer = ([*y, label] for y in found for label in (-1, 1))
        found = [y for y in longer if realises(X[:size], y)]
    return np.array(found, dtype=np.int64)


def origin_line_dichotomies(X: ArrayLike) -> Labels:
    """The labellings of points in the plane by s·sign(m·x₁ − x₂).

    >>> origin_line_dichotomies([[1, 1], [2, 2]]).tolist()
    [[-1, -1], [1, 1]]
    """
    return realised_dichotomies(X, line_through_origin)


def oriented_line_dichotomies(X: ArrayLike) -> Labels:
    """The labellings of points in the plane by s·sign(m·x₁ + c − x₂).

    >>> len(oriented_line_dichotomies([[0, 0], [1, 1], [2, 2]]))
    6
    """
    return realised_dichotomies(X, oriented_line)


def hyperplane_dichotomies(X: ArrayLike) -> Labels:
    """The labellings of points in ℝᵈ by hyperplanes with a bias.

    >>> len(hyperplane_dichotomies([[0, 0], [0, 1], [1, 0], [1, 1]]))
    14
    """
    return realised_dichotomies(X, is_separable)
