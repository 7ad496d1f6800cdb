import re

import pytest
from click import unstyle
from msgspec.structs import replace

from grader.errors import UserError
from grader.outputs.feedback import differences
from grader.outputs.pages import Pages
from grader.outputs.terminal import terminal_report
from grader.results.plot import Plot
from grader.results.record import Excerpt, Failure, Note, Override, Penalty, Place
from tests.outputs.results import HOSTILE, check, exercise, result, waiting

OPEN_ALL = "document.querySelectorAll('details').forEach(details => details.open = true)"
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
BACKGROUND = "getComputedStyle(document.querySelector('.card')).backgroundColor"


def hostile_result():
    text = HOSTILE + "w" * 300
    place = Place(text, 1, 1)
    failed = exercise(
        check(message=f"`{text}`", call=text, got=text, expected=text, place=place),
        hints=[text],
        code=Excerpt(place, [text]),
        picture=Plot(text, text, text).points([0], [0], text).matrix([[1]], text, "yours"),
        comment=text,
        override=Override(text, 1),
    )
    notes = [Note(text, place, text)]
    return result(
        failed, waiting(text), student=text, name=text, notes=notes, output=text, files=[text]
    )


def test_the_sample_class_gets_the_marks_that_its_names_promise(graded, grades):
    rows = grades(graded)
    full = {student for student, row in rows.items() if row["total"] == row["max"]}
    assert full == {"sample-right", "sample-right-by-other-methods"}
    assert [student for student, row in rows.items() if not row["total"]] == ["sample-damaged"]


def test_a_known_mistake_comes_first_with_input_code_topic_and_statement(graded, visit):
    page = visit(graded / "feedback/sample-lambda-times-n.html")
    card = page.locator(".exercise").first
    assert "λN in place of λ" in card.locator(".callout").inner_text()
    assert "ridge(" in card.locator(".call").first.inner_text()
    assert card.locator(".pair mark").first.is_visible()
    assert "lam * N" in card.locator(".code").inner_text()
    assert "Regularization" in card.locator(".reread").inner_text()
    card.get_by_text("The task").click()
    numerator, denominator = card.locator("mfrac > *").all()[:2]
    assert numerator.bounding_box()["y"] < denominator.bounding_box()["y"]


def test_a_crash_is_shown_once_with_its_line_notes_and_output(graded, visit):
    page = visit(graded / "feedback/sample-crashes.html")
    page.evaluate(OPEN_ALL)
    text = page.inner_text("main")
    assert text.count("AttributeError") == 1
    assert "sovle" in page.inner_text(".code mark")
    assert "my_data.csv" in text
    assert "The bound for N = 10: 176" in text


def test_an_unknown_mistake_gets_an_observation_and_a_picture(graded, visit):
    page = visit(graded / "feedback/sample-kernel-doubled.html")
    assert "multiplied by 2" in page.inner_text(".callout")
    assert page.locator("figure").get_by_role("img").count() == 2


def test_every_sample_page_fits_a_phone(graded, visit):
    page = visit(graded / "index.html", width=320)
    for path in [graded / "index.html", *graded.glob("feedback/*.html")]:
        page.goto(path.as_uri())
        page.evaluate(OPEN_ALL)
        assert page.evaluate(OVERFLOW) == 0, path.name


def test_dark_mode_is_for_the_screen_and_print_hides_nothing(graded, visit):
    page = visit(graded / "feedback/sample-three-mistakes.html", color_scheme="dark")
    assert page.evaluate(BACKGROUND) != "rgb(255, 255, 255)"
    assert page.locator(".task").first.bounding_box()["height"] < 50
    page.emulate_media(media="print")
    assert page.evaluate(BACKGROUND) == "rgb(255, 255, 255)"
    assert page.locator(".task").first.bounding_box()["height"] > 50


@pytest.mark.parametrize("kind", ["html", "fragment"])
def test_hostile_text_stays_text(pages, visit, kind):
    report = pages.report(hostile_result(), kind)
    assert not re.search("[\x1b\u202e]", report)
    page = visit(f"<meta charset=utf-8>{report}" if kind == "fragment" else report, width=320)
    page.evaluate(OPEN_ALL)
    assert page.locator("img, script").count() == 0
    assert "<img src=x onerror=alert(1)>" in page.inner_text(".code")
    assert page.evaluate(OVERFLOW) == 0


def test_hostile_text_cannot_steer_a_terminal(pages):
    for text in pages.report(hostile_result(), "txt"), terminal_report(hostile_result()):
        assert "\\x1b[2J\\u202e" in text
        assert not re.search("\x1b\\[2J|\u202e", text)


def test_a_fragment_leaves_the_notebook_around_it_alone(pages, visit):
    host = "<h1>a</h1><pre>b</pre><p class='card failed label'><code>c</code></p>"
    styles = """[...document.querySelectorAll('#host, #host *')].map(element => {
        const style = getComputedStyle(element);
        return [...style].map(name => style.getPropertyValue(name)).join();
    })"""
    fragment = pages.report(result(exercise(check(got="1"))), "fragment")
    before, after = (visit(f"<div id=host>{host}</div>{more}") for more in ("", fragment))
    assert before.evaluate(styles) == after.evaluate(styles)
    assert "It differs." in after.inner_text(".pg")


@pytest.mark.parametrize("kind", ["html", "txt"])
def test_a_written_answer_waits_and_is_no_zero(pages, kind):
    report = pages.report(result(exercise(check(), check("other")), waiting("$a$")), kind)
    assert "so far" in report
    assert "waiting to be marked" in report
    assert "? / 4" in report


@pytest.mark.parametrize("kind", ["html", "txt"])
def test_shows_what_people_entered(pages, kind):
    marked = exercise(
        check(got="1"), status="marked", score=3, override=Override("Fair", 0), comment="Tidy code"
    )
    late = replace(
        result(marked, comment="See me"),
        score=2.5,
        penalty=Penalty(1, "One day late."),
        override=Override("Agreed", 2),
    )
    report = pages.report(late, kind)
    for words in "from 0 to 3: Fair", "from 2 to 2.5: Agreed", "Tidy code", "See me", "day late.":
        assert words in report
    assert "penalty of 1 " in report


def test_an_unreadable_file_has_no_score(graded, visit):
    text = visit(graded / "feedback/sample-damaged.html").inner_text("main")
    assert "No score yet" in text
    assert "cut-off notebook" in text
    assert "/ 20" not in text


def test_a_long_report_drops_pictures_but_no_failure(pages):
    plot = Plot("Curve").curve(range(600), range(600), "yours", "yours")
    exercises = [exercise(check(call=f"f{i}()"), name=f"f{i}", picture=plot) for i in range(45)]
    report = pages.report(result(*exercises))
    assert len(report.encode()) < 150_000
    assert 0 < report.count("<figure>") < 45
    assert all(f"f{i}()" in report for i in range(45))


def test_a_few_failures_in_a_long_assignment_are_shown_in_full(pages):
    plot = Plot("Curve").curve(range(600), range(600), "yours", "yours")
    failed = [exercise(check(got="1"), name=f"f{i}", picture=plot) for i in range(5)]
    passed = [exercise(check(), name=f"p{i}") for i in range(55)]
    assert pages.report(result(*passed, *failed)).count("<figure>") == 5


@pytest.mark.parametrize(
    ("got", "expected", "marked"),
    [
        ("[1.0, 2.5, 3.0]", "np.array([1.0, -2.5, 3.0])", ["2.5"]),
        ("[1e-17, 5.0]", "[0.0, 4.0]", ["5.0"]),
        ("[1.0, 0.0]", "[1.0, 2e-30]", ["0.0"]),
        ("(True, 2)", "(False, 2.0)", ["True"]),
        (f"{2**70 + 1}", f"{2**70}", [f"{2**70 + 1}"]),
        ("{'a': 1, 'b': 2}", "{'a': 1, 'b': 3}", ["2"]),
        ("{'b': 2, 'a': 1}", "{'a': 1, 'b': 3}", []),
        ("{1, 2}", "{2, 3}", []),
        ("[1, 2]", "", []),
    ],
)
def test_marks_the_entries_that_differ(got, expected, marked):
    pieces = differences(Failure("value", "", "", got, expected))
    assert pieces[0][1::2] == marked
    assert ["".join(side) for side in pieces] == [got, expected]


def test_the_terminal_shows_inputs_for_the_first_few_failures_only():
    exercises = [exercise(check(call=f"f{i}(1)"), name=f"f{i}") for i in range(5)]
    text = terminal_report(result(*exercises))
    assert re.findall(r"f\d\(1\)", text) == ["f0(1)", "f1(1)", "f2(1)"]
    assert text.count("It differs.") == 5
    assert "`-a f3`" in text


def test_a_call_of_several_lines_can_be_pasted_from_plain_text(pages):
    failed = result(exercise(check(call="x = 1\nf(x)")))
    for text in unstyle(terminal_report(failed)), pages.report(failed, "txt"):
        assert "\nx = 1\nf(x)\n" in text


def test_a_waiting_exercise_gives_its_own_reason_but_does_not_repeat_its_status(pages):
    for message, times in ("Checked when graded.", 1), ("Waiting to be marked.", 0):
        held = result(exercise(check()), replace(waiting(""), message=message))
        for text in terminal_report(held), pages.report(held), pages.report(held, "txt"):
            assert text.count(message) == times


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("\n{% if %}", "line 2"),
        ("{{ result.nope }}", "nope"),
        ("{% include 'other' %}", "no template 'other'"),
        ("{% extends 'report.html.jinja' %}", "itself"),
    ],
)
def test_a_faulty_template_is_named_in_one_line(template, words):
    with pytest.raises(UserError, match=f"report.html.jinja' failed: .*{words}"):
        Pages({"report.html.jinja": template}, []).report(result(exercise()))
