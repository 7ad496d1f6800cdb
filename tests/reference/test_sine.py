import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from reference.arrays import sign
from reference.shattering import shatters
from reference.sine import (
    sine_alpha,
    sine_dichotomies,
    sine_impossible_labels,
    sine_labels,
    sine_multiple,
    sine_points,
)


def missing(H):
    return set(product((-1, 1), repeat=4)) - {tuple(y) for y in H}


def float_labels(alpha, l):
    return sign(np.sin(np.multiply.outer(alpha, [float(x) for x in sine_points(l)])))


@pytest.mark.parametrize("l", [1, 2, 7, 12, 15])
def test_float_alpha_gives_every_labelling(l):
    Y = np.array(list(product((-1, 1), repeat=l)))
    assert_array_equal(float_labels([sine_alpha(y) for y in Y], l), Y)


def test_float64_fails_at_sixteen_points_where_integers_do_not():
    Y = [(*y, -1) for y in product((1,), *[(-1, 1)] * 4, *[(1,)] * 10)]
    wrong = [y for y in Y if tuple(float_labels(math.pi * sine_multiple(y), 16)) != y]
    assert wrong
    for y in wrong:
        assert_array_equal(sine_labels(sine_multiple(y), sine_points(16)), y)


def test_construction_is_exact_for_hundreds_of_points(rng):
    points = sine_points(500)
    for y in [[1] * 500, [-1] * 500, *rng.choice([-1, 1], size=(5, 500))]:
        assert_array_equal(sine_labels(sine_multiple(y), points), y)


@pytest.mark.parametrize("points", [[1, 2, 3, 4], [2, 3, 4, 5], [1, 5, 7]])
def test_enumeration_agrees_with_a_fine_grid(rng, points):
    alphas = rng.uniform(-20, 20, size=5000)
    sampled = np.unique(sign(np.sin(np.outer(alphas, points))), axis=0)
    assert_array_equal(sine_dichotomies(points, zeros=False), sampled)


def test_some_equally_spaced_points_are_shattered():
    assert not shatters(sine_dichotomies([1, 2, 3, 4]))
    assert shatters(sine_dichotomies([2, 3, 4, 5], zeros=False))
    assert shatters(sine_dichotomies([3, 4, 5, 6], zeros=False))


def test_labelling_0010_is_reached_but_only_through_a_zero():
    impossible = {(1, 1, -1, 1), (-1, 1, 1, 1)}
    opposites = {(-1, -1, 1, -1), (1, -1, -1, -1)}
    assert missing(sine_dichotomies([1, 2, 3, 4])) == impossible
    assert missing(sine_dichotomies([1, 2, 3, 4], zeros=False)) == impossible | opposites
    assert_array_equal(sine_labels(Fraction(3, 2), [1, 2, 3, 4]), [-1, -1, 1, -1])
    assert tuple(sine_impossible_labels()) in impossible
