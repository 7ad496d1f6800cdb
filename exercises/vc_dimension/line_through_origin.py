r"""An oriented line through the origin

Write `line_through_origin(X, y)`. It returns any pair `(s, m)`, with $s$ either +1 or −1 and a
finite slope $m$, such that $s \cdot sign(m x_1 - x_2)$ is the label of every point. If there is no
such pair, it returns `None`. sign(v) is +1 for $v > 0$ and −1 otherwise.

`X` has shape `(N, 2)`, with $1 \le N \le 8$, and each row is a point $(x_1, x_2)$ other than the
origin. Points may lie on either axis, or in a row with the origin. `y` has shape `(N,)` and holds
labels +1 and −1, which may all be the same. Where a line exists, there is one that passes through
none of the points, but it may have to be steep.

Example: for `X = np.array([[1., 1.], [1., 3.]])` and `y = np.array([1, -1])`, one answer is
`(1, 2.0)`. With `X = np.array([[1., 1.], [2., 2.]])` it is `None`.
"""

import math
from itertools import pairwise, product

import numpy as np

from exercises.vc_dimension._labels import separator
from exercises.vc_dimension._lines import Line, expect_line, line_picture
from exercises.vc_dimension._points import grid_points, programmed_line
from grader import Draw, Exercise
from reference.arrays import Array, Labels, sign
from reference.lines import line_through_origin

exercise = Exercise(
    line_through_origin,
    topic="VC dimension: oriented lines",
    cases=36,
    many_answers=True,
    seconds=30,
)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Labels]:
    X = grid_points(draw, draw.count(2, 8), 2, flat=False) / draw.choice([1, 1, 2])
    y = sign(X @ draw.rng.normal(size=2)) if draw.chance(0.65) else draw.labels(len(X))
    # Leave out the labels that only a line through one of the points can give.
    is_clear = separator(X, y) is not None or line_through_origin(X, y) is None
    draw.assume(is_clear and X.any(axis=1).all())
    return X, y


for X, y in [
    ([[1, 2]], [1]),
    ([[1, 1], [1, 3]], [1, -1]),
    ([[-1, 1], [-1, 3]], [-1, 1]),
    ([[1, 1], [1, -2], [-2, 1]], [1, 1, 1]),
    ([[1, 1], [2, 1], [1, 3]], [-1, -1, -1]),
    ([[1, 1], [-1, 1]], [1, -1]),
    ([[1, 1], [-1, 1], [1, -1], [-1, -1]], [1, -1, 1, -1]),
    ([[-1, 0], [1, 0]], [-1, 1]),
    ([[1, 1], [2, 2]], [1, -1]),
    ([[1, 2], [-1, -2]], [1, -1]),
    ([[0, 1], [0, -2]], [1, -1]),
    ([[0, 1], [0, 2]], [1, -1]),
    ([[0, 2], [1, 1], [-1, 1]], [-1, 1, 1]),
    # Few slopes will do: those from 5/6 to 6/7, from 12 to 24, from −24 to −12, or beyond ±128.
    ([[6, 5], [7, 6]], [-1, 1]),
    ([[0.125, 3], [0.25, 3]], [-1, 1]),
    ([[-0.125, 3], [-0.25, 3]], [1, -1]),
    ([[-0.125, 16], [0.125, 16]], [-1, 1]),
]:
    exercise.example(np.array(X, dtype=float), np.array(y))


def meets_axis(X: Array) -> bool:
    return not X[:, 0].all()


@exercise.check(points=3, when=lambda X: not meets_axis(X))
def off_the_axis(X: Array, y: Labels, got: Line | None) -> None:
    """The line gives the labels, and None means that no line does

    The labels change only where the turning line passes a point.
    """
    expect_line(X, y, got)


@exercise.check(points=1, when=meets_axis)
def on_the_axis(X: Array, y: Labels, got: Line | None) -> None:
    """With points on the vertical axis, the line gives the labels, or None says that none does"""
    expect_line(X, y, got)


exercise.picture(line_picture)


def first_fit(X: Array, y: Labels, signs: list[int], slopes: list[float]) -> Line | None:
    fits = (
        (s, m) for s, m in product(signs, slopes) if (s * sign(m * X[:, 0] - X[:, 1]) == y).all()
    )
    return next(fits, None)


def gaps(X: Array) -> list[float]:
    """A slope below those of all the points, one between each two, and one above them all."""
    slopes = sorted({x2 / x1 for x1, x2 in X if x1}) or [0.0]
    return [slopes[0] - 1, *((a + b) / 2 for a, b in pairwise(slopes)), slopes[-1] + 1]


@exercise.mistake
def one_orientation(X: Array, y: Labels) -> Line | None:
    """You try only s = +1, which puts the label +1 below the line. Some labels need it above."""
    return first_fit(X, y, [1], gaps(X))


@exercise.mistake
def wrong_side(X: Array, y: Labels) -> Line | None:
    """Your s has the wrong sign, so every label comes out reversed. m·x₁ − x₂ is positive below
    the line."""
    return first_fit(X, -y, [1, -1], gaps(X))


@exercise.mistake
def wrong_order(X: Array, y: Labels) -> Line | None:
    """You return the slope first. The order is (s, m)."""
    line = line_through_origin(X, y)
    return line and line[::-1]


@exercise.mistake
def muddled(X: Array, y: Labels) -> Line | None:
    """Your slope has the wrong sign. Solve the equation of your line for x₂ again."""
    line = by_gaps(X, y)
    return line and (line[0], -line[1])


@exercise.mistake
def touching(X: Array, y: Labels) -> Line | None:
    """Your line runs through the points that it mislabels. sign(0) is −1, so a point on the line
    gets the label −s. Keep the line clear of every point, by a small margin in each inequality."""
    return programmed_line(X, y, 0, intercept=False)


@exercise.mistake
def fixed_margin(X: Array, y: Labels) -> Line | None:
    """You return None where a line exists, because you ask for too wide a margin. x₂ has the fixed
    weight −1 here, so a line cannot be scaled up to a margin of 1. Ask for a tiny one."""
    return programmed_line(X, y, 1, intercept=False)


@exercise.mistake
def nonnegative(X: Array, y: Labels) -> Line | None:
    """You return None where a line exists, because you allow no negative slope.
    `linprog`, for one, keeps every variable at 0 or above unless you give it other `bounds`."""
    return programmed_line(X, y, 1e-3, least=0, intercept=False)


def is_elusive(X: Array, y: Labels, expected: Line | None) -> bool:
    """Whether a line exists that one of the obvious searches misses."""
    searches = (gaps(X)[1:-1], [-2.0, -1.0, 0.0, 1.0, 2.0])
    return expected is not None and not all(first_fit(X, y, [1, -1], m) for m in searches)


@exercise.mistake(only=is_elusive)
def too_few_slopes(X: Array, y: Labels) -> Line | None:
    """You miss some lines that exist. The slopes that work may form a narrow range, or lie beyond
    those of all the points, and a vertical line has no slope until it is tilted. A fixed grid or a
    short search misses these, so let the points decide which slopes you try."""
    return first_fit(X, y, [1, -1], gaps(X)[1:-1])


@exercise.mistake(only=lambda expected: expected is None)
def never_none(X: Array, y: Labels) -> Line:
    """You return something other than None where no line gives the labels. Test your line on
    every point before you return it."""
    return line_through_origin(X, y) or (1, 0.0)


@exercise.mistake(only=meets_axis)
def divides_by_zero(X: Array, y: Labels) -> Line | None:
    """You go wrong only when a point has x₁ = 0. Such a point has no slope x₂/x₁, and m has no
    effect on its label, but it does decide s."""
    return line_through_origin(X, y) if all(1 / float(x1) for x1 in X[:, 0]) else None


@exercise.solution
def by_inequalities(X: Array, y: Labels) -> Line | None:
    for s in (1, -1):
        low, high = -1000.0, 1000.0
        for x1, x2 in X * (s * y)[:, None]:
            if x1 > 0:
                low = max(low, x2 / x1)
            elif x1 < 0:
                high = min(high, x2 / x1)
            elif x2 > 0:
                high = -math.inf
        if low < high:
            return s, (low + high) / 2
    return None


@exercise.solution
def by_gaps(X: Array, y: Labels) -> Line | None:
    return first_fit(X, y, [1, -1], gaps(X))
