"""The one path from a submission to its result. Every command and interface goes through it."""

import platform
import sys
from collections import defaultdict
from pathlib import PurePosixPath

import numpy as np
from msgspec.structs import replace

import grader
from grader.cases.record import Cases, Task
from grader.errors import Unreadable, UserError
from grader.files import digest, engine_digest
from grader.judge.exercise import exercise_result
from grader.judge.top_level import top_level_notes
from grader.judge.verdict import Judge
from grader.results.record import (
    FORMAT,
    ExerciseResult,
    ExerciseStatus,
    Note,
    Provenance,
    Result,
    Status,
    rounded,
    totalled,
)
from grader.sandbox.pool import Sandbox
from grader.sandbox.runner import inputs_of, run_program
from grader.submissions.handin import Submission
from grader.submissions.programs import Program, Work
from grader.submissions.written import written_answer


class Marker:
    """Marks submissions on one set of cases."""

    def __init__(self, cases: Cases) -> None:
        self.cases = cases
        self.judges = {task.name: Judge(task, cases.points(task)) for task in cases.tasks}
        self._coded = [task for task in cases.tasks if task.kind != "written"]
        self._inputs = inputs_of(self._coded)
        self._provenance = Provenance(
            submission="",
            course=cases.course,
            cases=digest(cases.to_bytes()),
            engine=engine_digest(),
            versions={
                "grader": grader.__version__,
                "python": platform.python_version(),
                "numpy": np.__version__,
                "system": sys.platform,
            },
        )

    def provenance(self, submission: Submission) -> Provenance:
        return replace(self._provenance, submission=submission.digest())

    def stands(self, stored: Result, submission: Submission, context: str) -> bool:
        """The one rule for reuse. A blank grade that this machine caused is always tried again."""
        if stored.provenance is None or any(
            e.status in ("review", "error") for e in stored.exercises
        ):
            return False
        versions = stored.provenance.versions
        return stored.provenance == replace(
            self.provenance(submission), versions=versions, context=context
        )

    def mark(self, submission: Submission, sandbox: Sandbox) -> Result:
        """Whatever the submission holds, this gives a result. Only the machine's errors escape."""
        if submission.problem:
            return self.unmarked(submission, "review", submission.problem)
        if not submission.files:
            return self.unmarked(submission, "missing", "Nothing was handed in.")
        try:
            return self._mark(submission, sandbox)
        except Unreadable as error:
            return self.unmarked(submission, "review", str(error))
        except (OSError, UserError):
            raise
        except Exception as error:
            sandbox.close()
            reason = f"The grader failed: {type(error).__name__}: {error}"
            return self.unmarked(submission, "error", reason[:1000])

    def unmarked(self, submission: Submission, status: Status, reason: str) -> Result:
        """A result with a blank grade."""
        state: ExerciseStatus = "review" if status == "graded" else status
        exercises = [replace(j.unanswered(state, reason), score=None) for j in self.judges.values()]
        return replace(self.result(submission, exercises), status=status, reasons=[reason])

    def result(self, submission: Submission, exercises: list[ExerciseResult]) -> Result:
        return totalled(
            Result(
                format=FORMAT,
                student=submission.student,
                name=submission.name,
                assignment=self.cases.assignment.title,
                status="graded",
                score=None,
                max=rounded(sum(map(self.cases.points, self.cases.tasks))),
                exercises=exercises,
                provenance=self.provenance(submission),
            )
        )

    def _mark(self, submission: Submission, sandbox: Sandbox) -> Result:
        work = Work(submission.files)
        names = [task.name for task in self._coded]
        chosen = work.programs(names) if names else {}
        asked: dict[Program, list[Task]] = defaultdict(list)
        for task in self._coded:
            asked[chosen[task.name]].append(task)

        results: dict[str, ExerciseResult] = {}
        notes = [Note(f"{reason} It was left out.") for reason in work.unreadable[:5]]
        output = ""
        for program, tasks in asked.items():
            launcher = sandbox.launcher(self._inputs, program.imports)
            files = self._files(work, program)
            run = run_program(launcher, program, files, tasks, self.cases.assignment.limits)
            for task in tasks:
                results[task.name] = exercise_result(
                    self.judges[task.name], program, run, [*self.judges]
                )
            notes += top_level_notes(program, run)
            output = output or run.output
        for task in self.cases.tasks:
            if task.kind == "written":
                waiting = self.judges[task.name].unanswered("waiting", "Waiting to be marked.")
                results[task.name] = replace(waiting, answer=written_answer(work, task.name))
        result = self.result(submission, [results[task.name] for task in self.cases.tasks])
        used = [program.main.file for program in asked] or list(work.cells)
        return replace(result, files=used, notes=notes, output=output)

    def _files(self, work: Work, program: Program) -> dict[str, bytes]:
        """What lies in the worker's folder: the student's files, and the assignment's data."""
        folder = PurePosixPath(program.main.file).parent
        own = {} if list(work.files) == [PurePosixPath(program.main.file).name] else work.files
        return own | {str(folder / name): content for name, content in self.cases.data.items()}
