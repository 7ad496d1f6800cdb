"""Judge weights that should minimise E_tr(w) + wᵀPw/N, for a penalty matrix P."""

import numpy as np

from grader import expect
from reference.arrays import Array

FLAT = 3e-4
"""A gradient that counts as zero: with default settings, optimisers stop below it."""

# Ordinary inputs hide small liberties within the tolerance. These show them, and are as extreme
# as general optimisers can bear. A constant of 1e-12 on the diagonal is harmless even here.
FAINT = np.diag([1.0, 0.0005]), np.array([1.0, 6000.0])
"""Shows a constant of 1e-10 on the diagonal, and a cut-off for small singular values."""
BARELY_PENALISED = np.diag([1.0, 0.0005]), np.array([1.0, 100.0]), 8e-9
"""Shows a λ that is taken for zero."""
SMALL = 0.002 * np.eye(3), np.array([100.0, 200.0, 300.0])
"""Shows a small determinant that is taken for a singular matrix."""
STRONG = np.diag([700.0, 900.0]), np.array([1.0, -2.0])
"""Shows a rounded result."""


def is_extreme(Z: Array) -> bool:
    lengths = np.linalg.norm(Z, axis=0)
    return bool(lengths[lengths > 0].min() < 0.003 or lengths.max() > 100)


def shows_the_penalty(Z: Array, lam: float) -> bool:
    """Whether one case can tell that a penalty is missing altogether. A small λ may only have been
    cut off, and a lone weight may only have been spared as the bias."""
    return lam >= 1 and 1 < Z.shape[1] == np.linalg.matrix_rank(Z) and not is_extreme(Z)


def weight_tolerance(Z: Array, P: Array | float, expected: Array) -> float:
    """Six digits, plus what inverting the Hessian can lose, plus what a flat gradient can hide."""
    curvatures = np.linalg.eigvalsh(Z.T @ Z + P)
    relative = 1e-6 + 1e-13 * curvatures[-1] / curvatures[0]
    return float(relative * np.abs(expected).max() + FLAT * len(Z) / curvatures[0] + 3e-8)


def slopes(Z: Array, y: Array, w: Array, P: Array | None = None) -> Array:
    """The gradient by central differences, which are exact for a quadratic.

    Students can read this code, and the gradient's formula is one of their exercises.
    """
    steps = np.eye(len(w))
    W = np.vstack([w + steps, w - steps])
    totals = np.square(W @ Z.T - y).sum(1) + (0 if P is None else (W @ P * W).sum(1))
    gradient: Array = (totals[: len(w)] - totals[len(w) :]) / (2 * len(Z))
    return gradient


def is_unpenalised(Z: Array, y: Array, w: Array) -> bool:
    """Whether w minimises the training error alone."""
    return bool(np.abs(slopes(Z, y, w)).max() <= 1e-8)


def is_broadcast(Z: Array, y: Array, w: Array, penalties: Array) -> bool:
    """Whether w is what comes of adding the penalties to every row of ZᵀZ, not to its diagonal."""
    return bool(np.abs(slopes(Z, y, w) + 2 * penalties @ w / len(Z)).max() <= 1e-8)


def expect_flat(gradient: Array, w: Array, mistake: str | None = None) -> None:
    # Beside weights this large, a step of 1 is lost in rounding and every slope looks like zero.
    expect(np.abs(w).max() < 1e8, "Your weights are far too large to be the minimum.")
    q = np.abs(gradient).argmax()
    expect(
        abs(gradient[q]) <= FLAT,
        f"At your weights the objective has slope {gradient[q]:.3g} along w[{q}], so "
        f"{'lowering' if gradient[q] > 0 else 'raising'} that weight would improve it.",
        mistake=mistake,
    )
