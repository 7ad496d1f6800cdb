"""Checks and pictures for labelled points. These go into the students' kit."""

import numpy as np
from numpy.typing import NDArray

from grader import Plot, expect

Array = NDArray[np.float64]
Labels = NDArray[np.int64]


def expect_labels(got: Labels) -> None:
    """Insist on ±1. A zero among labels is proof of the exercise's mistake `zero_label`."""
    entries = set(got.tolist())
    expect(
        entries <= {-1, 1},
        "Every label must be +1 or −1.",
        mistake="zero_label" if entries <= {-1, 0, 1} else None,
    )


def labelled_points(caption: str, X: Array, y: Labels, wrong: NDArray[np.bool_] | None) -> Plot:
    """Points on a line or in the plane, with a ring around the `wrong` ones."""
    x1, x2 = X[:, 0], X[:, 1] if X.shape[1] == 2 else np.zeros(len(X))
    plot = Plot(caption, "x₁", "x₂" if X.shape[1] == 2 else "")
    if (y > 0).any():
        plot.points(x1[y > 0], x2[y > 0], "label +1", "positive")
    if (y < 0).any():
        plot.points(x1[y < 0], x2[y < 0], "label −1", "negative")
    if wrong is not None and wrong.any():
        plot.points(x1[wrong], x2[wrong], "labelled wrongly", "wrong")
    return plot


def with_hyperplane(plot: Plot, w: Array, label: str, is_yours: bool = True) -> Plot:
    """Add w₀ + w₁x₁ (+ w₂x₂) = 0 to a picture, unless that is no line at all."""
    if not w[1:].any():
        return plot
    c, a, b = np.append(w / np.abs(w).max(), 0.0)[:3]
    return plot.boundary(a, b, c, label, "yours" if is_yours else "expected")


def separator(vectors: Array, y: Labels) -> Array | None:
    """The shortest w with y·(vectors @ w) ≥ 1, or None. It suits up to eight small whole points.

    Such a w is a combination of the rows at which equality holds, so every subset of rows is tried
    at once, which is far quicker than a linear programme.
    """
    N, signed = len(y), y[:, None] * vectors
    chosen = (np.arange(1, 2**N)[:, None] >> np.arange(N) & 1)[:, :, None]
    products = chosen * (signed @ signed.T) * chosen.transpose(0, 2, 1)
    candidates = np.linalg.solve(products + 1e-9 * np.eye(N), chosen)[:, :, 0] @ signed
    valid = candidates[(candidates @ signed.T).min(axis=1) > 0.99]
    return np.array(valid[(valid**2).sum(axis=1).argmin()]) if len(valid) else None


def hyperplane(X: Array, y: Labels) -> Array | None:
    """Weights, the bias first, that give the points these labels."""
    return separator(np.insert(X, 0, 1, axis=1), y)
