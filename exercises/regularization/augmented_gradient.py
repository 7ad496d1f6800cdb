r"""The gradient of the augmented error

Write `augmented_gradient(Z, y, w, lam)`. It returns the gradient at `w`, of shape `(d,)`, of

$$\frac{1}{N} \|Zw - y\|^2 + \frac{\lambda}{N} w^T w.$$

Keep every constant factor. `Z` has shape `(N, d)`, `y` has shape `(N,)`, `w` has shape `(d,)`, and
`lam` is $\lambda \ge 0$. N is from 1 to 20 and d from 1 to 8. Every weight is penalised. Add no
column of ones, and do not round.

Example: with `Z = np.array([[1.], [1.]])` and `y = np.array([0., 4.])`,
`augmented_gradient(Z, y, np.array([1.]), 3.0)` is `[1.]`.
"""

import numpy as np

from exercises.regularization._samples import sample_with_weights
from grader import Draw, Exercise, expect
from reference.arrays import Array, with_bias
from reference.decay import augmented_gradient

exercise = Exercise(augmented_gradient, topic="Regularization: the ridge solution", cases=50)
exercise.example(np.array([[0.003], [0.001]]), np.array([0.002, 0.001]), np.array([0.07]), 1e-5)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, Array, float]:
    Z, y, w = sample_with_weights(draw)
    lam = 0.0 if draw.chance(0.15) else draw.number(0.01, 100, log=True)
    draw.assume(np.abs(augmented_gradient(Z, y, w, lam)).max() > 0.05)
    return Z, y, w, lam


@exercise.tolerance
def tolerance(Z: Array, y: Array, w: Array, lam: float) -> float:
    # The size of the terms before they cancel. Finite differences get five digits of that.
    terms = np.abs(Z).T @ (np.abs(Z) @ np.abs(w) + np.abs(y)) + lam * np.abs(w)
    return float(2e-5 * terms.max() / len(Z))


@exercise.check(points=1)
def direction(got: Array, expected: Array) -> None:
    """The gradient points where the objective rises fastest"""
    cosine = got @ expected / (np.linalg.norm(got) * np.linalg.norm(expected) or 1.0)
    angle = np.degrees(np.arccos(np.clip(cosine, -1, 1)))
    expect(angle <= 0.1, f"Your vector is {angle:.3g}° away from that direction.")


exercise.matches("The gradient is right for λ = 0", points=1, when=lambda lam: lam == 0)
exercise.matches("The gradient is right for λ > 0", points=1, when=lambda lam: lam > 0)


@exercise.mistake
def no_penalty(Z: Array, y: Array, w: Array, lam: float) -> Array:
    """You return the gradient of the training error alone. The penalty depends on w too."""
    return augmented_gradient(Z, y, w, 0.0)


@exercise.mistake
def no_factor_two(Z: Array, y: Array, w: Array, lam: float) -> Array:
    """Your gradient is half the true one, as for a halved loss. Each square brings a factor 2."""
    return augmented_gradient(Z, y, w, lam) / 2


@exercise.mistake
def not_divided(Z: Array, y: Array, w: Array, lam: float) -> Array:
    """You drop the factor 1/N, which both terms of the objective carry."""
    return augmented_gradient(Z, y, w, lam) * len(Z)


@exercise.mistake
def only_the_condition(Z: Array, y: Array, w: Array, lam: float) -> Array:
    """You return the left side of the condition for a minimum. The factor 2/N was cancelled there,
    but it is part of the gradient."""
    return augmented_gradient(Z, y, w, lam) * len(Z) / 2


@exercise.mistake
def penalty_not_divided(Z: Array, y: Array, w: Array, lam: float) -> Array:
    """Your penalty contributes 2λw. It enters the objective with λ/N, so N divides it too."""
    return augmented_gradient(Z, y, w, lam * len(Z))


@exercise.mistake
def penalty_halved(Z: Array, y: Array, w: Array, lam: float) -> Array:
    """The penalty's share lacks a factor 2. wᵀw is a sum of squares, and its gradient is 2w."""
    return augmented_gradient(Z, y, w, lam / 2)


@exercise.mistake
def unpenalised_bias(Z: Array, y: Array, w: Array, lam: float) -> Array:
    """Entry 0 has no share of the penalty. In this course the bias is penalised like the rest."""
    return np.append(augmented_gradient(Z, y, w, 0.0)[0], augmented_gradient(Z, y, w, lam)[1:])


@exercise.mistake
def residual_reversed(Z: Array, y: Array, w: Array, lam: float) -> Array:
    """The error's share has the wrong sign. If you write the residual as y − Zw, the chain rule
    brings a minus."""
    return augmented_gradient(Z, y, w, lam) - 2 * augmented_gradient(Z, y, w, 0.0)


@exercise.mistake
def lecture_misprint(Z: Array, y: Array, w: Array, lam: float) -> Array:
    """You use ZᵀZ(w − y), which is a misprint on the slide: w and y do not even have the same
    length. It is the predictions Zw that are compared with y."""
    return 2 / len(Z) * (Z.T @ Z @ (w - y) + lam * w)


@exercise.mistake
def column_against_vector(Z: Array, y: Array, w: Array, lam: float) -> Array:
    """You add a column of shape (d, 1) to a vector of shape (d,), and numpy broadcasts them to a
    d × d matrix. Keep everything one-dimensional."""
    return augmented_gradient(Z, y, w, 0.0)[:, None] + 2 * lam / len(Z) * w


@exercise.mistake
def adds_ones(Z: Array, y: Array, w: Array, lam: float) -> Array:
    """You add a column to Z, which then has one more than there are weights. Use Z as it is."""
    return 2 / len(Z) * (with_bias(Z).T @ (with_bias(Z) @ w - y) + lam * w)


@exercise.mistake
def library_penalty(Z: Array, y: Array, w: Array, lam: float) -> Array:
    """Your penalty contributes λw, which is the gradient of (λ/2)·wᵀw. Here it is (λ/N)·wᵀw."""
    return augmented_gradient(Z, y, w, lam * len(Z) / 2)


@exercise.solution
def by_formula(Z: Array, y: Array, w: Array, lam: float) -> Array:
    return 2 / len(Z) * (Z.T @ (Z @ w - y) + lam * w)


@exercise.solution
def by_differences(Z: Array, y: Array, w: Array, lam: float) -> list[float]:
    def objective(v: Array) -> float:
        return float(np.mean((Z @ v - y) ** 2) + lam / len(Z) * v @ v)

    return [(objective(w + h) - objective(w - h)) / 2e-6 for h in 1e-6 * np.eye(len(w))]
