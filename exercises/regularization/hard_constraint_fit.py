r"""A hard constraint on the order

Write `hard_constraint_fit(Z, y, q)`. It returns the weights $w$, of shape `(d,)`, that minimise
$\|Zw - y\|^2 / N$ among those with $w_i = 0$ for every $i > q$. Indices start at 0, so `w[0]` to
`w[q]` are free, and the zeros after them are part of the answer.

`Z` has shape `(N, d)` and full column rank, `y` has shape `(N,)`, and q is from 0 to d − 1. N is at
most 20 and d at most 8. Add no column of ones. Columns may be very small or very large, so add no
safety constant and do not round.

Example: `hard_constraint_fit(np.array([[1., 0.], [1., 1.], [1., 2.]]), np.array([1., 3., 5.]), 0)`
is `[3., 0.]`.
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
from exercises.regularization._samples import fitted_curves, tall_sample
from grader import Draw, Exercise, expect
from reference.arrays import Array
from reference.constraints import hard_constraint_fit
from reference.regression import least_squares, ridge

exercise = Exercise(hard_constraint_fit, topic="Regularization: constraining the weights", cases=50)
exercise.example(*FAINT, 1)
exercise.example(*SMALL, 2)
exercise.example(*STRONG, 0)
exercise.picture(fitted_curves)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, int]:
    Z, y = tall_sample(draw, least=2)
    q = draw.integer(0, Z.shape[1] - 1)
    draw.assume(abs(hard_constraint_fit(Z, y, q)[q]) > 0.01)
    return Z, y, q


@exercise.tolerance
def tolerance(Z: Array, q: int, expected: Array) -> Array:
    free = weight_tolerance(Z[:, : q + 1], 0.0, expected)
    return np.where(np.arange(len(expected)) <= q, free, 1e-7)


@exercise.check(points=0.5, when=lambda Z, q: q + 1 < Z.shape[1])
def constraint(q: int, got: Array) -> None:
    """The weights after index q are zero, and the one at q is free"""
    i = q + 1 + np.abs(got[q + 1 :]).argmax()
    expect(abs(got[i]) <= 1e-7, f"w[{i}] is {got[i]:.4g}, although q is {q}.")
    expect(got[q] != 0, f"w[{q}] is zero, although the fit is better if it is used.")


@exercise.check(points=1.5, when=lambda Z: not is_extreme(Z))
def gradient(Z: Array, y: Array, q: int, got: Array) -> None:
    """No change to a free weight lowers the training error"""
    expect_flat(slopes(Z, y, got) * (np.arange(len(got)) <= q), got)


exercise.matches("The weights are right, at any scale", points=1)


@exercise.mistake
def truncates(Z: Array, y: Array, q: int) -> Array:
    """You fit all the weights and then set the later ones to zero. The remaining ones were chosen
    to work with those, and are not the best on their own: constrain first, then fit."""
    return np.where(np.arange(Z.shape[1]) <= q, least_squares(Z, y), 0.0)


@exercise.mistake
def one_weight_short(Z: Array, y: Array, q: int) -> Array:
    """You set w[q] to zero too. Only the weights after it vanish, so q + 1 of them are free."""
    return hard_constraint_fit(Z, y, q - 1) if q else np.zeros(Z.shape[1])


@exercise.mistake
def not_padded(Z: Array, y: Array, q: int) -> Array:
    """You return only the free weights. The answer has one weight for every column of Z, with
    zeros after index q."""
    return hard_constraint_fit(Z, y, q)[: q + 1]


@exercise.mistake
def ignores_q(Z: Array, y: Array, q: int) -> Array:
    """q has no effect on your weights: this is the unconstrained fit."""
    return least_squares(Z, y)


@exercise.mistake(only=is_extreme)
def loses_precision(Z: Array, y: Array, q: int) -> Array:
    """Only very small or very large columns go wrong. Look for a constant on the diagonal, a
    cut-off, a test of the determinant or a rounded result; the free columns need none of them."""
    return np.pad(ridge(Z[:, : q + 1], y, 1e-8), (0, Z.shape[1] - q - 1))


@exercise.mistake
def one_weight_more(Z: Array, y: Array, q: int) -> Array:
    """You leave w[q + 1] free too. Indices start at 0, so the free weights are w[0] to w[q]."""
    return hard_constraint_fit(Z, y, min(q + 1, Z.shape[1] - 1))


@exercise.mistake(only=lambda Z, q: q + 1 == Z.shape[1])
def needs_a_zero(Z: Array, y: Array, q: int) -> Array:
    """You go wrong only where q is the last index, so that every weight is free. Look at your
    slices: one that ends at `-0` is empty, and one that starts there holds everything."""
    return hard_constraint_fit(Z, y, q) if q + 1 < Z.shape[1] else np.zeros(q + 1)


@exercise.solution
def by_inverse(Z: Array, y: Array, q: int) -> Array:
    A, w = Z[:, : q + 1], np.zeros(Z.shape[1])
    w[: q + 1] = np.linalg.inv(A.T @ A) @ A.T @ y
    return w


@exercise.solution
def by_blanking_columns(Z: Array, y: Array, q: int) -> Array:
    return np.linalg.pinv(np.where(np.arange(Z.shape[1]) <= q, Z, 0.0)) @ y
