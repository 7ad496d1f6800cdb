from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.kernel_ridge import KernelRidge

from reference.arrays import sign
from reference.dual import kernel_perceptron, kernel_ridge
from reference.features import polynomial_features
from reference.kernels import gaussian_kernel, polynomial_kernel
from reference.regression import ridge


def test_kernel_perceptron_is_the_perceptron_in_feature_space(rng):
    X = rng.normal(size=(25, 2))
    y, features = sign(X[:, 0] * X[:, 1]), polynomial_features(X, 1.0, 2)
    w = np.zeros(6)
    while wrong := np.flatnonzero(y * (features @ w) <= 0).tolist():
        w += y[wrong[0]] * features[wrong[0]]
    assert_allclose(features.T @ kernel_perceptron(polynomial_kernel(X, X, 1.0, 2), y), w)


def test_gaussian_kernel_shatters_collinear_points():
    X = np.arange(6)[:, None]
    K = gaussian_kernel(X, X, 0.5)
    for y in product((-1, 1), repeat=6):
        assert_array_equal(np.sign(K @ kernel_perceptron(K, y)), y)


@pytest.mark.parametrize("lam", [1e-3, 1.0, 100.0])
def test_kernel_ridge_against_the_primal_and_scikit_learn(rng, lam):
    X, y = rng.normal(size=(15, 2)), rng.normal(size=15)
    K, features = polynomial_kernel(X, X, 1.0, 3), polynomial_features(X, 1.0, 3)
    a = kernel_ridge(K, y, lam)
    assert_allclose(features.T @ a, ridge(features, y, lam), rtol=1e-6)
    assert_allclose(a, KernelRidge(lam, kernel="precomputed").fit(K, y).dual_coef_, rtol=1e-6)
