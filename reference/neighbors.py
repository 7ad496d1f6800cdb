"""The nearest-neighbour rule, which has infinite VC dimension and often generalises anyway."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Labels, as_labels, as_matrix
from reference.kernels import squared_distances


def nearest_neighbor(X: ArrayLike, y: ArrayLike, queries: ArrayLike) -> Labels:
    """h(q) = yₙ for the n with the least Euclidean distance ‖q − xₙ‖; the first n wins a tie.

    X has shape (N, d) and `queries` (M, d). Each of N distinct points is its own nearest
    neighbour, so the rule shatters them.

    >>> nearest_neighbor([[0], [10]], [-1, 1], [[4], [6]])
    array([-1,  1])
    """
    X = as_matrix(X, "X")
    distances = squared_distances(as_matrix(queries, "queries", X.shape[1]), X)
    nearest: Labels = as_labels(y, "y", len(X))[np.argmin(distances, axis=1)]
    return nearest
