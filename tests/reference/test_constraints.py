import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize

from reference.constraints import (
    budget_for_lambda,
    hard_constraint_fit,
    lambda_for_budget,
    soft_constraint_fit,
)
from reference.regression import least_squares, legendre_features, training_error, training_gradient


@pytest.mark.parametrize("q", [0, 2, 10])
def test_hard_constraint_is_the_lower_order_fit(rng, q):
    x, y = np.linspace(-1, 1, 15), rng.normal(size=15)
    w = hard_constraint_fit(legendre_features(x, 10), y, q)
    assert_allclose(w[: q + 1], np.polynomial.legendre.legfit(x, y, q))
    assert_array_equal(w[q + 1 :], np.zeros(10 - q))


@pytest.mark.parametrize("C", [0.01, 0.5, 100.0])
def test_soft_constraint_against_a_general_optimiser(sample, C):
    w, lam = soft_constraint_fit(*sample, C)
    found = minimize(
        lambda v: training_error(*sample, v),
        np.zeros(5),
        constraints={"type": "ineq", "fun": lambda v: C - v @ v},
        tol=1e-12,
    )
    assert_allclose(w, found.x, atol=1e-5)
    assert_allclose(training_gradient(*sample, w), -2 * lam / 12 * w, atol=1e-10)


def test_slack_constraint_gives_least_squares(sample):
    unconstrained = least_squares(*sample)
    w, lam = soft_constraint_fit(*sample, unconstrained @ unconstrained)
    assert lam == 0
    assert_array_equal(w, unconstrained)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_budget_and_lambda_are_inverse_and_move_oppositely(sample, scale):
    Z, y = scale * sample[0], sample[1]
    lams = scale**2 * np.logspace(-4, 12, 17)
    budgets = [budget_for_lambda(Z, y, lam) for lam in lams]
    assert np.all(np.diff(budgets) < 0)
    assert_allclose([lambda_for_budget(Z, y, C) for C in budgets], lams, rtol=1e-8)
