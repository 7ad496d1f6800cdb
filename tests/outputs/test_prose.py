from html.parser import HTMLParser

import pytest

from grader.outputs.prose import inline, markdown


def elements(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


@pytest.mark.parametrize(
    "source",
    [
        "<script>x</script> <b onclick=x>",
        "[a](https://example.org) ![a](b.png) <https://example.org>\n\n[c]\n\n[c]: d",
        r"$\text{<script>x</script>}$",
        r"$\text{&lt;b&gt;} &#x3C;b&#x3E;$",
        r"$\href{javascript:x}{a} \style{position:fixed}{b} \class{card}{c} \color{white} d$",
        r'$\hspace{1em" onclick="x} \operatorname{<b>} \unicode{x3C}b>$',
        r"$\frac{<b>$",
        "$$a$$ (label)",
        "\\begin{align}\\text{<b>}\\end{align}",
    ],
)
def test_the_source_adds_no_markup_link_or_style(source):
    for tag, attributes in elements(markdown(source)):
        assert tag in ("p", "code") or tag.startswith("m")
        assert set(attributes) <= {"display", "displaystyle", "stretchy", "columnalign", "width"}


def test_typesets_formulas():
    page = markdown(r"**If** $a < b$: $$\frac{\mathbf{wx}}{2}$$")
    assert "<strong>If</strong>" in page
    assert "<mo>&lt;</mo>" in page
    assert '<math display="block"><mfrac><mrow><mi>𝐰</mi><mi>𝐱</mi>' in page


@pytest.mark.parametrize("latex", [r"\frac{", r"\newcommand{\a}{\a\a}\a", "{" * 1400 + "}" * 1400])
def test_a_formula_that_cannot_be_typeset_shows_its_source(latex):
    assert f"<code>{latex}</code>" in markdown(f"${latex}$")


def test_very_long_text_is_shown_as_typed():
    assert elements(markdown("$$<b>\n- " * 8000)) == [("p", {"class": "typed"})]


def test_in_a_message_only_backticks_count():
    assert inline("`a<b` *c* $d$") == "<code>a&lt;b</code> *c* $d$"
