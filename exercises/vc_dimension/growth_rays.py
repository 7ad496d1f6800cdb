"""The growth function of positive rays

A positive ray labels a real number $x$ with +1 if $x > a$, and with −1 otherwise. Write
`growth_rays(N)`. It returns the integer $m(N)$: the number of different labellings that such rays
give $N$ distinct numbers, as the threshold $a$ varies.

`N` is an integer from 1 to 60.

Example: `growth_rays(1)` is `2`.
"""

from exercises.vc_dimension._growth import growth_picture
from grader import Exercise, Plot
from reference.growth import growth_rays

exercise = Exercise(growth_rays, topic="VC dimension: examples", cases=16)

exercise.inputs(lambda draw: (draw.integer(6, 60),))
for N in range(1, 6):
    exercise.example(N)

exercise.matches(
    "The count is right", points=1, hint="The labels depend only on which gap holds the threshold."
)


@exercise.picture
def picture(N: int, got: int, expected: int) -> Plot | None:
    return growth_picture("Positive rays give", N, got, expected)


@exercise.mistake
def one_end_missing(N: int) -> int:
    """You are one labelling short. The threshold can lie below all the points, and also above
    them all."""
    return N


@exercise.mistake
def inner_gaps_only(N: int) -> int:
    """You count only the gaps between points. The threshold can also lie beyond either end."""
    return N - 1


@exercise.mistake
def both_directions(N: int) -> int:
    """You count rays that point either way. A positive ray always has +1 on its right."""
    return 2 * N


@exercise.mistake
def all_labellings(N: int) -> int:
    """You count all 2ᴺ labellings. A ray cannot put a +1 to the left of a −1."""
    return int(2**N)


@exercise.solution
def by_formula(N: int) -> int:
    return N + 1


@exercise.solution
def by_enumeration(N: int) -> int:
    return len({tuple(x > a for x in range(N)) for a in range(-3, N + 3)})
