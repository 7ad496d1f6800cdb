"""Work through jobs on several processes, each of which keeps what is costly to set up."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager, suppress
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from grader.machine import can_fork, core_numbers, cores, stay_on

Job = TypeVar("Job")
Done = TypeVar("Done")
Station = Callable[[], AbstractContextManager[Callable[[Job], Done]]]


def in_parallel(
    station: Station[Job, Done], jobs: Iterable[Job], count: int
) -> Generator[tuple[Job, Done | None], None, None]:
    """Each job with its outcome, as they finish; with None if the process died of the job.

    Each of up to `count` processes enters `station()` once and calls what it gives on one job
    after another. An error in a job is raised here. Jobs are taken only as they are needed.
    """
    context: Any = multiprocessing.get_context("fork" if can_fork() else "spawn")
    processes: dict[Connection, BaseProcess] = {}
    busy: dict[Connection, Job] = {}
    jobs = iter(jobs)
    first = list(islice(jobs, count))
    # Only when every core has work: otherwise the system knows better which ones are idle.
    own_cores = set(core_numbers()) if len(first) == count == cores() else set()
    core_of: dict[Connection, int | None] = {}

    def begin(job: Job, pipe: Connection | None = None) -> None:
        if pipe is None:
            pipe, theirs = context.Pipe()
            core_of[pipe] = min(own_cores - {core_of[other] for other in busy}, default=None)
            arguments = (station, theirs, os.getpid(), core_of[pipe])
            processes[pipe] = context.Process(target=_serve, args=arguments)
            processes[pipe].start()
            theirs.close()
        busy[pipe] = job
        with suppress(ConnectionError):
            pipe.send([job])

    def finish() -> tuple[Connection | None, tuple[Job, Done | None]]:
        pipe: Any = wait(list(busy))[0]
        try:
            outcome = pipe.recv()
        except (EOFError, ConnectionError):
            return None, (busy.pop(pipe), None)
        if isinstance(outcome, BaseException):
            raise outcome
        return pipe, (busy.pop(pipe), outcome)

    try:
        for job in chain(first, jobs):
            if len(busy) < count:
                begin(job)
                continue
            pipe, finished = finish()
            begin(job, pipe)
            yield finished
        while busy:
            yield finish()[1]
    finally:
        for pipe, process in processes.items():
            if pipe in busy:
                process.terminate()
            else:
                with suppress(OSError):
                    pipe.send([])
        for pipe, process in processes.items():
            process.join()
            pipe.close()


def _serve(station: Station[Job, Done], pipe: Connection, parent: int, core: int | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    if can_fork():
        from grader.sandbox.confine import die_with

        die_with(parent)
    if core is not None:
        stay_on(core)
    gc.freeze()  # Collecting would walk, and so copy, the pages shared with the parent.
    with suppress(EOFError, ConnectionError):
        try:
            with station() as work:
                while jobs := pipe.recv():
                    pipe.send(work(jobs[0]))
        except EOFError:
            raise
        except Exception as error:
            pipe.send(error)
