r"""Training error

Write `training_error(Z, y, w)`. It returns one number, the mean squared error

$$E_{tr}(w) = \frac{1}{N} \|Zw - y\|^2.$$

`Z` has shape `(N, d)`, one row to a point, `y` has shape `(N,)` and `w` has shape `(d,)`, with
N from 1 to 20 and d from 1 to 8. `Z` is complete: add no column of ones. Do not round.

Example: `training_error(np.array([[1.], [1.]]), np.array([0., 4.]), np.array([1.]))` is `5.0`.
"""

from collections.abc import Callable

import numpy as np

from exercises.regularization._samples import sample_with_weights
from grader import Draw, Exercise, expect
from reference.arrays import Array, with_bias
from reference.regression import training_error

exercise = Exercise(training_error, topic="Regularization: the unconstrained solution", cases=50)
exercise.example(np.array([[1.0], [2.0]]), np.array([2.0, 4.0]), np.array([2.0]))
exercise.example(np.array([[1.0], [2.0]]), np.array([2.0, 4.0]), np.array([2.00003]))


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, Array]:
    return sample_with_weights(draw)


exercise.matches(
    "The error of one point is its squared miss", points=0.5, when=lambda y: len(y) == 1
)
exercise.matches(
    "The error of several points is the mean of their squared misses",
    points=1.25,
    when=lambda y: len(y) > 1,
)


def once_twice_and_singly(
    training_error: Callable[..., float], Z: Array, y: Array, w: Array
) -> list[float]:
    once, twice = training_error(Z, y, w), training_error(np.vstack([Z, Z]), np.append(y, y), w)
    return [once, twice, *(training_error(Z[[n]], y[[n]], w) for n in range(len(y)))]


@exercise.check(
    points=0.25,
    when=lambda Z, y, w: max(2, len(w)) <= len(y) <= 10 and training_error(Z, y, w) > 1,
    calls=once_twice_and_singly,
)
def is_a_mean(got: list[float]) -> None:
    """Listing every point twice leaves the error as it is"""
    once, twice, *singly = got
    is_a_sum = max(abs(twice - 2 * once), abs(sum(singly) - once)) < 1e-6 * once
    expect(
        abs(twice - once) < 1e-6 * once,
        f"It goes from {once:.6g} to {twice:.6g}.",
        mistake="fixed_divisor" if is_a_sum else None,
    )


@exercise.mistake
def sums(Z: Array, y: Array, w: Array) -> float:
    """You add up the squared errors but do not divide by N."""
    return len(Z) * training_error(Z, y, w)


@exercise.mistake
def halved(Z: Array, y: Array, w: Array) -> float:
    """You divide by 2N, as some courses do to tidy the gradient. This error has no half."""
    return training_error(Z, y, w) / 2


@exercise.mistake
def root(Z: Array, y: Array, w: Array) -> float:
    """You return the root of the mean squared error. Leave it squared."""
    return float(np.sqrt(training_error(Z, y, w)))


@exercise.mistake
def unsquared_norm(Z: Array, y: Array, w: Array) -> float:
    """You divide the norm ‖Zw − y‖ by N. It has to be squared first."""
    return float(np.linalg.norm(Z @ w - y) / len(Z))


@exercise.mistake
def divides_by_d(Z: Array, y: Array, w: Array) -> float:
    """You divide by the number of weights. N is the number of points, the rows of Z."""
    return training_error(Z, y, w) * len(Z) / len(w)


@exercise.mistake
def column_against_vector(Z: Array, y: Array, w: Array) -> float:
    """You subtract a vector of shape (N,) and a column of shape (N, 1). numpy broadcasts them to
    N × N, so every prediction meets every target."""
    return float(np.mean((Z @ w[:, None] - y) ** 2))


@exercise.mistake
def fixed_divisor(Z: Array, y: Array, w: Array) -> float:
    """Your error doubles when every point is listed twice, so you do not divide by the number of
    points. N differs from call to call: take it from the arguments."""
    return training_error(Z, y, w) * len(Z) / 100


@exercise.mistake
def divides_by_n_minus_one(Z: Array, y: Array, w: Array) -> float:
    """You divide by N − 1, as for a sample variance. This is a plain mean, over N."""
    return float(np.square(Z @ w - y).sum() / (len(Z) - 1))


@exercise.mistake
def variance(Z: Array, y: Array, w: Array) -> float:
    """You return the variance of the misses, which takes their mean off first. A miss that all
    points share is an error too."""
    return float(np.var(Z @ w - y))


@exercise.mistake
def absolute_error(Z: Array, y: Array, w: Array) -> float:
    """You average the sizes of the misses. This error averages their squares."""
    return float(np.abs(Z @ w - y).mean())


@exercise.mistake
def adds_ones(Z: Array, y: Array, w: Array) -> float:
    """You add a column to Z, which then has one more than there are weights. If the model has a
    constant feature, it is in Z already."""
    return float(np.mean((with_bias(Z) @ w - y) ** 2))


@exercise.mistake(only=lambda expected: expected < 0.5)
def loses_precision(Z: Array, y: Array, w: Array) -> float:
    """You go wrong only where the error is small, as when it is rounded or a constant is added."""
    return round(training_error(Z, y, w), 8)


@exercise.mistake
def squares_the_sum(Z: Array, y: Array, w: Array) -> float:
    """You add up the misses and then square the sum, so that misses of opposite signs cancel.
    Square each one first."""
    return float(np.sum(Z @ w - y) ** 2 / len(Z))


@exercise.solution
def by_formula(Z: Array, y: Array, w: Array) -> float:
    return float((Z @ w - y) @ (Z @ w - y) / len(y))


@exercise.solution
def by_expansion(Z: Array, y: Array, w: Array) -> float:
    return float(w @ Z.T @ Z @ w - 2 * y @ Z @ w + y @ y) / len(y)
