"""What a platform's module provides, and the wording that they share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from msgspec.structs import replace

from grader.cases.record import Cases
from grader.course.course import Course
from grader.outputs.pages import Pages, read_templates
from grader.outputs.text import points
from grader.results.record import ExerciseResult, Result

PUBLIC_FILE, SECRET_FILE = "public.cases", "secret.cases"
MAX_REPORT = 60_000
"""Characters. Even escaped as JSON, this stays below the 1 MiB that platforms take."""
NO_GRADE = "No grade yet: this is not a zero. Resubmit, or ask the course staff to look at it."


@dataclass(frozen=True)
class Parts:
    """What every package is made of. `files` belong in the platform's `package` folder."""

    cases: Cases
    timeout: int
    files: dict[str, bytes]
    setup_script: bytes
    entry_script: bytes
    render: Callable[..., bytes]


class Platform(ABC):
    """A hosted grader. Its paths are relative to the folder that it lays out for one job."""

    package: str
    hand_in: str
    result: str
    entry: str
    """Where the entry script lies when it is run."""
    own_files: tuple[str, ...] = ()
    """Files beside the hand-in that are not the student's."""
    timeout: int
    memory_mb: int

    @abstractmethod
    def pack(self, parts: Parts) -> bytes | dict[str, bytes]:
        """The one file, or the folder of files, that the instructor uploads."""

    @abstractmethod
    def steps(self, parts: Parts) -> list[str]:
        """What the instructor does with it."""

    @abstractmethod
    def report(self, public: Result, secret: Result) -> bytes:
        """The content of the `result` file.

        Student code can copy its inputs into any text of `secret`. So of that result, a student
        who can still resubmit may be shown the scores and nothing else.
        """


def find_platform(name: str) -> Platform:
    platform: Platform = import_module(f"grader.hosted.{name}").platform
    return platform


def text_report(result: Result, heading: str) -> str:
    pages = Pages(read_templates(Course().folders("templates")), [])
    text = pages.report(replace(result, name=heading), "txt").strip()
    return text if len(text) <= MAX_REPORT else f"{text[:MAX_REPORT]}\n[cut short]"


def self_check(public: Result) -> str:
    return text_report(public, "self-check on the public cases. Other cases decide the grade.")


def verdict(public: ExerciseResult, secret: ExerciseResult) -> str:
    """An exercise's grade in words that depend on nothing of `secret` but its score."""
    if secret.score is None:
        return "Not graded."
    words = f"{points(secret.score, 2)} of {points(secret.max, 2)} points."
    if public.status == "passed" and secret.score < secret.max:
        return f"{words} It passes the public cases, but not all of those that decide the grade."
    return words
