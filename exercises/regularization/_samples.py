"""Regression samples (Z, y) to draw, and a picture of the curve that weights fit to one."""

import numpy as np

from grader import Draw, Plot
from reference.arrays import Array
from reference.regression import legendre_features

# A sample whose fit a penalty bends a long way, so that a wrong one shows in the picture.
WAVE = (
    legendre_features(np.array([-0.8, -0.5, -0.2, 0.1, 0.4, 0.7]), 3).round(4),
    np.array([-1.0, 2.0, 1.5, -1.0, -2.0, 1.0]),
)


def tall_sample(draw: Draw, least: int = 1, condition: float = 100) -> tuple[Array, Array]:
    """Z has full column rank and at least `least` columns."""
    if draw.size > 0.2 and draw.chance(0.25):
        Z, y = _curve_sample(draw)
        draw.assume(np.linalg.cond(Z) <= condition)
    else:
        d = draw.count(least, 8)
        N = d + draw.count(0, 12)
        Z, y = draw.matrix(N, d, condition=condition), draw.array(N)
    return _informative(draw, Z, y)


def any_sample(draw: Draw) -> tuple[Array, Array]:
    """Z is tall, wide or rank-deficient."""
    if draw.chance(0.55):
        return tall_sample(draw)
    N, d = draw.count(1, 8), draw.count(2, 8)
    if draw.chance():
        Z = draw.matrix(min(N, d - 1), d)
    else:
        Z = draw.matrix(N + 1, d, rank=draw.integer(1, min(N, d - 1)))
    return _informative(draw, Z, draw.array(len(Z)))


def penalised_sample(draw: Draw) -> tuple[Array, Array, float]:
    """(Z, y, λ), where Z has full column rank if λ = 0."""
    if draw.chance(0.12):
        return *tall_sample(draw), 0.0
    return *any_sample(draw), draw.number(0.01, 100, log=True)


def sample_with_weights(draw: Draw) -> tuple[Array, Array, Array]:
    """(Z, y, w), with nothing to solve and so no care for rank."""
    N, d = draw.count(1, 20), draw.count(1, 8)
    return draw.array(N, d), draw.array(N), draw.array(d)


def has_full_rank(Z: Array) -> bool:
    return bool(np.linalg.matrix_rank(Z) == Z.shape[1])


def _curve_sample(draw: Draw) -> tuple[Array, Array]:
    """The lecture's model: Legendre features of noisy points on a curve."""
    Q = draw.count(2, 6)
    x = np.sort(draw.rng.choice(np.arange(-10, 11), Q + draw.count(3, 10), replace=False)) / 10
    y = 2 * np.sin(3 * x + draw.rng.uniform(0, 6)) + draw.rng.normal(1, 0.4, len(x))
    return legendre_features(x, Q).round(4) + 0.0, y.round(1) + 0.0


def _informative(draw: Draw, Z: Array, y: Array) -> tuple[Array, Array]:
    """Where Zᵀy = 0, every fit is zero, whatever is done wrong."""
    draw.assume(np.abs(Z.T @ y).max() >= 0.5)
    return Z, y


def fitted_curves(Z: Array, y: Array, got: Array, expected: Array) -> Plot | None:
    """Both polynomials among the points, if Z holds Legendre features and they visibly differ."""
    if Z.shape[1] < 3 or len(Z) < 5 or (Z[:, 0] != 1).any():
        return None
    if abs(Z @ (got - expected)).max() < 0.1 * (y.max() - y.min()):
        return None
    x = np.linspace(Z[0, 1], Z[-1, 1], 32)
    yours, right = np.polynomial.legendre.legval(x, np.column_stack([got, expected]))
    return (
        Plot("The polynomial that your weights describe, beside the expected one", "x", "y")
        .points(Z[:, 1], y, "sample")
        .curve(x, right, "expected fit", "expected")
        .curve(x, yours, "your fit", "yours")
    )
