import numpy as np
import pytest
from numpy.testing import assert_allclose

from reference.decay import (
    augmented_error,
    augmented_gradient,
    learning_rate_limit,
    weight_decay_descent,
    weight_decay_step,
)
from reference.regression import ridge, training_gradient


def test_gradient_against_finite_differences(rng, sample):
    def error(w):
        return augmented_error(*sample, w, 3.0, lambda v: v @ v)

    w = rng.normal(size=5)
    slopes = [(error(w + step) - error(w - step)) / 2e-4 for step in 1e-4 * np.eye(5)]
    assert_allclose(augmented_gradient(*sample, w, 3.0), slopes)
    assert_allclose(augmented_gradient(*sample, ridge(*sample, 3.0), 3.0), 0, atol=1e-12)


def test_a_decay_step_is_a_gradient_step_on_the_augmented_error(rng, sample):
    w = rng.normal(size=5)
    stepped = weight_decay_step(w, training_gradient(*sample, w), 0.1, 3.0, 12)
    assert_allclose(stepped, w - 0.1 * augmented_gradient(*sample, w, 3.0))


@pytest.mark.parametrize("steps", [0, 1, 2, 25])
def test_descent_against_its_closed_form(sample, steps):
    Z, y = sample
    contraction = np.eye(5) - 2 * 0.05 / 12 * (Z.T @ Z + 3.0 * np.eye(5))
    expected = (np.eye(5) - np.linalg.matrix_power(contraction, steps)) @ ridge(Z, y, 3.0)
    assert_allclose(weight_decay_descent(Z, y, 3.0, 0.05, steps), expected)


def test_descent_converges_to_ridge_just_below_the_limit_and_not_above(sample):
    Z, y = sample
    limit = learning_rate_limit(Z, 3.0)
    assert_allclose(weight_decay_descent(Z, y, 3.0, 0.98 * limit, 800), ridge(Z, y, 3.0))
    assert np.linalg.norm(weight_decay_descent(Z, y, 3.0, 1.02 * limit, 800)) > 1e6
