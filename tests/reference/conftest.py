import numpy as np
import pytest


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def sample(rng):
    """A noisy regression problem with 12 points and 5 weights."""
    Z = rng.normal(size=(12, 5))
    return Z, Z @ rng.normal(size=5) + rng.normal(size=12)
