import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso

from reference.penalties import lasso, tikhonov, weighted_ridge
from reference.regression import least_squares, legendre_features, ridge


@pytest.mark.parametrize("base", [0.5, 1.0, 2.0])
def test_weighted_ridge_is_ridge_on_rescaled_columns(rng, base):
    Z, y, gamma = rng.normal(size=(6, 11)), rng.normal(size=6), base ** np.arange(11)
    expected = ridge(Z / np.sqrt(gamma), y, 0.7) / np.sqrt(gamma)
    assert_allclose(weighted_ridge(Z, y, 0.7, gamma), expected)
    assert_allclose(tikhonov(Z, y, 0.7, np.diag(gamma)), expected)


def test_a_huge_gamma_removes_one_weight_and_spares_the_rest(sample):
    Z, y = sample
    w = weighted_ridge(Z, y, 1.0, [1, 1, 1, 1, 1e40])
    assert_allclose(w, [*ridge(Z[:, :4], y, 1.0), 0], atol=1e-12)


def test_gamma_chooses_between_low_and_high_order_fits():
    Z, orders = legendre_features(np.linspace(-1, 1, 30), 8), np.arange(9)
    fits = [weighted_ridge(Z, Z.sum(axis=1), 5.0, base**orders) for base in (2.0, 1.0, 0.5)]
    low, plain, high = (np.average(orders, weights=w**2) for w in fits)
    assert low < plain < high


@pytest.mark.parametrize("rank", [0, 2, 5])
def test_tikhonov_solves_its_normal_equations(rng, sample, rank):
    (Z, y), R = sample, rng.normal(size=(rank, 5))
    expected = np.linalg.solve(Z.T @ Z + 0.7 * R.T @ R, Z.T @ y)
    assert_allclose(tikhonov(Z, y, 0.7, R.T @ R), expected)


@pytest.mark.parametrize("lam", [0.01, 1.0, 8.0, 1000.0])
@pytest.mark.parametrize("shape", [(1, 1), (12, 5), (30, 12), (6, 8)])
def test_lasso_against_scikit_learn(rng, shape, lam):
    for _ in range(5):
        Z, y = rng.normal(size=shape) * rng.uniform(0.5, 3, shape[1]), rng.normal(size=shape[0])
        model = Lasso(lam / (2 * len(Z)), fit_intercept=False, tol=1e-13, max_iter=10**6)
        expected, w = model.fit(Z, y).coef_, lasso(Z, y, lam)
        assert_allclose(w, expected, atol=1e-7)
        assert_array_equal(w == 0, expected == 0)


def test_lasso_is_sparse_where_ridge_is_not(rng):
    Z = rng.normal(size=(40, 10))
    y = 3 * Z[:, 2] - 2 * Z[:, 7] + 0.1 * rng.normal(size=40)
    assert_array_equal(np.flatnonzero(lasso(Z, y, 10.0)), [2, 7])
    assert np.count_nonzero(ridge(Z, y, 10.0)) == 10


def test_lasso_at_its_edges(sample):
    Z, y = sample
    vanishing = 2 * np.abs(Z.T @ y).max()
    assert not lasso(Z, y, vanishing).any()
    assert np.count_nonzero(lasso(Z, y, 0.999 * vanishing)) == 1
    assert_allclose(lasso(Z, y, 0.0), least_squares(Z, y))
    assert_allclose(lasso(np.column_stack([Z, np.zeros(12)]), y, 1.0), [*lasso(Z, y, 1.0), 0])


@pytest.mark.parametrize(("z_scale", "y_scale"), [(1, 1), (1e-6, 1e6), (1e6, 1e-6), (1e5, 1e5)])
def test_lasso_meets_the_optimality_conditions_with_repeated_columns(rng, z_scale, y_scale):
    for _ in range(50):
        Z, y = z_scale * rng.integers(-2, 3, size=(3, 8)), y_scale * rng.normal(size=3)
        lam = z_scale * y_scale * 10 ** rng.uniform(-3, 1)
        w = lasso(Z, y, lam)
        pull = Z.T @ (y - Z @ w) / (lam / 2)
        assert np.abs(pull).max() < 1 + 1e-8
        assert_allclose(pull[w != 0], np.sign(w[w != 0]), atol=1e-8)
