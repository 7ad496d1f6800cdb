"""The input strategies keep their promises at every size."""

from contextlib import suppress
from itertools import combinations

import numpy as np

from grader.cases.draw import Draw, Rejected
from reference.hyperplanes import is_separable


def drawn(make):
    found = []
    for seed in range(60):
        with suppress(Rejected):
            found.append(make(Draw(np.random.default_rng(seed), seed / 59)))
    assert len(found) > 50
    return found


def test_counts_start_small_and_reach_both_ends():
    counts = drawn(lambda draw: draw.count(1, 12))
    assert max(counts[:6]) <= 3
    assert (min(counts), max(counts)) == (1, 12)


def test_numbers_are_short_and_within_their_range():
    numbers = drawn(lambda draw: draw.number(0.0015, 70, log=True))
    assert all(0.0015 <= number <= 70 and len(repr(number)) < 9 for number in numbers)
    assert min(numbers) < 0.01 < 10 < max(numbers)


def test_matrices_have_their_rank_and_condition():
    assert {np.linalg.matrix_rank(Z) for Z in drawn(lambda draw: draw.matrix(5, 4, rank=2))} == {2}
    assert max(map(np.linalg.cond, drawn(lambda draw: draw.matrix(3, 3, condition=10)))) <= 10


def test_points_are_in_general_position():
    for X in drawn(lambda draw: draw.points(5, 2)):
        assert all(abs(np.linalg.det([b - a, c - a])) > 1e-6 for a, b, c in combinations(X, 3))


def test_separable_points_are_separable():
    assert all(is_separable(X, y) for X, y in drawn(lambda draw: draw.separable(9, 2)))
