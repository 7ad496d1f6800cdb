"""Small rules for showing numbers, and for keeping other people's text harmless."""

import re

# Control characters, and the marks that reorder the text around them.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def printable(text: str) -> str:
    """Text that cannot steer a terminal. Line breaks and tabs stay."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def spreadsheet_text(text: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    text = one_line(text)
    return (
        f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text[:1] == "\t" else text
    )


def points(value: float | None, decimals: int = 6) -> str:
    """3, 2.5 or, for no score, nothing."""
    return "" if value is None else f"{value:.{decimals}f}".rstrip("0").rstrip(".")
