"""`grader grade`: its files, and the one rule for reuse."""

import json
import zipfile

import pytest

from tests.samples import ASSIGNMENT, GROWTH, NUMPY, RIDGE_TIMES_N, RIGHT

WRONG = NUMPY + RIDGE_TIMES_N + GROWTH


@pytest.fixture
def grade(cli, tmp_path):
    def run(*options, assignment=ASSIGNMENT, source="class", out="out", status=0):
        done = cli(
            "grade", assignment, source, "-o", out, "--json", *options, cwd=tmp_path, status=status
        )
        return json.loads(done.stdout)

    return run


def test_writes_the_files_of_the_contract(tmp_path, write, grade, grades):
    write(tmp_path / "class", {"a.py": RIGHT, "b/hw.ipynb": [WRONG], "c.ipynb": b"", "d/.keep": ""})
    assert grade(status=1)["statuses"] == {"graded": 2, "review": 1, "missing": 1, "error": 0}
    rows = grades(tmp_path / "out")
    assert list(rows["a"]) == ["student", "name", "status", "ridge", "growth_bound", "total", "max"]
    assert [row["total"] == row["max"] for row in rows.values()] == [True, False, False, False]
    assert rows["c"]["total"] == rows["d"]["total"] == ""
    result = json.loads((tmp_path / "out/results/b.json").read_bytes())
    assert [e["mistake"] for e in result["exercises"]] == ["lambda_times_n", None]
    assert "λN" in (tmp_path / "out/feedback/b.html").read_text()
    assert "feedback/b.html" in (tmp_path / "out/index.html").read_text()


def test_a_zip_with_a_wrapper_folder_is_the_same_class(tmp_path, grade, grades):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for name, code in {"hw/a.py": RIGHT, "hw/b/hw.py": WRONG, "__MACOSX/hw/._a.py": ""}.items():
            archive.writestr(name, code)
    grade(source="class.zip")
    assert list(grades(tmp_path / "out")) == ["a", "b"]


def test_only_what_changed_is_graded_again_on_the_same_cases(tmp_path, write, grade):
    write(tmp_path / "class", {"a.py": RIGHT, "b.py": WRONG, "c.py": RIGHT})
    grade()
    cases = (tmp_path / "out/.grader/cases").read_bytes()
    write(tmp_path / "class", {"b.py": RIGHT, "late.py": RIGHT})
    (tmp_path / "class/c.py").unlink()
    summary = grade()
    assert (summary["reused"], list(summary["changes"])) == (1, ["b"])
    assert sorted(p.stem for p in (tmp_path / "out/results").iterdir()) == ["a", "b", "late"]
    assert (tmp_path / "out/.grader/cases").read_bytes() == cases
    assert grade("--redraw")["reused"] == 0
    assert (tmp_path / "out/.grader/cases").read_bytes() != cases


def test_a_seed_fixes_the_cases(tmp_path, write, grade):
    write(tmp_path / "class", {"a.py": WRONG})
    for out, seed in {"one": 1, "same": 1, "two": 2}.items():
        grade("--seed", seed, out=out, assignment="ridge")
    one, same, two = (
        (tmp_path / out / ".grader/cases").read_bytes() for out in ("one", "same", "two")
    )
    assert one == same != two


def test_files_changed_by_hand_are_kept_and_not_trusted(tmp_path, write, grade, grades):
    write(tmp_path, {"class/a.py": WRONG, "out/index.html": "mine"})
    grade()
    before = grades(tmp_path / "out")
    result = tmp_path / "out/results/a.json"
    result.write_text(json.dumps(json.loads(result.read_bytes()) | {"score": 99}))
    (tmp_path / "out/grades.csv").write_text("my notes")
    assert len(grade()["remarks"]) == 2
    assert grades(tmp_path / "out") == before
    assert (tmp_path / "out/edited/grades.csv").read_text() == "my notes"
    assert (tmp_path / "out/edited/index.html").read_text() == "mine"


def test_awkward_names_stay_apart_and_stay_text(tmp_path, write, cli, grades):
    names = ["Ab", "ab", "a:b", "a?b", "CON", "=1+1", "<b>", "esc\x1b[2J", "x" * 200, "é漢🎓"]
    write(tmp_path / "class", {f"{name}.py": b"" for name in names})
    done = cli(
        "grade",
        "ridge",
        "class",
        "-o",
        "out",
        cwd=tmp_path,
        env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        status=1,
    )
    assert "\x1b" not in done.stdout
    files = list((tmp_path / "out/results").iterdir())
    assert len({path.name.casefold() for path in files}) == len(names)
    assert {json.loads(path.read_bytes())["student"] for path in files} == set(names)
    assert "'=1+1" in grades(tmp_path / "out")
    assert "&lt;b&gt;" in (tmp_path / "out/index.html").read_text()


def test_links_in_a_folder_are_not_followed(tmp_path, write, grade, grades):
    write(tmp_path, {"class/a.py": RIGHT, "class/b/.keep": ""})
    (tmp_path / "class/b/hw.py").symlink_to("../a.py")
    assert "link" in grade(status=1)["blank"]["b"][0]


def test_shares_of_points_add_up_exactly(tmp_path, write, grade, grades):
    toml = 'exercises = ["ridge", "growth_bound"]\npoints = {ridge = 0.1, growth_bound = 0.2}'
    write(
        tmp_path,
        {
            "class/a.py": RIGHT,
            "a.toml": toml,
            "zero.toml": toml.replace("0.1", "0").replace("0.2", "0"),
        },
    )
    for assignment, total in {"a.toml": "0.3", "zero.toml": "0"}.items():
        grade(assignment=assignment)
        row = grades(tmp_path / "out")["a"]
        assert (row["status"], row["total"], row["max"]) == ("graded", total, total)


def test_a_check_that_raises_leaves_the_grade_blank(tmp_path, write, grade, grades):
    exercise = '''
        """Double"""
        from grader import Exercise, expect
        def double(x):
            return 2 * x
        exercise = Exercise(double)
        exercise.example(1)
        exercise.example(2)
        @exercise.check(points=1)
        def fragile(x, got):
            """Half of it is x"""
            expect(x / got == 0.5, "It is not.")
    '''
    write(tmp_path, {"course.toml": "", "exercises/double.py": exercise})
    write(
        tmp_path / "class", {"a.py": "double = lambda x: x + x", "b.py": "double = lambda x: x - 1"}
    )
    assert "ZeroDivisionError" in grade(assignment="double", status=1)["blank"]["b"][0]
    rows = grades(tmp_path / "out")
    assert [(row["status"], row["total"]) for row in rows.values()] == [
        ("graded", "1"),
        ("error", ""),
    ]
