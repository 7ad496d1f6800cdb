"""The marks file against real results of the course that `grader new` makes."""

from dataclasses import dataclass
from pathlib import Path

import pytest
from msgspec.structs import replace

from grader.cases.record import Cases, read_cases
from grader.course.assignment import LatePolicy
from grader.errors import UserError
from grader.results.record import Override, read_result
from grader.submissions.handin import HandIn
from grader.term.entries import applied, stamp
from grader.term.marks import Marks

HEADER = "student,item,value,max,comment,reason,stamp\n"
CODE = "import statistics\ngeometric_mean = statistics.geometric_mean\n"
STUDENTS = ("ada", "007", "=1+1", "zoë", "123456789012345")


@pytest.fixture(scope="module")
def graded(tmp_path_factory, cli, write):
    folder = tmp_path_factory.mktemp("marks")
    cli("new", folder, status=0)
    files = {f"class/{s}.py": f"{CODE}why_logarithms = 'Overflow.'" for s in STUDENTS}
    work = write(tmp_path_factory.mktemp("work"), files | {"class/pdf.pdf": "%PDF-"})
    cli("grade", "homework1", work / "class", "-o", "out", "-j1", cwd=folder, status=1)
    results = [read_result(path.read_bytes()) for path in folder.glob("out/results/*")]
    return read_cases(folder / "out/.grader/cases"), {result.student: result for result in results}


@dataclass
class Class:
    """Applies a marks file to the machine's results, as `grade` does."""

    folder: Path
    cases: Cases
    machine: dict

    def enter(self, content=None):
        if content is not None:
            data = content if isinstance(content, bytes) else (HEADER + content).encode()
            (self.folder / "marks.csv").write_bytes(data)
        hand_ins = [HandIn(student, f"Sample {student}", late=True) for student in self.machine]
        marks = Marks(self.folder, self.folder / "stamps", self.cases, hand_ins, self.machine.get)
        self.results = {s: applied(marks.of(s), result) for s, result in self.machine.items()}
        for result in self.results.values():
            marks.add(result)
        self.remarks, self.faults = list(marks.finish()), marks.faults()
        return {s: r.score for s, r in self.results.items() if r.score is not None}

    def resubmit(self, student, answer=None):
        result = self.machine[student]
        code, written = result.exercises
        self.machine[student] = replace(
            result,
            exercises=[code, replace(written, answer=answer or written.answer)],
            provenance=replace(result.provenance, submission=result.provenance.submission + "+"),
        )


@pytest.fixture
def class_(graded, tmp_path):
    return Class(tmp_path, graded[0], dict(graded[1]))


def test_marks_overrides_and_decisions(class_):
    scores = class_.enter(
        'ada,why_logarithms,2.5,,"Say more,\nplease",,\n'
        "ada,geometric_mean,1,,,Copied,\n"
        "pdf,Total,7,10,Send code next time,Marked on paper,\n"
        "# ada,total,0,,,Withdrawn,\n"
    )
    assert (scores, class_.faults) == ({"ada": 3.5, "pdf": 7}, [])
    code, written = class_.results["ada"].exercises
    assert (code.override, written.comment) == (Override("Copied", 6), "Say more,\nplease")
    assert class_.results["pdf"].override == Override("Marked on paper", None)


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("adda,extension,1,,,Why,", "Until then 'ada' has no grade"),
        ("ada,geometric_maen,1,,,Why,", "Did you mean 'geometric_mean'?"),
        ("ada,geometric_mean,6.5,,,Why,", "not a plain number from 0 to 6"),
        ("ada,geometric_mean,-1,,,Why,", "not a plain number"),
        ("ada,geometric_mean,03-Apr,,,Why,", "not a plain number"),
        ("ada,geometric_mean,nan,,,Why,", "not a plain number"),
        ("ada,geometric_mean,1,,,,", "needs a reason"),
        ("ada,extension,1,,,,", "needs a reason"),
        ("ada,geometric_mean,,,,Why,", "value is missing"),
        ("ada,geometric_mean,2,3,,Why,", "now out of 6"),
        ("ada,why_logarithms,3,,,,", "a different value"),
        ("ada,days late,2,,,Why,", "no [late] table"),
        ("ada,total,3,,,Why,v00000000", "has since been replaced"),
    ],
)
def test_a_bad_row_is_named_and_blanks_only_its_student(class_, row, fault):
    scores = class_.enter(f"007,why_logarithms,1,,,,\nada,why_logarithms,4,,,,\n{row}\n")
    assert scores == {"007": 7}
    assert class_.faults[-1].startswith("marks.csv, line 4: ")
    assert fault in class_.faults[-1]


@pytest.mark.parametrize("who", ["adda", "Sample ada", "someone@example.edu", ""])
def test_a_mistyped_id_stops_the_run(class_, who):
    with pytest.raises(UserError, match=f"line 2: there is no student '{who}'"):
        class_.enter(f"{who},total,1,,,Why,")


def test_the_rows_of_a_student_who_left_are_kept_and_reported(class_):
    class_.enter("ada,total,1,,,Why,\npdf,total,2,,,Why,\n")
    del class_.machine["ada"]
    assert class_.enter() == {"pdf": 2}
    assert "line 2: there is no student 'ada'" in class_.faults[0]


def test_an_override_is_flagged_once_its_file_is_replaced(class_):
    rows = "ada,why_logarithms,4,,,,\nada,geometric_mean,1,,,Copied,"
    assert class_.enter(rows) == {"ada": 5}
    class_.resubmit("ada")
    assert class_.enter() == {}
    (fault,) = class_.faults
    assert fault.startswith("marks.csv, line 3: ada, geometric_mean: it was made for work that")
    assert class_.enter(rows + fault.split()[-1].rstrip(".")) == {"ada": 5}


def test_a_mark_lasts_as_long_as_the_answer_does(class_):
    old = f"ada,why_logarithms,4,4,,,{stamp(class_.machine['ada'], 'why_logarithms')}\n"
    class_.resubmit("ada")
    assert class_.enter(old) == {"ada": 10}
    class_.resubmit("ada", "Another answer.")
    assert class_.enter() == {}
    assert len(class_.faults) == 1
    text = (class_.folder / "marks.csv").read_text()
    assert class_.enter(text.replace("ada,why_logarithms,,", "ada,why_logarithms,1,").encode())
    assert (class_.results["ada"].score, class_.faults) == (7, [])


@pytest.mark.parametrize(
    ("encoding", "delimiter", "newline"),
    [("utf-8-sig", ",", "\r\n"), ("cp1252", ";", "\r\n"), ("utf-16", "\t", "\n")],
)
def test_a_spreadsheet_may_save_the_file_its_own_way(class_, encoding, delimiter, newline):
    path = class_.folder / "marks.csv"
    class_.enter()
    text = path.read_text(encoding="utf-8-sig")
    assert "\n'=1+1," in text
    saved = {"007": "7", "'=1+1": "=1+1", "123456789012345": "1.23457E+14"}
    rows = [line.split(",") for line in text.splitlines() if line[:3] not in ("ada", "pdf")]
    for row in rows[1:]:
        row[0], row[3] = saved.get(row[0], row[0]), "1.5" if delimiter == "," else "1,5"
    lines = ["Homework 1", *(delimiter.join(["", *reversed(row)]) for row in rows)]
    content = newline.join(lines).encode(encoding)

    assert class_.enter(content) == dict.fromkeys(STUDENTS[1:], 7.5)
    grown = path.read_bytes()
    assert grown.startswith(content)
    added = grown.decode(encoding).splitlines()[-1].split(delimiter)
    mark = stamp(class_.machine["ada"], "why_logarithms")
    assert added == ["", mark, "", "", "4", "", "why_logarithms", "", "ada"]
    class_.enter()
    assert (path.read_bytes(), class_.faults) == (grown, [])


def test_an_id_that_lost_its_zeros_is_never_given_to_another_student(class_):
    class_.machine["7"] = replace(class_.machine["007"], student="7")
    assert class_.enter("7,why_logarithms,1,,,,") == {}
    assert "more than one student" in class_.faults[0]
    mark = stamp(class_.machine["007"], "why_logarithms")
    assert class_.enter(f"7,why_logarithms,1,,,,{mark}") == {"007": 7}


def test_a_late_mark_without_a_time_gets_a_row_for_the_days(class_):
    assignment = replace(class_.cases.assignment, late=LatePolicy(percent_per_day=10))
    class_.cases = replace(class_.cases, assignment=assignment)
    assert class_.enter("ada,why_logarithms,4,,,,\n") == {}
    text = (class_.folder / "marks.csv").read_text()
    assert class_.enter(text.replace("ada,days late,,,,", "ada,days late,2,,,LMS").encode()) == {
        "ada": 8
    }


def test_markers_may_keep_a_file_each(class_):
    (class_.folder / "marks-second.csv").write_text("Student;Item;Value\nada;why_logarithms;3\n")
    (class_.folder / "marks.xlsx").touch()
    assert class_.enter("007,why_logarithms,1,,,,") == {"ada": 9, "007": 7}
    assert class_.remarks[0].startswith("marks.xlsx is not read")


@pytest.mark.parametrize(
    "content", [b"", b"student,item,value,value,stamp\n", HEADER.encode() + b'ada,total,1,,"a\n']
)
def test_a_damaged_file_stops_the_run_and_is_left_alone(class_, content):
    with pytest.raises(UserError, match=r"marks\.csv"):
        class_.enter(content)
    assert (class_.folder / "marks.csv").read_bytes() == content


def test_a_score_without_a_max_is_flagged_when_the_points_change(class_):
    rows = "ada,why_logarithms,4,,,,\nada,geometric_mean,6,{},,Why,\n"
    assert class_.enter(rows.format("")) == {"ada": 10}
    doubled = replace(class_.cases.assignment, points={"geometric_mean": 12})
    class_.cases = replace(class_.cases, assignment=doubled)
    assert class_.enter() == {}
    assert "now out of 12" in class_.faults[0]
    assert class_.enter(rows.format(12)) == {"ada": 10}


def test_a_marks_file_under_another_name_is_reported(class_):
    (class_.folder / "marks_second.csv").write_text(HEADER + "ada,why_logarithms,4,,,,\n")
    assert class_.enter() == {}
    assert "marks_second.csv is not read" in class_.faults[0]
