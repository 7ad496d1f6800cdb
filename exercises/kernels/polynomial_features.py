r"""The polynomial kernel's feature map

Write `polynomial_features(X, c, degree)`. It returns a matrix with one row $\phi(x)$ for each row
x of `X`, where $\phi$ is any map with

$$\phi(x)^T \phi(y) = (x^T y + c)^{degree}$$

for all points x and y. Your function is called on two sets of points separately, and the rows of
one result are multiplied with those of the other. So $\phi(x)$ must depend on x alone, and not on
the other rows. The products must be right to a millionth of the largest one, or of 1.

`X` has shape `(N, d)`, with N from 1 to 8 and d from 1 to 4. $c \ge 0$, and `degree` is a whole
number from 1 to 5. The order and the number of the features are yours to choose, up to 4,000.

Example: `polynomial_features(np.array([[3.]]), 2.0, 2)` may be `[[2., 6., 9.]]`, which is
$(c, \sqrt{2c}\, x, x^2)$.
"""

from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np

from exercises.kernels._matrices import are_close, expect_products, two_matrices
from grader import Draw, Exercise, Plot, expect
from reference.arrays import Array, with_bias
from reference.features import polynomial_features
from reference.kernels import polynomial_kernel
from reference.mercer import mercer_features

Pair = tuple[Array, Array]

exercise = Exercise(
    polynomial_features,
    topic="Kernels: the kernel method",
    cases=40,
    many_answers=True,
    free_shape=True,
)
exercise.example(np.array([[1.0, -2.0, 0.5, 1.5]]), np.eye(4)[:3] - 0.7, 0.3, 5)
exercise.example(np.array([[0.0, -2.0], [1.0, 3.0]]), np.array([[2.0, 1.0], [-1.0, 5.0]]), 0.0, 3)
exercise.example(np.array([[1.0], [2.0]]), np.array([[-3.0]]), 2.0, 2)
exercise.example(np.array([[1.0, 2.0]]), np.array([[-3.0, 1.0], [2.0, 2.0]]), 3.0, 1)
# Some features vanish on all of X, but not on Y.
exercise.example(np.array([[0.0, 2.0], [0.0, -1.0]]), np.array([[3.0, 1.0], [1.0, -2.0]]), 2.0, 2)


@exercise.calls
def on_two_sets(
    polynomial_features: Callable[..., Array], X: Array, Y: Array, c: float, degree: int
) -> Pair:
    return polynomial_features(X, c, degree), polynomial_features(Y, c, degree)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, float, int]:
    # The examples cover one coordinate, one point and degree 1, where mistakes look alike.
    d = draw.count(2, 4)
    X, Y = (draw.rng.uniform(-2, 2, (draw.count(2, 8), d)).round(1) + 0.0 for _ in range(2))
    return X, Y, 0.0 if draw.chance(0.1) else draw.number(0.1, 4), draw.count(2, 5)


def _expect_kernel(X: Array, Y: Array, c: float, degree: int, got: Pair, expected: Pair) -> None:
    """The reference's features stand in for the kernel, whose formula is an exercise too."""
    for yours, right in zip(got, expected, strict=True):
        expect(len(yours) == len(right), f"You return {len(yours)} rows for {len(right)} points.")
    A, B = got
    is_factored = all(are_close(F @ F.T, R @ R.T) for F, R in zip(got, expected, strict=True))
    mistake = "factors_the_sample" if is_factored else None
    expect(
        A.shape[1] == B.shape[1],
        f"You return {A.shape[1]} features for X and {B.shape[1]} for Y.",
        mistake=mistake,
    )
    K = expected[0] @ expected[1].T
    if not are_close(A @ B.T, K):
        yours, right = np.vstack(got), np.vstack(expected)
        mistake = mistake or _other_c(np.vstack([X, Y]), c, degree, yours)
        expect_products(A @ B.T, K, mistake or _symptom(c, yours, right))


def _other_c(points: Array, c: float, degree: int, yours: Array) -> str | None:
    """Read off the features' lengths which constant they were made for."""
    used = np.square(yours).sum(1) ** (1 / degree) - np.square(points).sum(1)
    if np.allclose(used, c):
        return None
    if np.allclose(used, 1):
        return "c_fixed_at_one"
    return "c_not_rooted" if np.allclose(used, c**2) else None


def _symptom(c: float, yours: Array, right: Array) -> str | None:
    """Look for each monomial among the columns, whatever their order and scale."""
    U, V = (F[:, F.any(0)] / np.linalg.norm(F[:, F.any(0)], axis=0) for F in (yours, right))
    are_alike = np.abs(V.T @ U) > 1 - 1e-9
    is_present = are_alike.any(1)
    if is_present.all():
        # For c = 0 the lower degrees have the factor 0. Otherwise a spare column is another fault.
        return "wrong_factors" if c == 0 or are_alike.any(0).all() else None
    if (np.abs(V.T) @ np.abs(U) > 1 - 1e-9).any(1).all():
        return "loses_signs"
    # The constant alone is in too many other maps to be a sign of anything.
    return "missing_monomials" if is_present.sum() > 1 else None


@exercise.check(points=2, when=lambda degree: degree <= 2)
def quadratic(X: Array, Y: Array, c: float, degree: int, got: Pair, expected: Pair) -> None:
    """Up to degree 2, the dot products of your features are the kernel"""
    _expect_kernel(X, Y, c, degree, got, expected)


@exercise.check(points=2, when=lambda degree: degree > 2)
def any_degree(X: Array, Y: Array, c: float, degree: int, got: Pair, expected: Pair) -> None:
    """Above degree 2, the dot products of your features are the kernel"""
    _expect_kernel(X, Y, c, degree, got, expected)


@exercise.picture
def products(got: Pair, expected: Pair) -> Plot | None:
    (A, B), K = got, expected[0] @ expected[1].T
    fits = A.shape[1] == B.shape[1] and (len(A), len(B)) == K.shape
    return two_matrices(A @ B.T, K) if fits else None


@exercise.mistake
def wrong_factors(X: Array, c: float, degree: int) -> Array:
    """You have every monomial, but not at the right scale. Multiplied out, the kernel holds each
    one with a multinomial coefficient and a power of c, and φ(x) and φ(y) each carry the square
    root of that factor. A constant coordinate, too, is multiplied by itself."""
    terms = combinations_with_replacement(with_bias(X).T, degree)
    return np.column_stack([np.prod(term, axis=0) for term in terms])


@exercise.mistake
def missing_monomials(X: Array, c: float, degree: int) -> Array:
    """Some monomials are missing. Multiply the kernel out: it holds the mixed products such as
    x₁x₂ and, for c > 0, every lower degree down to the constant."""
    return np.column_stack([np.full(len(X), c ** (degree / 2)), X**degree])


@exercise.mistake
def c_fixed_at_one(X: Array, c: float, degree: int) -> Array:
    """Where your features go wrong, they are those for c = 1. Use the c that you are given, even
    if it is 0: every term below the highest degree depends on it."""
    return polynomial_features(X, 1.0, degree)


@exercise.mistake
def c_not_rooted(X: Array, c: float, degree: int) -> Array:
    """Your features give the kernel with c² in place of c. The constant occurs in both φ(x) and
    φ(y), so each carries only its square root."""
    return polynomial_features(X, c**2, degree)


@exercise.mistake
def loses_signs(X: Array, c: float, degree: int) -> Array:
    """You have the size of every monomial, but not its sign, as when a coordinate's absolute value
    or the root of its square is taken. Only the coefficient belongs under the root."""
    return np.abs(polynomial_features(X, c, degree))


@exercise.mistake
def factors_the_sample(X: Array, c: float, degree: int) -> Array:
    """Your features fit together within one call, but not across two, as when the sample's own
    kernel matrix is factorised, or columns that vanish on it are dropped. φ must be one fixed
    function of the point."""
    return mercer_features(polynomial_kernel(X, X, c, degree))


@exercise.mistake(only=lambda degree: degree != 2)
def only_quadratic(X: Array, c: float, degree: int) -> Array:
    """Your map is right for degree 2, but not for every degree. In general there is a feature for
    each product of up to `degree` coordinates."""
    return polynomial_features(X, c, 2)


@exercise.solution
def by_tensor_power(X: Array, c: float, degree: int) -> list[Array]:
    rows = []
    for x in X:
        features = np.ones(1)
        for _ in range(degree):
            features = np.kron(features, np.append(x, c**0.5))
        rows.append(features)
    return rows


@exercise.solution
def by_binomial_theorem(X: Array, c: float, degree: int) -> Array:
    weights = (np.polynomial.Polynomial([c, 1]) ** degree).coef
    blocks = [np.sqrt(weight) * polynomial_features(X, 0.0, k) for k, weight in enumerate(weights)]
    return np.hstack(blocks)
