import io
import zipfile

import pytest

from tests.lms import importers
from tests.lms.samples import CANVAS, download, unzipped, upload

USERS = ("48213", "48377", "48411", "48422")


def canvas(tmp_path, book=CANVAS, points=10):
    labels = ("samplezoë", "demobo", "trialdi", "modeled")
    names = [f"{label}_{user}_9{user}_hw.py" for label, user in zip(labels, USERS, strict=True)]
    return download(tmp_path, names, book, points, column="Lab 3")


def stored(result):
    return importers.canvas(result.files["book.csv"])


def test_only_new_grades_are_written(tmp_path):
    result = upload(canvas(tmp_path), {"48213": 0, "48377": None, "48411": 9, "48422": 9})
    assert (stored(result), result.exported) == ({"48213": 0}, 1)
    assert result.attention == [
        "Model, Ed (48422) earned 18 but was not exported: the gradebook already has 3.00, "
        "which --replace-grades would replace."
    ]
    assert result.remarks == [
        "Trial, Di (48411) is excused, which stays so.",
        "No submission: Case, Cy (48400); Absent, Flo (48433).",
    ]
    assert list(unzipped(result.files["feedback.zip"])) == ["samplezoë_48213_948213_feedback.txt"]


def test_replacing_spares_excusals_and_grades_under_review(tmp_path):
    result = upload(canvas(tmp_path), {"48411": 9, "48422": 9}, replace=True)
    assert (stored(result), result.attention) == ({"48422": 18}, [])
    assert stored(upload(canvas(tmp_path), {"48422": None}, replace=True)) == {}


def test_the_same_grade_needs_nobody(tmp_path):
    result = upload(canvas(tmp_path), {"48422": 1.5})
    assert (stored(result), result.attention) == ({}, [])


@pytest.mark.parametrize(
    ("score", "points", "maximum", "grade"),
    [
        (sum([3 / 7] * 7), 3, "3", 3),
        (1, 3, "20", 6.67),
        (0.125, 10, "10", 0.13),
        (0, 0, "0", 0),
        (10, 10, "6.6667", 6.6667),
        (10, 10, '"1,000.00"', 1000),
    ],
)
def test_grades_are_scaled_to_the_column(tmp_path, score, points, maximum, grade):
    found = canvas(tmp_path, CANVAS.replace("20.00", maximum), points)
    assert stored(upload(found, {"48213": score})) == {"48213": grade}


def test_the_archive_does_not_depend_on_the_clock(tmp_path):
    content = upload(canvas(tmp_path), {"48213": 1, "48377": 2}).files["feedback.zip"]
    dates = [info.date_time for info in zipfile.ZipFile(io.BytesIO(content)).infolist()]
    assert dates == [(1980, 1, 1, 0, 0, 0)] * 2
