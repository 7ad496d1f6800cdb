"""Confinement on Linux: prepared once in the warm process, and entered by each worker."""

import ctypes
import os
import resource
import signal
import struct
import weakref
from collections.abc import Callable
from functools import partial

from grader.sandbox.limits import MAX_OPEN_FILES
from grader.sandbox.readable import readable_paths

PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38
SECCOMP_MODE_FILTER = 2
CAPABILITY_VERSION_3 = 0x20080522
OWN_MAPS = "/proc/self/maps"
"""scikit-learn looks for its BLAS here. A Landlock rule for it lasts only while it is open."""
SPARE_ADDRESSES = 16 * 2**30
"""Libraries reserve addresses that they never fill, so this much does not count as memory."""

_libc = ctypes.CDLL(None, use_errno=True)
_libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]
_libc.capset.argtypes = [ctypes.c_char_p, ctypes.c_char_p]


class Guard:
    """Keeps a worker from files by Landlock or as another user, and from the rest by seccomp.

    The mode "none" only sets limits. Raises if this machine cannot give the mode.
    """

    def __init__(self, mode: str, scratch: str, private: list[str], shared: list[str]) -> None:
        self._parent = os.getpid()
        self._restrict_files: Callable[[], None] | None = None
        self._make: Callable[[], Callable[[], None]] | None = None
        if mode == "none":
            return
        from grader.sandbox.syscalls import program

        self._program = ctypes.create_string_buffer(instructions := program())
        header = struct.pack("HP", len(instructions) // 8, ctypes.addressof(self._program))
        self._header = ctypes.create_string_buffer(header)
        if mode == "landlock":
            self._make = partial(_landlock, scratch, *readable_paths(private, shared))
        else:
            self._make = partial(_other_user, scratch, private)
        self.renew()

    def renew(self) -> None:
        self._restrict_files = self._make() if self._make else None

    def enter(self, memory: int, disk: int) -> None:
        """Confine this process for good. `memory` is in bytes, beyond what it holds already."""
        statm = os.open("/proc/self/statm", os.O_RDONLY)
        pages = os.read(statm, 200).split()
        addresses, data = (int(pages[i]) * resource.getpagesize() for i in (0, 5))
        for kind, most in (
            (resource.RLIMIT_DATA, data + memory),
            (resource.RLIMIT_AS, addresses + memory + SPARE_ADDRESSES),
            (resource.RLIMIT_FSIZE, disk + 1),
            (resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ):
            ceiling = resource.getrlimit(kind)[1]
            limit = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
            resource.setrlimit(kind, (limit, limit))
        # Keep only /dev/null, which is descriptor 1, and the worker's own list of its memory.
        maps = os.open(OWN_MAPS, os.O_PATH)
        if self._restrict_files:
            _prctl(PR_SET_NO_NEW_PRIVS, 1)
            self._restrict_files()
            _checked(_libc.capset(struct.pack("Ii", CAPABILITY_VERSION_3, 0), bytes(24)))
        die_with(self._parent)
        os.dup2(1, 0)
        os.dup2(1, 2)
        os.dup2(maps, 3)
        os.closerange(4, 2**20)
        if self._restrict_files:
            _prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(self._header))


def die_with(parent: int) -> None:
    """Have the kernel kill this process when its parent ends, however that ends."""
    _prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def _landlock(scratch: str, readable: list[str], listable: list[str]) -> Callable[[], None]:
    from landlock import FSAccess, Ruleset

    ctypes.set_errno(0)  # The binding takes any earlier errno for a failure of its own.
    rules = Ruleset()
    read_file, read_folder = FSAccess.READ_FILE, FSAccess.READ_DIR
    for path in filter(os.path.exists, readable):
        rules.allow(path, rules=read_file | (read_folder * os.path.isdir(path)))
    rules.allow(*listable, rules=read_folder)
    rules.allow(os.devnull, rules=read_file | FSAccess.WRITE_FILE)
    special = FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK | FSAccess.MAKE_SOCK | FSAccess.MAKE_SYM
    rules.allow(scratch, rules=FSAccess.all() & ~(special | FSAccess.EXECUTE))

    def restrict() -> None:
        rules.allow(OWN_MAPS, rules=read_file)
        rules.apply()

    weakref.finalize(restrict, os.close, rules._fd)
    return restrict


def _other_user(scratch: str, private: list[str]) -> Callable[[], None]:
    """For a container that runs as root without Landlock. File modes then keep things private."""
    import numpy

    if os.geteuid() != 0:
        raise PermissionError("only root can run code as another user")
    user = 60_000 + os.getpid() % 5_000
    os.chmod(os.path.dirname(scratch), 0o711)

    def become() -> None:
        for folder, _, files in os.walk(scratch):
            for path in (folder, *(os.path.join(folder, name) for name in files)):
                os.chown(path, user, user, follow_symlinks=False)
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
        for path in (os.__file__, numpy.__file__):
            if not os.access(path, os.R_OK):
                raise PermissionError(f"another user cannot read Python's own {path}")
        for path in private:
            if any(os.access(path, mode) for mode in (os.R_OK, os.W_OK, os.X_OK)):
                raise PermissionError(f"{path} is open to other users")

    return become


def _prctl(option: int, first: int, second: int = 0) -> None:
    _checked(_libc.prctl(option, first, second, 0, 0))


def _checked(status: int) -> None:
    if status != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
