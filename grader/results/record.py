"""One student's result, as `check --json` prints it and `results/*.json` stores it."""

from typing import Literal

import msgspec
from msgspec import Struct

from grader.errors import UserError
from grader.results.plot import Plot

FORMAT = 1

Status = Literal["graded", "review", "missing", "error"]
ExerciseStatus = Literal["passed", "failed", "missing", "waiting", "marked", "review", "error"]
CheckStatus = Literal["passed", "failed", "skipped", "error"]
FailureKind = Literal["stopped", "raised", "type", "shape", "not finite", "value"]


class Place(Struct, frozen=True):
    """A line of a student's file. In a notebook, cells count from 1 and lines within the cell."""

    file: str
    cell: int | None
    line: int

    def __str__(self) -> str:
        cell = f", cell {self.cell}" if self.cell else ""
        return f"{self.file}{cell}, line {self.line}"


class Excerpt(Struct, frozen=True):
    """Consecutive lines of the student's own code."""

    start: Place
    lines: list[str]


class Failure(Struct, frozen=True):
    """The smallest case on which a check fails. `call` is Python that the student can paste."""

    kind: FailureKind
    message: str
    call: str
    got: str = ""
    expected: str = ""
    place: Place | None = None


class CheckResult(Struct, frozen=True):
    """A check earns all of its points or none. A skipped check was not run and earns none."""

    name: str
    title: str
    score: float
    max: float
    status: CheckStatus
    cases: int
    failure: Failure | None = None
    hint: str = ""


class Override(Struct, frozen=True):
    """Why a person set a score, and the score before that: None if there was none."""

    reason: str
    before: float | None


class Penalty(Struct, frozen=True):
    """Points taken off the total for lateness. `cause` is a sentence for the student."""

    points: float
    cause: str


class ExerciseResult(Struct, frozen=True, kw_only=True):
    """`score` is None while it needs a person; `message` says why, or why no check was run.

    `mistake` names the known mistake that the code behaves like and `explanation` explains it.
    `hints` are other things that can be seen. Failing students with equal `behaviour` gave the
    same answers. `answer` is the text of a written answer. The status is "marked" where a person
    gave the score: to a written answer, or with an `override`. `comment` is that person's.
    """

    name: str
    title: str
    status: ExerciseStatus
    score: float | None
    max: float
    topic: str = ""
    message: str = ""
    mistake: str | None = None
    explanation: str = ""
    hints: list[str] = []
    checks: list[CheckResult] = []
    code: Excerpt | None = None
    picture: Plot | None = None
    behaviour: str = ""
    answer: str = ""
    comment: str = ""
    override: Override | None = None


class Note(Struct, frozen=True):
    """Something that happened at the top level of the file."""

    message: str
    place: Place | None = None
    source: str = ""


class Provenance(Struct, frozen=True):
    """What produced a result. It stands for as long as all of this is unchanged."""

    submission: str
    course: str
    cases: str
    engine: str
    versions: dict[str, str]
    context: str = ""
    """In a class: a hash of the templates, the confinement and what is known of the student."""


class Result(Struct, frozen=True, kw_only=True):
    """`score` is None unless `status` is "graded"; `reasons` then says what a person must do.

    It is the sum of the exercises' scores less the `penalty`, unless a person set it by `override`.
    """

    format: int
    student: str
    name: str = ""
    assignment: str
    status: Status
    score: float | None
    max: float
    exercises: list[ExerciseResult]
    reasons: list[str] = []
    penalty: Penalty | None = None
    override: Override | None = None
    comment: str = ""
    files: list[str] = []
    notes: list[Note] = []
    output: str = ""
    provenance: Provenance | None = None

    def to_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


def read_result(content: bytes) -> Result:
    result = msgspec.json.decode(content, type=Result)
    if result.format > FORMAT:
        raise UserError("These results are from a newer property-grader; upgrade to read them.")
    return result


def rounded(points: float) -> float:
    """Points to six decimals, so that shares of a whole add up to it exactly."""
    return round(float(points), 6)


def totalled(result: Result) -> Result:
    """The result with its status, score and reasons worked out from its exercises."""
    unscored = [exercise for exercise in result.exercises if exercise.score is None]
    status: Status = "review" if unscored else "graded"
    if any(exercise.status == "error" for exercise in unscored):
        status = "error"
    score = rounded(sum(exercise.score or 0 for exercise in result.exercises))
    reasons = [f"{exercise.name}: {exercise.message}" for exercise in unscored]
    return msgspec.structs.replace(
        result, status=status, score=None if unscored else score, reasons=reasons
    )
