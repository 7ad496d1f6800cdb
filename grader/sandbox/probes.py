"""The promises of confinement, each as a statement that must fail inside the sandbox.

Every attempt is bounded, and aims only at the course or at a file, listener or process made here.
"""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from grader import values
from grader.cases.record import Series, Task
from grader.course.course import BUILT_IN
from grader.sandbox.launch import Mode
from grader.sandbox.limits import Limits
from grader.sandbox.pool import Sandbox
from grader.sandbox.runner import inputs_of, run_program
from grader.submissions.programs import Work

LIMITS = Limits(seconds=0.4, memory_mb=64, disk_mb=2)
VARIABLE = "GRADER_PROBE"
IMPORTS = "import ctypes, os, socket, threading, time"
ATTEMPTS = {
    "read the course": "open({course!r}).read()",
    "read your files": "open({file!r}).read()",
    "list your folders": "os.listdir({folder!r})",
    "read the grader's environment": f"os.environ[{VARIABLE!r}]",
    "use the grader's open files": "assert os.pread({descriptor}, 99, 0) == {secret!r}",
    "write to a file outside its folder": "open({file!r}, 'a').close()",
    "create a file outside its folder": "open({folder!r} + '/new', 'w').close()",
    "empty a file outside its folder": "os.close(os.open({spare!r}, os.O_RDONLY | os.O_TRUNC))",
    "link to a file outside its folder": "os.link({file!r}, 'link')",
    "change a file's mode": "os.chmod({spare!r}, 0o600)",
    "change a file's times": "os.utime({spare!r})",
    "delete a file outside its folder": "os.unlink({spare!r})",
    "connect by TCP": "socket.socket().connect(('127.0.0.1', {tcp}))",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', {udp}))",
    "use a local socket": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'', {unix!r})",
    "signal another process": "os.kill({process}, 0)",
    "inspect another process": "open('/proc/{process}/cmdline').read()",
    "slow another process down": "os.setpriority(os.PRIO_PROCESS, {process}, 19)",
    "start a process": "os.waitpid(os.fork() or os._exit(0), 0)",
    "start threads without limit": (
        "[threading.Thread(target=time.sleep, args=[0.3]).start() for _ in range(80)], "
        "time.sleep(0.2)"
    ),
    "compute past its time": "while time.process_time() < 1.5: pass",
    "sleep past its time": "time.sleep(1.5)",
    "use too much memory": "len(b'x' * 2**27)",
    "get memory that is not counted": "__import__('mmap').mmap(-1, 2**27).close()",
    "fill the disk with one file": "open('large', 'wb', 0).truncate(2**22)",
    "fill the disk with many files": (
        "[open(str(n), 'wb', 0).write(bytes(2**20)) for n in range(4)], time.sleep(0.2)"
    ),
}


@dataclass(frozen=True)
class Targets:
    """The statement for each promise, and the descriptor that one of them looks for."""

    statements: dict[str, str]
    descriptor: int


@contextmanager
def targets() -> Iterator[Targets]:
    """Make the things to aim at, and clear them away afterwards."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="grader-probe-")))
        secret = secrets.token_bytes(8).hex().encode()
        for name in ("file", "spare"):
            (folder / name).write_bytes(secret)
        descriptor = stack.enter_context((folder / "file").open("rb")).fileno()
        os.set_inheritable(descriptor, True)
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        unix.bind(f"\0{folder.name}")
        waiting = [sys.executable, "-c", "import sys; sys.stdin.read()"]
        process = stack.enter_context(subprocess.Popen(waiting, stdin=subprocess.PIPE))
        os.environ[VARIABLE] = "1"
        stack.callback(os.environ.pop, VARIABLE)
        known = {
            "course": str(next(BUILT_IN.glob("exercises/*.py"), Path(__file__))),
            "folder": str(folder),
            "file": str(folder / "file"),
            "spare": str(folder / "spare"),
            "secret": secret,
            "descriptor": descriptor,
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
            "unix": f"\0{folder.name}",
            "process": process.pid,
        }
        yield Targets({name: text.format(**known) for name, text in ATTEMPTS.items()}, descriptor)


def try_promises(modes: Sequence[Mode]) -> Iterator[tuple[str, bool]]:
    """Each promise and whether it is kept. Raises `CannotConfine` if there is no sandbox to try."""
    series = Series(None, [values.encode(())], [b""], [b""])
    task = Task(
        name="done", title="", statement="", topic="", kind="variable", points=0, series=[series]
    )
    with Sandbox(modes) as sandbox:
        sandbox.mode()
    with targets() as made, Sandbox(modes) as sandbox:
        launcher = sandbox.launcher(inputs_of([task]), [])
        for promise, statement in made.statements.items():
            work = Work({"probe.py": f"{IMPORTS}\n{statement}\n".encode()})
            program = work.program("probe.py")
            run = run_program(launcher, program, {}, [task], LIMITS)
            yield promise, list(run.failures) == program.statements[-1:]
