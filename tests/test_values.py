"""The codec, and the judge behind it, on whatever a worker might send."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from msgspec import msgpack

from grader import values
from grader.cases.build import build_task
from grader.course.course import Course
from grader.judge.display import literal, show
from grader.judge.verdict import Judge
from grader.sandbox.channel import split_frames

SEEDED = settings(max_examples=200, derandomize=True, deadline=None, database=None)
SCALARS = (
    st.none() | st.booleans() | st.integers(-(10**30), 10**30) | st.floats() | st.text(max_size=5)
)
ARRAYS = arrays(
    st.sampled_from(sorted(values.DTYPES)), array_shapes(min_dims=0, min_side=0, max_side=3)
)
LABELS = st.lists(st.integers(0, 1) | st.text(max_size=1), max_size=2)
PLAIN = st.recursive(
    SCALARS | ARRAYS | st.complex_numbers(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.text(max_size=2), inner, max_size=2)
        | st.builds(values.Table, LABELS, LABELS, st.lists(inner, max_size=2), st.booleans())
    ),
    max_leaves=6,
)
TAGS = st.sampled_from(
    ["array", "int", "list", "set", "dict", "complex", "<f8", "|O", *values.RECORDS]
)
TREES = st.recursive(
    TAGS | st.integers(-2, 2**40) | st.binary(max_size=16) | st.none() | st.booleans(),
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.builds(lambda t, i: [t, *i], TAGS, st.lists(inner, max_size=5))
    ),
    max_leaves=10,
)
FRAMES = st.binary(max_size=40) | TREES.map(msgpack.encode) | PLAIN.map(values.encode)


@SEEDED
@given(PLAIN)
def test_plain_data_comes_back_the_same(value):
    assert literal(values.decode(values.encode(value))) == literal(value)


@SEEDED
@given(FRAMES)
def test_any_bytes_decode_to_something_inert_that_can_be_shown(frame):
    value = values.decode_reply(frame)
    assert not isinstance(value, values.Function)
    assert len(show(value).encode()) < 10_000


@SEEDED
@given(st.binary(max_size=60), st.integers(0, 5))
def test_frames_are_bounded_by_their_bytes(data, most):
    frames = split_frames(data, most)
    assert len(frames) <= most
    assert sum(len(frame) + 4 for frame in frames) <= len(data)


@pytest.fixture(
    scope="module", params=["ridge", "growth_bound", "soft_constraint_fit", "mercer_features"]
)
def judge(request):
    task = build_task(Course(), request.param, "1")
    return Judge(task, task.points)


@settings(SEEDED, max_examples=40)
@given(frame=FRAMES)
def test_any_reply_is_a_clear_failure_and_earns_nothing(judge, frame):
    result = judge.verdict([[frame] * len(series.arguments) for series in judge.task.series])
    assert (result.status, result.score) == ("failed", 0)


def test_deep_nesting_is_refused():
    assert isinstance(values.decode_reply(b"\x92\xa4list" * 100_000 + b"\xc0"), values.Opaque)


def test_each_use_of_an_argument_is_a_private_copy():
    decoded = values.decode(values.encode((np.ones(2), [1])))
    array, items = values.live(decoded)
    array[0] = items[0] = 5
    assert literal(decoded) == "(np.array([1.0, 1.0]), [1])"
