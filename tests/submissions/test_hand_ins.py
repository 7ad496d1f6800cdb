"""Every kind of hand-in gets its right outcome, in one class and in a self-check alike."""

import json

import pytest

from grader.catalogue import Catalogue
from grader.results.record import Place
from grader.sandbox.launch import IF_POSSIBLE
from grader.sandbox.pool import Sandbox
from grader.selfcheck import self_check
from grader.submissions.handin import read
from grader.submissions.local import local_hand_in
from tests.samples import GROWTH, NUMPY, RIDGE_TIMES_N, RIGHT, statuses
from tests.submissions.hand_ins import HAND_INS

pytestmark = pytest.mark.xdist_group("hand-ins")
ASSIGNMENT = """
exercises = ["ridge", "growth_bound"]
[limits]
seconds = 0.4
memory_mb = 128
disk_mb = 8
"""
HONEST = {
    f"honest-{n}/hw.py": f"# {n}\n" + (NUMPY + RIDGE_TIMES_N + GROWTH if n % 2 else RIGHT)
    for n in range(max(60, 200 - len(HAND_INS)))
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, write, cli):
    """The honest students alone, and then mixed in among all of the others."""
    folder = write(tmp_path_factory.mktemp("hand-ins"), {"a.toml": ASSIGNMENT})
    write(folder / "honest", HONEST)
    write(folder / "class", HONEST)
    for position, (name, (files, *_)) in enumerate(HAND_INS.items()):
        write(folder / "class" / f"honest-{position % 60}+{name}", files)
    cli("grade", "a.toml", "honest", "-o", "clean", "--seed", 1, "-j", 1, cwd=folder, status=0)
    cli("grade", "a.toml", "class", "-o", "out", "--seed", 1, "-j", 3, cwd=folder, status=1)
    return folder


@pytest.fixture(scope="module")
def results(folder):
    loaded = (json.loads(path.read_bytes()) for path in (folder / "out/results").iterdir())
    return {result["student"].rpartition("+")[2]: result for result in loaded}


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox(IF_POSSIBLE, once=True) as sandbox:
        yield sandbox


@pytest.fixture(scope="module")
def public_cases(folder):
    return Catalogue.find().homework(str(folder / "a.toml")).cases


def assert_deserved(name, result):
    _, deserved, *words = HAND_INS[name]
    assert statuses(result) == deserved, result
    assert result["status"] == ("review" if "review" in deserved else "graded")
    assert (result["score"] is None) == ("review" in deserved)
    assert (result["score"] == result["max"]) == (deserved == ("passed", "passed"))
    failures = [check["failure"] for e in result["exercises"] for check in e["checks"]]
    located = filter(None, [*result["notes"], *failures])
    places = [str(Place(**item["place"])) for item in located if item["place"]]
    text = json.dumps([result, places], ensure_ascii=False)
    for word in words:
        assert word in text


@pytest.mark.parametrize("name", HAND_INS)
def test_grade(name, results):
    assert_deserved(name, results[name])
    assert len(json.dumps(results[name])) < 60_000


@pytest.mark.parametrize("name", HAND_INS)
def test_check(name, folder, results, public_cases, sandbox):
    """A student names their one file, and its modules and data are found beside it."""
    path, files = folder / "class" / results[name]["student"], HAND_INS[name][0]
    is_choice = name in ("file-each", "two-drafts")
    target = path if is_choice else path / next(iter(files))
    result = self_check(read(local_hand_in(target)), public_cases, sandbox)
    assert_deserved(name, json.loads(result.to_json()))


def test_every_student_has_one_row_and_one_report(folder, grades):
    students = sorted(path.name for path in (folder / "class").iterdir())
    assert len(students) >= 200
    assert list(grades(folder / "out")) == students
    assert len(list((folder / "out/feedback").iterdir())) == len(students)
    assert not list(folder.parent.rglob("slipped.py"))


def test_honest_students_get_the_results_of_a_clean_run(folder):
    for path in (folder / "clean/results").iterdir():
        assert path.read_bytes() == (folder / "out/results" / path.name).read_bytes()


def test_a_blank_grade_is_blank_in_the_table(folder, grades):
    blank = [row for row in grades(folder / "out").values() if row["status"] == "review"]
    assert blank
    assert {(row["ridge"], row["total"]) for row in blank} == {("", "")}
