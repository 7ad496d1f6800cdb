"""One term of the second course, from its creation to the LMS upload."""

import ast
import csv
import json
import re
import shutil
from pathlib import Path

from tests.lms.samples import BLACKBOARD, attempt, zipped

NETWORKS = Path(__file__).parents[2] / "examples" / "networks"
ON_TIME, LATE = "2027-03-01-20-00-00", "2027-03-03-09-00-00"
WORK = """
import numpy as np

def laplacian(n, edges):
    L = np.zeros((n, n))
    for a, b in edges:
        L[[a, b, a, b], [a, b, b, a]] += [1, 1, -1, -1]
    return L

busiest_stop = "Library"
why_zero_eigenvalue = "Each row sums to $0$. <script>alert(1)</script>"
"""
# It sizes the matrix by the edges, which only the exercise's fixed examples expose.
SLIP = WORK.replace("    L = np", "    n = np.max(edges) + 1\n    L = np")
CELLS = [{"cell_type": "code", "source": text} for text in ("%matplotlib inline", WORK)]


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_a_term(tmp_path, cli, grades):
    course, out, download = tmp_path / "course", tmp_path / "out", tmp_path / "download.zip"
    book = tmp_path / "book.csv"
    book.write_text(BLACKBOARD.replace("Total Pts: 20", "Total Pts: 15"), encoding="utf-8")
    attempts = {
        "z_sample": ({"hw.ipynb": json.dumps({"cells": CELLS})}, ON_TIME),
        "007": ({"hw.py": SLIP}, LATE),
        "7": ({"hw.pdf": "%PDF-"}, ON_TIME),
    }

    def grade(folder=out):
        files = [attempt(user, "Sample", *parts) for user, parts in attempts.items()]
        zipped(download, {name: text for part in files for name, text in part.items()})
        options = ("--gradebook", book, "--seed", 1, "-j1", "--json")
        return json.loads(
            cli("grade", "networks", download, "-o", folder, *options, cwd=course).stdout
        )

    # Create, verify and release. Then drop the slow exercises, and spoil a check to fix later.
    cli("new", course, status=0)
    shutil.copytree(NETWORKS, course, dirs_exist_ok=True)
    assert "7 of 7" in cli("verify", "networks", "-j1", cwd=course, status=0).stdout
    cli("release", "networks", "-o", tmp_path / "kit", cwd=course, status=0)
    assert list((tmp_path / "kit").rglob("trams.csv"))
    slow = re.compile(r".*(degree_table|random_spanning_tree).*")
    assignment = course / "exercises/networks.toml"
    assignment.write_text(slow.sub("", assignment.read_text()))
    exercise = course / "exercises/laplacian.py"
    sound = exercise.read_text(encoding="utf-8")
    exercise.write_text(sound.replace("exercise.example(", "# ("), encoding="utf-8")

    assert grade()["waiting"] == {"why_zero_eigenvalue": 2}
    assert {row["total"] for row in grades(out).values()} == {""}
    page = (out / "written/why_zero_eigenvalue.html").read_text(encoding="utf-8")
    assert "sums to zero" in page
    assert page.count("&lt;script&gt;") == 2

    # Enter marks, a decision, an override and an extension.
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    rows["z_sample"] |= {"value": 2, "comment": "And the smallest?"}
    rows["007"] |= {"value": 4}
    rows["7"] |= {"value": 5, "reason": "Marked on paper"}
    mine = [
        {"student": "z_sample", "item": "NextStop", "value": 1, "reason": "Shown in class"},
        {"student": "007", "item": "extension", "value": 1, "reason": "Private"},
    ]
    with (out / "marks.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, rows["7"].keys(), delimiter=";")
        table.writeheader()
        table.writerows([*rows.values(), *mine])
    entered = (out / "marks.csv").read_bytes()
    assert grade()["changes"] == {"z_sample": [None, 7], "007": [None, 6.5], "7": [None, 5]}
    report = (out / "feedback/z_sample.html").read_text(encoding="utf-8")
    assert "And the smallest?" in report
    assert "Shown in class" in report
    report = (out / "feedback/007.html").read_text(encoding="utf-8")
    assert "after the deadline" in report
    assert "Private" not in report

    # Fix the check. The regrade equals a fresh run, and the upload follows.
    exercise.write_text(sound, encoding="utf-8")
    assert grade()["changes"] == {"007": [6.5, 3.5]}
    (tmp_path / "fresh").mkdir()
    shutil.copy(out / "marks.csv", tmp_path / "fresh")
    grade(tmp_path / "fresh")
    for part in ("results", "feedback", "written"):
        assert snapshot(out / part) == snapshot(tmp_path / "fresh" / part)
    with (out / "upload/book.csv").open(encoding="utf-8-sig", newline="") as file:
        uploaded = {row[2]: row for row in csv.reader(file)}
    assert "3.5" in uploaded["007"]

    # An appeal, which changes nothing, and the export of scripts.
    before = snapshot(out)
    assert cli("replay", out, "z_sample", download, status=0).stdout.count("same as recorded") == 4
    (tmp_path / "hw.py").write_text(WORK)
    assert (
        "laplacian was 0 and is 3" in cli("replay", out, "007", tmp_path / "hw.py", status=1).stdout
    )
    assert snapshot(out) == before
    assert (
        "7: There is no script" in cli("scripts", download, "-o", tmp_path / "py", status=1).stdout
    )
    assert ast.unparse(ast.parse((tmp_path / "py/z_sample.py").read_bytes())).endswith(
        ast.unparse(ast.parse(WORK))
    )

    # A new file makes the override doubtful, but not the mark of an unchanged answer.
    attempts["z_sample"] = ({"hw.py": WORK}, ON_TIME)
    outcome = grade()
    assert outcome["changes"] == {"z_sample": [7, None]}
    assert [line[:38] for line in outcome["attention"]] == [
        "marks.csv, line 5: z_sample, NextStop:"
    ]
    assert grades(out)["z_sample"]["why_zero_eigenvalue"] == "2"
    assert (out / "marks.csv").read_bytes() == entered
