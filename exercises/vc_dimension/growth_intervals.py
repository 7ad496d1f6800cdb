"""The growth function of positive intervals

A positive interval labels a real number $x$ with +1 if $a < x < b$, and with −1 otherwise. Write
`growth_intervals(N)`. It returns the integer $m(N)$: the number of different labellings that such
intervals give $N$ distinct numbers, as the ends $a < b$ vary.

`N` is an integer from 1 to 60.

Example: `growth_intervals(2)` is `4`.
"""

import math

from exercises.vc_dimension._growth import growth_picture
from grader import Exercise, Plot
from reference.growth import growth_intervals

exercise = Exercise(growth_intervals, topic="VC dimension: examples", cases=16)

exercise.inputs(lambda draw: (draw.integer(6, 60),))
for N in range(1, 6):
    exercise.example(N)

exercise.matches(
    "The count is right", points=2, hint="The labels depend only on which gaps hold the two ends."
)


@exercise.picture
def picture(N: int, got: int, expected: int) -> Plot | None:
    return growth_picture("Positive intervals give", N, got, expected)


@exercise.mistake
def no_empty_interval(N: int) -> int:
    """You are one labelling short. An interval may hold no point at all."""
    return growth_intervals(N) - 1


@exercise.mistake
def too_few_gaps(N: int) -> int:
    """You choose the two ends among N places, which loses N labellings. An end lies between two
    points or beyond the outermost ones; count those places again."""
    return math.comb(N, 2) + 1


@exercise.mistake
def both_signs(N: int) -> int:
    """You also count the labellings with −1 inside and +1 outside. A positive interval always
    has +1 inside."""
    return N * N - N + 2


@exercise.mistake
def ordered_ends(N: int) -> int:
    """You count each interval twice. Swapping the two ends gives no new labelling."""
    return (N + 1) * N + 1


@exercise.mistake
def halves_rounded_down(N: int) -> int:
    """You are one short for odd N, as happens when two halves are each rounded down. Divide
    once, after adding."""
    return N * N // 2 + N // 2 + 1


@exercise.mistake
def halves_too_early(N: int) -> int:
    """You halve an odd N with `//`, which rounds down, before you multiply. Multiply first: the
    product is always even."""
    return N // 2 * (N + 1) + 1


@exercise.solution
def by_formula(N: int) -> float:
    return N**2 / 2 + N / 2 + 1


@exercise.solution
def by_enumeration(N: int) -> int:
    return len({tuple(range(a, b)) for a in range(N + 1) for b in range(N + 1)})
