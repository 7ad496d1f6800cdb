"""Sample solutions to the exercises with a closed form, named EXERCISE__METHOD.

One without a docstring is right. The docstring of a wrong one is the mistake that it must be told
of, or "unexplained".
"""

import numpy as np
from numpy.linalg import inv, lstsq, pinv, solve
from scipy.linalg import cho_factor, cho_solve, sqrtm
from scipy.optimize import minimize
from scipy.special import legendre
from sklearn.linear_model import LinearRegression, Ridge


def eye(Z):
    return np.eye(Z.shape[1])


def legendre_features__polynomials(x, Q):
    return np.array([legendre(q)(x) for q in range(Q + 1)]).T


def legendre_features__recursion(x, Q):
    def L(q, t):
        return t**q if q < 2 else ((2 * q - 1) * t * L(q - 1, t) - (q - 1) * L(q - 2, t)) / q

    return [[L(q, t) for q in range(Q + 1)] for t in x.tolist()]


def legendre_features__second_column(x, Q):
    """assumes_order_one"""
    Z = np.ones((len(x), Q + 1))
    Z[:, 1] = x
    for q in range(2, Q + 1):
        Z[:, q] = ((2 * q - 1) * x * Z[:, q - 1] - (q - 1) * Z[:, q - 2]) / q
    return Z


def legendre_features__chebyshev(x, Q):
    """unexplained"""
    return np.polynomial.chebyshev.chebvander(x, Q)


def training_error__matrices(Z, y, w):
    r = Z @ w.reshape(-1, 1) - y.reshape(-1, 1)
    return r.T @ r / len(y)


def training_error__column(Z, y, w):
    """column_against_vector"""
    return ((Z.dot(w) - y.reshape(-1, 1)) ** 2).mean()


def training_error__ones(Z, y, w):
    """adds_ones"""
    return np.mean((y - np.c_[np.ones(len(y)), Z] @ w) ** 2)


def training_error__ones_by_dot(Z, y, w):
    """adds_ones"""
    return np.mean((y - np.c_[np.ones(len(y)), Z].dot(w)) ** 2)


def training_error__twenty_points(Z, y, w):
    """fixed_divisor"""
    return np.sum((Z @ w - y) ** 2) / 20


def training_error__rounded(Z, y, w):
    """loses_precision"""
    return round(np.mean((Z @ w - y) ** 2), 8)


def least_squares__library(Z, y):
    return LinearRegression(fit_intercept=False).fit(Z, y).coef_


def least_squares__optimiser(Z, y):
    return minimize(lambda w: np.mean((Z @ w - y) ** 2), np.zeros(Z.shape[1])).x


def least_squares__intercept(Z, y):
    """fits_intercept"""
    return LinearRegression().fit(Z, y).coef_


def least_squares__jitter(Z, y):
    """loses_precision"""
    return solve(Z.T @ Z + 1e-8 * eye(Z), Z.T @ y)


def least_squares__rounded(Z, y):
    """loses_precision"""
    return lstsq(Z, y)[0].round(6)


def least_squares__determinant(Z, y):
    """loses_precision"""
    return inv(Z.T @ Z) @ Z.T @ y if np.linalg.det(Z.T @ Z) > 1e-12 else None


def least_squares__solve(Z, y):
    """inverts_z"""
    return solve(Z, y)


def hard_constraint_fit__padded(Z, y, q):
    return list(lstsq(Z[:, : q + 1], y)[0]) + [0] * (Z.shape[1] - q - 1)


def hard_constraint_fit__jitter(Z, y, q):
    """loses_precision"""
    return np.pad(ridge__extra_rows(Z[:, : q + 1], y, 1e-10), (0, Z.shape[1] - q - 1))


def hard_constraint_fit__zeroed(Z, y, q):
    """truncates"""
    w = pinv(Z) @ y
    w[q + 1 :] = 0
    return w


def hard_constraint_fit__zero_is_false(Z, y, q):
    """unexplained"""
    return hard_constraint_fit__padded(Z, y, q or Z.shape[1] - 1)


def augmented_error__norm(Z, y, w, lam, omega):
    return (np.linalg.norm(y - Z @ w) ** 2 + lam * omega(w)) / Z.shape[0]


def augmented_error__per_weight(Z, y, w, lam, omega):
    """omega_per_weight"""
    return np.mean((Z @ w - y) ** 2) + lam / len(y) * sum(omega(np.array([v])) for v in w)


def augmented_error__rounded(Z, y, w, lam, omega):
    """loses_precision"""
    return round(augmented_error__norm(Z, y, w, lam, omega), 8)


def augmented_error__zeroed_bias(Z, y, w, lam, omega):
    """unpenalised_bias"""
    return np.mean((Z @ w - y) ** 2) + lam / len(y) * omega(np.r_[0, w[1:]])


def augmented_error__undivided(Z, y, w, lam, omega):
    """penalty_not_divided"""
    return np.mean((Z @ w - y) ** 2) + lam * omega(w)


def augmented_gradient__per_point(Z, y, w, lam):
    return sum(2 * (z @ w - t) * z for z, t in zip(Z, y, strict=True)) / len(y) + 2 * lam * w / len(
        y
    )


def augmented_gradient__slide(Z, y, w, lam):
    """lecture_misprint"""
    return 2 * (Z.T.dot(Z).dot(w - y) + lam * w) / len(y)


def augmented_gradient__column(Z, y, w, lam):
    """column_against_vector"""
    return 2 / len(y) * (Z.T @ (Z @ w[:, None] - y[:, None]) + lam * w)


def ridge__library(Z, y, lam):
    return Ridge(alpha=lam, fit_intercept=False).fit(Z, y).coef_


def ridge__extra_rows(Z, y, lam):
    return lstsq(np.vstack([Z, lam**0.5 * eye(Z)]), np.r_[y, np.zeros(Z.shape[1])])[0]


def ridge__cholesky(Z, y, lam):
    return cho_solve(cho_factor(Z.T @ Z + (lam + 1e-12) * eye(Z)), Z.T @ y)


def ridge__optimiser(Z, y, lam):
    return minimize(lambda w: (np.sum((Z @ w - y) ** 2) + lam * w @ w) / len(y), 0 * Z[0]).x


def ridge__dual_at_zero(Z, y, lam):
    """needs_positive_lambda"""
    return Z.T @ inv(Z @ Z.T + lam * np.eye(len(y))) @ y


def ridge__shrinks_least_squares(Z, y, lam):
    """needs_full_rank"""
    return inv(eye(Z) + lam * inv(Z.T @ Z)) @ pinv(Z) @ y


def ridge__floor(Z, y, lam):
    """loses_precision"""
    return solve(Z.T @ Z + max(lam, 1e-8) * eye(Z), Z.T @ y)


def ridge__close_to_zero(Z, y, lam):
    """loses_precision"""
    return ridge__extra_rows(Z, y, 0 if np.isclose(lam, 0) else lam)


def ridge__no_penalty(Z, y, lam):
    """ignores_lambda"""
    return inv(Z.T @ Z) @ Z.T @ y


def ridge__scalar(Z, y, lam):
    """lambda_in_every_entry"""
    return inv(Z.T @ Z + lam) @ Z.T @ y


def ridge__free_bias(Z, y, lam):
    """unpenalised_bias"""
    return solve(Z.T @ Z + lam * np.diag([0] + [1] * (Z.shape[1] - 1)), Z.T @ y)


def ridge__ones(Z, y, lam):
    """adds_ones"""
    A = np.c_[np.ones(len(y)), Z]
    return inv(A.T @ A + lam * eye(A)) @ A.T @ y


def ridge__intercept(Z, y, lam):
    """fits_intercept"""
    return Ridge(alpha=lam).fit(Z, y).coef_


def weighted_ridge__library(Z, y, lam, gamma):
    return ridge__library(Z / gamma**0.5, y, lam) / gamma**0.5


def weighted_ridge__jitter(Z, y, lam, gamma):
    """loses_precision"""
    return solve(Z.T @ Z + np.diag(lam * gamma + 1e-8), Z.T @ y)


def weighted_ridge__unrooted(Z, y, lam, gamma):
    """gamma_squared"""
    return ridge__extra_rows(Z / gamma, y, lam) / gamma


def weighted_ridge__row(Z, y, lam, gamma):
    """gamma_broadcast"""
    return inv(Z.T @ Z + lam * gamma) @ Z.T @ y


def weighted_ridge__sorted(Z, y, lam, gamma):
    """unexplained"""
    return solve(Z.T @ Z + lam * np.diag(np.sort(gamma)), Z.T @ y)


def weighted_ridge__unpenalised(Z, y, lam, gamma):
    """no_penalty"""
    return np.linalg.solve(Z.T @ Z, Z.T @ y)


def tikhonov__pseudo_inverse(Z, y, lam, H):
    return pinv(Z.T @ Z + lam * (H + H.T) / 2) @ Z.T @ y


def tikhonov__matrix_root(Z, y, lam, H):
    return lstsq(np.vstack([Z, lam**0.5 * sqrtm(H).real]), np.r_[y, np.zeros(len(H))])[0]


def tikhonov__whitened(Z, y, lam, H):
    """needs_invertible_h"""
    return solve(inv(H) @ Z.T @ Z + lam * eye(Z), inv(H) @ Z.T @ y)


def tikhonov__nudged(Z, y, lam, H):
    """loses_precision"""
    return solve(Z.T @ Z + lam * (H + 1e-6 * eye(Z)), Z.T @ y)


def tikhonov__entrywise(Z, y, lam, H):
    """only_the_diagonal"""
    return solve(Z.T @ Z + lam * H * eye(Z), Z.T @ y)


def tikhonov__optimiser(Z, y, lam, H):
    return minimize(lambda w: (np.sum((Z @ w - y) ** 2) + lam * w @ H @ w) / len(y), 0 * Z[0]).x


def tikhonov__jitter(Z, y, lam, H):
    """loses_precision"""
    return solve(Z.T @ Z + lam * H + 1e-8 * eye(Z), Z.T @ y)


def tikhonov__rounded(Z, y, lam, H):
    """loses_precision"""
    return solve(Z.T @ Z + lam * H, Z.T @ y).round(6)


def tikhonov__unpenalised(Z, y, lam, H):
    """no_penalty"""
    return np.linalg.solve(Z.T @ Z, Z.T @ y)


def ridge__small_lambda_cut_off(Z, y, lam):
    """unexplained"""
    return pinv(Z) @ y if lam < 0.1 else solve(Z.T @ Z + lam * np.eye(Z.shape[1]), Z.T @ y)


def tikhonov__whole_lambda(Z, y, lam, H):
    """unexplained"""
    return pinv(Z.T @ Z + int(lam) * H) @ Z.T @ y


def weighted_ridge__integer_matrix(Z, y, lam, gamma):
    """gamma_cut_to_integers"""
    G = np.zeros((len(gamma), len(gamma)), dtype=int)
    np.fill_diagonal(G, gamma)
    return pinv(Z.T @ Z + lam * G) @ Z.T @ y


def weighted_ridge__free_bias(Z, y, lam, gamma):
    """unpenalised_bias"""
    G = np.diag(gamma)
    G[0, 0] = 0
    return solve(Z.T @ Z + lam * G, Z.T @ y)


def training_error__longer_side(Z, y, w):
    """unexplained"""
    return np.sum((Z @ w - y) ** 2) / max(Z.shape)


def training_error__misplaced_bracket(Z, y, w):
    """squares_the_sum"""
    return sum(y - Z @ w) ** 2 / len(y)


def hard_constraint_fit__negative_slice(Z, y, q):
    """needs_a_zero"""
    w, zeros = np.zeros(Z.shape[1]), Z.shape[1] - q - 1
    w[:-zeros] = lstsq(Z[:, :-zeros], y)[0]
    return w
