r"""The sigmoid kernel

Write `sigmoid_kernel(X, Y, c)`. It returns the matrix, of shape `(N, M)`, whose entry `[i, j]` is

$$k(x, y) = \tanh(x^T y + c)$$

for the points x = `X[i]` and y = `Y[j]`. `X` has shape `(N, d)` and `Y` has shape `(M, d)`, with
N and M from 1 to 8 and d from 1 to 5. c may be negative or zero, and $x^T y$ is between −100
and 100.

Example: `sigmoid_kernel(np.array([[1.]]), np.array([[-1.], [0.]]), 1.0)` is about `[[0., 0.7616]]`.
"""

import math

import numpy as np

from exercises.kernels._matrices import expect_symmetric, is_one_set, point_sets, two_matrices
from grader import Draw, Exercise, expect
from reference.arrays import Array
from reference.kernels import sigmoid_kernel

exercise = Exercise(sigmoid_kernel, topic="Kernels: the kernel method", cases=60)
exercise.example(np.array([[9.0]]), np.array([[10.0], [-10.0], [0.7]]), -1.0)
exercise.example(np.array([[0.003]]), np.array([[0.007], [-0.0021]]), 0.0)
exercise.picture(two_matrices)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, float]:
    return *point_sets(draw), 0.0 if draw.chance(0.1) else draw.number(-3, 3)


@exercise.check(points=0.5, when=is_one_set)
def symmetric_and_bounded(got: Array) -> None:
    """For Y = X the matrix is symmetric, with entries between −1 and 1"""
    size = np.abs(got).max()
    expect(size <= 1, f"An entry has the size {size:.4g}.")
    expect_symmetric(got)


exercise.matches("The entries are right for c = 0", points=0.5, when=lambda c: c == 0)
exercise.matches("The entries are right for any c", points=1)


@exercise.mistake
def logistic(X: Array, Y: Array, c: float) -> Array:
    """You use the logistic function 1/(1 + e⁻ᵛ), which runs from 0 to 1. This kernel's sigmoid is
    tanh, from −1 to 1."""
    K: Array = 1 / (1 + np.exp(-(X @ Y.T + c)))
    return K


@exercise.mistake
def c_outside(X: Array, Y: Array, c: float) -> Array:
    """You add c after the tanh. It shifts the argument."""
    return sigmoid_kernel(X, Y, 0.0) + c


@exercise.mistake
def c_as_slope(X: Array, Y: Array, c: float) -> Array:
    """You multiply the dot product by c. It is added."""
    return sigmoid_kernel(c * X, Y, 0.0)


@exercise.mistake
def c_subtracted(X: Array, Y: Array, c: float) -> Array:
    """You subtract c, like a threshold. In this convention it is added."""
    return sigmoid_kernel(X, Y, -c)


@exercise.mistake
def c_dropped(X: Array, Y: Array, c: float) -> Array:
    """c has no effect on your matrix: you take tanh of the bare dot product."""
    return sigmoid_kernel(X, Y, 0.0)


@exercise.mistake
def scales_by_dimension(X: Array, Y: Array, c: float) -> Array:
    """Your dot product is divided by d. That is scikit-learn's default γ; this kernel has γ = 1."""
    return sigmoid_kernel(X / X.shape[1], Y, c)


@exercise.mistake
def c_fixed_at_one(X: Array, Y: Array, c: float) -> Array:
    """You add 1 whatever c is, which is also scikit-learn's default for `coef0`."""
    return sigmoid_kernel(X, Y, 1.0)


@exercise.solution
def by_loops(X: Array, Y: Array, c: float) -> list[list[float]]:
    return [[math.tanh(sum(x * y) + c) for y in Y] for x in X]


@exercise.solution
def by_exponentials(X: Array, Y: Array, c: float) -> Array:
    growth = np.exp(2 * (X @ Y.T + c))
    K: Array = (growth - 1) / (growth + 1)
    return K
