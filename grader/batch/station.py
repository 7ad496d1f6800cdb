"""What one grading process does, on this machine or another: mark a submission and render it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from grader.cases.record import Cases
from grader.marking import Marker
from grader.outputs.pages import Pages
from grader.results.record import Result
from grader.sandbox.launch import Mode
from grader.sandbox.pool import Sandbox
from grader.submissions.handin import Submission
from grader.term.entries import Entries, applied


@dataclass(frozen=True)
class Setup:
    """All that a grading process needs, so that it needs no course and no shared disk."""

    cases: Cases
    templates: dict[str, str]
    modes: tuple[Mode, ...]
    private: tuple[Path, ...]


@dataclass(frozen=True)
class Job:
    """`context` is a hash of the entries and of whatever else the result depends on."""

    submission: Submission
    context: str
    entries: Entries = field(default_factory=Entries)


@dataclass(frozen=True)
class Graded:
    """A student's two files."""

    result: bytes
    report: bytes


def finished(job: Job, result: Result, pages: Pages) -> Graded:
    result = applied(job.entries, result)
    assert result.provenance
    result = replace(result, provenance=replace(result.provenance, context=job.context))
    return Graded(result.to_json(), pages.report(result).encode())


@contextmanager
def station(setup: Setup) -> Iterator[Callable[[Job], Graded]]:
    """A function that grades one job after another. Raises at once if it cannot confine them."""
    with Sandbox(setup.modes, setup.private) as sandbox:
        marker, pages = Marker(setup.cases), Pages(setup.templates, setup.cases.tasks)
        sandbox.mode()
        yield lambda job: finished(job, marker.mark(job.submission, sandbox), pages)
