"""Waiting for a processor is not charged to a student."""

import os
import subprocess
import sys

from tests.samples import RIGHT

SPIN = "import time\nend = time.monotonic() + 60\nwhile time.monotonic() < end: pass"
WORK = "import time\nstart = time.process_time()\nwhile time.process_time() < start + 0.3: pass\n"


def test_a_crowded_processor_costs_no_marks(tmp_path, write, grades):
    """With five rivals for one core, 0.3 s of work takes more than twice the limit on the clock."""
    needs_work = RIGHT.replace("lam * ", "lam * bool(start) * ")
    write(
        tmp_path,
        {"a.toml": 'exercises = ["ridge"]\nlimits.seconds = 0.6', "class/a.py": WORK + needs_work},
    )
    core = {min(os.sched_getaffinity(0))}

    def start(*arguments):
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=tmp_path,
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )
        os.sched_setaffinity(process.pid, core)
        return process

    rivals = [start("-c", SPIN) for _ in range(5)]
    try:
        assert start("-m", "grader", "grade", "a.toml", "class", "-o", "out").wait() == 0
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    row = grades(tmp_path / "out")["a"]
    assert row["total"] == row["max"]
