"""Kernels: K[i, j] = k(X[i], Y[j]) for points X of shape (N, d) and Y of shape (M, d)."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, as_count, as_matrix, check_finite, check_nonnegative


def as_point_sets(X: ArrayLike, Y: ArrayLike) -> tuple[Array, Array]:
    """Two sets of points in the same space."""
    X = as_matrix(X, "X")
    return X, as_matrix(Y, "Y", X.shape[1])


def squared_distances(X: ArrayLike, Y: ArrayLike) -> Array:
    """D[i, j] = ‖X[i] − Y[j]‖².

    It subtracts first, since ‖x‖² − 2xᵀy + ‖y‖² cancels for close points far from the origin.

    >>> squared_distances([[0, 0]], [[3, 4], [1, 0]])
    array([[25.,  1.]])
    """
    X, Y = as_point_sets(X, Y)
    distances: Array = np.sum((X[:, None] - Y[None, :]) ** 2, axis=2)
    return distances


def polynomial_kernel(X: ArrayLike, Y: ArrayLike, c: float, degree: int) -> Array:
    """k(x, y) = (xᵀy + c)^degree. Any c can be evaluated, but Mercer's condition needs c ≥ 0.

    >>> polynomial_kernel([[1, 2]], [[3, 4], [0, 1]], 1.0, 2)
    array([[144.,   9.]])
    """
    X, Y = as_point_sets(X, Y)
    check_finite(c, "c")
    return (X @ Y.T + c) ** as_count(degree, "degree")


def gaussian_kernel(X: ArrayLike, Y: ArrayLike, c: float) -> Array:
    """k(x, y) = exp(−c‖x − y‖²) for c ≥ 0. A bandwidth σ corresponds to c = 1/(2σ²).

    >>> gaussian_kernel([[0, 0]], [[0, 0], [1, 1]], 0.5).round(4)
    array([[1.    , 0.3679]])
    """
    check_nonnegative(c, "c")
    return np.exp(-c * squared_distances(X, Y))


def sigmoid_kernel(X: ArrayLike, Y: ArrayLike, c: float) -> Array:
    """k(x, y) = tanh(xᵀy + c), which breaks Mercer's condition for every c.

    >>> sigmoid_kernel([[1]], [[-1], [0]], 1.0).round(4)
    array([[0.    , 0.7616]])
    """
    X, Y = as_point_sets(X, Y)
    check_finite(c, "c")
    return np.tanh(X @ Y.T + c)
