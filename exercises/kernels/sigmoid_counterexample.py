r"""The sigmoid kernel is not a dot product

The lecture lists $k(x, y) = \tanh(x^T y + c)$ among the kernels, but it breaks Mercer's condition,
whatever c is.

Write `sigmoid_counterexample(c)`, for c from −3 to 3. It returns any points, as an array of shape
`(N, d)` with one row to a point, on which the kernel's matrix has an eigenvalue below $-10^{-8}$.
N and d are yours to choose, with N at most 300. A flat array counts as N points with d = 1. The
points may depend on c, but need not.

Example: `sigmoid_counterexample(-1.0)` may be `[[0.]]`, since the matrix is then `[[-0.76]]`. For
$c \ge 0$ one point is not enough.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader import Draw, Exercise, expect
from reference.arrays import Array
from reference.mercer import sigmoid_counterexample as points_for

REACH = 3.0
MOST_POINTS = 300


def sigmoid_counterexample(c: float) -> Array:
    """The points that serve the largest |c| serve every smaller one."""
    return points_for(REACH)


exercise = Exercise(
    sigmoid_counterexample,
    topic="Kernels: Mercer's theorem",
    cases=25,
    many_answers=True,
    free_shape=True,
    seconds=10,
)
for c in (-REACH, -1.0, 0.0, 0.5, 1.0, 2.0, REACH):
    exercise.example(c)


@exercise.calls
def as_rows(sigmoid_counterexample: Callable[[float], Any], c: float) -> Any:
    points = sigmoid_counterexample(c)
    is_flat = isinstance(points, list | tuple | np.ndarray) and all(map(np.isscalar, points))
    return [[x] for x in points] if is_flat else points


@exercise.inputs
def inputs(draw: Draw) -> tuple[float]:
    return (round(draw.number(-1, REACH), 2),)


@exercise.check(points=3)
def negative_eigenvalue(c: float, got: Array) -> None:
    """The kernel's matrix on your points has a negative eigenvalue"""
    expect(got.size > 0, "You return no points.")
    expect(len(got) <= MOST_POINTS, f"You return {len(got)} points, and {MOST_POINTS} are allowed.")
    expect(np.abs(got).max() < 1e150, "Your points are so far out that their products overflow.")
    K = np.tanh(np.inner(got, got) + c)
    least = np.linalg.eigvalsh(K)[0]
    mistake = None
    if (got == got[0]).all():
        mistake = "one_point"
    elif np.abs(K).min() > 1 - 1e-8:
        mistake = "saturated"
    elif not np.triu(np.inner(got, got), 1).any():
        mistake = "right_angles"
    elif K.min() < 0:
        mistake = "negative_entry"
    # A little under the stated size, so that no answer turns on the last digit.
    expect(least < -5e-9, f"The least eigenvalue is {least:.3g}.", mistake=mistake)


@exercise.mistake
def one_point(c: float) -> Array:
    """One point, or copies of it, will do only while its own k(x, x) is negative, which needs
    c < 0. For the other c, look for two points that are more alike than each is to itself."""
    return np.zeros((1, 1))


@exercise.mistake
def negative_entry(c: float) -> Array:
    """Your matrix has a negative entry, but so do many Gram matrices: dot products can be
    negative. Mercer's condition is about the eigenvalues."""
    return np.array([[2.0], [-2.0]])


@exercise.mistake
def saturated(c: float) -> Array:
    """Your points are so far out that every entry is ±1, in a pattern that is a Gram matrix, or
    too near one to tell. Use a range in which tanh still bends."""
    return np.array([[10.0], [20.0]])


@exercise.mistake
def right_angles(c: float) -> Array:
    """Any two of your points have the dot product 0, so all entries off the diagonal are tanh c,
    and none on it is smaller. For c ≥ 0 that is a Gram matrix. Try points in one direction from
    the origin, at unequal distances."""
    return np.eye(2)


@exercise.solution
def near_and_far(c: float) -> list[list[float]]:
    # Along a line, tanh flattens out, so the far point is more like the near one than it should be.
    return [[0.5], [10.0]]


@exercise.solution
def by_search(c: float) -> Array:
    rng = np.random.default_rng(0)
    while True:
        X = rng.normal(size=(6, 2))
        if np.linalg.eigvalsh(np.tanh(X @ X.T + c))[0] < -1e-6:
            return X
