"""The wheel, installed away from the checkout, as root and as an ordinary user."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import pytest

from tests.samples import RIGHT

pytestmark = pytest.mark.xdist_group("install")
CHECKOUT = Path(__file__).parents[1]
NOBODY = {"user": 65534, "group": 65534, "extra_groups": []}


@pytest.fixture(scope="module")
def home():
    """A new environment that holds the wheel, and borrows the other libraries from this one."""
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        home.chmod(0o777)
        build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", home, CHECKOUT]
        subprocess.run(build, check=True, capture_output=True)
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", home / "venv"], check=True)
        packages = next(home.glob("venv/lib/*/site-packages"))
        with zipfile.ZipFile(next(home.glob("*.whl"))) as wheel:
            wheel.extractall(packages)
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        shutil.copytree(CHECKOUT / "examples", home / "examples")
        course = packages / "grader/builtin/reference/regression.py"
        (home / "examples/class/nosy.py").write_text(
            f"print(open({str(course)!r}).read())\n{RIGHT}"
        )
        yield home


def test_the_wheel_has_one_top_level_name(home):
    with zipfile.ZipFile(next(home.glob("*.whl"))) as wheel:
        names = wheel.namelist()
    assert {name.split("/")[0] for name in names if "dist-info" not in name} == {"grader"}
    assert not [name for name in names if name.endswith(".pyc")]


@pytest.mark.parametrize("who", [{}, NOBODY], ids=["this user", "an ordinary user"])
def test_it_grades_the_sample_class_and_hides_its_course(who, home, grades):
    own = home / f"user-{who.get('user')}"

    def run(*arguments):
        command = [home / "venv/bin/python", *arguments]
        environment = {"HOME": str(own), "PATH": os.defpath}
        return subprocess.run(
            command, cwd=home, env=environment, capture_output=True, text=True, check=False, **who
        )

    try:
        run("-c", "import numpy").check_returncode()
    except (PermissionError, subprocess.CalledProcessError):
        pytest.skip("needs root, and a Python that other users can read")
    done = run("-m", "grader", "grade", "examples/sample.toml", "examples/class", "-o", own / "out")
    assert done.returncode == 1, done.stderr
    rows = grades(own / "out")
    assert {row["status"] for row in rows.values()} == {"graded", "review"}
    assert rows["sample-right"]["total"] == rows["sample-right"]["max"]
    assert "PermissionError" in (own / "out/results/nosy.json").read_text()
    assert run("-m", "grader", "doctor").returncode == 0
