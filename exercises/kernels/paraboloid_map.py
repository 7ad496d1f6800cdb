r"""Lifting points onto a paraboloid

The inside of a circle cannot be separated from its outside by a line. After the map
$(x_1, x_2) \to (x_1, x_2, x_1^2 + x_2^2)$, a plane does it.

Write `paraboloid_map(X)`, which applies the map to each row of `X`. `X` has shape `(N, 2)`, with
N from 1 to 12, and the result has shape `(N, 3)`.

Example: `paraboloid_map(np.array([[1., -2.]]))` is `[[1., -2., 5.]]`.
"""

import numpy as np

from grader import Draw, Exercise, Plot, expect
from reference.arrays import Array, with_bias
from reference.features import paraboloid_map

exercise = Exercise(paraboloid_map, topic="Kernels: data that no line separates", cases=40)
exercise.example(np.array([[0.0, 0.0], [2e-4, -3e-4]]))
exercise.example(np.array([[-30.0, 40.0]]))


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array]:
    return (draw.array(draw.count(1, 12), 2),)


@exercise.check(points=0.5, when=lambda X: len(X) > 2)
def separates_circles(X: Array, got: Array) -> None:
    """Points keep their place in the plane, and those farther out are lifted higher"""
    expect(np.allclose(got[:, :2], X), "The first two coordinates are not those of X.")
    radii, heights = np.hypot(*X.T), got[:, 2]
    for inner, outer in np.argwhere(radii[:, None] < radii - 1e-4):
        expect(
            heights[inner] < heights[outer],
            f"Point {outer} is farther from the origin than point {inner}, but no higher.",
        )


exercise.matches("The heights are right", points=1.5)


@exercise.picture
def heights(X: Array, got: Array, expected: Array) -> Plot | None:
    if len(X) < 5 or np.abs(got - expected)[:, 2].max() <= 0.05 * np.ptp(expected[:, 2]):
        return None
    radii = np.hypot(*X.T)
    return (
        Plot("The height of each lifted point", "distance from the origin", "height")
        .points(radii, expected[:, 2], "expected", "expected")
        .points(radii, got[:, 2], "yours", "yours")
    )


@exercise.mistake
def unsquared_norm(X: Array) -> Array:
    """Your height is the distance from the origin, which gives a cone. With its square, every
    circle lies in a plane, wherever its centre is."""
    return np.column_stack([X, np.linalg.norm(X, axis=1)])


@exercise.mistake
def squares_the_sum(X: Array) -> Array:
    """Your height is (x₁ + x₂)², which has the extra term 2x₁x₂. Square first, then add."""
    return np.column_stack([X, X.sum(1) ** 2])


@exercise.mistake
def transposed(X: Array) -> Array:
    """You stack the three coordinates as rows. Each point keeps its row, and gains a column."""
    return paraboloid_map(X).T


@exercise.mistake
def adds_ones(X: Array) -> Array:
    """You add a column of ones. The bias is the classifier's business, not the map's."""
    return with_bias(paraboloid_map(X))


@exercise.solution
def by_loop(X: Array) -> list[list[float]]:
    return [[x1, x2, x1**2 + x2**2] for x1, x2 in X]


@exercise.solution
def by_norm(X: Array) -> Array:
    return np.hstack([X, np.linalg.norm(X, axis=1, keepdims=True) ** 2])
