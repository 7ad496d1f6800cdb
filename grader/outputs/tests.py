"""A homework file as pytest's items: one for each check, all answered by one self-check."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest
from click import unstyle
from msgspec.structs import replace

from grader.cases.record import StoredCheck, Task
from grader.catalogue import Catalogue
from grader.errors import UserError
from grader.outputs.terminal import terminal_report
from grader.results.record import ExerciseResult, Result
from grader.sandbox.launch import IF_POSSIBLE
from grader.sandbox.pool import Sandbox
from grader.selfcheck import homework_for, self_check
from grader.submissions.handin import read
from grader.submissions.local import local_hand_in


class HomeworkFile(pytest.File):
    def collect(self) -> Iterator["CheckItem"]:
        """List the checks without running any of the student's code."""
        config = self.config
        wanted = config.getoption("grader_assignment") or config.getini("grader_assignment") or None
        try:
            self.catalogue = Catalogue.find(assignment=wanted)
            self.submission = read(local_hand_in(self.path))
            self.cases = homework_for(self.submission, self.catalogue, wanted, self.path).cases
        except UserError as error:
            raise self.CollectError(str(error)) from None
        text = self.submission.files.get(self.path.name, b"").decode(errors="replace")
        for task in self.cases.tasks:
            found = re.finditer(rf"(?m)^(?:def |class )?{re.escape(task.name)}\b", text)
            line = max((text.count("\n", 0, match.start()) for match in found), default=0)
            for check in task.checks or (None,):
                name = f"{task.name}-{check.name}" if check else task.name
                yield CheckItem.from_parent(self, name=name, task=task, check=check, line=line)

    @cached_property
    def result(self) -> Result:
        """The result on those exercises of which a test was selected."""
        items = [item for item in self.session.items if isinstance(item, CheckItem)]
        selected = {item.task.name for item in items if item.path == self.path}
        cases = replace(self.cases, tasks=[t for t in self.cases.tasks if t.name in selected])
        with Sandbox(IF_POSSIBLE, [self.path, *self.catalogue.private], once=True) as sandbox:
            return self_check(self.submission, cases, sandbox)


class CheckItem(pytest.Item):
    """One check, or the whole of an exercise that has none here."""

    def __init__(self, *, task: Task, check: StoredCheck | None, line: int, **rest: Any) -> None:
        super().__init__(**rest)
        self.task, self.check, self.line = task, check, line

    def runtest(self) -> None:
        assert isinstance(self.parent, HomeworkFile)
        result = self.parent.result
        exercise = next(e for e in result.exercises if e.name == self.task.name)
        if exercise.status == "waiting":
            pytest.skip(exercise.message)
        own = [c for c in exercise.checks if self.check and c.name == self.check.name]
        if not own or own[0].status != "passed":
            # A check that was not run has no failure of its own, and shows the exercise's.
            shown = replace(exercise, checks=own) if own and own[0].failure else exercise
            pytest.fail(_text(result, shown), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        title = self.check.title if self.check else self.task.title
        return self.path, self.line, f"{self.task.name}: {title}"


def _text(result: Result, exercise: ExerciseResult) -> str:
    """What `grader check` says of the exercise, without the total at the end."""
    report = unstyle(terminal_report(replace(result, exercises=[exercise])))
    return re.sub(r"\s*\nScore.*\Z", "", report)
