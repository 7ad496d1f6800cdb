r"""Linear separability

Write `is_separable(X, y)`. It returns `True` if there are weights $w$ and a bias $b$ with
$y_n (w^T x_n + b) > 0$ for every point, and `False` if there are none. You may use scipy.

`X` has shape `(N, d)`, one row to a point, with $1 \le N \le 8$ and $1 \le d \le 4$, and has no
column of ones. Points may lie in a row or coincide. `y` has shape `(N,)` and holds labels +1 and
−1, which may all be the same. Where the answer is `True`, some separating hyperplane is at least
0.1 from every point. A perceptron may still need thousands of passes to find one.

Example: for `X = np.array([[0.], [1.], [2.]])`, the labels `[-1, 1, 1]` give `True` and the labels
`[1, -1, 1]` give `False`.
"""

import numpy as np

from exercises.vc_dimension._labels import hyperplane, labelled_points, separator
from exercises.vc_dimension._points import PLANE_CASES, is_flat, labelled_grid, perceptron
from grader import Draw, Exercise, Plot
from reference.arrays import Array, Labels, sign, with_bias
from reference.hyperplanes import is_separable

# A perceptron spends its whole budget on each inseparable case, hence few cases and a long limit.
exercise = Exercise(is_separable, topic="VC dimension of linear classifiers", cases=30, seconds=30)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Labels]:
    return labelled_grid(draw, draw.count(1, 4))


for X, y in PLANE_CASES:
    exercise.example(X, y)
exercise.example(np.array([[0.0], [1.0], [2.0]]), np.array([1, -1, 1]))
exercise.example(np.array([[0.0], [1.0], [2.0], [3.0], [9.0]]), np.array([1, -1, -1, -1, -1]))
exercise.example(np.array([[1.0, 0.0, 2.0, 1.0], [1.0, 0.0, 2.0, 3.0]]), np.array([1, -1]))
for labels in [(1, 1, 1, -1, -1), (1, -1, 1, -1, 1)]:
    exercise.example(np.vstack([3 * np.eye(3), [0, 0, 0], [2, 2, 2]]), np.array(labels))

exercise.matches(
    "The answer is right for points on a line or in the plane",
    points=2,
    when=lambda X: X.shape[1] <= 2 and not is_flat(X),
)
exercise.matches(
    "The answer is right in three and four dimensions",
    points=1,
    when=lambda X: X.shape[1] > 2 and not is_flat(X),
)
exercise.matches(
    "The answer is right for points that lie in a row or coincide", points=1, when=is_flat
)


@exercise.picture
def picture(X: Array, y: Labels, expected: bool) -> Plot | None:
    """Each label's outline. Code that found a hyperplane would be a solution in the kit."""
    if X.shape[1] > 2 or (X[0] == X).all():
        return None
    if abs(y.sum()) == len(y):
        return labelled_points("Any hyperplane off to one side gives these labels.", X, y, None)
    verdict = "are apart, so a hyperplane" if expected else "meet, so no hyperplane"
    caption = f"Each label's points span a region. The two {verdict} fits between them."
    plot = labelled_points(caption, X, y, None)
    angles = np.radians(np.arange(0.5, 360))
    for label, name in ((1, "+1"), (-1, "−1")):
        points = np.pad(X[y == label], ((0, 0), (0, 2 - X.shape[1])))
        corners = list(dict.fromkeys((points @ [np.cos(angles), np.sin(angles)]).argmax(axis=0)))
        if len(corners) > 1:
            x1, x2 = points[[*corners, corners[0]]].T
            plot.curve(x1, x2, f"the region of {name}", "positive" if label > 0 else "negative")
    return plot


def is_feasible(X: Array, y: Labels, least_weight: float | None) -> bool:
    from scipy.optimize import linprog

    signed = y[:, None] * with_bias(X)
    costs, limits = np.zeros(signed.shape[1]), -np.ones(len(y))
    return linprog(costs, -signed, limits, bounds=(least_weight, None)).success


@exercise.mistake
def no_bias(X: Array, y: Labels) -> bool:
    """You try only hyperplanes through the origin. X has no column of ones, so the bias is yours
    to add."""
    return separator(X, y) is not None


@exercise.mistake
def least_squares(X: Array, y: Labels) -> bool:
    """You test the signs of the least-squares fit. A distant point can pull that fit across a
    near one, so it may fail where another hyperplane succeeds."""
    return np.array_equal(sign(with_bias(X) @ np.linalg.lstsq(with_bias(X), y)[0]), y)


@exercise.mistake
def nonnegative_weights(X: Array, y: Labels) -> bool:
    """You allow no negative weights. `linprog` keeps every variable at 0 or above unless you give
    it other `bounds`."""
    return is_feasible(X, y, 0)


@exercise.mistake
def not_strict(X: Array, y: Labels) -> bool:
    """You call everything separable, as happens when y·(wᵀx + b) ≥ 0 counts as success: zero
    weights always meet that. Ask for a positive margin; the weights can be scaled up to any."""
    return True


@exercise.mistake(only=lambda y: abs(y.sum()) == len(y))
def needs_both_labels(X: Array, y: Labels) -> bool:
    """You go wrong only when all labels are the same, which some classifiers refuse. Such labels
    are separable: put the hyperplane to one side of all the points."""
    return len(set(y)) == 2 and hyperplane(X, y) is not None


@exercise.mistake(only=lambda expected: expected)
def gives_up(X: Array, y: Labels) -> bool:
    """You miss some separable sets. That one fit fails does not show that all do: a perceptron
    may have been stopped too soon, and a regularised classifier trades errors for a wider margin.
    Whether the inequalities can all hold is a question of linear programming."""
    return perceptron(with_bias(X), y, 100) is not None


@exercise.mistake(only=lambda X, expected: is_flat(X) and not expected)
def assumes_general_position(X: Array, y: Labels) -> bool:
    """You call labels separable on points that lie in a row or coincide, where they are not.
    Hyperplanes do not shatter every set of d + 1 points, and no point may lie on the boundary."""
    return len(X) <= X.shape[1] + 1 or hyperplane(X, y) is not None


@exercise.mistake(only=lambda X: len(np.unique(X, axis=0)) < len(X))
def coincident_points(X: Array, y: Labels) -> bool:
    """You go wrong only when two points coincide. If their labels agree, the repeat changes
    nothing. If they differ, no hyperplane gives both, so neither point may be dropped."""
    points, first = np.unique(X, axis=0, return_index=True)
    return hyperplane(points, y[first]) is not None


@exercise.solution
def by_convex_hulls(X: Array, y: Labels) -> bool:
    """The labels are separable just if no point lies in the convex hulls of both classes."""
    from scipy.optimize import linprog

    equations = np.vstack([X.T * y, y, np.abs(y)])
    targets = np.append(np.zeros(X.shape[1] + 1), 1)
    return not linprog(np.zeros(len(y)), A_eq=equations, b_eq=targets).success


@exercise.solution
def by_feasibility(X: Array, y: Labels) -> bool:
    return is_feasible(X, y, None)


@exercise.solution
def by_long_perceptron(X: Array, y: Labels) -> bool:
    return perceptron(with_bias(X), y, 2000) is not None
