"""Generalisation bounds from the VC dimension, and the sample sizes that they ask for.

The growth function can overflow a float where the exponential underflows, so the two are combined
as logarithms.
"""

import math
from collections.abc import Callable, Sequence

from reference.arrays import as_count, check_positive
from reference.growth import growth_bound


def check_delta(delta: float) -> None:
    """Refuse a failure probability outside 0 < δ < 1."""
    if not 0 < delta < 1:
        raise ValueError(f"delta must lie strictly between 0 and 1, not {delta}")


def log_failure_bound(N: int, growth: Callable[[int], int], eps: float) -> float:
    """ln(4·m(2N)·exp(−ε²N/8)) for the growth function m, with N ≥ 1 and ε > 0."""
    N = as_count(N, "N", 1)
    check_positive(eps, "eps")
    return math.log(4 * growth(2 * N)) - eps**2 * N / 8


def vc_failure_bound(N: int, d_vc: int, eps: float) -> float:
    """4·m(2N)·exp(−ε²N/8) with `growth_bound` for m, which bounds P[|E_in − E_out| > ε].

    It is not clipped at 1. A value beyond the range of a float is returned as infinity.

    >>> round(vc_failure_bound(8, 1, 1.0), 4)
    25.0158
    """
    exponent = log_failure_bound(N, lambda n: growth_bound(n, d_vc), eps)
    try:
        return math.exp(exponent)
    except OverflowError:
        return math.inf


def first_true(holds: Callable[[int], bool], start: int) -> int:
    """The least N ≥ start ≥ 1 that satisfies a condition which, once true, stays true."""
    low = high = start
    while not holds(high):
        low, high = high + 1, 2 * high
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle + 1, high)
    return high


def sample_size_for_growth(growth: Callable[[int], int], eps: float, delta: float) -> int:
    """The least N with 4·m(2N)·exp(−ε²N/8) ≤ δ, for a growth function m of polynomial order.

    ln m must be concave, as it is for `growth_bound` and for Nᵈ. The bound then crosses δ once.

    >>> sample_size_for_growth(lambda N: N**10, 0.05, 0.05)
    452957
    """
    check_delta(delta)
    return first_true(lambda N: log_failure_bound(N, growth, eps) <= math.log(delta), 1)


def sample_size(d_vc: int, eps: float, delta: float) -> int:
    """The least N with `vc_failure_bound(N, d_vc, eps)` ≤ δ, for ε > 0 and 0 < δ < 1.

    >>> sample_size(3, 0.1, 0.1)
    27735
    """
    return sample_size_for_growth(lambda N: growth_bound(N, d_vc), eps, delta)


def simplified_sample_size(d: int, delta: float) -> int:
    """The least N ≥ d with Nᵈ·e⁻ᴺ ≤ δ: the bound without its constants, almost linear in d.

    >>> [simplified_sample_size(d, 1e-5) for d in (5, 10, 20)]
    [29, 51, 105]
    """
    d = as_count(d, "d", 1)
    check_delta(delta)
    return first_true(lambda N: d * math.log(N) - N <= math.log(delta), d)


def vc_confidence(h: int, l: int, delta: float) -> float:
    """√((h·(ln(2l/h) + 1) − ln(δ/4))/l), for VC dimension h and l training points, 1 ≤ h ≤ l.

    >>> round(vc_confidence(10, 1000, 0.05), 4)
    0.2595
    """
    h = as_count(h, "h", 1)
    l = as_count(l, "l", h)
    check_delta(delta)
    return math.sqrt((h * (math.log(2 * l / h) + 1) - math.log(delta / 4)) / l)


def risk_bound(error: float, h: int, l: int, delta: float) -> float:
    """error + `vc_confidence(h, l, delta)`, which bounds the true risk with probability 1 − δ.

    `error` is the share of mistakes on the l points that the function was trained on. The sum is
    not clipped at 1.

    >>> round(risk_bound(0.1, 10, 1000, 0.05), 4)
    0.3595
    """
    if not 0 <= error <= 1:
        raise ValueError(f"error must lie between 0 and 1, not {error}")
    return float(error) + vc_confidence(h, l, delta)


def select_model(errors: Sequence[float], hs: Sequence[int], l: int, delta: float) -> int:
    """The index, from 0, of the model with the least `risk_bound`; the first wins a tie.

    >>> select_model([0.3, 0.1, 0.0], [1, 10, 100], 1000, 0.05)
    1
    """
    if not 0 < len(errors) == len(hs):
        raise ValueError("errors and hs must have one entry for each of at least one model")
    bounds = [risk_bound(error, h, l, delta) for error, h in zip(errors, hs, strict=True)]
    return bounds.index(min(bounds))
