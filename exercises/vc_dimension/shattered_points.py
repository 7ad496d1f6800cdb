r"""Points that hyperplanes shatter

Write `shattered_points(d)`. It returns any $d + 1$ points of $R^d$ to which hyperplanes with a
bias, $sign(w^T x + b)$, can give every labelling.

`d` is an integer from 1 to 10. The answer has shape `(d + 1, d)`: one row to a point, and no column
of ones.

Example: for `d = 1`, one answer is `[[2.], [5.]]`.
"""

import numpy as np

from exercises.vc_dimension._labels import labelled_points
from grader import Exercise, Plot, expect
from reference.arrays import Array, with_bias
from reference.hyperplanes import shattered_points

exercise = Exercise(
    shattered_points,
    topic="VC dimension of linear classifiers: shattering d + 1 points",
    many_answers=True,
    free_shape=True,
    random_is_right=True,
)

for d in range(1, 11):
    exercise.example(d)


def expect_shattered(d: int, X: Array) -> None:
    slips = {(d + 1, d + 1): "keeps_ones", (d, d): "one_point_short", (d, d + 1): "transposed"}
    message = f"Your array has shape {X.shape}, where {(d + 1, d)} was expected."
    expect(X.shape == (d + 1, d), message, mistake=slips.get((len(X), X.shape[1])))
    # Scaling an axis changes no labelling, so each may have its own unit.
    scaled = X / np.where(X.any(axis=0), np.abs(X).max(axis=0), 1)
    spread = np.linalg.svd(scaled - scaled.mean(axis=0), compute_uv=False)
    expect(
        spread[-1] > 1e-13,
        f"Your points span {np.count_nonzero(spread > 1e-13)} of the {d} dimensions, so some "
        "labelling of them is out of reach.",
        mistake="flat",
    )


@exercise.check(points=1, when=lambda d: d <= 2)
def line_and_plane(d: int, got: Array) -> None:
    """The points are shattered on the line and in the plane"""
    expect_shattered(d, got)


@exercise.check(points=2, when=lambda d: d > 2)
def any_dimension(d: int, got: Array) -> None:
    """The points are shattered in three or more dimensions"""
    expect_shattered(d, got)


@exercise.picture
def picture(d: int, got: Array) -> Plot | None:
    if d != 2 or got.shape != (3, 2):
        return None
    in_order = got[np.lexsort(got.T)]
    y = np.array([1, -1, 1])
    return labelled_points("No line gives your points these labels.", in_order, y, None)


@exercise.mistake
def keeps_ones(d: int) -> Array:
    """Your points have d + 1 coordinates. The lecture's matrix carries a leading 1 for the bias,
    which is no part of the points themselves."""
    return with_bias(shattered_points(d))


@exercise.mistake
def one_point_short(d: int) -> Array:
    """You return d points. The bias lets hyperplanes shatter one more."""
    return np.eye(d)


@exercise.mistake
def transposed(d: int) -> Array:
    """Your points are columns. Each point must be a row."""
    return shattered_points(d).T


@exercise.mistake
def flat(d: int) -> Array:
    """Your points lie in one hyperplane, as when they are in a row or one is repeated. Not every
    set of d + 1 points is shattered: each point must add a new direction."""
    return np.outer(np.arange(d + 1.0), np.ones(d))


@exercise.solution
def from_the_lecture(d: int) -> Array:
    return np.vstack([np.zeros(d), np.eye(d)])


@exercise.solution
def on_the_moment_curve(d: int) -> Array:
    return np.array([[float(t**power) for power in range(1, d + 1)] for t in range(1, d + 2)])
