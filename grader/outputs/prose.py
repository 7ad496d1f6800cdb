"""Statements, written answers and messages as HTML. Their text can never become markup."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from grader.outputs.text import printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

CODE = re.compile(r"`([^`\n]+)`")
MAX_TYPESET = 20_000
MAX_LINES = 500
"""Longer text is shown as it was typed: the search for a closing $$ takes quadratic time."""


def inline(message: str) -> Markup:
    """A message, in which only `backticks` have a meaning."""
    return Markup(CODE.sub(r"<code>\1</code>", str(escape(printable(message)))))


@lru_cache(256)
def markdown(source: str) -> Markup:
    """Markdown with $…$ formulas. HTML, links and images stay as they were typed."""
    if len(source) > MAX_TYPESET or len(source.splitlines()) > MAX_LINES:
        return Markup('<p class="typed">{}</p>').format(printable(source))
    page = _parser().render(source)
    # The text's headings rank below those of the page around it.
    return Markup(printable(re.sub(r"<(/?)h[1-3]>", r"<\1h4>", page)))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    from grader.outputs.formulas import mathml

    parser = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])
    parser.use(amsmath_plugin)
    parser.use(dollarmath_plugin, allow_labels=False, allow_blank_lines=False, double_inline=True)
    for kind in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(
            kind,
            lambda _, tokens, i, *__: mathml(tokens[i].content, tokens[i].type != "math_inline"),
        )
    return parser
