import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import eval_legendre
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error

from reference.regression import (
    least_squares,
    legendre_features,
    ridge,
    training_error,
    training_gradient,
)


@pytest.mark.parametrize("Q", [0, 1, 12])
def test_legendre_features_against_scipy(Q):
    x = np.linspace(-1, 1, 9)
    expected = eval_legendre(np.arange(Q + 1), x[:, None])
    assert_allclose(legendre_features(x, Q), expected, atol=1e-13, strict=True)


def test_training_error_against_scikit_learn(rng, sample):
    (Z, y), w = sample, rng.normal(size=5)
    assert training_error(Z, y, w) == pytest.approx(mean_squared_error(y, Z @ w))


def test_least_squares_solves_the_normal_equations(sample):
    Z, y = sample
    w = least_squares(Z, y)
    assert_allclose(w, np.linalg.inv(Z.T @ Z) @ Z.T @ y)
    assert_allclose(training_gradient(Z, y, w), 0, atol=1e-12)


def test_least_squares_survives_what_the_normal_equations_cannot():
    Z = np.array([[1, 1], [1e-9, 0], [0, 1e-9]])
    assert np.linalg.matrix_rank(Z.T @ Z) == 1
    assert_allclose(least_squares(Z, Z @ [1, 2]), [1, 2], rtol=1e-6)


@pytest.mark.parametrize("lam", [1e-3, 1.0, 1e4])
@pytest.mark.parametrize(("N", "width", "rank"), [(9, 4, 4), (3, 7, 3), (8, 5, 2), (3, 2, 0)])
def test_ridge_against_scikit_learn(rng, N, width, rank, lam):
    Z, y = rng.normal(size=(N, rank)) @ rng.normal(size=(rank, width)), rng.normal(size=N)
    expected = Ridge(alpha=lam, fit_intercept=False).fit(Z, y).coef_
    assert_allclose(ridge(Z, y, lam), expected, rtol=1e-7)


def test_ridge_trades_error_for_norm(sample):
    path = [ridge(*sample, lam) for lam in (0, 0.1, 1, 10, 100)]
    assert np.all(np.diff([w @ w for w in path]) < 0)
    assert np.all(np.diff([training_error(*sample, w) for w in path]) > 0)


def test_ridge_condition_has_z_inside_the_bracket(rng):
    # Z is square, or the misprinted w − y could not even be formed.
    Z, y = rng.normal(size=(4, 4)), rng.normal(size=4)
    w = ridge(Z, y, 2.0)
    assert_allclose(Z.T @ (Z @ w - y) + 2.0 * w, 0, atol=1e-12)
    assert np.linalg.norm(Z.T @ Z @ (w - y) + 2.0 * w) > 1
