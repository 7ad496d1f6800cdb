"""A kit goes into a clean environment and is used there as its README says."""

import json
import os
import re
import subprocess
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from grader.cases.record import read_cases
from grader.course.course import Course
from grader.ship.kit import build_kit
from tests.small_course import ANSWER, COURSE, RIGHT, RUBRIC, WRONG

OVERRIDE = {"templates/report.html.jinja": "<p>Our own report: {{ result.max | points }}</p>"}


class Machine:
    """A new environment that has this one's libraries, but no property-grader and no network."""

    def __init__(self, folder):
        venv.create(folder, symlinks=True)
        self.folder = folder
        self.libraries = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
        ours = Path(sysconfig.get_path("purelib"))
        for entry in ours.iterdir():
            if "grader" not in entry.name and entry.suffix != ".pth":
                (self.libraries / entry.name).symlink_to(entry)
        # The sandbox reads only what is on the path, and pip must not see our own installation.
        (self.libraries / "links.pth").write_text(
            f"import sys; 'pip' in sys.orig_argv or sys.path.append({str(ours)!r})\n"
        )

    def run(self, line, cwd, status=0):
        program, *arguments = line.split() if isinstance(line, str) else line
        done = subprocess.run(
            [self.folder / "bin" / program, *arguments],
            cwd=cwd,
            env={"GRADER_CACHE": str(self.folder / "cache"), "PIP_NO_INDEX": "1"}
            | {"HOME": str(self.folder), "PATH": os.defpath},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def install(self, kit):
        self.run(re.search("python -m pip .*", (kit / "README.md").read_text())[0], kit)


@pytest.fixture(scope="module")
def course(tmp_path_factory, write):
    return write(tmp_path_factory.mktemp("course"), COURSE | OVERRIDE)


@pytest.fixture(scope="module")
def kit(tmp_path_factory, cli, course):
    folder = tmp_path_factory.mktemp("kit")
    said = cli("release", "spread", "-o", folder, cwd=course, status=0).stdout
    assert "Checked only when graded, to keep their answers: magic." in said
    assert "both public and graded; the kit has 1." in said
    return folder


@pytest.fixture(scope="module")
def machine(tmp_path_factory, kit):
    machine = Machine(tmp_path_factory.mktemp("machine"))
    machine.install(kit)
    return machine


def test_a_solved_starter_gets_the_same_marks_as_from_grade(
    machine, kit, course, cli, write, tmp_path
):
    starter = (kit / "spread.py").read_text().replace("magic = None", f"magic = {ANSWER}")
    bodies = {"right": "return np.var(x, ddof=1)", "wrong": "return np.var(x)"}
    work = {f"{n}.py": starter.replace("raise NotImplementedError", b) for n, b in bodies.items()}
    folder = write(tmp_path / "class", work)
    cli("grade", "spread", folder, "-o", tmp_path / "out", cwd=course)

    for name, status, score, mistake in (("right", 0, 6, None), ("wrong", 1, 2, "divides_by_n")):
        own = json.loads(machine.run(f"grader check {name}.py --json", folder, status))
        graded = json.loads((tmp_path / f"out/results/{name}.json").read_text())
        for result in (own, graded):
            variance = result["exercises"][0]
            assert (variance["score"], variance["mistake"], result["max"]) == (score, mistake, 9)
        assert [own["exercises"][1]["score"], graded["exercises"][1]["score"]] == [None, 1]


def test_every_command_works_without_a_course(machine, write, tmp_path):
    listed = machine.run("grader list", tmp_path)
    assert "Sample variance" in listed
    assert "ridge" not in listed
    assert "(xᵢ − x̄)²" in machine.run("grader show variance", tmp_path)
    machine.run("grader start spread -o hw.ipynb", tmp_path)
    assert (tmp_path / "heights.csv").read_text() == "170\n182\n"
    assert "`magic` has no answer yet" in machine.run("grader check hw.ipynb", tmp_path, 1)

    write(tmp_path, {"hw.py": RIGHT + "magic = 3\n"})
    said = machine.run("grader check hw.py --html report.html", tmp_path)
    assert "checked only when it is graded" in said
    assert "Our own report: 9" in (tmp_path / "report.html").read_text()
    assert "magic" not in machine.run("grader check hw.py -a variance", tmp_path)
    assert "Did you mean 'spread'" in machine.run("grader check hw.py -a spred", tmp_path, 2)

    live = WRONG + "magic = 3\nimport grader\ngrader.check(variance)\ngrader.check('magic')"
    said = machine.run(["python", "-c", live], tmp_path)
    assert "You divide by n." in said
    assert "checked only when it is graded" in said


def test_the_kits_settings_make_its_checks_tests(machine, kit, write, tmp_path):
    write(
        tmp_path, {"pytest.ini": (kit / "pytest.ini").read_text(), "spread.py": WRONG + "magic=3"}
    )
    assert "1 failed, 1 passed, 2 skipped" in machine.run("python -m pytest", tmp_path, 1)


def test_the_students_machine_holds_no_answer(machine, kit):
    (stored,) = machine.libraries.glob("grader_kits/spread_*/cases.msgpack")
    cases = read_cases(stored)
    assert cases.seed == "public"
    assert [len(task.series) for task in cases.tasks] == [1, 0, 0]
    assert [path.name for path in machine.libraries.glob("grader/builtin/*")] == ["templates"]
    files = [*kit.iterdir(), *machine.libraries.glob("grader*/**/*")]
    everything = b"".join(path.read_bytes() for path in files if path.is_file())
    assert b"You divide by n." in everything
    for secret in (RUBRIC, str(ANSWER), "centred @ centred", "for a in x for b in x"):
        assert secret.encode() not in everything
    assert ANSWER.to_bytes(4) not in stored.read_bytes()


def test_kits_coexist_and_a_new_release_replaces_the_old(machine, write, tmp_path):
    course = write(tmp_path / "course", COURSE)
    for number, points in enumerate((4, 5)):
        write(course, {"exercises/models.toml": f'exercises = ["Mean"]\npoints.Mean = {points}'})
        build_kit(Course.find(course), "models").write(tmp_path / f"kit{number}")
        machine.install(tmp_path / f"kit{number}")
    assert len(list(machine.libraries.glob("property_grader_kit_*"))) == 2
    assert "0 / 5" in machine.run("grader check models.py", tmp_path / "kit1", 1)
    write(tmp_path, {"hw.py": RIGHT, "other.py": "x = 1"})
    assert "6 / 9" in machine.run("grader check hw.py", tmp_path, 1)
    assert "Name one with -a" in machine.run("grader check other.py", tmp_path, 2)
    assert "No one kit" in machine.run("grader check hw.py -a variance,Mean", tmp_path, 2)


def test_a_kit_that_is_not_installed_is_never_read(kit, cli, write, tmp_path):
    with zipfile.ZipFile(next(kit.glob("*_kit_*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    assert "variance" not in cli("list", cwd=tmp_path, env={"PYTHONPATH": str(tmp_path)}).stdout


def test_a_kit_works_beside_the_built_in_course(kit, cli, write, tmp_path):
    with zipfile.ZipFile(next(kit.glob("*_kit_*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site-packages")
    env = {"PYTHONPATH": str(tmp_path / "site-packages")}
    write(tmp_path, {"a.py": RIGHT, "b.py": "def ridge(Z, y, lam):\n    return y"})
    for file, first in (("a.py", "variance"), ("b.py", "ridge")):
        result = json.loads(cli("check", file, "--json", cwd=tmp_path, env=env).stdout)
        assert result["exercises"][0]["name"] == first


def test_release_overwrites_nothing(kit, cli, course):
    before = {path: path.read_bytes() for path in kit.iterdir()}
    assert "not an empty folder" in cli("release", "spread", "-o", kit, cwd=course, status=2).stderr
    assert before == {path: path.read_bytes() for path in kit.iterdir()}


def test_a_kit_installs_the_libraries_that_its_cases_need(kit, cli, tmp_path):
    networks = Path(__file__).parents[2] / "examples/networks"
    cli("release", "degree_table", "-o", tmp_path, "--course", networks, status=0)
    assert "pandas" in (tmp_path / "requirements.txt").read_text().split()
    assert "pandas" not in (kit / "requirements.txt").read_text().split()
