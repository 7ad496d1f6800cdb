# A sample hand-in. Its ridge regression uses λN in place of λ.
import math

import numpy as np


def ridge(Z, y, lam):
    N, d = Z.shape
    return np.linalg.solve(Z.T @ Z + lam * N * np.eye(d), Z.T @ y)


def growth_bound(N, d_vc):
    return sum(math.comb(N, i) for i in range(d_vc + 1))


def gaussian_kernel(X, Y, c):
    differences = X[:, None, :] - Y[None, :, :]
    return np.exp(-c * (differences**2).sum(axis=2))


def shattering_weights(X, y):
    return np.linalg.solve(X, y)


def sine_alpha(y):
    return np.pi * (1 + sum(10**i for i, label in enumerate(y, 1) if label < 0))
