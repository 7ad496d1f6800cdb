"""`grader package`: the engine, both sets of cases and the scripts, in a platform's own form."""

import secrets
from collections.abc import Sequence
from importlib.metadata import requires
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from grader.cases.record import PUBLIC, Cases
from grader.cases.store import draw_cases
from grader.course.assignment import find_assignment
from grader.course.course import Course
from grader.errors import UserError
from grader.files import write_new
from grader.hosted.base import PUBLIC_FILE, SECRET_FILE, Parts, find_platform
from grader.marking import Marker
from grader.outputs.pages import Pages, read_templates
from grader.ship.wheel import DISTRIBUTION, engine_wheel
from grader.submissions.handin import Submission

OWN_MEMORY_MB = 448
"""Kept back for the judge, the warm process with every library in it, and a worker's reply."""
LIBRARIES = ("cvxopt", "cvxpy", "seaborn", "sympy", "tqdm")
"""Installed beside the `students` extra, since nobody can add a library while a job runs."""
NOT_RUN = "The grader did not run to its end. This is no fault in the work."


def write_package(
    name: str,
    course: Course,
    assignment: str,
    output: Path,
    *,
    seed: int | None = None,
    timeout: int | None = None,
    memory_mb: int | None = None,
    libraries: Sequence[str] = (),
) -> list[str]:
    """Write a package, and return what to tell the instructor."""
    if output.exists():
        raise UserError(f"'{output}' exists already; choose another name.")
    platform = find_platform(name)
    timeout, memory_mb = timeout or platform.timeout, memory_mb or platform.memory_mb
    chosen, data = find_assignment(course, assignment)
    allowed = min(chosen.limits.memory_mb, memory_mb - OWN_MEMORY_MB)
    fitted = replace(chosen, limits=replace(chosen.limits, memory_mb=allowed))
    public = _coded(draw_cases(course, fitted, data, PUBLIC))
    if not sum(map(public.points, public.tasks)):
        raise UserError(f"'{assignment}' has no points that a machine can award.")
    secret_seed = str(secrets.randbits(96) if seed is None else seed)
    secret = _coded(draw_cases(course, fitted, data, secret_seed))

    pages = Pages(read_templates(course.folders("templates")), [])

    def render(template: str, **values: object) -> bytes:
        return pages.render(f"packages/{template}", **values).encode() + b"\n"

    wheel, engine = engine_wheel()
    blank = Marker(public).unmarked(Submission(""), "error", NOT_RUN)
    files = {
        wheel: engine,
        PUBLIC_FILE: public.to_bytes(),
        SECRET_FILE: secret.to_bytes(),
        "not-run": platform.report(blank, blank),
    }
    up = "/.." * len(PurePosixPath(platform.entry).parent.parts)
    entry = render("run.sh", key=name, platform=platform, up=up, wheel=wheel, timeout=timeout)
    setup = render("setup.sh", requirements=[*_requirements(), *LIBRARIES, *libraries])
    parts = Parts(secret, timeout, files, setup, entry, render)
    packed = platform.pack(parts)
    for path, content in ({"": packed} if isinstance(packed, bytes) else packed).items():
        write_new(output / path, content)

    lines = [f"Wrote {output}. It holds the secret cases, so keep it from students."]
    lines += [f"  {number}. {step}" for number, step in enumerate(platform.steps(parts), 1)]
    lines.append(f"It counts on {timeout} s and {memory_mb} MB, and gives students {allowed} MB.")
    if written := [e for e in chosen.exercises if all(task.name != e for task in public.tasks)]:
        lines.append(f"Left out, to be marked by hand on the platform: {', '.join(written)}.")
    if chosen.late:
        lines.append("The package does not apply [late]. Set the late policy on the platform.")
    return [*lines, f"`grader grade --seed {secret_seed}` grades on the same cases."]


def _coded(cases: Cases) -> Cases:
    """Written answers would leave every total blank, and the platforms have tools for them."""
    return replace(cases, tasks=[task for task in cases.tasks if task.kind != "written"])


def _requirements() -> list[str]:
    """What the engine needs, and its `students` extra."""
    found = (line.removesuffix("; extra == 'students'") for line in requires(DISTRIBUTION) or ())
    return [line for line in found if "extra ==" not in line]
