"""What a course can do beyond the examples: each kind of value, reuse, and clear errors."""

import json

import pytest

from grader.cases.build import build_task
from grader.course.course import Course
from grader.errors import UserError

EXERCISES = {
    "course.toml": "",
    "exercises/runs.py": '''
        """Runs"""
        from hypothesis import strategies as st
        from grader import Exercise

        def runs(bits):
            return 1 + sum(a != b for a, b in zip(bits, bits[1:]))

        exercise = Exercise(runs, cases=30)
        exercise.inputs(st.tuples(st.lists(st.booleans(), min_size=1, max_size=9)))
        exercise.matches("Right", points=1)
    ''',
    "exercises/heavy.py": '''
        """A table in a variable"""
        import pandas as pd
        from grader import Exercise

        table = pd.read_csv("data/weights.csv", index_col="animal")
        exercise = Exercise(table[table["kg"] > 1])
        exercise.matches("Right", points=1)
    ''',
    "exercises/data/weights.csv": "animal,kg\nmouse,0.02\ncat,4.5\ndog,20\n",
    "exercises/shrunk.py": '''
        """Built-in reference code, through the course's own"""
        from grader import Exercise
        from reference.mine import shrunk

        exercise = Exercise(shrunk, cases=10)
        exercise.matches("Right", points=1)

        @exercise.inputs
        def inputs(draw):
            return draw.matrix(4, 2), draw.array(4)
    ''',
    "reference/mine.py": """
        from reference.regression import ridge

        def shrunk(Z, y):
            return ridge(Z, y, 1.0)
    """,
    "exercises/all.toml": """
        exercises = ["runs", "heavy", "shrunk", "ridge"]
        data = ["data/weights.csv"]
    """,
    "templates/report.html.jinja": "Our own report: {{ result.score | points }}",
}
SOLUTIONS = """
    import itertools
    import numpy as np
    import pandas as pd

    def runs(bits):
        return len(list(itertools.groupby(bits)))

    heavy = pd.read_csv("data/weights.csv").set_index("animal").query("kg > 1")

    def ridge(Z, y, lam):
        return np.linalg.solve(Z.T @ Z + lam * np.eye(Z.shape[1]), Z.T @ y)

    def shrunk(Z, y):
        return np.linalg.inv(Z.T @ Z + np.eye(2)) @ Z.T @ y
"""


def test_strategies_tables_data_reuse_and_templates(tmp_path, write, cli, grades):
    course = write(tmp_path / "course", EXERCISES)
    wrong = SOLUTIONS.replace("kg > 1", "kg > 5").replace("len(list(", "len(dict(")
    write(tmp_path / "class", {"right.py": SOLUTIONS, "wrong.py": wrong})
    cli("grade", "all", "../class", "-o", "out", "-j1", cwd=course, status=0)
    rows = grades(course / "out")
    assert rows["right"]["total"] == rows["right"]["max"]
    assert [rows["wrong"][name] for name in ("runs", "heavy", "shrunk")] == ["0", "0", "1"]
    report = (course / "out/feedback/right.html").read_text()
    assert report == f"Our own report: {rows['right']['max']}"
    assert json.loads((course / "out/results/right.json").read_text())["provenance"]["cases"]


HEAD = '"""Title"""\nfrom grader import Exercise\ndef f(x):\n    return 2 * x\n'
WHOLE = f"{HEAD}exercise = Exercise(f)\nexercise.example(1)\nexercise.matches('Right', points=1)\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (f"{HEAD}exercise = Exercise(f, case=3)", "line 5: TypeError"),
        (f"{HEAD}exercise = Exercise(f", "line 5: SyntaxError"),
        (HEAD, "must assign an Exercise"),
        (WHOLE.replace('"""Title"""', ""), "must open with a docstring"),
        (WHOLE.replace("2 * x", "x / 0"), "line 4: ZeroDivisionError"),
        (WHOLE.replace("example(1)", "example(1, 2)"), r"must be a tuple \(x,\)"),
        (WHOLE.replace("exercise.example(1)", ""), "there are no cases"),
        (WHOLE.replace("Exercise(f)", "Exercise(f, forbid='math')"), "line 5: .* a list"),
        (WHOLE.replace("(f)", "(f, forbid=['np.var'])"), "line 5: .* write 'numpy.var'"),
        (WHOLE.replace("(f)", "(f, forbid=['scikit-learn'])"), "write 'sklearn'"),
        (WHOLE.replace("(f)", "(f, forbid=['math.sqr'])"), "line 5: .* write 'math.sqrt'"),
        (WHOLE.replace("points=1", "points=1, part='w'"), "line 7: .* no part 'w'"),
        (WHOLE.replace("Title", r"Title\n$\frac12$"), "must open with r"),
        (WHOLE.replace("points=1", "points=1, when=lambda y: y"), "takes 'y'"),
        (
            '"""T"""\nfrom grader import Question\nexercise = Question(points=-1, rubric="")',
            "line 3: .* zero or more points",
        ),
    ],
)
def test_a_broken_exercise_is_named_with_its_line(tmp_path, write, source, message):
    write(tmp_path, {"course.toml": "", "exercises/f.py": source})
    with pytest.raises(UserError, match=rf"f\.py, .*{message}"):
        build_task(Course.find(tmp_path), "f", "1")


@pytest.mark.parametrize("command", [("verify", "f"), ("grade", "f", "../class", "-o", "out")])
def test_data_that_the_statement_names_must_reach_students(tmp_path, write, cli, command):
    source = WHOLE.replace("Title", "Title\n\nRead `rain.csv`.")
    files = {"course.toml": "", "exercises/f.py": source, "exercises/rain.csv": "1"}
    write(tmp_path, {"class/a.py": "def f(x): return 2 * x"})
    done = cli(*command, cwd=write(tmp_path / "course", files))
    assert done.returncode
    assert "'rain.csv', which students will not have" in done.stdout + done.stderr


NAMING = f"""{HEAD}from grader import expect
exercise = Exercise(f)
for x in range(2, 22):
    exercise.example(x)

@exercise.check(points=1)
def doubles(x, got):
    'It doubles'
    expect(got == 2 * x, "No.", mistake="adds_one" if got == x + 1 else None)

@exercise.mistake
def adds_one(x):
    'You add one.'
    return x + 1
"""


@pytest.mark.parametrize(
    ("body", "mistake"), [("x + 1 if x < 9 else 2 * x", "adds_one"), ("x * x - 1", None)]
)
def test_one_case_alone_does_not_name_a_mistake(tmp_path, write, cli, body, mistake):
    files = {"course.toml": "", "exercises/f.py": NAMING, "hw.py": f"def f(x): return {body}"}
    result = json.loads(cli("check", "hw.py", "--json", cwd=write(tmp_path, files)).stdout)
    assert result["exercises"][0]["mistake"] == mistake
