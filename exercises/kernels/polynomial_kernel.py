r"""The polynomial kernel

Write `polynomial_kernel(X, Y, c, degree)`. It returns the matrix, of shape `(N, M)`, whose entry
`[i, j]` is

$$k(x, y) = (x^T y + c)^{degree}$$

for the points x = `X[i]` and y = `Y[j]`. `X` has shape `(N, d)` and `Y` has shape `(M, d)`, with
N and M from 1 to 8 and d from 1 to 5. $c \ge 0$, and `degree` is a whole number from 1 to 7.

Example: `polynomial_kernel(np.array([[1., 2.]]), np.array([[3., 4.], [0., 1.]]), 1.0, 2)` is
`[[144., 9.]]`.
"""

import math

import numpy as np

from exercises.kernels._matrices import expect_mercer, is_one_set, point_sets, two_matrices
from grader import Draw, Exercise, expect
from reference.arrays import Array
from reference.kernels import polynomial_kernel

exercise = Exercise(polynomial_kernel, topic="Kernels: the kernel method", cases=60)
exercise.example(np.array([[1.0, 2.0]]), np.array([[-3.0, -1.0], [0.0, 1.0]]), 2.0, 3)
exercise.example(np.array([[0.03]]), np.array([[0.07], [-0.02]]), 0.0, 3)
exercise.picture(two_matrices)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, float, int]:
    return *point_sets(draw), 0.0 if draw.chance(0.15) else draw.number(0.1, 4), draw.count(1, 7)


@exercise.check(points=0.5, when=is_one_set)
def gram_matrix(got: Array) -> None:
    """For Y = X the matrix is symmetric and positive semi-definite"""
    expect(got.diagonal().max() > 0, "No entry on the diagonal is positive.")
    expect_mercer(got)


exercise.matches("The entries are right for c = 0", points=1, when=lambda c: c == 0)
exercise.matches("The entries are right for c > 0", points=1.5, when=lambda c: c > 0)


@exercise.mistake
def c_fixed_at_one(X: Array, Y: Array, c: float, degree: int) -> Array:
    """You always add 1, the usual choice elsewhere. Use the c that you are given."""
    return polynomial_kernel(X, Y, 1.0, degree)


@exercise.mistake
def zero_c_replaced(X: Array, Y: Array, c: float, degree: int) -> Array:
    """For c = 0 you fall back on 1. Zero is a value like any other, though Python reads it as
    false."""
    return polynomial_kernel(X, Y, c or 1.0, degree)


@exercise.mistake
def c_dropped(X: Array, Y: Array, c: float, degree: int) -> Array:
    """You leave c out. Without it the kernel has only the terms of the highest degree."""
    return polynomial_kernel(X, Y, 0.0, degree)


@exercise.mistake
def c_outside(X: Array, Y: Array, c: float, degree: int) -> Array:
    """You add c after taking the power. It belongs inside, where it brings in the lower degrees."""
    return polynomial_kernel(X, Y, 0.0, degree) + c


@exercise.mistake
def power_per_coordinate(X: Array, Y: Array, c: float, degree: int) -> Array:
    """You take the power of each coordinate's product and then add. The dot product is summed
    first; its power then mixes the coordinates."""
    K: Array = ((X[:, None] * Y + c) ** degree).sum(2)
    return K


@exercise.mistake
def powers_of_the_points(X: Array, Y: Array, c: float, degree: int) -> Array:
    """You raise the coordinates to the power before the dot product, and add c last. The power is
    of the whole number xᵀy + c."""
    return polynomial_kernel(X**degree, Y**degree, c, 1)


@exercise.mistake
def degree_fixed_at_two(X: Array, Y: Array, c: float, degree: int) -> Array:
    """You always square. Use the degree that you are given."""
    return polynomial_kernel(X, Y, c, 2)


@exercise.mistake
def scales_by_dimension(X: Array, Y: Array, c: float, degree: int) -> Array:
    """You divide xᵀy by the number of coordinates, as scikit-learn does unless its γ is 1."""
    return polynomial_kernel(X / X.shape[1], Y, c, degree)


@exercise.mistake
def transposed(X: Array, Y: Array, c: float, degree: int) -> Array:
    """Your rows and columns are swapped. Entry [i, j] pairs X[i] with Y[j]."""
    return polynomial_kernel(Y, X, c, degree)


@exercise.mistake(only=lambda X, Y: len(X) != len(Y))
def assumes_equal_sizes(X: Array, Y: Array, c: float, degree: int) -> Array:
    """Your code works as long as X and Y have equally many points. The number of columns must come
    from Y."""
    return polynomial_kernel(X, Y[: len(X)], c, degree)


@exercise.mistake(only=lambda X, Y, c: (X @ Y.T + c).min() < 0)
def loses_negative_bases(X: Array, Y: Array, c: float, degree: int) -> Array:
    """You go wrong only where some xᵀy + c is negative. A whole power of a negative number is fine,
    so do not clip it, drop its sign or take its logarithm. A kernel may have negative entries."""
    return np.abs(polynomial_kernel(X, Y, c, degree))


@exercise.mistake
def ignores_y(X: Array, Y: Array, c: float, degree: int) -> Array:
    """You pair X with itself. The columns belong to the points of Y."""
    return polynomial_kernel(X, X, c, degree)


@exercise.solution
def by_loops(X: Array, Y: Array, c: float, degree: int) -> list[list[float]]:
    return [[(sum(x * y) + c) ** degree for y in Y] for x in X]


@exercise.solution
def by_extra_coordinate(X: Array, Y: Array, c: float, degree: int) -> Array:
    A, B = (np.insert(points, 0, math.sqrt(c), axis=1) for points in (X, Y))
    K: Array = np.prod([A @ B.T] * degree, axis=0)
    return K
