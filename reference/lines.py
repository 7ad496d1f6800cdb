"""Two families of oriented lines in the plane. X has shape (N, 2), and s is +1 or −1.

Lines through the origin have VC dimension 2, and lines with an intercept have 3.
"""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Labels, as_matrix, sign, with_bias
from reference.hyperplanes import LEAST_MARGIN, as_labelled_points, separating_weights


def line_labels(X: ArrayLike, s: int, m: float, c: float = 0.0) -> Labels:
    """s·sign(m·x₁ + c − x₂): s below the line, and −s on or above it.

    >>> line_labels([[1, 0], [1, 1], [1, 2]], 1, 1.0)
    array([ 1, -1, -1])
    """
    if s not in (1, -1):
        raise ValueError(f"s must be +1 or -1, not {s}")
    x1, x2 = as_matrix(X, "X", 2).T
    return int(s) * sign(m * x1 + c - x2)


def line_through_origin(X: ArrayLike, y: ArrayLike) -> tuple[int, float] | None:
    """Some (s, m) with s·sign(m·x₁ − x₂) = y, or None if there is none.

    The labels change only where m passes a slope x₂/x₁, so one m from each gap and the slopes
    themselves cover the family. A line through one of the points is the last resort.

    >>> line_through_origin([[1, 1], [1, 3]], [1, -1])
    (1, 2.0)
    >>> line_through_origin([[1, 1], [2, 2]], [1, -1]) is None
    True
    """
    X, y = as_labelled_points(X, y, 2)
    x1, x2 = X.T
    slopes = np.unique(x2[x1 != 0] / x1[x1 != 0])
    steep = 1 + 2 * np.abs(slopes).max(initial=0)
    for m in [*(slopes[:-1] + slopes[1:]) / 2, -steep, steep, *slopes]:
        depth = m * x1 - x2
        # Rounding must not split points on one ray, such as (0.1, 0.3) and (0.3, 0.9).
        grazes = np.any((depth > 0) & (depth <= LEAST_MARGIN * np.abs(x2)))
        agreement = sign(depth) * y
        if not grazes and (agreement == agreement[0]).all():
            return int(agreement[0]), float(m)
    return None


def oriented_line(X: ArrayLike, y: ArrayLike) -> tuple[int, float, float] | None:
    """Some (s, m, c) with s·sign(m·x₁ + c − x₂) = y, or None if there is none.

    The family lacks vertical lines, but a line that separates finitely many points can be tilted,
    so it gives the same labellings as hyperplanes in ℝ².

    >>> X = [[0, 0], [1, 0], [0, 1]]
    >>> line_labels(X, *oriented_line(X, [1, -1, 1]))
    array([ 1, -1,  1])
    """
    X, y = as_labelled_points(X, y, 2)
    w = separating_weights(X, y)
    if w is None:
        return None
    # Moving w₂ away from zero by this much spends at most half of any point's margin.
    tilt = np.min(y * (with_bias(X) @ w)) / (2 * (1 + np.abs(X[:, 1]).max()))
    s = -1 if w[2] > 0 else 1
    scale = s * (abs(w[2]) + tilt)
    return s, float(w[1] / scale), float(w[0] / scale)
