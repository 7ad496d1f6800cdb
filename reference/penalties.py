"""Minimisers of E_tr(w) + (λ/N)·Ω(w), with λ ≥ 0, for regularisers other than wᵀw."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, as_array, check_nonnegative
from reference.mercer import gram_factor
from reference.regression import as_sample, least_squares

LASSO_SWEEPS = 10_000


def quadratic_penalty_fit(Z: Array, y: Array, lam: float, R: Array) -> Array:
    """The minimiser for Ω = ‖Rw‖²: least squares, with the rows of √λ·R as points of target 0."""
    check_nonnegative(lam, "lam")
    stacked = np.vstack([Z, np.sqrt(lam) * R])
    # Equal column norms keep penalties of very different sizes from looking like a loss of rank.
    norms = np.linalg.norm(stacked, axis=0)
    scale: Array = np.where(norms > 0, norms, 1.0)
    return least_squares(stacked / scale, np.concatenate([y, np.zeros(len(R))])) / scale


def weighted_ridge(Z: ArrayLike, y: ArrayLike, lam: float, gamma: ArrayLike) -> Array:
    """w = (ZᵀZ + λ·diag(γ))⁻¹Zᵀy, the minimiser for Ω = Σ γ_q·w_q² with every γ_q > 0.

    γ_q = 2^q favours a low-order fit, and γ_q = 2^−q a high-order one.

    >>> weighted_ridge([[1, 0], [0, 1]], [6, 6], 1.0, [1, 2])
    array([3., 2.])
    """
    Z, y = as_sample(Z, y)
    gamma = as_array(gamma, "gamma", Z.shape[1])
    if gamma.min() <= 0:
        raise ValueError("gamma must be positive")
    return quadratic_penalty_fit(Z, y, lam, np.diag(np.sqrt(gamma)))


def tikhonov(Z: ArrayLike, y: ArrayLike, lam: float, H: ArrayLike) -> Array:
    """w = (ZᵀZ + λH)⁻¹Zᵀy, the minimiser for Ω = wᵀHw.

    H is symmetric and positive semi-definite. It may be singular, but ZᵀZ + λH may not.

    >>> tikhonov([[1, 0], [0, 1]], [6, 6], 1.0, [[0, 0], [0, 2]])
    array([6., 2.])
    """
    Z, y = as_sample(Z, y)
    H = as_array(H, "H", Z.shape[1], Z.shape[1])
    return quadratic_penalty_fit(Z, y, lam, gram_factor(H, "H").T)


def is_lasso_minimum(gram: Array, target: Array, threshold: float, w: Array) -> bool:
    """Whether Zᵀ(y − Zw) is (λ/2)·sign(w_q) where w_q ≠ 0 and within ±λ/2 elsewhere.

    `gram` is ZᵀZ, `target` is Zᵀy and `threshold` is λ/2. Only rounding is forgiven.
    """
    pull = target - gram @ w
    excess = np.where(w == 0, np.abs(pull) - threshold, np.abs(pull - threshold * np.sign(w)))
    return bool(np.all(excess <= 1e-12 * (np.abs(target) + np.abs(gram) @ np.abs(w))))


def lasso(Z: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """A minimiser of E_tr(w) + (λ/N)·‖w‖₁. Weights that vanish are exactly zero.

    The squared error is not halved, so the soft threshold is λ/2. Coordinate descent finds the
    signs of the weights; given those, the minimum solves a linear system. Z should be well
    conditioned, or the descent may not settle, which raises ValueError.

    >>> lasso([[1, 0], [0, 1]], [3, 0.5], 2.0)
    array([2., 0.])
    """
    Z, y = as_sample(Z, y)
    check_nonnegative(lam, "lam")
    if lam == 0:
        return least_squares(Z, y)
    gram, target, threshold = Z.T @ Z, Z.T @ y, lam / 2
    w = np.zeros(Z.shape[1])
    for _ in range(LASSO_SWEEPS):
        for q in np.flatnonzero(np.diag(gram)):
            pull = target[q] - gram[q] @ w + gram[q, q] * w[q]
            w[q] = (pull - np.clip(pull, -threshold, threshold)) / gram[q, q]
        used = w != 0
        solved = np.zeros_like(w)
        shifted = target - threshold * np.sign(w)
        solved[used] = np.linalg.lstsq(gram[np.ix_(used, used)], shifted[used])[0]
        for candidate in (solved, w):
            if is_lasso_minimum(gram, target, threshold, candidate):
                return candidate
    raise ValueError(f"Z is too ill-conditioned: no minimum after {LASSO_SWEEPS} sweeps")
