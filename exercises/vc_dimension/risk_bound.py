r"""A bound on the risk

Suppose that a function from a class of VC dimension $h$ gets a share `error` of its $l$ training
points wrong. With probability at least $1 - \delta$, its expected error is then at most

$$error + \sqrt{\frac{h (\ln(2l/h) + 1) - \ln(\delta/4)}{l}}.$$

Write `risk_bound(error, h, l, delta)`, which returns this number. The logarithms are natural. Do
not clip the result at 1.

`error` lies between 0 and 1, `h` and `l` are integers with $1 \le h \le l$, and $0 < \delta < 1$.

Example: `risk_bound(0.1, 10, 1000, 0.05)` is about `0.3595`.
"""

import math
from collections.abc import Callable

from grader import Draw, Exercise, expect
from reference.bounds import risk_bound, vc_confidence

exercise = Exercise(risk_bound, topic="VC dimension: a bound on the risk", cases=50)


@exercise.inputs
def inputs(draw: Draw) -> tuple[float, int, int, float]:
    l = draw.count(2, 1_000_000)
    h = round(draw.number(1, l, log=True))
    return round(draw.number(0, 0.6), 3), h, l, draw.number(0.001, 0.5, log=True)


for case in [(0.1, 10, 1000, 0.05), (0.0, 1, 1, 0.5), (1.0, 3, 10, 0.9), (0.0, 7, 10**6, 1e-9)]:
    exercise.example(*case)


def with_more_points(
    risk_bound: Callable[..., float], error: float, h: int, l: int, delta: float
) -> tuple[float, float]:
    return risk_bound(error, h, l, delta), risk_bound(error, h, 10 * l, delta)


@exercise.check(points=0.5, calls=with_more_points)
def tightens(error: float, got: tuple[float, float]) -> None:
    """More points tighten the bound, but never below the training error"""
    message = f"With ten times the points, your bound goes from {got[0]:.4g} to {got[1]:.4g}."
    expect(got[0] > got[1] > error, message)


exercise.matches("The value is right", points=1.5)


def in_base(base: float, h: int, l: int, delta: float) -> float:
    return math.sqrt((h * (math.log(2 * l / h, base) + 1) - math.log(delta / 4, base)) / l)


@exercise.mistake
def base_ten(error: float, h: int, l: int, delta: float) -> float:
    """You take logarithms to base 10. They are natural here."""
    return error + in_base(10, h, l, delta)


@exercise.mistake
def base_two(error: float, h: int, l: int, delta: float) -> float:
    """You take logarithms to base 2. They are natural here."""
    return error + in_base(2, h, l, delta)


@exercise.mistake
def confidence_only(error: float, h: int, l: int, delta: float) -> float:
    """You return only the square root. The bound adds it to the training error."""
    return vc_confidence(h, l, delta)


@exercise.mistake
def no_root(error: float, h: int, l: int, delta: float) -> float:
    """The square root is missing."""
    return error + vc_confidence(h, l, delta) ** 2


@exercise.mistake
def one_outside_the_bracket(error: float, h: int, l: int, delta: float) -> float:
    """You add the 1 after multiplying by h. It stands inside the bracket, beside the logarithm."""
    return error + math.sqrt(vc_confidence(h, l, delta) ** 2 - (h - 1) / l)


@exercise.mistake
def one_inside_the_logarithm(error: float, h: int, l: int, delta: float) -> float:
    """You take the logarithm of 2l/h + 1. The 1 is added after the logarithm."""
    return error + math.sqrt((h * math.log(2 * l / h + 1) - math.log(delta / 4)) / l)


@exercise.mistake
def adds_log_delta(error: float, h: int, l: int, delta: float) -> float:
    """You add ln(δ/4), which is negative. It is subtracted, so that more certainty costs more."""
    return error + math.sqrt(vc_confidence(h, l, delta) ** 2 + 2 * math.log(delta / 4) / l)


@exercise.mistake
def delta_not_quartered(error: float, h: int, l: int, delta: float) -> float:
    """You use ln δ in place of ln(δ/4)."""
    return error + math.sqrt(vc_confidence(h, l, delta) ** 2 - math.log(4) / l)


@exercise.mistake
def clipped(error: float, h: int, l: int, delta: float) -> float:
    """You clip the bound at 1. Above 1 it promises nothing, but its value is asked for."""
    return min(1.0, risk_bound(error, h, l, delta))


@exercise.mistake
def floor_division(error: float, h: int, l: int, delta: float) -> float:
    """You round 2l/h down to a whole number before you take its logarithm. In Python `//` rounds,
    and `/` does not."""
    return error + math.sqrt((h * (math.log(2 * l // h) + 1) - math.log(delta / 4)) / l)


@exercise.mistake
def divides_after_the_root(error: float, h: int, l: int, delta: float) -> float:
    """You divide by l after taking the root. The whole fraction stands under it."""
    return error + vc_confidence(h, l, delta) / math.sqrt(l)


@exercise.mistake
def l_not_doubled(error: float, h: int, l: int, delta: float) -> float:
    """You use ln(l/h) in place of ln(2l/h)."""
    return error + math.sqrt((h * (math.log(l / h) + 1) - math.log(delta / 4)) / l)


@exercise.solution
def by_formula(error: float, h: int, l: int, delta: float) -> float:
    return error + math.sqrt((h * (math.log(2 * l / h) + 1) - math.log(delta / 4)) / l)


@exercise.solution
def by_ratio(error: float, h: int, l: int, delta: float) -> float:
    return error + math.sqrt(h / l * math.log(2 * math.e * l / h) + math.log(4 / delta) / l)
