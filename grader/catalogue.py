"""What a student can work on here: the installed kits and the course. Only this module chooses.

A course that is named, or that is the current folder, stands alone. Otherwise the kits come
first, the latest installed ahead, and then the built-in course if it is installed.
"""

import os
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from grader.cases.record import PUBLIC, Cases, read_cases
from grader.course.assignment import Assignment, find_assignment
from grader.course.course import Course, is_file_name
from grader.errors import UserError, suggestion
from grader.sandbox.launch import library_path

KITS = "grader_kits"
"""The folder among the installed libraries in which each kit has a folder of its own."""
KIT_CASES = "cases.msgpack"


@dataclass(frozen=True)
class Homework:
    """An assignment's public cases, and the folders of its templates, the most specific first."""

    cases: Cases
    templates: list[Path]


@dataclass(frozen=True)
class Catalogue:
    course: Course
    kit_folders: tuple[Path, ...] = ()

    @classmethod
    def find(cls, assignment: str | None = None) -> "Catalogue":
        """The catalogue where there is no command line to name a course."""
        chosen = os.environ.get("GRADER_COURSE")
        return cls.around(Course.find(Path(chosen) if chosen else None, assignment), assignment)

    @classmethod
    def around(cls, course: Course, assignment: str | None = None) -> "Catalogue":
        """The course, with the installed kits unless it or the assignment is someone's own."""
        if course != Course() or is_file_name(assignment or ""):
            return cls(course)
        # Cases hold code, so a kit counts only where it was installed, never where it lies about.
        found = [path for e in library_path() for path in Path(e, KITS).glob(f"*/{KIT_CASES}")]
        found.sort(key=lambda path: (-path.stat().st_mtime_ns, path))
        return cls(course, tuple(path.parent for path in found))

    @property
    def private(self) -> list[Path]:
        """The folders that hold answers."""
        return [*self.course.private, *self.kit_folders]

    @cached_property
    def exercises(self) -> list[str]:
        in_kits = [task.name for kit in self._kits for task in kit.cases.tasks]
        return list(dict.fromkeys([*in_kits, *self.course.exercises]))

    def assignments(self) -> dict[str, Assignment]:
        found = {kit.cases.assignment.name: kit.cases.assignment for kit in self._kits}
        for name in self.course.assignments:
            if name not in found:
                found[name] = find_assignment(self.course, name)[0]
        return found

    def statement(self, name: str) -> tuple[str, str]:
        """An exercise's title and its statement in Markdown."""
        for task in (task for kit in self._kits for task in kit.cases.tasks):
            if task.name == name:
                return task.title, task.statement
        if name not in self.exercises:
            raise _unknown("exercise", name, self.exercises)
        return self.course.statement(name)

    def homework(self, wanted: str, *, draw: bool = True) -> Homework:
        """An assignment, or exercises joined by commas. Without `draw`, tasks may lack cases."""
        if kit := self._from_kit(wanted):
            return kit
        assignment, data = find_assignment(self.course, wanted)
        if draw:
            from grader.cases.store import draw_cases

            cases = draw_cases(self.course, assignment, data)
        else:
            from grader.cases.build import outline_task

            tasks = [outline_task(self.course, name) for name in assignment.exercises]
            cases = Cases(seed=PUBLIC, course="", assignment=assignment, tasks=tasks, data=data)
        return Homework(cases, self.course.folders("templates"))

    def kit_about(self, names: Collection[str]) -> Homework | None:
        """The kit for a file that works on these exercises, unless the course suits it better."""

        def fit(kit: Homework) -> tuple[int, int]:
            listed = kit.cases.assignment.exercises
            return sum(name in names for name in listed), -len(listed)

        best = max(self._kits, key=fit, default=None)
        if best is None or (len(self._kits) > 1 and not fit(best)[0]):
            return None
        others = set(names).intersection(self.course.exercises)
        others.difference_update(best.cases.assignment.exercises)
        return None if len(others) > fit(best)[0] else best

    @cached_property
    def _kits(self) -> list[Homework]:
        built_in = self.course.folders("templates")
        return [
            Homework(read_cases(folder / KIT_CASES), [folder / "templates", *built_in])
            for folder in self.kit_folders
        ]

    def _from_kit(self, wanted: str) -> Homework | None:
        for kit in self._kits:
            if kit.cases.assignment.name == wanted:
                return kit
        if not self._kits or wanted in self.course.assignments:
            return None
        names = list(dict.fromkeys(filter(None, map(str.strip, wanted.split(",")))))
        for name in names or [wanted]:
            if name not in self.exercises:
                known = [*self.exercises, *self.assignments()]
                raise _unknown("assignment or exercise", name, known)
        for kit in self._kits:
            tasks = {task.name: task for task in kit.cases.tasks}
            if all(name in tasks for name in names):
                part = replace(kit.cases.assignment, title=", ".join(names), exercises=names)
                cases = replace(kit.cases, assignment=part, tasks=[tasks[name] for name in names])
                return Homework(cases, kit.templates)
        if any(name not in self.course.exercises for name in names):
            raise UserError(f"No one kit holds all of {', '.join(names)}; take them separately.")
        return None


def _unknown(what: str, name: str, known: list[str]) -> UserError:
    hint = suggestion(name, known) or " `grader list` shows them all."
    return UserError(f"There is no {what} '{name}'.{hint}")
