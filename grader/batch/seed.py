"""A class's cases: drawn at first use, and then kept, so that late students meet the same."""

import secrets
from pathlib import Path

from grader.cases.record import Cases, read_cases
from grader.cases.store import draw_cases
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.files import write_atomically


def class_cases(
    path: Path,
    course: Course,
    assignment: Assignment,
    data: dict[str, bytes],
    seed: int | None,
    redraw: bool,
) -> Cases:
    """The cases stored at `path`. After a change to the course they follow from the same seed."""
    stored = read_cases(path) if path.exists() and not redraw else None
    chosen = str(seed) if seed is not None else stored.seed if stored else str(secrets.randbits(96))
    is_current = stored and (stored.seed, stored.course) == (chosen, course.digest)
    cases = draw_cases(
        course, assignment, data, chosen, stored.tasks if stored and is_current else ()
    )
    if cases != stored:
        write_atomically(path, cases.to_bytes())
    return cases
