"""What the exercises on kernel matrices share: points to draw, Mercer's check and a picture."""

import numpy as np

from grader import Draw, Plot, expect
from reference.arrays import Array


def point_sets(draw: Draw) -> tuple[Array, Array]:
    """X and Y: the same points, as many but other points, or sets of any two sizes."""
    N, d = draw.count(1, 8), draw.count(1, 5)
    if draw.chance(0.2):
        X = draw.array(max(N, 2), d, low=-2, high=2)
        return X, X.copy()
    M = N if draw.chance(0.2) else draw.count(1, 8)
    return draw.array(N, d, low=-2, high=2), draw.array(M, d, low=-2, high=2)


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


def two_matrices(got: Array, expected: Array) -> Plot | None:
    if min(got.shape) < 3:
        return None
    plot = Plot("Your kernel matrix beside the expected one")
    return plot.matrix(got, "yours", "yours").matrix(expected, "expected", "expected")
