import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grader import values
from grader.cases.record import Series, Task
from grader.judge.answers import Answer, cases_of
from grader.judge.patterns import patterns

RANDOM = np.random.default_rng(0)
INPUTS = [
    (RANDOM.uniform(0.5, 3, RANDOM.integers(1, 7, 2)), int(RANDOM.integers(-2, 6)))
    for _ in range(80)
]


def vector(X, k):
    return X.sum(axis=0) / (k + 7)


def matrix(X, k):
    return X * (k + 7)


def count(X, k):
    return 3**90 + 5 * k


def truth(X, k):
    return bool(X[0, 0] > 1.7)


def pair(X, k):
    return vector(X, k), k / 3


def seen(reference, student, inputs=INPUTS, names=("X", "k")):
    encoded = [values.encode(reference(*arguments)) for arguments in inputs]
    tolerances = [values.encode(1e-8)] * len(inputs)
    series = Series(None, list(map(values.encode, inputs)), encoded, tolerances)
    task = Task(
        name="f", title="", statement="", topic="", kind="function", points=1, inputs=list(names)
    )
    with np.errstate(all="ignore"):
        answers = [
            Answer(task, case, values.encode(student(*case.arguments))) for case in cases_of(series)
        ]
    return " ".join(patterns(task, answers, [a for a in answers if not a.is_expected]))


@pytest.mark.parametrize(
    ("reference", "change", "words"),
    [
        (matrix, lambda w, X, k: w.T, "the transpose"),
        (vector, lambda w, X, k: -w, "On every input, your answer has the opposite sign"),
        (vector, lambda w, X, k: 2 * w, "multiplied by 2."),
        (vector, lambda w, X, k: list(w / 4), "divided by 4."),
        (vector, lambda w, X, k: w * len(X), "multiplied by `len(X)`"),
        (vector, lambda w, X, k: w / X.shape[1], "divided by `X.shape[1]`"),
        (vector, lambda w, X, k: w * k, "multiplied by `k`"),
        (vector, lambda w, X, k: w + 0.5, "0.5 more than"),
        (vector, lambda w, X, k: w - k, "minus `k`"),
        (count, lambda n, X, k: n - 1, "1 less than"),
        (count, lambda n, X, k: n if k else -1, "Wherever it is wrong, your answer is -1."),
        (count, lambda n, X, k: float(n), "lose precision"),
        (
            vector,
            lambda w, X, k: w[::-1],
            "Wherever it is wrong, your answer is the expected one in",
        ),
        (vector, lambda w, X, k: w.round(2), "rounded or cut to 2 decimals"),
        (matrix, lambda w, X, k: w.astype(int), "rounded or cut to whole numbers"),
        (matrix, lambda w, X, k: w.astype(np.float32), "lose precision"),
        (vector, lambda w, X, k: 0 * w, "is zero"),
        (vector, lambda w, X, k: (w, k, "done"), "among other values"),
        (vector, lambda w, X, k: np.append(1.0, w), "extra first entry"),
        (matrix, lambda w, X, k: w[:, :-1], "without its last entry"),
        (truth, lambda b, X, k: not b, "the opposite of"),
        (truth, lambda b, X, k: b or X[0, 0] > 1, "Wherever it is wrong, your answer is True."),
        (pair, lambda p, X, k: (p[0], p[1] + 1), "only in its item [1]"),
    ],
)
def test_says_how_an_answer_is_wrong(reference, change, words):
    assert words in seen(reference, lambda X, k: change(reference(X, k), X, k))


@pytest.mark.parametrize(
    ("fails", "words"),
    [
        (lambda X, k: len(X) < X.shape[1], "wrong only when `len(X) < X.shape[1]`."),
        (lambda X, k: len(X) != X.shape[1], "wrong only when `len(X) != X.shape[1]`."),
        (lambda X, k: k == 0, "wrong only when `k` is 0."),
        (lambda X, k: k < 0, "wrong only when `k` is negative."),
        (lambda X, k: len(X) > 4, "from 5 up."),
        (lambda X, k: X.shape[1] != 2, "right only when `X.shape[1]` is 2. Is that number written"),
    ],
)
def test_says_where_an_answer_is_wrong(fails, words):
    assert words in seen(vector, lambda X, k: None if fails(X, k) else vector(X, k))


def test_notices_negative_entries():
    inputs = [(X - (i % 3 == 0) * 4, k) for i, (X, k) in enumerate(INPUTS)]
    said = seen(matrix, lambda X, k: abs(matrix(X, k)), inputs)
    assert "only when `X` has a negative entry" in said


def test_tells_constant_labels_from_an_absolute_value():
    def labels(X, k):
        return np.where(X[:, 0] > 1.7, 1, -1)

    def centred(X, k):
        return X[:, 0] - 1.7

    assert "your answer is 1 in every entry." in seen(labels, lambda X, k: abs(labels(X, k)))
    assert "the absolute value" in seen(centred, lambda X, k: abs(centred(X, k)))


def test_one_exception_silences_a_pattern():
    last = INPUTS[-1][0]
    assert not seen(vector, lambda X, k: vector(X, k) * (3 if np.array_equal(X, last) else 2))


@pytest.mark.parametrize("share", [0.05, 0.2, 0.5, 0.95, 1])
def test_finds_nothing_in_noise(share):
    random = np.random.default_rng(1)

    def noisy(X, k):
        return vector(X, k) + random.normal(size=X.shape[1]) * (random.random() < share)

    assert not any(seen(vector, noisy) for _ in range(10))


def test_gives_away_nothing_about_a_variable():
    assert not seen(lambda: 7, lambda: 6, inputs=[()], names=())


SINGLE = st.one_of(
    st.none(),
    st.booleans(),
    st.floats(),
    st.integers(),
    st.sampled_from([10**400, -(10**400), 1e308, 5e-324, math.nan, 1j, "text"]),
    arrays(st.sampled_from([float, int, bool, complex]), array_shapes(min_dims=0, min_side=0)),
)
ANYTHING = SINGLE | st.lists(SINGLE, max_size=3) | st.tuples(SINGLE, SINGLE)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(ANYTHING, st.sampled_from([vector, matrix, count, truth, pair, lambda X, k: k / 3]))
def test_never_raises(junk, reference):
    assert "None" not in seen(reference, lambda X, k: junk, INPUTS[:6])
    assert "inf" not in seen(reference, lambda X, k: junk, [INPUTS[0]] * 3)
