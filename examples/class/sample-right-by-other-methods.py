# A sample hand-in. Everything is right, by other methods.
import math

import numpy as np


def ridge(Z, y, lam):
    return np.linalg.inv(Z.T @ Z + lam * np.identity(len(Z[0]))) @ Z.T @ y


def growth_bound(N, d_vc):
    term = total = 1
    for i in range(min(N, d_vc)):
        term = term * (N - i) // (i + 1)
        total += term
    return total


def gaussian_kernel(X, Y, c):
    return [[math.exp(-c * math.dist(x, y) ** 2) for y in Y] for x in X]


def shattering_weights(X, y):
    return 10 * np.linalg.pinv(X) @ y


def sine_alpha(y):
    digits = "".join("0" if label == 1 else "1" for label in reversed(y))
    return math.pi * int(digits + "1")
