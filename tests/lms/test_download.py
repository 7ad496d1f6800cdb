import zipfile

import pytest

from grader.errors import UserError
from grader.lms import read_download
from tests.lms import importers
from tests.lms.samples import (
    BLACKBOARD,
    CANVAS,
    MOODLE,
    attempt,
    download,
    listing,
    upload,
    zipped,
)

DOWNLOADS = {
    "Canvas": ["a_101_9001_hw.py", "b_102_9002_hw.py"],
    "Moodle": [f"A_{user}_assignsubmission_file/hw.py" for user in (101, 102)],
    "Blackboard": [f"Lab_{user}_attempt_2026-03-09-16-05-44_hw.py" for user in (101, 102)],
    "Brightspace": [f"{user}-5 - A - Mar 9, 2026 405 PM/hw.py" for user in (101, 102)],
}


@pytest.mark.parametrize("lms", DOWNLOADS)
@pytest.mark.parametrize("wrapper", ["", "Downloads/week 3/"])
def test_downloads_are_recognised_zipped_or_unpacked_among_strays(tmp_path, lms, wrapper):
    names = [wrapper + name for name in [*DOWNLOADS[lms], "solution.py"]] + ["notes.txt"]
    source = zipped(tmp_path / "download.zip", names)
    with zipfile.ZipFile(source) as archive:
        archive.extractall(tmp_path / "unpacked")
    for found in (read_download(path, points=1) for path in (source, tmp_path / "unpacked")):
        assert (found.lms, listing(found)) == (lms, {"101": ["hw.py"], "102": ["hw.py"]})
        assert {s.split("'")[1] for s in found.unplaced} == {"notes.txt", wrapper + "solution.py"}


@pytest.mark.parametrize(
    "names",
    [
        ["hw_1_1001_ann.py", "hw_1_1002_ben.py"],
        ["ann_2026_11_hw.py", "ben_2026_12_hw.py"],
        ["ann_1001_2026_hw.py", "ben_1002_2026_hw.py"],
        ["ann_2026_03_09.py", "ben_2026_03_10.py"],
        ["anon_001.py", "anon_002.py"],
        ["ann.py", "ben/ben_48377_9002_hw.py"],
        ["ann.py", "ben.py", "Cy_303_assignsubmission_file/hw.py"],
        ["submission_1/hw.py", "submission_2/hw.py"],
        ["hw_1_ann_2026-03-09-16-05-44_a.py", "hw_1_ben_2026-03-09-16-05-45_a.py"],
    ],
)
def test_plain_folders_are_not_mistaken(tmp_path, names):
    found = download(tmp_path, names)
    assert (found.lms, len(found.hand_ins)) == ("", len(names))


def test_an_entry_that_leaves_the_archive_is_listed(tmp_path):
    found = download(tmp_path, [*DOWNLOADS["Canvas"], "../c_103_9003_hw.py"])
    assert listing(found).keys() == {"101", "102"}
    assert "c_103_9003_hw.py" in found.unplaced[0]


def test_a_plain_folder_is_matched_by_any_id_kept_as_text(tmp_path):
    names = ["0091.py", "BDemo/hw.py", "150.py", "0170.py", "emodel.py"]
    found = download(tmp_path, names, CANVAS, column="Lab 3")
    result = upload(found, {hand_in.student: 5 for hand_in in found.hand_ins if hand_in.files})
    assert importers.canvas(result.files["book.csv"]) == {"48213": 10, "48377": 10}
    assert [line.rpartition(": ")[2] for line in result.attention] == ["0170; emodel.", "150."]


def test_a_student_number_is_not_taken_for_an_internal_id(tmp_path):
    found = download(tmp_path, ["0091.py", "0144.py", "48400.py"], CANVAS, column="Lab 3")
    result = upload(found, {"0091": 1, "0144": 2, "48400": 3})
    assert importers.canvas(result.files["book.csv"]) == {"48213": 2, "48377": 4}


def test_a_gradebook_among_the_hand_ins_is_no_student(tmp_path):
    (tmp_path / "301.py").touch()
    (tmp_path / "book.csv").write_bytes(MOODLE.encode())
    found = read_download(tmp_path, gradebook=tmp_path / "book.csv", points=1)
    assert listing(found) == {"301": ["301.py"], "302": [], "303": [], "305": [], "306": []}


@pytest.mark.parametrize(
    "choice",
    [{"column": "lab3"}, {"column": "77120"}, {"column": "Lab 3 (77120)"}, {"title": "lab3"}],
)
def test_ways_to_name_the_column(tmp_path, choice):
    result = upload(download(tmp_path, ["48213.py"], CANVAS, **choice), {"48213": 10})
    assert importers.canvas(result.files["book.csv"]) == {"48213": 20}


@pytest.mark.parametrize(
    ("book", "options", "message"),
    [
        (CANVAS, {}, "several grade columns. Choose with --column: 'Lab 2', 'Lab 3'"),
        (CANVAS, {"column": "Lab"}, "no single column 'Lab'.*'Lab 2', 'Lab 3'"),
        (CANVAS.replace("Lab 2", "Lab 3"), {"column": "Lab 3"}, r"'Lab 3 \(77001\)', 'Lab 3 \("),
        (CANVAS, {"column": "Lab 3", "points": 0}, "0 points cannot be scaled to the 20"),
        (CANVAS.replace("20.00", "0"), {"column": "Lab 3"}, "10 points cannot be scaled to the 0"),
        (CANVAS[: CANVAS.index('"Sample')], {}, "lists no students"),
        (BLACKBOARD, {}, "is from Canvas, but .* is from Blackboard"),
        ("name,mark\nann,3\n", {}, "is not a grade export"),
        (None, {"column": "Lab 3"}, "needs --gradebook"),
    ],
)
def test_an_unusable_gradebook_is_refused_before_grading(tmp_path, book, options, message):
    with pytest.raises(UserError, match=message):
        download(tmp_path, DOWNLOADS["Canvas"], book, **options)


def test_leading_zeros_tell_two_students_apart(tmp_path):
    found = download(tmp_path, attempt("007", "Bo Demo", {"hw.py": ""}), BLACKBOARD)
    assert (listing(found)["007"], listing(found)["7"]) == (["hw.py"], [])
