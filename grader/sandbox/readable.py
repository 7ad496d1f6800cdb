"""What confined code may read: Python, its libraries and the system's, less what is private."""

import os
import sys
from collections.abc import Iterable, Iterator
from glob import glob

SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/usr/share/fonts", "/usr/local/share/fonts", "/usr/share/zoneinfo", "/etc/localtime"),
    *("/usr/share/matplotlib", "/etc/matplotlibrc", "/sys/devices/system/cpu"),
    *("/proc/cpuinfo", "/proc/meminfo", "/dev/urandom"),
)


def readable_paths(private: Iterable[str], extra: Iterable[str]) -> tuple[list[str], list[str]]:
    """Paths to read in full, and folders in which names may be listed."""
    libraries = [*SYSTEM, *(os.path.join(p, "lib") for p in (sys.prefix, sys.base_prefix))]
    roots = {os.path.realpath(p) for p in (*libraries, *sys.path, *extra) if os.path.exists(p)}
    importable = {os.path.realpath(path) for path in sys.path}
    hidden = {os.path.realpath(path) for path in private}
    # The course lies inside the engine, and so does the course of any other copy of the engine.
    for root in roots:
        for packages in (root, *glob("python*/*-packages", root_dir=root)):
            hidden.add(os.path.realpath(os.path.join(root, packages, "grader")))
    hidden = set(filter(os.path.exists, hidden))
    # A private folder may hold the whole installation, as when a class's folder has the .venv.
    readable = [path for root in roots - hidden for path in _around(root, hidden)]
    return readable, [path for path in importable if os.path.isdir(path)]


def _around(path: str, hidden: set[str]) -> Iterator[str]:
    """The largest parts of a tree that hold nothing hidden. Landlock can only allow."""
    if not any(other.startswith(path + os.sep) for other in hidden):
        yield path
        return
    with os.scandir(path) as items:
        inner = [item.path for item in items if not item.is_symlink()]
    for item in inner:
        if item not in hidden:
            yield from _around(item, hidden)
