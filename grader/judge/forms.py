"""Bring an answer into the form of the reference's, and find where the two differ."""

import cmath
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.judge.display import describe, literal
from grader.results.record import FailureKind
from grader.values import Sparse, Table

IMAGINARY_NOISE = 1e-7


class WrongForm(Exception):
    """An answer of the wrong type or shape, or one that is not finite."""

    def __init__(self, kind: FailureKind, found: str, wanted: str) -> None:
        self.kind, self.found, self.wanted = kind, found, wanted


def conform(got: Any, like: Any, free_shape: bool = False) -> Any:
    """`got` as the same type and shape as `like`, if it can honestly be read so."""
    if isinstance(like, np.ndarray):
        return _array(got, like, free_shape)
    if like is None or isinstance(like, str):
        if type(got) is type(like):
            return got
    elif isinstance(like, bool | int | float | complex):
        return _number(got, like)
    elif isinstance(like, list | tuple):
        return _sequence(got, like, free_shape)
    elif isinstance(like, set):
        with suppress(TypeError):
            if (items := _items(got)) is not None:
                return set(items)
    elif isinstance(like, dict) and isinstance(got, dict):
        if got.keys() == like.keys():
            return {key: conform(got[key], like[key], free_shape) for key in like}
        if free_shape and like:
            return {key: conform(got[key], next(iter(like.values())), True) for key in got}
        raise WrongForm(
            "shape", f"the keys {literal([*got])[:200]}", f"the keys {literal([*like])}"
        )
    elif isinstance(like, Sparse):
        return Sparse(_array(got, like.dense, free_shape), like.layout)
    elif isinstance(like, Table):
        return _table(got, like, free_shape)
    raise WrongForm("type", describe(got), describe(like))


def _items(got: Any) -> list[Any] | None:
    if isinstance(got, Table) and got.is_series and got.columns:
        got = got.columns[0]
    if isinstance(got, np.ndarray):
        got = got.ravel() if got.ndim == 2 and 1 in got.shape else got
        return got.tolist() if got.ndim == 1 else list(got) if got.ndim else None
    return list(got) if isinstance(got, list | tuple | set) else None


def _sequence(got: Any, like: list[Any] | tuple[Any, ...], free_shape: bool) -> Any:
    items = None if isinstance(got, set) else _items(got)
    if items is None:
        raise WrongForm("type", describe(got), describe(like))
    if free_shape and isinstance(like, list):
        return [conform(item, like[0], True) for item in items] if like else items
    if len(items) != len(like):
        raise WrongForm("shape", describe(got), describe(like))
    return type(like)(conform(a, b, free_shape) for a, b in zip(items, like, strict=True))


def _number(got: Any, like: complex) -> Any:
    if isinstance(got, np.ndarray) and got.size == 1:
        got = got.item()
    if isinstance(got, complex) and not isinstance(like, complex):
        got = _real(np.array(got)).item()
    if isinstance(like, bool):
        if isinstance(got, int | float) and got in (0, 1):
            return bool(got)
        raise WrongForm(
            "type", literal(got)[:40] if type(got) is int else describe(got), "True or False"
        )
    if isinstance(got, bool) or not isinstance(got, int | float | complex):
        raise WrongForm("type", describe(got), "a number")
    if isinstance(got, int) and not isinstance(like, int):
        got = float(got) if got.bit_length() < 1024 else math.inf
    if (
        not isinstance(got, int)
        and not cmath.isfinite(got)
        and (isinstance(like, int) or cmath.isfinite(like))
    ):
        raise WrongForm("not finite", str(got), "a finite number")
    if isinstance(like, int) and isinstance(got, float) and got.is_integer():
        return int(got)
    return got


def _array(got: Any, like: Any, free_shape: bool) -> Any:
    array = got if isinstance(got, np.ndarray) else _as_array(got)
    if array is None:
        raise WrongForm("type", describe(got), "an array" if free_shape else describe(like))
    if array.shape != like.shape:
        found = f"an array of shape {array.shape}" if array.ndim else "a single number"
        if like.ndim == 1 and (array.ndim == 0 or (array.ndim == 2 and 1 in array.shape)):
            array = array.ravel()
        if free_shape and array.ndim != like.ndim:
            raise WrongForm("shape", found, f"an array with {like.ndim} dimensions")
        if not free_shape and array.shape != like.shape and (array.size or like.size):
            raise WrongForm("shape", found, describe(like))
        array = array if free_shape else array.reshape(like.shape)
    if array.dtype.kind == "c" and like.dtype.kind != "c":
        array = _real(array)
    if array.dtype.kind in "fc" and not np.isfinite(array).all() and np.isfinite(like).all():
        raise WrongForm("not finite", "NaN or infinity", "an array of finite numbers")
    if array.dtype != like.dtype:
        exact = array.astype(like.dtype)
        return exact if like.dtype.kind in "fc" or (exact == array).all() else array.astype(float)
    return array


def _as_array(got: Any) -> Any:
    """Nested lists and other libraries' containers as an array of numbers, or None."""
    if isinstance(got, Sparse):
        return got.dense
    with suppress(ValueError, TypeError, OverflowError, IndexError):
        if isinstance(got, Table):
            array = np.array(got.columns[0]) if got.is_series else np.array(got.columns).T
        else:
            array = np.array(got)
        if array.dtype.kind == "O" and all(type(item) in (int, float) for item in array.flat):
            array = array.astype(float)
        if array.dtype.kind in "biufc":
            return array
    return None


def _real(array: Any) -> Any:
    """A general eigenvalue routine returns complex numbers even where all of them are real."""
    if array.size and not np.abs(array.imag).max() <= IMAGINARY_NOISE * np.abs(array).max():
        raise WrongForm("type", "complex numbers", "real ones")
    return array.real


def _table(got: Any, like: Table, free_shape: bool) -> Table:
    """Columns are matched by name. Row labels count, unless the reference merely numbers them."""
    is_numbered = like.index == list(range(len(like.index)))
    if like.is_series and is_numbered and not isinstance(got, Table):
        got = Table(like.names, like.index, [got], True)
    if not isinstance(got, Table) or got.is_series != like.is_series:
        raise WrongForm("type", describe(got), describe(like))
    names = list(map(literal, like.names if like.is_series else got.names))
    if sorted(names) != sorted(map(literal, like.names)) or len(got.columns) != len(names):
        raise WrongForm("shape", f"the columns {literal(got.names)[:200]}", literal(like.names))
    if not free_shape and len(got.index) != len(like.index):
        raise WrongForm("shape", f"a table of {len(got.index)} rows", f"one of {len(like.index)}")
    if not free_shape and not is_numbered and literal(got.index) != literal(like.index):
        raise WrongForm("shape", f"the row labels {literal(got.index)[:200]}", literal(like.index))
    columns = [
        conform(got.columns[names.index(literal(name))], column, free_shape)
        for name, column in zip(like.names, like.columns, strict=True)
    ]
    if free_shape and any(len(column) != len(got.index) for column in columns):
        raise WrongForm("shape", "columns of different lengths", describe(like))
    return Table(like.names, got.index if free_shape else like.index, columns, like.is_series)


@dataclass(frozen=True)
class Difference:
    """The first place at which two values of one form differ."""

    path: tuple[Any, ...]
    got: Any
    expected: Any
    tolerance: float = 0


def first_difference(got: Any, expected: Any, tolerance: Any) -> Difference | None:
    """None if `got`, which has been conformed, is within the tolerance. Whole numbers are exact."""
    if isinstance(expected, np.ndarray):
        allowed = tolerance if expected.dtype.kind in "fc" else 0
        close = (
            (got == expected) if expected.dtype.kind not in "fc" else abs(got - expected) <= allowed
        )
        if close.all():
            return None
        close = close | (got == expected) | ((got != got) & (expected != expected))
        if close.all():
            return None
        at = tuple(map(int, np.unravel_index(close.argmin(), close.shape)))
        limit = float(np.broadcast_to(allowed, close.shape)[at])
        return Difference(at, got[at].item(), expected[at].item(), limit)
    if isinstance(expected, float | complex):
        is_same = got == expected or (got != got and expected != expected)
        if is_same or abs(got - expected) <= tolerance:
            return None
        return Difference((), got, expected, float(tolerance))
    if isinstance(expected, Sparse):
        return first_difference(got.dense, expected.dense, tolerance)
    if isinstance(expected, Table):
        got, expected = (dict(zip(t.names, t.columns, strict=True)) for t in (got, expected))
    if isinstance(expected, list | tuple | dict):
        for key in expected if isinstance(expected, dict) else range(len(expected)):
            if found := first_difference(got[key], expected[key], part_of(tolerance, key)):
                return Difference((key, *found.path), found.got, found.expected, found.tolerance)
        return None
    return None if got == expected else Difference((), got, expected)


def part_of(tolerance: Any, key: Any) -> Any:
    """One number serves as the tolerance of every part."""
    return tolerance[key] if isinstance(tolerance, list | tuple | dict) else tolerance


def leaves(value: Any) -> Iterator[Any]:
    """The arrays, numbers and other single things inside a value."""
    match value:
        case list() | tuple() | set():
            for item in value:
                yield from leaves(item)
        case dict():
            yield from leaves(list(value.values()))
        case Table():
            yield from leaves(value.columns)
        case Sparse():
            yield value.dense
        case _:
            yield value


def magnitude(value: Any) -> float:
    """The largest finite entry that is not a whole-number type, in absolute value."""
    largest = 0.0
    for leaf in leaves(value):
        if isinstance(leaf, float | complex):
            largest = max(largest, abs(leaf) if cmath.isfinite(leaf) else 0.0)
        elif isinstance(leaf, np.ndarray) and leaf.dtype.kind in "fc":
            sizes = abs(leaf)
            largest = max(largest, float(sizes.max(initial=0, where=np.isfinite(sizes))))
    return largest
