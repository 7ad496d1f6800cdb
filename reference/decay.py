"""The augmented error, and gradient descent on it, which is weight decay and ends at ridge."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, as_array, as_count, as_matrix, check_nonnegative
from reference.regression import as_sample, training_error, training_gradient


def augmented_error(
    Z: ArrayLike, y: ArrayLike, w: ArrayLike, lam: float, omega: Callable[[Array], float]
) -> float:
    """E_tr(w) + (λ/N)·Ω(w), for λ ≥ 0 and any measure Ω of the size of w.

    >>> augmented_error([[1], [1]], [0, 4], [1], 3.0, lambda w: w @ w)
    6.5
    """
    Z, w = as_matrix(Z, "Z"), as_array(w, "w", None)
    check_nonnegative(lam, "lam")
    return float(training_error(Z, y, w) + lam / len(Z) * omega(w))


def augmented_gradient(Z: ArrayLike, y: ArrayLike, w: ArrayLike, lam: float) -> Array:
    """(2/N)·(Zᵀ(Zw − y) + λw), the gradient of E_tr(w) + (λ/N)·wᵀw. It vanishes at ridge.

    >>> augmented_gradient([[1], [1]], [0, 4], [1], 3.0)
    array([1.])
    """
    Z, w = as_matrix(Z, "Z"), as_array(w, "w", None)
    check_nonnegative(lam, "lam")
    return training_gradient(Z, y, w) + 2 * lam / len(Z) * w


def weight_decay_step(w: ArrayLike, grad: ArrayLike, eta: float, lam: float, N: int) -> Array:
    """w·(1 − 2ηλ/N) − η·grad, where `grad` is ∇E_tr(w) and holds no penalty.

    >>> weight_decay_step([1, 2], [1, 0], 0.1, 5.0, 10)
    array([0.8, 1.8])
    """
    w = as_array(w, "w", None)
    check_nonnegative(eta, "eta")
    check_nonnegative(lam, "lam")
    return w * (1 - 2 * eta * lam / as_count(N, "N", 1)) - eta * as_array(grad, "grad", len(w))


def weight_decay_descent(Z: ArrayLike, y: ArrayLike, lam: float, eta: float, steps: int) -> Array:
    """w after `steps` of `weight_decay_step` from w = 0, each with the gradient on all N points.

    For λ > 0 it tends to `ridge(Z, y, lam)` if 0 < η < `learning_rate_limit(Z, lam)`.

    >>> [weight_decay_descent([[1]], [6], 2.0, 0.1, steps) for steps in (0, 1, 50)]
    [array([0.]), array([1.2]), array([2.])]
    """
    Z, y = as_sample(Z, y)
    check_nonnegative(eta, "eta")
    check_nonnegative(lam, "lam")
    w = np.zeros(Z.shape[1])
    try:
        with np.errstate(over="raise", invalid="raise"):
            for _ in range(as_count(steps, "steps")):
                w = weight_decay_step(w, training_gradient(Z, y, w), eta, lam, len(Z))
    except FloatingPointError:
        limit = learning_rate_limit(Z, lam)
        raise ValueError(f"the descent overflows; it converges for eta below {limit:.3g}") from None
    return w


def learning_rate_limit(Z: ArrayLike, lam: float) -> float:
    """N/(s² + λ), for the largest singular value s of Z: weight decay converges for η below it.

    Along a singular direction, a step multiplies the distance to ridge by 1 − 2η(s² + λ)/N.

    >>> learning_rate_limit([[1]], 3.0)
    0.25
    """
    Z = as_matrix(Z, "Z")
    check_nonnegative(lam, "lam")
    curvature = float(np.linalg.norm(Z, 2) ** 2 + lam)
    return len(Z) / curvature if curvature else np.inf
