r"""Labels that no hyperplane gives

Hyperplanes shatter no set of $d + 2$ points in $R^d$. Write `impossible_labels(X)`. It returns any
labels, of shape `(d + 2,)` and each +1 or −1, that $sign(w^T x + b)$ gives the points for no
weights $w$ and bias $b$.

`X` has shape `(d + 2, d)`, with $1 \le d \le 4$: one row to a point, and no column of ones. The
points need not be in general position. Some or all of them may lie in a row or in a plane, or
coincide.

Example: for `X = np.array([[0.], [4.], [1.]])`, one answer is `[1, 1, -1]`.
"""

from itertools import product

import numpy as np

from exercises.vc_dimension._labels import (
    expect_labels,
    hyperplane,
    labelled_points,
    separator,
    with_hyperplane,
)
from exercises.vc_dimension._points import grid_points
from grader import Draw, Exercise, Plot, expect
from reference.arrays import Array, Labels, sign, with_bias
from reference.hyperplanes import affine_dependence, impossible_labels, is_separable

# Trying every labelling with a linear programme is a fair method, and a slow one.
exercise = Exercise(
    impossible_labels,
    topic="VC dimension of linear classifiers: no d + 2 points are shattered",
    cases=36,
    many_answers=True,
    seconds=30,
)


def least_spreads(X: Array) -> Array:
    """The singular values of [1 X] without each of its rows in turn."""
    others = [np.delete(with_bias(X), row, axis=0) for row in range(len(X))]
    return np.array(np.linalg.svd(others, compute_uv=False))


def is_degenerate(X: Array) -> bool:
    return bool(least_spreads(X).min() < 1e-9)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array]:
    d = draw.count(1, 4)
    X = grid_points(draw, d + 2, d, flat=draw.chance(0.35)) / draw.choice([1, 1, 2])
    # Any d + 1 points are either dependent or clearly not, so separable labels have a margin.
    spreads = least_spreads(X)
    draw.assume(((spreads < 1e-9) | (spreads > 0.15)).all())
    return (X,)


for X in [
    [[0], [4], [1]],
    [[2], [1], [3]],
    [[0], [0], [1]],
    [[1], [0], [0]],
    [[2], [2], [2]],
    [[0, 0], [1, 0], [0, 1], [1, 1]],
    [[0, 0], [1, 1], [3, 0], [0, 3]],
    [[0, 0], [1, 0], [2, 0], [0, 1]],
    [[0, 1], [0, 0], [2, 0], [1, 0]],
    [[1, 1], [3, 3], [0, 2], [2, 2]],
    [[0, 1], [3, 4], [1, 2], [2, 3]],
    [[1, 0], [0, 1], [0, 1], [1, 0]],
    [[0, 3], [0, 2], [0, -1], [-1, 3]],
    [[-1, 1], [2, 3], [0, -1], [1, 1]],
    [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0], [0, 0, 1]],
    [[1, 0, 0], [0, 2, 1], [1, 2, 0], [1, 1, 0], [0, 0, 3]],
]:
    exercise.example(np.array(X, dtype=float))


def expect_impossible(X: Array, y: Labels) -> None:
    expect_labels(y)
    if (w := hyperplane(X, y)) is not None:
        b, *weights = (float(f"{value:.4g}") for value in w.round(5) + 0.0)
        message = f"The hyperplane with w = {weights} and b = {b} gives your labels."
        expect(False, message, mistake="no_bias" if separator(X, y) is None else None)


@exercise.check(points=2.5, when=lambda X: not is_degenerate(X))
def general_position(X: Array, got: Labels) -> None:
    """No hyperplane gives the labels, for points in general position

    With a leading 1, the points are d + 2 vectors in d + 1 dimensions, so they are dependent.
    """
    expect_impossible(X, got)


@exercise.check(points=1.5, when=is_degenerate)
def degenerate(X: Array, got: Labels) -> None:
    """No hyperplane gives the labels, for points that lie in a row or a plane, or coincide"""
    expect_impossible(X, got)


@exercise.picture
def picture(X: Array, got: Labels) -> Plot | None:
    if X.shape[1] > 2 or (np.abs(got) != 1).any() or (w := hyperplane(X, got)) is None:
        return None
    plot = labelled_points("Your labels can be separated after all.", X, got, None)
    return with_hyperplane(plot, w, "a hyperplane that gives them", is_yours=False)


@exercise.mistake
def no_bias(X: Array) -> Labels:
    """Your labels defeat only the hyperplanes through the origin. The dependence among the points
    must also hold for the leading coordinate 1, which the bias multiplies."""
    return sign(np.linalg.svd(X).U[:, -1])


@exercise.mistake
def zero_label(X: Array) -> Labels:
    """Some of your labels are 0, and each must be +1 or −1. Note that `np.sign(0)` is 0; a point
    whose coefficient is zero may take either label."""
    j, a = affine_dependence(X)
    return np.where(np.arange(len(X)) == j, -1, np.sign(a.round(9)).astype(int))


@exercise.mistake
def alternating(X: Array) -> Labels:
    """You alternate the labels by row. Which labels are impossible depends on where the points
    lie, and the rows come in any order."""
    return sign(np.arange(len(X)) % 2 == 0)


@exercise.mistake
def agrees_with_the_sum(X: Array) -> Labels:
    """You write the last point as a combination of the others, and give it the label +1. That is
    the label that the others force on it; the contradiction needs the opposite one."""
    a = np.linalg.lstsq(with_bias(X[:-1]).T, with_bias(X)[-1])[0]
    return sign(np.append(a, 1))


@exercise.mistake(only=is_degenerate)
def assumes_general_position(X: Array) -> Labels:
    """You go wrong only on points that lie in a row or a plane, or coincide. Some point is always
    a combination of the others, but it need not be the one that you picked, and some of the
    coefficients may be zero."""
    a = np.linalg.solve(with_bias(X[:-1]).T, with_bias(X)[-1])
    return sign(np.append(a, -1))


@exercise.solution
def by_null_vector(X: Array) -> Labels:
    vanishing = np.linalg.svd(with_bias(X).T).Vh[-1]
    return np.where(vanishing > 0, 1, -1)


@exercise.solution
def from_the_lecture(X: Array) -> Labels:
    points = with_bias(X)
    for j, point in enumerate(points):
        others = np.delete(points, j, axis=0).T
        a = np.linalg.lstsq(others, point)[0]
        if np.allclose(others @ a, point):
            break
    return np.insert(sign(a), j, -1)


@exercise.solution
def by_trying_all(X: Array) -> list[int]:
    labellings = ([1, *rest] for rest in product((-1, 1), repeat=len(X) - 1))
    return next(y for y in labellings if not is_separable(X, y))
