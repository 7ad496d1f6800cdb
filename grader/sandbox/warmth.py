"""Make a fork cheap. Most of what a worker costs is the copying of pages that it writes to."""

import gc
import mmap
import sys
from contextlib import redirect_stdout
from io import StringIO

import numpy as np

from grader.sandbox import calls

REHEARSALS = 12
_ballast: list[object] = []


def warm_up() -> None:
    """Do once, in the warm process, what every worker would otherwise do for itself."""
    # numpy and Python fill caches and rewrite their own bytecode during the first few calls.
    with redirect_stdout(StringIO()):
        for _ in range(REHEARSALS):
            calls.reseed()
            calls.answer(calls.caller(_rehearse, lambda f, *a: [f(*a)], False), (np.eye(3), 0.5))
    # The collector would write to every object that it looks at.
    gc.collect()
    gc.freeze()
    _fill_gaps()


def _rehearse(Z: np.ndarray, c: float) -> object:
    y = np.random.default_rng().normal(size=len(Z)) + np.random.randn(len(Z))
    A = Z.T @ Z + c * np.identity(Z.shape[1]) + np.diag(np.ones(3)) / 2
    w = np.linalg.solve(A, y) - np.linalg.inv(A).dot(y) + np.linalg.pinv(A) @ y
    w += np.linalg.lstsq(np.vstack([A, Z]), np.concatenate([y, np.zeros(3)]))[0]
    K = np.exp(-c * np.sum((Z[:, None] - Z) ** 2, axis=2)) * np.sqrt(np.linalg.norm(Z, axis=1))
    print(K, w.round(2), np.allclose(K, K.T), np.abs(w).max(), w.mean(), np.linspace(0, 1, 3))
    return np.asarray(K, dtype=float), np.array([float(v) for v in w]), np.where(w > 0, 1, -1)


def _fill_gaps() -> None:
    """Imports leave gaps all over the heap. Once they are full, a worker's new objects go side
    by side on a few fresh pages, and not one each on hundreds of shared ones."""
    for size in range(48, 513, 16):
        length, streak, last = size - sys.getsizeof(b""), 0, 0
        # Objects lie side by side once the allocator has moved on to an untouched pool.
        while streak < 2 * mmap.PAGESIZE // size:
            _ballast.append(filler := bytes(length))
            streak, last = streak + 1 if id(filler) - last == size else 0, id(filler)
            if len(_ballast) > 200_000:
                return
