"""What this machine offers."""

import os
import sys
from contextlib import suppress
from typing import IO

MFD_CLOEXEC = 1


def can_fork() -> bool:
    """Whether processes can be forked here. macOS has the call, but its libraries break."""
    return sys.platform == "linux" and hasattr(os, "fork")


def core_numbers() -> list[int]:
    """The cores that this process may use; none where the system does not tell."""
    if sys.platform == "linux" and hasattr(os, "sched_getaffinity"):
        return sorted(os.sched_getaffinity(0))
    return []


def cores() -> int:
    return len(core_numbers()) or os.cpu_count() or 1


def stay_on(core: int) -> None:
    """Keep this process and its children on one core, where they take turns and share a cache."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setaffinity(0, {core})
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def memory_file() -> IO[bytes]:
    """An unbuffered file without a name, which on Linux lives in memory."""
    import ctypes
    import tempfile

    # conda's Python is built without `os.memfd_create`, so the C library is asked.
    create = getattr(ctypes.CDLL(None), "memfd_create", None) if can_fork() else None
    if create and (descriptor := create(b"grader", MFD_CLOEXEC)) >= 0:
        return open(descriptor, "r+b", buffering=0)
    return tempfile.TemporaryFile(buffering=0)
