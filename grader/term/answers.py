"""The class's written answers, on one page for each question."""

from collections.abc import Iterator

import msgspec

from grader.cases.record import Cases
from grader.results.record import ExerciseResult, Result
from grader.term.entries import stamp


class Answer(msgspec.Struct, frozen=True):
    """`file` names the student's report; `files` are those of the hand-in that were read."""

    student: str
    file: str
    files: list[str]
    stamp: str
    exercise: ExerciseResult


class Answers:
    def __init__(self, cases: Cases) -> None:
        self._cases = cases
        self._tasks = [task for task in cases.tasks if task.kind == "written"]
        self._answers: dict[str, list[Answer]] = {task.name: [] for task in self._tasks}

    def add(self, result: Result, file: str) -> None:
        for exercise in result.exercises if result.files else ():
            if exercise.name in self._answers:
                mark = stamp(result, exercise.name)
                if result.override and exercise.status == "waiting":
                    exercise = msgspec.structs.replace(exercise, status="marked")
                answer = Answer(result.student, file, result.files, mark, exercise)
                self._answers[exercise.name].append(answer)

    def waiting(self) -> Iterator[tuple[str, int]]:
        """Each question that has unmarked answers, and their number."""
        for name, answers in self._answers.items():
            if count := sum(answer.exercise.status == "waiting" for answer in answers):
                yield name, count

    def pages(self) -> Iterator[tuple[str, dict[str, object]]]:
        """Each question's page, and the values for its template."""
        for task in self._tasks:
            values = {
                "assignment": self._cases.assignment.title,
                "task": task,
                "max": self._cases.points(task),
                "answers": sorted(self._answers[task.name], key=lambda answer: answer.student),
            }
            yield f"written/{task.name}.html", values
