"""Starting workers: forked from a warm process on Linux, and one by one anywhere else."""

import json
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from grader.errors import UserError
from grader.files import ENGINE, cache_folder
from grader.machine import can_fork
from grader.sandbox import scratch
from grader.sandbox.channel import Channel

Mode = Literal["landlock", "user", "none"]
STRICT: tuple[Mode, ...] = ("landlock",)
IF_POSSIBLE: tuple[Mode, ...] = ("landlock", "none")
UNCONFINED: tuple[Mode, ...] = ("none",)
NOT_LINUX = "it does not run Linux"

BOOTSTRAP = """
import json, sys
settings = json.loads(sys.argv.pop())
sys.path[:] = settings["path"]
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
sys.modules["grader"] = module_from_spec(PathFinder.find_spec("grader", [settings["engine"]]))
from grader.sandbox.zygote import main
main(settings)
"""


class CannotConfine(UserError):
    """None of the acceptable modes can be had, for the reason given."""

    def __str__(self) -> str:
        return (
            f"Student code cannot be confined on this machine: {self.args[0].rstrip('.')}. "
            "Grade on Linux 5.13 or later with Landlock and libseccomp (try WSL 2, a virtual "
            "machine or the project's Dockerfile), or pass --no-sandbox to let hand-ins run with "
            "all of your own rights."
        )


class Launcher:
    """Runs one worker at a time, each in a new Python process and unconfined."""

    def __init__(self, modes: Sequence[Mode], private: Sequence[str]) -> None:
        self.modes, self.private = modes, private
        self.home = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        self.scratch = str(self.home / "scratch")
        os.mkdir(self.scratch)
        self.channel = Channel()
        self._process: subprocess.Popen[bytes] | None = None

    def mode(self) -> Mode:
        """The confinement that workers get; raises `CannotConfine` if none will do."""
        if "none" not in self.modes:
            raise CannotConfine(NOT_LINUX)
        return "none"

    def load(self, inputs: bytes, modules: Sequence[str]) -> None:
        """Give later workers these arguments, and these modules ready imported if that helps."""
        self.mode()
        (self.home / "inputs").write_bytes(inputs)

    def start(self) -> int:
        """Start a worker on the job in the channel, and return its process id."""
        self._process = self._python(fork=False, output=subprocess.DEVNULL)
        return self._process.pid

    def wait(self, seconds: float | None) -> int | None:
        """The worker's exit status, or None if it is still running after that long."""
        assert self._process is not None
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(seconds)
        return None

    def kill(self) -> None:
        assert self._process is not None
        self._process.kill()
        self._process.wait()

    def complaint(self) -> str:
        """The last line that a process wrote when it failed to start."""
        with suppress(OSError):
            return (self.home / "log").read_text(errors="replace").strip().rpartition("\n")[2][:500]
        return ""

    def close(self) -> None:
        if self._process is not None and self._process.poll() is None:
            self._process.kill()
            self._process.wait()
        self.channel.file.close()
        with suppress(OSError):
            scratch.empty(str(self.home))
            self.home.rmdir()

    def _python(self, fork: bool, output: int) -> "subprocess.Popen[bytes]":
        fonts = cache_folder() / "matplotlib"
        settings = {
            "fork": fork,
            "home": str(self.home),
            "grader": os.getpid(),
            "engine": str(ENGINE.parent),
            "path": library_path(),
            "modes": self.modes,
            "private": [str(ENGINE), *self.private],
            "shared": [str(fonts)],
        }
        with suppress(OSError):
            fonts.mkdir(parents=True, exist_ok=True)
        with (self.home / "log").open("wb") as log:
            return subprocess.Popen(
                [sys.executable, "-s", "-P", "-X", "utf8", "-c", BOOTSTRAP, json.dumps(settings)],
                stdin=self.channel.file,
                stdout=output,
                stderr=log,
                cwd=self.scratch,
                env=_environment(self.scratch, fonts),
                start_new_session=fork,
            )


class Forker(Launcher):
    """Runs one worker at a time, each forked from the same warm process and then confined."""

    def __init__(self, modes: Sequence[Mode], private: Sequence[str]) -> None:
        super().__init__(modes, private)
        self._control, theirs = socket.socketpair()
        with theirs:
            self._process = self._python(fork=True, output=theirs.fileno())
        self._poller = select.poll()
        self._poller.register(self._control, select.POLLIN)
        self._heard = b""
        self._greeting: tuple[Mode, list[str]] | None = None
        self._worker = 0

    def mode(self) -> Mode:
        self._greeting = self._greeting or self._hear()
        assert self._greeting is not None
        if not self._greeting[0]:
            raise CannotConfine("; ".join(self._greeting[1]))
        return self._greeting[0]

    def load(self, inputs: bytes, modules: Sequence[str]) -> None:
        super().load(inputs, modules)
        self._control.sendall(" ".join(["load", *modules]).encode() + b"\n")
        if missing := self._hear():
            raise UserError(f"The exercises' inputs need the library '{missing}'. Install it.")

    def start(self) -> int:
        self._control.sendall(b"run\n")
        self._worker = int(self._hear())
        return self._worker

    def wait(self, seconds: float | None) -> int | None:
        if seconds is not None and not self._heard and not self._poller.poll(1000 * seconds):
            return None
        status: int = self._hear()
        self._worker = 0
        return status

    def kill(self) -> None:
        os.kill(self._worker, signal.SIGKILL)
        self.wait(None)

    def close(self) -> None:
        assert self._process is not None
        if self._worker and self._process.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self._worker, signal.SIGKILL)
        # A forked sibling may hold a copy of the socket, so closing ours would not be heard.
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        self._control.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1 if self._greeting else 0)
        super().close()

    def _hear(self) -> Any:
        while b"\n" not in self._heard:
            if not (more := self._control.recv(4096)):
                raise RuntimeError(f"the warm process ended unexpectedly. {self.complaint()}")
            self._heard += more
        line, _, self._heard = self._heard.partition(b"\n")
        return json.loads(line)


def new_launcher(modes: Sequence[Mode], private: Sequence[str]) -> Launcher:
    return (Forker if can_fork() else Launcher)(modes, private)


def library_path() -> list[str]:
    """The part of `sys.path` that holds Python's library and installed packages."""
    numpy = find_spec("numpy")
    installed = Path(numpy.origin).parents[1] if numpy and numpy.origin else None
    standard = Path(os.__file__).parent

    def holds_libraries(path: Path) -> bool:
        return (
            path in (standard, installed)
            or path.name in ("site-packages", "dist-packages", "lib-dynload", "DLLs")
            or "site-packages" in path.parts
        )

    return [entry for entry in sys.path if os.path.isabs(entry) and holds_libraries(Path(entry))]


def _environment(folder: str, fonts: Path) -> dict[str, str]:
    """Nothing of the user's, but for what the interpreter and BLAS need in order to work."""
    kept = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
    threads = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "MALLOC_ARENA_MAX")
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        **dict.fromkeys(threads, "1"),
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), folder),
        "PATH": os.defpath,
        "LC_ALL": "C.UTF-8",
        "PYTHONHASHSEED": "0",
        "JOBLIB_MULTIPROCESSING": "0",
        "MPLBACKEND": "agg",
        "MPLCONFIGDIR": str(fonts),
    }
