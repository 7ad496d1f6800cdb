r"""Kernel ridge regression

Ridge regression on features $\Phi$ needs only their Gram matrix $K = \Phi \Phi^T$. Its weights are
$w = \Phi^T a$, where the dual coefficients $a$ satisfy

$$(K + \lambda I) a = y.$$

Write `kernel_ridge(K, y, lam)`, which returns $a$, of shape `(N,)`. `K` has shape `(N, N)` and is
positive semi-definite, `y` has shape `(N,)`, and N is from 1 to 10. `lam` is $\lambda \ge 0$, and
`K` may be singular unless $\lambda = 0$. λ may be tiny or huge and `K` tiny, so add no safety
constant and do not round.

Example: `kernel_ridge(np.array([[1., 0.], [0., 4.]]), np.array([4., 5.]), 1.0)` is `[2., 1.]`.
"""

import numpy as np
from numpy.typing import ArrayLike

from exercises.kernels._matrices import draw_gram, is_singular
from grader import Draw, Exercise, expect
from reference.arrays import Array
from reference.dual import kernel_ridge

TINY = np.array([[3e-7, 1e-7], [1e-7, 4e-7]])

exercise = Exercise(kernel_ridge, topic="Kernels: the kernel method", cases=50)
exercise.example(np.array([[2.0]]), np.array([3.0]), 4.0)
exercise.example(np.ones((2, 2)), np.array([1.0, -2.0]), 1e-4)
exercise.example(np.array([[2.0, 1.0], [1.0, 3.0]]), np.array([1.0, -2.0]), 7e4)
exercise.example(TINY, np.array([1.0, -2.0]), 0.0)
exercise.example(TINY, np.array([1.0, -2.0]), 8e-9)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, float]:
    K = draw_gram(draw, draw.count(2, 10))
    is_exact = np.linalg.eigvalsh(K)[0] > 0.01 and draw.chance(0.3)
    return K, draw.array(len(K)), 0.0 if is_exact else draw.number(0.01, 100, log=True)


@exercise.tolerance
def tolerance(K: Array, y: Array, lam: float) -> float:
    # What a residual of 2e-5·‖y‖ can do to a. Iterative solvers stop at half of that.
    return float(2e-5 * np.linalg.norm(y) / (np.linalg.eigvalsh(K)[0] + lam))


exercise.matches("With λ = 0 the fit Ka is exactly y", points=0.5, when=lambda lam: lam == 0)
exercise.matches(
    "The coefficients are right for 0 < λ < 1",
    points=0.5,
    when=lambda K, lam: 0 < lam < 1 and not is_singular(K),
)


# A small λ that has no effect may only have been cut off, so only a large one shows it missing.
@exercise.check(points=1, when=lambda K, lam: lam >= 1 and not is_singular(K))
def penalised(K: Array, y: Array, lam: float, got: Array, expected: Array) -> None:
    """The coefficients are right for λ ≥ 1"""
    n = np.abs(got - expected).argmax()
    expect(
        abs(got[n] - expected[n]) <= tolerance(K, y, lam),
        f"a[{n}] is {got[n]:.7g}, but should be {expected[n]:.7g}.",
        mistake="no_penalty" if np.allclose(K @ got, y, rtol=1e-9, atol=1e-9) else None,
    )


exercise.matches("The coefficients are right for a singular K", points=1, when=is_singular)


@exercise.mistake
def no_penalty(K: Array, y: Array, lam: float) -> Array:
    """λ has no effect on your coefficients: you solve Ka = y, which fits the noise as well. The
    penalty adds λ to the diagonal of K."""
    return np.linalg.pinv(K, rtol=1e-12) @ y


@exercise.mistake
def lambda_times_n(K: Array, y: Array, lam: float) -> Array:
    """You add λN to the diagonal, as for an error that is a mean beside a penalty that is not. In
    this course both are divided by N."""
    return kernel_ridge(K, y, lam * len(K))


@exercise.mistake
def lambda_over_n(K: Array, y: Array, lam: float) -> Array:
    """You add λ/N to the diagonal. The objective's two factors 1/N have cancelled already."""
    return kernel_ridge(K, y, lam / len(K))


@exercise.mistake
def kernel_as_features(K: Array, y: Array, lam: float) -> Array:
    """You run ordinary ridge regression with K in the place of Z, which penalises aᵀa. K holds
    the dot products already, and the penalty wᵀw is aᵀKa."""
    return kernel_ridge(K @ K, K @ y, lam)


@exercise.mistake
def returns_predictions(K: Array, y: Array, lam: float) -> Array:
    """You return the fitted values Ka. The coefficients a themselves are wanted."""
    return K @ kernel_ridge(K, y, lam)


@exercise.mistake
def lambda_in_every_entry(K: Array, y: Array, lam: float) -> ArrayLike:
    """You add λ to every entry of K. λI changes only the diagonal."""
    return np.linalg.solve(K + lam, y)


@exercise.mistake
def drops_the_null_space(K: Array, y: Array, lam: float) -> Array:
    """For a singular K you lose the part of y that K sends to zero. The predictions are the same,
    but the equation for a no longer holds: there, λ alone has to account for y."""
    return np.linalg.pinv(K, rtol=1e-12) @ K @ kernel_ridge(K, y, lam)


@exercise.mistake(only=lambda K, lam: 0 < lam < 0.01 or lam > 100 or 0 < K.max() < 1e-6)
def loses_precision(K: Array, y: Array, lam: float) -> Array:
    """You go wrong only where λ is tiny or huge, or K is tiny. Look for a constant added to λ, a
    cut-off for a small λ, determinant or eigenvalue, or a rounded result."""
    return kernel_ridge(K, y, lam + 1e-8)


@exercise.mistake
def subtracts_penalty(K: Array, y: Array, lam: float) -> Array:
    """You subtract λ from the diagonal. A penalty adds to it."""
    return np.linalg.pinv(K - lam * np.eye(len(K))) @ y


@exercise.solution
def by_inverse(K: Array, y: Array, lam: float) -> Array:
    return np.linalg.inv(K + lam * np.eye(len(K))) @ y


@exercise.solution
def by_eigenvectors(K: Array, y: Array, lam: float) -> Array:
    values, vectors = np.linalg.eigh(K)
    a: Array = vectors @ (vectors.T @ y / (values + lam))
    return a
