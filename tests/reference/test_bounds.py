import math
from decimal import Decimal
from itertools import count, product

import numpy as np
import pytest

from reference.arrays import sign
from reference.bounds import (
    risk_bound,
    sample_size,
    sample_size_for_growth,
    select_model,
    simplified_sample_size,
    vc_confidence,
    vc_failure_bound,
)
from reference.neighbors import nearest_neighbor


@pytest.mark.parametrize(
    ("N", "d", "eps"),
    [(1, 0, 0.5), (2, 9, 0.1), (1000, 3, 0.1), (10**6, 5, 0.05), (10**6, 100, 0.1)],
)
def test_failure_bound_against_decimal_arithmetic(N, d, eps):
    growth = sum(math.comb(2 * N, i) for i in range(d + 1))
    expected = 4 * growth * (-(Decimal(eps) ** 2) * N / 8).exp()
    assert vc_failure_bound(N, d, eps) == pytest.approx(float(expected), rel=1e-11, abs=0)


def test_failure_bound_beyond_the_range_of_floats():
    assert vc_failure_bound(1000, 1000, 0.1) == math.inf
    assert vc_failure_bound(10**7, 1, 0.9) == 0


def test_sample_size_against_counting_up():
    for d, eps, delta in product((0, 1, 4), (0.5, 1.0, 9.0), (0.01, 0.9)):
        expected = next(N for N in count(1) if vc_failure_bound(N, d, eps) <= delta)
        assert sample_size(d, eps, delta) == expected


def test_sample_sizes_match_learning_from_data():
    assert sample_size_for_growth(lambda N: N**3, 0.1, 0.1) == 29_300
    assert sample_size_for_growth(lambda N: N**10, 0.05, 0.05) == 452_957
    assert sample_size(3, 0.1, 0.1) == 27_735
    assert sample_size(10, 0.05, 0.05) == 400_700


def test_sample_size_is_almost_linear_in_the_dimension():
    steps = np.diff([sample_size(d, 0.1, 0.1) for d in range(3, 50)])
    assert steps.max() < 1.05 * steps.min()


def test_simplified_sample_size_against_counting_up():
    for d in range(1, 30):
        expected = next(N for N in count(d) if N**d * math.exp(-N) <= 0.01)
        assert simplified_sample_size(d, 0.01) == expected


def test_confidence_passes_one_where_burges_shows_it():
    crossing = next(h for h in count(1) if vc_confidence(h, 10_000, 0.05) > 1)
    assert crossing / 10_000 == pytest.approx(0.37, abs=0.005)


def test_selection_moves_to_richer_models_as_the_sample_grows():
    errors, hs = [0.3, 0.1, 0.0], [1, 10, 100]
    assert [select_model(errors, hs, l, 0.05) for l in (100, 1000, 10**6)] == [0, 1, 2]


def test_risk_bound_holds_for_the_training_error(rng):
    # The ray that fits the sample best; 10% of labels are flipped, so its true risk is known.
    x = rng.uniform(size=1000)
    y = sign(x - 0.5) * sign(rng.uniform(size=1000) - 0.1)
    error, a = min((np.mean(sign(x - a) != y), a) for a in x)
    assert 0.1 + 0.8 * abs(a - 0.5) <= risk_bound(error, 1, 1000, 0.05) < 0.3


def test_only_a_training_error_needs_the_term_in_h(rng):
    # A memoriser of coin flips has true risk 1/2, and shatters its sample, so h is at least l.
    X, y = rng.normal(size=(2, 500, 1)), rng.choice([-1, 1], size=(2, 500))
    training, held_out = (np.mean(nearest_neighbor(X[0], y[0], X[i]) != y[i]) for i in (0, 1))
    assert held_out == pytest.approx(0.5, abs=0.07)
    assert risk_bound(training, 1, 500, 0.05) < 0.5 < risk_bound(training, 500, 500, 0.05)
