r"""An oriented line in the plane

Write `oriented_line(X, y)`. It returns any triple `(s, m, c)`, with $s$ either +1 or −1 and finite
$m$ and $c$, such that $s \cdot sign(m x_1 + c - x_2)$ is the label of every point. If there is no
such triple, it returns `None`. sign(v) is +1 for $v > 0$ and −1 otherwise. You may use scipy.

`X` has shape `(N, 2)`, with $1 \le N \le 8$, and each row is a point $(x_1, x_2)$. Points may lie
in a row or coincide. `y` has shape `(N,)` and holds labels +1 and −1, which may all be the same.
Where a line exists, there is one at least 0.1 from every point. It may have to be steep, and a
perceptron may need thousands of passes to find it.

Example: for `X = np.array([[0., 0.], [0., 2.]])` and `y = np.array([1, -1])`, one answer is
`(1, 0.0, 1.0)`.
"""

import math
from itertools import combinations, product

import numpy as np

from exercises.vc_dimension._labels import hyperplane
from exercises.vc_dimension._lines import Line, expect_line, line_picture
from exercises.vc_dimension._points import PLANE_CASES, labelled_grid, perceptron, programmed_line
from grader import Draw, Exercise
from reference.arrays import Array, Labels, with_bias
from reference.lines import line_through_origin, oriented_line

exercise = Exercise(
    oriented_line, topic="VC dimension: oriented lines", cases=24, many_answers=True, seconds=30
)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Labels]:
    return labelled_grid(draw, 2)


for X, y in PLANE_CASES:
    exercise.example(X, y)
# Any search finds this gap, unless it asks for a margin of 1.
exercise.example(np.array([[0.0, -0.5], [0.0, 0.5]]), np.array([1, -1]))
# Only slopes beyond ±128 will do.
exercise.example(np.array(list(product((-0.125, 0.125), (-16, 16)))), np.array([-1, -1, 1, 1]))


def splits_vertically(X: Array, y: Labels) -> bool:
    """Whether a vertical line gives the labels, as one does if they are all the same."""
    return hyperplane(X[:, :1], y) is not None


@exercise.check(points=3, when=lambda X, y: not splits_vertically(X, y))
def slanted(X: Array, y: Labels, got: Line | None) -> None:
    """The line gives the labels, and None means that no line does

    Once s is fixed, each point is a linear inequality in m and c.
    """
    expect_line(X, y, got)


@exercise.check(points=1, when=splits_vertically)
def upright(X: Array, y: Labels, got: Line | None) -> None:
    """Where a vertical line would give the labels, a line of finite slope gives them too"""
    expect_line(X, y, got)


exercise.picture(line_picture)


def fit(X: Array, y: Labels, s: int) -> Line | None:
    """Given s and a slope, the best intercept lies midway between the classes. Which slopes work
    changes only at the slope from one point to another."""
    slopes = [(b[1] - a[1]) / (b[0] - a[0]) for a, b in combinations(X, 2) if a[0] != b[0]]
    for m, nudge in product(slopes or [0.0], (-1e-3, 1e-3)):
        heights = X[:, 1] - (m + nudge) * X[:, 0]
        low, high = heights[y == s].max(initial=-1e4), heights[y != s].min(initial=1e4)
        if low < high:
            return s, m + nudge, (low + high) / 2
    return None


@exercise.mistake
def one_orientation(X: Array, y: Labels) -> Line | None:
    """You try only s = +1, which puts the label +1 below the line. Some labels need it above."""
    return fit(X, y, 1)


@exercise.mistake
def wrong_side(X: Array, y: Labels) -> Line | None:
    """Your s has the wrong sign, so every label comes out reversed. m·x₁ + c − x₂ is positive
    below the line, and dividing an inequality by a negative weight turns it around."""
    return fit(X, -y, 1) or fit(X, -y, -1)


@exercise.mistake
def wrong_order(X: Array, y: Labels) -> Line | None:
    """Your values are in another order. It must be (s, m, c)."""
    line = by_slopes(X, y)
    return line and (*line[1:], line[0])


@exercise.mistake
def no_intercept(X: Array, y: Labels) -> Line | None:
    """You try only lines through the origin. The intercept c may be any number."""
    line = line_through_origin(X, y)
    return line and (*line, 0.0)


@exercise.mistake(only=splits_vertically)
def vertical(X: Array, y: Labels) -> Line | None:
    """You go wrong only where a vertical line gives the labels, or they are all the same. Such a
    line has no slope, since its weight for x₂ is 0, but the points leave room to tilt it a little.
    It is then very steep, so put no limit on m or c."""
    line = by_slopes(X, y)
    return (1, math.inf, 0.0) if splits_vertically(X, y) else line


@exercise.mistake
def touching(X: Array, y: Labels) -> Line | None:
    """Your line runs through the points that it mislabels. sign(0) is −1, so a point on the line
    gets the label −s. Keep the line clear of every point, by a small margin in each inequality."""
    return programmed_line(X, y, 0)


@exercise.mistake
def fixed_margin(X: Array, y: Labels) -> Line | None:
    """You return None where a line exists, because you ask for too wide a margin. x₂ has the fixed
    weight −1 here, so a line cannot be scaled up to a margin of 1. Ask for a tiny one."""
    return programmed_line(X, y, 1)


@exercise.mistake
def nonnegative(X: Array, y: Labels) -> Line | None:
    """You return None where a line exists, because you allow no negative slope or intercept.
    `linprog`, for one, keeps every variable at 0 or above unless you give it other `bounds`."""
    return programmed_line(X, y, 1e-3, least=0)


def fits_by_least_squares(X: Array, y: Labels) -> bool:
    return bool((y * (with_bias(X) @ np.linalg.lstsq(with_bias(X), y)[0])).min() > 1e-9)


def is_elusive(X: Array, y: Labels, expected: Line | None) -> bool:
    """Whether a line exists that one of the obvious fits misses."""
    is_easy = fits_by_least_squares(X, y) and perceptron(with_bias(X), y, 3) is not None
    is_roomy = programmed_line(X, y, 1) is not None
    return expected is not None and (splits_vertically(X, y) or not (is_easy and is_roomy))


@exercise.mistake(only=is_elusive)
def gives_up(X: Array, y: Labels) -> Line | None:
    """You miss some lines that exist. That one fit fails does not show that all do: least squares,
    a limited range of slopes, a demand for a wide margin and a perceptron that is stopped too soon
    can each miss a narrow gap."""
    return by_slopes(X, y) if fits_by_least_squares(X, y) else None


@exercise.mistake(only=lambda expected: expected is None)
def never_none(X: Array, y: Labels) -> Line:
    """You return something other than None where no line gives the labels. Test your line on
    every point before you return it."""
    return by_slopes(X, y) or (1, 0.0, 0.0)


@exercise.mistake
def muddled(X: Array, y: Labels) -> Line | None:
    """Your m and c are swapped, or have the wrong sign. Solve the equation of your line for x₂
    again, and return (s, m, c)."""
    line = by_slopes(X, y)
    return line and (line[0], line[2], line[1])


@exercise.solution
def by_linear_programme(X: Array, y: Labels) -> Line | None:
    from scipy.optimize import linprog

    for s in (1, -1):
        rows = (s * y)[:, None] * with_bias(X)
        found = linprog(np.zeros(2), -rows[:, :2], -rows[:, 2] - 1e-3, bounds=(None, None)).x
        if found is not None:
            return s, found[1], found[0]
    return None


@exercise.solution
def by_slopes(X: Array, y: Labels) -> Line | None:
    return fit(X, y, 1) or fit(X, y, -1)
