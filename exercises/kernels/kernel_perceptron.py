r"""The kernel perceptron

A classifier in feature space never needs the features themselves. With coefficients $a$ it labels
point n by the sign of $(Ka)_n = \sum_m a_m k(x_n, x_m)$.

Write `kernel_perceptron(K, y)`. It returns any $a$, of shape `(N,)`, with

$$y_n (Ka)_n > 0$$

for every n. The signs are part of $a$, and there is no separate bias.

`K` is a Gram matrix of shape `(N, N)`, which may be singular, and `y` holds N labels, each +1 or
−1. N is from 1 to 12. Such an $a$ always exists, and the perceptron finds one, though it may need
a few hundred passes over the points.

Example: `kernel_perceptron(np.array([[2., 1.], [1., 2.]]), np.array([1, -1]))` may be `[1., -1.]`.
"""

import numpy as np

from grader import Draw, Exercise, Plot, expect
from reference.arrays import Array, Labels, sign, with_bias
from reference.dual import kernel_perceptron as perceptron_within
from reference.kernels import gaussian_kernel, polynomial_kernel


def kernel_perceptron(K: Array, y: Labels) -> Array:
    return perceptron_within(K, y)


exercise = Exercise(
    kernel_perceptron, topic="Kernels: the kernel method", cases=40, many_answers=True, seconds=20
)


def _on_a_line(*points: float) -> Array:
    X = with_bias(np.array(points))
    return polynomial_kernel(X, X, 0.0, 1).round(6)


exercise.example(np.array([[2.0]]), np.array([-1]))
exercise.example(np.eye(2), np.array([1, -1]))
exercise.example(np.array([[1.0, -1.3], [-1.3, 3.1]]), np.array([1, 1]))
# A far point drags the least-squares fit across the gap.
exercise.example(_on_a_line(-0.53, -0.31, -0.17, 0.41, 4.73), np.array([-1, -1, -1, 1, 1]))
# A narrow gap far from the origin takes the perceptron over a hundred passes.
exercise.example(_on_a_line(3.137, 3.319), np.array([-1, 1]))


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Labels]:
    # With short numbers a margin is often exactly zero, and rounding would decide its sign.
    X = draw.rng.uniform(-2, 2, (draw.count(2, 12), 2)).round(3)
    if draw.size > 0.3 and draw.chance(0.3):
        K = gaussian_kernel(X, X, 0.5)
    else:
        K = polynomial_kernel(X, X, draw.choice([0.0, 1.0]), draw.integer(1, 2)).round(12)
    y = sign(K @ draw.rng.normal(size=len(K)))
    draw.assume(K.diagonal().min() > 0.1 and abs(y.sum()) < len(y))
    try:
        perceptron_within(K, y, max_updates=60)
    except ValueError:
        draw.assume(False)
    return K, y


def _margins(K: Array, y: Labels, a: Array) -> Array:
    """y·(Ka), with a scaled by a power of two, which is exact, so that nothing overflows."""
    margins: Array = y * (K @ np.ldexp(a, -np.frexp(np.abs(a).max())[1]))
    return margins


def _is_ridge_fit(K: Array, y: Labels, a: Array) -> bool:
    """Whether what Ka leaves of y is a positive multiple of a."""
    rest = y - K @ a
    return bool(rest @ a > (1 - 1e-12) * np.linalg.norm(rest) * np.linalg.norm(a))


def _expect_separated(K: Array, y: Labels, a: Array) -> None:
    margins = _margins(K, y, a)
    n = margins.argmin()
    if margins[n] > 0:
        return
    mistake = None
    if a.min() >= 0 and _margins(K, y, a * y).min() > 0:
        mistake = "unsigned_counts"
    elif margins[n] == 0:
        mistake = "zero_is_correct"
    elif np.abs(K @ (K @ a - y)).max() < 1e-5 * np.abs(K).max() or _is_ridge_fit(K, y, a):
        mistake = "least_squares"
    elif (y * (K @ a + a.sum())).min() > 0:
        mistake = "separate_bias"
    elif margins.max() < 0:
        mistake = "negated"
    elif (a * y >= 0).all() and (len(y) < 5 or (a != y).any()):
        mistake = "stops_early"
    found = "zero" if margins[n] == 0 else "negative" if y[n] > 0 else "positive"
    expect(False, f"Point {n} has the label {y[n]:+d}, but (Ka)[{n}] is {found}.", mistake=mistake)


def is_invertible(K: Array) -> bool:
    return bool(np.linalg.cond(K) < 100)


@exercise.check(points=1, when=is_invertible)
def independent_points(K: Array, y: Labels, got: Array) -> None:
    """Every point is on its own side, where K is far from singular"""
    _expect_separated(K, y, got)


@exercise.check(points=3, when=lambda K: not is_invertible(K))
def dependent_points(K: Array, y: Labels, got: Array) -> None:
    """Every point is on its own side, also for a singular K and a narrow margin"""
    _expect_separated(K, y, got)


@exercise.picture
def scores(K: Array, y: Labels, got: Array) -> Plot:
    margins, index = _margins(K, y, got), np.arange(len(y))
    heights, wrong = y * margins, margins <= 0
    return (
        Plot("Points labelled +1 belong above the line, the others below", "point", "Ka, rescaled")
        .boundary(0, 1, 0, "Ka = 0", "yours")
        .points(index[y > 0], heights[y > 0], "label +1", "positive")
        .points(index[y < 0], heights[y < 0], "label −1", "negative")
        .points(index[wrong], heights[wrong], "on the wrong side", "wrong")
    )


def _train(K: Array, y: Labels, passes: int, zero_is_wrong: bool = True) -> Array:
    a = np.zeros(len(y))
    for _ in range(passes):
        before = a.copy()
        for n, label in enumerate(y):
            if label * (K[n] @ a) <= 0 if zero_is_wrong else sign(K[n] @ a) != label:
                a[n] += label
        if (a == before).all():
            break
    return a


@exercise.mistake
def unsigned_counts(K: Array, y: Labels) -> Array:
    """You return how often each point was wrong, for a classifier that multiplies by the labels
    afterwards. Here the prediction is Ka alone, so a has to carry the signs."""
    return np.abs(kernel_perceptron(K, y))


@exercise.mistake
def stops_early(K: Array, y: Labels) -> Array:
    """You stop while a point is still wrong. An update can spoil points that were right before, so
    go on until a whole pass needs none; a narrow margin takes hundreds of passes."""
    return _train(K, y, 10)


@exercise.mistake
def single_pass(K: Array, y: Labels) -> Array:
    """You visit each point once. The perceptron goes through them again and again, until none is
    wrong."""
    return _train(K, y, 1)


@exercise.mistake
def zero_is_correct(K: Array, y: Labels) -> Array:
    """You accept a point whose score is exactly zero, as all are at the start. It is on neither
    side, so it must count as wrong."""
    return _train(K, y, 1000, zero_is_wrong=False)


@exercise.mistake
def least_squares(K: Array, y: Labels) -> Array:
    """You fit Ka to y by least squares. For a singular K, or with a penalty, the fit is not exact,
    and it can put a point on the wrong side although the points can be separated."""
    return np.linalg.pinv(K, rtol=1e-10) @ y


@exercise.mistake
def negated(K: Array, y: Labels) -> Array:
    """Every point is on the wrong side, so −a would be right. An update moves towards the label."""
    return -kernel_perceptron(K, y)


@exercise.mistake
def separate_bias(K: Array, y: Labels) -> Array:
    """Your coefficients work only together with a bias, which you learn beside them or add to K.
    The prediction is Ka and nothing else."""
    return kernel_perceptron(K + 1, y)


@exercise.solution
def by_passes(K: Array, y: Labels) -> Array:
    a = np.zeros(len(y))
    while min(y * (K @ a)) <= 0:
        for n in range(len(y)):
            if y[n] * (K[n] @ a) <= 0:
                a[n] += y[n]
    return a


@exercise.solution
def by_linear_programming(K: Array, y: Labels) -> Array:
    from scipy.optimize import linprog

    # The least sum of counts with every margin at least 1.
    counts = linprog(np.ones(len(y)), A_ub=-np.outer(y, y) * K, b_ub=-np.ones(len(y))).x
    a: Array = np.asarray(counts) * y
    return a
