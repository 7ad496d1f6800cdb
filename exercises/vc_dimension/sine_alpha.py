r"""One parameter shatters any number of points

The class $h(x) = sign(\sin \alpha x)$ has one parameter, yet it shatters the points
$x_i = 10^{-i}$, $i = 1, \dots, l$. Write `sine_alpha(y)`. It returns any number $\alpha$ with
$sign(\sin(\alpha \cdot 10^{-i})) = y_i$ for every $i$.

`y` has shape `(l,)`, with $1 \le l \le 12$, and holds labels +1 and −1: `y[0]` is the label of
$x_1 = 0.1$. The sine takes radians. sign(v) is +1 for $v > 0$ and −1 otherwise, but keep every sine
clear of zero, where rounding would decide the label.

Example: for `y = np.array([-1, 1])` one answer is `40.0`, as sin 4 < 0 and sin 0.4 > 0.
"""

import math

import numpy as np
from numpy.typing import NDArray

from exercises.vc_dimension._labels import labelled_points
from grader import Draw, Exercise, Plot, expect
from reference.arrays import Array, Labels
from reference.sine import sine_alpha

exercise = Exercise(
    sine_alpha, topic="VC dimension is not the number of parameters", cases=50, many_answers=True
)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Labels]:
    return (draw.labels(draw.count(1, 12)),)


for y in [[1], [-1], [1, -1], [-1, 1], [1, 1, 1], [-1, -1, -1], [1, -1, 1], [-1, -1, 1]]:
    exercise.example(np.array(y))
for y in [[1] * 12, [-1] * 12, [1, -1] * 6, [1] * 11 + [-1], [-1] + [1] * 11]:
    exercise.example(np.array(y))


def mislabelled(y: Labels, alpha: float) -> NDArray[np.bool_]:
    """Where the label is wrong, with αx rounded in whichever usual way suits the answer best."""
    i = np.arange(1, len(y) + 1)
    angles = np.array([alpha / 10.0**i, alpha * 10.0**-i, alpha * 0.1**i])
    wrong: NDArray[np.bool_] = (np.sin(angles) > 0) != (y > 0)
    return np.array(min(wrong, key=np.count_nonzero))


def expect_signs(y: Labels, alpha: float) -> None:
    wrong = mislabelled(y, alpha)
    i = int(wrong.argmax()) + 1
    sine = math.sin(alpha / 10**i)
    message = f"At x = 1e-{i}, sin(αx) is {sine:.3g}, but the label is {y[i - 1]:+d}."
    expect(not wrong.any(), message)


@exercise.check(points=2, when=lambda y: len(y) <= 4)
def few_points(y: Labels, got: float) -> None:
    """The sine gives the labels of up to four points

    Write α/π in decimal digits, and ask which digit decides the sign at the point 10⁻ⁱ.
    """
    expect_signs(y, got)


@exercise.check(points=2, when=lambda y: len(y) > 4)
def many_points(y: Labels, got: float) -> None:
    """The sine gives the labels of up to twelve points"""
    expect_signs(y, got)


@exercise.picture
def picture(y: Labels, got: float) -> Plot | None:
    # Beyond a dozen waves, the curve would be a blur.
    if len(y) > 3 or abs(got) > 700:
        return None
    places = -np.arange(1.0, len(y) + 1)
    points: Array = np.column_stack([places, np.sin(got * 10**places)])
    wrong = mislabelled(y, got)
    plot = labelled_points("The sine must be above 0 just at the labels +1.", points, y, wrong)
    plot.x_label, plot.y_label = "log₁₀ x", "sin(αx)"
    x = np.append(np.geomspace(10.0 ** -len(y) / 2, 0.01, 40), np.linspace(0.01, 0.11, 160))
    x = np.unique(x[x >= 10.0 ** -len(y) / 2])
    plot.curve(np.log10(x), np.sin(got * x), "your sine", "yours")
    return plot.boundary(0, 1, 0, "zero", "data")


@exercise.mistake(only=lambda y: len(y) > 3)
def imprecise(y: Labels) -> float:
    """You go wrong only on long lists of labels. α then has many digits and all of them count, so
    use the full value of π, keep to 64-bit floats, and do not end a search early."""
    return float(np.float32(sine_alpha(y)))


@exercise.mistake
def counts_from_zero(y: Labels) -> float:
    """Your powers of ten start at 10⁰. The points are numbered from i = 1, so `y[0]` goes with
    10¹."""
    return math.pi * (1 + sum((1 - int(label)) * 10**i / 2 for i, label in enumerate(y)))


@exercise.mistake
def no_pi(y: Labels) -> float:
    """The factor π is missing. The sine changes its sign at multiples of π, not at whole
    numbers."""
    return sine_alpha(y) / math.pi


@exercise.mistake
def no_leading_one(y: Labels) -> float:
    """You leave out the 1 before the sum. Without it αx can be a multiple of π, where the sine
    is zero and cannot give the label +1."""
    return sine_alpha(y) - math.pi


@exercise.mistake
def not_halved(y: Labels) -> float:
    """You do not halve 1 − yᵢ. A label −1 then turns the sine by 2π, which changes nothing; it
    must turn it by π."""
    return 2 * sine_alpha(y) - math.pi


@exercise.mistake
def opposite_labels(y: Labels) -> float:
    """Your α gives every point the opposite label. It is the labels −1 that need a half turn."""
    return sine_alpha(-y)


@exercise.mistake
def negative_powers(y: Labels) -> float:
    """You put 10⁻ⁱ into the sum. That is the point xᵢ; α needs 10ⁱ, which cancels it."""
    return math.pi * (1 + sum(10.0**-i for i, label in enumerate(y, 1) if label < 0))


@exercise.mistake
def reversed_order(y: Labels) -> float:
    """You take the labels in reverse. `y[0]` belongs to the largest point, 0.1, and so to the
    smallest power of ten in α."""
    return sine_alpha(y[::-1])


@exercise.solution
def by_formula(y: Labels) -> float:
    return math.pi * (1 + sum((1 - int(y[i - 1])) * 10**i / 2 for i in range(1, len(y) + 1)))


@exercise.solution
def from_the_smallest_point(y: Labels) -> float:
    """Step to the middle of the next half wave that has the right sign."""
    alpha = 0.0
    for i in range(len(y), 0, -1):
        half_waves = math.floor(alpha / 10**i / math.pi)
        half_waves += (half_waves % 2 == 0) != (y[i - 1] > 0)
        alpha = (half_waves + 0.5) * math.pi * 10**i
    return float(alpha)
