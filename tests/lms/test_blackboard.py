from datetime import datetime

import pytest

from grader.errors import UserError
from tests.lms import importers
from tests.lms.samples import BLACKBOARD, attempt, by_id, download, listing, upload

ZOE = attempt("z_sample", "Zoë Sample", {"hw.py": "new"})
BO = attempt("007", "Bo Demo", {"hw#1.py": "bo"}, word="poging")


def test_the_newest_attempt_is_taken_under_its_true_names(tmp_path):
    old = attempt("z_sample", "Zoë Sample", {"hw.py": "old", "x.py": ""}, "2026-03-08-23-00-00")
    found = download(tmp_path, ZOE | old | BO)
    assert (found.lms, listing(found)) == (
        "Blackboard",
        {"z_sample": ["hw.py"], "007": ["hw#1.py"]},
    )
    zoe = by_id(found)["z_sample"]
    assert (zoe.name, zoe.submitted) == ("Zoë Sample", datetime(2026, 3, 9, 16, 5, 44))
    assert zoe.files["hw.py"].read() == b"new"


def test_a_comment_cannot_claim_another_students_file(tmp_path):
    forged = f"Name: Zoë (z_sample)\nFiles:\n\tOriginal filename: a.py\n\tFilename: {[*ZOE][1]}"
    found = download(tmp_path, ZOE | attempt("7", "Cy (z_sample)", {"b.py": ""}, comment=forged))
    assert listing(found) == {"z_sample": ["hw.py"], "7": ["b.py"]}


def test_an_empty_last_attempt_or_a_lost_file_needs_a_person(tmp_path):
    empty = attempt("z_sample", "Zoë Sample", {}, "2026-03-10-00-00-00")
    people = by_id(download(tmp_path, ZOE | empty | dict([next(iter(BO.items()))])))
    assert "no file" in people["z_sample"].problem
    assert "lacks a file" in people["007"].problem


def test_receipts_may_have_been_deleted(tmp_path):
    names = [name for name in ZOE | BO if not name.endswith(".txt")]
    assert listing(download(tmp_path, names)) == {"z_sample": ["hw.py"], "007": ["hw231.py"]}


def test_the_title_picks_the_column_of_a_translated_tab_file(tmp_path):
    header = ["Apellidos", "Nombre", "Usuario", "ID", "Total [Puntos: hasta 1,250 Puntuación] |1"]
    header += ["Lab_2 [Puntos: 5 Puntuación] |2", "Lab_3 [Puntos: 1,000 Puntuación] |550912"]
    rows = [header, ["Demo", "Bo", "007", "", "", "4", ""], ["Case", "Cy", "7", "", "", "", ""]]
    book = "".join("\t".join(row) + "\r\n" for row in rows).encode("utf-16")
    result = upload(download(tmp_path, BO, book), {"007": 5})
    stored = importers.blackboard(result.files["book.csv"], key="Usuario")
    assert stored == {"007": (500, None, None)}
    assert list(result.files) == ["book.csv"]


def test_the_report_fills_only_an_empty_feedback_cell(tmp_path):
    result = upload(download(tmp_path, ZOE | BO, BLACKBOARD), {"z_sample": 10, "007": 5})
    assert importers.blackboard(result.files["book.csv"]) == {
        "z_sample": (20, "", "See me"),
        "007": (10, "private", "<pre>txt &lt;007&gt;<br>&#10003;</pre>"),
    }


@pytest.mark.parametrize("kind", ["Percentage", "Letter", "Complete/Incomplete"])
def test_a_column_that_does_not_show_points_is_refused(tmp_path, kind):
    with pytest.raises(UserError, match="does not show points"):
        download(tmp_path, ZOE, BLACKBOARD.replace("Score", kind))
