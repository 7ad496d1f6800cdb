from math import comb

import numpy as np
import pytest
from numpy.testing import assert_allclose

from reference.arrays import sign
from reference.dichotomies import hyperplane_dichotomies
from reference.features import cube_root_map, gaussian_features, paraboloid_map, polynomial_features
from reference.hyperplanes import is_separable
from reference.kernels import gaussian_kernel, polynomial_kernel
from reference.shattering import vc_dimension


@pytest.mark.parametrize(
    ("mapping", "boundary"),
    [
        (cube_root_map, lambda x1, x2: x2 - x1**3),
        (paraboloid_map, lambda x1, x2: (x1 - 0.5) ** 2 + x2**2 - 1),
    ],
)
def test_maps_make_curved_classes_separable(rng, mapping, boundary):
    X = rng.uniform(-2, 2, size=(200, 2))
    y = sign(boundary(*X.T))
    assert not is_separable(X, y)
    assert is_separable(mapping(X), y)


def test_the_paraboloid_raises_the_vc_dimension_to_four(rng):
    assert vc_dimension(hyperplane_dichotomies(paraboloid_map(rng.normal(size=(5, 2))))) == 4


@pytest.mark.parametrize("c", [0.0, 2.5])
@pytest.mark.parametrize(("d", "degree"), [(1, 0), (1, 5), (2, 1), (3, 4)])
def test_polynomial_features_give_the_kernel(rng, d, degree, c):
    X, Y = rng.normal(size=(5, d)), rng.normal(size=(3, d))
    left, right = polynomial_features(X, c, degree), polynomial_features(Y, c, degree)
    assert left.shape == (5, comb(d + degree, degree))
    assert_allclose(left @ right.T, polynomial_kernel(X, Y, c, degree), atol=1e-12)


def test_gaussian_features_converge_to_the_kernel(rng):
    X, Y = rng.uniform(-1, 1, size=(2, 5, 2))
    products = [gaussian_features(X, 0.7, n) @ gaussian_features(Y, 0.7, n).T for n in (2, 8, 24)]
    coarse, finer, finest = (np.abs(K - gaussian_kernel(X, Y, 0.7)).max() for K in products)
    assert finest < 1e-13 < finer < coarse
