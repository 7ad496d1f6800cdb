import pytest

from grader.course.course import Course
from grader.outputs.readable import readable


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{1}{N} \|Zw - y\|^2", "(1/N) ‖Zw − y‖²"),
        (r"\frac{a + b}{2c}", "(a + b)/(2c)"),
        (r"\frac{1}{2}^N", "(1/2)^N"),
        (r"\frac{\frac{a}{b}}{c}", "(a/b)/c"),
        (r"\sum_{i=0}^{k-1} \binom{N}{i}", "∑_(i=0)^(k−1) (N choose i)"),
        (r"\sqrt{\frac{8}{N} \ln x}", "√((8/N) ln x)"),
        (r"e^{-c x} y \ne -1", "e^(−cx) y ≠ −1"),
        (r"E_{\text{in}}(w^T x_n)", "E_in(wᵀxₙ)"),
        ("x^", "x^"),
    ],
)
def test_a_formula_keeps_its_meaning_on_one_line(latex, text):
    assert readable(f"${latex}$") == text


def test_code_stays_as_it_is():
    statement = "Print `$a$`.\n\n```python\nif a:\n\n    print('$x^2$')\n```"
    assert readable(statement) == statement


def test_no_latex_is_left_in_the_built_in_statements():
    course = Course()
    texts = {name: readable(course.statement(name)[1]) for name in course.exercises}
    assert [name for name, text in texts.items() if "\\" in text or "$" in text] == []
