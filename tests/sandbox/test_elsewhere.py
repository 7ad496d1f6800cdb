"""Systems without confinement, forced: one without POSIX, and a kernel without Landlock."""

import json
import subprocess
import sys

import pytest

from tests.samples import GROWTH, NUMPY, RIDGE_TIMES_N, RIGHT, statuses

# The standard library and psutil load their POSIX side first; the engine then finds none.
NO_POSIX = """
import os, select, signal, subprocess, sys, multiprocessing.connection, psutil, filelock
import multiprocessing.popen_spawn_posix, multiprocessing.resource_tracker
for name in ("resource", "fcntl", "pwd", "grp", "termios", "landlock", "pyseccomp"):
    sys.modules[name] = None
for module, names in {
    os: "fork sched_getaffinity waitid killpg setsid",
    select: "poll epoll",
    signal: "SIGALRM SIGCHLD setitimer alarm",
}.items():
    for name in names.split():
        vars(module).pop(name, None)
"""
NO_LANDLOCK = """
import errno, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)
rules.load()
"""


@pytest.fixture(params=[NO_POSIX, NO_LANDLOCK], ids=["no POSIX", "no Landlock"])
def elsewhere(request, tmp_path):
    def run(*arguments):
        script = request.param + "from grader.cli import main\nmain()"
        command = [sys.executable, "-c", script, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


def test_check_works_and_keeps_its_time_limit(elsewhere, tmp_path, write):
    work = NUMPY + "while True: pass\n" + RIDGE_TIMES_N + GROWTH
    write(
        tmp_path,
        {"hw.py": work, "a.toml": 'exercises = ["ridge", "growth_bound"]\nlimits.seconds = 0.5'},
    )
    done = elsewhere("check", "hw.py", "-a", "a.toml", "--json")
    assert done.returncode == 1, done.stderr
    result = json.loads(done.stdout)
    assert statuses(result) == ("failed", "passed")
    assert result["exercises"][0]["mistake"] == "lambda_times_n"
    assert "time limit" in result["notes"][0]["message"]


def test_grade_stops_before_any_hand_in_runs_unless_told(elsewhere, tmp_path, write, grades):
    write(tmp_path, {"class/a.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n{RIGHT}"})
    done = elsewhere("grade", "ridge", "class", "-o", "out")
    assert done.returncode == 2, done.stderr
    assert "--no-sandbox" in done.stderr
    assert not (tmp_path / "ran").exists()
    assert not (tmp_path / "out/grades.csv").exists()

    done = elsewhere("grade", "ridge", "class", "-o", "out", "--no-sandbox")
    assert done.returncode == 0, done.stderr
    row = grades(tmp_path / "out")["a"]
    assert row["total"] == row["max"]


def test_doctor_says_so(elsewhere):
    done = elsewhere("doctor")
    assert (done.returncode, "cannot be confined" in done.stdout) == (1, True)
