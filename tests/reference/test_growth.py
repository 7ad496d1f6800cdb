from itertools import product
from math import comb

import numpy as np
import pytest

from reference.growth import (
    break_point,
    growth_bound,
    growth_hyperplanes,
    growth_intervals,
    growth_rays,
)


def test_lines_in_the_plane_match_cover():
    assert [growth_hyperplanes(N, 2) for N in range(1, 8)] == [2, 4, 8, 14, 22, 32, 44]


@pytest.mark.parametrize("N", range(8))
def test_bound_counts_the_labellings_with_at_most_d_positives(N):
    positives = [sum(bits) for bits in product((0, 1), repeat=N)]
    for d in range(N + 3):
        assert growth_bound(N, d) == sum(count <= d for count in positives)


def test_bound_is_exact_beyond_machine_numbers():
    assert growth_bound(np.int64(1000), np.int64(40)) == sum(comb(1000, i) for i in range(41))
    assert growth_bound(201, 100) == 2**200
    assert growth_bound(70, 10**12) == 2**70


def test_rays_and_intervals_meet_the_bound_and_hyperplanes_obey_it():
    for N in range(30):
        assert growth_rays(N) == growth_bound(N, 1)
        assert growth_intervals(N) == growth_bound(N, 2)
        assert all(growth_hyperplanes(N, d) <= growth_bound(N, d + 1) for d in range(6))


def test_break_point_is_one_above_the_vc_dimension():
    assert (break_point(growth_rays), break_point(growth_intervals)) == (2, 3)
    for d in range(70):
        assert break_point(lambda N, d=d: growth_bound(N, d)) == d + 1
        assert break_point(lambda N, d=d: growth_hyperplanes(N, d)) == d + 2
