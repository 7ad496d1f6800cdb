"""Input strategies: random numbers that are short to read and hard to pass by luck."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Array = NDArray[np.float64]
TRIES = 50


class Rejected(Exception):
    """This draw is of no use; another takes its place."""


class Draw:
    """The source of one case.

    `size` rises from 0 to 1 over an exercise's cases. Early cases are tiny and made of whole
    numbers, so that a failure is easy to read; later ones are larger and have more decimals.
    `rng` is a seeded numpy generator for whatever the methods do not cover.
    """

    def __init__(self, rng: np.random.Generator, size: float) -> None:
        self.rng = rng
        self.size = size
        self.decimals = 0 if size < 0.12 else 1 if size < 0.45 else 3

    def assume(self, condition: object) -> None:
        """Throw this case away unless the condition holds."""
        if not condition:
            raise Rejected

    def chance(self, probability: float = 0.5) -> bool:
        return bool(self.rng.random() < probability)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included, whatever the size."""
        return int(self.rng.integers(low, high + 1))

    def count(self, low: int, high: int) -> int:
        """A whole number from `low` to `high` that stays near `low` in the early cases."""
        reach = (high - low + 1) ** min(1.0, 1.25 * self.size)
        return self.integer(low, min(high, low + max(2, math.ceil(reach))))

    def number(self, low: float, high: float, *, log: bool = False) -> float:
        """A short decimal from `low` to `high`; with `log`, each power of ten is as likely."""
        value = (
            math.exp(self.rng.uniform(*np.log([low, high]))) if log else self.rng.uniform(low, high)
        )
        return min(max(float(f"{value:.{max(1, self.decimals)}g}"), float(low)), float(high))

    def array(self, *shape: int, low: float = -3, high: float = 3) -> Array:
        """Short decimals from `low` to `high`, not all zero."""
        decimals = self.decimals + max(0, math.ceil(-math.log10((high - low) / 4)))
        for _ in range(TRIES):
            values: Array = self.rng.uniform(low, high, shape).round(decimals).clip(low, high) + 0.0
            if values.any() or not values.size:
                return values
        raise Rejected

    def matrix(
        self, rows: int, columns: int, *, rank: int | None = None, condition: float = 100
    ) -> Array:
        """A matrix of that rank (full by default) whose non-zero singular values differ by a
        factor of at most `condition`."""
        full = min(rows, columns)
        rank = full if rank is None else rank
        for _ in range(TRIES):
            if rank == full:
                values = self.array(rows, columns)
            else:
                mixing = self.rng.integers(-2, 3, (rank, columns))
                values = (self.array(rows, rank) @ mixing).round(self.decimals) + 0.0
            singular = np.linalg.svd(values, compute_uv=False)
            if rank == 0 or 0 < singular[0] <= condition * singular[rank - 1]:
                return values
        raise Rejected

    def labels(self, n: int) -> NDArray[np.int64]:
        """n labels, each +1 or −1."""
        return 2 * self.rng.integers(0, 2, n) - 1

    def points(self, n: int, d: int) -> Array:
        """n points of ℝᵈ in general position: no d + 1 of them lie near one hyperplane.

        Every subset is tested, so this suits up to a dozen points.
        """
        subsets = list(combinations(range(n), min(n, d + 1)))
        for _ in range(TRIES):
            X = self.array(n, d)
            corners = np.column_stack([np.ones(n), X])[subsets, :]
            if np.linalg.svd(corners, compute_uv=False).min() > 0.01:
                return X
        raise Rejected

    def separable(self, n: int, d: int, *, margin: float = 0.2) -> tuple[Array, NDArray[np.int64]]:
        """n points and their labels, each at least `margin` from a separating hyperplane."""
        normal = self.rng.normal(size=d)
        X = self.array(4 * n + 8, d)
        heights = X @ normal / np.linalg.norm(normal) + self.rng.uniform(-1, 1)
        clear = np.flatnonzero(np.abs(heights) >= margin)[:n]
        self.assume(len(clear) == n)
        return X[clear], np.where(heights[clear] > 0, 1, -1)
