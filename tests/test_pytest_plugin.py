import os
import subprocess
import sys
from textwrap import dedent

import pytest

from tests.small_course import COURSE, RIGHT, WRONG

SETTINGS = {"pytest.ini": "[pytest]\ngrader_files = hw*"}


@pytest.fixture(scope="module")
def env(tmp_path_factory, write):
    return {"GRADER_COURSE": str(write(tmp_path_factory.mktemp("course"), COURSE))}


@pytest.fixture
def run_pytest(env, write, tmp_path):
    def run(files, *arguments, status):
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "-p", "grader.pytest_plugin", *arguments],
            cwd=write(tmp_path, files),
            env=os.environ | env | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


def test_each_check_is_a_test_with_the_commands_failure_text(run_pytest, cli, env, tmp_path):
    said = run_pytest({"hw.py": WRONG}, "--grader", "hw.py", status=1)
    assert "1 failed, 1 passed" in said
    report = cli("check", tmp_path / "hw.py", env=env).stdout
    assert dedent(report.partition("\nScore")[0]).strip() in said


def test_an_editor_can_discover_and_select_without_running_the_file(run_pytest, tmp_path):
    files = SETTINGS | {"hw.py": f"{WRONG}open('ran', 'w')", "hw2.ipynb": [RIGHT]}
    listed = run_pytest(files, "--collect-only", "-q", status=0).split("\n\n")[0].split()
    assert listed == [
        f"{file}::variance-{check}"
        for file in ("hw.py", "hw2.ipynb")
        for check in ("matches_1", "positive")
    ]
    assert "2 passed" in run_pytest({}, listed[1], listed[2], status=0)
    assert not (tmp_path / "ran").exists()


def test_what_is_not_attempted_fails_and_what_a_person_marks_is_skipped(run_pytest):
    files = {"pytest.ini": SETTINGS["pytest.ini"] + "\ngrader_assignment = spread", "hw.py": RIGHT}
    said = run_pytest(files, status=1)
    assert "1 failed, 2 passed, 1 skipped" in said
    assert "Not attempted: `magic`" in said


def test_an_unusable_file_is_one_clear_error(run_pytest):
    said = run_pytest(SETTINGS | {"hw.py": "x = 1"}, status=2)
    assert "defines none of the exercises" in said
    assert "UserError" not in said


def test_it_does_nothing_in_another_project(run_pytest):
    test = """
        import sys

        def test_imports():
            loaded = {name for name in sys.modules if name.startswith(("grader", "numpy"))}
            assert loaded == {"grader", "grader.pytest_plugin"}
        """
    said = run_pytest(
        {"test_own.py": test, "hw.py": "def variance(x): pass"}, "test_own.py", "hw.py", status=0
    )
    assert "1 passed" in said
