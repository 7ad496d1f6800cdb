"""The two places where a class can be graded: this machine's cores, or a Dask cluster."""

from collections.abc import Generator, Iterable
from functools import partial

from grader.batch.station import Graded, Job, Setup, station
from grader.errors import UserError
from grader.machine import can_fork, cores
from grader.parallel import in_parallel
from grader.sandbox.launch import NOT_LINUX, CannotConfine

Outcomes = Generator[tuple[Job, Graded | None], None, None]
"""Each job with its files as they finish, or with None if it brought its process down."""


def execute(
    setup: Setup, jobs: Iterable[Job], count: int | None, scheduler: str | None
) -> Outcomes:
    if scheduler is None:
        if not can_fork() and "none" not in setup.modes:
            raise CannotConfine(NOT_LINUX)
        return in_parallel(partial(station, setup), jobs, count or cores())
    try:
        from grader.batch.cluster import on_cluster
    except ModuleNotFoundError:
        raise UserError("--scheduler needs Dask: pip install distributed") from None
    return on_cluster(setup, jobs, scheduler)
