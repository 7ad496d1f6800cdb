"""The warm process that workers are forked from.

It is a fresh interpreter with a scrubbed environment. It holds libraries and the cases'
arguments, and never sees the course, an answer or a student's code. Its standard input is the
channel, and its standard output a socket on which it takes one order to a line.
"""

import json
import marshal
import os
import signal
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy.random  # noqa: F401

from grader.sandbox import scratch, worker
from grader.sandbox.channel import Reply
from grader.sandbox.libraries import preload
from grader.sandbox.warmth import warm_up

if TYPE_CHECKING:
    from grader.sandbox.confine import Guard

WORKERS_PER_GUARD = 500
"""Each worker leaves one dead rule in the Landlock rules that they share, so these are renewed."""


def main(settings: dict[str, Any]) -> None:
    home = settings["home"]
    if not settings["fork"]:
        worker.settle_in()
        worker.serve(Reply(0), _exercises(home), lambda memory, disk: None)
    control = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDWR), 1)
    try:
        with suppress(ConnectionError):
            _take_orders(control, settings)
    finally:
        # The grader may have been killed, and so cannot be relied on to clean up.
        scratch.empty(home)
        os.rmdir(home)
    os._exit(0)


def _take_orders(control: int, settings: dict[str, Any]) -> None:
    def say(value: object) -> None:
        os.write(control, json.dumps(value).encode() + b"\n")

    guard, mode, refusals = _first_guard(settings)
    say([mode, refusals])
    if guard is None:
        return
    worker.settle_in()
    exercises: dict[str, worker.Exercise] = {}
    unreaped = 0
    for count, line in enumerate(open(control, closefd=False, encoding="ascii"), 1):  # noqa: SIM115
        if count % WORKERS_PER_GUARD == 0:
            guard.renew()
        order, *modules = line.split()
        if order == "load":
            try:
                exercises = _exercises(settings["home"])
            except ImportError as error:
                say(error.name)
                continue
            preload(modules)
            warm_up()
            say(None)
            continue
        # A worker's id stays taken until now, so the grader can never kill a stranger by it.
        if unreaped:
            os.waitpid(unreaped, 0)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
        if (unreaped := os.fork()) == 0:
            try:
                worker.serve(Reply(0), exercises, guard.enter)
            finally:
                os._exit(1)
        try:
            say(unreaped)
            say(_exit_status(unreaped, settings["grader"]))
        except BaseException:
            os.kill(unreaped, signal.SIGKILL)
            os.waitpid(unreaped, 0)
            raise
    if unreaped:
        os.waitpid(unreaped, 0)


def _exit_status(pid: int, grader: int) -> int:
    """Wait for a worker to end. A negative status is the signal that ended it."""
    while not (ended := os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT | os.WNOHANG)):
        if os.getppid() != grader:
            raise ConnectionError("the grader has gone")
        signal.sigtimedwait([signal.SIGCHLD], 0.2)
    return ended.si_status if ended.si_code == os.CLD_EXITED else -ended.si_status


def _first_guard(settings: dict[str, Any]) -> tuple["Guard | None", str, list[str]]:
    """The first of the acceptable modes that works when it is tried, and why others do not."""
    from grader.sandbox.confine import Guard

    refusals: list[str] = []
    for mode in settings["modes"]:
        try:
            guard = Guard(mode, os.getcwd(), settings["private"], settings["shared"])
            refusal = _try(guard)
        except Exception as error:
            refusal = _reason(error)
        if not refusal:
            return guard, mode, refusals
        refusals.append(refusal)
    return None, "", refusals


def _try(guard: "Guard") -> str:
    """Why a worker cannot enter the guard, or nothing."""
    reading, writing = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            os.dup2(writing, 1)
            guard.enter(memory=2**28, disk=2**20)
            os.write(1, b"entered")
        except Exception as error:
            os.write(1, _reason(error).encode())
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, encoding="utf-8") as pipe:
        said = pipe.read()
    os.waitpid(pid, 0)
    return "" if said == "entered" else said or "a trial worker was killed"


def _reason(error: Exception) -> str:
    return " ".join(str(getattr(error, "reason", None) or error).split())


def _exercises(home: str) -> dict[str, worker.Exercise]:
    with open(os.path.join(home, "inputs"), "rb") as file:
        return worker.prepare(marshal.load(file))
