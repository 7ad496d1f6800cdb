r"""Least squares

Write `least_squares(Z, y)`. It returns the weights $w$, of shape `(d,)`, that minimise

$$E_{tr}(w) = \frac{1}{N} \|Zw - y\|^2.$$

`Z` has shape `(N, d)`, one row to a point, and `y` has shape `(N,)`, with N at most 20 and d at
most 8. `Z` has full column rank, so there is one minimum, and it is complete: add no column of
ones. Columns may be very small or very large, so add no safety constant and do not round.

Example: `least_squares(np.array([[1., 0.], [1., 1.], [1., 2.]]), np.array([1., 3., 5.]))` is
`[1., 2.]`.
"""

import numpy as np

from exercises.regularization._minimum import (
    FAINT,
    SMALL,
    STRONG,
    expect_flat,
    is_extreme,
    slopes,
    weight_tolerance,
)
from exercises.regularization._samples import WAVE, fitted_curves, tall_sample
from grader import Draw, Exercise
from reference.arrays import Array, with_bias
from reference.regression import least_squares, ridge

exercise = Exercise(least_squares, topic="Regularization: the unconstrained solution", cases=50)
exercise.example(*FAINT)
exercise.example(*SMALL)
exercise.example(*STRONG)
exercise.example(*WAVE)
exercise.picture(fitted_curves)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array]:
    return tall_sample(draw)


@exercise.tolerance
def tolerance(Z: Array, expected: Array) -> float:
    return weight_tolerance(Z, 0.0, expected)


exercise.matches(
    "With as many points as weights the fit is exact",
    points=0.5,
    when=lambda Z: len(Z) == len(Z.T) and not is_extreme(Z),
)


@exercise.check(points=1.5, when=lambda Z: Z.shape[1] > 1 and not is_extreme(Z))
def gradient(Z: Array, y: Array, got: Array) -> None:
    """The gradient of the training error vanishes at your weights"""
    expect_flat(slopes(Z, y, got), got)


exercise.matches("The weights are right, at any scale", points=1)


@exercise.mistake
def adds_ones(Z: Array, y: Array) -> Array:
    """You add a column of ones, which gives one weight too many. If the model has a constant
    feature, it is in Z already."""
    return np.linalg.pinv(with_bias(Z)) @ y


@exercise.mistake
def fits_intercept(Z: Array, y: Array) -> Array:
    """You centre the data or let a library fit an intercept, which you then drop. Without it, the
    other weights are no longer the best ones."""
    w: Array = np.linalg.pinv(Z - Z.mean(0)) @ (y - y.mean())
    return w


@exercise.mistake
def inverts_z(Z: Array, y: Array) -> Array:
    """You solve Zw = y, which needs a square Z. With more points than weights no w fits them all:
    set the gradient of the error to zero instead."""
    return np.linalg.inv(Z) @ y


@exercise.mistake
def inverts_entries(Z: Array, y: Array) -> Array:
    """You take the reciprocal of each entry of ZᵀZ, as `** -1` and `1 /` do. That is not the
    inverse matrix."""
    w: Array = (Z.T @ Z) ** -1 @ Z.T @ y
    return w


@exercise.mistake
def returns_predictions(Z: Array, y: Array) -> Array:
    """You return the fitted values Zw. The weights w themselves are wanted."""
    return Z @ least_squares(Z, y)


@exercise.mistake(only=is_extreme)
def loses_precision(Z: Array, y: Array) -> Array:
    """Your weights are off only for very small or very large columns. Look for a constant on the
    diagonal, which makes this ridge regression, for a cut-off or a test of the determinant, or for
    rounding. With full column rank the problem can be solved as it is."""
    return ridge(Z, y, 1e-7)


@exercise.solution
def by_inverse(Z: Array, y: Array) -> Array:
    return np.linalg.inv(Z.T @ Z) @ Z.T @ y


@exercise.solution
def by_qr(Z: Array, y: Array) -> Array:
    Q, R = np.linalg.qr(Z)
    return np.linalg.solve(R, Q.T @ y)
