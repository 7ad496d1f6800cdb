"""The libraries that are imported once in a warm process, and not again for each student."""

from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

SCIPY = (
    *("scipy", "scipy.linalg", "scipy.special", "scipy.spatial", "scipy.spatial.distance"),
    "scipy.optimize",
)
MATPLOTLIB = ("matplotlib", "matplotlib.pyplot")
EVERYTHING = (
    *SCIPY,
    *MATPLOTLIB,
    *("scipy.stats", "pandas", "sklearn", "sklearn.datasets", "sklearn.linear_model"),
    *("sklearn.kernel_ridge", "sklearn.metrics", "sklearn.metrics.pairwise", "sklearn.neighbors"),
    *("sklearn.model_selection", "sklearn.pipeline", "sklearn.preprocessing", "sklearn.svm"),
)
STANDARD = ("collections", "decimal", "fractions", "functools", "itertools", "math", "time")


def tier(imports: Iterable[str]) -> tuple[str, ...]:
    """The least of a few fixed sets that covers these imports.

    A student's process depends on their own imports alone, never on who was graded before.
    """
    wanted = {name.partition(".")[0] for name in imports}.intersection(EVERYTHING)
    return next(tier for tier in ((), SCIPY, MATPLOTLIB, EVERYTHING) if wanted.issubset(tier))


def preload(modules: Iterable[str]) -> None:
    """Import modules, and do the work that they put off until their first use."""
    for name in (*STANDARD, *modules):
        with suppress(Exception):
            module = import_module(name)
            if name == "matplotlib.pyplot":
                module.plot([0, 1], label="warm")
                module.legend()
                module.tight_layout()
                module.close("all")
