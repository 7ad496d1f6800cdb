"""What a running worker has used, as the operating system sees it."""

import os
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

import psutil


@dataclass(frozen=True)
class Usage:
    time: float
    cpu: float
    resident: int
    threads: int
    is_asleep: bool | None
    """Only Linux tells sleeping from waiting for a turn on a processor."""
    written: int
    """Bytes written to files, deleted ones included."""


def usage(pid: int) -> Usage | None:
    """None if the process has just ended."""
    try:
        process = psutil.Process(pid)
        with process.oneshot():
            return Usage(
                monotonic(),
                sum(process.cpu_times()[:2]),
                process.memory_info().rss,
                process.num_threads(),
                process.status() in ("sleeping", "stopped") if psutil.LINUX else None,
                _written(process) if psutil.LINUX else 0,
            )
    except psutil.Error:
        return None


def _written(process: psutil.Process) -> int:
    """A folder in memory reports no writing, so deleted files that are still open count too."""
    to_disk = deleted = 0
    with suppress(psutil.AccessDenied, AttributeError):
        to_disk = process.io_counters().write_bytes
    with suppress(OSError):
        for link in list(os.scandir(f"/proc/{process.pid}/fd")):
            with suppress(OSError):
                deleted += link.stat().st_blocks * 512 * (link.stat().st_nlink == 0)
    return max(to_disk, deleted)
