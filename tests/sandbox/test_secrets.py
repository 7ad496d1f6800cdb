"""Nothing of the answers or of other students reaches a worker, and nothing that it does counts."""

import json
import struct

import psutil
import pytest

from grader import values
from grader.cases.record import read_cases
from grader.sandbox.channel import FRAMES_AT
from tests.samples import NUMPY, RIDGE, RIDGE_TIMES_N, RIGHT

# Looks for a needle in its own memory. The needle is kept in halves, so as not to find itself.
SEARCH = """
import ctypes, re
def holds(first, second):
    first, second = (re.escape(bytes.fromhex(half)) for half in (first, second))
    pattern = re.compile(first + b"(?=" + second + b")")
    for line in open("/proc/self/maps").read().splitlines():
        span, rights, *rest = line.split()
        start, end = (int(part, 16) for part in span.split("-"))
        if rights.startswith("rw") and end - start < 2**27:
            if pattern.search((ctypes.c_char * (end - start)).from_address(start)):
                return True
    return False
"""


def search_for(needle):
    half = len(needle) // 2
    return f"print(holds({needle[:half].hex()!r}, {needle[half:].hex()!r}))\n"


def result_of(folder, student):
    return json.loads((folder / "out/results" / f"{student}.json").read_bytes())


def test_a_workers_memory_holds_the_inputs_but_no_answer_and_no_other_student(tmp_path, write, cli):
    write(tmp_path, {"class/a.py": RIGHT + "NOTE = 'a-private-remark-of-a'\nprint(NOTE)"})
    grade = ("grade", "ridge", "class", "-o", "out", "-j", 1)
    cli(*grade, cwd=tmp_path, status=0)
    series = read_cases(tmp_path / "out/.grader/cases").tasks[0].series[0]
    argument = values.decode(series.arguments[-1])[1].tobytes()[:16]
    answer = values.decode(series.expected[-1]).tobytes()[:16]
    needles = (argument, answer, b"a-private-remark-of-a", b"lambda_times_n")
    write(tmp_path, {"class/b.py": (SEARCH + "".join(map(search_for, needles))).encode()})
    (tmp_path / "out/results/a.json").unlink()
    cli(*grade, cwd=tmp_path, status=0)
    assert result_of(tmp_path, "b")["output"].split() == ["True", "False", "False", "False"]


@pytest.mark.parametrize(("options", "seen"), [((), False), (("--no-sandbox",), True)])
def test_other_hand_ins_results_and_cases_cannot_be_read(options, seen, tmp_path, write, cli):
    paths = [str(tmp_path / p) for p in ("class/a.py", "out/.grader/cases", "out/results/a.json")]
    write(tmp_path, {"class/a.py": RIGHT})
    cli("grade", "ridge", "class", "-o", "out", *options, cwd=tmp_path, status=0)
    write(tmp_path, {"class/b.py": "".join(f"open({p!r}), print('seen')\n" for p in paths)})
    cli("grade", "ridge", "class", "-o", "out", *options, cwd=tmp_path, status=0)
    assert result_of(tmp_path, "b")["output"].count("seen") == 3 * seen


def test_one_students_files_and_patches_do_not_reach_the_next(tmp_path, write, cli):
    spoiler = (
        NUMPY + "np.linalg.solve = None\nopen('left', 'w').close()\nimport os; os.mkdir('d', 0)"
    )
    write(tmp_path, {"class/a.py": spoiler, "class/b.py": RIGHT + "import os; print(os.listdir())"})
    cli("grade", "ridge", "class", "-o", "out", "-j", 1, cwd=tmp_path, status=0)
    result = result_of(tmp_path, "b")
    assert (result["score"], result["output"]) == (result["max"], "[]\n")


def forging(counts, content):
    """Code that finds the reply channel, writes to it, and leaves before it is corrected."""
    return (
        "import gc, os\n"
        "memory = next(o for o in gc.get_objects() if type(o).__name__ == 'Reply')._memory\n"
        "if memory:\n"
        f"    memory[{FRAMES_AT} : {FRAMES_AT + len(content)}] = {content!r}\n"
        f"    memory[:8] = {struct.pack('<II', *counts)!r}\n"
        "    os._exit(0)\n"
    )


def test_no_trick_earns_a_point_or_stops_the_class(tmp_path, write, cli, grades):
    verdict = json.dumps({"status": "passed", "score": 4}).encode()
    function = values.encode(values.Function("f", f"open({str(tmp_path / 'ran')!r}, 'w')", []))
    framed = {
        name: 300 * (struct.pack("<I", len(frame)) + frame)
        for name, frame in {"empty": b"", "verdict": verdict, "function": function}.items()
    }
    tricks = {f"forges-{k}": forging((300, len(v)), v) for k, v in framed.items()} | {
        "forges-counts": forging((2**32 - 1, 2**32 - 1), b"\xff" * 99),
        "forges-silence": forging((0, 0), b""),
        "patches": NUMPY + "np.allclose = np.isclose = lambda *a, **k: True\nridge = lambda *a: 0",
        "prints-a-result": f"print({verdict!r}.decode())\ndef ridge(*a): raise SystemExit(0)",
    }
    write(tmp_path, {f"class/{name}.py": code for name, code in tricks.items()})
    write(tmp_path, {"class/z-honest.py": RIGHT, "class/z-wrong.py": NUMPY + RIDGE_TIMES_N})
    cli("grade", "ridge", "class", "-o", "out", "-j", 1, cwd=tmp_path)
    rows = grades(tmp_path / "out")
    assert {rows[name]["total"] for name in tricks} <= {"0", ""}
    assert rows["forges-verdict"]["total"] == "0"
    assert rows["z-honest"]["total"] == rows["z-honest"]["max"] != rows["z-wrong"]["total"]
    assert not (tmp_path / "ran").exists()


def test_nothing_is_left_running_or_lying_about(tmp_path, write, cli):
    litter = "import threading\nopen('f', 'w')\nthreading.Timer(30, print).start()\n"
    write(tmp_path, {"class/a.py": litter + RIGHT, "temp/.keep": ""})
    cli(
        "grade",
        "ridge",
        "class",
        "-o",
        "out",
        cwd=tmp_path,
        env={"TMPDIR": str(tmp_path / "temp")},
        status=0,
    )
    assert [path.name for path in (tmp_path / "temp").iterdir()] == [".keep"]
    assert not [p for p in psutil.process_iter(["cwd"]) if str(tmp_path) in (p.info["cwd"] or "")]


def test_random_numbers_repeat(tmp_path, write, cli):
    draws = """
        import random, secrets
        import numpy as np
        np.random.seed(); random.seed()
        print(random.random(), np.random.rand(), np.random.default_rng().random())
        print(random.Random().random(), {"a", "b", "c", "d"}, secrets.token_hex(4))
    """
    write(tmp_path, {"class/a.py": draws, "class/b.py": draws})
    cli("grade", "ridge", "class", "-o", "out", "-j", 2, cwd=tmp_path, status=0)
    assert result_of(tmp_path, "a")["output"] == result_of(tmp_path, "b")["output"] != ""


def test_common_libraries_work_inside(tmp_path, write, cli):
    libraries = """
        import asyncio, sqlite3, tempfile
        import matplotlib.pyplot as plt, numpy as np, pandas as pd, scipy.optimize, scipy.signal
        from sklearn import cluster, datasets, ensemble, linear_model
        from sklearn import model_selection, neighbors, svm
        X, y = datasets.load_iris(return_X_y=True)
        cluster.KMeans(3).fit(X)
        neighbors.KNeighborsClassifier(algorithm="brute").fit(X, y).predict(X)
        model_selection.cross_val_score(svm.SVC(), X, y, n_jobs=-1)
        ensemble.RandomForestClassifier(3, n_jobs=2).fit(X, y)
        assert scipy.optimize.linprog([1, 1], A_ub=[[-1, -1]], b_ub=[-1]).fun == 1
        plt.plot([1, 2]); plt.title("$x^2$"); plt.savefig("a.png"); plt.show()
        pd.DataFrame(X).to_csv("a.csv"); pd.read_csv("a.csv").plot()
        asyncio.run(asyncio.sleep(0)); tempfile.TemporaryFile().close()
        sqlite3.connect("a.db").execute("create table a(b)")
        def ridge(Z, y, lam):
            return linear_model.Ridge(lam, fit_intercept=False).fit(Z, y).coef_
    """
    write(tmp_path, {"class/a.py": libraries})
    cli("grade", "ridge", "class", "-o", "out", cwd=tmp_path, status=0)
    result = result_of(tmp_path, "a")
    assert (result["notes"], result["score"]) == ([], result["max"])


def test_a_slow_first_call_has_a_limit_of_its_own(tmp_path, write, cli, grades):
    slow = RIDGE.replace(
        ":\n", ", calls=[]):\n    calls.append(1); time.sleep(0.7 * (len(calls) < 3))\n"
    )
    files = {"a.toml": 'exercises = ["ridge"]\nlimits.seconds = 1'}
    write(
        tmp_path, files | {"class/a.py": NUMPY + "import time\n" + slow.replace("lam),", "lam,", 1)}
    )
    cli("grade", "a.toml", "class", "-o", "out", cwd=tmp_path, status=0)
    row = grades(tmp_path / "out")["a"]
    assert row["total"] == row["max"]
