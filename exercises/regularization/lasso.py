r"""The lasso

Write `lasso(Z, y, lam)`. It returns weights $w$, of shape `(d,)`, that minimise

$$\frac{1}{N} \|Zw - y\|^2 + \frac{\lambda}{N} \sum_q |w_q|.$$

There is no closed form, so iterate; coordinate descent and proximal gradient descent both work.
Any $w$ will do that meets two conditions:

- Its objective is above the least one by at most 0.00001 times the objective at $w = 0$.
- The weights that are zero at the minimum are at most 0.0001 in size.

`Z` has shape `(N, d)`, `y` has shape `(N,)`, and `lam` is $\lambda \ge 0$. N is at most 20 and d at
most 8. `Z` has full column rank and a condition number of at most 6, but its columns are neither
orthogonal nor of unit length. Every weight is penalised. Add no column of ones.

Example: `lasso(np.eye(2), np.array([3., 0.5]), 2.0)` is `[2., 0.]`.
"""

import numpy as np

from exercises.regularization._minimum import slopes
from exercises.regularization._samples import fitted_curves, tall_sample
from grader import Draw, Exercise, expect
from reference.arrays import Array, with_bias
from reference.penalties import lasso
from reference.regression import least_squares, ridge

GAP = 1e-5
VANISHED = 1e-4
CORRELATED = np.array([[3.0, 1.0], [2.0, 2.0], [3.0, 2.0]]), np.array([3.0, -2.0, 1.0])

exercise = Exercise(
    lasso, topic="Regularization: L2 against L1", cases=20, many_answers=True, seconds=60
)
exercise.example(*CORRELATED, 0.0)
exercise.example(*CORRELATED, 0.4)
exercise.example(*CORRELATED, 20.0)
exercise.example(np.diag([2.0, 0.8, 1.5]), np.array([-3.0, 4.0, 0.2]), 1.0)
exercise.picture(fitted_curves)


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array, Array, float]:
    Z, y = tall_sample(draw, least=2, condition=6)
    # Round numbers make two weights leave zero at the same λ, which trips up path methods.
    y = (y + draw.rng.uniform(-0.5, 0.5, len(y))).round(3)
    draw.assume(np.diff(np.sort(np.abs(Z.T @ y))).min() > 0.01)
    # From twice the largest entry of Zᵀy on, every weight is zero.
    lam = float(f"{2 * np.abs(Z.T @ y).max() * draw.number(0.03, 0.7, log=True):.2g}")
    w = lasso(Z, y, lam)
    # No weight may be on the verge of vanishing, or of leaving zero.
    pull = np.abs(Z.T @ (y - Z @ w)) / (lam / 2)
    draw.assume(np.where(w == 0, pull < 0.8, np.abs(w) > 0.03).all())
    draw.assume(np.linalg.norm(Z, -2) ** 2 > 0.1 * len(Z))
    return Z, y, lam


@exercise.tolerance
def likeness(expected: Array) -> float:
    # The checks decide the marks. This lets a mistake be known through any method's own error.
    return 0.005 * float(np.abs(expected).max()) + 1e-3


def is_sparse(Z: Array, y: Array, lam: float) -> bool:
    return 0 < int(np.count_nonzero(lasso(Z, y, lam))) < len(Z.T)


@exercise.check(points=1, when=is_sparse)
def sparse(got: Array, expected: Array) -> None:
    """The weights that should vanish do, and the others stay"""
    for q, (yours, right) in enumerate(zip(got, expected, strict=True)):
        expect(
            yours * np.sign(right) > VANISHED if right else abs(yours) <= VANISHED,
            f"w[{q}] is {yours:.3g}, but at the minimum it is "
            f"{'zero' if right == 0 else 'positive' if right > 0 else 'negative'}.",
        )


@exercise.check(points=3)
def least_objective(Z: Array, y: Array, lam: float, got: Array, expected: Array) -> None:
    """The objective is within the stated gap of its minimum

    If the gap is small, iterate until the weights have stopped moving.
    """
    yours, least = (
        (np.square(Z @ w - y).sum() + lam * np.abs(w).sum()) / len(Z) for w in (got, expected)
    )
    allowed = GAP * (y @ y) / len(Z)
    stray = np.abs(got[expected == 0]).max(initial=0)
    if yours - least <= allowed and stray <= VANISHED:
        return
    mistake = _symptom(Z, y, lam, got, expected)
    expect(
        yours - least <= allowed,
        f"Your objective is {yours - least:.3g} above the least one, {least:.6g}. "
        f"The allowed gap is {allowed:.2g}.",
        mistake=mistake,
    )
    expect(False, f"A weight that should vanish has the size {stray:.3g}.", mistake=mistake)


def _symptom(Z: Array, y: Array, lam: float, got: Array, expected: Array) -> str | None:
    """The mistakes whose weights depend on the number of iterations, and so cannot be compared."""
    miss, size, kept = np.abs(got - expected).max(), np.abs(expected).max(), got != 0
    pulls = len(Z) * slopes(Z, y, got)[kept] * np.sign(got[kept])
    overshoots = 2 * (np.square(Z).sum(0)[kept] - 1) * np.abs(got[kept])
    if miss > 100 * size + 100 or (kept.any() and np.allclose(pulls + lam, overshoots, rtol=1e-3)):
        return "assumes_unit_columns"
    if _is_shrunk_once(Z, y, lam, got):
        return "thresholds_once"
    if not kept.any():
        return None
    # At the minimum for any λ, the error pulls with the strength λ on every weight that is kept.
    strongest = len(Z) * np.abs(slopes(Z, y, got)).max()
    if np.allclose(-pulls, strongest, atol=0.01 * lam) and abs(strongest - lam) > 0.1 * lam:
        return "other_lambda"
    if (expected == 0).any() and kept.all() and miss < 0.3:
        return "never_reaches_zero"
    return "stops_early" if miss < size else None


def _is_shrunk_once(Z: Array, y: Array, lam: float, got: Array) -> bool:
    """Whether these are the least-squares weights, shrunk by one of the usual thresholds."""
    # The gradient is linear in w, so its values at zero and on the axes say where it vanishes.
    start = slopes(Z, y, 0 * got)
    free = np.linalg.solve([start - slopes(Z, y, axis) for axis in np.eye(len(got))], start)
    thresholds = [share * lam / n for share in (0.5, 1) for n in (1, len(Z), np.square(Z).sum(0))]
    return any(np.allclose(np.abs(got), (np.abs(free) - by).clip(0)) for by in thresholds)


def _shrink(v: Array, by: Array | float) -> Array:
    shrunk: Array = np.sign(v) * np.maximum(np.abs(v) - by, 0)
    return shrunk


def _sweep(Z: Array, y: Array, thresholds: Array, divisors: Array, sweeps: int = 200) -> Array:
    """Coordinate descent, with each weight's threshold and divisor open to mistakes."""
    w, gram, targets = np.zeros(Z.shape[1]), Z.T @ Z, Z.T @ y
    for _ in range(sweeps):
        before = w.copy()
        for q in range(len(w)):
            w[q] = 0
            w[q] = _shrink(targets[q] - gram[q] @ w, thresholds[q]) / divisors[q]
        if not 1e-5 < np.abs(w - before).max() < 1e6:
            break
    return w


@exercise.mistake
def no_penalty(Z: Array, y: Array, lam: float) -> Array:
    """The penalty has no effect on your weights: this is plain least squares."""
    return least_squares(Z, y)


@exercise.mistake
def threshold_lambda(Z: Array, y: Array, lam: float) -> Array:
    """You minimise with 2λ, as if the squared error were halved. Its gradient has a factor 2 here,
    so the threshold that goes with Zᵀ(y − Zw) is λ/2, not λ."""
    return lasso(Z, y, 2 * lam)


@exercise.mistake
def lambda_halved(Z: Array, y: Array, lam: float) -> Array:
    """You minimise with λ/2. If your gradient keeps its factor 2, do not halve the threshold."""
    return lasso(Z, y, lam / 2)


@exercise.mistake
def lambda_times_n(Z: Array, y: Array, lam: float) -> Array:
    """You minimise with λN: your error is a mean, but your penalty is not divided by N."""
    return lasso(Z, y, lam * len(Z))


@exercise.mistake
def lambda_over_n(Z: Array, y: Array, lam: float) -> Array:
    """You minimise with λ/N: your penalty is divided by N, but your error is a sum."""
    return lasso(Z, y, lam / len(Z))


@exercise.mistake
def lambda_as_alpha(Z: Array, y: Array, lam: float) -> Array:
    """You minimise ‖Zw − y‖²/(2N) + λ‖w‖₁, which is scikit-learn's objective with α = λ. Compare
    it with ours term by term: its penalty is 2N times as strong."""
    return lasso(Z, y, 2 * lam * len(Z))


@exercise.mistake
def assumes_unit_columns(Z: Array, y: Array, lam: float) -> Array:
    """Your update of a weight holds only for columns of unit length. Along w_q the error curves
    with the squared length of column q, and a step that ignores this overshoots or diverges."""
    return _sweep(Z, y, np.full(Z.shape[1], lam / 2), np.ones(Z.shape[1]))


@exercise.mistake
def threshold_not_scaled(Z: Array, y: Array, lam: float) -> Array:
    """You divide by the column's squared length and then shrink by λ/2, which is right only for
    unit columns. The threshold has to be divided too."""
    lengths = np.square(Z).sum(0)
    return _sweep(Z, y, lengths * lam / 2, lengths)


@exercise.mistake
def threshold_ignores_step(Z: Array, y: Array, lam: float) -> Array:
    """After a gradient step you shrink by λ/N, whatever the length of the step. The penalty is part
    of the same descent, so the step size scales its threshold too."""
    return lasso(Z, y, 2 * lam * np.linalg.norm(Z, 2) ** 2 / len(Z))


@exercise.mistake
def other_lambda(Z: Array, y: Array, lam: float) -> Array:
    """Your weights are the lasso's, but for another λ. Derive the threshold from this objective,
    and follow each factor: the 2 of the square, the two 1/N, and the step size if you have one."""
    return lasso(Z, y, lam / 3)


@exercise.mistake
def thresholds_once(Z: Array, y: Array, lam: float) -> Array:
    """You shrink the least-squares weights once. That is the lasso only for orthonormal columns;
    otherwise each weight that moves changes the best value of the others."""
    return _shrink(least_squares(Z, y), lam / 2)


@exercise.mistake
def unpenalised_bias(Z: Array, y: Array, lam: float) -> Array:
    """You never shrink w[0]. The sum of |w_q| runs over every weight."""
    return _sweep(Z, y, np.where(np.arange(Z.shape[1]) > 0, lam / 2, 0.0), np.square(Z).sum(0))


@exercise.mistake
def never_negative(Z: Array, y: Array, lam: float) -> Array:
    """None of your weights is ever negative. Shrink the size of a weight and keep its sign."""
    w, step = np.zeros(Z.shape[1]), 1 / np.linalg.norm(Z, 2) ** 2
    for _ in range(300):
        w = np.maximum(w - step * ((Z @ w - y) @ Z + lam / 2), 0)
    return w


@exercise.mistake
def fits_intercept(Z: Array, y: Array, lam: float) -> Array:
    """You centre the data, or leave a library's intercept switched on. The model is Zw alone."""
    return lasso(Z - Z.mean(0), y - y.mean(), lam)


@exercise.mistake
def adds_ones(Z: Array, y: Array, lam: float) -> Array:
    """You add a column of ones, so there is a weight too many. Use Z as it is."""
    return lasso(with_bias(Z), y, lam or 1e-6)


@exercise.mistake
def squared_penalty(Z: Array, y: Array, lam: float) -> Array:
    """This is ridge regression. A squared penalty shrinks weights, but never all the way to zero;
    the corner of |w_q| does that."""
    return ridge(Z, y, lam)


@exercise.mistake
def stops_early(Z: Array, y: Array, lam: float) -> Array:
    """Your weights head for the minimum, but do not reach it. Correlated columns need many
    iterations, so go on until one hardly changes anything, and do not round. If more iterations
    change nothing, it is the update itself that is off."""
    return _sweep(Z, y, np.full(Z.shape[1], lam / 2), np.square(Z).sum(0), sweeps=5)


@exercise.mistake
def never_reaches_zero(Z: Array, y: Array, lam: float) -> Array:
    """Weights that should vanish hover near zero, as they do when sign(w) is used as a gradient:
    each step jumps across the corner of |w|. A shrinking step has to stop at zero."""
    w = lasso(Z, y, lam)
    return w - 0.001 * (2 * Z.T @ (Z @ w - y) + lam * np.sign(w)) / len(Z)


@exercise.solution
def by_proximal_descent(Z: Array, y: Array, lam: float) -> Array:
    w, step = np.zeros(Z.shape[1]), 1 / np.linalg.norm(Z, 2) ** 2
    for _ in range(400):
        v = w - step * Z.T @ (Z @ w - y)
        w = np.sign(v) * np.maximum(np.abs(v) - step * lam / 2, 0)
    return w


@exercise.solution
def by_coordinate_descent(Z: Array, y: Array, lam: float) -> Array:
    return _sweep(Z, y, np.full(Z.shape[1], lam / 2), np.square(Z).sum(0))
