"""The check and the picture for both families of lines. They go into the students' kit."""

import numpy as np
from numpy.typing import NDArray

from exercises.vc_dimension._labels import Array, Labels, labelled_points, with_hyperplane
from grader import Plot, expect

Line = tuple[float, ...]
"""(s, m), or (s, m, c)."""


def mislabelled(X: Array, y: Labels, s: float, m: float, c: float = 0.0) -> NDArray[np.bool_]:
    """A point that only rounding has moved off the line may have either label."""
    depth = m * X[:, 0] + c - X[:, 1]
    is_clear = (depth == 0) | ~(np.abs(depth) < 1e-13)
    return np.array(is_clear & (np.where(depth > 0, s, -s) != y))


def expect_line(X: Array, y: Labels, line: Line | None) -> None:
    """None gets here only where it is right, as the answer's type is compared first."""
    if line is None:
        return
    is_swapped = any(value in (1, -1) for value in line[1:])
    message = "The first value, s, must be +1 or −1."
    expect(line[0] in (1, -1), message, mistake="wrong_order" if is_swapped else None)
    if not (wrong := mislabelled(X, y, *line)).any():
        return
    s, m, c = (*line, 0.0)[:3]
    muddles = [(-m, c), (m, -c), (-m, -c), *[(c, m)] * (len(line) == 3)]
    is_muddled = any(not mislabelled(X, y, s, *pair).any() for pair in muddles)
    cause = "wrong_side" if wrong.all() else "muddled" if is_muddled else None
    if np.abs(m * X[wrong, 0] + c - X[wrong, 1]).max() < 1e-9:
        cause = "touching"
    (x1, x2), label = X[wrong][0], y[wrong][0]
    expect(
        False,
        f"Your line gives the point ({x1:g}, {x2:g}) the label {-label:+d}, not {label:+d}.",
        mistake=cause,
    )


def line_picture(X: Array, y: Labels, got: Line | None) -> Plot | None:
    if got is None or got[0] not in (1, -1):
        return None
    s, m, c = (*got, 0.0)[:3]
    sign, side = ("+", "below") if s > 0 else ("−", "above")
    caption = f"With s = {sign}1, your line gives the label +1 {side} it."
    plot = labelled_points(caption, X, y, mislabelled(X, y, *got))
    if len(got) == 2:
        plot.points([0], [0], "the origin")
    return with_hyperplane(plot, np.array([c, m, -1.0]), "your line")
