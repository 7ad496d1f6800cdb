"""A picture as data: an exercise describes it, and a template draws it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, Self

from msgspec import Struct

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Role = Literal["yours", "expected", "positive", "negative", "wrong", "data"]
Kind = Literal["points", "curve", "boundary", "matrix"]
MAX_POINTS = 640
MAX_SIDE = 25
"""Longer curves and larger matrices are thinned evenly, to keep results and reports small."""


class Layer(Struct, frozen=True):
    """`rows` holds [x, y] pairs, the one row [a, b, c] of a boundary, or a matrix's rows."""

    kind: Kind
    label: str
    role: Role
    rows: list[list[float]]


class Plot(Struct):
    """A small picture of one failing case. Each method adds a layer and returns the plot."""

    caption: str
    x_label: str = ""
    y_label: str = ""
    layers: list[Layer] = []

    def points(self, x: ArrayLike, y: ArrayLike, label: str, role: Role = "data") -> Self:
        """Markers at (x, y). The role "wrong" draws a ring around them."""
        return self._add("points", label, role, (x, y))

    def curve(self, x: ArrayLike, y: ArrayLike, label: str, role: Role) -> Self:
        """A line through (x, y), in the order given."""
        return self._add("curve", label, role, (x, y))

    def boundary(self, a: float, b: float, c: float, label: str, role: Role) -> Self:
        """The line a·x + b·y + c = 0, across the whole picture."""
        return self._add("boundary", label, role, [[a, b, c]])

    def matrix(self, values: ArrayLike, label: str, role: Role) -> Self:
        """A matrix as a heat map. Several stand side by side on one colour scale."""
        return self._add("matrix", label, role, values)

    def _add(self, kind: Kind, label: str, role: Role, values: Any) -> Self:
        import numpy as np

        if kind in ("points", "curve"):
            rows = np.column_stack(np.broadcast_arrays(*map(np.ravel, values))).astype(float)
            rows = rows[~np.isnan(rows).any(axis=1)][:: len(rows) // MAX_POINTS + 1]
        else:
            rows = np.atleast_2d(np.array(values, dtype=float))
            down, across = (side // MAX_SIDE + 1 for side in rows.shape)
            rows = rows[::down, ::across]
        # JSON has no NaN or infinity, and six digits are more than a picture can show.
        listed = np.nan_to_num(rows).clip(-1e100, 1e100).tolist()
        self.layers.append(
            Layer(kind, label, role, [[float(f"{v:.6g}") for v in r] for r in listed])
        )
        return self
