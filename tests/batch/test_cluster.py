"""Grading on a real Dask scheduler and workers, all on loopback."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from grader.files import ENGINE
from tests.samples import NUMPY, RIDGE, RIDGE_TIMES_N

pytestmark = pytest.mark.xdist_group("cluster")
GRADE = ("grade", "ridge", "class", "--seed", "5", "-o")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
NO_LANDLOCK = (
    "import pyseccomp as s; f = s.SyscallFilter(s.ALLOW); f.add_rule(s.ERRNO(38), 444); f.load()\n"
)


def dask(stack, folder, *arguments, first=""):
    """Start a Dask process, which is killed when the stack closes."""
    command = [
        sys.executable,
        "-c",
        f"{first}from dask.__main__ import main; main()",
        *arguments,
        *LOOPBACK,
    ]
    process = subprocess.Popen(
        command, cwd=folder, stderr=subprocess.DEVNULL, env=os.environ | {"TMPDIR": str(folder)}
    )
    stack.callback(process.wait)
    stack.callback(process.kill)
    return process


@pytest.fixture(scope="module")
def folder(tmp_path_factory, write):
    folder = tmp_path_factory.mktemp("cluster")
    nosy = f"import time; time.sleep(0.1); open({str(folder / 'class/00.py')!r})\n"
    return write(
        folder,
        {f"class/{n:02}.py": nosy + NUMPY + (RIDGE, RIDGE_TIMES_N)[n % 2] for n in range(30)},
    )


@pytest.fixture(scope="module")
def address(folder):
    with ExitStack() as stack:
        file = folder / "scheduler.json"
        scheduler = dask(stack, folder, "scheduler", "--port", "0", "--scheduler-file", file)
        while not (file.exists() and file.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        yield json.loads(file.read_text())["address"]


def worker(stack, folder, address, first=""):
    return dask(stack, folder, "worker", address, "--nthreads", "2", "--no-nanny", first=first)


def test_results_equal_a_local_runs_although_a_worker_is_killed(folder, address, cli):
    cli(*GRADE, "local", cwd=folder, status=0)
    with ExitStack() as stack:
        workers = [worker(stack, folder, address) for _ in range(2)]
        command = [sys.executable, "-m", "grader", *GRADE, "remote", "--scheduler", address]
        run = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        stack.callback(run.kill)
        while len(list(folder.glob("remote/results/*.json"))) < 6:
            assert run.poll() is None
            time.sleep(0.02)
        workers[0].kill()
        assert run.wait(200) == 0
    for path in (
        folder / "local/grades.csv",
        *folder.glob("local/results/*"),
        *folder.glob("local/feedback/*"),
    ):
        assert (
            path.read_bytes()
            == (folder / "remote" / path.relative_to(folder / "local")).read_bytes()
        )
    assert "PermissionError" in (folder / "remote/results/01.json").read_text()


def test_a_worker_that_cannot_confine_refuses(folder, address, cli):
    with ExitStack() as stack:
        worker(stack, folder, address, NO_LANDLOCK)
        done = cli(*GRADE, "unconfined", "--scheduler", address, cwd=folder, status=2)
    assert "cannot be confined" in done.stderr
    assert not list(folder.glob("unconfined/results/*"))


def test_a_worker_of_another_version_refuses(folder, address, cli):
    shutil.copytree(ENGINE, folder / "other/grader")
    (folder / "other/grader/newer.py").write_text("")
    with ExitStack() as stack:
        worker(stack, folder, address, "import sys; sys.path.insert(0, 'other'); import grader\n")
        done = cli(*GRADE, "mixed", "--scheduler", address, cwd=folder, status=2)
    assert "differs" in done.stderr
