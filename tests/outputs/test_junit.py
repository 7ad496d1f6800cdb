from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from grader.errors import UserError
from grader.outputs.junit import junit_xml, write_junit
from grader.results.record import FORMAT, ExerciseResult, Result, totalled


def result(*outcomes, student="ada", message="It is wrong."):
    exercises = [
        ExerciseResult(name=f"e{i}", title="", status=status, score=score, max=2, message=message)
        for i, (status, score) in enumerate(outcomes)
    ]
    fields = {"assignment": "hw", "status": "graded", "score": None, "max": 2 * len(exercises)}
    return totalled(Result(format=FORMAT, student=student, exercises=exercises, **fields))


@pytest.mark.parametrize(
    ("status", "score", "tags"),
    [
        ("passed", 2, []),
        ("marked", 2, []),
        ("marked", 1, ["failure"]),
        ("failed", 1, ["failure"]),
        ("missing", 0, ["failure"]),
        ("missing", None, ["skipped"]),
        ("waiting", None, ["skipped"]),
        ("review", None, ["error"]),
        ("error", None, ["error"]),
    ],
)
def test_each_status_has_its_element_and_is_counted(status, score, tags):
    [suite] = ElementTree.fromstring(junit_xml([result((status, score), ("passed", 2))]))
    assert [child.tag for child in suite[0]] == tags
    assert all("It is wrong." in child.text for child in suite[0])
    counts = [int(suite.get(key)) for key in ("tests", "failures", "errors", "skipped")]
    assert counts == [2, *map(tags.count, ("failure", "error", "skipped"))]


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(st.text(st.characters()), st.booleans())
@example("\0\x1b[31m]]></failure>&\ud800\uffff", False)
def test_any_text_gives_valid_xml(text, brief):
    xml = junit_xml([result(("failed", 0), student=text, message=text)], brief=brief)
    tags = [element.tag for element in ElementTree.fromstring(xml).iter()]
    assert tags == ["testsuites", "testsuite", "testcase", "failure"]


def test_ten_thousand_students_would_fit_in_gitlabs_30_mb():
    failing = [("failed", 0)] * 10
    results = (result(*failing, student=f"{i:012}", message="why " * 999) for i in range(100))
    xml = junit_xml(results, brief=True)
    assert len({tuple(c.attrib.values()) for c in ElementTree.XML(xml).iter("testcase")}) == 1000
    assert 100 * len(xml) < 30e6


def test_only_an_earlier_report_is_replaced(tmp_path):
    path = tmp_path / "junit.xml"
    write_junit(path, result(("failed", 0)))
    write_junit(path, result(("passed", 2)))
    assert ElementTree.parse(path).find(".//failure") is None
    path.write_text("my work")
    with pytest.raises(UserError, match="exists already"):
        write_junit(path, result(("passed", 2)))
    assert path.read_text() == "my work"
