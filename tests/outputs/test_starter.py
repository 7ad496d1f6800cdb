import json

import nbformat
import pytest

from tests.small_course import COURSE


@pytest.mark.parametrize("name", ["hw.py", "hw.ipynb"])
def test_a_starter_is_unattempted_and_is_never_overwritten(cli, write, tmp_path, name):
    env = {"GRADER_COURSE": str(write(tmp_path / "course", COURSE))}
    cli("start", "variance,magic,why,Mean", "-o", name, cwd=tmp_path, env=env, status=0)
    if name.endswith(".ipynb"):
        nbformat.validate(json.loads((tmp_path / name).read_text()))
    result = json.loads(cli("check", name, "--json", cwd=tmp_path, env=env, status=1).stdout)
    assert {e["name"]: e["status"] for e in result["exercises"]} == {
        "variance": "missing",
        "magic": "missing",
        "why": "waiting",
        "Mean": "missing",
    }
    assert (result["notes"], result["output"]) == ([], "")

    (tmp_path / name).write_text("my work")
    cli("start", "variance", "-o", name, cwd=tmp_path, env=env, status=2)
    assert (tmp_path / name).read_text() == "my work"
