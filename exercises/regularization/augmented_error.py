r"""The augmented error

Write `augmented_error(Z, y, w, lam, omega)`. It returns one number,

$$\frac{1}{N} \|Zw - y\|^2 + \frac{\lambda}{N} \Omega(w).$$

`omega` is the function $\Omega$. It takes the whole vector of weights and returns their size, by
any measure. `Z` has shape `(N, d)`, `y` has shape `(N,)`, `w` has shape `(d,)`, and `lam` is
$\lambda \ge 0$. N is from 1 to 20 and d from 1 to 8. Add no column of ones, and do not round.

Example: with `Z = np.array([[1.], [1.]])` and `y = np.array([0., 4.])`,
`augmented_error(Z, y, np.array([1.]), 3.0, lambda w: w @ w)` is `6.5`.
"""

from collections.abc import Callable

import numpy as np

from exercises.regularization._samples import sample_with_weights
from grader import Draw, Exercise
from reference.arrays import Array, with_bias
from reference.decay import augmented_error

Omega = Callable[[Array], float]

exercise = Exercise(augmented_error, topic="Regularization: variations of weight decay", cases=50)


def squares(w: Array) -> float:
    return float(np.sum(np.square(w)))


def magnitudes(w: Array) -> float:
    return float(np.sum(np.abs(w)))


def largest(w: Array) -> float:
    return float(np.max(np.abs(w), initial=0))


def low_orders(w: Array) -> float:
    return float(sum(2**q * weight**2 for q, weight in enumerate(np.ravel(w)[::-1])))


def positive_part(w: Array) -> float:
    return float(np.sum(np.maximum(w, 0)))


exercise.example(np.array([[0.3], [0.1]]), np.array([2e-4, 1e-4]), np.array([7e-4]), 0.03, squares)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, Array, float, Omega]:
    lam = 0.0 if draw.chance(0.1) else draw.number(0.01, 100, log=True)
    omega = draw.choice([squares, magnitudes, largest, low_orders, positive_part])
    return *sample_with_weights(draw), lam, omega


exercise.matches(
    "With λ = 0 the result is the training error", points=0.5, when=lambda lam: lam == 0
)
exercise.matches(
    "The augmented error is right for Ω = wᵀw",
    points=0.5,
    when=lambda lam, omega: lam > 0 and omega(np.array([1.0, -2.0])) == 5,
)
exercise.matches("The augmented error is right for any Ω", points=1)


@exercise.mistake
def no_penalty(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You return the training error alone. The augmented error adds the penalty to it."""
    return augmented_error(Z, y, w, 0.0, omega)


@exercise.mistake
def penalty_not_divided(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You add λ·Ω(w). In this course the penalty is divided by N, like the squared error."""
    return augmented_error(Z, y, w, lam * len(Z), omega)


@exercise.mistake
def error_not_divided(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You sum the squared errors. The training error is their mean."""
    return len(Z) * augmented_error(Z, y, w, lam / len(Z), omega)


@exercise.mistake
def halved(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You divide both terms by 2N, as some courses do. Neither has a half here."""
    return augmented_error(Z, y, w, lam, omega) / 2


@exercise.mistake
def ignores_omega(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You always penalise wᵀw. Call the function `omega` that you are given."""
    return augmented_error(Z, y, w, lam, squares)


@exercise.mistake
def squares_omega(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You square Ω(w). Whatever squaring is wanted happens inside `omega`."""
    return augmented_error(Z, y, w, lam, lambda w: omega(w) ** 2)


@exercise.mistake
def unpenalised_bias(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You hide w[0] from `omega`. Every weight is penalised, so it gets the whole vector."""
    return augmented_error(Z, y, w, lam, lambda w: omega(w[1:]))


@exercise.mistake
def penalty_over_d(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You divide the penalty by the number of weights. N is the number of points, the rows of Z."""
    return augmented_error(Z, y, w, lam * len(Z) / len(w), omega)


@exercise.mistake
def adds_ones(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You add a column to Z, which then has one more than there are weights. Use Z as it is."""
    return float(np.mean((with_bias(Z) @ w - y) ** 2) + lam / len(Z) * omega(w))


@exercise.mistake(only=lambda expected: expected < 0.5)
def loses_precision(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You go wrong only where the result is small, as when it is rounded or a constant is added."""
    return round(augmented_error(Z, y, w, lam, omega), 8)


@exercise.mistake
def nothing_divided(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You divide neither term by N. That has the same minimiser, but N times the value."""
    return len(Z) * augmented_error(Z, y, w, lam, omega)


@exercise.mistake
def error_halved(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You divide the squared error by 2N, as some courses do. It has no half here."""
    return augmented_error(Z, y, w, 2 * lam, omega) / 2


@exercise.mistake
def omega_per_weight(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    """You call `omega` on each weight and add up. Not every Ω is such a sum, so call it once, on
    the whole vector."""
    return augmented_error(Z, y, w, lam, lambda w: sum(map(omega, w[:, None])))


@exercise.solution
def by_formula(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    return float(np.mean((Z @ w - y) ** 2) + lam / len(y) * omega(w))


@exercise.solution
def by_loop(Z: Array, y: Array, w: Array, lam: float, omega: Omega) -> float:
    total = lam * omega(w)
    for z, target in zip(Z, y, strict=True):
        total += (z @ w - target) ** 2
    return total / len(y)
