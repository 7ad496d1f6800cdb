import json
import os
import signal
import subprocess
import sys
import threading

import psutil
import pytest

from tests.small_course import COURSE, RIGHT, WRONG


@pytest.fixture(scope="module")
def env(tmp_path_factory, write):
    return {"GRADER_COURSE": str(write(tmp_path_factory.mktemp("course"), COURSE))}


def test_the_html_report_replaces_only_an_untouched_report(cli, env, write, tmp_path):
    def check(report, status):
        return cli("check", "hw.py", "--html", report, cwd=tmp_path, env=env, status=status)

    report = write(tmp_path, {"hw.py": WRONG}) / "out" / "report.html"
    check(report, 1)
    assert "You divide by n." in report.read_text()
    write(tmp_path, {"hw.py": RIGHT})
    check(report, 0)
    assert "You divide by n." not in report.read_text()

    report.write_text(report.read_text().replace("<body", "<!-- My notes --><body", 1) + " ")
    for precious in (report, tmp_path / "hw.py"):
        before = precious.read_bytes()
        assert "choose another name" in check(precious, 2).stderr
        assert precious.read_bytes() == before


def test_a_file_that_defines_no_exercise_gets_a_suggestion(cli, env, write, tmp_path):
    write(tmp_path, {"hw.py": RIGHT.replace("def variance", "def varience")})
    said = cli("check", "hw.py", cwd=tmp_path, env=env, status=2).stderr
    assert "Did you mean 'variance' by 'varience'?" in said


def test_watch_follows_every_save_with_one_warm_sandbox(env, write, tmp_path):
    write(tmp_path, {"hw.py": WRONG})
    command = [sys.executable, "-m", "grader", "check", "hw.py", "--watch", "--html", "r.html"]
    watcher = subprocess.Popen(
        command,
        cwd=tmp_path,
        env=os.environ | env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        # A shell leaves Ctrl-C ignored in the jobs that it starts in the background.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    backstop = threading.Timer(120, watcher.kill)
    backstop.start()

    def next_report():
        lines = []
        for line in watcher.stdout:
            if "Watching" in line:
                return "".join(lines)
            lines.append(line)
        pytest.fail(f"It ended after: {lines}")

    try:
        assert "You divide by n." in next_report()
        warm = psutil.Process(watcher.pid).children()
        write(tmp_path, {"hw.py": "x = 1"})
        assert "defines none of the exercises" in next_report()
        saved = "import mine\ndef variance(x):\n    return mine.variance(x)"
        write(tmp_path, {"mine.py": WRONG, "draft": saved})
        (tmp_path / "draft").replace(tmp_path / "hw.py")
        assert "You divide by n." in next_report()
        write(tmp_path, {"mine.py": RIGHT})
        assert "3 / 3" in next_report()
        assert psutil.Process(watcher.pid).children() == warm
        watcher.send_signal(signal.SIGINT)
        assert watcher.communicate()[0] == ""
        assert watcher.returncode == 0
    finally:
        backstop.cancel()
        watcher.kill()


def test_reports_inside_a_checked_folder_are_no_part_of_it(cli, env, write, tmp_path):
    write(tmp_path, {"hw.py": RIGHT})
    arguments = ("check", ".", "--json", "--html", "r.html", "--junit", "r.xml")
    first, second = (cli(*arguments, cwd=tmp_path, env=env, status=0).stdout for _ in range(2))
    assert json.loads(first)["provenance"] == json.loads(second)["provenance"]
    assert 'name="variance"' in (tmp_path / "r.xml").read_text()


@pytest.mark.parametrize("arguments", ["--help", "list", "show variance"])
def test_browsing_imports_nothing_heavy(cli, env, arguments):
    done = cli(*arguments.split(), env=env | {"PYTHONPROFILEIMPORTTIME": "1"}, status=0)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "jinja2", "nbformat"}
