r"""The Tikhonov regulariser

Write `tikhonov(Z, y, lam, H)`. It returns the weights $w$, of shape `(d,)`, that minimise

$$\frac{1}{N} \|Zw - y\|^2 + \frac{\lambda}{N} w^T H w.$$

`H` has shape `(d, d)`, and is symmetric and positive semi-definite. `Z` has shape `(N, d)`, `y` has
shape `(N,)`, and `lam` is $\lambda \ge 0$. `H` may be singular, and `Z` wide or rank-deficient, but
there is always just one minimum. N is at most 20 and d at most 8. Add no column of ones. λ and
the columns may be very small or very large, so add no safety constant and do not round.

Example: `tikhonov(np.eye(2), np.array([6., 6.]), 1.0, np.array([[0., 0.], [0., 2.]]))` is
`[6., 2.]`.
"""

import numpy as np

from exercises.regularization._minimum import (
    BARELY_PENALISED,
    FAINT,
    SMALL,
    STRONG,
    expect_flat,
    is_extreme,
    is_unpenalised,
    shows_the_penalty,
    slopes,
    weight_tolerance,
)
from exercises.regularization._samples import WAVE, fitted_curves, has_full_rank, penalised_sample
from grader import Draw, Exercise
from reference.arrays import Array
from reference.penalties import tikhonov

DIFFERENCE = np.array([[1.0, -1.0], [-1.0, 1.0]])

exercise = Exercise(tikhonov, topic="Regularization: variations of weight decay", cases=60)
exercise.example(*FAINT, 0.05, np.diag([1.0, 0.0]))
exercise.example(*FAINT, 0.0, np.eye(2))
exercise.example(*BARELY_PENALISED, DIFFERENCE + np.eye(2))
exercise.example(*SMALL, 0.0, np.eye(3))
exercise.example(*STRONG, 2e6, DIFFERENCE + np.eye(2))
exercise.example(np.array([[1.0, 2.0]]), np.array([4.0]), 2.0, DIFFERENCE)
exercise.example(np.array([[1.0], [2.0]]), np.array([1.0, 3.0]), 0.0, np.array([[2.0]]))
exercise.example(np.array([[1.0], [2.0]]), np.array([1.0, 3.0]), 2.0, np.array([[0.0]]))
exercise.example(*WAVE, 0.2, np.diag([0.5, 0.5, 2.0, 0.3]))
exercise.picture(fitted_curves)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, float, Array]:
    Z, y, lam = penalised_sample(draw)
    d = Z.shape[1]
    rows = d - 1 if d > 1 and draw.chance(0.4) else d + 1
    R = draw.rng.integers(-2, 3, (rows, d)).astype(float)
    H = np.diag(np.abs(R[0])) if draw.chance(0.15) else R.T @ R + 0.0
    # Where zero is a repeated eigenvalue of a matrix, scipy's square root of it is erratic.
    draw.assume(np.linalg.matrix_rank(H) >= d - 1)
    draw.assume(H.any() and np.linalg.cond(Z.T @ Z + lam * H) < 1e5)
    return Z, y, lam, H


@exercise.tolerance
def tolerance(Z: Array, lam: float, H: Array, expected: Array) -> float:
    return weight_tolerance(Z, lam * H, expected)


exercise.matches(
    "A diagonal H penalises each weight by itself",
    points=0.5,
    when=lambda Z, H: np.array_equal(H, np.diag(H.diagonal())) and not is_extreme(Z),
)


@exercise.check(points=1.5, when=lambda Z, lam, H: shows_the_penalty(Z, lam) and has_full_rank(H))
def gradient(Z: Array, y: Array, lam: float, H: Array, got: Array) -> None:
    """The gradient of the objective vanishes, for λ ≥ 1, and Z and H of full rank"""
    mistake = "no_penalty" if is_unpenalised(Z, y, got) else None
    expect_flat(slopes(Z, y, got, lam * H), got, mistake)


exercise.matches("The weights are right, also for a singular Z or H", points=1)


@exercise.mistake
def no_penalty(Z: Array, y: Array, lam: float, H: Array) -> Array:
    """The penalty has no effect on your weights: this is plain least squares."""
    return np.linalg.pinv(Z) @ y


@exercise.mistake
def h_squared(Z: Array, y: Array, lam: float, H: Array) -> Array:
    """You use HᵀH, as where the penalty is written ‖Γw‖². Here H is that product ΓᵀΓ already."""
    return tikhonov(Z, y, lam, H.T @ H)


@exercise.mistake
def only_the_diagonal(Z: Array, y: Array, lam: float, H: Array) -> Array:
    """You use only the diagonal of H, as multiplying it entry by entry with I does. The other
    entries tie pairs of weights together."""
    return tikhonov(Z, y, lam, np.diag(H.diagonal()))


@exercise.mistake
def ignores_h(Z: Array, y: Array, lam: float, H: Array) -> Array:
    """H has no effect on your weights: this is plain ridge regression."""
    return tikhonov(Z, y, lam, np.eye(len(H)))


@exercise.mistake
def h_doubled(Z: Array, y: Array, lam: float, H: Array) -> Array:
    """Your penalty counts double. Its gradient has H + Hᵀ = 2H, but the error's has a 2 as well."""
    return tikhonov(Z, y, 2 * lam, H)


@exercise.mistake
def lambda_times_n(Z: Array, y: Array, lam: float, H: Array) -> Array:
    """You solve for λN·H. Multiply the whole objective by N, and no N is left in either term."""
    return tikhonov(Z, y, lam * len(Z), H)


@exercise.mistake
def lambda_over_n(Z: Array, y: Array, lam: float, H: Array) -> Array:
    """You solve for (λ/N)·H, but without the 1/N of the squared error. The two cancel."""
    return tikhonov(Z, y, lam / len(Z), H)


@exercise.mistake(only=lambda H: not has_full_rank(H))
def needs_invertible_h(Z: Array, y: Array, lam: float, H: Array) -> Array:
    """You go wrong only for a singular H, which has no inverse and no Cholesky factor, and must not
    be nudged to get one. It leaves some directions free, and the data settle those."""
    L = np.linalg.cholesky(H)
    return tikhonov(Z, y, lam, L @ L.T)


@exercise.mistake(only=is_extreme)
def loses_precision(Z: Array, y: Array, lam: float, H: Array) -> Array:
    """Only very small or very large columns go wrong. Look for a constant added to λ, H or the
    diagonal, a cut-off for a small λ, determinant or singular value, or a rounded result."""
    return tikhonov(Z, y, lam + 1e-8, H)


@exercise.mistake
def ignores_lambda(Z: Array, y: Array, lam: float, H: Array) -> Array:
    """λ has no effect on your weights. H shapes the penalty, and λ scales all of it."""
    return tikhonov(Z, y, 1.0, H)


@exercise.solution
def by_inverse(Z: Array, y: Array, lam: float, H: Array) -> Array:
    return np.linalg.inv(Z.T @ Z + lam * H) @ Z.T @ y


@exercise.solution
def by_extra_rows(Z: Array, y: Array, lam: float, H: Array) -> Array:
    R = np.linalg.cholesky(H + 1e-10 * np.eye(len(H))).T
    return np.linalg.pinv(np.vstack([Z, np.sqrt(lam) * R]))[:, : len(y)] @ y
