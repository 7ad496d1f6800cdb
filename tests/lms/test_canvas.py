import pytest

from grader.errors import UserError
from tests.lms import importers
from tests.lms.samples import CANVAS, by_id, download, listing, unzipped, upload

ZOE, BO = "samplezoë_48213_9001_hw.py", "demobo_LATE_48377_9002_hw.py"


def test_every_form_of_name_is_read(tmp_path):
    names = [ZOE, BO, "case--cy-late_48400_9003_2_hw.py", "Team_7_48422_9004_hw.py"]
    names += ["7_48433_9005_linked.py", "trialdi_48411_text.html", "LATE_anon_q7RxT_9006_hw.py"]
    found = download(tmp_path, names)
    assert found.lms == "Canvas"
    assert listing(found) == {
        **{user: ["hw.py"] for user in ("48213", "48377", "48422", "q7RxT")},
        **{"48400": ["2_hw.py"], "48433": ["linked.py"], "48411": []},
    }
    assert {h.student for h in found.hand_ins if h.late} == {"48377", "48400", "q7RxT"}
    assert [h.student for h in found.hand_ins if h.problem] == ["48411"]


def test_a_file_name_cannot_pose_as_another_student(tmp_path):
    names = [BO, "outsider_555_9100_48213_9001_hw.py", "other_55555_48213_9001_hw.py"]
    found = download(tmp_path, names, CANVAS, column="Lab 3")
    assert listing(found)["48213"] == []
    result = upload(found, {"555": 10, "55555": 10, "48377": 5})
    assert importers.canvas(result.files["book.csv"]) == {"48377": 10}
    assert result.attention == [
        "Not exported (not in the gradebook): outsider (555); other (55555)."
    ]


def test_resubmission_suffixes_are_undone_for_imports_and_data(tmp_path):
    names = ["hw-2.ipynb", "helpers-1.py", "fold-1.csv", "part-1.py", "part-2.py"]
    found = download(tmp_path, [BO, *(f"z_48213_{i}_{n}" for i, n in enumerate(names, 9100))])
    expected = ["fold-1.csv", "fold.csv", "helpers.py", "hw.ipynb", "part-1.py", "part-2.py"]
    assert listing(found)["48213"] == expected


def test_a_group_is_graded_through_the_member_that_canvas_names(tmp_path):
    found = download(
        tmp_path, ["Team_7_48213_9001_hw.py", "7_48377_9002_x_link.py"], CANVAS, column="Lab 3"
    )
    result = upload(found, {"48213": 10, "48377": 1})
    assert importers.canvas(result.files["book.csv"]) == {"48213": 20, "48377": 2}
    comments = importers.canvas_feedback(unzipped(result.files["feedback.zip"]))
    assert comments.keys() == {("48213", "9001"), ("48377", "9002")}
    assert any("'Team 7'" in remark for remark in result.remarks)


def test_anonymous_work_gets_feedback_but_no_row(tmp_path):
    found = download(
        tmp_path, ["anon_q7RxT_9001_hw.py", "anon_q7rXt_9002_hw.py"], CANVAS, column="Lab 3"
    )
    assert listing(found).keys() == {"q7RxT", "q7rXt"}
    result = upload(found, {"q7RxT": 10, "q7rXt": 5})
    assert result.exported == 0
    assert "anonymously" in result.attention[0]
    comments = importers.canvas_feedback(unzipped(result.files["feedback.zip"]))
    assert comments["q7rXt", "9002"] == "txt <q7rXt>\n✓"


@pytest.mark.parametrize(
    "book",
    [
        CANVAS.replace(",", ";").replace("; ", ", ").replace(".", ",").encode("utf-8-sig"),
        CANVAS.replace(",", "\t").encode("utf-16"),
        CANVAS.encode("cp1252"),
        CANVAS.replace("48213", "48213.0").replace("(77120)", "（77120）"),
        "My class\n\n" + CANVAS.lower() + ",,,,,,,,\n",
    ],
)
def test_a_gradebook_saved_again_still_imports(tmp_path, book):
    found = download(tmp_path, [ZOE, BO], book, column="Lab 3")
    assert listing(found).keys() == {"48213", "48377", "48400", "48422", "48433"}
    result = upload(found, {"48213": 8.75, "48377": 0})
    assert importers.canvas(result.files["book.csv"]) == {"48213": 17.5, "48377": 0}
    assert importers.canvas(result.files["book.csv"], "77001") == {"48213": 9.5, "48377": 7}


def test_names_come_from_the_roster(tmp_path):
    book = "LastName,FirstName,ID,Section,Lab (1)\nPoints Possible,,,,5\nSample,Zoë,48213,A,\n"
    assert by_id(download(tmp_path, [ZOE], book))["48213"].name == "Sample, Zoë"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("48377", "4.8E+04", "line 5: '4.8E.04' is not a Canvas id"),
        ("48377", "48213", "line 5: the id '48213' is also on line 4"),
        ("Points Possible", "", "no 'Points Possible' row"),
        ("20.00", "#REF!", "'Lab 3' has '#REF!' as its points"),
    ],
)
def test_a_damaged_gradebook_is_refused(tmp_path, old, new, message):
    with pytest.raises(UserError, match=message):
        download(tmp_path, [ZOE], CANVAS.replace(old, new), column="Lab 3")
