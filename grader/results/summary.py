"""What is kept of each result while a class is graded: a row, and counts for the class page."""

from collections import Counter
from dataclasses import dataclass, field

from grader.results.record import ExerciseResult, Result, Status


@dataclass(frozen=True, slots=True)
class Row:
    """`file` names the student's result and report, without the ending."""

    student: str
    name: str
    file: str
    status: Status
    scores: tuple[float | None, ...]
    score: float | None
    max: float
    reasons: tuple[str, ...]


@dataclass
class ExerciseSummary:
    name: str
    title: str
    statuses: Counter[str] = field(default_factory=Counter)
    mistakes: Counter[str] = field(default_factory=Counter)

    def add(self, exercise: ExerciseResult) -> None:
        self.statuses[exercise.status] += 1
        if exercise.mistake:
            self.mistakes[exercise.explanation] += 1


@dataclass
class Summary:
    """A class. Results may be added in any order."""

    title: str
    rows: list[Row] = field(default_factory=list)
    exercises: dict[str, ExerciseSummary] = field(default_factory=dict)
    attention: list[str] = field(default_factory=list)
    """What needs the instructor but belongs to no one student."""

    def add(self, result: Result, file: str) -> None:
        scores = tuple(exercise.score for exercise in result.exercises)
        reasons = tuple(result.reasons)
        self.rows.append(
            Row(
                result.student,
                result.name,
                file,
                result.status,
                scores,
                result.score,
                result.max,
                reasons,
            )
        )
        for exercise in result.exercises:
            if exercise.name not in self.exercises:
                self.exercises[exercise.name] = ExerciseSummary(exercise.name, exercise.title)
            self.exercises[exercise.name].add(exercise)
