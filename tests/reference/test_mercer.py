import numpy as np
import pytest
from numpy.testing import assert_allclose

from reference.kernels import gaussian_kernel, polynomial_kernel, sigmoid_kernel
from reference.mercer import is_gram_matrix, mercer_features, sigmoid_counterexample


@pytest.mark.parametrize("scale", [1e-12, 1.0, 1e12])
@pytest.mark.parametrize("rank", [0, 1, 3, 6])
def test_gram_matrices_are_recognised_and_factorised(rng, rank, scale):
    points = rng.normal(size=(6, rank))
    K = scale * points @ points.T
    features = mercer_features(K)
    assert is_gram_matrix(K)
    assert_allclose(features @ features.T, K, atol=1e-12 * scale)
    assert np.linalg.matrix_rank(features) == rank


@pytest.mark.parametrize("scale", [1e-12, 1.0, 1e12])
@pytest.mark.parametrize(
    "K",
    [[[-1]], [[2, 1], [0, 2]], [[0, 0], [0, -1]], [[1, 1]], 1.6 * np.eye(3) - 0.6],
    ids=["negative", "asymmetric", "zero minors", "not square", "every pair is fine"],
)
def test_other_matrices_are_not(K, scale):
    assert not is_gram_matrix(scale * np.array(K))


def test_polynomial_and_gaussian_kernels_meet_the_condition(rng):
    X = rng.normal(size=(30, 2))
    for c in (0.0, 0.1, 5.0):
        assert is_gram_matrix(polynomial_kernel(X, X, c, 3))
        assert is_gram_matrix(gaussian_kernel(X, X, c))


def test_polynomial_kernel_needs_a_nonnegative_c():
    X = [[0], [1]]
    for degree in range(1, 6):
        assert not is_gram_matrix(polynomial_kernel(X, X, -1.0, degree))


def test_sigmoid_is_not_a_mercer_kernel():
    X = [[1], [2]]
    assert np.linalg.eigvalsh(sigmoid_kernel(X, X, 0.0))[0] == pytest.approx(-0.0909, abs=5e-5)


@pytest.mark.parametrize("c", [-1e6, -3.0, -1e-9, 0.0, 0.5, 20.0, 1e6])
def test_sigmoid_fails_widely_for_every_c(c):
    X = sigmoid_counterexample(c)
    assert np.linalg.eigvalsh(sigmoid_kernel(X, X, c))[0] == pytest.approx(-1)
