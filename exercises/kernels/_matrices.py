"""What the exercises on kernel matrices share: points to draw, Mercer's check and a picture."""

import numpy as np

from grader import Draw, Plot, expect
from reference.arrays import Array
from reference.kernels import gaussian_kernel, polynomial_kernel


def point_sets(draw: Draw) -> tuple[Array, Array]:
    """X and Y: the same points, as many but other points, or sets of any two sizes."""
    N, d = draw.count(1, 8), draw.count(1, 5)
    if draw.chance(0.2):
        X = draw.array(max(N, 2), d, low=-2, high=2)
        return X, X.copy()
    M = N if draw.chance(0.2) else draw.count(1, 8)
    return draw.array(N, d, low=-2, high=2), draw.array(M, d, low=-2, high=2)


def draw_gram(draw: Draw, n: int) -> Array:
    """The matrix of a linear, quadratic or Gaussian kernel on n points. It is often singular."""
    X = draw.array(n, draw.integer(1, n + 1), low=-2, high=2)
    if draw.size > 0.3 and draw.chance(0.2):
        return gaussian_kernel(X, X, 0.5 / X.shape[1])
    if draw.size > 0.12 and draw.chance(0.2):
        X = X[:, :2].round(1) / 2
        return polynomial_kernel(X, X, 1.0, 2).round(8)
    return polynomial_kernel(X, X, 0.0, 1).round(6) + 0.0


def is_singular(K: Array) -> bool:
    return bool(np.linalg.matrix_rank(K, tol=1e-9) < len(K))


def is_definite(K: Array) -> bool:
    return bool(np.linalg.eigvalsh(K)[0] > 1e-6)


def is_one_set(X: Array, Y: Array) -> bool:
    return np.array_equal(X, Y)


def expect_symmetric(K: Array) -> None:
    i, j = divmod(int(np.abs(K - K.T).argmax()), len(K))
    expect(
        abs(K[i, j] - K[j, i]) <= 1e-6 * np.abs(K).max(),
        f"Y is X, yet entry [{i}, {j}] is {K[i, j]:.6g} and entry [{j}, {i}] is {K[j, i]:.6g}.",
    )


def expect_mercer(K: Array) -> None:
    expect_symmetric(K)
    scale = np.abs(K).max() or 1.0
    least = np.linalg.eigvalsh(K / scale)[0]
    expect(
        least >= -1e-5,
        f"Your matrix has the eigenvalue {least * scale:.3g}, so it holds no dot products.",
    )


def expect_products(products: Array, K: Array, mistake: str | None = None) -> None:
    """The features' dot products are K, to a millionth of its largest entry or of 1."""
    i, j = np.unravel_index(np.abs(products - K).argmax(), K.shape)
    expect(
        are_close(products, K),
        f"The features of points {i} and {j} have the dot product {products[i, j]:.7g}, "
        f"but the kernel gives {K[i, j]:.7g}.",
        mistake=mistake,
    )


def are_close(products: Array, K: Array) -> bool:
    return bool(np.abs(products - K).max() <= 1e-6 * max(1, np.abs(K).max()))


def two_matrices(got: Array, expected: Array) -> Plot | None:
    if min(got.shape) < 2 or got.size < 6:
        return None
    if abs(got - expected).max() < 0.05 * abs(expected).max():
        return None
    plot = Plot("Your kernel matrix beside the expected one")
    return plot.matrix(got, "yours", "yours").matrix(expected, "expected", "expected")
