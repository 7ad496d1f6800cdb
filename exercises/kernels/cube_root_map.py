r"""Straightening a cubic boundary

Points on the two sides of the curve $x_2 = x_1^3$ cannot be separated by a line, but they can after
the map $(x_1, x_2) \to (x_1, x_2^{1/3})$.

Write `cube_root_map(X)`, which applies it to each row of `X`. Both `X` and the result have shape
`(N, 2)`, with N from 1 to 12. $x_2$ may be zero, tiny or negative; the root is always the real one.

Example: `cube_root_map(np.array([[1., -8.], [2., 27.]]))` is `[[1., -2.], [2., 3.]]`.
"""

import math

import numpy as np

from grader import Draw, Exercise, Plot, expect
from reference.arrays import Array
from reference.features import cube_root_map

exercise = Exercise(cube_root_map, topic="Kernels: data that no line separates", cases=40)
exercise.example(np.array([[2.0, 0.0], [0.0, 2e-9]]))
exercise.example(np.array([[-1.0, 5000.0]]))
exercise.example(np.array([[3.0, -8.0]]))


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array]:
    N = draw.count(1, 12)
    return (np.column_stack([draw.array(N), draw.array(N, low=draw.choice([0, -9, -9]), high=9)]),)


@exercise.tolerance
def tolerance(expected: Array) -> Array:
    return 1e-6 * np.abs(expected) + 1e-8


def expect_mapped(got: Array, expected: Array) -> None:
    """An exponent cut off after any number of digits is the mistake `rounded_exponent`."""
    excess = np.abs(got - expected) - tolerance(expected)
    n, i = divmod(int(excess.argmax()), 2)
    sizes, roots = np.abs(got[:, 1]), np.abs(expected[:, 1])
    is_rounded = any(np.allclose(sizes, roots ** (1 - 0.1**k), 1e-9, 0) for k in range(1, 7))
    expect(
        excess[n, i] <= 0,
        f"Entry [{n}, {i}] of your answer is {got[n, i]:.8g}, but should be {expected[n, i]:.8g}.",
        mistake="rounded_exponent" if is_rounded and not np.allclose(sizes, roots, 1e-9) else None,
    )


@exercise.check(points=1, when=lambda X: X[:, 1].min() >= 0)
def not_negative(got: Array, expected: Array) -> None:
    """The map is right for x₂ ≥ 0"""
    expect_mapped(got, expected)


@exercise.check(points=1, when=lambda X: X[:, 1].min() < 0)
def negative(got: Array, expected: Array) -> None:
    """A negative x₂ has a negative root"""
    expect_mapped(got, expected)


@exercise.picture
def mapped_points(got: Array, expected: Array) -> Plot | None:
    if len(got) < 5 or (np.abs(got - expected) <= 0.05 * np.ptp(expected, axis=0)).all():
        return None
    return (
        Plot("Where your map sends the points, and where they belong", "first", "second")
        .points(expected[:, 0], expected[:, 1], "expected", "expected")
        .points(got[:, 0], got[:, 1], "yours", "yours")
    )


@exercise.mistake
def fractional_power(X: Array) -> Array:
    """You raise x₂ to the power 1/3, which numpy turns into NaN for a negative number. The real
    cube root exists there: it is an odd function."""
    return np.column_stack([X[:, 0], X[:, 1] ** (1 / 3)])


@exercise.mistake
def loses_the_sign(X: Array) -> Array:
    """You take the root of |x₂| and do not put the sign back, which folds the plane in half."""
    return np.column_stack([X[:, 0], np.cbrt(np.abs(X[:, 1]))])


@exercise.mistake
def roots_both(X: Array) -> Array:
    """You take the root of both coordinates. x₁ stays as it is."""
    return np.cbrt(X)


@exercise.mistake
def divides_by_three(X: Array) -> Array:
    """You divide x₂ by 3. A power binds more tightly than a division, so the exponent 1/3 needs
    brackets."""
    return np.column_stack([X[:, 0], X[:, 1] ** 1 / 3])


@exercise.mistake
def rounded_exponent(X: Array) -> Array:
    """Your exponent is a decimal such as 0.33 or 0.333333, which is only near a third. The error
    grows as |x₂| moves away from 1, so let Python divide 1 by 3."""
    return np.column_stack([X[:, 0], np.sign(X[:, 1]) * np.abs(X[:, 1]) ** 0.333])


@exercise.mistake
def cubes(X: Array) -> Array:
    """You cube x₂. The map undoes the cube in x₂ = x₁³, so it takes the root."""
    return np.column_stack([X[:, 0], X[:, 1] ** 3])


@exercise.mistake(only=lambda X: X[:, 1].min() < 0)
def wrong_root_of_negatives(X: Array) -> Array:
    """Only a negative x₂ goes wrong. A power of 1/3 then gives a complex root, and the real part
    of that is not the real root: the cube root of −8 is −2."""
    return np.column_stack([X[:, 0], ((X[:, 1] + 0j) ** (1 / 3)).real])


@exercise.mistake(only=lambda X: np.abs(X[:, 1]).min() < 1e-6)
def breaks_at_zero(X: Array) -> Array:
    """Only an x₂ at or near zero goes wrong. Do not divide by it, take its logarithm or add a
    safety constant: the cube root of 0 is 0."""
    return np.column_stack([X[:, 0], np.cbrt(X[:, 1] + 1e-12)])


@exercise.solution
def by_sign(X: Array) -> list[tuple[float, float]]:
    return [(x1, math.copysign(abs(x2) ** (1 / 3), x2)) for x1, x2 in X]


@exercise.solution
def in_place(X: Array) -> Array:
    X[:, 1] = np.cbrt(X[:, 1])
    return X
