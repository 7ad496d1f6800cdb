"""Assignments: which exercises, for how many points, under which limits."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from grader.course.course import Course, is_file_name
from grader.errors import UserError, existing, suggestion
from grader.sandbox.limits import Limits


class Assignment(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An assignment's TOML file. Once loaded, `exercises` names no other assignment."""

    format: Literal[1] = 1
    name: str = ""
    title: str = ""
    exercises: Annotated[list[str], Meta(min_length=1)]
    points: dict[str, Annotated[float, Meta(ge=0, le=1e6)]] = {}
    limits: Limits = Limits()
    data: list[str] = []


def find_assignment(course: Course, wanted: str) -> tuple[Assignment, dict[str, bytes]]:
    """The assignment that a name, a TOML file or a list of exercises means, and its data files."""
    if is_file_name(wanted):
        return _load(course, existing(Path(wanted)), ())
    if wanted in course.assignments:
        return _load(course, course.assignments[wanted], ())
    names = list(dict.fromkeys(name.strip() for name in wanted.split(",") if name.strip()))
    for name in names or [wanted]:
        if name not in course.exercises:
            hint = suggestion(name, [*course.exercises, *course.assignments])
            hint = hint or " `grader list` shows them all."
            raise UserError(f"There is no assignment or exercise '{name}'.{hint}")
    return Assignment(name=",".join(names), title=", ".join(names), exercises=names), {}


def _load(
    course: Course, path: Path, within: tuple[Path, ...]
) -> tuple[Assignment, dict[str, bytes]]:
    text = path.read_text(encoding="utf-8-sig", errors="replace")

    def error(word: str, message: str) -> UserError:
        """An error at the first line that holds `word` outside a comment."""
        found = re.search(rf"^[^#\n]*(?<![\w-]){re.escape(word)}(?![\w-])", text, re.MULTILINE)
        line = text.count("\n", 0, found.start()) + 1 if found else 1
        return UserError(f"{path}, line {line}: {message}")

    try:
        assignment = msgspec.convert(tomllib.loads(text), Assignment)
    except tomllib.TOMLDecodeError as problem:
        raise UserError(f"{path}: {problem}") from None
    except msgspec.ValidationError as problem:
        raise error(*_explain(str(problem))) from None

    names: list[str] = []
    points: dict[str, float] = {}
    data: dict[str, bytes] = {}
    for name in assignment.exercises:
        if name in course.exercises:
            names.append(name)
        elif name in course.assignments and course.assignments[name] not in (*within, path):
            inner, inner_data = _load(course, course.assignments[name], (*within, path))
            names += inner.exercises
            points |= inner.points
            data |= inner_data
        else:
            raise error(name, f"there is no exercise '{name}'.{suggestion(name, course.exercises)}")
    for name in assignment.points:
        if name not in names:
            raise error(name, f"'{name}' has points but is not set.{suggestion(name, names)}")
    for name in assignment.data:
        if not (path.parent / name).is_file():
            raise error(name, f"there is no data file '{path.parent / name}'.")
        outside = Path(name).is_absolute() or ".." in Path(name).parts
        data[Path(name).name if outside else name] = (path.parent / name).read_bytes()
    return msgspec.structs.replace(
        assignment,
        name=assignment.name or path.stem,
        title=assignment.title or path.stem,
        exercises=list(dict.fromkeys(names)),
        points=points | assignment.points,
    ), data


def _explain(problem: str) -> tuple[str, str]:
    """The key that msgspec complains of, and the complaint for an instructor."""
    message, _, where = problem.partition(" - at `$.")
    keys = re.findall(r"[a-z_]\w*", where)
    if unknown := re.search(r"unknown field `(.*)`", message):
        table = Assignment
        for key in keys:
            table = next(f.type for f in msgspec.structs.fields(table) if f.name == key)
        return unknown[
            1
        ], f"unknown key '{unknown[1]}'.{suggestion(unknown[1], table.__struct_fields__)}"
    key = keys[-1] if keys else ""
    return key, f"{key}: {message}." if key else f"{message}."
