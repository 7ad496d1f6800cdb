"""LaTeX as MathML that is safe in a page, whoever wrote the LaTeX."""

import html
import re
import unicodedata
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

MAX_FORMULA = 3_000
# A few definitions that use one another expand into millions of symbols.
DEFINITION = re.compile(r"\\(def|let|(re)?new(command|environment)|DeclareMathOperator)(?![a-z])")
# Links, styles, ids and colours are left out: `\href` and `\style` would let the source set them.
LAYOUT = re.compile(
    "accent(under)?|column(align|span)|display(style)?|(large|movable)(op|limits)|linethickness"
    "|[lr]space|m(ax|in)size|mathvariant|notation|scriptlevel|stretchy|width|fence|form"
)
PLAIN_VALUE = re.compile(r"[a-z -]+|\d{1,2}(\.\d+)?[a-z]*")
ALPHABETS = {"bold", "bold-italic", "double-struck", "script", "fraktur", "sans-serif", "monospace"}


def mathml(latex: str, is_block: bool) -> str:
    """The formula typeset or, if that cannot be done, its source."""
    if len(latex) <= MAX_FORMULA and not DEFINITION.search(latex):
        try:
            return _written(convert_to_element(latex, display="block" if is_block else "inline"))
        except Exception:  # The library's errors share no base class, and some are IndexErrors.
            pass
    return f"<code>{html.escape(latex)}</code>"


def _written(element: Element) -> str:
    """The library's own writer unescapes its output, so that `\\text{<b>}` becomes a tag."""
    settings = {
        name: value
        for name, value in element.attrib.items()
        if LAYOUT.fullmatch(name) and PLAIN_VALUE.fullmatch(value) and value != "inline"
    }
    text = html.unescape(element.text or "")
    if settings.get("mathvariant") in ALPHABETS:
        alphabet = settings.pop("mathvariant")
        text = "".join(_letter(character, alphabet) for character in text)
    inside = html.escape(text, quote=False) + "".join(map(_written, element))
    if element.tag == "mrow" and len(element) == 1 and element[0].tag != "mo":
        return inside
    attributes = "".join(f' {name}="{value}"' for name, value in settings.items())
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"


def _letter(character: str, alphabet: str) -> str:
    """Chromium ignores `mathvariant`, so a bold or script letter must be its own character."""
    name = re.sub("^(LATIN|GREEK) |LETTER ", "", unicodedata.name(character, ""))
    style = alphabet.upper().replace("BOLD-", "BOLD ")
    for full in (f"MATHEMATICAL {style} {name}", f"{style} {name}"):
        try:
            return unicodedata.lookup(full)
        except KeyError:
            continue
    return character
