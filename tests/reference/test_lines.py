from fractions import Fraction
from itertools import product

import numpy as np
from numpy.testing import assert_array_equal

from reference.arrays import sign
from reference.hyperplanes import is_separable
from reference.lines import line_labels, line_through_origin, oriented_line


def test_lines_through_the_origin_against_an_exact_sweep(rng):
    # Every slope on this grid is a multiple of 1/2, so quarters visit each slope and each gap.
    slopes = [Fraction(k, 4) for k in range(-9, 10)]
    for _ in range(30):
        X = rng.integers(-2, 3, size=(4, 2)).tolist()
        possible = {
            tuple(s if m * x1 > x2 else -s for x1, x2 in X) for m in slopes for s in (1, -1)
        }
        for y in product((-1, 1), repeat=4):
            line = line_through_origin(X, y)
            assert (line is not None) == (y in possible)
            if line:
                assert_array_equal(line_labels(X, *line), y)


def test_rounding_does_not_split_points_on_one_ray():
    for a, b, k in product(range(1, 10), range(-9, 10), (3, 7)):
        assert line_through_origin(np.array([[a, b], [k * a, k * b]]) / 10, [1, -1]) is None


def test_a_line_through_a_point_is_not_chosen_when_another_serves(rng):
    for _ in range(50):
        X = rng.normal(size=(6, 2))
        _, m = line_through_origin(X, sign(X @ rng.normal(size=2)))
        assert np.abs(m * X[:, 0] - X[:, 1]).min() > 1e-6


def test_oriented_lines_give_what_hyperplanes_give(rng):
    for _ in range(6):
        X = rng.integers(-2, 3, size=(4, 2))
        for y in product((-1, 1), repeat=4):
            line = oriented_line(X, y)
            assert (line is not None) == is_separable(X, y)
            if line:
                assert_array_equal(line_labels(X, *line), y)


def test_a_vertical_separator_is_tilted():
    for height, y in product((0, 1, 100), ([1, 1, -1, -1], [-1, -1, 1, 1])):
        X = [[0, -height], [0, height], [1, -height], [1, height]]
        assert_array_equal(line_labels(X, *oriented_line(X, y)), y)
