"""Verify a course's exercises on every core."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from grader.course.assignment import Assignment, find_assignment
from grader.course.course import Course
from grader.errors import UserError
from grader.machine import cores
from grader.parallel import in_parallel
from grader.sandbox.launch import IF_POSSIBLE
from grader.sandbox.pool import Sandbox
from grader.verify.proof import Proof, prove

Job = tuple[str, Assignment, dict[str, bytes]]


def verify_course(
    course: Course, wanted: str | None, seeds: int = 1, jobs: int | None = None
) -> Iterator[Proof]:
    """A proof for each exercise of an assignment, or of the course's own, as they finish."""
    own = [name for name, path in course.assignments.items() if course.is_own(path)]
    found = [find_assignment(course, name) for name in ([wanted] if wanted else own)]
    work = {name: (name, *pair) for pair in found for name in pair[0].exercises}
    if not wanted:
        names = [name for name, path in course.exercises.items() if course.is_own(path)]
        work = {n: work.get(n) or (n, *find_assignment(course, f"{n},")) for n in names}
    station = partial(_station, course, seeds)
    for (name, _, _), proof in in_parallel(station, work.values(), jobs or cores()):
        yield proof or Proof(name, flaws=["its code crashed Python"])


@contextmanager
def _station(course: Course, seeds: int) -> Iterator[Callable[[Job], Proof]]:
    def work(job: Job) -> Proof:
        name, assignment, data = job
        try:
            return prove(course, assignment, data, name, seeds, sandbox)
        except UserError as error:
            return Proof(name, flaws=[str(error)])

    with Sandbox(IF_POSSIBLE, course.private) as sandbox:
        yield work
