"""Solutions that the exercises do not ship get the mark and the diagnosis that they deserve."""

import ast
import json
from collections import Counter
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "solutions"
FILES = sorted(FOLDER.glob("*.py"))
SOURCE = "\n".join(path.read_text(encoding="utf-8") for path in FILES)
SAMPLES = {
    node.name: ast.get_docstring(node) or "right"
    for node in ast.parse(SOURCE).body
    if isinstance(node, ast.FunctionDef) and "__" in node.name
}


@pytest.fixture(scope="module")
def marks(cli, write, tmp_path_factory):
    """Each sample's result. Hand-in k holds the k-th sample of every exercise."""
    folder = tmp_path_factory.mktemp("samples")
    seen, places, files = Counter(), {}, {}
    for sample in SAMPLES:
        exercise = sample.partition("__")[0]
        seen[exercise] += 1
        student = f"sample-{seen[exercise]}"
        places[student, exercise] = sample
        path = f"class/{student}.py"
        files[path] = files.get(path, SOURCE) + f"\n{exercise} = {sample}\n"
    write(folder, files)
    cli("grade", "all", "class", "-o", "out", "--seed", 1, "--jobs", 1, cwd=folder, status=0)
    results = [json.loads(path.read_bytes()) for path in folder.glob("out/results/*.json")]
    return {
        places.get((result["student"], exercise["name"])): exercise
        for result in results
        for exercise in result["exercises"]
    }


@pytest.mark.parametrize(("sample", "deserved"), SAMPLES.items())
def test_sample(marks, sample, deserved):
    mark = marks[sample]
    verdict = "right" if mark["score"] == mark["max"] else mark["mistake"] or "unexplained"
    assert (verdict, mark["status"]) == (deserved, "passed" if deserved == "right" else "failed")


def test_none_is_a_wrong_answer_and_not_a_wrong_type_where_it_can_be_right(cli, write, tmp_path):
    write(tmp_path, {"hw.py": "def oriented_line(X, y):\n    return {}.get(len(y))"})
    assert "this input has an answer" in cli("check", "hw.py", cwd=tmp_path, status=1).stdout
