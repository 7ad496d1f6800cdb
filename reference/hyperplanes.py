"""Hyperplanes with a bias, h(x) = sign(w₀ + w₁x₁ + … + w_d·x_d), have VC dimension d + 1.

Both halves of the proof are constructions. `shattered_points` and `shattering_weights` show that
some d + 1 points are shattered; `impossible_labels` shows that no d + 2 points are.
"""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from reference.arrays import (
    Array,
    Labels,
    as_count,
    as_labels,
    as_matrix,
    as_square,
    sign,
    solve_invertible,
    with_bias,
)

# Classes that come closer than this, as a share of the points' extent, count as touching.
# Otherwise the rounding of decimals would decide whether collinear points can be separated.
LEAST_MARGIN = 1e-8


def as_labelled_points(X: ArrayLike, y: ArrayLike, d: int | None = None) -> tuple[Array, Labels]:
    """Points, in ℝᵈ if d is given, and one label for each."""
    X = as_matrix(X, "X", d)
    return X, as_labels(y, "y", len(X))


def bounding_box(X: Array) -> tuple[Array, Array]:
    """The centre and half-widths that take the points into [−1, 1]ᵈ; a flat side counts as 1."""
    low, high = X.min(axis=0), X.max(axis=0)
    return (low + high) / 2, np.where(high > low, (high - low) / 2, 1.0)


def separating_weights(X: ArrayLike, y: ArrayLike) -> Array | None:
    """Some w, bias first, with y·([1 X]w) > 0 in every row, or None if there is none.

    X has shape (N, d). A linear programme maximises the least of those products, with the points
    and the weights both scaled into [−1, 1].

    >>> w = separating_weights([[0], [2]], [-1, 1])
    >>> sign(w[0] + w[1] * np.array([0, 2]))
    array([-1,  1])
    """
    X, y = as_labelled_points(X, y)
    centre, extent = bounding_box(X)
    signed = y[:, None] * with_bias((X - centre) / extent)
    N, size = signed.shape
    solution = scipy.optimize.linprog(
        c=[0.0] * size + [-1.0],
        A_ub=np.column_stack([-signed, np.ones(N)]),
        b_ub=np.zeros(N),
        bounds=(-1, 1),
        options={"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10},
    )
    if solution.x is None:
        raise ArithmeticError(f"the linear programme failed: {solution.message}")
    w = solution.x[:size]
    if np.min(signed @ w) <= LEAST_MARGIN:
        return None
    normal = w[1:] / extent
    return np.concatenate([[w[0] - normal @ centre], normal])


def is_separable(X: ArrayLike, y: ArrayLike) -> bool:
    """Whether sign(w₀ + w₁x₁ + … + w_d·x_d) gives the rows of X the labels y, for some w.

    >>> square = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> is_separable(square, [-1, 1, 1, 1]), is_separable(square, [-1, 1, 1, -1])
    (True, False)
    """
    return separating_weights(X, y) is not None


def shattered_points(d: int) -> Array:
    """0, e₁, …, e_d: points of shape (d + 1, d) for which [1 X] is invertible.

    >>> shattered_points(2)
    array([[0., 0.],
           [1., 0.],
           [0., 1.]])
    """
    d = as_count(d, "d", 1)
    return np.eye(d + 1, d, k=-1)


def shattering_weights(X: ArrayLike, y: ArrayLike) -> Array:
    """w = X⁻¹y, so that sign(Xw) = y, for d + 1 points whose rows carry the leading 1.

    X has shape (d + 1, d + 1) and is invertible.

    >>> shattering_weights([[1, 0], [1, 1]], [-1, 1])
    array([-1.,  2.])
    """
    X = as_square(X, "X")
    return solve_invertible(X, as_labels(y, "y", len(X)), "X")


def affine_dependence(X: ArrayLike) -> tuple[int, Array]:
    """(j, a) with xⱼ = Σ aᵢxᵢ, Σ aᵢ = 1 and aⱼ = 0, for X of shape (d + 2, d).

    With their leading 1 the points are d + 2 vectors in d + 1 dimensions, so a combination of
    them vanishes. Solving it for its largest term keeps every |aᵢ| ≤ 1.

    >>> affine_dependence([[0], [1], [4]])
    (1, array([0.75, 0.  , 0.25]))
    """
    X = as_matrix(X, "X")
    if len(X) != X.shape[1] + 2:
        raise ValueError(f"X must have shape (d + 2, d), not {X.shape}")
    centre, extent = bounding_box(X)
    vanishing = np.linalg.svd(with_bias((X - centre) / extent)).U[:, -1]
    j = int(np.argmax(np.abs(vanishing)))
    a = -vanishing / vanishing[j]
    a[j] = 0.0
    return j, a


def impossible_labels(X: ArrayLike) -> Labels:
    """yᵢ = sign(aᵢ) and yⱼ = −1, where xⱼ = Σ aᵢxᵢ: labels that no hyperplane gives d + 2 points.

    If w labelled the other points so, every aᵢ·wᵀxᵢ would be at least 0, and above 0 where aᵢ > 0,
    as some aᵢ must be. Their sum wᵀxⱼ would be positive. Where aᵢ = 0, either label serves.

    >>> impossible_labels([[0], [1], [4]])
    array([ 1, -1,  1])
    """
    _, a = affine_dependence(X)
    return sign(a)
