r"""The Gaussian kernel

Write `gaussian_kernel(X, Y, c)`. It returns the matrix, of shape `(N, M)`, whose entry `[i, j]` is

$$k(x, y) = \exp(-c \|x - y\|^2)$$

for the points x = `X[i]` and y = `Y[j]`. `X` has shape `(N, d)` and `Y` has shape `(M, d)`, with
N and M from 1 to 8 and d from 1 to 5. The number $c > 0$ multiplies the squared Euclidean
distance; it is not a width. Every entry must be right to six significant digits, however small.

Example: `gaussian_kernel(np.array([[0., 0.]]), np.array([[0., 0.], [1., 1.]]), 0.5)` is about
`[[1., 0.3679]]`.
"""

import math

import numpy as np

from exercises.kernels._matrices import expect_mercer, is_one_set, point_sets, two_matrices
from grader import Draw, Exercise, expect
from reference.arrays import Array
from reference.kernels import gaussian_kernel, squared_distances

exercise = Exercise(gaussian_kernel, topic="Kernels: the kernel method")
exercise.example(np.array([[0.0], [1.0]]), np.array([[5.0], [-8.0], [1.001]]), 3.0)
exercise.picture(two_matrices)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, float]:
    return *point_sets(draw), draw.number(0.02, 4, log=True)


@exercise.tolerance
def tolerance(expected: Array) -> Array:
    return 1e-6 * expected


@exercise.check(points=1, when=is_one_set)
def gram_matrix(got: Array) -> None:
    """For Y = X the matrix is positive semi-definite, with ones on its diagonal"""
    farthest = max(got.diagonal(), key=lambda entry: abs(entry - 1))
    expect(abs(farthest - 1) <= 1e-6, f"A point is at distance 0 from itself, yet k is {farthest}.")
    expect(got.min() > 0, f"An exponential is positive, but you return {got.min():.6g}.")
    expect_mercer(got)


exercise.matches("The entries are right for Y = X", points=1, when=is_one_set)
exercise.matches("The entries are right for any two sets of points", points=2)


@exercise.mistake
def c_as_sigma(X: Array, Y: Array, c: float) -> Array:
    """You treat c as the width σ and divide by 2c². Here c stands for the whole factor 1/(2σ²)."""
    return gaussian_kernel(X, Y, 1 / (2 * c**2))


@exercise.mistake
def c_as_variance(X: Array, Y: Array, c: float) -> Array:
    """You treat c as the variance σ² and divide by 2c. Here c multiplies the squared distance."""
    return gaussian_kernel(X, Y, 1 / (2 * c))


@exercise.mistake
def divides_by_c(X: Array, Y: Array, c: float) -> Array:
    """You divide the squared distance by c. It is multiplied: a larger c is a narrower kernel."""
    return gaussian_kernel(X, Y, 1 / c)


@exercise.mistake
def halved_exponent(X: Array, Y: Array, c: float) -> Array:
    """You halve the exponent, as in the normal density. Here c already includes that half."""
    return gaussian_kernel(X, Y, c / 2)


@exercise.mistake
def c_squared(X: Array, Y: Array, c: float) -> Array:
    """You square c along with the distance. Only the distance is squared."""
    return gaussian_kernel(X, Y, c**2)


@exercise.mistake
def ignores_c(X: Array, Y: Array, c: float) -> Array:
    """c has no effect on your matrix: it is always the one for c = 1."""
    return gaussian_kernel(X, Y, 1.0)


@exercise.mistake
def unsquared_distance(X: Array, Y: Array, c: float) -> Array:
    """You use the distance ‖x − y‖ itself. The Gaussian kernel takes its square."""
    return np.exp(-c * np.sqrt(squared_distances(X, Y)))


@exercise.mistake
def squares_the_sum(X: Array, Y: Array, c: float) -> Array:
    """You add up the coordinates' differences and then square. ‖x − y‖² squares each one first."""
    return gaussian_kernel(X.sum(1, keepdims=True), Y.sum(1, keepdims=True), c)


@exercise.mistake
def positive_exponent(X: Array, Y: Array, c: float) -> Array:
    """The minus sign is missing from the exponent, so far points look more alike than near ones."""
    return np.exp(c * squared_distances(X, Y))


@exercise.mistake
def transposed(X: Array, Y: Array, c: float) -> Array:
    """Your matrix is transposed. Its rows belong to the points of X, its columns to those of Y."""
    return gaussian_kernel(Y, X, c)


@exercise.mistake
def ignores_y(X: Array, Y: Array, c: float) -> Array:
    """You compare X with itself. The columns belong to Y, which may hold other points."""
    return gaussian_kernel(X, X, c)


@exercise.mistake
def norms_broadcast(X: Array, Y: Array, c: float) -> Array:
    """In ‖x‖² − 2xᵀy + ‖y‖², your norms of X run along the wrong axis. A vector of shape (N,) is
    broadcast as a row, but these differ from row to row and must form a column."""
    K: Array = np.exp(-c * ((X**2).sum(1) + (Y**2).sum(1) - 2 * X @ Y.T))
    return K


@exercise.mistake(only=lambda X, Y: len(X) != len(Y))
def assumes_equal_sizes(X: Array, Y: Array, c: float) -> Array:
    """You go wrong only where X and Y differ in size. The matrix need not be square: it has a row
    for each point of X and a column for each point of Y."""
    return gaussian_kernel(X, Y[: len(X)], c)


@exercise.mistake(only=lambda X: X.shape[1] != 2)
def assumes_the_plane(X: Array, Y: Array, c: float) -> Array:
    """You go wrong only where the points do not have exactly two coordinates. Take their number
    from the arrays."""
    return gaussian_kernel(X[:, [0, 1]], Y[:, [0, 1]], c)


@exercise.mistake(only=lambda expected: expected.min() < 1e-4)
def loses_tiny_entries(X: Array, Y: Array, c: float) -> Array:
    """Only tiny entries go wrong. Do not clip the exponent, cut off or add anything: each entry
    counts to six significant digits."""
    return np.maximum(gaussian_kernel(X, Y, c), 1e-12)


@exercise.mistake(only=lambda X, Y: not is_one_set(X, Y))
def assumes_one_set(X: Array, Y: Array, c: float) -> Array:
    """You go wrong only where Y is not X. For two different sets the matrix is not symmetric, its
    diagonal is nothing special, and the norms of X and of Y differ."""
    K = gaussian_kernel(X, Y, c)
    np.fill_diagonal(K, 1.0)
    return K


@exercise.solution
def by_loops(X: Array, Y: Array, c: float) -> list[list[float]]:
    return [[math.exp(-c * sum((x - y) ** 2)) for y in Y] for x in X]


@exercise.solution
def by_expansion(X: Array, Y: Array, c: float) -> Array:
    K: Array = np.exp(-c * ((X**2).sum(1)[:, None] - 2 * X @ Y.T + (Y**2).sum(1)))
    return K
