import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import pairwise

from reference.kernels import gaussian_kernel, polynomial_kernel, sigmoid_kernel


@pytest.mark.parametrize("c", [0.0, 0.3, 2.0])
def test_kernels_against_scikit_learn(rng, c):
    X, Y = rng.normal(size=(5, 3)), rng.normal(size=(4, 3))
    polynomial = pairwise.polynomial_kernel(X, Y, degree=3, gamma=1, coef0=c)
    assert_allclose(polynomial_kernel(X, Y, c, 3), polynomial, strict=True)
    assert_allclose(gaussian_kernel(X, Y, c), pairwise.rbf_kernel(X, Y, gamma=c), strict=True)
    assert_allclose(sigmoid_kernel(X, Y, -c), pairwise.sigmoid_kernel(X, Y, gamma=1, coef0=-c))


def test_gaussian_kernel_keeps_its_digits_far_from_the_origin():
    X = np.array([[1e9], [1e9 + 1]])
    assert_allclose(gaussian_kernel(X, X, 1.0), [[1, 1 / math.e], [1 / math.e, 1]])
