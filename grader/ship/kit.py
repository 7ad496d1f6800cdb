"""The students' kit: starters, statements, and wheels that let `grader check` work anywhere."""

import io
import re
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import msgpack
from msgspec.structs import replace

from grader.cases.record import PUBLIC, Cases, Task, read_cases
from grader.catalogue import KIT_CASES, KITS, Catalogue, Homework
from grader.course.course import BUILT_IN, Course
from grader.course.exercise import Exercise
from grader.errors import UserError
from grader.files import digest, write_new
from grader.outputs.pages import Pages, read_templates
from grader.outputs.starter import STARTERS
from grader.selfcheck import is_withheld
from grader.ship.leaks import Secrets
from grader.ship.wheel import DISTRIBUTION, build_wheel, engine_wheel

MAX_NAME = 40
MAX_LEAKS = 5
LIBRARIES = {
    "pandas": rb"pandas|DataFrame|\xa5Table",  # The last is how `values.encode` marks a table.
    "matplotlib": rb"matplotlib",
    "scikit-learn": rb"sklearn|scikit-learn",
}


@dataclass(frozen=True)
class Kit:
    """`withheld` exercises are checked only when graded. `fixed` counts the public cases that are
    graded too, whatever the seed; the exercises in `only_fixed` have no others."""

    files: dict[str, bytes]
    withheld: list[str]
    fixed: int
    only_fixed: list[str]

    def write(self, folder: Path) -> None:
        for name, content in self.files.items():
            write_new(folder / name, content)


def build_kit(course: Course, assignment: str) -> Kit:
    """An assignment's kit. Raises `UserError` if it would give a solution away."""
    full = Catalogue(course).homework(assignment)
    cases = replace(full.cases, tasks=list(map(_public_part, full.cases.tasks)))
    stem = _stem(cases.assignment.name)
    withheld = [task.name for task in cases.tasks if is_withheld(task)]

    wheels = dict([engine_wheel(), _kit_wheel(stem, cases, course)])
    files = wheels | {
        stem + ending: starter(Homework(cases, full.templates)).encode()
        for ending, starter in STARTERS.items()
    }
    pages = Pages(read_templates(full.templates), cases.tasks)
    told = {"cases": cases, "stem": stem, "wheels": wheels, "withheld": withheld}
    for name in ("README.md", "statements.html", "requirements.txt", "pytest.ini"):
        text = pages.render(f"kit/{name}", **told, libraries=_libraries(cases))
        files[name] = text.encode() + b"\n"
    for name in cases.data:
        if name.casefold() in map(str.casefold, files):
            raise UserError(f"The data file '{name}' has the name of one of the kit's; rename it.")
    files |= cases.data

    if leaks := list(dict.fromkeys(find_leaks(files, Secrets(course)))):
        more = f"; and {len(leaks) - MAX_LEAKS} more" if len(leaks) > MAX_LEAKS else ""
        listed = "; ".join(leaks[:MAX_LEAKS]) + more
        raise UserError(f"The kit would give too much away, so nothing was written: {listed}.")
    loaded = {task.name: course.load(task.name) for task in cases.tasks if task.series}
    public = {name: found for name, found in loaded.items() if isinstance(found, Exercise)}
    fixed = sum(len(exercise.examples) for exercise in public.values())
    return Kit(files, withheld, fixed, [name for name, e in public.items() if e.strategy is None])


def find_leaks(files: dict[str, bytes], secrets: Secrets) -> Iterator[str]:
    """What a kit must not hold, sought in the very bytes that students get."""
    in_tasks: list[str] = []
    for cases in _stored_cases(files):
        if cases.seed != PUBLIC:
            yield "it holds grading cases"
        for task in cases.tasks:
            if task != _public_part(task):
                yield f"it holds the answer or the rubric of '{task.name}'"
            in_tasks += secrets.in_task(task)
    # Whatever is in a task is in some files too, but the task says where it came from.
    yield from in_tasks or secrets.in_files(files)


def _public_part(task: Task) -> Task:
    """No rubric; and where the stored answer is the solution, nothing but the question."""
    if task.kind != "variable" and task.inputs:
        return task
    question = ("name", "title", "statement", "topic", "kind", "points", "starter")
    return Task(**{field: getattr(task, field) for field in question})


def _libraries(cases: Cases) -> list[str]:
    """The optional libraries that the cases use or the statements mention."""
    stored = msgpack.encode([replace(t, mistakes=[], forbid=[]) for t in cases.tasks])
    return [name for name, signs in LIBRARIES.items() if re.search(signs, stored)]


def _stem(name: str) -> str:
    """The assignment's name as it may stand in the name of a file or a package."""
    plain = "_".join(re.findall("[a-z0-9]+", name.lower()))[:MAX_NAME].strip("_")
    # A starter named statistics.py would stand in for the library.
    is_taken = plain in (*sys.stdlib_module_names, "grader", "numpy", "scipy", "pandas", "sklearn")
    return f"{plain}_homework" if is_taken else plain or "homework"


def _kit_wheel(stem: str, cases: Cases, course: Course) -> tuple[str, bytes]:
    """The cases and the course's own templates, as a package that has no code to import.

    Its name depends on the assignment's alone and its version on its content, so that pip keeps
    other kits and replaces an earlier release of this one. It names no requirement, which pip
    would look for on an index.
    """
    name = f"{stem}_{digest(cases.assignment.name.encode())[:6]}"
    own = [folder for folder in course.folders("templates") if folder.parent != BUILT_IN]
    files = {f"templates/{path}": text.encode() for path, text in read_templates(own).items()}
    files[KIT_CASES] = cases.to_bytes()
    version = int(digest(*map(str.encode, files), *files.values())[:8], 16)
    return build_wheel(
        f"{DISTRIBUTION}-kit-{name.replace('_', '-')}",
        f"1.{version}",
        {f"{KITS}/{name}/{path}": content for path, content in files.items()},
        [("Summary", f"The self-check cases of one {DISTRIBUTION} assignment")],
        {},
    )


def _stored_cases(files: dict[str, bytes]) -> Iterator[Cases]:
    for content in (content for name, content in files.items() if name.endswith(".whl")):
        with zipfile.ZipFile(io.BytesIO(content)) as wheel, TemporaryDirectory() as folder:
            for member in wheel.namelist():
                if member.endswith(KIT_CASES):
                    yield read_cases(Path(wheel.extract(member, folder)))
