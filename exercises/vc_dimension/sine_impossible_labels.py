r"""Labels that the sine cannot give

The class $sign(\sin \alpha x)$ shatters some sets of every size, but not the points
$x = 1, 2, 3, 4$. Write `sine_impossible_labels()`, which takes no arguments. It returns any four
labels, each +1 or −1 and in the order of the points, that no real $\alpha$ gives them. Leave aside
every $\alpha$ for which one of the four sines is exactly zero.

You may work the labels out on paper or search for them.

Example: `[1, 1, 1, -1]` is not an answer, because $\alpha = 1$ gives it.
"""

from itertools import product

import numpy as np

from exercises.vc_dimension._labels import expect_labels, labelled_points
from grader import Exercise, Plot, expect
from reference.arrays import Labels, sign
from reference.sine import sine_impossible_labels

exercise = Exercise(
    sine_impossible_labels, topic="VC dimension is not the number of parameters", many_answers=True
)
POINTS = np.arange(1, 5)


def witness(y: Labels) -> float | None:
    """An α that gives the labels. The sines have period 2π and change sign only at multiples of
    π/12, so one α between each two of those stands for all."""
    alphas = (np.pi * (np.arange(24) + 0.5) / 12).round(2)
    return next((float(a) for a in alphas if (y * np.sin(a * POINTS) > 0).all()), None)


@exercise.check(points=2)
def out_of_reach(got: Labels) -> None:
    """No α gives the labels"""
    expect_labels(got)
    alpha = witness(got)
    expect(alpha is None, f"α = {alpha} gives exactly these labels.", mistake="within_reach")


@exercise.picture
def picture(got: Labels) -> Plot | None:
    if (np.abs(got) != 1).any() or (alpha := witness(got)) is None:
        return None
    points = np.column_stack([POINTS, np.sin(alpha * POINTS)])
    plot = labelled_points(f"The sine with α = {alpha} gives your labels.", points, got, None)
    plot.x_label, plot.y_label = "x", "sin(αx)"
    x = np.linspace(0, 4.5, 120)
    return plot.curve(x, np.sin(alpha * x), "the sine", "expected").boundary(0, 1, 0, "0", "data")


@exercise.mistake
def zero_label() -> list[int]:
    """You write labels with 0, as the lecture does at this point. Here each is +1 or −1."""
    return [0, 0, 1, 0]


@exercise.mistake
def alternating() -> list[int]:
    """Alternating labels defeat a line, but they are just what a wave is good at."""
    return [1, -1, 1, -1]


@exercise.mistake
def within_reach() -> list[int]:
    """Some α does give your labels. Follow the four signs through a whole period of α, from 0 to
    2π, and mind the short stretches between two zeros."""
    return [-1, -1, -1, 1]


@exercise.solution
def by_search() -> tuple[int, ...]:
    seen = {tuple(sign(np.sin(alpha * POINTS))) for alpha in np.arange(0.01, 7, 0.01)}
    return next(y for y in product((1, -1), repeat=4) if y not in seen)


@exercise.solution
def from_the_lecture() -> list[int]:
    return [-1, -1, 1, -1]
