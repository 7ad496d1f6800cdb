from itertools import combinations, product

import numpy as np
import pytest

from reference.growth import growth_bound
from reference.shattering import growth_function, shatters, vc_dimension


def test_every_labelling_is_needed_and_repeats_do_not_count():
    H = list(product((-1, 1), repeat=3))
    assert shatters(H + H)
    assert not any(shatters(H[:i] + H[i + 1 :] + [H[i - 1]]) for i in range(8))
    assert not shatters(np.ones((1, 64)))


@pytest.mark.parametrize("rows", [1, 2, 5, 12, 30, 80])
def test_random_classes_against_the_definition_and_sauers_lemma(rng, rows):
    for _ in range(10):
        H = rng.choice([-1, 1], size=(rows, 5))
        growth = [
            max(len({tuple(row) for row in H[:, list(c)]}) for c in combinations(range(5), N))
            for N in range(6)
        ]
        dimension = vc_dimension(H)
        assert [growth_function(H, N) for N in range(6)] == growth
        assert dimension == max(N for N in range(6) if growth[N] == 2**N)
        assert all(growth[N] <= growth_bound(N, dimension) for N in range(6))
