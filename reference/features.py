"""Explicit feature maps φ. Each takes points of shape (N, d) and returns one row for each point."""

import math
from collections import Counter
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Array, as_count, as_matrix, check_nonnegative


def cube_root_map(X: ArrayLike) -> Array:
    """(x₁, x₂) → (x₁, x₂^⅓), with the real root, which straightens the curve x₂ = x₁³.

    >>> cube_root_map([[1, -8]])
    array([[ 1., -2.]])
    """
    x1, x2 = as_matrix(X, "X", 2).T
    return np.column_stack([x1, np.cbrt(x2)])


def paraboloid_map(X: ArrayLike) -> Array:
    """(x₁, x₂) → (x₁, x₂, x₁² + x₂²), under which every circle lies in a plane.

    >>> paraboloid_map([[1, -2]])
    array([[ 1., -2.,  5.]])
    """
    x1, x2 = as_matrix(X, "X", 2).T
    return np.column_stack([x1, x2, x1**2 + x2**2])


def monomial_features(X: Array, degree: int) -> Array:
    """φ with φ(x)ᵀφ(y) = (xᵀy)^degree: each monomial, times the root of its multinomial number."""
    columns = []
    for factors in combinations_with_replacement(range(X.shape[1]), degree):
        repeats = math.prod(map(math.factorial, Counter(factors).values()))
        columns.append(math.sqrt(math.factorial(degree) // repeats) * X[:, list(factors)].prod(1))
    return np.column_stack(columns)


def polynomial_features(X: ArrayLike, c: float, degree: int) -> Array:
    """φ with φ(x)ᵀφ(y) = (xᵀy + c)^degree for c ≥ 0, in C(d + degree, degree) columns.

    The kernel is a power of the dot product of (√c, x) and (√c, y).

    >>> polynomial_features([[3]], 2.0, 2)
    array([[2., 6., 9.]])
    """
    X = as_matrix(X, "X")
    check_nonnegative(c, "c")
    extended = np.column_stack([np.full(len(X), math.sqrt(c)), X])
    return monomial_features(extended, as_count(degree, "degree"))


def gaussian_features(X: ArrayLike, c: float, order: int) -> Array:
    """φ with φ(x)ᵀφ(y) → exp(−c‖x − y‖²) as `order` grows, in C(d + order, order) columns.

    The kernel is exp(−c‖x‖²)·exp(−c‖y‖²)·Σ (2c·xᵀy)ᵏ/k!, so its full map has infinitely many
    features. This one stops at k = order, and is good where 2c‖x‖² is well below the order.

    >>> features = gaussian_features([[0], [1]], 1.0, 20)
    >>> (features @ features.T).round(4)
    array([[1.    , 0.3679],
           [0.3679, 1.    ]])
    """
    X = as_matrix(X, "X")
    check_nonnegative(c, "c")
    terms = [
        monomial_features(math.sqrt(2 * c) * X, k) * math.exp(-math.lgamma(k + 1) / 2)
        for k in range(as_count(order, "order") + 1)
    ]
    envelope: Array = np.exp(-c * np.sum(X**2, axis=1, keepdims=True))
    return envelope * np.hstack(terms)
