"""An appeal: grade one student again on the stored cases, and compare. Nothing is written."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from grader.batch.folder import STATE
from grader.cases.record import read_cases
from grader.errors import UserError, existing, suggestion
from grader.lms import read_download
from grader.marking import Marker
from grader.outputs.text import points
from grader.results.record import ExerciseResult, Result, read_result
from grader.sandbox.launch import Mode
from grader.sandbox.pool import Sandbox
from grader.submissions.documents import is_code_file
from grader.submissions.handin import Submission, read
from grader.submissions.local import local_hand_in


@dataclass(frozen=True)
class Replay:
    """`result` is the machine's alone; `recorded` has people's entries applied."""

    recorded: Result
    result: Result

    def findings(self) -> Iterator[tuple[str, str]]:
        """What was compared, and how it differs from the record: "" where it does not."""
        then, now = self.recorded.provenance, self.result.provenance
        assert then
        assert now
        yield "Hand-in", "its files' names or contents differ" * (then.submission != now.submission)
        yield "Cases", "they have been drawn again or changed" * (then.cases != now.cases)
        versions = [
            f"{name} was {version} and is {now.versions.get(name)}"
            for name, version in then.versions.items()
            if version != now.versions.get(name)
        ]
        changed = "its code has changed" * (then.engine != now.engine)
        yield "Grader", "; ".join(versions) or changed
        yield "Result", "; ".join(self.differences())

    def differences(self) -> list[str]:
        then = {exercise.name: _verdict(exercise) for exercise in self.recorded.exercises}
        now = {exercise.name: _verdict(exercise) for exercise in self.result.exercises}
        differences = []
        for name in then | now:
            if then.get(name) != now.get(name):
                before, after = (points(v.get(name, [None])[0]) or "blank" for v in (then, now))
                change = f"was {before} and is {after}"
                differences.append(f"{name} {change if before != after else 'differs in detail'}")
        return differences


def replay(folder: Path, student: str, source: Path, modes: tuple[Mode, ...]) -> Replay:
    """`source` is a class's hand-ins, or one script or notebook."""
    if not (existing(folder) / STATE / "cases").is_file():
        raise UserError(f"'{folder}' is not the output folder of `grader grade`.")
    cases, recorded = read_cases(folder / STATE / "cases"), _recorded(folder, student)
    submission = replace(_handed_in(source, recorded, folder), student=student, name=recorded.name)
    with Sandbox(modes, (folder, source)) as sandbox:
        sandbox.mode()
        return Replay(recorded, Marker(cases).mark(submission, sandbox))


def _verdict(exercise: ExerciseResult) -> tuple[float | None, str, list[str]]:
    """What the machine found, whatever a person made of it. Only a question has no checks."""
    score = exercise.override.before if exercise.override else exercise.score
    return score if exercise.checks else None, exercise.answer, [c.status for c in exercise.checks]


def _recorded(folder: Path, student: str) -> Result:
    students = []
    for path in sorted(folder.glob("results/*.json"), key=lambda path: path.stem != student):
        try:
            result = read_result(path.read_bytes())
        except msgspec.DecodeError as error:
            raise UserError(f"'{path}' is damaged: {error}.") from None
        if result.student == student and result.provenance:
            return result
        students.append(result.student)
    raise UserError(f"'{folder}' has no result for '{student}'.{suggestion(student, students)}")


def _handed_in(source: Path, recorded: Result, folder: Path) -> Submission:
    """By id or, since a gradebook may have supplied the id, by the recorded hash."""
    if existing(source).is_file() and is_code_file(source.name):
        submission = read(local_hand_in(source))
        # An LMS puts its own words before the name under which the file was graded.
        if len(submission.files) == len(recorded.files) == 1:
            (content,) = submission.files.values()
            return replace(submission, files={recorded.files[0]: content})
        return submission
    hand_ins = read_download(source, points=recorded.max, skip=folder).hand_ins
    assert recorded.provenance
    for hand_in in sorted(hand_ins, key=lambda hand_in: hand_in.student != recorded.student):
        submission = read(hand_in)
        is_recorded = submission.digest() == recorded.provenance.submission
        if is_recorded or hand_in.student == recorded.student:
            return submission
    raise UserError(f"'{source}' holds no hand-in from '{recorded.student}'.")
