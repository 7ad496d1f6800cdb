r"""The bound on the growth function

A class of VC dimension $d_{vc}$ gives any $N$ points at most

$$\sum_{i=0}^{d_{vc}} \binom{N}{i}$$

different labellings. Write `growth_bound(N, d_vc)`, which returns this sum as an exact integer,
however many digits it has.

`N` is an integer from 1 to 200. `d_vc` is an integer that may be 0, and may exceed `N`.
A binomial coefficient with $i > N$ is 0.

Example: `growth_bound(5, 2)` is 1 + 5 + 10 = `16`.
"""

import math

import numpy as np

from exercises.vc_dimension._growth import growth_picture
from grader import Draw, Exercise, Plot
from reference.growth import growth_bound

exercise = Exercise(growth_bound, topic="VC dimension: the growth function", cases=100)


@exercise.inputs
def inputs(draw: Draw) -> tuple[int, int]:
    N = draw.count(1, 200 if draw.chance(0.2) else 80)
    return N, draw.integer(N, N + 5) if draw.chance(0.2) else draw.integer(0, N - 1)


for N, d_vc in [(1, 0), (4, 0), (5, 2), (3, 3), (2, 4), (200, 3)]:
    exercise.example(N, d_vc)
# Sums that a float or a 64-bit integer cannot hold, although it can hold each term.
for N, d_vc in [(54, 40), (55, 30), (56, 27), (64, 40), (67, 34)]:
    exercise.example(N, d_vc)
# A term that a float cannot hold, in a sum far below the limit of a 64-bit integer.
exercise.example(57, 25)


def is_long(N: int, d_vc: int) -> bool:
    return growth_bound(N, d_vc) > 2**53


exercise.matches(
    "The sum is right for d_vc < N",
    points=2,
    when=lambda N, d_vc: d_vc < N and not is_long(N, d_vc),
)
exercise.matches(
    "With d_vc ≥ N the sum counts all 2ᴺ labellings",
    points=1,
    when=lambda N, d_vc: min(d_vc, 53) >= N,
)
exercise.matches("Every digit is right beyond 2⁵³", points=1, when=is_long)


@exercise.picture
def picture(N: int, d_vc: int, got: int, expected: int) -> Plot | None:
    return growth_picture(f"With d_vc = {d_vc}, the bound allows", N, got, expected)


@exercise.mistake
def stops_one_short(N: int, d_vc: int) -> int:
    """Your sum stops at d_vc − 1, but the term i = d_vc belongs to it. A `range` leaves out its
    end, and the form that stops at k − 1 is for the break point k = d_vc + 1."""
    return sum(math.comb(N, i) for i in range(d_vc))


@exercise.mistake
def one_term_too_many(N: int, d_vc: int) -> int:
    """Your sum runs to the break point, d_vc + 1. Its last term is the one with i = d_vc."""
    return growth_bound(N, d_vc + 1)


@exercise.mistake
def starts_at_one(N: int, d_vc: int) -> int:
    """Your sum lacks the term i = 0, which is 1. Even a class of VC dimension 0 gives one
    labelling."""
    return growth_bound(N, d_vc) - 1


@exercise.mistake
def last_term_only(N: int, d_vc: int) -> int:
    """You return the one coefficient C(N, d_vc). The bound adds up all of them from i = 0."""
    return math.comb(N, d_vc)


@exercise.mistake
def power(N: int, d_vc: int) -> int:
    """You return N^d_vc. That is how fast the bound grows, but the sum itself is asked for."""
    return int(N**d_vc)


@exercise.mistake
def power_plus_one(N: int, d_vc: int) -> int:
    """You return N^d_vc + 1. That is a looser bound on the sum, and not the sum itself."""
    return int(N**d_vc + 1)


@exercise.mistake(only=lambda N, d_vc: N > 20)
def floats(N: int, d_vc: int) -> float:
    """Only large inputs go wrong, as when a number passes through a float, which keeps about 16
    digits, or a factorial through one of numpy's integers. Stay with Python's own integers: `/`
    makes a float, and so does scipy's `comb` unless it is told to be exact."""
    return sum(float(math.comb(N, i)) for i in range(d_vc + 1))


@exercise.mistake(only=lambda expected: expected > 2**56)
def overflows(N: int, d_vc: int) -> int:
    """Only very large sums go wrong. numpy's integers have 64 bits and silently wrap around near
    9·10¹⁸, whereas Python's own integers have no limit."""
    return int(np.sum([math.comb(N, i) for i in range(d_vc + 1)]))


@exercise.mistake(only=lambda N, d_vc: d_vc >= N)
def beyond_n(N: int, d_vc: int) -> int:
    """You go wrong only when d_vc is N or more. The term i = N is 1 and all later ones are 0, so
    the sum stays at 2ᴺ; the formula with (N − i)! does not cover those."""
    factorial = math.factorial
    return sum(factorial(N) // (factorial(i) * factorial(N - i)) for i in range(d_vc + 1))


@exercise.solution
def by_formula(N: int, d_vc: int) -> int:
    return sum(math.comb(N, i) for i in range(d_vc + 1))


@exercise.solution
def by_recursion(N: int, d_vc: int) -> int:
    row = [1] * (d_vc + 1)
    for _ in range(N):
        row = [1] + [row[d] + row[d - 1] for d in range(1, d_vc + 1)]
    return row[d_vc]
