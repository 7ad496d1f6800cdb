import io
import subprocess
import zipfile

import pytest

from grader.cases.record import PUBLIC, read_cases
from tests.hosted.platforms import PLATFORMS

WRITTEN = '''
"""Why

Say why.
"""

from grader import Question

exercise = Question(points=2, topic="Reasons", rubric="The rubric.")
'''


def test_the_zip_has_both_scripts_at_its_root_and_no_course(package):
    with zipfile.ZipFile(package("gradescope")) as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.read(script).startswith(b"#!/bin/")
            assert archive.getinfo(script).external_attr >> 16 & 0o111
        [wheel] = (name for name in archive.namelist() if name.endswith(".whl"))
        names = zipfile.ZipFile(io.BytesIO(archive.read(wheel))).namelist()
    assert "grader/marking.py" in names
    assert {name.split("/")[2] for name in names if "/builtin/" in name} == {"templates"}


def test_the_image_gets_the_libraries_of_the_engine_and_of_students(package):
    script = package("prairielearn", "--library", "numba>=0.60") / "image/setup.sh"
    subprocess.run(["bash", "-n", script], check=True)
    lines = script.read_text().splitlines()
    assert {"numpy>=2", "scikit-learn", "cvxopt", "numba>=0.60"} <= set(lines)
    assert not {"pytest", "distributed"} & set(lines)


def test_secret_cases_are_random_by_default_and_their_seed_is_told(cli, tmp_path):
    seeds = set()
    for path in (tmp_path / "a", tmp_path / "b"):
        printed = cli("package", "prairielearn", "ridge", "-o", path, status=0).stdout
        assert read_cases(path / "tests/public.cases").seed == PUBLIC
        seeds.add(seed := read_cases(path / "tests/secret.cases").seed)
        assert f"--seed {seed}`" in printed
    assert len(seeds) == 2


@pytest.mark.parametrize("name", PLATFORMS)
def test_nothing_is_overwritten(cli, write, tmp_path, name):
    path = write(tmp_path, {"mine": "my work"}) / "mine"
    assert "exists already" in cli("package", name, "ridge", "-o", path, status=2).stderr
    assert path.read_text() == "my work"


def test_a_timeout_that_the_platform_cannot_give_is_refused(cli, tmp_path):
    call = ("package", "prairielearn", "ridge", "-o", tmp_path / "q", "--timeout", 601)
    assert "at most 600" in cli(*call, status=2).stderr
    assert not (tmp_path / "q").exists()


def test_written_answers_are_left_to_the_platform(cli, write, tmp_path):
    course = write(tmp_path / "course", {"course.toml": "", "exercises/why.py": WRITTEN})
    options = ("-o", tmp_path / "q", "--course", course)
    assert "no points" in cli("package", "prairielearn", "why", *options, status=2).stderr
    printed = cli("package", "prairielearn", "ridge,why", *options, status=0).stdout
    assert "by hand on the platform: why." in printed
    assert [task.name for task in read_cases(tmp_path / "q/tests/secret.cases").tasks] == ["ridge"]
