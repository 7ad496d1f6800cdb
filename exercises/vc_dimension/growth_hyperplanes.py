r"""The growth function of hyperplanes

Cover (1965) showed that hyperplanes through the origin of $R^k$ give $N$ points at most

$$2 \sum_{i=0}^{k-1} \binom{N-1}{i}$$

labellings, and that points in general position reach this number. Write `growth_hyperplanes(N, d)`.
It returns the integer $m(N)$ for hyperplanes **with a bias** in $R^d$, that is, for the functions
$sign(w_0 + w_1 x_1 + \dots + w_d x_d)$.

`N` is an integer from 1 to 25, and `d` one from 1 to 6, which may exceed `N`.

Example: `growth_hyperplanes(4, 2)` is `14`, as no line splits the two diagonals of a square.
"""

import math

from exercises.vc_dimension._growth import growth_picture
from grader import Draw, Exercise, Plot
from reference.growth import growth_bound, growth_hyperplanes

exercise = Exercise(growth_hyperplanes, topic="VC dimension of linear classifiers", cases=40)


@exercise.inputs
def inputs(draw: Draw) -> tuple[int, int]:
    return draw.count(1, 25), draw.count(1, 6)


for N, d in [(1, 1), (1, 3), (2, 5), (3, 1), (3, 2), (4, 2), (7, 2), (7, 6), (8, 6), (25, 6)]:
    exercise.example(N, d)

exercise.matches("Small sets get all 2ᴺ labellings", points=0.5, when=lambda N, d: d + 1 >= N)
exercise.matches(
    "The count is right for sets too large to shatter", points=1.5, when=lambda N, d: d + 1 < N
)


@exercise.picture
def picture(N: int, d: int, got: int, expected: int) -> Plot | None:
    return growth_picture(f"With d = {d}, hyperplanes can give", N, got, expected)


@exercise.mistake
def no_bias(N: int, d: int) -> int:
    """You count hyperplanes through the origin. The bias is one more weight, on a coordinate that
    is always 1, so the sum needs one more term."""
    return 2 * growth_bound(N - 1, d - 1)


@exercise.mistake
def one_term_too_many(N: int, d: int) -> int:
    """Your sum has one term too many. It ends at k − 1, where k counts the weights with the
    bias."""
    return growth_hyperplanes(N, d + 1)


@exercise.mistake
def upper_bound(N: int, d: int) -> int:
    """You return the general bound for a class of this VC dimension. Hyperplanes stay below it:
    a line gives four points 14 labellings, where the bound allows 15."""
    return growth_bound(N, d + 1)


@exercise.mistake
def one_orientation(N: int, d: int) -> int:
    """The factor 2 is missing. Either side of a hyperplane can be the positive one."""
    return growth_bound(N - 1, d)


@exercise.mistake
def n_for_n_minus_one(N: int, d: int) -> int:
    """Your binomial coefficients have N on top. Cover's have N − 1."""
    return growth_hyperplanes(N + 1, d)


@exercise.mistake
def plane_only(N: int, d: int) -> int:
    """Your count is that of lines in the plane. It must depend on d."""
    return growth_hyperplanes(N, 2)


@exercise.mistake(only=lambda N, d: d + 1 >= N)
def few_points(N: int, d: int) -> int:
    """You go wrong only when N is at most d + 1, so that the sum reaches i = N − 1. That term is 1
    and all later ones are 0; the formula with (N − 1 − i)! does not cover those."""
    factorial = math.factorial
    return 2 * sum(factorial(N - 1) // (factorial(i) * factorial(N - 1 - i)) for i in range(d + 1))


@exercise.mistake(only=lambda N, d: d + 2 == N)
def one_point_too_many(N: int, d: int) -> int:
    """You go wrong only for N = d + 2, the break point. Hyperplanes shatter d + 1 points, so from
    here on the count is below 2ᴺ."""
    return 2**N if d + 2 == N else growth_hyperplanes(N, d)


@exercise.solution
def by_formula(N: int, d: int) -> int:
    return 2 * sum(math.comb(N - 1, i) for i in range(d + 1))


@exercise.solution
def by_recursion(N: int, d: int) -> int:
    return 2 if N == 1 or d == 0 else by_recursion(N - 1, d) + by_recursion(N - 1, d - 1)
