import math
import re

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.outputs.figure import HEIGHT, WIDTH, chart, heat_maps
from grader.results.plot import MAX_POINTS, MAX_SIDE, Plot
from tests.outputs.results import check, exercise, result


def square():
    return Plot("", "x", "y").points([0, 10], [0, 10], "corners")


def places(stroke):
    if stroke.layer.kind == "points":
        return np.array(re.findall(r"M(\S+) ([-\d.]+)m", stroke.path), dtype=float)
    return np.array(stroke.path.strip("M").removesuffix("h0").split(), dtype=float).reshape(-1, 2)


def test_points_lie_at_their_ticks_and_y_points_up():
    drawn = chart(square())
    x, y = ({label: at for at, label in ticks} for ticks in (drawn.x_ticks, drawn.y_ticks))
    expected = [[x["0"], HEIGHT - y["0"]], [x["10"], HEIGHT - y["10"]]]
    assert np.allclose(places(drawn.strokes[0]), expected, atol=0.6)
    assert y["0"] < y["10"]


def test_a_boundary_runs_from_edge_to_edge():
    line = chart(square().boundary(1, 0, -5, "x = 5", "yours")).strokes[0]
    assert sorted(places(line).tolist()) == [[WIDTH / 2, 0], [WIDTH / 2, HEIGHT]]


def test_a_near_boundary_is_taken_in_and_any_other_explained():
    lines = [(1, 0, -15), (1, 0, -1e6), (0, 0, 1)]
    near, far, none = (chart(square().boundary(*line, "", "yours")).strokes[0] for line in lines)
    assert near.path
    assert "outside" in far.remark
    assert "not a line" in none.remark


def test_a_wild_curve_does_not_flatten_the_expected_one():
    plot = Plot("").curve([0, 1], [0, 1], "", "expected").curve([0, 1], [0, 1e30], "", "yours")
    yours, expected = chart(plot).strokes
    assert np.ptp(places(expected)[:, 1]) > HEIGHT / 6
    assert "runs off" in yours.remark


def test_matrices_share_one_scale():
    small, large = heat_maps(Plot("").matrix([[1]], "", "yours").matrix([[-2, 0]], "", "expected"))
    assert list(small.shades) == [0.5]
    assert list(large.shades) == [-1]


def test_large_layers_are_thinned_and_nan_is_no_point():
    plot = Plot("").curve(range(10**4), 0, "", "yours").matrix(np.ones((300, 2)), "", "yours")
    curve, matrix, points = plot.points([1, 2], [math.nan, 3], "").layers
    assert MAX_POINTS / 2 <= len(curve.rows) <= MAX_POINTS
    assert MAX_SIDE / 2 <= len(matrix.rows) <= MAX_SIDE
    assert points.rows == [[2, 3]]


NUMBER = st.floats() | st.sampled_from([0, 1, 1.000001, 1e-100, 3e-100, 1e300])


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(NUMBER, NUMBER), max_size=3), st.tuples(NUMBER, NUMBER, NUMBER))
def test_any_numbers_can_be_drawn(pages, rows, line):
    x, y = np.reshape(rows, (-1, 2)).T
    plot = Plot("").points(x[:2], y[:2], "").curve(x, y, "", "yours").boundary(*line, "", "yours")
    report = pages.report(result(exercise(check(got="1"), picture=plot.matrix(rows, "", "yours"))))
    paths = " ".join(re.findall(r' d="([^"]*)"', report))
    assert paths
    assert not re.search(r"nan|inf|\d{7}", paths)
    assert len(report) < 30_000
