r"""Weight decay with emphasis

Write `weighted_ridge(Z, y, lam, gamma)`. It returns the weights $w$, of shape `(d,)`, that minimise

$$\frac{1}{N} \|Zw - y\|^2 + \frac{\lambda}{N} \sum_q \gamma_q w_q^2.$$

`gamma` has shape `(d,)` and positive entries. $\gamma_q = 2^q$ favours a fit of low order, and
$\gamma_q = 2^{-q}$ one of high order. `Z` has shape `(N, d)`, `y` has shape `(N,)`, and `lam` is
$\lambda \ge 0$. If $\lambda = 0$, `Z` has full column rank; otherwise it may be wide or
rank-deficient. N is at most 20 and d at most 8. Add no column of ones. λ and the columns may be
very small or very large, so add no safety constant and do not round.

Example: `weighted_ridge(np.eye(2), np.array([6., 6.]), 1.0, np.array([1., 2.]))` is `[3., 2.]`.
"""

import numpy as np
from numpy.typing import ArrayLike

from exercises.regularization._minimum import (
    BARELY_PENALISED,
    FAINT,
    SMALL,
    STRONG,
    expect_flat,
    is_broadcast,
    is_extreme,
    is_unpenalised,
    shows_the_penalty,
    slopes,
    weight_tolerance,
)
from exercises.regularization._samples import WAVE, fitted_curves, has_full_rank, penalised_sample
from grader import Draw, Exercise
from reference.arrays import Array
from reference.penalties import weighted_ridge

exercise = Exercise(weighted_ridge, topic="Regularization: variations of weight decay", cases=60)
exercise.example(*FAINT, 0.0, np.array([1.0, 2.0]))
exercise.example(*BARELY_PENALISED[:2], 0.001, np.array([1.0, 0.001]))
exercise.example(*BARELY_PENALISED, np.array([2.0, 1.0]))
exercise.example(*SMALL, 0.0, np.array([1.0, 2.0, 4.0]))
exercise.example(*STRONG, 1000.0, np.array([1000.0, 2000.0]))
exercise.example(np.array([[1.0, 2.0, -1.0]]), np.array([3.0]), 2.0, np.array([1.0, 2.0, 4.0]))
exercise.example(np.ones((3, 2)), np.array([1.0, 3.0, 2.0]), 3.0, np.array([1.0, 0.5]))
exercise.example(np.array([[1.0], [2.0]]), np.array([1.0, 3.0]), 0.0, np.array([2.0]))
exercise.example(*WAVE, 0.2, np.array([0.5, 0.5, 2.0, 0.3]))
exercise.picture(fitted_curves)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, float, Array]:
    Z, y, lam = penalised_sample(draw)
    orders = np.arange(Z.shape[1])
    free = np.array([draw.number(0.1, 10, log=True) for _ in orders])
    return Z, y, lam, draw.choice([2.0**orders, 0.5**orders, 1.0**orders, free, free])


@exercise.tolerance
def tolerance(Z: Array, lam: float, gamma: Array, expected: Array) -> float:
    return weight_tolerance(Z, lam * np.diag(gamma), expected)


exercise.matches(
    "With every γ = 1 the fit is ridge regression",
    points=0.5,
    when=lambda lam, gamma: lam > 0 and len(gamma) > 1 and (gamma == 1).all(),
)


@exercise.check(points=1.5, when=shows_the_penalty)
def gradient(Z: Array, y: Array, lam: float, gamma: Array, got: Array) -> None:
    """The gradient of the weighted objective vanishes, for λ ≥ 1 and Z of full rank"""
    mistake = "gamma_broadcast" if is_broadcast(Z, y, got, lam * gamma) else None
    mistake = "no_penalty" if is_unpenalised(Z, y, got) else mistake
    expect_flat(slopes(Z, y, got, lam * np.diag(gamma)), got, mistake)


exercise.matches("The weights are right, also for wide and singular Z", points=1)


@exercise.mistake
def no_penalty(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """The penalty has no effect on your weights: this is plain least squares."""
    return np.linalg.pinv(Z) @ y


@exercise.mistake
def gamma_squared(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """You penalise (γ_q·w_q)², so that γ counts twice. Only the weight is squared."""
    return weighted_ridge(Z, y, lam, gamma**2)


@exercise.mistake
def gamma_inverted(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """You divide by γ. A larger γ_q makes w_q dearer, and so smaller."""
    return weighted_ridge(Z, y, lam, 1 / gamma)


@exercise.mistake
def gamma_rooted(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """Your penalty has √γ for γ. The root belongs only in something that is squared later."""
    return weighted_ridge(Z, y, lam, np.sqrt(gamma))


@exercise.mistake
def ignores_gamma(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """γ has no effect on your weights: this is plain ridge regression."""
    return weighted_ridge(Z, y, lam, np.ones_like(gamma))


@exercise.mistake
def ignores_lambda(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """λ has no effect on your weights. γ shares the penalty out, and λ scales all of it."""
    return weighted_ridge(Z, y, 1.0, gamma)


@exercise.mistake
def lambda_times_n(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """Your penalty is N times too strong. The 1/N stands before both terms, and cancels."""
    return weighted_ridge(Z, y, lam * len(Z), gamma)


@exercise.mistake
def lambda_over_n(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """Your penalty is N times too weak. You keep its 1/N, but drop that of the squared error."""
    return weighted_ridge(Z, y, lam / len(Z), gamma)


@exercise.mistake
def gamma_broadcast(Z: Array, y: Array, lam: float, gamma: Array) -> ArrayLike:
    """You add the vector λγ to a matrix, and numpy adds it to every row. γ_q concerns w_q alone,
    so it belongs on the diagonal."""
    return np.linalg.solve(Z.T @ Z + lam * gamma, Z.T @ y)


@exercise.mistake(only=lambda Z: not has_full_rank(Z))
def needs_full_rank(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """Only a wide or rank-deficient Z defeats your code. It needs no treatment of its own, since
    the penalty holds every weight in place."""
    return weighted_ridge(Z, y, lam, gamma) if has_full_rank(Z) else np.linalg.pinv(Z) @ y


@exercise.mistake
def gamma_normalised(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """You scale γ so that it adds up to 1, which changes the strength of the penalty. Use it as it
    is."""
    return weighted_ridge(Z, y, lam, gamma / gamma.sum())


@exercise.mistake(only=is_extreme)
def loses_precision(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """Only very small or very large columns go wrong. Look for a constant added to λ, γ or the
    diagonal, a cut-off for a small λ, γ, determinant or singular value, or a rounded result."""
    return weighted_ridge(Z, y, lam + 1e-8, gamma)


@exercise.mistake
def unpenalised_bias(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """You leave w[0] out of the penalty, as many courses do for a bias. Here it pays γ₀."""
    return np.linalg.pinv(Z.T @ Z + lam * np.diag(np.append(0, gamma[1:]))) @ Z.T @ y


@exercise.mistake
def gamma_cut_to_integers(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """Your γ loses its fractions, as when it is written into an array of integers."""
    return np.linalg.pinv(Z.T @ Z + lam * np.diag(np.floor(gamma))) @ Z.T @ y


@exercise.mistake
def gamma_fixed(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    """You always use γ_q = 2^q. That is only an example: use the `gamma` that you are given."""
    return weighted_ridge(Z, y, lam, 2.0 ** np.arange(len(gamma)))


@exercise.solution
def by_inverse(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    return np.linalg.inv(Z.T @ Z + lam * np.diag(gamma)) @ Z.T @ y


@exercise.solution
def by_rescaling_columns(Z: Array, y: Array, lam: float, gamma: Array) -> Array:
    U, s, Vt = np.linalg.svd(Z / np.sqrt(gamma), full_matrices=False)
    w: Array = Vt.T @ (s / (s**2 + lam) * (U.T @ y)) / np.sqrt(gamma)
    return w
