"""What is kept of each result while a class is graded: a row, and counts for the class page."""

from collections import Counter
from dataclasses import dataclass, field

from grader.results.record import ExerciseResult, Result, Status

MAX_DESCRIPTION = 240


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


@dataclass(slots=True)
class Group:
    """Students who fail an exercise in one way. The least student id supplies the `text`."""

    is_known: bool
    text: str
    author: str
    rows: list[Row] = field(default_factory=list)


@dataclass
class ExerciseSummary:
    """`passes` counts, by check, those among the `attempts` that passed it."""

    name: str
    title: str
    topic: str
    checks: dict[str, str]
    statuses: Counter[str] = field(default_factory=Counter)
    attempts: int = 0
    passes: Counter[str] = field(default_factory=Counter)
    groups: dict[str, Group] = field(default_factory=dict)

    def add(self, exercise: ExerciseResult, row: Row) -> None:
        self.statuses[exercise.status] += 1
        self.attempts += any(check.status != "skipped" for check in exercise.checks)
        for check in exercise.checks:
            if check.status == "passed":
                self.passes[check.name] += 1
        if exercise.status == "failed":
            key = exercise.mistake or exercise.behaviour
            text = exercise.explanation or _symptom(exercise)
            group = self.groups.setdefault(key, Group(bool(exercise.mistake), text, row.student))
            if row.student < group.author:
                group.text, group.author = text, row.student
            group.rows.append(row)


def _symptom(exercise: ExerciseResult) -> str:
    failures = [check.failure.message for check in exercise.checks if check.failure]
    text = (exercise.hints or failures or [exercise.message])[0]
    return text if len(text) <= MAX_DESCRIPTION else text[:MAX_DESCRIPTION] + "…"


@dataclass
class Summary:
    """A class. Results may be added in any order."""

    title: str
    rows: list[Row] = field(default_factory=list)
    exercises: dict[str, ExerciseSummary] = field(default_factory=dict)
    attention: list[str] = field(default_factory=list)
    """What needs the instructor but belongs to no one student."""
    problems: dict[str, list[Row]] = field(default_factory=dict)
    """Each reason for a blank grade, other than an answer that waits to be marked."""
    provisional: list[float] = field(default_factory=list)
    """The points so far of those who lack only the marks for their written answers."""

    def add(self, result: Result, file: str) -> None:
        row = Row(
            result.student,
            result.name,
            file,
            result.status,
            tuple(exercise.score for exercise in result.exercises),
            result.score,
            result.max,
            tuple(result.reasons),
        )
        self.rows.append(row)
        for exercise in result.exercises:
            if exercise.name not in self.exercises:
                checks = {check.name: check.title for check in exercise.checks}
                self.exercises[exercise.name] = ExerciseSummary(
                    exercise.name, exercise.title, exercise.topic, checks
                )
            if result.status != "missing":
                self.exercises[exercise.name].add(exercise, row)
        if result.score is None:
            waiting = tuple(f"{e.name}: " for e in result.exercises if e.status == "waiting")
            reasons = [reason for reason in result.reasons if not reason.startswith(waiting)]
            for reason in reasons:
                self.problems.setdefault(reason, []).append(row)
            if not reasons:
                self.provisional.append(sum(filter(None, row.scores)))
