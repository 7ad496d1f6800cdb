from datetime import datetime

import pytest

from grader.course.assignment import find_assignment
from grader.course.course import Course
from grader.errors import UserError

RIDGE = 'exercises = ["ridge"]\n'


def load(tmp_path, text):
    (tmp_path / "hw.toml").write_bytes(text.encode())
    return find_assignment(Course(), str(tmp_path / "hw.toml"))[0]


def test_a_file_from_windows_is_read(tmp_path):
    text = (
        f"\ufeff{RIDGE}deadline = 2027-03-01 23:59:00\n[late]\npercent = 5\n[points]\nridge = 2\n"
    )
    assignment = load(tmp_path, text.replace("\n", "\r\n"))
    assert assignment.deadline == datetime(2027, 3, 1, 23, 59)
    assert (assignment.title, assignment.late.percent, assignment.points) == ("hw", 5, {"ridge": 2})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'{RIDGE}titel = "x"', "line 2: unknown key 'titel'. Did you mean 'title'"),
        (f"{RIDGE}[late]\npercent_a_day = 1", "line 3: .* Did you mean 'percent_per_day'"),
        (f"{RIDGE}[limits]\ndeadline = 1", "line 3: .* belongs above the first"),
        (f"{RIDGE}[points]\nridge = 1\ndeadline = 2027-03-01 23:59:00", "line 4: .* belongs above"),
        (f"{RIDGE}seconds = 1", r"line 2: .* belongs under \[limits\]"),
        (f'title = "On percent"\n{RIDGE}[late]\npercent = 150', "line 4: percent: .* <= 100"),
        (f"{RIDGE}[points]\nridge = -1", "line 3: 'ridge' needs a number of points"),
        (f"{RIDGE}[points]\nrigde = 1", "line 3: .* Did you mean 'ridge'"),
        (f"{RIDGE}deadline = 2027-03-01", "line 2: Write the deadline without quotes"),
        (f"{RIDGE}deadline = 1 March", "line 2: .* Write the deadline without quotes"),
        (f"{RIDGE}[late]\nat_most = 50", "line 2: .* percent or percent_per_day"),
        ('exercises = [\n"ridge",\n"rigde"]', "line 3: there is no exercise 'rigde'"),
        ("exercises = [“ridge”]", "line 1: .* straight quotes"),
        (f'{RIDGE}data = ["x.csv"]', "line 2: there is no data file"),
        ('title = "x"', "line 1: .* `exercises`"),
    ],
)
def test_a_slip_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(UserError, match=rf"hw\.toml, {message}"):
        load(tmp_path, text)
