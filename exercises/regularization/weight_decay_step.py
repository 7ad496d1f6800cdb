r"""One step of weight decay

Write `weight_decay_step(w, grad, eta, lam, N)`. It returns the weights, of shape `(d,)`, after one
step of gradient descent with learning rate $\eta$ on

$$E_{tr}(w) + \frac{\lambda}{N} w^T w.$$

`w` and `grad` have shape `(d,)`. `grad` is the gradient of $E_{tr}$ alone at `w`, already averaged
over the N points; the penalty's share is for you to add. `eta` is $\eta > 0$, `lam` is
$\lambda \ge 0$, and N is at least 1. Every weight decays. Take the step as it is, even where it
is too long to be useful.

Example: `weight_decay_step(np.array([1., 2.]), np.array([1., 0.]), 0.1, 5.0, 10)` is `[0.8, 1.8]`.
"""

import numpy as np

from grader import Draw, Exercise
from reference.arrays import Array
from reference.decay import weight_decay_step

exercise = Exercise(weight_decay_step, topic="Regularization: weight decay", cases=50)
exercise.example(np.array([1.0, -2.0]), np.array([1.0, 3.0]), 0.5, 6.0, 3)
exercise.example(np.array([3e-5, -1e-5]), np.array([2e-4, 1e-4]), 0.01, 0.7, 3)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, float, float, int]:
    d = draw.count(1, 8)
    grad = np.zeros(d) if draw.chance(0.15) else draw.array(d)
    lam = 0.0 if grad.any() and draw.chance(0.15) else draw.number(0.1, 20, log=True)
    return draw.array(d), grad, draw.number(0.01, 0.9, log=True), lam, draw.count(1, 200)


exercise.matches(
    "With λ = 0 the step is a plain gradient step", points=0.5, when=lambda lam: lam == 0
)
exercise.matches("With no gradient the weights decay", points=1, when=lambda grad: not grad.any())
exercise.matches("One step both decays the weights and goes against the gradient", points=1.5)


@exercise.mistake
def no_penalty(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    """Your weights do not decay, and λ has no effect. `grad` is the gradient of the training error
    alone, so the penalty's is yours to add."""
    return w - eta * grad


@exercise.mistake
def decay_without_n(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    """You shrink w by 1 − 2ηλ, which belongs to the penalty λ·wᵀw. Here it is (λ/N)·wᵀw."""
    return weight_decay_step(w, grad, eta, lam, 1)


@exercise.mistake
def decay_without_two(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    """You shrink w by 1 − ηλ/N. The penalty has no half, so its gradient keeps the factor 2."""
    return weight_decay_step(w, grad, eta, lam / 2, N)


@exercise.mistake
def library_decay(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    """You shrink w by 1 − ηλ, as deep-learning libraries do. That belongs to the penalty
    (λ/2)·wᵀw; differentiate (λ/N)·wᵀw instead."""
    return weight_decay_step(w, grad, eta, lam, 2)


@exercise.mistake
def decay_without_eta(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    """Your decay does not depend on η. The penalty's gradient is part of the step, so the learning
    rate scales it too."""
    return weight_decay_step(w, grad, eta, lam / eta, N)


@exercise.mistake
def decays_afterwards(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    """You step first and then shrink the result, the step included. Both gradients are taken at
    the old w, so only that decays."""
    return weight_decay_step(w - eta * grad, 0 * grad, eta, lam, N)


@exercise.mistake
def averages_again(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    """You divide `grad` by N. It is the gradient of a mean, and has been divided already."""
    return weight_decay_step(w, grad / N, eta, lam, N)


@exercise.mistake
def ascends(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    """You step along the gradient, which raises the error. Descent goes against it."""
    return weight_decay_step(w, -grad, eta, lam, N)


@exercise.mistake
def grows(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    """Your weights grow where they should decay. The penalty's gradient is subtracted as well."""
    return w * (1 + 2 * eta * lam / N) - eta * grad


@exercise.mistake
def unpenalised_bias(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    """You spare w[0] from the decay. In this course the bias decays like every other weight."""
    return np.append(w[0] - eta * grad[0], weight_decay_step(w, grad, eta, lam, N)[1:])


@exercise.mistake
def clips_the_decay(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    """You keep the factor that shrinks w from going below zero. A step that is too long does carry
    w past zero, and is to be taken as it is."""
    return w * max(0, 1 - 2 * eta * lam / N) - eta * grad


@exercise.solution
def by_decay_factor(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    return w * (1 - 2 * eta * lam / N) - eta * grad


@exercise.solution
def by_full_gradient(w: Array, grad: Array, eta: float, lam: float, N: int) -> Array:
    w -= eta * (grad + 2 * lam / N * w)
    return w
