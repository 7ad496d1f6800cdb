"""Linear regression on a feature matrix Z of shape (N, Q + 1) and targets y of shape (N,).

No function adds a column of ones: the bias is the weight of L₀ = 1, penalised like any other.
"""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import (
    Array,
    as_array,
    as_count,
    as_matrix,
    check_nonnegative,
    rounding_level,
)


def as_sample(Z: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """A feature matrix and one target for each of its rows."""
    Z = as_matrix(Z, "Z")
    return Z, as_array(y, "y", len(Z))


def legendre_features(x: ArrayLike, Q: int) -> Array:
    """Z[n, q] = L_q(xₙ) for q = 0…Q, of shape (N, Q + 1), scaled so that L_q(1) = 1.

    >>> legendre_features([0.5, 1.0], 2)
    array([[ 1.   ,  0.5  , -0.125],
           [ 1.   ,  1.   ,  1.   ]])
    """
    Z = np.polynomial.legendre.legvander(as_array(x, "x", None), as_count(Q, "Q"))
    return np.ascontiguousarray(Z, dtype=np.float64)


def training_error(Z: ArrayLike, y: ArrayLike, w: ArrayLike) -> float:
    """E_tr(w) = ‖Zw − y‖²/N: the mean, not halved.

    >>> training_error([[1], [1]], [0, 4], [1])
    5.0
    """
    Z, y = as_sample(Z, y)
    return float(np.mean((Z @ as_array(w, "w", Z.shape[1]) - y) ** 2))


def training_gradient(Z: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """∇E_tr(w) = (2/N)·Zᵀ(Zw − y).

    >>> training_gradient([[1], [1]], [0, 4], [1])
    array([-2.])
    """
    Z, y = as_sample(Z, y)
    return 2 / len(Z) * (Z.T @ (Z @ as_array(w, "w", Z.shape[1]) - y))


def least_squares(Z: ArrayLike, y: ArrayLike) -> Array:
    """w = (ZᵀZ)⁻¹Zᵀy, the minimiser of E_tr, for Z of full column rank.

    >>> least_squares([[1, 0], [1, 1], [1, 2]], [1, 3, 5])
    array([1., 2.])
    """
    return ridge(Z, y, 0.0)


def ridge(Z: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """w = (ZᵀZ + λI)⁻¹Zᵀy, the minimiser of E_tr(w) + (λ/N)·wᵀw.

    With λ > 0, Z may be wide or rank-deficient; λ = 0 needs full column rank. From Z = USVᵀ,
    w = V·diag(s/(s² + λ))·Uᵀy. Forming ZᵀZ instead would square the condition number.

    >>> ridge([[1, 0], [0, 2]], [4, 5], 1.0)
    array([2., 2.])
    """
    Z, y = as_sample(Z, y)
    check_nonnegative(lam, "lam")
    U, s, Vt = np.linalg.svd(Z, full_matrices=False)
    rank = np.count_nonzero(s > rounding_level(Z, s))
    if lam == 0 and rank < Z.shape[1]:
        raise ValueError(f"the minimiser is not unique: rank {rank} for {Z.shape[1]} weights")
    U, s, Vt = U[:, :rank], s[:rank], Vt[:rank]
    w: Array = Vt.T @ (s / (s**2 + lam) * (U.T @ y))
    return w
