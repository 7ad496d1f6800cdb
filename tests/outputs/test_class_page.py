import random

from grader.results.summary import Summary
from tests.outputs.results import HOSTILE, check, exercise, result, waiting


def students(count):
    """Of ten, five are right, three make a known mistake, and two fail in ways of their own."""
    for i in range(count):
        if i % 10 < 5:
            work = exercise(check(), check("other"))
        elif i % 10 < 8:
            work = exercise(check(), check("other", got="1"), mistake="m", explanation="A slip.")
        else:
            wrong = check(message=f"Odd {i}.")
            work = exercise(wrong, check("other", got="1"), behaviour=str(i % 200))
        yield result(work, student=f"s{i}", name=f"Sämple {i}")


def class_page(pages, results, attention=()):
    summary = Summary("Homework", attention=list(attention))
    for one in results:
        summary.add(one, one.student)
    return pages.class_page(summary)


def column(page, number):
    return page.locator(f"tbody td:nth-child({number})").all_text_contents()


def test_the_order_of_grading_changes_nothing(pages):
    results = list(students(600))
    first = class_page(pages, results)
    random.Random(0).shuffle(results)
    assert class_page(pages, results) == first


def test_counts_scores_checks_and_mistakes(pages, visit):
    page = visit(class_page(pages, students(20)))
    assert page.locator("dd b").all_text_contents() == ["3", "2.6", "0", "4"]
    bins = [text.split(": ")[1] for text in page.locator(".histogram .unseen").all_text_contents()]
    assert bins == ["4", "0", "0", "0", "0", "6", "0", "0", "0", "10"]
    assert page.locator(".rates .number").all_text_contents() == ["50%", "16 / 20", "10 / 20"]
    assert page.text_content(".mistake .count").startswith("6 ")
    assert page.locator(".unexplained li").count() == 4


def test_what_needs_the_instructor_comes_first_and_links_to_the_report(graded, visit):
    page = visit(graded / "index.html")
    page.locator("section").first.get_by_role("link", name="sample-damaged").click()
    assert "No score yet" in page.inner_text("main")


def test_waiting_answers_are_one_item_and_keep_the_scores_so_far(pages, visit):
    results = [result(exercise(check()), waiting("a"), student=f"s{i}") for i in range(30)]
    page = visit(class_page(pages, results))
    assert page.locator("#needs li").count() == 1
    assert page.get_attribute("#needs li a", "href") == "written/proof.html"
    assert page.text_content("dd b") == "2"


def test_sorts_by_number_with_blanks_last(graded, visit):
    page = visit(graded / "index.html")
    for is_descending in False, True:
        page.get_by_role("button", name="Total").click()
        *totals, last = column(page, 3)
        assert totals == sorted(totals, key=float, reverse=is_descending)
        assert last == ""


def test_ten_thousand_students_can_be_searched_and_filtered(pages, visit):
    text = class_page(pages, students(10_000))
    assert len(text) < 2_000_000
    page = visit(text)
    assert page.locator("tbody tr").count() == 200
    page.fill("input", "sample 9999")
    assert column(page, 1) == ["Sämple 9999 s9999"]
    page.locator(".mistake button").click()
    page.click("#more")
    assert page.inner_text("[role=status]") == "400 of 3000 shown"
    assert set(column(page, 3)) == {"2"}


def test_lists_everyone_without_javascript(pages, visit):
    page = visit(class_page(pages, students(300)), java_script_enabled=False)
    assert page.locator("tbody tr").count() == 300
    page.locator("tbody a").last.scroll_into_view_if_needed()
    assert page.locator("tbody a").last.is_visible()
    assert page.locator("input").is_hidden()


def test_hostile_text_stays_text(pages, visit):
    failed = exercise(check(message=HOSTILE))
    unread = exercise(status="review", score=None, message=HOSTILE)
    results = [result(failed, student=HOSTILE, name=HOSTILE), result(unread, student="a#b?c")]
    page = visit(class_page(pages, results, attention=[HOSTILE]), width=320)
    assert page.locator("img").count() == 0
    assert page.locator("script").count() == 1
    page.fill("input", "onerror")
    assert "<img src=x" in column(page, 1)[0]
    assert page.get_attribute(".problem a", "href") == "feedback/a%23b%3Fc.html"
