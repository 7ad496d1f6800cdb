r"""Mercer's condition on a sample

A kernel is a dot product of features exactly when its matrix on any points is a Gram matrix:
symmetric and positive semi-definite, so that $v^T K v \ge 0$ for every v.

Write `is_gram_matrix(K)`, which returns `True` or `False`. `K` has shape `(N, N)`, with N from 1 to
8 and entries of size at most 100. It may be singular.

Allow for rounding, with a tolerance such as $10^{-8}$. Where the answer is `True`, any asymmetry or
negative eigenvalue has a size below $10^{-12}$. Where it is `False`, one of them has a size of at
least 0.001, however large the entries are.

Example: `is_gram_matrix(np.array([[1., 1.], [1., 1.]]))` is `True`, and
`is_gram_matrix(np.array([[1., 2.], [2., 1.]]))` is `False`.
"""

import numpy as np

from exercises.kernels._matrices import draw_gram, is_singular
from grader import Draw, Exercise
from reference.arrays import Array
from reference.kernels import sigmoid_kernel
from reference.mercer import is_gram_matrix as is_gram_within

SLACK = 1e-8


def is_gram_matrix(K: Array) -> bool:
    return is_gram_within(K, SLACK)


exercise = Exercise(is_gram_matrix, topic="Kernels: Mercer's theorem", cases=80)
for rows in (
    [[0.0]],
    [[-1.0]],
    [[2.0, -1.0], [-1.0, 2.0]],
    [[0.0, 0.0], [0.0, -1.0]],  # no leading minor is negative
    [[1.0, 0.0], [0.0, -0.002]],
    [[100.0, 0.0], [0.0, -0.002]],  # a loose relative tolerance would do
    [[100.0, 50.002], [50.0, 100.0]],
    [[2.0, 1.0], [0.0, 2.0]],  # either triangle, the symmetric part and the eigenvalues would do
    [[1.0, 0.502], [0.5, 1.0]],
    [[1.0, 0.1 + 0.2], [0.3, 1.0]],  # symmetric but for rounding
    [[1.0, 2.0, 2.0], [2.0, 1.0, 2.0], [2.0, 2.0, 1.0]],  # a positive determinant
    [[3.0, -2.0, -2.0], [-2.0, 3.0, -2.0], [-2.0, -2.0, 3.0]],  # every pair of points would do
):
    exercise.example(np.array(rows))


@exercise.inputs
def inputs(draw: Draw) -> tuple[Array]:
    n = draw.count(2, 8)
    K = draw_gram(draw, n)
    if draw.chance(0.45):
        return (K,)
    if draw.chance(0.3):
        K[draw.integer(1, n - 1), 0] += draw.choice([-0.5, 0.1, 1.0])
        K = (K + np.eye(n)).round(6)
        return (K.T.copy() if draw.chance() else K,)
    if draw.chance(0.3):
        X = draw.array(n, 2, low=-2, high=2)
        K = sigmoid_kernel(X, X, draw.number(0, 1)).round(3)
    else:
        K = (K - (np.linalg.eigvalsh(K)[0] + draw.number(0.05, 2)).round(2) * np.eye(n)).round(3)
    draw.assume(np.linalg.eigvalsh(K)[0] < -1e-3 * max(2, np.abs(K).max()))
    return (K,)


def is_symmetric(K: Array) -> bool:
    return bool(np.abs(K - K.T).max() <= SLACK)


def is_borderline(K: Array) -> bool:
    return is_gram_matrix(K) and is_singular(K)


# Each check holds matrices of both kinds, so that leaning to one answer earns nothing.
exercise.matches(
    "A negative eigenvalue decides among symmetric matrices",
    points=1.5,
    when=lambda K: np.array_equal(K, K.T) and not is_borderline(K),
)
exercise.matches(
    "Symmetry is required, up to rounding",
    points=0.5,
    when=lambda K: not is_symmetric(K) or (is_gram_matrix(K) and not is_borderline(K)),
)
exercise.matches(
    "A zero eigenvalue is allowed, and a negative one is not",
    points=1,
    when=lambda K: is_borderline(K) or (is_symmetric(K) and not is_gram_matrix(K)),
)


@exercise.mistake(only=is_borderline)
def no_tolerance(K: Array) -> bool:
    """You reject singular Gram matrices. Semi-definite allows the eigenvalue 0, and rounding often
    turns it into something like −1e-16, so the comparison needs the stated tolerance. A plain
    Cholesky factorisation fails for the same reason."""
    return is_symmetric(K) and bool(np.linalg.eigvalsh(K)[0] > 0)


@exercise.mistake(only=lambda K: not is_symmetric(K))
def ignores_symmetry(K: Array) -> bool:
    """You accept matrices that are not symmetric. The eigenvalues do not show that, and `eigvalsh`,
    `eigh` and `cholesky` read only one triangle. It needs a test of its own."""
    return bool(np.linalg.eigvalsh(K)[0] >= -SLACK)


@exercise.mistake
def exact_symmetry(K: Array) -> bool:
    """You ask for exact symmetry. Two ways to compute one dot product may differ in the last
    digit, so this test needs the tolerance too."""
    return np.array_equal(K, K.T) and is_gram_matrix(K)


@exercise.mistake
def only_symmetry(K: Array) -> bool:
    """Symmetry is not enough, even with singular values, which are never negative. The
    eigenvalues must not be negative either."""
    return is_symmetric(K)


@exercise.mistake
def positive_entries(K: Array) -> bool:
    """You look at the signs of the entries. Positive semi-definite is about vᵀKv: dot products may
    well be negative, and a matrix of positive entries may fail."""
    return is_symmetric(K) and bool(K.min() >= -SLACK)


@exercise.mistake
def positive_diagonal(K: Array) -> bool:
    """You look only at the diagonal, which tries vᵀKv on the axes. It must hold for every v."""
    return is_symmetric(K) and bool(K.diagonal().min() >= -SLACK)


@exercise.mistake(only=lambda K: is_symmetric(K) and not is_gram_matrix(K))
def misses_negative_eigenvalues(K: Array) -> bool:
    """You accept some symmetric matrices that have a negative eigenvalue. The determinant, the
    leading minors, pairs of points and a loose tolerance can all miss one."""
    return is_symmetric(K) and bool(np.linalg.det(K) >= -0.01 or is_gram_matrix(K))


@exercise.mistake(only=lambda K: not is_gram_matrix(K) and is_gram_within(K, 0.005))
def loose_tolerance(K: Array) -> bool:
    """You accept matrices that miss the condition narrowly. Rounding explains far less: an
    asymmetry or a negative eigenvalue of size 0.001 counts, even beside entries of 100."""
    return is_gram_within(K, 1e-4)


@exercise.solution
def by_eigenvalues(K: Array) -> bool:
    return bool(np.abs(K - K.T).max() <= 1e-8 and np.linalg.eigvals(K).real.min() >= -1e-8)


@exercise.solution
def by_cholesky(K: Array) -> bool:
    try:
        np.linalg.cholesky(K + 1e-8 * np.eye(len(K)))
    except np.linalg.LinAlgError:
        return False
    return np.allclose(K, K.T)
