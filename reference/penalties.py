"""Minimisers of E_tr(w) + (λ/N)·Ω(w), with λ ≥ 0, for regularisers other than wᵀw."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from reference.arrays import Array, as_array, check_nonnegative
from reference.mercer import gram_factor
from reference.regression import as_sample, least_squares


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


def lasso(Z: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """A minimiser of E_tr(w) + (λ/N)·‖w‖₁. Weights that vanish are exactly zero.

    The squared error is not halved, so with orthonormal columns the soft threshold is λ/2.

    The fit Zw is the shortest vector v with |Zᵀ(y − v)| ≤ λ/2 in every entry, and the positive and
    negative parts of w are the multipliers of those constraints. Non-negative least squares finds
    them in finitely many steps (Lawson and Hanson's least distance programming).

    >>> lasso([[1, 0], [0, 1]], [3, 0.5], 2.0)
    array([2., 0.])
    """
    Z, y = as_sample(Z, y)
    check_nonnegative(lam, "lam")
    if lam == 0:
        return least_squares(Z, y)
    # Z and y are scaled to norm 1, because the solver's tolerance is absolute.
    z_norm, y_norm = np.linalg.norm(Z) or 1.0, np.linalg.norm(y) or 1.0
    normals = np.hstack([Z, -Z]) / z_norm
    levels = (np.concatenate([Z.T @ y, -Z.T @ y]) - lam / 2) / (z_norm * y_norm)
    target = np.append(np.zeros(len(Z)), 1.0)
    u, _ = scipy.optimize.nnls(np.vstack([normals, levels]), target, maxiter=100 * len(levels))
    positive, negative = np.split(u / (1 - levels @ u), 2)
    w: Array = (positive - negative) * y_norm / z_norm
    return w
