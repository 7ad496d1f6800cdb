r"""The VC inequality

The chance that the errors in and out of the sample differ by more than $\epsilon$ is at most

$$4 \, m(2N) \, e^{-\epsilon^2 N / 8}.$$

Write `vc_failure_bound(N, d_vc, eps)`, which returns this number with the bound
$m(n) = \sum_{i=0}^{d_{vc}} \binom{n}{i}$ as the growth function. Do not clip it at 1.

`N` is an integer from 1 to 2,000, `d_vc` is one from 0 to 12 that may exceed $2N$, and
$0 < \epsilon \le 1$. The result can be huge or tiny, and must have six correct digits either way.

Example: `vc_failure_bound(8, 1, 1.0)` is 4 · 17 / e, about `25.0158`.
"""

import math

import numpy as np

from grader import Draw, Exercise
from reference.bounds import vc_failure_bound
from reference.growth import growth_bound

exercise = Exercise(
    vc_failure_bound, topic="VC dimension: the number of data points needed", cases=50
)


@exercise.inputs
def inputs(draw: Draw) -> tuple[int, int, float]:
    return draw.count(1, 2000), draw.count(0, 12), draw.number(0.05, 1)


for case in [(8, 1, 1.0), (3, 0, 0.5), (2, 3, 0.5), (1, 5, 0.1), (900, 12, 0.1), (2000, 2, 0.9)]:
    exercise.example(*case)


@exercise.tolerance
def tolerance(expected: float) -> float:
    return 1e-6 * expected


exercise.matches(
    "Bounds above 1 are right, and not clipped",
    points=1.5,
    when=lambda N, d_vc, eps: vc_failure_bound(N, d_vc, eps) > 1,
)
exercise.matches(
    "Bounds below 1 are right, however small",
    points=1.5,
    when=lambda N, d_vc, eps: vc_failure_bound(N, d_vc, eps) <= 1,
)


def with_growth(m: float, N: int, eps: float) -> float:
    return 4 * m * math.exp(-(eps**2) * N / 8)


@exercise.mistake
def growth_at_n(N: int, d_vc: int, eps: float) -> float:
    """You evaluate the growth function at N. The proof compares two samples of N points, so the
    bound has m(2N)."""
    return with_growth(growth_bound(N, d_vc), N, eps)


@exercise.mistake
def power(N: int, d_vc: int, eps: float) -> float:
    """You use (2N)^d_vc for the growth function. Here m is the sum of binomial coefficients."""
    return with_growth((2 * N) ** d_vc, N, eps)


@exercise.mistake
def power_plus_one(N: int, d_vc: int, eps: float) -> float:
    """You use the looser bound (2N)^d_vc + 1. Here m is the sum of binomial coefficients."""
    return with_growth((2 * N) ** d_vc + 1, N, eps)


@exercise.mistake
def sum_stops_short(N: int, d_vc: int, eps: float) -> float:
    """Your sum for m stops at d_vc − 1. The term i = d_vc belongs to it."""
    return with_growth(sum(math.comb(2 * N, i) for i in range(d_vc)), N, eps)


@exercise.mistake
def clipped(N: int, d_vc: int, eps: float) -> float:
    """You clip the bound at 1. Above 1 it promises nothing, but its value is asked for."""
    return min(1.0, vc_failure_bound(N, d_vc, eps))


@exercise.mistake
def eps_not_squared(N: int, d_vc: int, eps: float) -> float:
    """Your exponent has ε in place of ε²."""
    return vc_failure_bound(N, d_vc, math.sqrt(eps))


@exercise.mistake
def doubled_exponent(N: int, d_vc: int, eps: float) -> float:
    """Your exponent is twice too large. Only the growth function takes 2N."""
    return with_growth(growth_bound(2 * N, d_vc), 2 * N, eps)


@exercise.mistake(only=lambda N, d_vc: growth_bound(2 * N, d_vc) > 2**50)
def overflows(N: int, d_vc: int, eps: float) -> float:
    """You go wrong only where m(2N) is very large. numpy's integers silently wrap around near
    9·10¹⁸; Python's own integers do not, and floats are precise enough here."""
    terms = [np.int64(1)]
    for i in range(d_vc):
        terms.append(terms[-1] * (2 * N - i) // (i + 1))
    return with_growth(float(np.sum(terms)), N, eps)


@exercise.mistake
def power_of_n(N: int, d_vc: int, eps: float) -> float:
    """You use N^d_vc for the growth function. Here m is the sum of binomial coefficients, and it is
    taken at 2N."""
    return with_growth(N**d_vc, N, eps)


@exercise.mistake
def no_four(N: int, d_vc: int, eps: float) -> float:
    """The factor 4 in front is missing."""
    return vc_failure_bound(N, d_vc, eps) / 4


@exercise.mistake(only=lambda N, d_vc: d_vc >= N)
def sum_ends_at_n(N: int, d_vc: int, eps: float) -> float:
    """You go wrong only when d_vc is N or more. The sum is for 2N points, so its terms vanish
    only from i = 2N + 1 on, and with all of them it is 2 to the power 2N."""
    return vc_failure_bound(N, min(d_vc, N), eps)


@exercise.mistake(only=lambda N, d_vc: d_vc > 2 * N)
def beyond_two_n(N: int, d_vc: int, eps: float) -> float:
    """You go wrong only when d_vc exceeds 2N. The terms with i > 2N are 0; the formula with
    (2N − i)! does not cover them."""
    factorial, n = math.factorial, 2 * N
    m = sum(factorial(n) // (factorial(i) * factorial(n - i)) for i in range(d_vc + 1))
    return with_growth(m, N, eps)


@exercise.mistake(only=lambda expected: expected < 1)
def rounded(N: int, d_vc: int, eps: float) -> float:
    """You go wrong only on small bounds. Neither round the result nor replace a tiny one by 0: its
    leading digits are what matters."""
    return round(vc_failure_bound(N, d_vc, eps), 10)


@exercise.mistake
def hoeffding_exponent(N: int, d_vc: int, eps: float) -> float:
    """Your exponent is −2ε²N, as in Hoeffding's inequality. The VC inequality has −ε²N/8."""
    return vc_failure_bound(N, d_vc, eps) * math.exp(-15 * eps**2 * N / 8)


@exercise.solution
def by_formula(N: int, d_vc: int, eps: float) -> float:
    return 4 * sum(math.comb(2 * N, i) for i in range(d_vc + 1)) * math.exp(-(eps**2) * N / 8)


@exercise.solution
def by_logarithms(N: int, d_vc: int, eps: float) -> float:
    ln_gamma, n = math.lgamma, 2 * N
    terms = [
        ln_gamma(n + 1) - ln_gamma(i + 1) - ln_gamma(n - i + 1) for i in range(min(d_vc, n) + 1)
    ]
    return math.exp(math.log(4) + np.logaddexp.reduce(terms) - eps * eps * N / 8)
