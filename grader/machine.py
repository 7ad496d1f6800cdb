"""What this machine offers."""

import os
import sys
from typing import IO

MFD_CLOEXEC = 1


def can_fork() -> bool:
    """Whether processes can be forked here. macOS has the call, but its libraries break."""
    return sys.platform == "linux" and hasattr(os, "fork")


def cores() -> int:
    if sys.platform == "linux" and hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def memory_file() -> IO[bytes]:
    """An unbuffered file without a name, which on Linux lives in memory."""
    import ctypes
    import tempfile

    # conda's Python is built without `os.memfd_create`, so the C library is asked.
    create = getattr(ctypes.CDLL(None), "memfd_create", None) if can_fork() else None
    if create and (descriptor := create(b"grader", MFD_CLOEXEC)) >= 0:
        return open(descriptor, "r+b", buffering=0)
    return tempfile.TemporaryFile(buffering=0)
