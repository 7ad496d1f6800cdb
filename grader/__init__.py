"""An autograder for mathematical programming homework.

These names are all that an exercise or a notebook needs. Each is imported on first use, so that
the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.cases.draw import Draw
    from grader.course.exercise import Exercise, Question
    from grader.judge.expect import expect
    from grader.notebook import check
    from grader.results.plot import Plot

__version__ = "0.1.0"
__all__ = ["Draw", "Exercise", "Plot", "Question", "check", "expect"]

_HOMES = {
    "Draw": "grader.cases.draw",
    "Exercise": "grader.course.exercise",
    "Plot": "grader.results.plot",
    "Question": "grader.course.exercise",
    "check": "grader.notebook",
    "expect": "grader.judge.expect",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute '{name}'")
    return getattr(import_module(_HOMES[name]), name)
