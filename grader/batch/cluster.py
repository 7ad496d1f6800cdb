"""Grade on a Dask cluster. Each worker runs the same station as a local process does."""

import pickle
import secrets
import sys
import warnings
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from itertools import islice
from typing import Any

from distributed import Client, KilledWorker, as_completed, get_worker

from grader import __version__
from grader.batch.executors import Outcomes
from grader.batch.station import Graded, Job, Setup, station
from grader.errors import UserError
from grader.files import engine_digest

CONNECT_SECONDS = 10
JOBS_PER_THREAD = 4


def on_cluster(setup: Setup, jobs: Iterable[Job], address: str) -> Outcomes:
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise UserError(f"No Dask scheduler answers at '{address}': {error}") from None
    run, engine, waiting = secrets.token_hex(8), engine_digest(), iter(jobs)
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        if not client.nthreads():
            print("Waiting for the cluster's first worker.", file=sys.stderr)
        # A task, unlike scattered data, can be had again after its worker has died.
        shared = client.submit(bytes, pickle.dumps(setup), key=f"setup-{run}")
        running: dict[Any, Job] = {}
        finishing = as_completed(loop=client.loop)
        try:
            while True:
                room = JOBS_PER_THREAD * max(1, sum(client.nthreads().values())) - len(running)
                for job in islice(waiting, max(0, room)):
                    future = client.submit(
                        _grade, run, engine, shared, pickle.dumps(job), pure=False
                    )
                    running[future] = job
                    finishing.add(future)
                if not running:
                    return
                for future in finishing.next_batch():
                    yield running.pop(future), _outcome(future)
        finally:
            with suppress(Exception):
                client.cancel(list(running))
                client.run(_close, run, on_error="ignore")


def _outcome(future: Any) -> Graded | None:
    try:
        graded: Graded = future.result()
    except KilledWorker:
        return None
    except UserError as error:
        raise UserError(f"A worker refused. {error}") from None
    except Exception as error:
        advice = "The scheduler and every worker need the same property-grader as this machine."
        raise UserError(f"The cluster failed: {error!r}. {advice}") from None
    return graded


class _Stations:
    """A worker's stations for one run. Each of its threads takes one that is idle."""

    def __init__(self) -> None:
        self.idle: list[Callable[[Job], Graded]] = []
        self.stack = ExitStack()


def _runs(worker: Any) -> dict[str, _Stations]:
    runs: dict[str, _Stations] = vars(worker).setdefault("grader_runs", {})
    return runs


def _grade(run: str, engine: str, setup: bytes, job: bytes) -> Graded:
    """On a worker. Everything comes as bytes, so nothing is read before the versions agree."""
    stations = _runs(get_worker()).setdefault(run, _Stations())
    try:
        work = stations.idle.pop()
    except IndexError:
        if engine != engine_digest():
            raise UserError(f"Its property-grader ({__version__}) differs from this one.") from None
        work = stations.stack.enter_context(station(pickle.loads(setup)))
    try:
        return work(pickle.loads(job))
    finally:
        stations.idle.append(work)


def _close(run: str, dask_worker: Any) -> None:
    if stations := _runs(dask_worker).pop(run, None):
        stations.stack.close()
