from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from reference.arrays import sign, with_bias
from reference.hyperplanes import (
    affine_dependence,
    impossible_labels,
    is_separable,
    separating_weights,
    shattered_points,
    shattering_weights,
)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (1e9, 0), (1, 1e6)])
def test_planted_hyperplanes_are_found_at_any_scale(rng, scale, shift):
    for d in range(1, 6):
        X = rng.normal(size=(30, d))
        y = sign(with_bias(X) @ rng.normal(size=d + 1))
        X = scale * X + shift
        assert np.all(y * (with_bias(X) @ separating_weights(X, y)) > 0)


def test_edges_of_separability():
    assert is_separable([[3, 3]], [-1])
    assert is_separable([[0], [1], [1 + 1e-6], [2]], [-1, -1, 1, 1])
    assert not is_separable([[1, 2], [1, 2]], [1, -1])
    assert not is_separable([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]], [1, -1, 1])


def test_four_cube_matches_oeis_a000609():
    # Reflecting axes makes a separable labelling increasing, in one way for each axis it uses.
    increasing = [(-1,), (1,)]
    for _ in range(4):
        pairs = product(increasing, repeat=2)
        increasing = [low + high for low, high in pairs if np.all(np.less_equal(low, high))]
    cube = list(product((0, 1), repeat=4))
    separable = [np.reshape(y, (2, 2, 2, 2)) for y in increasing if is_separable(cube, y)]
    used = [sum(np.diff(y, axis=axis).any() for axis in range(4)) for y in separable]
    assert sum(2**axes for axes in used) == 1882


@pytest.mark.parametrize("d", range(1, 7))
def test_some_d_plus_one_points_are_shattered(d):
    X = with_bias(shattered_points(d))
    for y in product((-1, 1), repeat=d + 1):
        assert_array_equal(sign(X @ shattering_weights(X, y)), y)


@pytest.mark.parametrize("d", range(1, 6))
def test_no_d_plus_two_points_are_shattered(rng, d):
    for _ in range(10):
        general = rng.normal(size=(d + 2, d))
        repeats = rng.integers(0, 2, size=(d + 2, d))
        collinear = np.outer(rng.integers(-9, 9, d + 2), rng.integers(-9, 9, d)) / 10 + 0.3
        for X in (general, repeats, collinear, np.zeros((d + 2, d))):
            j, a = affine_dependence(X)
            assert a[j] == 0
            assert_allclose(a @ with_bias(X), with_bias(X)[j], atol=1e-12)
            assert not is_separable(X, impossible_labels(X))


def test_either_label_serves_where_a_coefficient_is_zero():
    X = [[0, 0], [1, 0], [2, 0], [0, 5]]
    assert_allclose(affine_dependence(X)[1], [0.5, 0, 0.5, 0], atol=1e-15)
    for label in (-1, 1):
        assert not is_separable(X, [*impossible_labels(X)[:3], label])


def test_the_dependence_must_include_the_leading_one():
    # Without it 3 = 1·1 + 1·2 would do, and would give labels that a threshold produces.
    X = [[1], [2], [3]]
    assert is_separable(X, [1, 1, -1])
    assert_array_equal(impossible_labels(X), [1, -1, 1])
