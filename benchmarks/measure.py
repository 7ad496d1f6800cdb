"""Time a command, and refuse a figure whose verdicts are wrong."""

import os
import platform
import resource
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import click
import psutil

from benchmarks.classes import Verdicts
from grader.machine import cores

SAMPLING_SECONDS = 0.25


@dataclass(frozen=True)
class Run:
    """Seconds on the clock, and of CPU in the command and every descendant that was waited for.

    `peak_bytes` is 0 unless memory was watched.
    """

    wall: float
    cpu: float
    peak_bytes: int
    stdout: str
    stderr: str


def run(
    *command: str | Path,
    cwd: Path,
    env: Mapping[str, str],
    statuses: tuple[int, ...] = (0,),
    watch_memory: bool = False,
) -> Run:
    """Run a command with `env` added to the environment. It must end with one of `statuses`."""
    with TemporaryFile("w+", encoding="utf-8") as out, TemporaryFile("w+", encoding="utf-8") as err:
        peak, cpu, started = 0, _children_cpu(), time.perf_counter()
        with subprocess.Popen(
            command, cwd=cwd, env={**os.environ, **env}, stdout=out, stderr=err
        ) as process:
            while watch_memory and process.poll() is None:
                peak = max(peak, _tree_bytes(process.pid))
                with suppress(subprocess.TimeoutExpired):
                    process.wait(SAMPLING_SECONDS)
        wall, cpu = time.perf_counter() - started, _children_cpu() - cpu
        out.seek(0)
        err.seek(0)
        if process.returncode not in statuses:
            raise click.ClickException(
                f"{' '.join(map(str, command))} ended with status {process.returncode}:\n"
                f"{out.read()[-2000:]}{err.read()[-2000:]}"
            )
        return Run(wall, cpu, peak, out.read(), err.read())


def confirm(tool: str, given: Verdicts, deserved: Verdicts) -> None:
    """Stop unless `tool` gave exactly these students exactly the verdicts that they deserve."""
    wrong = sorted(name for name in given | deserved if given.get(name) != deserved.get(name))
    if wrong:
        raise click.ClickException(
            f"{tool} misjudged {len(wrong)} of {len(deserved)} notebooks. "
            f"{wrong[0]} deserves {deserved.get(wrong[0])} and got {given.get(wrong[0])}."
        )


@contextmanager
def scratch() -> Iterator[Path]:
    """An empty folder that is removed afterwards."""
    with TemporaryDirectory(prefix="grader-benchmark-") as folder:
        yield Path(folder)


def machine() -> str:
    """The hardware, and how busy it is, to be quoted with any figure."""
    return (
        f"{cores()} cores, {platform.machine()}, {psutil.virtual_memory().total / 1e9:.0f} GB, "
        f"Python {platform.python_version()}, load {os.getloadavg()[0]:.1f}"
    )


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _tree_bytes(pid: int) -> int:
    """The memory of a process and its descendants, with shared pages counted once."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                try:
                    total += process.memory_full_info().pss
                except psutil.AccessDenied:  # A process may hide its map; RSS can only overstate.
                    total += process.memory_info().rss
    return total
