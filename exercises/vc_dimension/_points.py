"""Points on a grid, where lying on a line or plane is exact and rounding decides nothing."""

import numpy as np

from exercises.vc_dimension._labels import hyperplane
from grader import Draw
from reference.arrays import Array, Labels, sign, with_bias
from reference.hyperplanes import is_separable

PLANE_CASES = [
    (np.array(X, dtype=float), np.array(y))
    for X, y in [
        ([[1, 2]], [-1]),
        ([[0, 0], [1, 2], [2, -1]], [1, 1, 1]),
        ([[1, 1], [-2, 0], [0, -3], [1, -1]], [-1, -1, -1, -1]),
        ([[0, 0], [0, 1], [1, 0], [1, 1]], [1, -1, -1, 1]),
        ([[0, 0], [3, 0], [0, 3], [1, 1]], [1, 1, 1, -1]),
        # Points in a row, and one point twice.
        ([[0, 0], [1, 1], [2, 2]], [1, -1, 1]),
        ([[1, 1], [2, 2], [3, 3]], [1, 1, -1]),
        ([[1, 0], [1, 2]], [-1, 1]),
        ([[1, 2], [1, 2]], [1, -1]),
        ([[1, 2], [1, 2], [0, 1]], [1, 1, -1]),
        # Least squares mislabels a point, and so does the line between the classes' means.
        ([[0, 0], [1, 0], [1, 1], [2, 1], [8, 3]], [-1, 1, 1, 1, 1]),
        ([[-6, -1], [2, 0], [-2, 0.5], [6, 1]], [-1, 1, -1, 1]),
        # The natural boundary is vertical.
        ([[-1, 0], [1, 0]], [-1, 1]),
        ([[0, -1], [0, 1], [2, -1], [2, 1]], [1, 1, -1, -1]),
        # Only steep lines will do, and the perceptron needs over a thousand passes.
        ([[1, -4], [1, 4], [1.25, -4], [1.25, 4]], [-1, -1, 1, 1]),
        ([[0, 8], [0, 8.25]], [1, -1]),
    ]
]


def grid_points(draw: Draw, N: int, d: int, *, flat: bool) -> Array:
    """Whole points near the origin. If `flat`, some lie in a row or coincide."""
    X = draw.rng.integers(-3, 4, (N, d)).astype(float)
    for _ in range(draw.integer(1, N - 2) if flat and N > 2 else 0):
        a, b, c = draw.rng.choice(N, 3, replace=False)
        X[c] = X[a] + draw.choice([-1, -1, 0, 2, 2]) * (X[b] - X[a])
    draw.assume(np.abs(X).max() <= 6)
    return X


def is_flat(X: Array) -> bool:
    """Whether the points span fewer dimensions than so many points could."""
    return bool(np.linalg.matrix_rank(with_bias(X)) < min(len(X), X.shape[1] + 1))


def labelled_grid(draw: Draw, d: int) -> tuple[Array, Labels]:
    """Up to eight points that are either separable with a margin of 0.1, or not at all."""
    X = grid_points(draw, draw.count(d + 1, 8), d, flat=draw.chance(0.25)) / draw.choice([1, 2])
    y = sign((X - X.mean(axis=0)) @ draw.rng.normal(size=d) + draw.rng.normal())
    if draw.chance(0.55):
        y[draw.rng.choice(len(y), 2, replace=False)] *= -1
    w = hyperplane(X, y)
    draw.assume(abs(y.sum()) < len(y))
    draw.assume(not is_separable(X, y) if w is None else w @ w < 90)
    return X, y


def programmed_line(
    X: Array, y: Labels, margin: float, least: float | None = None, *, intercept: bool = True
) -> tuple[float, ...] | None:
    """(s, m, c) or (s, m) by linear programming, with every point `margin` above or below the line
    and with m and c no less than `least`."""
    from scipy.optimize import linprog

    columns = np.column_stack([X[:, 0], np.ones(len(X))]) if intercept else X[:, :1]
    for s in (1, -1):
        rows, limits = -(s * y)[:, None] * columns, -s * y * X[:, 1] - margin
        found = linprog(np.zeros(rows.shape[1]), rows, limits, bounds=(least, None)).x
        if found is not None:
            return s, *found
    return None


def perceptron(vectors: Array, y: Labels, passes: int) -> Array | None:
    """Weights that give the labels, if this many passes over the rows find some."""
    signed, w = y[:, None] * vectors, np.zeros(vectors.shape[1])
    for _ in range(passes):
        for row in signed:
            if row @ w <= 0:
                w += row
        if (signed @ w).min() > 0:
            return w
    return None
