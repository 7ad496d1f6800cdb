"""Scripts and notebooks as cells of text. A script is one cell."""

import json
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import msgspec

from grader.errors import Unreadable

MAX_TEXT = 16 * 2**20
MAX_CELLS = 10_000
MAX_JSON_VALUES = 5_000_000

# Browsers and mail programs add .txt or .json to names that they do not know.
CODE_NAME = re.compile(r"\.(py|ipynb)( ?\(\d+\))?(\.txt|\.json)?$", re.IGNORECASE)
DISGUISES = {
    r"%PDF-": "a PDF",
    r"(?i)<(!doctype|html|head|meta|\?xml)": "a web page",
    r"\{\\rtf": "a rich-text document",
    r"PK\x03\x04": "a zip or an Office document",
    r"version https://git-lfs": "a Git LFS pointer",
    r"(?s).*\x00": "binary data",
}


@dataclass(frozen=True)
class Cell:
    number: int | None
    is_code: bool
    text: str


class _Cell(msgspec.Struct):
    cell_type: str
    source: msgspec.Raw


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def is_code_file(path: str) -> bool:
    return CODE_NAME.search(PurePosixPath(path).name) is not None


def read_cells(path: str, content: bytes) -> list[Cell]:
    """A file's cells; raises `Unreadable` if it is not the script or notebook it is named as."""
    text = content.decode(json.detect_encoding(content), errors="replace")
    head = text[:4096].lstrip()
    for pattern, what in DISGUISES.items():
        if re.match(pattern, head):
            raise Unreadable(f"'{path}' is {what}, not Python code.")
    if not text or text.isspace():
        raise Unreadable(f"'{path}' is empty.")
    if ".ipynb" in path.lower().rpartition("/")[2] or re.match(
        r'\{\s*"(cells|nbformat|metadata)"', head
    ):
        is_script = path.lower().endswith(".py") and not head.startswith("{")
    else:
        is_script = True
    cells = [(None, "code", text)] if is_script else _notebook_cells(path, text)
    if not any(source.strip() for _, _, source in cells):
        raise Unreadable(f"'{path}' is a notebook with nothing in it.")
    return [
        Cell(number, kind == "code", source.replace("\r\n", "\n").replace("\r", "\n"))
        for number, kind, source in cells
    ]


def _notebook_cells(path: str, text: str) -> list[tuple[int | None, str, str]]:
    if text.count('"cell_type"') > MAX_CELLS:
        raise Unreadable(f"'{path}' has more than {MAX_CELLS:,} cells.")
    cells: Sequence[tuple[str, str | list[str]]]
    try:
        # Today's format is read without building its saved outputs, which can be huge.
        raw = msgspec.json.decode(text, type=_Notebook).cells
        if sum(len(cell.source) for cell in raw) > MAX_TEXT:
            raise Unreadable(f"The cells of '{path}' hold more than {MAX_TEXT // 2**20} MB.")
        cells = [(c.cell_type, msgspec.json.decode(c.source, type=str | list[str])) for c in raw]
    except (msgspec.DecodeError, RecursionError):
        cells = _cells_by_nbformat(path, text)
    return [(number, kind, "".join(source)) for number, (kind, source) in enumerate(cells, 1)]


def _cells_by_nbformat(path: str, text: str) -> list[tuple[str, str]]:
    """Older formats, and JSON that only Python writes. No schema is enforced."""
    import nbformat

    if sum(map(text.count, ",[{")) > MAX_JSON_VALUES:
        raise Unreadable(f"'{path}' holds too much saved output; clear it and save again.")
    try:
        stored = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        if not text.lstrip().startswith("{"):
            raise Unreadable(f"'{path}' is plain text under a notebook's name.") from None
        raise Unreadable(f"'{path}' is a damaged or cut-off notebook ({error}).") from None
    try:
        with warnings.catch_warnings(action="ignore"):
            if "cells" not in stored:
                stored = nbformat.convert(nbformat.reader.reads(text), 4)
        return [
            (
                str(cell.get("cell_type")),
                "".join(cell.get("source") or "").encode(errors="replace").decode(),
            )
            for cell in stored["cells"]
        ]
    except Exception:  # nbformat raises many kinds of error on JSON of another shape.
        raise Unreadable(f"'{path}' is JSON, but not a notebook.") from None
