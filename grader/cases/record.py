"""Everything that grading needs, as data. With it, no course is needed to grade.

Values are bytes from `grader.values`; code is source from `grader.course.source`.
"""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from grader.course.assignment import Assignment
from grader.errors import UserError

FORMAT = 1
PUBLIC = "public"
"""The seed of the self-check cases. A grading seed is a number, so it is never this one."""


class Snippet(Struct, frozen=True):
    """Source that defines the function `name`."""

    name: str
    source: str


class Series(Struct, frozen=True):
    """One way of calling the student's code, on cases ordered from the smallest up."""

    driver: Snippet | None
    arguments: list[bytes]
    expected: list[bytes]
    tolerances: list[bytes]


class StoredCheck(Struct, frozen=True):
    """A check on some cases of one series. Without a verifier it compares with `expected`."""

    name: str
    title: str
    hint: str
    points: float
    series: int
    cases: list[int]
    verifier: Snippet | None
    part: int | str | None


class Mistake(Struct, frozen=True):
    """A known mistake's answers to the first series, and any cases that are its mark."""

    name: str
    explanation: str
    answers: list[bytes]
    region: list[int] = []


class Task(Struct, frozen=True, kw_only=True):
    """One exercise with its cases. `starter` is the code that a student begins with."""

    name: str
    title: str
    statement: str
    topic: str
    kind: Literal["function", "class", "variable", "written"]
    points: float
    starter: str = ""
    rubric: str = ""
    inputs: list[str] = []
    series: list[Series] = []
    checks: list[StoredCheck] = []
    mistakes: list[Mistake] = []
    picture: Snippet | None = None
    many_answers: bool = False
    free_shape: bool = False
    forbid: list[str] = []
    seconds: float = 0


class Cases(Struct, frozen=True, kw_only=True):
    """An assignment with its tasks and data files. `course` is the hash of where they came from."""

    format: int = FORMAT
    seed: str
    course: str
    assignment: Assignment
    tasks: list[Task]
    data: dict[str, bytes] = {}

    def points(self, task: Task) -> float:
        return self.assignment.points.get(task.name, task.points)

    def to_bytes(self) -> bytes:
        return msgspec.msgpack.encode(self)


class _Versioned(Struct):
    format: int


def read_cases(path: Path) -> Cases:
    content = path.read_bytes()
    try:
        if msgspec.msgpack.decode(content, type=_Versioned).format > FORMAT:
            raise UserError(f"'{path}' was written by a newer property-grader; upgrade to read it.")
        return msgspec.msgpack.decode(content, type=Cases)
    except msgspec.DecodeError as error:
        raise UserError(f"'{path}' is damaged: {error}.") from None
