"""Mercer's condition on a sample: k is a dot product just when every K = k(X, X) is some ΦΦᵀ."""

import math

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import (
    Array,
    as_matrix,
    as_square,
    check_finite,
    check_nonnegative,
    rounding_level,
)


def is_gram_matrix(K: ArrayLike, tolerance: float = 1e-8) -> bool:
    """Whether K = Kᵀ and K has no negative eigenvalue, each to within tolerance·max|Kᵢⱼ|.

    >>> is_gram_matrix([[1, 1], [1, 1]]), is_gram_matrix([[1, 2], [2, 1]])
    (True, False)
    """
    K = as_matrix(K, "K")
    check_nonnegative(tolerance, "tolerance")
    slack = tolerance * np.abs(K).max()
    if K.shape != K.T.shape or np.abs(K - K.T).max() > slack:
        return False
    return bool(np.linalg.eigvalsh((K + K.T) / 2)[0] >= -slack)


def gram_factor(matrix: Array, name: str) -> Array:
    """V·√Λ from matrix = VΛVᵀ. Unlike Cholesky's factor, it exists for a singular matrix."""
    if not is_gram_matrix(matrix):
        raise ValueError(f"{name} must be symmetric and positive semi-definite")
    values, vectors = np.linalg.eigh((matrix + matrix.T) / 2)
    # A square root would raise rounding errors of 1e-16 to 1e-8, and hide a loss of rank.
    values[values <= rounding_level(matrix, np.abs(values))] = 0
    factor: Array = vectors * np.sqrt(values)
    return factor


def mercer_features(K: ArrayLike) -> Array:
    """Φ of shape (N, N), one row a point, with ΦΦᵀ = K, for a Gram matrix K that may be singular.

    >>> features = mercer_features([[1, 2], [2, 4]])
    >>> features @ features.T
    array([[1., 2.],
           [2., 4.]])
    """
    return gram_factor(as_square(K, "K"), "K")


def sigmoid_counterexample(c: float) -> Array:
    """Three points in the plane on which tanh(xᵀy + c) has an eigenvalue of almost −1.

    They are 120° apart, and far enough out that tanh saturates whatever c is. K is then +1 on its
    diagonal and −1 off it, so K·(1, 1, 1) = −(1, 1, 1).

    >>> X = sigmoid_counterexample(2.0)
    >>> np.linalg.eigvalsh(np.tanh(X @ X.T + 2.0)).round(4)
    array([-1.,  2.,  2.])
    """
    check_finite(c, "c")
    angles = 2 * np.pi / 3 * np.arange(3)
    directions: Array = np.column_stack([np.cos(angles), np.sin(angles)])
    return 2 * math.sqrt(abs(c) + 5) * directions
