"""Where an assignment's cases come from: drawn afresh, or kept from an earlier draw."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path

import msgspec

from grader.cases.record import PUBLIC, Cases, Task
from grader.cases.slips import check_data
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import UserError
from grader.files import cache_folder, digest, engine_digest, write_atomically
from grader.machine import can_fork, cores
from grader.outputs.progress import progress


def draw_cases(
    course: Course,
    assignment: Assignment,
    data: dict[str, bytes],
    seed: str = PUBLIC,
    known: Iterable[Task] = (),
) -> Cases:
    """An assignment's cases for a seed, of which some may be `known`. Public ones are cached."""
    tasks = {task.name: task for task in known}
    version = digest(course.digest.encode(), engine_digest().encode())
    for name in assignment.exercises if seed == PUBLIC else ():
        with suppress(OSError, msgspec.DecodeError):
            content = _cache_file(course, name).read_bytes()
            stored, task = msgspec.msgpack.decode(content, type=tuple[str, Task])
            if stored == version:
                tasks[name] = task
    missing = [name for name in assignment.exercises if name not in tasks]
    for task in progress(_draw(course, missing, seed), len(missing), "Drawing cases"):
        tasks[task.name] = task
        if seed == PUBLIC:
            with suppress(OSError):
                path = _cache_file(course, task.name)
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomically(path, msgspec.msgpack.encode((version, task)))
    ordered = [tasks[name] for name in assignment.exercises]
    for task in ordered:
        check_data(course.path(task.name), task.statement, data)
    cases = Cases(seed=seed, course=course.digest, assignment=assignment, tasks=ordered, data=data)
    # An author's 2 points are stored as 2.0, and fresh cases must hash as the stored ones do.
    return msgspec.msgpack.decode(cases.to_bytes(), type=Cases)


def _draw(course: Course, names: list[str], seed: str) -> Iterator[Task]:
    if not names:
        return
    from grader.cases.build import build_task
    from grader.parallel import in_parallel

    build = partial(build_task, course, seed=seed)
    if len(names) == 1 or not can_fork():
        yield from map(build, names)
        return
    for name, task in in_parallel(lambda: nullcontext(build), names, cores()):
        if task is None:
            raise UserError(f"{course.path(name)}: drawing its cases crashed Python.")
        yield task


def _cache_file(course: Course, name: str) -> Path:
    """One file for each exercise of each course, which a newer version replaces."""
    return cache_folder() / "cases" / f"{name}-{digest(*map(bytes, course.roots))[:8]}"
