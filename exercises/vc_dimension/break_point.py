r"""The break point

A class's growth function $m(k)$ is the most labellings that it gives any $k$ points. Write
`break_point(growth)`, which returns the least $k \ge 1$ with $m(k) < 2^k$.

`growth` is a Python function: `growth(k)` returns the integer $m(k)$. The answer is at most 30.

Example: `break_point(lambda k: min(2**k, 10))` is `4`.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from grader import Draw, Exercise
from reference import growth as results

Growth = Callable[[int], int]


def break_point(growth: Growth) -> int:
    return results.break_point(growth)


exercise = Exercise(break_point, topic="VC dimension: break points", cases=30)


def finite_class(size: int, N: int) -> int:
    return int(min(2**N, size))


def polynomial(factor: int, power: int, N: int) -> int:
    return int(min(2**N, factor * N**power + 1))


@exercise.inputs
def inputs(draw: Draw) -> tuple[Growth]:
    if draw.chance():
        return (partial(polynomial, draw.count(1, 9), draw.count(1, 5)),)
    k = draw.count(2, 30)
    return (partial(finite_class, draw.choice([2 ** (k - 1), 2**k - 1])),)


for k in (1, 2, 3, 5, 30):
    exercise.example(partial(finite_class, 2**k - 1))

exercise.matches(
    "A break point below 10 is found", points=1, when=lambda growth: break_point(growth) < 10
)
exercise.matches(
    "A break point from 10 to 30 is found", points=1, when=lambda growth: break_point(growth) >= 10
)


@exercise.mistake
def vc_dimension(growth: Growth) -> int:
    """You return the last k at which all 2ᵏ labellings occur, which is the VC dimension. The
    break point is the first k at which they do not."""
    return break_point(growth) - 1


@exercise.mistake
def one_too_far(growth: Growth) -> int:
    """Your answer is 1 too large. The first k that falls short is the break point itself."""
    return break_point(growth) + 1


@exercise.mistake
def not_strict(growth: Growth) -> int:
    """You stop at once. That happens with the test m(k) ≤ 2ᵏ, which holds for every k, and with `2
    ^ k`, which is not a power in Python."""
    return next(k for k in range(1, 31) if growth(k) <= 2**k)


@exercise.mistake
def starts_at_two(growth: Growth) -> int:
    """You never try k = 1. A class with one hypothesis cannot shatter even one point."""
    return max(2, break_point(growth))


@exercise.mistake(only=lambda expected: expected >= 10)
def stops_early(growth: Growth) -> int | None:
    """You miss only late break points. Search all the way to k = 30 inclusive, and compare the
    integers exactly: m(k) may fall short of 2ᵏ by just 1."""
    return next((k for k in range(1, 30) if growth(k) < 2**k), None)


@exercise.solution
def by_counting_up(growth: Growth) -> int:
    k = 1
    while growth(k) >= 2**k:
        k += 1
    return k


@exercise.solution
def by_bisection(growth: Growth) -> int:
    return bisect_left(range(31), True, key=lambda k: growth(k) < 2**k)
