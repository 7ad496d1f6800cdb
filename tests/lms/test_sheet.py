import codecs

import pytest

from grader.errors import UserError
from grader.lms.sheet import Layout, read_sheet

CLEAN = 'student,mark,comment\n007,1.5,"Good, but\nshort"\n7,2,\n'


def read(tmp_path, content):
    path = tmp_path / "marks.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_sheet(path, lambda cells: "student" in map(str.lower, cells), "a marks file")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        'sep=;\nSTUDENT;Mark ;comment;\r\n007;1,5;"Good, but\nshort";\r\n;;;\r\n7;2\r\n',
        'Marks, week "3\n\nmark\tstudent\tcomment\n1.5\t007\t"Good, but\nshort"  \n\n2\t7\t\n',
        ',student, mark, comment\r, 007, 1.5, "Good, but\nshort"\r,7,2,',
    ],
)
def test_every_way_of_saving_gives_the_same_table(tmp_path, content):
    sheet = read(tmp_path, content)
    student, mark, comment = map(sheet.column, ("student", "mark", "comment"))
    assert len(sheet.titles) == 3
    assert [(row[student], sheet.number(row[mark]), row[comment]) for row in sheet.rows] == [
        ("007", 1.5, "Good, but\nshort"),
        ("7", 2, ""),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp932"])
def test_a_table_is_written_back_byte_for_byte(tmp_path, encoding):
    content = "student;name\r\n1;Zoë 表\r\n".encode(encoding, "replace")
    sheet = read(tmp_path, content)
    assert sheet.layout.write([sheet.header.cells, sheet.rows[0].cells]) == content
    assert sheet.rows[0][1].encode().startswith(b"Zo")


def test_the_default_layout_is_read_back(tmp_path):
    sheet = read(tmp_path, Layout().write([["student", "note"], ["é", 'a "b", c\rd']]))
    assert sheet.rows[0].cells == ("é", 'a "b", c\rd')


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("17,5", 17.5),
        ("0,125", 0.125),
        ("1.250", 1.25),
        ("1,250.50", 1250.5),
        ("1\u00a0250,5", 1250.5),
        ("−２", -2),
        ("1E+1", 10),
        *[(text, None) for text in ("1,250", "1,250,000", "nan", "1e999", "1_0", "EX", "")],
    ],
)
def test_numbers(tmp_path, text, value):
    assert read(tmp_path, CLEAN).number(text) == value


def test_decimal_commas_elsewhere_settle_three_decimals(tmp_path):
    sheet = read(tmp_path, "student;mark\na;2,5\n")
    assert (sheet.number("1,250"), sheet.number("1.250")) == (1.25, None)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is not a marks file"),
        (b"PK\x03\x04", "CSV UTF-8"),
        (CLEAN + "8,1,5,fine\n", "line 5: .*more cells than headers"),
        (CLEAN + '8,1,"open\n9,2,\n', "line 5: this row is damaged"),
        (CLEAN.encode("utf-16")[:-1], "is damaged"),
    ],
)
def test_unusable_files_are_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, content)
