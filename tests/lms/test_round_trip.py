"""Download and gradebook in, upload files out, read back as each LMS would."""

import re

import pytest

from tests.lms import importers
from tests.lms.samples import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, attempt, unzipped, zipped

RIGHT = """\
import numpy as np
def ridge(Z, y, lam):
    return np.linalg.solve(Z.T @ Z + lam * np.eye(Z.shape[1]), Z.T @ y)
"""
WRONG = "def ridge(Z, y, lam):\n    raise KeyError(lam)\n"
TRUNCATED = '{"cells": ['


@pytest.fixture
def grade(cli, tmp_path):
    """Run the command, and give what it printed and the files to upload."""

    def run(files, book, *options, name="book.csv", status=1):
        (tmp_path / name).write_bytes(book)
        source, output = zipped(tmp_path / "download.zip", files), tmp_path / "out"
        options = ("--seed", 1, "--gradebook", tmp_path / name, *options)
        done = cli("grade", "ridge", source, "-o", output, *options, status=status)
        uploads = {path.name: path.read_bytes() for path in output.glob("upload/*")}
        return done.stdout + done.stderr, uploads

    return run


def test_canvas(grade, grades, tmp_path):
    files = {
        "samplezoë_48213_9001_hw-1.py": RIGHT,
        "demobo_LATE_48377_9002_hw.py": WRONG,
        "casecy_48400_9003_hw.ipynb": TRUNCATED,
        "trialdi_48411_9004_hw.py": RIGHT,
        "modeled_48422_9005_hw.py": RIGHT,
        "outsider_50000_9006_hw.py": RIGHT,
        "stray.txt": "",
    }
    printed, uploads = grade(files, CANVAS.encode(), status=2)
    assert ("--column: 'Lab 2', 'Lab 3'" in printed, uploads) == (True, {})

    printed, uploads = grade(files, CANVAS.encode(), "--column", "Lab 3")
    assert importers.canvas(uploads["book.csv"]) == {"48213": 20, "48377": 0}
    assert importers.canvas(uploads["book.csv"], "77001") == {"48213": 9.5, "48377": 7}
    comments = importers.canvas_feedback(unzipped(uploads["feedback.zip"]))
    assert comments.keys() == {("48213", "9001"), ("48377", "9002"), ("50000", "9006")}
    assert [user for (user, _), t in comments.items() if re.search("48377|Demo", t)] == ["48377"]
    for listed in ("stray.txt", "48400", "48411", "48422", "48433", "50000", "Re-Upload"):
        assert listed in printed
    rows = grades(tmp_path / "out")
    assert (rows["48400"]["status"], rows["48433"]["status"]) == ("review", "missing")
    assert "48999" not in rows

    _, uploads = grade(files, CANVAS.encode(), "--column", "Lab 3", "--replace-grades")
    assert importers.canvas(uploads["book.csv"]) == {"48213": 20, "48377": 0, "48422": 20}


def test_moodle(grade):
    files = {
        "Zoë Sample_301_assignsubmission_file/hw.py": RIGHT,
        "Bo Demo_302_assignsubmission_file/hw.py": WRONG,
        "Cy Case_303_assignsubmission_onlinetext/onlinetext.html": "<p>Sorry</p>",
        "Ed Model_305_assignsubmission_file/hw.py": RIGHT,
    }
    _, uploads = grade(files, MOODLE.encode())
    stored = importers.moodle(uploads["book.csv"])
    assert stored == {"301": (20, "<p>See me, please</p>"), "302": (0, "")}
    reports = importers.moodle_feedback(unzipped(uploads["feedback.zip"]))
    assert {key: "Zoë Sample" in page for key, page in reports.items()} == {
        "301": True,
        "302": False,
    }


def test_blackboard(grade):
    files = attempt("z_sample", "Zoë Sample", {"hw.py": WRONG}, "2026-03-01-10-00-00")
    files |= attempt("z_sample", "Zoë Sample", {"hw.py": RIGHT})
    files |= attempt("007", "Bo Demo", {"hw.py": WRONG})
    book = BLACKBOARD.replace('","', '"\t"').encode("utf-16")
    _, uploads = grade(files, book, name="gc.xls", status=0)
    assert list(uploads) == ["gc.xls"]
    stored = importers.blackboard(uploads["gc.xls"])
    assert stored.keys() == {"z_sample", "007"}
    assert stored["z_sample"] == (20, "", "See me")
    assert stored["007"][:2] == (0, "private")
    assert re.fullmatch("<pre>.*(007|Bo Demo).*</pre>", stored["007"][2])


def test_brightspace(grade):
    files = {
        "index.html": "<table></table>",
        "61-5 - Zoë Sample - Mar 9, 2026 1022 AM/hw.py": WRONG,
        "61-5 - Zoë Sample - Mar 9, 2026 405 PM/hw.py": RIGHT,
        "62-5 - Bo Demo - Mar 9, 2026 405 PM/hw.py": WRONG,
        "63-5 - Cy Case - Mar 9, 2026 405 PM/hw.py": RIGHT,
    }
    printed, uploads = grade(files, (BRIGHTSPACE + "#0999,#ccase2,Case,Cy,,#\n").encode())
    assert importers.brightspace(uploads["book.csv"]) == {"0091": 20, "0144": 0}
    assert "namesakes" in printed
    reports = importers.brightspace_feedback(unzipped(uploads["feedback.zip"]))
    assert reports.keys() == {"61", "62", "63"}
    assert "Bo Demo" in reports["62"]
