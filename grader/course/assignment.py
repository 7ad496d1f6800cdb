"""Assignments: which exercises, for how many points, under which limits."""

import re
import tomllib
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from grader.course.course import Course, is_file_name
from grader.errors import UserError, existing, suggestion
from grader.sandbox.limits import Limits

MAX_POINTS = 1e6
Percent = Annotated[float, Meta(ge=0, le=100)]
DEADLINE = "Write the deadline without quotes, to the second, like 2027-03-01 23:59:00."


class LatePolicy(Struct, frozen=True, forbid_unknown_fields=True):
    """What lateness costs, in percent of the assignment's points. A day begun counts in full."""

    percent: Percent = 0
    percent_per_day: Percent = 0
    at_most: Percent = 100
    grace_minutes: Annotated[float, Meta(ge=0, le=1e6)] = 0


class Assignment(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An assignment's TOML file. Once loaded, `exercises` names no other assignment."""

    format: Literal[1] = 1
    name: str = ""
    title: str = ""
    exercises: Annotated[list[str], Meta(min_length=1)]
    points: dict[str, Annotated[float, Meta(ge=0, le=MAX_POINTS)]] = {}
    limits: Limits = Limits()
    data: list[str] = []
    deadline: datetime | None = None
    late: LatePolicy | None = None


TABLES: dict[str, type[Struct]] = {"": Assignment, "limits": Limits, "late": LatePolicy}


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
    data: dict[str, bytes] = {}
    # Exercises that are named alone still need the data of the assignments that set them.
    for path in filter(course.is_own, course.assignments.values()) if course.roots[1:] else ():
        assignment, files = _load(course, path, ())
        if not set(names).isdisjoint(assignment.exercises):
            data |= files
    return Assignment(name=",".join(names), title=", ".join(names), exercises=names), data


def _load(
    course: Course, path: Path, within: tuple[Path, ...]
) -> tuple[Assignment, dict[str, bytes]]:
    text = path.read_text(encoding="utf-8-sig", errors="replace")

    def error(word: str, message: str) -> UserError:
        """An error at the first line that has `word` as a key, or else as a quoted value."""
        word = re.escape(word)
        found = re.search(rf"(?m)^([^#\n]*[{{,.])?[ \t\[\"']*{word}[\"' \t]*[=\].]", text)
        found = found or re.search(rf"(?m)^[^#\n]*[\"']{word}[\"']", text)
        line = text.count("\n", 0, found.start()) + 1 if found else 1
        return UserError(f"{path}, line {line}: {message}")

    try:
        keys = tomllib.loads(text)
        assignment = msgspec.convert(keys, Assignment)
    except tomllib.TOMLDecodeError as problem:
        raise UserError(f"{path}, {_explain_syntax(str(problem), text)}") from None
    except msgspec.ValidationError as problem:
        raise error(*_explain(str(problem), keys)) from None

    if assignment.late and not keys["late"].keys() & {"percent", "percent_per_day"}:
        raise error("late", "[late] needs percent or percent_per_day.")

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


def _explain_syntax(problem: str, text: str) -> str:
    """The line that tomllib complains of, and the complaint."""
    lines = text.split("\n")
    found = re.search(r"at line (\d+)", problem)
    number = int(found[1]) if found else len(text.rstrip().split("\n"))
    hint = f" {DEADLINE}" if lines[number - 1].lstrip().startswith("deadline") else ""
    if re.search("[“”‘’]", lines[number - 1]):
        hint = ' Use straight quotes (").'
    elif "\u00a0" in lines[number - 1]:
        hint = " It has a no-break space; type its spaces again."
    return f"line {number}: {problem.partition(' (at ')[0]}.{hint}"


def _explain(problem: str, keys: dict[str, Any]) -> tuple[str, str]:
    """The key that msgspec complains of, and the complaint for an instructor."""
    message, _, where = problem.partition(" - at `$.")
    key = ["", *re.findall(r"[a-z_]\w*", where)][-1]
    if unknown := re.search(r"unknown field `(.*)`", message):
        word = unknown[1]
        hint = suggestion(word, TABLES[key].__struct_fields__)
        for name, table in TABLES.items():
            if word in table.__struct_fields__:
                hint = f" It belongs {f'under [{name}]' if name else 'above the first [table]'}."
        return word, f"unknown key '{word}'.{hint}"
    if key == "deadline":
        return key, DEADLINE
    for name, value in keys["points"].items() if where.startswith("points[") else ():
        if type(value) not in (int, float) or not 0 <= value <= MAX_POINTS:
            is_stray = name in Assignment.__struct_fields__
            fix = "belongs above the first [table]" if is_stray else "needs a number of points"
            return name, f"'{name}' {fix}."
    return key, f"{key}: {message}." if key else f"{message}."
