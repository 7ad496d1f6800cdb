from datetime import datetime

import pytest

from grader.errors import UserError
from tests.lms import importers
from tests.lms.samples import MOODLE, by_id, download, listing, unzipped, upload

ZOE = "Zoë Sample_301_assignsubmission_file/hw.py"
TEAMS = """\
Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 301,Zoë Sample,,Team 7,,20.00,-,
Participant 302,Bo Demo,,Team 7,,20.00,-,
Participant 303,Cy Case,,Team 8,,20.00,-,
Participant 304,Di Trial,,Default group,,20.00,-,
"""


@pytest.mark.parametrize("tail", ["/", "_/", "_"])
def test_each_release_gets_feedback_in_its_own_form(tmp_path, tail):
    start = f"Zoë Sample_301_assignsubmission_file{tail}"
    text = "Bo Demo_302_assignsubmission_onlinetext/onlinetext.html"
    found = download(tmp_path, [start + "my_hw.py", start + "data.csv", text], MOODLE)
    assert (found.lms, listing(found)["301"]) == ("Moodle", ["data.csv", "my_hw.py"])
    assert "no file" in by_id(found)["302"].problem
    assert list(unzipped(upload(found, {"301": 1}).files["feedback.zip"])) == [
        start + "feedback.html"
    ]


def test_the_worksheet_tells_time_and_lateness(tmp_path):
    people = by_id(download(tmp_path, [ZOE, "Bo Demo_302_assignsubmission_file/hw.py"], MOODLE))
    assert (people["301"].late, people["301"].submitted) == (True, datetime(2026, 3, 9, 16, 5))
    assert (people["302"].late, people["302"].submitted) == (False, None)


def test_a_group_id_is_never_taken_for_a_participant(tmp_path):
    names = ["Team 7_303_assignsubmission_file/hw.py", "Team 9_304_assignsubmission_file/hw.py"]
    found = download(tmp_path, [*names, "Default group_assignsubmission_file/own.py"], TEAMS)
    assert listing(found) == {
        **{"301": ["hw.py"], "302": ["hw.py"], "303": [], "304": ["own.py"], "304-2": ["hw.py"]}
    }
    result = upload(found, {"301": 5, "302": 5, "304": 1, "304-2": 10})
    stored = importers.moodle(result.files["book.csv"])
    assert stored == {"301": (10, ""), "302": (10, ""), "304": (2, "")}
    assert result.attention == ["Not exported (not in the gradebook): Team 9 (304-2)."]
    assert importers.moodle_feedback(unzipped(result.files["feedback.zip"])).keys() == {
        "303",
        "304",
    }


@pytest.mark.parametrize(
    ("labels", "exported"),
    [
        (["Team 7_301", "Team 8_302"], set()),
        (["Participant_301", "Participant_302"], {"301", "302"}),
        (["Sample, Z._301", "Bo Demo_302", "New Name_303"], {"301", "302", "303"}),
    ],
)
def test_numbers_count_only_if_the_labels_bear_them_out(tmp_path, labels, exported):
    found = download(tmp_path, [f"{label}_assignsubmission_file/hw.py" for label in labels], MOODLE)
    result = upload(found, {hand_in.student: 5 for hand_in in found.hand_ins if hand_in.files})
    assert importers.moodle(result.files["book.csv"]).keys() == exported
    assert bool(result.attention) == (not exported)


def test_older_releases_give_each_member_a_copy(tmp_path):
    found = download(tmp_path, ["Team 8-Cy Case_303_assignsubmission_file_/hw.py"], TEAMS)
    assert importers.moodle(upload(found, {"303": 5}).files["book.csv"]) == {"303": (10, "")}


@pytest.mark.parametrize(
    ("header", "prefix"),
    [
        (
            "ID;Status;Bewertung;Bestwertung;Geändert (Abgabe);Geändert (Bewertung);Text",
            "Teilnehmer/in",
        ),
        (
            "Tunniste;Tila;Arvosana;Maksimi;Muokattu (palautus);Muokattu (arvosana);Teksti",
            "Osallistuja ",
        ),
    ],
)
def test_translated_anonymous_worksheets(tmp_path, header, prefix):
    book = f"{header}\n{prefix}301;ok;;20,00;-;-;gut\n{prefix}302;ok;20,00;20,00;-;-;\n"
    name = f"{prefix.strip().replace('/', '')}_301_assignsubmission_file/hw.py"
    result = upload(download(tmp_path, [name], book), {"301": 8.75})
    words = [header.split(";")[i] for i in (0, 2, 5, 6)]
    stored = importers.moodle(result.files["book.csv"], ";", words=words, prefix=len(prefix))
    assert stored == {"301": (17.5, "gut")}
    assert "semicolon" in result.steps[0]


def test_another_code_page_is_kept_byte_for_byte(tmp_path):
    book = MOODLE[1:].replace("please", "Zoë\\").encode("cp1252")
    found = download(tmp_path, [ZOE], book)
    assert by_id(found)["301"].name == "Zoë Sample"
    stored = importers.moodle(upload(found, {"301": 10}).files["book.csv"], encoding="cp1252")
    assert stored == {"301": (20, "<p>See me, Zoë\\</p>")}


def test_a_locked_grade_is_listed(tmp_path):
    result = upload(
        download(tmp_path, [ZOE], MOODLE.replace("Yes", "No")), {"301": 10}, replace=True
    )
    assert (result.exported, "locked" in result.attention[0]) == (0, True)


def test_a_scale_is_refused(tmp_path):
    with pytest.raises(UserError, match="not a scale"):
        download(tmp_path, [ZOE], MOODLE.replace("Maximum grade", "Scale").replace("20.00", "Pass"))


def test_a_late_policy_needs_the_worksheet(tmp_path, write, cli):
    late = "exercises = ['ridge']\n[late]\npercent = 10"
    write(tmp_path, {"a.toml": late, f"class/{ZOE}": "ridge = None"})
    assert (
        "--gradebook" in cli("grade", "a.toml", "class", "-o", "o", cwd=tmp_path, status=2).stderr
    )
