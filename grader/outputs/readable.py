"""A statement for a terminal or a comment, with its LaTeX as a line of Unicode.

latex2mathml does the parsing. Converters straight to text drop norm bars and the brackets that a
fraction needs on one line, which changes what is asked.
"""

import html
import re
from textwrap import fill
from xml.etree.ElementTree import Element

from grader.outputs.text import printable

PIECES = re.compile(r"(```.*?```|`[^`]+`|\\\$)|\$\$(.+?)\$\$|\$([^$]+)\$", re.DOTALL)
RAISED = dict(zip("0123456789+−()niT⊤′*∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵀᵀ′**", strict=True))
LOWERED = dict(zip("0123456789+−()ijkmn", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼₖₘₙ", strict=True))
ACCENTS = {"¯": "\u0304", "―": "\u0304", "^": "\u0302", "~": "\u0303", "→": "\u20d7"}
RELATIONS = set("=<>≤≥≠≈≡∼∈∉⊂⊆→↦⇒⟹⟺⪰≻∝∣")
OPERATORS = set("+−±×·⋅∪∩")
WIDTH = 88
GLUE = "\u00a0"
"""A space inside a formula, at which a line is not broken."""
SOFT = "\u200b"
"""The space after a subscript, which is left out before a bracket: E_in(w)."""


def readable(statement: str) -> str:
    """Markdown with its formulas converted, and its paragraphs filled again."""

    def convert(match: re.Match[str]) -> str:
        code, block, inline = match.groups()
        if block:
            return "\n\n    " + _formula(block).replace("\n", "\n    ") + "\n\n"
        return code or _formula(inline).replace("\n", "; ").replace(" ", GLUE)

    parts = re.split(r"(?s)(```.*?```)", PIECES.sub(convert, statement))
    blocks = [
        block
        for i, part in enumerate(parts)
        for block in ([part] if i % 2 else map(_filled, re.split(r"\n\s*\n", part)))
    ]
    return printable("\n\n".join(filter(str.strip, blocks)).replace(GLUE, " "))


def _filled(block: str) -> str:
    if re.search(r"(?m)^( {2}|[-*|>#] |\d+\. )", block):
        return block.strip("\n")
    glued = re.sub("`[^`]+`", lambda code: code[0].replace(" ", GLUE), block.strip())
    return fill(glued, WIDTH, break_long_words=False, break_on_hyphens=False)


def _formula(latex: str) -> str:
    from latex2mathml.converter import convert_to_element

    try:
        text = _linear(convert_to_element(latex))
    except Exception:  # The library's errors share no base class.
        return latex.strip()
    text = re.sub(f" *{SOFT}(?=[(\\[|‖])", "", text).replace(SOFT, " ")
    text = re.sub(r"(?<=[(\[{]) | (?=[)\]},.])", "", re.sub(f"[ {GLUE}]+", " ", text))
    return "\n".join(line.strip() for line in text.strip().split("\n"))


def _linear(node: Element) -> str:
    parts = [_linear(child) for child in node]
    if node.tag in ("msup", "msub", "msubsup") and _is_compound(node[0]):
        parts[0] = f"({parts[0].strip()})"
    match node.tag, parts:
        case "mfrac", [top, bottom] if node.get("linethickness") == "0":
            return f"{_grouped(top)} choose {_grouped(bottom)}"
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))} "
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{_grouped(degree)})"
        case "mover", [base, accent] if accent.strip() in ACCENTS:
            return _grouped(base) + ACCENTS[accent.strip()]
        case "msup" | "mover", [base, above]:
            return _scripted(base, "", above)
        case "msub" | "munder", [base, below]:
            return _scripted(base, below, "")
        case "msubsup" | "munderover", [base, below, above]:
            return _scripted(base, below, above)
        case "mtable", _:
            return " " + "\n".join(parts)
        case "mtd", _:
            return _row(node, parts) + " "
        case "mspace", _:
            return "\n" if node.get("linebreak") else " "
        case _, []:
            return html.unescape(node.text or "")
    return _row(node, parts)


def _row(node: Element, parts: list[str]) -> str:
    text = ""
    for i, (child, part) in enumerate(zip(node, parts, strict=True)):
        last = text.rstrip()[-1:]
        is_sign = not last or last in RELATIONS or last in "([{,"
        following = parts[i + 1][:1] if i + 1 < len(parts) else ""
        if part in RELATIONS or (part in OPERATORS and not is_sign):
            part = f" {part} "
        elif part in (",", ":", ";"):
            part += " "
        elif child.tag == "mfrac" and child.get("linethickness") != "0":
            is_alone = is_sign or last in OPERATORS
            is_last = not following or following in RELATIONS | OPERATORS | set(".,)]")
            part = part if is_alone and is_last else f"({part}) "
        elif _is_word(child) or part[:1] in ("∑", "∏", "∫"):
            space = "" if following == "(" and not len(child) else " "
            part = (part if is_sign or last in OPERATORS else f" {part}") + space
        text += part
    return text


def _is_word(node: Element) -> bool:
    """Whether this is a name such as `ln` or `max`, perhaps with a subscript."""
    base = node[0] if len(node) and node.tag != "mrow" else node
    return base.tag in ("mi", "mo") and re.fullmatch("[A-Za-z]{2,}", base.text or "") is not None


def _is_compound(node: Element) -> bool:
    """Whether a power of this needs brackets."""
    if node.tag == "mrow":
        return _is_compound(node[0]) if len(node) == 1 else len(node) > 1 and node[0].tag != "mo"
    return node.tag in ("mfrac", "msqrt", "msup")


def _scripted(base: str, below: str, above: str) -> str:
    text, space = base.strip(), ""
    for script, sign, small in ((below, "_", LOWERED), (above, "^", RAISED)):
        script = re.sub(" ?([^\\w ]) ?", r"\1", script.strip())
        is_word = len(script) > 1 and script.isalpha()
        if not is_word and all(character in small for character in script):
            text += "".join(small[character] for character in script)
        else:
            is_plain = script.isalpha() if sign == "_" else len(script) == 1
            text, space = text + sign + (script if is_plain else f"({script})"), SOFT
    return text + space


def _grouped(text: str) -> str:
    """Brackets around all but a single number or letter."""
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|\w", text) else f"({text})"
