"""Least squares with constrained weights, and the link between the budget C and ridge's λ."""

import math

import numpy as np
import scipy
from numpy.typing import ArrayLike

from reference.arrays import Array, as_count, check_positive
from reference.regression import as_sample, least_squares, ridge


def hard_constraint_fit(Z: ArrayLike, y: ArrayLike, q: int) -> Array:
    """The minimiser of E_tr with wᵢ = 0 for i > q, at full length. Indices start at 0.

    Columns 0…q of Z must be independent.

    >>> hard_constraint_fit([[1, 0], [1, 1], [1, 2]], [1, 3, 5], 0)
    array([3., 0.])
    """
    Z, y = as_sample(Z, y)
    free = as_count(q, "q") + 1
    w = np.zeros(Z.shape[1])
    w[:free] = least_squares(Z[:, :free], y)
    return w


def budget_for_lambda(Z: ArrayLike, y: ArrayLike, lam: float) -> float:
    """C = wᵀw at w = `ridge(Z, y, lam)`: the budget with the same solution. C falls as λ grows.

    >>> budget_for_lambda([[1]], [6], 2.0)
    4.0
    """
    w = ridge(Z, y, lam)
    return float(w @ w)


def lambda_for_budget(Z: ArrayLike, y: ArrayLike, C: float) -> float:
    """The least λ ≥ 0 whose ridge solution has wᵀw ≤ C, for C > 0 and Z of full column rank.

    >>> round(lambda_for_budget([[1]], [6], 4.0), 10), lambda_for_budget([[1]], [6], 50.0)
    (2.0, 0.0)
    """
    Z, y = as_sample(Z, y)
    check_positive(C, "C")
    if budget_for_lambda(Z, y, 0.0) <= C:
        return 0.0

    def slack(lam: float) -> float:
        # 1/‖w‖ is almost linear in λ, so the root takes few steps at any scale.
        return math.sqrt(C / budget_for_lambda(Z, y, lam)) - 1

    # ‖w‖ < ‖Zᵀy‖/λ, so at this λ the norm is under half of √C.
    ample = 2 * float(np.linalg.norm(Z.T @ y)) / math.sqrt(C)
    return float(scipy.optimize.brentq(slack, 0.0, ample, xtol=1e-300, maxiter=500))


def soft_constraint_fit(Z: ArrayLike, y: ArrayLike, C: float) -> tuple[Array, float]:
    """(w, λ): the minimiser of E_tr under wᵀw ≤ C, and the λ with ∇E_tr(w) = −2(λ/N)·w.

    So w is `ridge(Z, y, λ)`, and λ = 0 if the constraint is slack. Z has full column rank.

    >>> w, lam = soft_constraint_fit([[1]], [6], 4.0)
    >>> w, round(lam, 10)
    (array([2.]), 2.0)
    """
    lam = lambda_for_budget(Z, y, C)
    return ridge(Z, y, lam), lam
