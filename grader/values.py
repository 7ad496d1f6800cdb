"""Plain data as bytes: the only form in which arguments and answers are stored or sent.

`encode` flattens whatever a student returns. `decode` trusts nothing and runs nothing: tables,
sparse matrices and functions come back as inert records, which `live` turns into the real thing.
"""

from __future__ import annotations

import numbers
import sys
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from msgspec import DecodeError, msgpack

from grader.sandbox.limits import MAX_ANSWER

MAX_DEPTH = 32
MAX_ENTRIES = 2**23
MAX_MESSAGE = 500
DTYPES = frozenset(
    ["|b1", "|i1", "|u1", "<i2", "<u2", "<i4", "<u4", "<i8", "<f4", "<f8", "<c8", "<c16"]
)


class Malformed(ValueError):
    """Bytes that `encode` did not write, or a value that it cannot write."""


@dataclass(frozen=True)
class Opaque:
    """A value that is not plain data, described in words."""

    description: str


@dataclass(frozen=True)
class Raised:
    """What a call raised, and the innermost line of the student's own code that it passed."""

    kind: str
    message: str
    name: str = ""
    filename: str = ""
    line: int = 0


@dataclass(frozen=True)
class Table:
    """A pandas DataFrame, or a Series as its one column."""

    names: list[Any]
    index: list[Any]
    columns: list[Any]
    is_series: bool


@dataclass(frozen=True)
class Sparse:
    """A scipy sparse matrix."""

    dense: Any
    layout: str


@dataclass(frozen=True)
class Function:
    """A function that is passed as an argument: its source, and its leading arguments."""

    name: str
    source: str
    bound: list[Any]


RECORDS: dict[str, tuple[type, tuple[type, ...]]] = {
    "Opaque": (Opaque, (str,)),
    "Raised": (Raised, (str, str, str, str, int)),
    "Table": (Table, (list, list, list, bool)),
    "Sparse": (Sparse, (np.ndarray, str)),
    "Function": (Function, (str, str, list)),
}
_encode = msgpack.Encoder().encode
_decode = msgpack.Decoder().decode


def encode(value: object) -> bytes:
    return _encode(_flatten(value, 0))


def decode(data: bytes, *, functions: bool = False) -> Any:
    """The value in `data`. Only the course's own arguments may hold `functions`."""
    try:
        return _build(_decode(data), 0, functions)
    except (DecodeError, ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise Malformed(str(error)) from error


def decode_reply(data: bytes) -> Any:
    """The value in bytes that a worker sent, whatever they are."""
    try:
        return decode(data if len(data) <= MAX_ANSWER else b"")
    except Malformed:
        return Opaque("something that is not plain data")


def live(value: Any) -> Any:
    """A private, writable copy of a decoded value, made of the objects that code expects."""
    match value:
        case np.ndarray():
            return value.copy()
        case list() | tuple() | set():
            return type(value)(map(live, value))
        case dict():
            return {key: live(item) for key, item in value.items()}
        case Table(names, index, columns, is_series):
            import pandas as pd

            if is_series:
                return pd.Series(live(columns[0]), index=index, name=names[0])
            return pd.DataFrame(dict(zip(names, live(columns), strict=True)), index=index)
        case Sparse(dense, layout):
            from scipy.sparse import csr_array

            return csr_array(dense).asformat(layout)  # type: ignore[call-overload]
        case Function(name, source, bound):
            return partial(define(name, source), *live(bound)) if bound else define(name, source)
    return value


def define(name: str, source: str) -> Callable[..., Any]:
    """Run source that was lifted from the course, and return the function that it defines."""
    namespace: dict[str, Any] = {"__name__": "builtins"}
    exec(compile(source, f"<{name}>", "exec"), namespace)
    function: Callable[..., Any] = namespace[name]
    return function


def _flatten(value: Any, depth: int) -> object:
    kind = type(value)
    if kind is np.ndarray and (dtype := value.dtype.str) in DTYPES:
        if value.size > MAX_ENTRIES:
            raise Malformed(f"an array of {value.size:,} entries")
        return ("array", dtype, value.shape, value.tobytes())
    if kind is int:
        return value if -(2**63) <= value < 2**63 else ("int", hex(value))
    if kind is float or kind is bool or kind is str or value is None:
        return value
    if depth > MAX_DEPTH:
        raise Malformed("a container that holds itself, or is nested too deeply")
    if isinstance(value, list | tuple | set):
        tag = "list" if isinstance(value, list) else "tuple" if isinstance(value, tuple) else "set"
        items = sorted(value, key=repr) if tag == "set" else value
        return (tag, *[_flatten(item, depth + 1) for item in items])
    if isinstance(value, Mapping):
        return ("dict", *[_flatten(pair, depth + 1) for pair in value.items()])
    if kind is complex:
        return ("complex", value.real, value.imag)
    if RECORDS.get(kind.__name__, (None,))[0] is kind:
        return (kind.__name__, *[_flatten(item, depth + 1) for item in vars(value).values()])
    return _flatten(_simpler(value), depth + 1)


def _simpler(value: Any) -> object:
    """A library's object, or a subclass, as the plain thing that it stands for."""
    pandas, sparse = sys.modules.get("pandas"), sys.modules.get("scipy.sparse")
    if isinstance(value, np.ndarray | np.generic):
        array = np.asarray(value)
        if array.dtype.kind in "fc":
            array = array.astype(float if array.dtype.kind == "f" else complex)
        return array if array.ndim and array.dtype.str in DTYPES else array.tolist()
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, range | deque | frozenset):
        return set(value) if isinstance(value, frozenset) else list(value)
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        return int(value.numerator)
    if pandas and isinstance(value, pandas.Series):
        return Table([value.name], value.index.tolist(), [value.to_numpy()], True)
    if pandas and isinstance(value, pandas.DataFrame):
        columns = [column.to_numpy() for _, column in value.items()]
        return Table(value.columns.tolist(), value.index.tolist(), columns, False)
    if sparse and sparse.issparse(value):
        return Sparse(value.toarray(), value.format)
    if not isinstance(value, type):
        if hasattr(value, "__array__"):
            return np.asarray(value)
        if hasattr(value, "__index__"):
            return int(value)
        if hasattr(value, "__float__"):
            # Decimal and mpmath can hold whole numbers that a float cannot.
            return int(value) if abs(float(value)) > 2**53 and _is_whole(value) else float(value)
    return Opaque(f"an object of type {type(value).__name__}")


def _is_whole(value: Any) -> bool:
    return not isinstance(value, float) and bool(np.isfinite(float(value)) and value == int(value))


def _build(tree: Any, depth: int, functions: bool) -> Any:
    if type(tree) is not list:
        if tree is None or type(tree) in (int, float, bool, str):
            return tree
        raise ValueError("not plain data")
    tag, *items = tree
    if tag == "array":
        dtype, shape, content = items
        if dtype not in DTYPES or not all(0 <= size <= MAX_ENTRIES for size in shape):
            raise ValueError("not an array")
        if 0 in shape and sum(shape) > 2**10:
            raise ValueError("an empty array with a huge axis")
        return np.frombuffer(content, dtype).reshape(shape)
    if tag == "int":
        (digits,) = items
        return int(digits, 16)
    if depth > MAX_DEPTH:
        raise ValueError("nested too deeply")
    items = [_build(item, depth + 1, functions) for item in items]
    if tag == "complex":
        return complex(*items)
    if tag not in RECORDS:
        return {"list": list, "tuple": tuple, "set": set, "dict": dict}[tag](items)
    record, types = RECORDS[tag]
    if tuple(map(type, items)) != types or (record is Function and not functions):
        raise ValueError(f"not a {tag}")
    if record is Table:
        hash((*items[0], *items[1]))  # Labels are single values, or this raises.
    if record in (Opaque, Raised):
        items = [item[:MAX_MESSAGE] if type(item) is str else item for item in items]
    return record(*items)
