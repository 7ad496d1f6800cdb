"""The text that sample notebooks are assembled from.

Each `$name` is filled in by `benchmarks.classes`. A solution is the body of a function, and
leaves its answer in `$out`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Exercise:
    """Ways to answer one exercise, and top-level calls with which a student might try it."""

    name: str
    parameters: str
    heading: str
    returns_floats: bool
    right: tuple[str, ...]
    wrong: tuple[str, ...]
    trials: tuple[str, ...]


RIDGE = Exercise(
    name="ridge",
    parameters="$Z, $y, $lam",
    heading=r"## Ridge regression: minimise $\|Zw - y\|^2 + \lambda w^T w$",
    returns_floats=True,
    right=(
        "$A = $Z.T @ $Z + $lam * np.eye($Z.shape[1])\n$out = np.linalg.solve($A, $Z.T @ $y)",
        "$A = np.linalg.inv($Z.T.dot($Z) + $lam * np.identity($Z.shape[1]))\n"
        "$out = $A.dot($Z.T).dot($y)",
        "U, s, Vt = np.linalg.svd($Z, full_matrices=False)\n"
        "$out = Vt.T @ (s / (s**2 + $lam) * (U.T @ $y))",
        "$A = np.vstack([$Z, np.sqrt($lam) * np.eye($Z.shape[1])])\n"
        "padded = np.concatenate([$y, np.zeros($Z.shape[1])])\n"
        "$out = np.linalg.lstsq($A, padded, rcond=None)[0]",
    ),
    wrong=(
        "$A = $Z.T @ $Z + $lam * len($y) * np.eye($Z.shape[1])\n"
        "$out = np.linalg.solve($A, $Z.T @ $y)",
        "$A = $Z.T @ $Z + $lam**2 * np.eye($Z.shape[1])\n$out = np.linalg.inv($A) @ $Z.T @ $y",
    ),
    trials=(
        "data = rng.normal(size=($size, 3))\nridge(data, data @ [1.0, -2.0, 0.5], $real)",
        "data = np.vander(np.linspace(-1, 1, $size), 4)\n"
        "for penalty in [0.01, $real, 10.0]:\n"
        "    print(penalty, ridge(data, np.sin(data[:, 2]), penalty))",
    ),
)

GROWTH_BOUND = Exercise(
    name="growth_bound",
    parameters="$N, $d",
    heading=r"## The bound on the growth function: $\sum_{i \le d} \binom{N}{i}$",
    returns_floats=False,
    right=(
        "$out = sum(math.comb($N, $i) for $i in range($d + 1))",
        "$out = 0\nfor $i in range(min($N, $d) + 1):\n    $out += math.comb($N, $i)",
        "$out = term = 1\n"
        "for $i in range(1, min($N, $d) + 1):\n"
        "    term = term * ($N - $i + 1) // $i\n"
        "    $out += term",
    ),
    wrong=(
        "$out = sum(math.comb($N, $i) for $i in range($d))",
        "$out = 0\nfor $i in range(1, $d + 1):\n    $out += math.comb($N, $i)",
    ),
    trials=(
        "growth_bound($size, 3)",
        "print([growth_bound(points, 2) for points in range(1, $size)])",
    ),
)

GAUSSIAN_KERNEL = Exercise(
    name="gaussian_kernel",
    parameters="$X, $Y, $c",
    heading=r"## The Gaussian kernel: $\exp(-c \|x - y\|^2)$",
    returns_floats=True,
    right=(
        "$D = (($X[:, None, :] - $Y[None, :, :]) ** 2).sum(axis=2)\n$out = np.exp(-$c * $D)",
        "$D = ($X**2).sum(1)[:, None] + ($Y**2).sum(1) - 2 * $X @ $Y.T\n"
        "$out = np.exp(-$c * np.maximum($D, 0))",
        "$out = np.zeros((len($X), len($Y)))\n"
        "for $i, row in enumerate($X):\n"
        "    $out[$i] = np.exp(-$c * np.sum(($Y - row) ** 2, axis=1))",
        "$D = np.linalg.norm($X[:, np.newaxis] - $Y, axis=-1)\n$out = np.exp(-$c * $D**2)",
    ),
    wrong=(
        "$D = np.linalg.norm($X[:, np.newaxis] - $Y, axis=-1)\n$out = np.exp(-$c * $D)",
        "$D = (($X[:, None] - $Y[None]) ** 2).sum(-1)\n$out = np.exp(-$D / (2 * $c**2))",
    ),
    trials=(
        "cloud = rng.normal(size=($size, 2))\ngaussian_kernel(cloud, cloud[:4], $real).shape",
        "print(gaussian_kernel(np.eye(3), np.ones((2, 3)), $real))",
    ),
)

EXERCISES = (RIDGE, GROWTH_BOUND, GAUSSIAN_KERNEL)

SPELLINGS = {
    "Z": ("Z", "X", "features", "design"),
    "y": ("y", "targets", "labels"),
    "lam": ("lam", "lambda_", "reg", "alpha"),
    "A": ("A", "M", "system", "lhs"),
    "N": ("N", "n", "n_points"),
    "d": ("d_vc", "d", "dvc"),
    "i": ("i", "k", "j"),
    "X": ("X", "X1", "left"),
    "Y": ("Y", "X2", "right"),
    "c": ("c", "gamma"),
    "D": ("D", "dist", "distances"),
    "out": ("result", "out", "answer", "res"),
}

REMARKS = (
    "I followed the formula from the lecture and tried it on a small example.",
    "The shapes took me a while. The call below is my sanity check.",
    "This is my second attempt; the first one was too slow.",
)

IMPORTS = "import math\n\nimport numpy as np\n\nrng = np.random.default_rng($seed)"

PLOT_IMPORTS = """\
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.linear_model import Ridge"""

PLOT = """\
table = pd.DataFrame({"x": np.linspace(-1, 1, $size)})
table["y"] = np.sin(3 * table["x"]) + rng.normal(scale=0.1, size=len(table))
powers = np.vander(table["x"], 5)
model = Ridge(alpha=$real, fit_intercept=False).fit(powers, table["y"])
plt.scatter(table["x"], table["y"], label="data")
plt.plot(table["x"], powers @ ridge(powers, table["y"].to_numpy(), $real), label="mine")
plt.plot(table["x"], model.predict(powers), "--", label="scikit-learn")
plt.legend()
plt.show()"""

EXPERIMENT = """\
import time

norms = []
deadline = time.monotonic() + 60
while time.monotonic() < deadline:
    sample = rng.normal(size=(200, 50))
    norms.append(np.linalg.norm(ridge(sample, rng.normal(size=200), $real)))"""
