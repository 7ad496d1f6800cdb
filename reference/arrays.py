"""Array types, the sign convention and the domain checks that every topic shares."""

import math
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.int64]


def sign(values: ArrayLike) -> Labels:
    """+1 where v > 0 and −1 elsewhere, so that zero is labelled too.

    >>> sign([-2.0, 0.0, 0.5])
    array([-1, -1,  1])
    """
    return np.where(np.greater(values, 0), 1, -1).astype(np.int64)


def with_bias(X: Array) -> Array:
    """[1 X]: each point with the leading coordinate 1 that the bias multiplies."""
    return np.column_stack([np.ones(len(X)), X])


def as_array(values: ArrayLike, name: str, *shape: int | None) -> Array:
    """`values` as finite floats of this shape, in which None stands for any positive length."""
    array = np.asarray(values, dtype=np.float64)
    if array.ndim != len(shape) or any(
        size == 0 if wanted is None else size != wanted
        for size, wanted in zip(array.shape, shape, strict=True)
    ):
        expected = str(shape).replace("None", "1 or more")
        raise ValueError(f"{name} must have shape {expected}, not {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite")
    return array


def as_matrix(values: ArrayLike, name: str, columns: int | None = None) -> Array:
    """`values` as a finite matrix, with this many columns if a number is given."""
    return as_array(values, name, None, columns)


def as_square(values: ArrayLike, name: str) -> Array:
    """`values` as a finite square matrix."""
    matrix = as_matrix(values, name)
    return as_matrix(matrix, name, len(matrix))


def as_labels(values: ArrayLike, name: str, *shape: int | None) -> Labels:
    """`values` as integers ±1 of this shape."""
    array = as_array(values, name, *shape)
    if not (np.abs(array) == 1).all():
        raise ValueError(f"{name} must hold only the labels +1 and -1")
    return array.astype(np.int64)


def as_count(value: object, name: str, least: int = 0) -> int:
    """`value` as a Python integer, which cannot overflow, of at least `least`."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be an integer of at least {least}, not {value!r}")
    return int(value)


def check_positive(value: float, name: str) -> None:
    """Refuse anything but a finite number above zero."""
    if not 0 < value < math.inf:
        raise ValueError(f"{name} must be positive and finite, not {value}")


def check_nonnegative(value: float, name: str) -> None:
    """Refuse anything but zero or a finite number above it."""
    if not 0 <= value < math.inf:
        raise ValueError(f"{name} must be at least 0 and finite, not {value}")


def check_finite(value: float, name: str) -> None:
    """Refuse infinities and NaN."""
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}")


def rounding_level(matrix: Array, singular_values: Array) -> float:
    """The size up to which a computed singular value of `matrix` cannot be told from zero."""
    return float(max(matrix.shape) * np.finfo(np.float64).eps * singular_values.max())


def solve_invertible(matrix: Array, target: ArrayLike, name: str) -> Array:
    """matrix⁻¹·target by factorisation, refusing a matrix that is singular up to rounding."""
    if np.linalg.matrix_rank(matrix) < len(matrix):
        raise ValueError(f"{name} must be invertible")
    return np.linalg.solve(matrix, np.asarray(target, dtype=np.float64)).astype(np.float64)
