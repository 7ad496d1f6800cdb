r"""The nearest-neighbour rule

Write `nearest_neighbor(X, y, queries)`. It gives each query the label of the training point that
is nearest to it in Euclidean distance. This rule shatters any distinct points, so its VC dimension
is infinite.

`X` has shape `(N, d)` and holds distinct points, one to a row. `y` has shape `(N,)` and holds their
labels, +1 and −1. `queries` has shape `(M, d)`, and the answer has shape `(M,)`. Each of $N$, $M$
and $d$ is at least 1. A query may be a training point, and there are no ties.

Example: for `X = np.array([[0.], [10.]])`, `y = np.array([-1, 1])` and
`queries = np.array([[4.], [6.], [20.]])`, the answer is `[-1, 1, 1]`.
"""

import math
from collections.abc import Callable

import numpy as np

from exercises.vc_dimension._labels import labelled_points
from grader import Draw, Exercise, Plot, expect
from reference.arrays import Array, Labels, sign
from reference.kernels import squared_distances
from reference.neighbors import nearest_neighbor

exercise = Exercise(nearest_neighbor, topic="VC dimension: the limits of the risk bound", cases=50)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Labels, Array]:
    N, M, d = draw.count(2, 15), draw.count(1, 10), draw.count(1, 5)
    reach = draw.choice([3, 3, 3, 3, 0.003, 30_000])
    X, queries = (draw.array(n, d, low=-reach, high=reach) for n in (N, M))
    if draw.chance(0.3):
        queries[0] = X[-1]
    nearest, second = np.sort(squared_distances(np.vstack([queries, X]), X))[:, :2].T
    draw.assume((second > 1.01 * nearest).all())
    return X, draw.labels(N), queries


exercise.example(np.array([[1.0, 2.0]]), np.array([-1]), np.array([[0.0, 0.0], [5.0, 1.0]]))
exercise.example(np.array([[0.0], [1.0], [3.0]]), np.array([1, -1, 1]), np.array([[1.0], [4.0]]))
# The sum of the differences picks the wrong point in the first, and their maximum in the second.
for x in (3.0, 2.5):
    exercise.example(np.array([[2.0, 2.0], [x, 0.0]]), np.array([1, -1]), np.zeros((1, 2)))


def on_training_points(
    nearest_neighbor: Callable[..., Labels], X: Array, y: Labels, queries: Array
) -> Labels:
    return nearest_neighbor(X, y, X)


@exercise.check(points=1, calls=on_training_points)
def shatters(y: Labels, got: Labels) -> None:
    """Each training point gets its own label, so the rule shatters them"""
    expect((got == y).all(), f"Training point {(got != y).argmax()} does not get its own label.")


exercise.matches("Each query gets the label of its nearest point", points=2)


@exercise.picture
def picture(X: Array, y: Labels, queries: Array, got: Labels, expected: Labels) -> Plot | None:
    if X.shape[1] != 2:
        return None
    plot = labelled_points("The ringed queries need their nearest point's label.", X, y, None)
    x1, x2 = queries.T
    wrong = got != expected
    return plot.points(x1, x2, "queries").points(x1[wrong], x2[wrong], "labelled wrongly", "wrong")


@exercise.mistake
def manhattan(X: Array, y: Labels, queries: Array) -> Labels:
    """You add up the absolute differences. The Euclidean distance adds up their squares, and can
    pick another point."""
    return np.array(y[np.abs(queries[:, None] - X).sum(axis=2).argmin(axis=1)])


@exercise.mistake
def sums_before_squaring(X: Array, y: Labels, queries: Array) -> Labels:
    """You add up the differences before you square them, so that they can cancel."""
    return np.array(y[((queries[:, None] - X).sum(axis=2) ** 2).argmin(axis=1)])


@exercise.mistake
def farthest(X: Array, y: Labels, queries: Array) -> Labels:
    """You pick the farthest point. The nearest has the least distance."""
    return np.array(y[squared_distances(queries, X).argmax(axis=1)])


@exercise.mistake
def dot_product(X: Array, y: Labels, queries: Array) -> Labels:
    """You pick the largest dot product. That favours points far from the origin, and agrees with
    the distance only if all points have the same length."""
    return np.array(y[(queries @ X.T).argmax(axis=1)])


@exercise.mistake
def returns_indices(X: Array, y: Labels, queries: Array) -> Labels:
    """You return the index of the nearest point. Its label is asked for."""
    return np.array(squared_distances(queries, X).argmin(axis=1))


@exercise.mistake
def skips_itself(X: Array, y: Labels, queries: Array) -> Labels:
    """You pass over a point at distance 0. A training point is its own nearest neighbour, which
    is why the rule fits any labels."""
    distances = squared_distances(queries, X)
    return np.array(y[np.where(distances > 0, distances, np.inf).argmin(axis=1)])


@exercise.mistake
def votes(X: Array, y: Labels, queries: Array) -> Labels:
    """You let several neighbours vote. Here the single nearest point decides."""
    return sign(y[squared_distances(queries, X).argsort(axis=1)[:, :3]].sum(axis=1))


@exercise.mistake
def zero_one_labels(X: Array, y: Labels, queries: Array) -> Labels:
    """You return 0 for the label −1. Labels are +1 and −1 here."""
    return np.maximum(nearest_neighbor(X, y, queries), 0)


@exercise.mistake(only=lambda X: X.shape[1] != 2)
def plane_only(X: Array, y: Labels, queries: Array) -> Labels:
    """You go wrong only when the points do not have two coordinates. The distance must use all d of
    them."""
    return nearest_neighbor(X[:, :2], y, queries[:, :2])


@exercise.mistake(only=lambda X: np.abs(X).max() > 100)
def limited_reach(X: Array, y: Labels, queries: Array) -> Labels:
    """You go wrong only when the points lie far apart, as when a search starts from some large
    number as the least distance so far. Start from infinity, or from the first point."""
    is_reached = squared_distances(queries, X).min(axis=1) < 1e6
    return np.where(is_reached, nearest_neighbor(X, y, queries), 1)


@exercise.solution
def by_broadcasting(X: Array, y: Labels, queries: Array) -> Labels:
    return np.array(y[np.argmin(((queries[:, None] - X) ** 2).sum(axis=2), axis=1)])


@exercise.solution
def by_loops(X: Array, y: Labels, queries: Array) -> list[int]:
    return [
        min((math.dist(q, x), label) for x, label in zip(X, y, strict=True))[1] for q in queries
    ]
