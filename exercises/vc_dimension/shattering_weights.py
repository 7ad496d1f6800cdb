r"""Weights for any labelling of d + 1 points

Hyperplanes can give suitable $d + 1$ points every labelling. Write `shattering_weights(X, y)`.
It returns any weights $w$, of shape `(d + 1,)`, with $y_n w^T x_n > 0$ for every row $x_n$.

`X` has shape `(d + 1, d + 1)`, with $1 \le d \le 6$, and is invertible. Each row is a point behind
a leading 1, so add no column of ones. It need not be the matrix from the lecture. `y` has shape
`(d + 1,)` and holds labels +1 and −1, which may all be the same.

Example: for `X = np.array([[1., 0.], [1., 1.]])` and `y = np.array([-1, 1])`, one answer is
`[-1., 3.]`.
"""

import numpy as np

from exercises.vc_dimension._labels import labelled_points, with_hyperplane
from exercises.vc_dimension._points import perceptron
from grader import Draw, Exercise, Plot, expect
from reference.arrays import Array, Labels, with_bias
from reference.hyperplanes import shattered_points, shattering_weights

exercise = Exercise(
    shattering_weights,
    topic="VC dimension of linear classifiers: shattering d + 1 points",
    cases=50,
    many_answers=True,
)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Labels]:
    d = draw.count(1, 6)
    X = with_bias(shattered_points(d) if draw.chance(0.2) else draw.array(d + 1, d))
    # A well-conditioned X leaves a wide margin, so that iterative methods finish soon.
    draw.assume(np.linalg.cond(X) < 25)
    return X, draw.labels(d + 1)


exercise.example(with_bias(np.array([[2.0], [-1.0]])), np.array([-1, -1]))
exercise.example(with_bias(np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 0.0]])), np.array([1, 1, 1]))
# The perceptron needs over a hundred passes here.
exercise.example(with_bias(np.array([[7.0], [8.0]])), np.array([1, -1]))
for y in [(1, -1, -1, 1), (-1, 1, -1, 1), (-1, -1, 1, -1)]:
    exercise.example(with_bias(shattered_points(3)), np.array(y))


def is_from_lecture(X: Array) -> bool:
    return np.array_equal(X[:, 1:], shattered_points(len(X) - 1))


def margins(X: Array, y: Labels, w: Array) -> Array:
    """y·(Xw), summed in whichever usual order gives the most, as an iterative method may stop
    within rounding of zero. Scaling w by a power of two avoids overflow and changes no digit."""
    w = np.ldexp(w, -np.frexp(np.abs(w).max())[1])
    products: Array = y * (X @ w)
    if products.min() <= 0:
        products = np.max([products, y * [x @ w for x in X], y * (X * w).sum(axis=1)], axis=0)
    return products


def expect_signs(X: Array, y: Labels, w: Array) -> None:
    products = margins(X, y, w)
    row = int(products.argmin())
    expect(
        products[row] > 0,
        f"Row {row} has the label {y[row]:+d}, but y·(Xw) is not above 0 there.",
        mistake="negated" if products.max() < 0 else None,
    )


@exercise.check(points=1, when=is_from_lecture)
def lecture_points(X: Array, y: Labels, got: Array) -> None:
    """The weights give the labels on the lecture's points"""
    expect_signs(X, y, got)


@exercise.check(points=3, when=lambda X: not is_from_lecture(X))
def other_points(X: Array, y: Labels, got: Array) -> None:
    """The weights give the labels for any invertible X

    Ask for more than the signs: an invertible X lets you choose the values Xw freely.
    """
    expect_signs(X, y, got)


@exercise.picture
def picture(X: Array, y: Labels, got: Array) -> Plot | None:
    if len(X) > 3:
        return None
    wrong = margins(X, y, got) <= 0
    plot = labelled_points("Your weights label the ringed points wrongly.", X[:, 1:], y, wrong)
    return with_hyperplane(plot, got, "your boundary")


@exercise.mistake
def lecture_matrix_only(X: Array, y: Labels) -> Array:
    """Your weights suit the lecture's matrix, whose points are the origin and the unit vectors.
    Here X is any invertible matrix, so the weights must depend on it."""
    return np.append(y[0], y[1:] - y[0]).astype(float)


@exercise.mistake
def transposed(X: Array, y: Labels) -> Array:
    """You solve the system for Xᵀ, as when y multiplies the inverse from the left. The points
    are the rows of X, so it is Xw that must have the signs y."""
    return shattering_weights(X.T, y)


@exercise.mistake
def transpose_for_inverse(X: Array, y: Labels) -> Array:
    """You return Xᵀy, the sum of the signed points. The transpose undoes X only when the rows
    are orthonormal, and these are not."""
    return X.T @ y


@exercise.mistake
def not_inverted(X: Array, y: Labels) -> Array:
    """You return Xy. X turns weights into scores, and you need the way back, from the scores
    that you want to the weights."""
    return X @ y


@exercise.mistake
def adds_ones(X: Array, y: Labels) -> Array:
    """You add a column of ones, so you return one weight too many. X already has that column."""
    return np.linalg.pinv(with_bias(X)) @ y


@exercise.mistake
def zero_one_targets(X: Array, y: Labels) -> Array:
    """You aim for the scores 0 and 1. A point with the label −1 then lies on the hyperplane, and
    it must lie strictly on the negative side."""
    return np.linalg.inv(X) @ ((y + 1) / 2)


@exercise.mistake
def negated(X: Array, y: Labels) -> Array:
    """Your weights give every point the opposite label. Check the sign of your target or of your
    inequality."""
    return -shattering_weights(X, y)


@exercise.mistake(only=lambda X, y: perceptron(X, y, 3) is None)
def stops_early(X: Array, y: Labels) -> Array:
    """You go wrong only on labels that take a search some time. If you iterate, go on until every
    row is right. An invertible X also allows a direct way, with no search at all."""
    w = perceptron(X, y, 100)
    return np.zeros(len(X)) if w is None else w


@exercise.solution
def by_inverse(X: Array, y: Labels) -> Array:
    return np.linalg.inv(X) @ y


@exercise.solution
def by_updates(X: Array, y: Labels) -> Array:
    w = np.zeros(len(X))
    while (wrong := np.flatnonzero(y * (X @ w) <= 0)).size:
        w += y[wrong[0]] * X[wrong[0]]
    return w
