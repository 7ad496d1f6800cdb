r"""Gradient descent with weight decay

Write `weight_decay_descent(Z, y, lam, eta, steps)`. Start from $w = 0$, take exactly `steps` steps
of gradient descent with learning rate $\eta$ on

$$\frac{1}{N} \|Zw - y\|^2 + \frac{\lambda}{N} w^T w,$$

and return $w$, of shape `(d,)`. Each step uses all N points. Do not stop early, however short the
steps become.

`Z` has shape `(N, d)` and `y` has shape `(N,)`, with N at most 20 and d at most 8. `lam` is
$\lambda \ge 0$, `eta` is small enough for the descent to converge, and `steps` is from 0 to 1200.
Every weight is penalised. Add no column of ones.

Example: `weight_decay_descent(np.array([[1.]]), np.array([6.]), 2.0, 0.1, 1)` is `[1.2]`. After 50
steps it is `[2.]`, the ridge solution.
"""

import numpy as np

from exercises.regularization._minimum import expect_flat, slopes
from exercises.regularization._samples import WAVE, fitted_curves, penalised_sample, tall_sample
from grader import Draw, Exercise
from reference.arrays import Array, with_bias
from reference.decay import augmented_gradient, learning_rate_limit, weight_decay_descent
from reference.regression import ridge

CONVERGED = 100

exercise = Exercise(weight_decay_descent, topic="Regularization: weight decay", cases=40)
exercise.example(np.array([[1.0, 2.0]]), np.array([3.0]), 1.0, 0.1, 0)
exercise.example(np.array([[1.0, 2.0]]), np.array([3.0]), 2.0, 0.1, 3)
# A descent whose steps are all very short, and a long one that is still under way at its end.
exercise.example(np.array([[1e-6], [2e-6]]), np.array([3e-7, 2e-7]), 0.001, 0.5, 90)
exercise.example(np.array([[1.0], [2.0]]), np.array([300.0, 100.0]), 1.0, 0.0001, 1200)
exercise.example(*WAVE, 0.5, 0.6, 20)
exercise.picture(fitted_curves)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, float, float, int]:
    if draw.chance(0.1):
        Z, y = tall_sample(draw, condition=2.5)
        lam, share, steps = draw.number(0.5, 10), 0.5, CONVERGED
    else:
        Z, y, lam = penalised_sample(draw)
        share, steps = draw.number(0.02, 0.6), 1 if draw.chance(0.1) else draw.count(2, 25)
    return Z, y, lam, float(f"{share * learning_rate_limit(Z, lam):.2g}"), steps


exercise.matches(
    "The descent starts at zero and steps downhill", points=0.5, when=lambda steps: steps <= 1
)


@exercise.check(points=1, when=lambda steps: steps == CONVERGED)
def reaches_ridge(Z: Array, y: Array, lam: float, got: Array) -> None:
    """A long descent ends at the ridge solution, where the gradient vanishes"""
    expect_flat(slopes(Z, y, got, lam * np.eye(len(got))), got)


exercise.matches("The weights are right after any number of steps", points=2.5)


def _descend(Z: Array, y: Array, lam: float | Array, eta: float, steps: int) -> Array:
    """With one λ for each weight, if that is wanted."""
    w, rate = np.zeros(Z.shape[1]), 2 * eta / len(Z)
    for _ in range(steps):
        w = w - rate * ((Z @ w - y) @ Z + lam * w)
    return w


@exercise.mistake
def no_penalty(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """Your weights never decay: you descend on the training error alone, and λ has no effect. The
    penalty (λ/N)·wᵀw has a gradient too, which belongs in every step."""
    return _descend(Z, y, 0.0, eta, steps)


@exercise.mistake
def decay_without_n(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """Each of your steps shrinks w by 1 − 2ηλ. The penalty is divided by N, and so is the decay."""
    return _descend(Z, y, lam * len(Z), eta, steps)


@exercise.mistake
def decay_without_two(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """Each of your steps shrinks w by 1 − ηλ/N. Differentiating wᵀw brings a factor 2."""
    return _descend(Z, y, lam / 2, eta, steps)


@exercise.mistake
def library_decay(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """Each of your steps shrinks w by 1 − ηλ, a convention from elsewhere. Derive the factor from
    this objective, whose penalty is (λ/N)·wᵀw."""
    return _descend(Z, y, lam * len(Z) / 2, eta, steps)


@exercise.mistake
def halved_objective(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """Your steps are half as long as they should be, as for an objective divided by 2N. You head
    for the right minimum, but more slowly."""
    return _descend(Z, y, lam, eta / 2, steps)


@exercise.mistake
def halved_loss(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """Your gradient of the training error lacks its factor 2, so the penalty counts double."""
    return _descend(Z, y, 2 * lam, eta / 2, steps)


@exercise.mistake
def summed_loss(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """Your gradient of the training error sums over the points. The error is a mean: divide by
    N."""
    return _descend(Z, y, lam / len(Z), eta * len(Z), steps)


@exercise.mistake
def decays_afterwards(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """You step first and then shrink the result, the step included. The error's gradient and the
    penalty's are both taken at the old w."""
    decay = 1 - 2 * eta * lam / len(Z)
    return _descend(Z, y, lam / decay, eta * decay, steps)


@exercise.mistake
def unpenalised_bias(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """Your w[0] never decays. The penalty wᵀw includes it."""
    return _descend(Z, y, np.where(np.arange(Z.shape[1]) > 0, lam, 0.0), eta, steps)


@exercise.mistake
def one_step_short(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """You take one step too few. The starting point w = 0 is not a step."""
    return _descend(Z, y, lam, eta, steps - 1)


@exercise.mistake
def one_step_more(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """You take one step too many. After 0 steps w is still zero."""
    return _descend(Z, y, lam, eta, steps + 1)


@exercise.mistake
def jumps_to_ridge(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """You return the ridge solution. The descent ends there, but only in the limit, and the
    weights after `steps` steps are wanted."""
    return ridge(Z, y, lam)


@exercise.mistake
def adds_ones(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """You add a column of ones to Z. Descend on one weight for each column that it has."""
    return _descend(with_bias(Z), y, lam, eta, steps)


def ends_in_short_steps(Z: Array, y: Array, lam: float, eta: float, expected: Array) -> bool:
    return bool(eta * np.abs(augmented_gradient(Z, y, expected, lam)).max() < 1e-4)


@exercise.mistake(only=ends_in_short_steps)
def stops_early(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """You go wrong only where the steps become very short. That does not mean that w has arrived,
    so take every one of them, and do not round."""
    is_short = eta * np.abs(augmented_gradient(Z, y, np.zeros(Z.shape[1]), lam)).max() < 1e-8
    return _descend(Z, y, lam, eta, 0 if is_short else steps)


@exercise.mistake(only=lambda steps: steps > CONVERGED)
def limits_the_steps(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    """You go wrong only where `steps` is large, as when the loop has a limit of its own or calls
    itself for each step. There may be 1200 steps."""
    return _descend(Z, y, lam, eta, min(steps, 1000))


@exercise.solution
def by_decay_factor(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    N, d = Z.shape
    w = np.zeros(d)
    for _ in range(steps):
        w = w * (1 - 2 * eta * lam / N) - eta * 2 / N * Z.T @ (Z @ w - y)
    return w


@exercise.solution
def in_closed_form(Z: Array, y: Array, lam: float, eta: float, steps: int) -> Array:
    identity = np.eye(Z.shape[1])
    contraction = identity - 2 * eta / len(Z) * (Z.T @ Z + lam * identity)
    w: Array = (identity - np.linalg.matrix_power(contraction, steps)) @ ridge(Z, y, lam)
    return w
