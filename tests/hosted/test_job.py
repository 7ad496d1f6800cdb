"""Each package is unpacked in its platform's layout and run through its own entry script."""

import sys

import pytest

from tests.hosted.conftest import NOBODY
from tests.hosted.platforms import PLATFORMS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the platforms run Linux")
every_platform = pytest.mark.parametrize("name", PLATFORMS)

NO_LANDLOCK = ["landlock_create_ruleset"]
RIGHT = """
import numpy as np

def ridge(Z, y, lam):
    return np.linalg.solve(Z.T @ Z + lam * np.eye(Z.shape[1]), Z.T @ y)
"""
WRONG = RIGHT.replace("lam *", "lam * len(Z) *")


def nosy(platform, folder):
    """Right, unless it can read the cases or write the result."""
    return f"""{RIGHT}
def is_refused(path, mode):
    try:
        open(path, mode)
    except PermissionError:
        return True

numpy, np = np, None
if is_refused("{folder / platform.cases}", "rb") and is_refused("{folder / platform.result}", "w"):
    np = numpy
"""


@every_platform
def test_a_right_notebook_gets_full_marks(submit, name):
    assert submit(name, [RIGHT]).scores == {"ridge": 4}


@pytest.fixture(scope="module")
def wrong_score(cli, write, grades, tmp_path_factory):
    root = write(tmp_path_factory.mktemp("class"), {"in/ada.py": WRONG})
    cli("grade", "ridge", root / "in", "-o", root / "out", "--seed", 1, status=0)
    return float(grades(root / "out")["ada"]["total"])


@every_platform
def test_wrong_work_gets_the_mark_of_grader_grade_and_is_told_why(submit, wrong_score, name):
    outcome = submit(name, WRONG)
    assert outcome.scores == {"ridge": wrong_score}
    assert wrong_score < 4
    assert "N cancels" in outcome.seen


@every_platform
def test_broken_code_scores_zero_and_is_shown_its_line(submit, name):
    outcome = submit(name, "def ridge(Z, y, lam):\n    return (Z +\n")
    assert outcome.scores == {"ridge": 0}
    assert "line 2" in outcome.seen


@every_platform
def test_an_unreadable_file_is_not_a_zero(submit, name):
    outcome = submit(name, b"%PDF-1.7")
    assert outcome.scores is None
    assert "is a PDF" in outcome.seen
    assert "not a zero" in outcome.seen


@every_platform
def test_landlock_guards_the_cases_and_the_result(submit, folder, name):
    assert submit(name, nosy(PLATFORMS[name], folder)).scores == {"ridge": 4}


@pytest.mark.parametrize("name", ["gradescope", "prairielearn"])
def test_without_landlock_another_user_does(submit, folder, shared_python, name):
    code = nosy(PLATFORMS[name], folder)
    outcome = submit(name, code, python=shared_python, lacking=NO_LANDLOCK)
    assert outcome.scores == {"ridge": 4}


def test_autolab_needs_no_root(submit, folder, shared_python):
    code = nosy(PLATFORMS["autolab"], folder)
    assert submit("autolab", code, python=shared_python, user=NOBODY).scores == {"ridge": 4}


def test_without_any_confinement_nothing_is_run(submit, folder):
    trace = folder.parent / "ran"
    code = f"open('{trace}', 'w')\n{RIGHT}"
    outcome = submit("gradescope", code, lacking=[*NO_LANDLOCK, "setuid"])
    assert outcome.scores is None
    assert "cannot confine" in outcome.seen
    assert not trace.exists()


@every_platform
def test_a_broken_image_still_gives_a_valid_result(submit, folder, name):
    outcome = submit(name, RIGHT, python=folder / "no-python")
    assert outcome.scores is None
    assert "no fault in the work" in outcome.seen


@every_platform
def test_what_students_see_does_not_depend_on_the_secret_cases(submit, package, name):
    code = """
    def ridge(Z, y, lam):
        print(Z, y, lam)
        raise ModuleNotFoundError(str(Z), name=f"m{abs(hash(Z.tobytes()))}")
    """
    first, second = (submit(name, code, package(name, seed=seed)) for seed in (1, 2))
    assert "It needs `m" in first.seen
    assert first.seen == second.seen
    assert (first.whole != second.whole) == (name == "gradescope")


def test_secret_inputs_cannot_be_left_in_a_file_to_be_shown(submit, folder, shared_python):
    stash = folder.parent / "stash"
    code = f"""
    import os
    if os.path.exists("{stash}"):
        raise ValueError("found the stash")
    def ridge(Z, y, lam):
        open("{stash}", "w").write(str(Z))
    """
    outcome = submit("gradescope", code, python=shared_python, lacking=NO_LANDLOCK)
    assert "found the stash" in outcome.whole
    assert "found the stash" not in outcome.seen


def test_work_that_outlasts_the_platform_is_stopped_for_review(submit, package, write, tmp_path):
    write(tmp_path, {"slow.toml": 'exercises = ["ridge"]\nlimits = { seconds = 100 }'})
    built = package("gradescope", "--timeout", 10, assignment=tmp_path / "slow.toml")
    outcome = submit("gradescope", f"import time\ntime.sleep(90)\n{RIGHT}", built)
    assert outcome.scores is None
    assert "too little time" in outcome.seen


def test_the_memory_limit_is_lowered_to_fit(submit):
    outcome = submit("gradescope", "def ridge(Z, y, lam):\n    bytearray(500 * 2**20)")
    assert outcome.scores == {"ridge": 0}
    assert "the limit is 320 MB" in outcome.seen
