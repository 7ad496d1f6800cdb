"""What holds across the library: its examples, imports, result types and domain errors."""

import doctest
import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import reference

ROOT = Path(reference.__file__).parent.parent
MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.iter_modules(reference.__path__, "reference.")
]
FUNCTIONS = {name: value for module in MODULES for name, value in vars(module).items()}

Z = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 3.0]])
K = Z @ Z.T + np.eye(3)
y = np.array([1, 1, -1])
w = np.array([0.5, -1.0])
SQUARE = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
TWINS = np.ones((3, 2))

CALLS = [
    ("shatters", [y[:, None]], bool),
    ("vc_dimension", [y[:, None]], int),
    ("break_point", [lambda N: N + 1], int),
    ("growth_rays", [np.int64(3)], int),
    ("growth_intervals", [np.int64(3)], int),
    ("growth_hyperplanes", [np.int64(3), 2], int),
    ("growth_bound", [np.int64(3), 2], int),
    ("is_separable", [Z, y], bool),
    ("shattered_points", [2], "float64"),
    ("shattering_weights", [K, y], "float64"),
    ("impossible_labels", [SQUARE], "int64"),
    ("line_through_origin", [Z, y], (int, float)),
    ("oriented_line", [Z, y], (int, float, float)),
    ("sine_alpha", [y], float),
    ("sine_impossible_labels", [], "int64"),
    ("nearest_neighbor", [Z, y, SQUARE], "int64"),
    ("vc_failure_bound", [10, 2, np.float64(0.1)], float),
    ("sample_size", [2, 0.5, 0.1], int),
    ("risk_bound", [np.float64(0.1), 2, 10, 0.1], float),
    ("select_model", [np.array([0.2, 0.1]), np.array([1, 2]), 10, 0.1], int),
    ("legendre_features", [y, 0], "float64"),
    ("training_error", [Z, y, w], float),
    ("least_squares", [Z, y], "float64"),
    ("hard_constraint_fit", [Z, y, 0], "float64"),
    ("soft_constraint_fit", [Z, y, 0.1], ("float64", float)),
    ("soft_constraint_fit", [Z, y, 100], ("float64", float)),
    ("augmented_error", [Z, y, w, 1, np.linalg.norm], float),
    ("augmented_gradient", [Z, y, w, 1], "float64"),
    ("ridge", [Z, y, 1], "float64"),
    ("weight_decay_step", [w, w, 0.1, 1, 3], "float64"),
    ("weight_decay_descent", [Z, y, 1, 0.1, 3], "float64"),
    ("weighted_ridge", [Z, y, 1, np.array([1.0, 2.0])], "float64"),
    ("tikhonov", [Z, y, 1, np.ones((2, 2))], "float64"),
    ("lasso", [Z, y, 1], "float64"),
    ("cube_root_map", [Z], "float64"),
    ("paraboloid_map", [Z], "float64"),
    ("polynomial_kernel", [Z, SQUARE, 1, 2], "float64"),
    ("gaussian_kernel", [Z, SQUARE, 1], "float64"),
    ("sigmoid_kernel", [Z, SQUARE, 1], "float64"),
    ("polynomial_features", [Z, 1, 2], "float64"),
    ("is_gram_matrix", [K], bool),
    ("mercer_features", [K], "float64"),
    ("sigmoid_counterexample", [1], "float64"),
    ("kernel_perceptron", [K, y], "float64"),
    ("kernel_ridge", [K, y, 1], "float64"),
]

REFUSALS = [
    ("shatters", [[[0, 1]]], "only the labels"),
    ("growth_function", [[[1, 1]], 3], "at most the 2 points"),
    ("growth_bound", [-1, 2], "N must be an integer of at least 0"),
    ("growth_bound", [3, 1.5], "d_vc must be an integer"),
    ("break_point", [lambda N: 2**N], "no break point"),
    ("is_separable", [Z, [1, -1]], r"y must have shape \(3,\), not \(2,\)"),
    ("shattering_weights", [np.ones((3, 3)), y], "X must be invertible"),
    ("impossible_labels", [Z], r"\(d \+ 2, d\)"),
    ("oriented_line", [K, y], "X must have shape"),
    ("line_labels", [Z, 0, 1.0], "s must be"),
    ("sine_alpha", [[1] * 16], "at most 15"),
    ("sine_dichotomies", [[]], "must not be empty"),
    ("nearest_neighbor", [Z, y, K], "queries must have shape"),
    ("sample_size", [3, 0.0, 0.1], "eps must be positive"),
    ("sample_size", [3, 0.1, 1.0], "delta must lie"),
    ("risk_bound", [0.1, 11, 10, 0.1], "l must be an integer of at least 11"),
    ("risk_bound", [1.5, 1, 10, 0.1], "error must lie"),
    ("select_model", [[0.1], [1, 2], 10, 0.1], "one entry for each"),
    ("training_error", [Z, y[:, None], w], "y must have shape"),
    ("least_squares", [TWINS, y], "not unique"),
    ("least_squares", [Z.T, w], "not unique"),
    ("ridge", [Z, y, -1.0], "lam must be at least 0"),
    ("ridge", [Z, y, np.nan], "lam must be at least 0"),
    ("ridge", [Z * np.nan, y, 1.0], "Z must be finite"),
    ("ridge", [np.empty((0, 2)), [], 1.0], "Z must have shape"),
    ("soft_constraint_fit", [Z, y, 0.0], "C must be positive"),
    ("weight_decay_descent", [Z, y, 1.0, 100.0, 1000], "converges for eta below"),
    ("weighted_ridge", [Z, y, 1.0, [1, 0]], "gamma must be positive"),
    ("tikhonov", [Z, y, 1.0, [[1, 2], [2, 1]]], "H must be symmetric and positive"),
    ("tikhonov", [TWINS, y, 1.0, np.ones((2, 2))], "not unique"),
    ("gaussian_kernel", [Z, K, 1.0], "Y must have shape"),
    ("gaussian_kernel", [Z, Z, -1.0], "c must be at least 0"),
    ("sigmoid_kernel", [Z, Z, np.inf], "c must be finite"),
    ("polynomial_features", [Z, -1.0, 2], "c must be at least 0"),
    ("mercer_features", [-K], "K must be symmetric and positive"),
    ("kernel_perceptron", [np.ones((3, 3)), y, 100], "not separated after 100"),
    ("kernel_ridge", [np.ones((3, 3)), y, 0.0], "must be invertible"),
]


def kind(value):
    if isinstance(value, tuple):
        return tuple(map(kind, value))
    return value.dtype.name if isinstance(value, np.ndarray) else type(value)


def read_only(value):
    return np.broadcast_to(value, value.shape) if isinstance(value, np.ndarray) else value


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_docstring_examples(module):
    outcome = doctest.testmod(module)
    assert outcome.attempted > 0
    assert outcome.failed == 0


@pytest.mark.parametrize(("name", "arguments", "expected"), CALLS, ids=[c[0] for c in CALLS])
def test_answers_have_plain_types_and_leave_arguments_alone(name, arguments, expected):
    assert kind(FUNCTIONS[name](*map(read_only, arguments))) == expected


@pytest.mark.parametrize(("name", "arguments", "message"), REFUSALS, ids=[r[0] for r in REFUSALS])
def test_input_outside_the_domain_is_refused(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        FUNCTIONS[name](*arguments)


def test_importing_loads_neither_the_engine_nor_scipys_solvers():
    script = f"import sys, {', '.join(m.__name__ for m in MODULES)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "reference.hyperplanes" in loaded
    assert not {"grader", "scipy.optimize", "scipy.linalg", "scipy.special"} & set(loaded)


def test_the_manual_runs_and_names_real_modules_and_tests():
    path = ROOT / "docs" / "reference.md"
    outcome = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert outcome.attempted > 0
    assert outcome.failed == 0

    page = path.read_text("utf-8")
    listed = re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE)
    assert {f"reference.{name}" for name in listed} == {module.__name__ for module in MODULES}
    tests = "".join(file.read_text("utf-8") for file in Path(__file__).parent.glob("test_*.py"))
    assert set(re.findall(r"`(test_\w+)`", page)) <= set(re.findall(r"def (test_\w+)", tests))
