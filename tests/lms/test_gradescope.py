from datetime import UTC, datetime

import pytest

from grader.errors import UserError
from tests.lms import importers
from tests.lms.samples import CANVAS, MOODLE, by_id, download, listing, upload

METADATA = """\
---
submission_1:
  :submitters:
  - :name: Zoë Sample
    :sid: '0091'
    :email: zoe@example.edu
  - :name: Bo Demo
    :sid: 0144
    :email: bo@example.edu
  :created_at: 2026-03-09 16:05:44.000000000 -04:00
...
submission_2:
  :submitters:
  - :name: Cy Case
    :sid:
    :email: CY@example.edu
  :created_at: 2026-03-09 16:05:44.000000000 Z
submission_3:
  :submitters:
"""


def export(metadata=METADATA):
    files = {f"submission_{number}/hw{number}.py": "" for number in (1, 2, 3, 4)}
    files["submission_metadata.yml"] = metadata
    return {f"assignment_5_export/{name}": text for name, text in files.items()}


def test_every_submitter_gets_the_work_and_ownerless_folders_are_listed(tmp_path):
    found = download(tmp_path, export())
    assert found.lms == "Gradescope"
    assert listing(found) == {"0091": ["hw1.py"], "0144": ["hw1.py"], "CY@example.edu": ["hw2.py"]}
    assert by_id(found)["0144"].submitted == datetime(2026, 3, 9, 20, 5, 44, tzinfo=UTC)
    assert [sentence.split("'")[1] for sentence in found.unplaced] == [
        "submission_3",
        "submission_4",
    ]


def test_grades_go_to_another_systems_gradebook_by_id_or_address(tmp_path):
    grades = {"0091": 10, "0144": 5, "CY@example.edu": 1}
    canvas = upload(download(tmp_path, export(), CANVAS, column="Lab 3"), grades)
    assert importers.canvas(canvas.files["book.csv"]) == {"48213": 20, "48377": 10}
    moodle = importers.moodle(
        upload(download(tmp_path, export(), MOODLE), grades).files["book.csv"]
    )
    assert {key: grade for key, (grade, _) in moodle.items()} == {"301": 20, "302": 10, "303": 2}


@pytest.mark.parametrize("metadata", ["", "- a list", "a: [unclosed"])
def test_damaged_metadata_is_refused(tmp_path, metadata):
    with pytest.raises(UserError, match=r"submission_metadata\.yml"):
        download(tmp_path, export(metadata))
