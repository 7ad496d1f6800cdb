r"""Features from a Gram matrix

On a finite sample, Mercer's theorem can be carried out: every Gram matrix is a table of dot
products.

Write `mercer_features(K)`. It returns any real matrix $\Phi$ with one row for each point and
$\Phi \Phi^T = K$. The number of columns is yours to choose. Each product must be right to a
millionth of the largest entry of `K`, or of 1.

`K` has shape `(N, N)`, with N from 1 to 8. It is symmetric and positive semi-definite, up to
rounding, and may be singular. Any eigenvalue but zero may be repeated.

Example: `mercer_features(np.array([[1., 2.], [2., 4.]]))` may be `[[1.], [2.]]`.
"""

import numpy as np
from numpy.typing import ArrayLike

from exercises.kernels._matrices import (
    are_close,
    draw_gram,
    expect_products,
    is_definite,
    is_singular,
    two_matrices,
)
from grader import Draw, Exercise, Plot, expect
from reference.arrays import Array
from reference.mercer import mercer_features

exercise = Exercise(
    mercer_features, topic="Kernels: Mercer's theorem", cases=50, many_answers=True, free_shape=True
)
exercise.example(np.array([[4.0]]))
exercise.example(np.array([[0.0, 0.0], [0.0, 2.0]]))
exercise.example(np.array([[2.0, 0.0], [0.0, 2e-5]]))
# Equally spaced points give repeated eigenvalues.
for n in (3, 4, 5, 6):
    exercise.example(np.eye(n) + 1)
exercise.example(4 * np.eye(4) - 1)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array]:
    n = draw.count(2, 8)
    X = draw.array(n, n - 1, low=-2, high=2)
    K = np.inner(X, X).round(6) + 0.0 if draw.chance(0.4) else draw_gram(draw, n)
    # Where the eigenvalue zero is repeated, scipy's matrix square root now and then breaks down.
    values = np.linalg.eigvalsh(K)
    draw.assume(np.diff(values).min() > 1e-4 and not 1e-12 < values[0] < 1e-4)
    return (K,)


def _expect_factor(K: Array, got: Array) -> None:
    is_transposed = got.shape[1] == len(K) and are_close(got.T @ got, K)
    mistake = "transposed" if is_transposed else None
    expect(len(got) == len(K), f"You return {len(got)} rows for {len(K)} points.", mistake=mistake)
    products = got @ got.T
    if are_close(products, K @ K):
        mistake = "no_square_root"
    elif are_close(products, np.diag(np.linalg.eigvalsh(K))):
        mistake = "scales_rows"
    elif len(K) > 1 and are_close(products - (products[0, 0] - K[0, 0]) * np.eye(len(K)), K):
        mistake = "adds_jitter" if 0 < products[0, 0] - K[0, 0] < 0.1 else mistake
    expect_products(products, K, mistake)


def has_repeats(K: Array) -> bool:
    return bool((np.diff(np.linalg.eigvalsh(K)) < 1e-9).any())


@exercise.check(points=1.5, when=lambda K: is_definite(K) and not has_repeats(K))
def definite(K: Array, got: Array) -> None:
    """ΦΦᵀ = K for a positive definite K"""
    _expect_factor(K, got)


@exercise.check(points=1, when=lambda K: is_singular(K) and not has_repeats(K))
def singular(K: Array, got: Array) -> None:
    """ΦΦᵀ = K for a singular K"""
    _expect_factor(K, got)


@exercise.check(points=0.5, when=has_repeats)
def repeated(K: Array, got: Array) -> None:
    """ΦΦᵀ = K where an eigenvalue is repeated"""
    _expect_factor(K, got)


@exercise.picture
def products(K: Array, got: Array) -> Plot | None:
    return two_matrices(got @ got.T, K) if len(got) == len(K) else None


@exercise.mistake
def no_square_root(K: Array) -> Array:
    """Your features give K², not K. Φ occurs twice in ΦΦᵀ, so it carries the square root of each
    eigenvalue."""
    values, vectors = np.linalg.eigh(K)
    factor: Array = vectors * values
    return factor


@exercise.mistake
def transposed(K: Array) -> Array:
    """Your Φ has ΦᵀΦ = K, so its points are columns. Here they are rows."""
    return mercer_features(K).T


@exercise.mistake
def scales_rows(K: Array) -> Array:
    """Your ΦΦᵀ is the diagonal matrix of the eigenvalues. The eigenvectors are columns, so each
    root has to scale a column, not a row."""
    values, vectors = np.linalg.eigh(K)
    factor: Array = np.sqrt(values.clip(0))[:, None] * vectors
    return factor


@exercise.mistake
def root_of_entries(K: Array) -> Array:
    """You take the square root of each entry. That undoes a product entry by entry, but ΦΦᵀ is a
    matrix product."""
    return np.sqrt(K)


@exercise.mistake
def adds_jitter(K: Array) -> ArrayLike:
    """Your features give K plus a constant on the diagonal, and that constant is larger than the
    tolerance. A method that copes with zero eigenvalues needs none."""
    return np.linalg.cholesky(K + 1e-3 * np.eye(len(K)))


@exercise.mistake(only=is_singular)
def needs_definite_k(K: Array) -> ArrayLike:
    """You go wrong only for a singular K. Cholesky's method divides by a zero pivot there, and
    rounding pushes zero eigenvalues just below zero, where the square root is NaN. Treat those
    as the zeros that they are."""
    return np.linalg.cholesky(K)


def has_small_eigenvalue(K: Array) -> bool:
    values = np.linalg.eigvalsh(K)
    return bool(((values > 1e-9) & (values < max(0.01, 1e-3 * values[-1]))).any())


@exercise.mistake(only=has_small_eigenvalue)
def drops_small_eigenvalues(K: Array) -> Array:
    """You go wrong only where an eigenvalue is small but not zero. Cut off no more than what
    rounding can explain."""
    features = mercer_features(K)
    kept: Array = features[:, np.square(features).sum(0) > 1e-3]
    return kept


@exercise.mistake(only=has_repeats)
def skew_eigenvectors(K: Array) -> Array:
    """You go wrong only where an eigenvalue is repeated. Its eigenvectors are then not orthogonal
    of their own accord, and `eig` does not make them so. `eigh`, for symmetric matrices, does."""
    values, vectors = np.linalg.eig(K)
    factor: Array = vectors.real * np.maximum(values.real, 0) ** 0.5
    return factor


@exercise.solution
def by_singular_vectors(K: Array) -> Array:
    vectors, values, _ = np.linalg.svd(K)
    factor: Array = vectors * values**0.5
    return factor


@exercise.solution
def by_cholesky_with_tiny_jitter(K: Array) -> ArrayLike:
    return np.linalg.cholesky(K + 1e-9 * np.eye(len(K)))
