"""Learning from a kernel matrix K alone. The answer is a, where f(x) = Σ aₙ·k(xₙ, x).

For K = ΦΦᵀ the weights in feature space are w = Φᵀa. There is no separate bias.
"""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import (
    Array,
    as_array,
    as_count,
    as_labels,
    as_square,
    check_nonnegative,
    solve_invertible,
)


def kernel_perceptron(K: ArrayLike, y: ArrayLike, max_updates: int = 100_000) -> Array:
    """Some a with y·(Ka) > 0 in every row: from a = 0, add yₙ to aₙ while a point n is wrong.

    The labels are part of a. Points within radius R that have margin ρ in feature space need at
    most (R/ρ)² updates. ValueError is raised if `max_updates` are not enough.

    >>> kernel_perceptron([[2, 1], [1, 2]], [1, -1])
    array([ 1., -1.])
    """
    K = as_square(K, "K")
    y = as_labels(y, "y", len(K))
    a = np.zeros(len(K))
    # A margin that is positive only through rounding counts as a mistake.
    signed, noise = y[:, None] * K, 1e-9 * np.abs(K)
    for _ in range(as_count(max_updates, "max_updates") + 1):
        wrong = signed @ a <= noise @ np.abs(a)
        n = wrong.argmax()
        if not wrong[n]:
            return a
        a[n] += y[n]
    raise ValueError(f"not separated after {max_updates} updates: the margin is small or absent")


def kernel_ridge(K: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """a = (K + λI)⁻¹y for λ ≥ 0. With K = ZZᵀ, Zᵀa is `ridge(Z, y, lam)`.

    >>> kernel_ridge([[1, 0], [0, 4]], [4, 5], 1.0)
    array([2., 1.])
    """
    K = as_square(K, "K")
    check_nonnegative(lam, "lam")
    return solve_invertible(K + lam * np.eye(len(K)), as_array(y, "y", len(K)), "K + lam*I")
