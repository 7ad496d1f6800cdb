"""Right and wrong work on two exercises, for tests to build hand-ins from."""

ASSIGNMENT = "ridge,growth_bound"
NUMPY = "import numpy as np\n"
RIDGE = """def ridge(Z, y, lam):
    return np.linalg.solve(Z.T @ Z + lam * np.eye(Z.shape[1]), Z.T @ y)
"""
RIDGE_TIMES_N = RIDGE.replace("lam * np", "lam * len(Z) * np")
GROWTH = """def growth_bound(N, d_vc):
    from math import comb
    return sum(comb(N, i) for i in range(d_vc + 1))
"""
RIGHT = NUMPY + RIDGE + GROWTH


def statuses(result):
    """Each exercise's status, from a result's JSON."""
    return tuple(exercise["status"] for exercise in result["exercises"])
