"""Sample solutions to the exercises on points and labels, named EXERCISE__METHOD.

One without a docstring is right. The docstring of a wrong one is the mistake that it must be told
of, or "unexplained".
"""

import numpy as np
from scipy.linalg import null_space
from scipy.optimize import linprog
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC


def lift(X):
    return np.c_[np.ones(len(X)), X]


def programme(A, y, bounds=(None, None)):
    return linprog(np.zeros(A.shape[1]), -y[:, None] * A, -np.ones(len(y)), bounds=bounds).x


def after_updates(A, y, count, rate=1):
    w = np.zeros(A.shape[1])
    for _ in range(count):
        wrong = np.flatnonzero(y * (A @ w) <= 0)
        if not len(wrong):
            break
        w += rate * y[wrong[0]] * A[wrong[0]]
    return w


def machine(X, y, C):
    return SVC(kernel="linear", C=C).fit(X, y)


def is_separable__hard_margin(X, y):
    return len(set(y)) == 1 or machine(X, y, 1e3).score(X, y) == 1


def is_separable__two_classes(X, y):
    """needs_both_labels"""
    return machine(X, y, 1e3).score(X, y) == 1


def is_separable__soft_margin(X, y):
    """gives_up"""
    return len(set(y)) == 1 or machine(X, y, 1).score(X, y) == 1


def is_separable__short_perceptron(X, y):
    """gives_up"""
    return (y * (lift(X) @ after_updates(lift(X), y, 1000)) > 0).all()


def is_separable__default_bounds(X, y):
    """nonnegative_weights"""
    return programme(lift(X), y, None) is not None


def is_separable__homogeneous(X, y):
    """no_bias"""
    return programme(X, y) is not None


def is_separable__regression(X, y):
    """least_squares"""
    return (np.sign(lift(X) @ np.linalg.pinv(lift(X)) @ y) == y).all()


def is_separable__drops_repeats(X, y):
    """coincident_points"""
    labels = dict(zip(map(tuple, X), y, strict=True))
    return programme(lift(np.array([*labels])), np.array([*labels.values()])) is not None


def shattered_points__random(d):
    return np.random.default_rng(d).normal(size=(d + 1, d)) * 1e-20


def shattered_points__far_away(d):
    return (1e6 + np.tri(d + 1, d, -1)).tolist()


def shattered_points__with_centre(d):
    """flat"""
    return np.vstack([np.eye(d), np.full(d, 1 / d)])


def shattered_points__in_threes(d):
    """flat"""
    return np.arange((d + 1) * d).reshape(d + 1, d) / 3


def shattered_points__identity(d):
    """keeps_ones"""
    return np.eye(d + 1)


def shattering_weights__slow_perceptron(X, y):
    return after_updates(X, y, 10_000, rate=0.1)


def shattering_weights__tiny(X, y):
    return 1e-200 * programme(X, y)[:, None]


def shattering_weights__short_perceptron(X, y):
    """approximate"""
    return after_updates(X, y, 2000)


def shattering_weights__from_the_left(X, y):
    """transposed"""
    return y @ np.linalg.inv(X)


def shattering_weights__integers(X, y):
    """cut_to_integers"""
    return np.linalg.solve(X, y).astype(int)


def shattering_weights__one_decimal(X, y):
    """small_weights"""
    return np.linalg.solve(X, y).round(1)


def shattering_weights__ridge(X, y):
    """approximate"""
    return np.linalg.solve(X.T @ X + 0.01 * np.eye(len(X)), X.T @ y)


def shattering_weights__library_ridge(X, y):
    """approximate"""
    model = Ridge().fit(X[:, 1:], y)
    return [model.intercept_, *model.coef_]


def shattering_weights__default_bounds(X, y):
    """nonnegative"""
    return programme(X, y, None)


def impossible_labels__null_space(X):
    return np.where(null_space(lift(X).T)[:, 0] >= 0, 1.0, -1.0)


def impossible_labels__numpy_sign(X):
    """zero_label"""
    return np.sign(null_space(lift(X).T)[:, 0])


def impossible_labels__homogeneous(X):
    """no_bias"""
    return np.where(null_space(X.T)[:, 0] > 0, 1, -1)


def impossible_labels__last_point(X):
    """assumes_general_position"""
    return [*np.where(np.linalg.pinv(lift(X[:-1]).T) @ lift(X)[-1] > 0, 1, -1), -1]


def impossible_labels__first_point(X):
    """assumes_general_position"""
    return [-1, *np.where(np.linalg.pinv(lift(X[1:]).T) @ lift(X)[0] > 0, 1, -1)]


def try_slopes(X, y, slopes, signs=(-1, 1)):
    labels = np.where(np.outer(slopes, X[:, 0]) - X[:, 1] > 0, 1, -1)
    for s in signs:
        for m in np.asarray(slopes)[(s * labels == y).all(axis=1)]:
            return s, m
    return None


def line_through_origin__angles(X, y):
    return try_slopes(X, y, np.tan(np.linspace(-1.57, 1.57, 5000)))


def line_through_origin__touching(X, y):
    slopes = np.array([0] + [b / a for a, b in X if a])
    return try_slopes(X, y, np.r_[slopes, slopes + 1e-6, slopes - 1e-6])


def line_through_origin__grid(X, y):
    """too_few_slopes"""
    return try_slopes(X, y, np.linspace(-10, 10, 2001))


def line_through_origin__positive(X, y):
    """one_orientation"""
    return try_slopes(X, y, np.tan(np.linspace(-1.57, 1.57, 5000)), [1])


def line_through_origin__vertical(X, y):
    """too_few_slopes"""
    w = programme(X, y)
    return None if w is None else (-np.sign(w[1]), -w[0] / w[1])


def line_through_origin__skips_the_axis(X, y):
    """divides_by_zero"""
    return line_through_origin__angles(X[X[:, 0] != 0], y[X[:, 0] != 0])


def line_through_origin__two_nones(X, y):
    """never_none"""
    return line_through_origin__angles(X, y) or (None, None)


def as_line(w):
    return None if w is None else (-1 if w[2] > 0 else 1, -w[1] / w[2], -w[0] / w[2])


def oriented_line__tilted(X, y):
    w = programme(lift(X), y)
    return None if w is None else as_line([*w[:2], w[2] or -1e-9])


def oriented_line__untilted(X, y):
    """vertical"""
    return as_line(programme(lift(X), y))


def oriented_line__refuses_vertical(X, y):
    """vertical"""
    w = programme(lift(X), y)
    return None if w is None or w[2] == 0 else as_line(w)


def oriented_line__fixed_side(X, y):
    """wrong_side"""
    line = oriented_line__tilted(X, y)
    return line and (1, *line[1:])


def oriented_line__intercept_first(X, y):
    """muddled"""
    line = oriented_line__tilted(X, y)
    return line and (line[0], line[2], line[1])


def oriented_line__short_perceptron(X, y):
    """gives_up"""
    w = after_updates(lift(X), y, 200)
    return as_line([*w[:2], w[2] or 1e-9]) if (y * (lift(X) @ w) > 0).all() else None


def line_with_margin(X, y, margin, bounds=(None, None)):
    for s in (1, -1):
        signed = (s * y)[:, None] * lift(X)
        found = linprog([0, 0], -signed[:, :2], -signed[:, 2] - margin, bounds=bounds).x
        if found is not None:
            return s, found[1], found[0]
    return None


def oriented_line__stated_margin(X, y):
    return line_with_margin(X, y, 0.1)


def oriented_line__no_margin(X, y):
    """touching"""
    return line_with_margin(X, y, 0)


def oriented_line__unit_margin(X, y):
    """fixed_margin"""
    return line_with_margin(X, y, 1)


def oriented_line__bounded(X, y):
    """vertical"""
    return line_with_margin(X, y, 1e-6, (-100, 100))


def oriented_line__bounded_unit_margin(X, y):
    """gives_up"""
    return line_with_margin(X, y, 1, (-100, 100))


def sine_alpha__numpy(y):
    return np.pi * (0.5 + ((1 - y) // 2) @ 10 ** np.arange(1, len(y) + 1))


def sine_alpha__search(y):
    alphas = np.random.default_rng(0).uniform(0, 10.0 ** (len(y) + 2), 30 * 2 ** len(y))
    for i, label in enumerate(y, 1):
        alphas = alphas[label * np.sin(alphas * 10.0**-i) > 0]
    return alphas[0]


def sine_alpha__single_precision(y):
    """imprecise"""
    return np.float32(sine_alpha__numpy(y))


def sine_alpha__short_pi(y):
    """imprecise"""
    return 3.14159265 * (1 + sum(10**i for i, label in enumerate(y, 1) if label < 0))


def sine_alpha__enumerated(y):
    """counts_from_zero"""
    return np.pi * (1 + sum((1 - label) * 10**i / 2 for i, label in enumerate(y)))


def sine_impossible_labels__first():
    return (1, 1, -1, 1)


def sine_impossible_labels__second():
    return np.array([1.0, -1.0, -1.0, -1.0])


def sine_impossible_labels__mirrored():
    """within_reach"""
    return [-1, 1, -1, -1]


def nearest_neighbor__library(X, y, queries):
    return KNeighborsClassifier(1).fit(X, y).predict(queries)


def nearest_neighbor__expanded(X, y, queries):
    return y[np.argmin((X**2).sum(axis=1) - 2 * queries @ X.T, axis=1)]


def nearest_neighbor__city_blocks(X, y, queries):
    """manhattan"""
    return [y[np.abs(X - q).sum(axis=1).argmin()] for q in queries]


def nearest_neighbor__plane(X, y, queries):
    """plane_only"""
    return nearest_neighbor__expanded(X[:, :2], y, queries[:, :2])


def nearest_neighbor__zero_one(X, y, queries):
    """zero_one_labels"""
    return (nearest_neighbor__expanded(X, y, queries) > 0).astype(int)


def nearest_neighbor__finite_start(X, y, queries):
    """limited_reach"""
    distances = np.linalg.norm(queries[:, None] - X, axis=2)
    return np.where(distances.min(axis=1) < 9999, y[distances.argmin(axis=1)], 1)
