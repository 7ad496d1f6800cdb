import json

import pytest
from msgspec.structs import replace

from grader.catalogue import KIT_CASES, Catalogue
from grader.course.course import Course
from grader.errors import UserError
from grader.ship.kit import build_kit, find_leaks
from grader.ship.leaks import Secrets
from grader.ship.wheel import build_wheel
from tests.small_course import COURSE

RENAMED = '''def s2(data: list) -> float:
    """Nothing to see."""
    import numpy
    off = data - numpy.mean(data)  # centred

    return float(off @ off / (len(data) - 1))
'''
INLINE = "sum((p - q) ** 2 for p in v for q in v) / (2 * len(v) * (len(v) - 1))"
REFERENCE = "the reference solution of 'variance'"
OTHER = "the solution 'by_pairs' of 'variance'"


def archive(files):
    return build_wheel("sample", "1", files, [], {})[1]


def notebook(source):
    return json.dumps({"cells": [{"cell_type": "code", "source": source}]}).encode()


@pytest.fixture(scope="module")
def course(tmp_path_factory, write):
    return Course.find(write(tmp_path_factory.mktemp("course"), COURSE))


@pytest.fixture(scope="module")
def secrets(course):
    return Secrets(course)


@pytest.mark.parametrize(
    ("name", "content", "secret"),
    [
        ("helpers.py", RENAMED.encode(), REFERENCE),
        ("windows.py", RENAMED.replace("\n", "\r\n").encode("utf-16"), REFERENCE),
        ("notes.md", f"Like so:\n\n```python\n{RENAMED}```\nDone.".encode(), REFERENCE),
        ("notes.txt", f"Like so:\n{RENAMED}And that's it.".encode(), REFERENCE),
        ("old.ipynb", notebook(f"%matplotlib inline\n{RENAMED}"), REFERENCE),
        ("data.zip", archive({"inner.zip": archive({"a.py": RENAMED.encode()})}), REFERENCE),
        ("lambda.py", f"f = lambda v: {INLINE}".encode(), OTHER),
        ("inline.py", f"def check(v, got):\n    s = {INLINE}\n    assert got == s".encode(), OTHER),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_a_solution_is_found_under_other_names(secrets, name, content, secret):
    (leak,) = secrets.in_files({name: content})
    assert f"'{name}'" in leak
    assert leak.endswith(secret)


def test_other_code_is_not_taken_for_a_solution(secrets):
    assert not secrets.in_text(RENAMED.replace("off @ off", "off @ data"))
    assert not secrets.in_text("def height(self):\n    return self.level")
    assert secrets.in_text("def predict(self):\n    return self.level")


def test_grading_cases_rubrics_and_short_answers_are_found(course, secrets):
    cases = replace(Catalogue(course).homework("spread").cases, seed="7")
    assert list(find_leaks({"a.whl": archive({KIT_CASES: cases.to_bytes()})}, secrets)) == [
        "it holds grading cases",
        "it holds the answer or the rubric of 'magic'",
        "it holds the answer or the rubric of 'why'",
    ]


def test_release_names_the_check_that_depends_on_a_solution(cli, write, tmp_path):
    leaky = COURSE["exercises/variance.py"].replace("got >= 0", "got >= by_pairs(x) / 2")
    leaky = leaky.replace("positive(got)", "positive(x, got)")
    course = write(tmp_path / "course", COURSE | {"exercises/variance.py": leaky})
    said = cli("release", "spread", "-o", tmp_path / "kit", cwd=course, status=2).stderr
    assert f"the check 'positive' of 'variance' depends on {OTHER}" in said
    assert not (tmp_path / "kit").exists()


def test_an_argument_may_not_solve_an_exercise_outside_the_assignment(write, tmp_path):
    passing = '''
        """Apply"""
        from exercises.variance import variance
        from grader import Exercise

        exercise = Exercise(lambda f: f([1.0, 2.0]))
        exercise.example(variance)
        exercise.matches("It is right", points=1)
        '''
    course = Course.find(write(tmp_path, COURSE | {"exercises/apply.py": passing}))
    with pytest.raises(UserError, match=f"argument 'variance' of 'apply' depends on {REFERENCE}"):
        build_kit(course, "apply")


def test_the_whole_built_in_course_can_be_released():
    course = Course()
    kit = build_kit(course, ",".join(course.exercises))
    assert "vc_rays" in kit.withheld
    assert "ridge" not in kit.only_fixed


def test_a_new_course_can_be_released_as_it_comes(cli, tmp_path):
    cli("new", tmp_path / "course", status=0)
    cli("release", "homework1", "-o", tmp_path / "kit", cwd=tmp_path / "course", status=0)
