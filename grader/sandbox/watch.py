"""Hold a running worker to its limits, from outside it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grader.sandbox.launch import Launcher
from grader.sandbox.limits import MAX_THREADS
from grader.sandbox.scratch import is_overfull

Cause = Literal[
    "time", "memory", "disk", "threads", "reply", "exit", "crash", "patience", "starved"
]
TICK = 0.05
STARVED_FACTOR = 100
"""A step that has had so many times its limit on the clock, without using it, is given up."""
WRITES_FACTOR = 4
"""Deleted files are not in the folder, so all writing counts too, up to so many times the limit."""


@dataclass(frozen=True, slots=True)
class Step:
    """A statement, a first call or the other calls: over once `end` frames have come."""

    end: int
    seconds: float
    is_top_level: bool = False


@dataclass(frozen=True)
class Ending:
    """How a worker ended: by itself with `status`, or killed in `step` for a `cause`."""

    top_level_seconds: float = 0
    status: int = 0
    cause: Cause | None = None
    step: int = 0


def watch(
    launcher: Launcher, pid: int, steps: Sequence[Step], memory: int, disk: int, patience: float
) -> Ending:
    """Wait for a worker, and kill it if it passes a limit or has `patience` seconds at top level.

    A step is charged for computing and for sleeping, but not for waiting its turn on a processor
    or for the disk, so a busy machine gives the same marks as an idle one.
    """
    if (status := launcher.wait(TICK)) is not None:
        return Ending(status=status)
    from grader.sandbox.usage import usage

    ends = [step.end for step in steps]
    current, ticks, used, top_level = -1, 0, 0.0, 0.0
    first = last = usage(pid)
    while (status := launcher.wait(TICK)) is None:
        reached = min(bisect_right(ends, launcher.channel.progress()), len(steps) - 1)
        if first is None or last is None or (now := usage(pid)) is None:
            first = last = usage(pid)
            continue
        charge = now.cpu - last.cpu
        if now.is_asleep or (now.is_asleep is None and not charge):
            charge = max(charge, min(now.time - last.time, 2 * TICK))
        # The tick in which a step begins may have been spent on the one before.
        if reached > current:
            current, ticks, used = reached, 0, -charge
        step = steps[current]
        last, ticks, used = now, ticks + 1, used + charge
        top_level += charge * step.is_top_level
        passed: dict[Cause, bool] = {
            "time": used > step.seconds,
            "memory": now.resident > first.resident + memory,
            "threads": now.threads > MAX_THREADS + 1,
            "disk": now.written > WRITES_FACTOR * disk or is_overfull(launcher.scratch, disk),
            "patience": step.is_top_level and top_level > patience,
            "starved": ticks * TICK > STARVED_FACTOR * max(1, step.seconds),
        }
        for cause in (cause for cause, is_passed in passed.items() if is_passed):
            launcher.kill()
            return Ending(top_level, cause=cause, step=current)
    return Ending(top_level, status)
