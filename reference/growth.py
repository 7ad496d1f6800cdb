"""Growth functions: m(N) is the most labellings that a class gives any N points.

Every count is an exact Python integer.
"""

import math
from collections.abc import Callable

from reference.arrays import as_count


def growth_rays(N: int) -> int:
    """m(N) = N + 1 for positive rays, h(x) = sign(x − a): one for each gap that can hold a.

    >>> growth_rays(3)
    4
    """
    return as_count(N, "N") + 1


def growth_intervals(N: int) -> int:
    """m(N) = C(N + 1, 2) + 1 for positive intervals: two gaps for the ends, or no point inside.

    >>> growth_intervals(3)
    7
    """
    return math.comb(as_count(N, "N") + 1, 2) + 1


def growth_hyperplanes(N: int, d: int) -> int:
    """m(N) = 2·Σ C(N − 1, i) over i = 0…d, for hyperplanes with a bias in ℝᵈ (Cover, 1965).

    Any N points in general position reach it. The empty set has one labelling.

    >>> [growth_hyperplanes(N, 2) for N in range(1, 6)]
    [2, 4, 8, 14, 22]
    """
    N, d = as_count(N, "N"), as_count(d, "d")
    return 2 * growth_bound(N - 1, d) if N else 1


def growth_bound(N: int, d_vc: int) -> int:
    """Σ C(N, i) over i = 0…d_vc, which m(N) cannot exceed (Sauer's lemma).

    It is 2ᴺ for d_vc ≥ N. In terms of a break point k, it is `growth_bound(N, k - 1)`.

    >>> growth_bound(5, 2)
    16
    """
    N, d_vc = as_count(N, "N"), as_count(d_vc, "d_vc")
    total = binomial = 1
    for i in range(min(d_vc, N)):
        binomial = binomial * (N - i) // (i + 1)
        total += binomial
    return total


def break_point(growth: Callable[[int], int], limit: int = 1000) -> int:
    """The least k ≥ 1 with m(k) < 2ᵏ, which is the VC dimension plus one.

    A class of infinite VC dimension has none, so the search gives up after `limit`.

    >>> break_point(growth_intervals)
    3
    """
    for k in range(1, as_count(limit, "limit", 1) + 1):
        if growth(k) < 2**k:
            return k
    raise ValueError(f"there is no break point up to {limit}")
