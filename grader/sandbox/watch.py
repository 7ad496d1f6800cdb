"""Hold a running worker to its limits, from outside it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Literal

from grader.sandbox.launch import Launcher
from grader.sandbox.limits import MAX_THREADS
from grader.sandbox.scratch import is_overfull

if TYPE_CHECKING:
    import psutil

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
    import psutil

    ends = [step.end for step in steps]
    current, top_level = -1, 0.0
    used = ticks = last_cpu = last_time = baseline = 0.0
    while status is None:
        cause: Cause | None = None
        index = max(current, min(bisect_right(ends, launcher.channel.progress()), len(steps) - 1))
        step = steps[index]
        try:
            process = psutil.Process(pid)
            with process.oneshot():
                cpu, now = sum(process.cpu_times()[:2]), monotonic()
                resident, threads = process.memory_info().rss, process.num_threads()
                # Only Linux tells sleeping from waiting for a turn.
                asleep = (
                    process.status() in ("sleeping", "stopped") if psutil.LINUX else cpu == last_cpu
                )
            written = _written(process) if psutil.LINUX else 0
        except psutil.Error:
            status = launcher.wait(TICK)
            continue
        if index == current:
            charge = max(cpu - last_cpu, min(now - last_time, 2 * TICK) if asleep else 0)
            used, ticks, top_level = (
                used + charge,
                ticks + 1,
                top_level + charge * step.is_top_level,
            )
        else:
            current, used, ticks = index, 0, 0
            top_level += TICK * step.is_top_level
        last_cpu, last_time, baseline = cpu, now, baseline or resident
        if used > step.seconds:
            cause = "time"
        elif resident > baseline + memory:
            cause = "memory"
        elif threads > MAX_THREADS + 1:
            cause = "threads"
        elif written > WRITES_FACTOR * disk or is_overfull(launcher.scratch, disk):
            cause = "disk"
        elif step.is_top_level and top_level > patience:
            cause = "patience"
        elif ticks * TICK > STARVED_FACTOR * max(1, step.seconds):
            cause = "starved"
        if cause:
            launcher.kill()
            return Ending(top_level, cause=cause, step=index)
        status = launcher.wait(TICK)
    return Ending(top_level, status)


def _written(process: "psutil.Process") -> int:
    import psutil

    try:
        return int(process.io_counters().write_bytes)
    except (psutil.AccessDenied, AttributeError):
        return 0
