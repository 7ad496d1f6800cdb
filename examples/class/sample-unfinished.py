# A sample hand-in. One function prints its answer, one is misnamed and one is empty.
import math

import numpy as np


def ridge(Z, y, lam):
    d = Z.shape[1]
    return np.linalg.solve(Z.T @ Z + lam * np.eye(d), Z.T @ y)


def growth_bound(N, d_vc):
    print(sum(math.comb(N, i) for i in range(d_vc + 1)))


def gausian_kernel(X, Y, c):
    differences = X[:, None, :] - Y[None, :, :]
    return np.exp(-c * (differences**2).sum(axis=2))


def shattering_weights(X, y):
    return np.linalg.solve(X, y)


def sine_alpha(y):
    pass
