from datetime import datetime

import pytest

from grader.errors import UserError
from tests.lms import importers
from tests.lms.samples import BRIGHTSPACE, by_id, download, listing, unzipped, upload


def folder(user, name, time="Mar 9, 2026 405 PM"):
    return f"{user}-204417 - {name} - {time}"


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Mar 9, 2026 1022 AM", "Mar 9, 2026 405 PM"),
        ("Mar 9, 2026 12:30 AM", "Mar 9, 2026 4:05 PM"),
        ("28 February, 2026 2359", "9 March, 2026 1605"),
        ("28 févr. 2026 23 h 59", "9 mars 2026 16 h 05"),
    ],
)
@pytest.mark.parametrize("joint", ["/", " - "])
def test_a_later_attempt_replaces_versions_and_keeps_other_files(tmp_path, earlier, later, joint):
    old, new = (folder(61, "Zoë Sample-Demo", time) + joint for time in (earlier, later))
    found = download(tmp_path, ["index.html", old + "hw.py", old + "aid.py", new + "hw (1).py"])
    assert (found.lms, found.unplaced) == ("Brightspace", [])
    assert listing(found) == {"61": ["aid.py", "hw (1).py"]}
    zoe = by_id(found)["61"]
    assert (zoe.name, zoe.submitted) == ("Zoë Sample-Demo", datetime(2026, 3, 9, 16, 5))


def test_attempts_that_cannot_be_ordered_need_a_person(tmp_path):
    names = [folder(61, "Bo Demo", day + ".2026 1605") + "/hw.py" for day in ("03.04", "04.03")]
    assert "which attempt is newest" in download(tmp_path, names).hand_ins[0].problem


@pytest.mark.parametrize(("rows", "users"), [(2, [62, 63]), (2, [62]), (1, [62, 63])])
def test_namesakes_get_their_own_feedback_and_no_guessed_grade(tmp_path, rows, users):
    book = BRIGHTSPACE + "#0999,#bdemo2,Demo,Bo,,#\n" * (rows - 1)
    names = [folder(user, "Bo Demo") + "/hw.py" for user in users]
    found = download(tmp_path, [*names, folder(61, "Sample, Zoë") + "/hw.py"], book)
    result = upload(found, {"61": 10, "62": 5, "63": 1})
    assert importers.brightspace(result.files["book.csv"]) == {"0091": 20}
    assert "namesakes" in result.attention[0]
    assert listing(found).keys().isdisjoint({"0144", "0999"})
    reports = importers.brightspace_feedback(unzipped(result.files["feedback.zip"]))
    assert reports == {str(user): f"html <{user}>\n✓" for user in [61, *users]}


def test_names_are_joined_in_another_code_page(tmp_path):
    book = BRIGHTSPACE.replace(",", ";").encode("cp1252")
    result = upload(download(tmp_path, [folder(61, "Zoë Sample") + "/hw.py"], book), {"61": 5})
    assert importers.brightspace(result.files["book.csv"], "Lab 3", ";", "cp1252") == {"0091": 10}


def test_an_internal_id_is_not_an_org_defined_id(tmp_path):
    found = download(tmp_path, [folder(144, "Cy Case") + "/hw.py"], BRIGHTSPACE.replace("#0", "#"))
    assert (by_id(found)["144"].name, by_id(found)["144-2"].name) == ("Cy Case", "Bo Demo")
    assert importers.brightspace(upload(found, {"144": 5}).files["book.csv"]) == {"150": 10}


def test_a_header_without_a_maximum_takes_the_score_and_says_so(tmp_path):
    book = BRIGHTSPACE.replace(" <Numeric MaxPoints:20 Weight:5 Category:Labs>", "")
    result = upload(download(tmp_path, [folder(62, "Bo Demo") + "/hw.py"], book), {"62": 5})
    assert importers.brightspace(result.files["book.csv"]) == {"0144": 5}
    assert "out of 10" in result.remarks[-1]


def test_a_totals_row_is_no_student(tmp_path):
    found = download(tmp_path, [folder(62, "Bo Demo") + "/hw.py"], BRIGHTSPACE + "Total,,,,3,\n")
    assert listing(found).keys() == {"0091", "62", "0150", "0170", "0180"}


def test_an_export_without_names_is_refused(tmp_path):
    book = "OrgDefinedId,Lab 3 Points Grade,End-of-Line Indicator\n#0144,,#\n"
    with pytest.raises(UserError, match="Last Name and First Name"):
        download(tmp_path, [folder(62, "Bo Demo") + "/hw.py"], book)
