r"""Weights for any labelling of d + 1 points

Hyperplanes can give suitable $d + 1$ points every labelling. Write `shattering_weights(X, y)`.
It returns any weights $w$, of shape `(d + 1,)`, with $y_n w^T x_n > 0$ for every row $x_n$.

`X` has shape `(d + 1, d + 1)`, with $1 \le d \le 6$, and is invertible. Each row is a point behind
a leading 1, so add no column of ones. It need not be the matrix from the lecture: the points may
lie far apart, or so nearly in a row that a perceptron needs thousands of passes. `y` has shape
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
# Here it needs over three thousand, and even a ridge penalty of 0.001 mislabels a point.
exercise.example(with_bias(np.array([[0.0, 0.0], [1.0, 1.0], [2.0, 2.05]])), np.array([1, -1, 1]))
# The exact solution has a weight of 0.004, which rounding wipes out.
exercise.example(with_bias(np.array([[0.0], [500.0]])), np.array([-1, 1]))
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


@exercise.mistake
def drops_bias(X: Array, y: Labels) -> Array:
    """Your first weight is 0 where it should be the bias. A model that fits its own intercept keeps
    that apart from its coefficients, and puts no weight on the column of ones."""
    return np.append(0.0, shattering_weights(X, y)[1:])


def is_spread(X: Array) -> bool:
    return bool(np.abs(X).max() > 100)


@exercise.mistake(only=is_spread)
def small_weights(X: Array, y: Labels) -> Array:
    """You go wrong only on points that lie far apart. Large coordinates call for small weights,
    which rounding wipes out and a step of fixed size can overshoot."""
    return shattering_weights(X, y).round(2)


@exercise.mistake(only=lambda X, y: is_spread(X) or perceptron(X, y, 3) is None)
def approximate(X: Array, y: Labels) -> Array:
    """You go wrong only on labels that leave the hyperplane little room. Weights that are merely
    close fail there, whether they are rounded, shrunk by a penalty as in ridge regression, or taken
    from an iteration that stops too soon. An invertible X allows an exact answer."""
    w = perceptron(X, y, 100)
    return np.zeros(len(X)) if w is None else w


# The mistakes below agree with the two above on the hardest cases, where the earlier one is named.
@exercise.mistake
def cut_to_integers(X: Array, y: Labels) -> Array:
    """Your weights are cut to whole numbers, as by `astype(int)` or by storing them in an integer
    array such as a copy of y. That moves the hyperplane, so keep them as floats."""
    return np.trunc(shattering_weights(X, y))


@exercise.mistake
def rounded_to_integers(X: Array, y: Labels) -> Array:
    """You round the weights to whole numbers. That moves the hyperplane, so keep them as floats."""
    return shattering_weights(X, y).round()


@exercise.mistake
def all_zero(X: Array, y: Labels) -> Array:
    """Where you go wrong, your weights are all 0. That gives y·(Xw) = 0, and more than 0 is needed:
    ask for a positive margin, and count a score of 0 as an error."""
    return np.zeros(len(X))


@exercise.mistake
def nonnegative(X: Array, y: Labels) -> Array | None:
    """You return None wherever a weight has to be negative. `linprog` keeps every variable at 0 or
    above unless you give it other `bounds`."""
    from scipy.optimize import linprog

    w: Array | None = linprog(np.zeros(len(X)), -y[:, None] * X, -np.ones(len(X))).x
    return w


@exercise.solution
def by_inverse(X: Array, y: Labels) -> Array:
    return np.linalg.inv(X) @ y


@exercise.solution
def by_updates(X: Array, y: Labels) -> Array:
    w = np.zeros(len(X))
    while (wrong := np.flatnonzero(y * (X @ w) <= 0)).size:
        w += y[wrong[0]] * X[wrong[0]]
    return w
