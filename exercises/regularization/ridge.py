r"""Ridge regression

Write `ridge(Z, y, lam)`. It returns the weights $w$, of shape `(d,)`, that minimise

$$\frac{1}{N} \|Zw - y\|^2 + \frac{\lambda}{N} w^T w.$$

`Z` has shape `(N, d)`, one row to a point, `y` has shape `(N,)`, and `lam` is $\lambda \ge 0$.
Every weight is penalised, and `Z` is complete: add no column of ones. If $\lambda = 0$, `Z` has
full column rank. Otherwise it may also be wide or rank-deficient.

Example: `ridge(np.array([[1., 0.], [0., 2.]]), np.array([4., 5.]), 1.0)` is `[2., 2.]`.
"""

import numpy as np

from grader import Draw, Exercise, expect
from reference.arrays import Array
from reference.regression import ridge

exercise = Exercise(ridge, topic="Regularization: the ridge regression solution")


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, float]:
    N, d = draw.count(2, 20), draw.count(1, 8)
    if draw.chance(0.15):
        return draw.matrix(N + d, d), draw.array(N + d), 0.0
    rank = draw.integer(1, min(N, d)) if draw.chance(0.2) else None
    return draw.matrix(N, d, rank=rank), draw.array(N), draw.number(0.001, 100, log=True)


@exercise.tolerance
def tolerance(Z: Array, y: Array, lam: float, expected: Array) -> float:
    condition = np.linalg.cond(Z.T @ Z + lam * np.eye(Z.shape[1]))
    return float((1e-6 + 1e-13 * condition) * (np.abs(expected).max() + 1e-3))


exercise.matches("With λ = 0 it is least squares", points=1, when=lambda lam: lam == 0)


@exercise.check(points=2)
def gradient(Z: Array, y: Array, lam: float, got: Array) -> None:
    """The gradient of the objective vanishes at your weights"""
    size = np.abs(2 / len(Z) * (Z.T @ (Z @ got - y) + lam * got)).max()
    expect(size <= 1e-5, f"The gradient has an entry of size {size:.3g} there, so w is no minimum.")


exercise.matches("The weights are right, also for wide and singular Z", points=1)


@exercise.mistake
def lambda_times_n(Z: Array, y: Array, lam: float) -> Array:
    """You use λN in place of λ. Both terms of the objective are divided by N, so N cancels."""
    return ridge(Z, y, lam * len(Z))


@exercise.mistake
def lambda_over_n(Z: Array, y: Array, lam: float) -> Array:
    """You use λ/N in place of λ. The squared error is divided by N too, so N cancels."""
    return ridge(Z, y, lam / len(Z))


@exercise.solution
def by_inverse(Z: Array, y: Array, lam: float) -> Array:
    return np.linalg.inv(Z.T @ Z + lam * np.eye(Z.shape[1])) @ Z.T @ y
