from itertools import product

from numpy.testing import assert_array_equal
from sklearn.neighbors import KNeighborsClassifier

from reference.neighbors import nearest_neighbor


def test_agrees_with_scikit_learn(rng):
    X, y, queries = rng.normal(size=(20, 3)), rng.choice([-1, 1], 20), rng.normal(size=(50, 3))
    expected = KNeighborsClassifier(1, algorithm="kd_tree").fit(X, y).predict(queries)
    assert_array_equal(nearest_neighbor(X, y, queries), expected)


def test_shatters_distinct_points_even_far_from_the_origin(rng):
    X = 1e9 + rng.normal(size=(8, 1))
    for y in product((-1, 1), repeat=8):
        assert_array_equal(nearest_neighbor(X, y, X), y)
