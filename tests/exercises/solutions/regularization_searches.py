"""Sample solutions to the exercises that iterate, named EXERCISE__METHOD.

One without a docstring is right. The docstring of a wrong one is the mistake that it must be told
of, or "unexplained".
"""

import numpy as np
from scipy.optimize import brentq, minimize
from sklearn.linear_model import Lasso, LassoLars


def fit(Z, y, lam):
    return np.linalg.solve(Z.T @ Z + lam * np.eye(Z.shape[1]), Z.T @ y)


def excess(lam, Z, y, C):
    return np.sum(fit(Z, y, lam) ** 2) - C


def bisect(Z, y, C, high, precision):
    low, lam = 0, 0
    for _ in range(100 if excess(0, Z, y, C) > 0 else 0):
        lam = (low + high) / 2
        if abs(gap := excess(lam, Z, y, C)) < precision:
            break
        low, high = (lam, high) if gap > 0 else (low, lam)
    return fit(Z, y, lam), lam


def soft_constraint_fit__brent(Z, y, C):
    lam = brentq(excess, 0, 1e12, (Z, y, C)) if excess(0, Z, y, C) > 0 else 0
    return fit(Z, y, lam), lam


def soft_constraint_fit__bisection(Z, y, C):
    return bisect(Z, y, C, 1e6, 1e-6)


def soft_constraint_fit__optimiser(Z, y, C):
    if excess(0, Z, y, C) <= 0:
        return fit(Z, y, 0), 0.0
    budget = {"type": "ineq", "fun": lambda w: C - w @ w}
    w = minimize(lambda w: np.mean((Z @ w - y) ** 2), 0 * Z[0], constraints=budget, tol=1e-10).x
    return w, w @ Z.T @ (y - Z @ w) / (w @ w)


def soft_constraint_fit__capped(Z, y, C):
    """search_too_narrow"""
    return bisect(Z, y, C, 1e4, 1e-9)


def soft_constraint_fit__from_a_hundredth(Z, y, C):
    """misses_small_lambda"""
    lam = brentq(excess, 0.01, 1e6, (Z, y, C)) if excess(0, Z, y, C) > 0 else 0
    return fit(Z, y, lam), lam


def soft_constraint_fit__never_slack(Z, y, C):
    """always_binds"""
    lam = brentq(excess, 0, 1e6, (Z, y, C))
    return fit(Z, y, lam), lam


def soft_constraint_fit__projected(Z, y, C):
    """rescales"""
    w = fit(Z, y, 0)
    w *= min(1, (C / (w @ w)) ** 0.5)
    return w, max(0, w @ Z.T @ (y - Z @ w) / (w @ w))


def soft_constraint_fit__grid(Z, y, C):
    """coarse_search"""
    lam = next(lam for lam in [0, *np.logspace(-3, 6, 200)] if excess(lam, Z, y, C) <= 0)
    return fit(Z, y, lam), lam


def soft_constraint_fit__norm_test(Z, y, C):
    """tests_the_norm"""
    w = fit(Z, y, 0)
    return (w, 0) if np.linalg.norm(w) <= C else bisect(Z, y, C, 1e6, 1e-9)


def weight_decay_step__lists(w, grad, eta, lam, N):
    return [v - eta * g - 2 * eta * lam * v / N for v, g in zip(w, grad, strict=True)]


def weight_decay_step__clipped(w, grad, eta, lam, N):
    """clips_the_decay"""
    return w * max(0, 1 - 2 * eta * lam / N) - eta * grad


def weight_decay_step__plain(w, grad, eta, lam, N):
    """library_decay"""
    return w - eta * (grad + lam * w)


def descend(Z, y, lam, eta, steps, least_move=0):
    w = np.zeros(Z.shape[1])
    for _ in range(steps):
        move = (
            2 * eta * (sum((z @ w - t) * z for z, t in zip(Z, y, strict=True)) + lam * w) / len(y)
        )
        w = w - move
        if np.linalg.norm(move) < least_move:
            break
    return w


def weight_decay_descent__per_point(Z, y, lam, eta, steps):
    return descend(Z, y, lam, eta, steps)


def weight_decay_descent__until_still(Z, y, lam, eta, steps):
    """stops_early"""
    return descend(Z, y, lam, eta, steps, 1e-8)


def weight_decay_descent__capped(Z, y, lam, eta, steps):
    """limits_the_steps"""
    return descend(Z, y, lam, eta, min(steps, 1000))


def weight_decay_descent__undivided(Z, y, lam, eta, steps):
    """decay_without_n"""
    return descend(Z, y, lam * len(y), eta, steps)


def weight_decay_descent__unpenalised(Z, y, lam, eta, steps):
    """no_penalty"""
    return descend(Z, y, 0, eta, steps)


def shrink(v, by):
    return np.sign(v) * np.maximum(abs(v) - by, 0)


def sweep(Z, y, threshold, lengths, sweeps=1000):
    w = np.zeros(Z.shape[1])
    for _ in range(sweeps):
        old = w.copy()
        for j, z in enumerate(Z.T):
            w[j] = shrink(z @ (y - Z @ w + z * w[j]), threshold) / lengths[j]
        if not abs(w - old).max() > 1e-4:
            break
    return w


def proximal(Z, y, lam, step, iterations):
    w = np.zeros(Z.shape[1])
    for _ in range(iterations):
        w = shrink(w - step * 2 / len(y) * Z.T @ (Z @ w - y), step * lam / len(y))
    return w


def lasso__library(Z, y, lam):
    return Lasso(alpha=lam / (2 * len(y)), fit_intercept=False).fit(Z, y).coef_


def lasso__path(Z, y, lam):
    return LassoLars(alpha=lam / (2 * len(y)), fit_intercept=False).fit(Z, y).coef_


def lasso__coordinates(Z, y, lam):
    return sweep(Z, y, lam / 2, (Z**2).sum(0))


def lasso__fixed_step(Z, y, lam):
    return proximal(Z, y, lam, 0.02, 1500)


def lasso__split(Z, y, lam):
    A = np.hstack([Z, -Z])
    bounds = [(0, None)] * A.shape[1]
    v = minimize(lambda v: np.sum((A @ v - y) ** 2) + lam * v.sum(), 0 * A[0], bounds=bounds).x
    return v[: Z.shape[1]] - v[Z.shape[1] :]


def lasso__whole_threshold(Z, y, lam):
    """threshold_lambda"""
    return sweep(Z, y, lam, (Z**2).sum(0))


def lasso__alpha(Z, y, lam):
    """lambda_as_alpha"""
    return Lasso(alpha=lam, fit_intercept=False).fit(Z, y).coef_


def lasso__unit_columns(Z, y, lam):
    """assumes_unit_columns"""
    return sweep(Z, y, lam / 2, np.ones(Z.shape[1]), 50)


def lasso__ten_sweeps(Z, y, lam):
    """stops_early"""
    return sweep(Z, y, lam / 2, (Z**2).sum(0), 10)


def lasso__fifty_steps(Z, y, lam):
    """stops_early"""
    return proximal(Z, y, lam, len(y) / 2 / np.linalg.norm(Z, 2) ** 2, 50)


def lasso__subgradient(Z, y, lam):
    """never_reaches_zero"""
    w = np.zeros(Z.shape[1])
    for _ in range(2000):
        w -= 0.01 * (2 * Z.T @ (Z @ w - y) + lam * np.sign(w)) / len(y)
    return w


def lasso__positive(Z, y, lam):
    """never_negative"""
    return Lasso(alpha=lam / (2 * len(y)), fit_intercept=False, positive=True).fit(Z, y).coef_


def lasso__shrunk_least_squares(Z, y, lam):
    """thresholds_once"""
    return shrink(fit(Z, y, 0), lam / (2 * len(y)))


def lasso__fixed_factor(Z, y, lam):
    """other_lambda"""
    return sweep(Z, y, lam / 10, (Z**2).sum(0))


def lasso__unpenalised(Z, y, lam):
    """no_penalty"""
    return sweep(Z, y, 0, (Z**2).sum(0))
