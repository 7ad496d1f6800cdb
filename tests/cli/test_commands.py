"""The commands, by the text that their users read."""

import json

import nbformat
import pytest

from tests.samples import ASSIGNMENT, GROWTH, NUMPY, RIDGE_TIMES_N, RIGHT, statuses


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("show", "rigde"), "Did you mean 'ridge'?"),
        (("check", "hw.py", "-a", "ridge,growth"), "'growth'"),
        (("check", "hw1.py"), "Did you mean 'hw.py'?"),
        (("check", "notes.py"), "defines none of the exercises"),
        (("grade", "kernel", "class", "-o", "out"), "Did you mean 'kernels'?"),
        (("grade", "ridge", "clas", "-o", "out"), "Did you mean 'class'?"),
        (("grade", "ridge", "hw.py", "-o", "out"), "neither a folder nor a readable zip"),
        (("grade", "ridge", "class", "-o", "hw.py"), "is a file"),
        (("grade", "ridge", "class", "-o", "class"), "holds the hand-ins"),
        (("grade", "ridge", "class"), "--output"),
        (("start", "ridge", "-o", "hw.py"), "exists already"),
        (("start", "ridge", "-o", "hw.txt"), ".ipynb or .py"),
        (("chek",), "check"),
    ],
)
def test_a_wrong_call_gets_one_clear_line(arguments, words, tmp_path, write, cli):
    write(tmp_path, {"hw.py": RIGHT, "notes.py": "x = 1", "class/a.py": RIGHT})
    done = cli(*arguments, cwd=tmp_path, status=2)
    assert done.stderr.count("\n") == 1
    assert words in done.stderr
    assert (tmp_path / "hw.py").read_text() == RIGHT


def test_list_and_show(cli):
    listed = cli("list", status=0).stdout.split()
    assert {"ridge", "sine_alpha", "vc-dimension", "regularization", "kernels", "all"} <= set(
        listed
    )
    assert "ridge(Z, y, lam)" in cli("show", "ridge", status=0).stdout


@pytest.mark.parametrize("name", ["hw.py", "hw.ipynb"])
def test_a_starter_is_valid_and_unattempted(name, tmp_path, cli):
    cli("start", ASSIGNMENT, "-o", name, cwd=tmp_path, status=0)
    if name.endswith(".ipynb"):
        nbformat.validate(nbformat.read(tmp_path / name, 4))
    result = json.loads(cli("check", name, "--json", cwd=tmp_path, status=1).stdout)
    assert (statuses(result), result["score"], result["notes"]) == (("missing", "missing"), 0, [])


def test_a_failure_teaches_with_a_call_that_can_be_pasted(tmp_path, write, cli):
    write(tmp_path, {"hw.py": NUMPY + RIDGE_TIMES_N + GROWTH})
    text = cli("check", "hw.py", cwd=tmp_path, status=1).stdout
    assert "λN" in text
    assert "svd" not in text
    ridge = json.loads(cli("check", "hw.py", "--json", cwd=tmp_path).stdout)["exercises"][0]
    failure = next(check["failure"] for check in ridge["checks"] if check["failure"])
    *setup, call = failure["call"].splitlines()
    assert len(failure["call"]) < 250
    for code, shown in ((RIDGE_TIMES_N, failure["got"]), (RIGHT, failure["expected"])):
        names = {}
        exec("\n".join([*setup, code]), names)
        assert eval(call, names) == pytest.approx(eval(shown, names), rel=1e-6)


def test_check_passes_right_work_beside_files_that_could_shadow_the_course(tmp_path, write, cli):
    write(
        tmp_path, {"hw.py": RIGHT + "lasso = [1]", "exercises.py": "1 / 0", "reference.py": "1 / 0"}
    )
    result = json.loads(cli("check", "hw.py", "--json", cwd=tmp_path, status=0).stdout)
    assert statuses(result) == ("passed", "passed")
