r"""A soft constraint on the weights

Write `soft_constraint_fit(Z, y, C)`. It returns the pair `(w, lam)`:

- $w$, of shape `(d,)`, minimises $\|Zw - y\|^2 / N$ among the weights with $w^T w \le C$.
- `lam` is the $\lambda \ge 0$ for which the same $w$ minimises
  $\|Zw - y\|^2 / N + (\lambda / N) w^T w$ without any constraint. It is 0 if the constraint is
  slack, that is, if the least-squares weights already meet it.

`Z` has shape `(N, d)` and full column rank, `y` has shape `(N,)`, and $C > 0$. N is at most 20 and
d at most 8. Add no column of ones. λ has no closed form, so search for it: it may be anything from
0.001 to 100,000. λ must be right to 0.1%, and each weight to 0.1% of the largest.

Example: `soft_constraint_fit(np.array([[1.]]), np.array([6.]), 4.0)` is `([2.], 2.0)`. With
`C = 50.0` it is `([6.], 0.0)`.
"""

import numpy as np

from exercises.regularization._minimum import slopes
from exercises.regularization._samples import fitted_curves, tall_sample
from grader import Draw, Exercise, Plot, expect
from reference.arrays import Array
from reference.constraints import budget_for_lambda, soft_constraint_fit
from reference.regression import least_squares, ridge

Fit = tuple[Array, float]

exercise = Exercise(
    soft_constraint_fit,
    topic="Regularization: the constrained and the unconstrained version",
    cases=30,
    seconds=30,
)
exercise.example(np.array([[1.0]]), np.array([3.0]), 5.0)  # ‖w‖ < C < wᵀw
exercise.example(np.array([[2.0]]), np.array([1.0]), 0.3)  # wᵀw < C < ‖w‖
exercise.example(np.array([[1.0]]), np.array([3.0]), 8.7)
exercise.example(np.array([[100.0]]), np.array([850.0]), 2.0)  # λ ≈ 50,000
exercise.example(np.array([[0.1]]), np.array([1.0]), 76.0)  # λ ≈ 0.0015


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, float]:
    Z, y = tall_sample(draw, condition=10)
    free = budget_for_lambda(Z, y, 0.0)
    share = draw.number(1.2, 5) if draw.chance(0.25) else draw.number(0.02, 0.7)
    C = float(f"{share * free:.2g}")
    draw.assume(C >= 0.05 and np.linalg.norm(Z, -2) >= 0.3)
    return Z, y, C


@exercise.tolerance
def tolerance(expected: Fit) -> tuple[float, float]:
    # Wider than the statement says, since a general optimiser's default stop only just meets that.
    return 3e-3 * float(np.abs(expected[0]).max()), 3e-3 * expected[1] + 5e-5


def binds(Z: Array, y: Array, C: float) -> bool:
    return budget_for_lambda(Z, y, 0.0) > C


exercise.matches(
    "A slack constraint leaves least squares, with λ = 0",
    points=1,
    when=lambda Z, y, C: not binds(Z, y, C),
)


def _symptom(Z: Array, y: Array, C: float, w: Array, lam: float) -> str | None:
    """The mistakes whose λ depends on the method, and so cannot be compared."""
    miss = abs(w @ w / C - 1)
    # The least-squares weights, at any scale, have ZᵀZw parallel to Zᵀy.
    u, v = (vector / np.linalg.norm(vector) for vector in (Z @ w @ Z, y @ Z))
    if miss < 1e-6 and np.abs(u - v).max() < 1e-6:
        return "rescales"
    is_ridge = np.abs(slopes(Z, y, w, lam * np.eye(len(w)))).max() < 1e-6
    return "coarse_search" if is_ridge and lam > 0 and miss < 0.2 else None


@exercise.check(points=1, when=binds)
def on_the_boundary(Z: Array, y: Array, C: float, got: Fit) -> None:
    """A constraint that binds is met exactly: wᵀw = C"""
    size = got[0] @ got[0]
    expect(
        abs(size - C) <= 0.01 * C,
        f"wᵀw is {size:.5g}, and C is {C:g}.",
        mistake=_symptom(Z, y, C, *got),
    )


@exercise.check(points=1, when=binds)
def gradient_opposes_w(Z: Array, y: Array, got: Fit) -> None:
    """Where the constraint binds, the training error's gradient is −2(λ/N)·w, with λ > 0"""
    w, lam = got
    expect(lam > 0, f"Your λ is {lam:.4g}, although least squares breaks the constraint.")
    gradient, pull = slopes(Z, y, w), -2 * lam / len(Z) * w
    q = np.abs(gradient - pull).argmax()
    expect(
        abs(gradient[q] - pull[q]) < 0.01 * np.abs(gradient).max(),
        f"Entry {q} of the gradient is {gradient[q]:.4g}, and of −2(λ/N)·w it is {pull[q]:.4g}.",
    )


@exercise.check(points=1)
def weights(Z: Array, y: Array, C: float, got: Fit, expected: Fit) -> None:
    """The weights are right"""
    w, right = got[0], expected[0]
    q = np.abs(w - right).argmax()
    expect(
        abs(w[q] - right[q]) <= tolerance(expected)[0],
        f"w[{q}] is {w[q]:.5g}, but should be {right[q]:.5g}.",
        mistake=_symptom(Z, y, C, *got) if expected[1] else None,
    )


exercise.matches("λ is right", points=1, part=1)


@exercise.picture
def curves(Z: Array, y: Array, got: Fit, expected: Fit) -> Plot | None:
    return fitted_curves(Z, y, got[0], expected[0])


def _ridge_within(Z: Array, y: Array, C: float) -> Fit:
    """Bisection on λ, since wᵀw falls as λ grows."""
    values, vectors = np.linalg.eigh(Z.T @ Z)
    along = vectors.T @ Z.T @ y
    low, high = 0.0, float(np.linalg.norm(along) / np.sqrt(C))
    for _ in range(40):
        lam = (low + high) / 2
        w = along / (values + lam)
        low, high = (lam, high) if w @ w > C else (low, lam)
    return vectors @ w, low


@exercise.mistake
def ignores_the_budget(Z: Array, y: Array, C: float) -> Fit:
    """You return least squares whatever C is. Where its wᵀw exceeds C, a λ > 0 has to shrink it."""
    return least_squares(Z, y), 0.0


@exercise.mistake
def bounds_the_norm(Z: Array, y: Array, C: float) -> Fit:
    """You keep ‖w‖ at most C. The budget is for its square, wᵀw."""
    return _ridge_within(Z, y, C**2)


@exercise.mistake
def tests_the_norm(Z: Array, y: Array, C: float) -> Fit:
    """You take the constraint for slack when the least-squares weights have ‖w‖ ≤ C. It is wᵀw
    that must be compared with C."""
    w = least_squares(Z, y)
    return (w, 0.0) if np.linalg.norm(w) <= C else _ridge_within(Z, y, C)


@exercise.mistake
def rescales(Z: Array, y: Array, C: float) -> Fit:
    """You shrink the least-squares weights straight onto the boundary. That gives the nearest
    allowed w, not the one with the least error: some directions cost more than others."""
    w = least_squares(Z, y)
    return w * np.minimum(1, np.sqrt(C / (w @ w))), _ridge_within(Z, y, C)[1]


@exercise.mistake
def lambda_over_n(Z: Array, y: Array, C: float) -> Fit:
    """Your weights are right, but you return λ/N, the whole factor in front of wᵀw."""
    w, lam = _ridge_within(Z, y, C)
    return w, lam / len(Z)


@exercise.mistake
def lambda_times_n(Z: Array, y: Array, C: float) -> Fit:
    """Your weights are right, but your λ is N times too large. Both terms of the objective are
    divided by N, so N cancels."""
    w, lam = _ridge_within(Z, y, C)
    return w, lam * len(Z)


@exercise.mistake(only=lambda expected: expected[1] > 99)
def search_too_narrow(Z: Array, y: Array, C: float) -> Fit:
    """You go wrong only where λ is large, as when the search ends at a fixed limit. Widen the
    interval until its upper end meets the constraint."""
    lam = min(_ridge_within(Z, y, C)[1], 1000.0)
    return ridge(Z, y, lam), lam


@exercise.mistake(only=lambda expected: 0 < expected[1] < 0.1)
def misses_small_lambda(Z: Array, y: Array, C: float) -> Fit:
    """You go wrong only where λ is small, as when the search starts too high or ends at a fixed
    precision. λ may be as small as 0.001, and must still be right to 0.1%."""
    lam = 0.0 if not binds(Z, y, C) else max(_ridge_within(Z, y, C)[1], 0.01)
    return ridge(Z, y, lam), lam


@exercise.mistake
def coarse_search(Z: Array, y: Array, C: float) -> Fit:
    """Your w and λ belong together, but wᵀw misses C a little: the grid is too coarse, or the
    search stops too soon. wᵀw falls steadily as λ grows, so λ can be pinned down to any
    precision."""
    lam = float(f"{_ridge_within(Z, y, C)[1]:.2g}")
    return ridge(Z, y, lam), lam


@exercise.mistake
def only_weights(Z: Array, y: Array, C: float) -> Array:
    """You return the weights alone. The answer is the pair of w and λ."""
    return _ridge_within(Z, y, C)[0]


@exercise.mistake(only=lambda expected: expected[1] == 0)
def always_binds(Z: Array, y: Array, C: float) -> Fit:
    """You go wrong only where the constraint is slack. It says at most C, not exactly C: if the
    least-squares weights are inside, they are the answer, and λ is 0."""
    w, lam = _ridge_within(Z, y, C)
    return w * np.sqrt(C / (w @ w)), lam


@exercise.solution
def by_bisection(Z: Array, y: Array, C: float) -> Fit:
    low, high = 0.0, 1e6
    while high - low > 1e-7:
        lam = (low + high) / 2
        w = np.linalg.inv(Z.T @ Z + lam * np.eye(Z.shape[1])) @ Z.T @ y
        low, high = (lam, high) if w @ w > C else (low, lam)
    return w, low


@exercise.solution
def by_projected_descent(Z: Array, y: Array, C: float) -> Fit:
    w, step = np.zeros(Z.shape[1]), 1 / np.linalg.norm(Z, 2) ** 2
    for _ in range(1500):
        w -= step * Z.T @ (Z @ w - y)
        w /= np.maximum(1, np.sqrt(w @ w / C))
    return w, float(w @ Z.T @ (y - Z @ w) / C)
