"""Sample solutions to the exercises on kernels, named EXERCISE__METHOD.

One without a docstring is right. The docstring of a wrong one is the mistake that it must be told
of, or "unexplained".
"""

import itertools
import math

import numpy as np
from numpy.linalg import eigh, eigvalsh, solve
from scipy.linalg import sqrtm
from scipy.sparse.linalg import cg
from scipy.spatial.distance import cdist
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import pairwise
from sklearn.preprocessing import PolynomialFeatures


def cube_root_map__branches(X):
    return [[a, b ** (1 / 3) if b >= 0 else -((-b) ** (1 / 3))] for a, b in X.tolist()]


def cube_root_map__python_power(X):
    """wrong_root_of_negatives"""
    return [[a, b ** (1 / 3)] for a, b in X.tolist()]


def cube_root_map__divides_by_size(X):
    """breaks_at_zero"""
    return np.c_[X[:, 0], X[:, 1] / abs(X[:, 1]) ** (2 / 3)]


def cube_root_map__two_digits(X):
    """rounded_exponent"""
    return np.c_[X[:, 0], np.sign(X[:, 1]) * abs(X[:, 1]) ** 0.33]


def cube_root_map__six_digits(X):
    """rounded_exponent"""
    return np.c_[X[:, 0], np.sign(X[:, 1]) * abs(X[:, 1]) ** 0.333333]


def paraboloid_map__stacked(X):
    return np.c_[X, np.einsum("ij,ij->i", X, X)]


def paraboloid_map__cone(X):
    """unsquared_norm"""
    return np.c_[X, np.hypot(*X.T)]


def polynomial_kernel__library(X, Y, c, degree):
    return pairwise.polynomial_kernel(X, Y, degree, 1, c)


def polynomial_kernel__default_gamma(X, Y, c, degree):
    """scales_by_dimension"""
    return pairwise.polynomial_kernel(X, Y, degree, coef0=c)


def polynomial_kernel__absolute(X, Y, c, degree):
    """loses_negative_bases"""
    return abs(X @ Y.T + c) ** degree


def gaussian_kernel__library(X, Y, c):
    return pairwise.rbf_kernel(X, Y, c)


def gaussian_kernel__factors(X, Y, c):
    return np.outer(np.exp(-c * (X**2).sum(1)), np.exp(-c * (Y**2).sum(1))) * np.exp(
        2 * c * X @ Y.T
    )


def gaussian_kernel__sigma(X, Y, c):
    """c_as_sigma"""
    return np.exp(-(cdist(X, Y) ** 2) / (2 * c**2))


def gaussian_kernel__square(X, Y, c):
    """assumes_equal_sizes"""
    return [[math.exp(-c * sum((x - Y[j]) ** 2)) for j in range(len(X))] for x in X]


def gaussian_kernel__by_shape(X, Y, c):
    """assumes_one_set"""
    return pairwise.rbf_kernel(X, X if X.shape == Y.shape else Y, c)


def gaussian_kernel__clipped(X, Y, c):
    """loses_tiny_entries"""
    return np.exp(-np.minimum(c * cdist(X, Y, "sqeuclidean"), 50))


def sigmoid_kernel__library(X, Y, c):
    return pairwise.sigmoid_kernel(X, Y, 1, c)


def sigmoid_kernel__absolute_offset(X, Y, c):
    """unexplained"""
    return np.tanh(X @ Y.T + abs(c))


def monomials(X, c, degree, scale):
    powers = PolynomialFeatures(degree).fit(X).powers_
    rests = degree - powers.sum(1)
    counts = [math.prod(map(math.factorial, [*p, r])) for p, r in zip(powers, rests, strict=True)]
    factors = math.factorial(degree) / np.array(counts) * c**rests
    return (X[:, None] ** powers).prod(2) * scale(factors)


def polynomial_features__multinomial(X, c, degree):
    return monomials(X, c, degree, np.sqrt)


def polynomial_features__every_tuple(X, c, degree):
    rows = [[*x, c**0.5] for x in X.tolist()]
    return [[math.prod(t) for t in itertools.product(row, repeat=degree)] for row in rows]


def polynomial_features__library(X, c, degree):
    """wrong_factors"""
    return PolynomialFeatures(degree).fit_transform(X)


def polynomial_features__unrooted(X, c, degree):
    """wrong_factors"""
    return monomials(X, c, degree, abs)


def polynomial_features__homogeneous(X, c, degree):
    """missing_monomials"""
    return monomials(X, 0.0, degree, np.sqrt)


def polynomial_features__coordinate_powers(X, c, degree):
    """missing_monomials"""
    return np.hstack([X**k for k in range(degree + 1)])


def polynomial_features__from_the_matrix(X, c, degree):
    """factors_the_sample"""
    return mercer_features__svd((X @ X.T + c) ** degree)


def polynomial_features__nonzero_columns(X, c, degree):
    """factors_the_sample"""
    features = monomials(X, c, degree, np.sqrt)
    return features[:, features.any(0)]


def polynomial_features__absolute(X, c, degree):
    """loses_signs"""
    return monomials(abs(X), c, degree, np.sqrt)


def polynomial_features__without_c(X, c, degree):
    """c_fixed_at_one"""
    return monomials(X, 1.0, degree, np.sqrt)


def is_gram_matrix__relative(K):
    return np.allclose(K, K.T) and eigvalsh(K).min() >= -1e-6 * abs(K).max()


def is_gram_matrix__general(K):
    return abs(K - K.T).max() < 1e-10 and np.all(np.linalg.eigvals(K) >= -1e-10)


def is_gram_matrix__loose(K):
    """loose_tolerance"""
    return np.allclose(K, K.T) and eigvalsh(K).min() >= -1e-4 * abs(K).max()


def is_gram_matrix__exact(K):
    """no_tolerance"""
    return np.allclose(K, K.T) and np.all(np.linalg.eigvals(K) >= 0)


def is_gram_matrix__symmetrised(K):
    """ignores_symmetry"""
    return eigvalsh((K + K.T) / 2).min() >= -1e-8


def is_gram_matrix__sylvester(K):
    """misses_negative_eigenvalues"""
    minors = [np.linalg.det(K[:k, :k] / (abs(K).max() or 1)) for k in range(1, len(K) + 1)]
    return np.allclose(K, K.T) and min(minors) >= -1e-8


def mercer_features__svd(K):
    U, s, _ = np.linalg.svd(K)
    return (U * s**0.5)[:, s > 1e-9]


def mercer_features__complex_roots(K):
    """skew_eigenvectors"""
    values, vectors = np.linalg.eig(K)
    return vectors @ np.diag(np.sqrt(values.astype(complex)))


def mercer_features__matrix_root(K):
    return sqrtm(K).real


def mercer_features__cut_off(K):
    """drops_small_eigenvalues"""
    values, vectors = eigh(K)
    return vectors[:, values > 1e-3] * values[values > 1e-3] ** 0.5


def mercer_features__unclipped(K):
    """needs_definite_k"""
    values, vectors = eigh(K)
    return vectors @ np.diag(values**0.5)


def mercer_features__upper(K):
    """transposed"""
    return np.linalg.cholesky(K + 1e-10 * np.eye(len(K))).T


def mercer_features__jitter(K):
    """adds_jitter"""
    return np.linalg.cholesky(K + 1e-5 * np.eye(len(K)))


def sigmoid_counterexample__one_and_two(c):
    return [[1], [2]]


def sigmoid_counterexample__flat(c):
    return np.array([1.0, 2.0])


def sigmoid_counterexample__cloud(c):
    return 1e3 * np.random.default_rng(1).normal(size=(100, 3))


def sigmoid_counterexample__single(c):
    """one_point"""
    return [[0.1, 0.1]]


def sigmoid_counterexample__axes(c):
    """right_angles"""
    return np.eye(2)


def perceptron(K, y, passes, rate=1.0):
    a = np.zeros(len(y))
    for _ in range(passes):
        wrong = 0
        for i in reversed(range(len(y))):
            if y[i] * sum(a * K[i]) <= 0:
                a[i] += rate * y[i]
                wrong += 1
        if not wrong:
            break
    return a


def kernel_perceptron__small_rate(K, y):
    return perceptron(K, y, 1000, 0.1)


def kernel_perceptron__batch(K, y):
    a = np.zeros(len(y))
    while (wrong := y * (K @ a) <= 0).any():
        a += y * wrong
    return a * 1e300


def kernel_perceptron__hundred_passes(K, y):
    """stops_early"""
    return perceptron(K, y, 100)


def kernel_perceptron__counts(K, y):
    """unsigned_counts"""
    return perceptron(K, y, 1000) * y


def kernel_perceptron__ridge(K, y):
    """least_squares"""
    return solve(K + 1e-8 * np.eye(len(y)), y)


def kernel_perceptron__inverse(K, y):
    """unexplained"""
    return solve(K, y)


def kernel_ridge__library(K, y, lam):
    return KernelRidge(alpha=lam, kernel="precomputed").fit(K, y).dual_coef_


def kernel_ridge__conjugate_gradients(K, y, lam):
    return cg(K + lam * np.eye(len(y)), y)[0]


def kernel_ridge__normal_equations(K, y, lam):
    """drops_the_null_space"""
    return np.linalg.pinv(K @ K + lam * K, rtol=1e-14) @ K @ y


def kernel_ridge__floor(K, y, lam):
    """loses_precision"""
    return solve(K + max(lam, 1e-10) * np.eye(len(y)), y)


def kernel_ridge__jitter(K, y, lam):
    """loses_precision"""
    return solve(K + (lam + 1e-8) * np.eye(len(y)), y)


def kernel_ridge__interpolates(K, y, lam):
    """no_penalty"""
    return solve(K, y)


def kernel_perceptron__enormous(K, y):
    """unexplained"""
    return np.full(len(y), 1.7e308)


def kernel_ridge__whole_lambda(K, y, lam):
    """unexplained"""
    return np.linalg.pinv(K + int(lam) * np.eye(len(K))) @ y
