from itertools import product

import numpy as np
import pytest

from reference.dichotomies import (
    hyperplane_dichotomies,
    interval_dichotomies,
    oriented_line_dichotomies,
    origin_line_dichotomies,
    ray_dichotomies,
)
from reference.growth import growth_hyperplanes, growth_intervals, growth_rays
from reference.shattering import growth_function, shatters, vc_dimension


@pytest.mark.parametrize(
    ("family", "growth", "dimension"),
    [(ray_dichotomies, growth_rays, 1), (interval_dichotomies, growth_intervals, 2)],
)
def test_families_on_the_line_reach_their_growth_function(rng, family, growth, dimension):
    H = family(rng.normal(size=7))
    assert [growth_function(H, N) for N in range(8)] == [growth(N) for N in range(8)]
    assert vc_dimension(H) == dimension
    assert len(family([2, 1, 2])) == growth(2)


def test_counting_lines_in_the_plane_matches_cover(rng):
    H = hyperplane_dichotomies(rng.normal(size=(7, 2)))
    assert [growth_function(H, N) for N in range(1, 8)] == [2, 4, 8, 14, 22, 32, 44]


@pytest.mark.parametrize("d", [1, 2, 3, 4])
def test_hyperplanes_have_vc_dimension_d_plus_one(rng, d):
    H = hyperplane_dichotomies(rng.normal(size=(d + 2, d)))
    assert len(H) == growth_hyperplanes(d + 2, d)
    assert vc_dimension(H) == d + 1


@pytest.mark.parametrize(("n", "count"), [(1, 4), (2, 14), (3, 104)])
def test_cube_labellings_match_oeis_a000609(n, count):
    assert len(hyperplane_dichotomies(list(product((0, 1), repeat=n)))) == count


def test_lines_through_the_origin_have_dimension_two_but_miss_some_pairs():
    grid = list(product((-1, 0, 1, 2), repeat=2))
    assert vc_dimension(origin_line_dichotomies(grid)) == 2
    assert not shatters(origin_line_dichotomies([[1, 2], [2, 4]]))


def test_oriented_lines_have_dimension_three_but_miss_some_triples():
    H = oriented_line_dichotomies([[0, 0], [0, 1], [0, 2], [1, 0], [2, 3]])
    assert vc_dimension(H) == 3
    assert not shatters(H[:, :3])
    assert all(shatters(H[:, [i, j]]) for i, j in np.transpose(np.triu_indices(5, 1)))
