r"""Legendre features

Write `legendre_features(x, Q)`. For a vector `x` of shape `(N,)` it returns the matrix, of shape
`(N, Q + 1)`, whose row n is $L_0(x_n), \dots, L_Q(x_n)$. The Legendre polynomials start with
$L_0(x) = 1$ and $L_1(x) = x$, and go on by

$$(q + 1) L_{q+1}(x) = (2q + 1) x L_q(x) - q L_{q-1}(x).$$

N is from 1 to 12 and Q from 0 to 12. The entries of `x` lie between −2 and 2; use them as they are.

Example: `legendre_features(np.array([0.5, 1.]), 2)` is `[[1., 0.5, -0.125], [1., 1., 1.]]`.
"""

from collections.abc import Callable

import numpy as np

from grader import Draw, Exercise, Plot, expect
from reference.arrays import Array
from reference.regression import legendre_features

exercise = Exercise(legendre_features, topic="Regularization: the polynomial model", cases=60)
exercise.example(np.array([0.5, -1.0]), 0)
exercise.example(np.array([0.5, -1.0]), 1)
exercise.example(np.array([-1.5, 2.0]), 3)
exercise.example(np.array([0.3]), 12)
exercise.example(np.arange(-5, 6) / 5, 6)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, int]:
    reach = 2 if draw.chance(0.15) else 1
    return np.sort(draw.array(draw.count(1, 12), low=-reach, high=reach)), draw.count(0, 12)


def on_a_grid(legendre_features: Callable[..., Array], x: Array, Q: int) -> Array:
    return legendre_features(np.linspace(-1, 1, 13), Q)


@exercise.check(points=1, when=lambda Q: Q >= 2, calls=on_a_grid)
def orthogonal(Q: int, got: Array) -> None:
    """The polynomials are orthogonal on [−1, 1]"""
    # Thirteen values fix a polynomial of order 12, and the moments integrate it exactly.
    coefficients = np.linalg.solve(np.linspace(-1, 1, 13)[:, None] ** np.arange(13), got)
    powers = np.add.outer(np.arange(13), np.arange(13))
    integrals = coefficients.T @ (2 / (powers + 1) * (powers % 2 == 0)) @ coefficients
    for q in range(Q + 1):
        expect(integrals[q, q] > 0, f"Your column {q} vanishes.")
        for p in range(q):
            expect(
                abs(integrals[p, q]) <= 1e-4 * integrals[q, q],
                f"The product of your columns {p} and {q} integrates to {integrals[p, q]:.3g}.",
            )


exercise.matches("Orders 0 and 1 are right", points=0.5, when=lambda Q: Q <= 1)
exercise.matches("Orders 2 and above are right", points=1.5, when=lambda Q: Q >= 2)


@exercise.picture
def first_wrong_column(x: Array, got: Array, expected: Array) -> Plot | None:
    is_visible = np.abs(got - expected)[:, :7].max(axis=0) > 0.1
    if len(set(x)) < 9 or np.abs(x).max() > 1 or np.ptp(x) < 1.7 or not is_visible.any():
        return None
    q = int(is_visible.argmax())
    # The expected values fix the polynomial, so the kit needs no formula for it.
    grid = np.linspace(-1, 1, 60)
    curve = np.polyval(np.polyfit(x, expected[:, q], q), grid)
    return (
        Plot(f"Your column {q} should lie on the Legendre polynomial of order {q}", "x", "value")
        .curve(grid, curve, f"the polynomial of order {q}", "expected")
        .points(x, got[:, q], f"your column {q}", "yours")
    )


@exercise.mistake
def monomials(x: Array, Q: int) -> Array:
    """You return the powers 1, x, x², …. They span the same polynomials, but are not orthogonal,
    so a penalty on their weights means something else."""
    return np.vander(x, Q + 1, increasing=True)


@exercise.mistake
def one_order_short(x: Array, Q: int) -> Array:
    """You stop at order Q − 1. The orders 0 to Q make Q + 1 columns."""
    return legendre_features(x, Q)[:, :-1]


@exercise.mistake
def no_constant(x: Array, Q: int) -> Array:
    """You leave out L₀ = 1. It is the first column, and carries the bias."""
    return legendre_features(x, Q)[:, 1:]


@exercise.mistake
def transposed(x: Array, Q: int) -> Array:
    """Your matrix is transposed. Each point has a row, and each order a column."""
    return legendre_features(x, Q).T


@exercise.mistake
def shifted_recurrence(x: Array, Q: int) -> Array:
    """Your index is off by one in the recurrence. Its factors use q where it yields the order
    q + 1: for L₂ they are 2, 3 and 1."""
    L = [np.ones_like(x), x]
    for q in range(2, Q + 1):
        L.append(((2 * q + 1) * x * L[-1] - q * L[-2]) / (q + 1))
    return np.column_stack(L[: Q + 1])


@exercise.mistake
def orthonormal(x: Array, Q: int) -> Array:
    """You scale each polynomial to unit norm. Here the scale is set by L_q(1) = 1."""
    Z: Array = legendre_features(x, Q) * np.sqrt(np.arange(Q + 1) + 0.5)
    return Z


@exercise.mistake(only=lambda Q: Q == 0)
def assumes_order_one(x: Array, Q: int) -> Array:
    """Only Q = 0 goes wrong. The recurrence starts from two columns, but then just L₀ is wanted."""
    return legendre_features(x, max(Q, 1))


@exercise.mistake(only=lambda x: np.abs(x).max() > 1)
def clips(x: Array, Q: int) -> Array:
    """Only points outside [−1, 1] go wrong. Polynomials are defined there too, so leave x alone."""
    return legendre_features(x.clip(-1, 1), Q)


@exercise.solution
def by_recurrence(x: Array, Q: int) -> Array:
    L = [np.ones_like(x), x]
    for q in range(1, Q):
        L.append(((2 * q + 1) * x * L[q] - q * L[q - 1]) / (q + 1))
    return np.column_stack(L[: Q + 1])


@exercise.solution
def by_rodrigues(x: Array, Q: int) -> Array:
    base = np.polynomial.Polynomial([-1, 0, 1])
    L = [(base**q).deriv(q) for q in range(Q + 1)]
    return np.column_stack([p(x) / p(1) for p in L])
