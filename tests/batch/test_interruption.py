"""Nothing is lost: a run that is cut short resumes, and ends as an unbroken one does."""

import json
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.samples import NUMPY, RIDGE, RIDGE_TIMES_N

pytestmark = pytest.mark.xdist_group("interruption")
GRADE = [sys.executable, "-m", "grader", "grade", "ridge", "class", "--seed", "3", "-o"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, write):
    pause = "import time; time.sleep(0.04)\n"
    work = {f"class/{n:02}.py": pause + NUMPY + (RIDGE, RIDGE_TIMES_N)[n % 2] for n in range(40)}
    folder = write(tmp_path_factory.mktemp("interruption"), work)
    subprocess.run([*GRADE, "unbroken"], cwd=folder, check=True, capture_output=True)
    return folder


def contents(folder):
    files = (p for p in folder.rglob("*") if p.is_file() and ".grader" not in p.parts)
    return {path.relative_to(folder): path.read_bytes() for path in files}


def start(folder, name):
    """Start grading, and return once some results are saved."""
    process = subprocess.Popen(
        [*GRADE, name], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    while len(list((folder / name).glob("results/*.json"))) < 3:
        assert process.poll() is None
        time.sleep(0.01)
    return process


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "kill -9"])
def test_resumes_and_leaves_nothing_behind(stop, folder):
    process = start(folder, stop.name)
    family = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(stop)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode in (130, -9)
    _, alive = psutil.wait_procs(family, timeout=20)
    assert not [p for p in alive if p.status() != "zombie"]

    done = subprocess.run(
        [*GRADE, stop.name, "--json"], cwd=folder, check=True, capture_output=True
    )
    assert 3 <= json.loads(done.stdout)["reused"] < 40
    assert contents(folder / stop.name) == contents(folder / "unbroken")


def test_a_second_run_on_the_same_folder_is_turned_away(folder):
    first = start(folder, "shared")
    first.send_signal(signal.SIGSTOP)
    second = subprocess.run(
        [*GRADE, "shared"], cwd=folder, check=False, capture_output=True, text=True
    )
    first.send_signal(signal.SIGCONT)
    first.communicate()
    assert (second.returncode, "Another run" in second.stderr) == (2, True)
    assert contents(folder / "shared") == contents(folder / "unbroken")


def test_a_grading_process_that_dies_costs_one_student_a_retry(folder, grades):
    process = start(folder, "died")
    psutil.Process(process.pid).children()[0].kill()
    process.communicate()
    rows = list(grades(folder / "died").values())
    assert [row["total"] for row in rows if row["status"] != "graded"] == [""]
    subprocess.run([*GRADE, "died"], cwd=folder, check=True, capture_output=True)
    assert contents(folder / "died") == contents(folder / "unbroken")


def test_resumes_after_a_full_disk(folder):
    """The disk is a tiny one of this test's own, mounted where nobody else sees it."""
    if subprocess.run(["unshare", "-rm", "true"], check=False).returncode:
        pytest.skip("needs a private mount namespace")
    grade = shlex.join([*GRADE, "disk/out"])
    script = f"""
        mkdir disk && mount -t tmpfs -o size=400k none disk || exit 9
        {grade}; echo "status $? with $(ls disk/out/results | wc -l)"
        mount -o remount,size=20m disk && {grade} && cp -r disk/out refilled
    """
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script],
        cwd=folder,
        capture_output=True,
        text=True,
        check=True,
    )
    _, status, _, saved = done.stdout.split()[:4]
    assert (status, 0 < int(saved) < 40) == ("2", True)
    assert "No space left" in done.stderr
    assert contents(folder / "refilled") == contents(folder / "unbroken")
