r"""Ridge regression

Write `ridge(Z, y, lam)`. It returns the weights $w$, of shape `(d,)`, that minimise

$$\frac{1}{N} \|Zw - y\|^2 + \frac{\lambda}{N} w^T w.$$

`Z` has shape `(N, d)`, one row to a point, `y` has shape `(N,)`, and `lam` is $\lambda \ge 0$.
Every weight is penalised, and `Z` is complete: add no column of ones. If $\lambda = 0$, `Z` has
full column rank. Otherwise it may also be wide or rank-deficient. N is at most 20 and d at most 8.
λ and the columns may be very small or very large, so add no safety constant and do not round.

Example: `ridge(np.array([[1., 0.], [0., 2.]]), np.array([4., 5.]), 1.0)` is `[2., 2.]`.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from exercises.regularization._minimum import (
    BARELY_PENALISED,
    FAINT,
    STRONG,
    expect_flat,
    is_broadcast,
    is_extreme,
    shows_the_penalty,
    slopes,
    weight_tolerance,
)
from exercises.regularization._samples import fitted_curves, has_full_rank, penalised_sample
from grader import Exercise, expect
from reference.arrays import Array, with_bias
from reference.penalties import quadratic_penalty_fit
from reference.regression import ridge

exercise = Exercise(ridge, topic="Regularization: the ridge regression solution")
exercise.inputs(penalised_sample)
exercise.example(*FAINT, 0.0)
exercise.example(*BARELY_PENALISED)
exercise.example(np.array([[0.0, 0.0005]]), np.array([100.0]), 1e-7)
exercise.example(*STRONG, 2e6)
exercise.example(np.array([[1.0, 2.0, -1.0]]), np.array([3.0]), 0.5)
exercise.example(np.array([[1.0, 2.0], [2.0, 4.0], [0.0, 0.0]]), np.array([1.0, 3.0, 2.0]), 3.0)
exercise.picture(fitted_curves)


@exercise.tolerance
def tolerance(Z: Array, lam: float, expected: Array) -> float:
    return weight_tolerance(Z, lam * np.eye(Z.shape[1]), expected)


def _symptom(Z: Array, y: Array, lam: float, w: Array) -> str | None:
    """The mistakes that leave a singular matrix, from which each solver gets something else."""
    if np.abs(slopes(Z, y, w)).max() <= 1e-8:
        return "ignores_lambda"
    return "lambda_in_every_entry" if is_broadcast(Z, y, w, np.full(len(w), lam)) else None


@exercise.check(points=1.5, when=shows_the_penalty)
def gradient(Z: Array, y: Array, lam: float, got: Array) -> None:
    """The gradient of the objective vanishes at your weights, for λ ≥ 1 and Z of full rank"""
    expect_flat(slopes(Z, y, got, lam * np.eye(len(got))), got, _symptom(Z, y, lam, got))


def two_penalties(ridge: Callable[..., Array], Z: Array, y: Array, lam: float) -> list[Array]:
    return [ridge(Z, y, lam), ridge(Z, y, lam + 10)]


@exercise.check(
    points=0.5, when=lambda Z, lam: 0.01 <= lam <= 10 and has_full_rank(Z), calls=two_penalties
)
def shrinks(Z: Array, y: Array, lam: float, got: list[Array]) -> None:
    """The norm of the weights falls as λ grows"""
    before, after = map(np.linalg.norm, got)
    expect(
        0 < after < before,
        f"Adding 10 to λ takes ‖w‖ from {before:.4g} to {after:.4g}.",
        mistake=_symptom(Z, y, lam, got[0]),
    )
    expect(got[0] @ got[1] > 0, "Adding 10 to λ turns w by a right angle or more.")


exercise.matches("With λ = 0 the fit is least squares", points=1, when=lambda lam: lam == 0)
exercise.matches("The weights are right, also for wide and singular Z", points=1)


@exercise.mistake
def lambda_times_n(Z: Array, y: Array, lam: float) -> Array:
    """You use λN in place of λ. Both terms of the objective are divided by N, so N cancels."""
    return ridge(Z, y, lam * len(Z))


@exercise.mistake
def lambda_over_n(Z: Array, y: Array, lam: float) -> Array:
    """You use λ/N in place of λ. The squared error is divided by N too, so N cancels."""
    return ridge(Z, y, lam / len(Z))


@exercise.mistake
def lambda_doubled(Z: Array, y: Array, lam: float) -> Array:
    """You use 2λ in place of λ, as for a halved loss. Here differentiating brings a factor 2 out
    of both terms, and it cancels."""
    return ridge(Z, y, 2 * lam)


@exercise.mistake
def lambda_halved(Z: Array, y: Array, lam: float) -> Array:
    """You use λ/2 in place of λ. Neither term of this objective carries a half."""
    return ridge(Z, y, lam / 2)


@exercise.mistake
def lambda_squared(Z: Array, y: Array, lam: float) -> Array:
    """You use λ² in place of λ. If you add rows to Z, remember that least squares squares them."""
    return ridge(Z, y, lam**2)


@exercise.mistake
def ignores_lambda(Z: Array, y: Array, lam: float) -> Array:
    """λ has no effect on your weights: this is plain least squares, without the penalty."""
    return np.linalg.pinv(Z) @ y


@exercise.mistake
def subtracts_penalty(Z: Array, y: Array, lam: float) -> ArrayLike:
    """The penalty has the wrong sign, so it rewards large weights. Its gradient points along +w."""
    return np.linalg.solve(Z.T @ Z - lam * np.eye(Z.shape[1]), Z.T @ y)


@exercise.mistake
def lambda_in_every_entry(Z: Array, y: Array, lam: float) -> Array:
    """You add λ to every entry of ZᵀZ, as numpy does when a number meets a matrix. The penalty
    ties each weight to itself alone, so it belongs on the diagonal."""
    return np.linalg.pinv(Z.T @ Z + lam) @ Z.T @ y


@exercise.mistake
def unpenalised_bias(Z: Array, y: Array, lam: float) -> Array:
    """You leave w[0] out of the penalty, as many courses do for the bias. Here wᵀw covers every
    weight."""
    return quadratic_penalty_fit(Z, y, lam, np.eye(Z.shape[1])[1:])


@exercise.mistake
def fits_intercept(Z: Array, y: Array, lam: float) -> Array:
    """You centre the data or fit a separate intercept, as scikit-learn does unless told not to.
    The model is Zw and nothing more."""
    return ridge(Z - Z.mean(0), y - y.mean(), lam or 1e-12)


@exercise.mistake
def adds_ones(Z: Array, y: Array, lam: float) -> Array:
    """You add a column of ones, and so return one weight too many. Z already holds every feature,
    the constant one included."""
    return ridge(with_bias(Z), y, lam or 1e-12)


@exercise.mistake(only=lambda Z: not has_full_rank(Z))
def needs_full_rank(Z: Array, y: Array, lam: float) -> Array:
    """You go wrong only where Z is wide or rank-deficient. There is no single least-squares fit to
    start from or fall back on there, and none is needed: λ > 0 makes the minimum unique."""
    return ridge(Z, y, lam) if has_full_rank(Z) else np.linalg.pinv(Z) @ y


@exercise.mistake(only=lambda lam: lam == 0)
def needs_positive_lambda(Z: Array, y: Array, lam: float) -> Array:
    """You go wrong only for λ = 0. Do not divide by λ or replace it, and mind that ZZᵀ, unlike
    ZᵀZ, is singular for a tall Z."""
    return (Z.T @ y - Z.T @ Z @ ridge(Z, y, lam)) / lam


@exercise.mistake(only=is_extreme)
def loses_precision(Z: Array, y: Array, lam: float) -> Array:
    """You go wrong only where a column is very small or very large. A constant added to λ, a
    cut-off for a small λ, determinant or singular value, or a rounded result does that, and none
    is needed."""
    return ridge(Z, y, lam + 1e-8)


@exercise.solution
def by_inverse(Z: Array, y: Array, lam: float) -> Array:
    return np.linalg.inv(Z.T @ Z + lam * np.eye(Z.shape[1])) @ Z.T @ y


@exercise.solution
def by_dual(Z: Array, y: Array, lam: float) -> Array:
    return Z.T @ np.linalg.pinv(Z @ Z.T + lam * np.eye(len(Z)), rtol=1e-13) @ y
