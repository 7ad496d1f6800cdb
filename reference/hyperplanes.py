"""Hyperplanes with a bias, h(x) = sign(w₀ + w₁x₁ + … + w_d·x_d), have VC dimension d + 1."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, as_labels, as_square


def shattering_weights(X: ArrayLike, y: ArrayLike) -> Array:
    """w = X⁻¹y, so that sign(Xw) = y, for d + 1 points whose rows carry the leading 1.

    X has shape (d + 1, d + 1) and is invertible.

    >>> shattering_weights([[1, 0], [1, 1]], [-1, 1])
    array([-1.,  2.])
    """
    X = as_square(X, "X")
    y = as_labels(y, "y", len(X))
    if np.linalg.matrix_rank(X) < len(X):
        raise ValueError("X must be invertible")
    return np.linalg.solve(X, y).astype(np.float64)
