"""What this machine offers."""

import os
import sys


def can_fork() -> bool:
    """Whether processes can be forked here. macOS has the call, but its libraries break."""
    return sys.platform == "linux" and hasattr(os, "fork")


def cores() -> int:
    if sys.platform == "linux" and hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
