"""The tests that the peers run: 100 small cases a function, with the answers precomputed."""

import math
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

CASES = 100
FAILED = "AssertionError: {name} is wrong"

Case = tuple[tuple[Any, ...], Any]
"""The arguments of a call, and the expected answer."""

_TEST = """\
import pickle
import numpy
with open({path!r}, "rb") as cases:
    for arguments, expected in pickle.load(cases):
        got = {name}(*arguments)
        assert {agrees}, "{name} is wrong"
"""
_EQUAL = "got == expected"
_CLOSE = "numpy.shape(got) == expected.shape and numpy.allclose(got, expected)"


def write_tests(folder: Path) -> dict[str, str]:
    """Store the cases in `folder`, and return the Python that tests each exercise on them."""
    rng = np.random.default_rng(0)
    tests = {}
    for name, (draw, agrees) in _EXERCISES.items():
        path = folder / f"{name}.pickle"
        path.write_bytes(pickle.dumps([draw(rng) for _ in range(CASES)]))
        tests[name] = _TEST.format(path=str(path), name=name, agrees=agrees)
    return tests


def _ridge(rng: np.random.Generator) -> Case:
    rows, columns = int(rng.integers(1, 13)), int(rng.integers(1, 7))
    Z, y, lam = rng.normal(size=(rows, columns)), rng.normal(size=rows), rng.uniform(0.01, 5)
    return (Z, y, lam), np.linalg.solve(Z.T @ Z + lam * np.eye(columns), Z.T @ y)


def _growth_bound(rng: np.random.Generator) -> Case:
    N, d_vc = int(rng.integers(1, 200)), int(rng.integers(0, 25))
    return (N, d_vc), sum(math.comb(N, i) for i in range(d_vc + 1))


def _gaussian_kernel(rng: np.random.Generator) -> Case:
    columns, c = rng.integers(1, 5), rng.uniform(0.05, 2)
    X, Y = (rng.normal(size=(rng.integers(1, 9), columns)) for _ in range(2))
    return (X, Y, c), np.exp(-c * ((X[:, None] - Y) ** 2).sum(axis=2))


_EXERCISES: dict[str, tuple[Callable[[np.random.Generator], Case], str]] = {
    "ridge": (_ridge, _CLOSE),
    "growth_bound": (_growth_bound, _EQUAL),
    "gaussian_kernel": (_gaussian_kernel, _CLOSE),
}
