"""Values as a student would type them."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from grader.cases.record import Snippet, Task
from grader.values import Function, Opaque, Raised, Sparse, Table

MAX_SHOWN_ENTRIES = 60
MAX_SHOWN = 1_200
MAX_CALL = 12_000


def literal(value: Any, number: Callable[[float], str] = repr) -> str:
    """Python source for a value. By default it is exact, so that pasting it repeats the case."""
    match value:
        case float():
            return number(value) if math.isfinite(value) else f"float('{value}')"
        case int() if value.bit_length() > 4000:
            return f"<a whole number of about {int(value.bit_length() * 0.30103):,} digits>"
        case np.ndarray(ndim=2) if value.size:
            rows = (literal(row, number) for row in value.tolist())
            return "np.array([" + ",\n          ".join(rows) + "])"
        case np.ndarray():
            return (
                f"np.array({literal(value.tolist(), number)})"
                if value.size
                else f"np.zeros({value.shape})"
            )
        case list() | tuple() | set():
            items = ", ".join(literal(item, number) for item in value)
            if isinstance(value, set):
                return f"{{{items}}}" if value else "set()"
            return (
                f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
            )
        case dict():
            pairs = (f"{literal(key)}: {literal(item, number)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        case Table(names, index, columns, is_series):
            listed = [c.tolist() if isinstance(c, np.ndarray) else c for c in columns]
            labels = "" if index == list(range(len(index))) else f", index={literal(index)}"
            if is_series and listed:
                return f"pd.Series({literal(listed[0], number)}{labels})"
            pairs = (
                f"{literal(n)}: {literal(c, number)}" for n, c in zip(names, listed, strict=False)
            )
            return f"pd.DataFrame({{{', '.join(pairs)}}}{labels})"
        case Sparse(dense, layout):
            return f"scipy.sparse.{layout}_array({literal(dense, number)})"
        case Function(name, _, bound):
            return f"partial({name}, {literal(bound)[1:-1]})" if bound else name
        case Opaque(description):
            return description
        case Raised(kind, message):
            return f"{kind}: {message}" if message else kind
    return repr(value)


def short(value: float) -> str:
    """Seven digits; but all those of a large whole number, which may stand beside an exact one."""
    if 1e7 <= abs(value) < 1e40 and value == int(value):
        return f"{value:.1f}"
    return repr(float(f"{value:.7g}"))


def show(value: Any) -> str:
    """A value to read, rounded and cut to a size that fits a report."""
    if isinstance(value, np.ndarray) and value.size > MAX_SHOWN_ENTRIES:
        text = np.array2string(value, precision=6, threshold=MAX_SHOWN_ENTRIES, separator=", ")
    else:
        text = literal(value, short)
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + " …"


def describe(value: Any) -> str:
    """What kind of thing a value is, in words."""
    match value:
        case None:
            return "None"
        case bool():
            return "True or False"
        case int() | float():
            return "a number"
        case complex():
            return "a complex number"
        case str():
            return "text"
        case np.ndarray():
            return f"an array of shape {value.shape}"
        case list() | tuple() | set() | dict():
            return f"a {type(value).__name__} of {len(value)} item{'s' * (len(value) != 1)}"
        case Table():
            return "a pandas Series" if value.is_series else "a pandas DataFrame"
        case Sparse():
            return "a sparse matrix"
    return literal(value)


def pasteable(task: Task, driver: Snippet | None, arguments: Sequence[Any]) -> str:
    """A few lines that repeat one case, given the student's own definitions."""
    lines = [f"{value.source.strip()}\n" for value in arguments if isinstance(value, Function)]
    passed = [literal(value) for value in arguments]
    if any("\n" in text for text in passed) or len(", ".join(passed)) > 40:
        for name, text in zip(task.inputs, passed, strict=True):
            lines.append(f"{name} = " + text.replace("\n", "\n" + " " * (len(name) + 3)))
        passed = list(task.inputs)
    if driver:
        lines += [f"\n{driver.source}", f"{driver.name}({', '.join([task.name, *passed])})"]
    else:
        lines.append(task.name if task.kind == "variable" else f"{task.name}({', '.join(passed)})")
    body = "\n".join(lines).strip()
    if len(body) > MAX_CALL:
        return f"# This input is too large to show whole.\n{body[:MAX_SHOWN]} …"
    imports = {
        "np.": "import numpy as np",
        "pd.": "import pandas as pd",
        "scipy.sparse.": "import scipy.sparse",
        "partial(": "from functools import partial",
    }
    needed = [line for use, line in imports.items() if use in body and line not in body]
    return "\n".join([*needed, body])
