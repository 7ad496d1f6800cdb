r"""How many points are needed

Write `sample_size(d_vc, eps, delta)`. It returns the least integer $N \ge 1$ with

$$4 \, m(2N) \, e^{-\epsilon^2 N / 8} \le \delta,$$

where $m(n) = \sum_{i=0}^{d_{vc}} \binom{n}{i}$.

`d_vc` is an integer from 0 to 10, $0 < \epsilon \le 1$ and $0 < \delta < 1$. Most answers are below
5,000 and all are below 200,000. Counting up is fast enough, unless every step works out the
factorial of $2N$.

Example: `sample_size(3, 0.1, 0.1)` is `27735`.
"""

import math
from bisect import bisect_left
from collections.abc import Callable

from grader import Draw, Exercise, expect
from reference.bounds import sample_size, sample_size_for_growth, vc_failure_bound
from reference.growth import growth_bound

exercise = Exercise(
    sample_size, topic="VC dimension: the number of data points needed", cases=20, seconds=30
)


@exercise.inputs
def inputs(draw: Draw) -> tuple[int, float, float]:
    d_vc, eps, delta = draw.count(0, 6), draw.number(0.35, 1), draw.number(1e-4, 0.5, log=True)
    N = sample_size(d_vc, eps, delta)
    draw.assume(all(abs(vc_failure_bound(n, d_vc, eps) / delta - 1) > 1e-6 for n in (N - 1, N)))
    return d_vc, eps, delta


for case in [
    (0, 1.0, 0.5),
    (1, 0.5, 0.1),
    (2, 0.8, 1e-12),
    (10, 0.5, 0.05),
    (3, 0.1, 0.1),
    (1, 0.035, 0.05),
]:
    exercise.example(*case)
# Here the smaller terms of the sum decide the last step.
for case in [(1, 0.8, 0.1), (2, 0.9, 0.05), (3, 1.0, 0.5)]:
    exercise.example(*case)


def is_small(d_vc: int, eps: float) -> bool:
    return d_vc <= 3 and eps >= 0.5


def stricter_demands(
    sample_size: Callable[[int, float, float], int], d_vc: int, eps: float, delta: float
) -> dict[str, int]:
    return {
        "as given": sample_size(d_vc, eps, delta),
        "a larger d_vc": sample_size(d_vc + 1, eps, delta),
        "a smaller eps": sample_size(d_vc, 0.7 * eps, delta),
        "a smaller delta": sample_size(d_vc, eps, delta / 10**6),
    }


@exercise.check(points=1, calls=stricter_demands, when=is_small)
def grows(got: dict[str, int]) -> None:
    """A richer class, a smaller ε and a smaller δ each need more points"""
    given = got.pop("as given")
    for change, N in got.items():
        expect(0 < given < N, f"With {change}, your N does not grow.")


def expect_least(N: int, least: int) -> None:
    is_near = 0.97 * least < N and N % 1 == 0
    message = "At your N the bound is still above δ."
    expect(least <= N, message, mistake="just_short" if is_near else None)
    message = "A smaller N already brings the bound down to δ."
    is_stepped = N - least < 25 or N % 50 == 0
    expect(least == N, message, mistake="coarse_steps" if is_stepped else None)


@exercise.check(points=2, when=lambda eps: eps >= 0.35)
def few_points(got: int, expected: int) -> None:
    """N is the least that brings the bound down to δ"""
    expect_least(got, expected)


@exercise.check(points=1, when=lambda eps: eps < 0.35)
def many_points(got: int, expected: int) -> None:
    """For a small ε, N is the least that brings the bound down to δ"""
    expect_least(got, expected)


@exercise.mistake
def growth_at_n(d_vc: int, eps: float, delta: float) -> int:
    """You evaluate the growth function at N. The bound has m(2N)."""
    return sample_size_for_growth(lambda n: growth_bound(n // 2, d_vc), eps, delta)


@exercise.mistake
def power(d_vc: int, eps: float, delta: float) -> int:
    """You use (2N)^d_vc for the growth function, as some textbooks do. The sum of binomial
    coefficients is smaller, and asks for fewer points."""
    return sample_size_for_growth(lambda n: n**d_vc, eps, delta)


@exercise.mistake
def power_plus_one(d_vc: int, eps: float, delta: float) -> int:
    """You use (2N)^d_vc + 1 for the growth function. The sum of binomial coefficients is smaller,
    and asks for fewer points."""
    return sample_size_for_growth(lambda n: n**d_vc + 1, eps, delta)


@exercise.mistake
def one_too_few(d_vc: int, eps: float, delta: float) -> int:
    """You return the last N at which the bound is still above δ, as when a root is rounded down
    or a bisection returns its lower end."""
    return sample_size(d_vc, eps, delta) - 1


@exercise.mistake
def one_too_many(d_vc: int, eps: float, delta: float) -> int:
    """Your N is 1 too large: the bound already holds one step earlier. Check whether you step on
    once more after the test succeeds."""
    return sample_size(d_vc, eps, delta) + 1


@exercise.mistake
def coarse_steps(d_vc: int, eps: float, delta: float) -> int:
    """Your N works, but is not the least that does. A search can pass that one if its steps are
    larger than 1, or if it stops before its two ends meet. The bound must fail at N − 1."""
    return 100 * math.ceil(sample_size(d_vc, eps, delta) / 100)


@exercise.mistake(only=lambda expected: expected > 5000)
def stops_early(d_vc: int, eps: float, delta: float) -> int:
    """You go wrong only where many points are needed. Look for a fixed limit on N, or on the
    number of steps, that ends your search too soon."""
    return min(sample_size(d_vc, eps, delta), 100_000)


@exercise.mistake
def sum_stops_short(d_vc: int, eps: float, delta: float) -> int:
    """Your sum for m stops at d_vc − 1. The term i = d_vc belongs to it."""
    return sample_size(d_vc - 1, eps, delta) if d_vc else 1


@exercise.mistake
def doubling(d_vc: int, eps: float, delta: float) -> int:
    """You double N until the bound holds, and stop there. The least N lies between that power of
    two and the one before."""
    return 1 << (sample_size(d_vc, eps, delta) - 1).bit_length()


@exercise.mistake
def just_short(d_vc: int, eps: float, delta: float) -> int:
    """Your N falls a little short. That happens when a root is rounded to the nearest integer and
    not up, when an iteration stops before it has settled, or when m(2N) lacks a term. Put your N
    back into the bound to test it."""
    return math.floor(0.99 * sample_size(d_vc, eps, delta))


@exercise.mistake
def no_four(d_vc: int, eps: float, delta: float) -> int:
    """The factor 4 in front of the bound is missing."""
    sizes = range(1, 200_000)
    return 1 + bisect_left(sizes, True, key=lambda N: vc_failure_bound(N, d_vc, eps) / 4 <= delta)


@exercise.mistake
def negative_factorial(d_vc: int, eps: float, delta: float) -> int:
    """Your code fails from d_vc = 3 on, where the sum at N = 1 has terms with i > 2N. Those are 0;
    the formula with (2N − i)! does not cover them."""
    if d_vc > 2:
        raise ValueError("factorial() not defined for negative values")
    return sample_size(d_vc, eps, delta)


@exercise.mistake
def eps_not_squared(d_vc: int, eps: float, delta: float) -> int:
    """Your exponent has ε in place of ε²."""
    return sample_size(d_vc, math.sqrt(eps), delta)


@exercise.solution
def by_bisection(d_vc: int, eps: float, delta: float) -> int:
    def is_enough(N: int) -> bool:
        m = sum(math.comb(2 * N, i) for i in range(d_vc + 1))
        return 4 * m * math.exp(-(eps**2) * N / 8) <= delta

    return bisect_left(range(200_000), True, key=is_enough)


@exercise.solution
def by_counting_up(d_vc: int, eps: float, delta: float) -> int:
    N = 1
    while 4 * growth_bound(2 * N, d_vc) * math.exp(-(eps**2) * N / 8) > delta:
        N += 1
    return N
