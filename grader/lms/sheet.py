"""Text tables as an LMS exports them and as a spreadsheet saves them again."""

import codecs
import csv
import io
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from grader.errors import UserError, existing

MAX_BYTES = 64 * 2**20
MAX_TITLE_ROWS = 30
MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Row:
    """One cell for each header, without the spaces around it, and the line on which it starts."""

    line: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        """The cell as text that can be shown and stored. A column that is absent is empty."""
        return "" if column is None else readable(self.cells[column])


@dataclass(frozen=True)
class Layout:
    """How a table is laid out in bytes. The default is what spreadsheets open correctly."""

    delimiter: str = ","
    encoding: str = "utf-8"
    mark: bytes = codecs.BOM_UTF8
    newline: str = "\r\n"
    quote_all: bool = False

    def write(self, rows: Iterable[Sequence[str]]) -> bytes:
        """The cells exactly as given. Guarding against formulas is left to the caller."""
        text = io.StringIO()
        writer = csv.writer(
            text,
            delimiter=self.delimiter,
            lineterminator=self.newline,
            quoting=csv.QUOTE_ALL if self.quote_all else csv.QUOTE_MINIMAL,
        )
        writer.writerows(rows)
        return self.mark + text.getvalue().encode(self.encoding, "surrogateescape")


@dataclass(frozen=True)
class Sheet:
    """A table from its header down, without empty rows and columns."""

    path: Path
    header: Row
    rows: list[Row]
    layout: Layout

    @property
    def titles(self) -> list[str]:
        return [readable(cell) for cell in self.header.cells]

    def column(self, *names: str) -> int | None:
        """Where the first of these headers is, whatever its case, spacing and punctuation."""
        titles = [folded(title) for title in self.titles]
        return next((titles.index(name) for name in map(folded, names) if name in titles), None)

    def respelled(self, names: Iterable[str]) -> "Sheet":
        """The sheet with these headers spelled as given."""
        spelling = {folded(name): name for name in names}
        cells = tuple(spelling.get(folded(cell), cell) for cell in self.header.cells)
        return replace(self, header=replace(self.header, cells=cells))

    def reordered(self, rank: Callable[[str], int]) -> "Sheet":
        """The sheet with its columns sorted by the rank of their headers."""
        order = sorted(range(len(self.titles)), key=lambda i: rank(self.header.cells[i]))
        return self._with_columns(order)

    def _with_columns(self, columns: list[int]) -> "Sheet":
        header, *rows = (
            Row(row.line, tuple(row.cells[i] for i in columns)) for row in (self.header, *self.rows)
        )
        return replace(self, header=header, rows=rows)

    @cached_property
    def decimal_comma(self) -> bool:
        """Whether the table's own numbers are written like 17,5."""
        pattern = re.compile(r"-?\d+,(\d\d?|\d{4,})")
        return any(pattern.fullmatch(cell) for row in self.rows for cell in row.cells)

    def number(self, text: str) -> float | None:
        """The finite number in a cell. None for anything else, and for an unclear `1,250`."""
        text = unicodedata.normalize("NFKC", text).replace("−", "-").strip()
        if (
            re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", text)
            and ("," in text) != self.decimal_comma
        ):
            return None
        if grouped := re.fullmatch(r"([-+]?\d{1,3}([ .,'])\d{3}(?:\2\d{3})*)(?!\2)([.,]\d+)", text):
            text = grouped[1].replace(grouped[2], "") + grouped[3]
        if not re.fullmatch(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", text):
            return None
        value = float(text.replace(",", "."))
        return value if math.isfinite(value) else None

    def error(self, row: Row, message: str) -> UserError:
        return UserError(f"'{self.path}', line {row.line}: {message}")


def folded(text: str) -> str:
    """Only the letters and digits of a header or name, in one case."""
    return "".join(words(text))


def words(text: str) -> list[str]:
    """The runs of letters and digits in a text, in one case and one Unicode form."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()


def readable(cell: str) -> str:
    """The cell with U+FFFD in place of bytes that were not UTF-8."""
    return unicodedata.normalize("NFC", re.sub("[\ud800-\udfff]", "\ufffd", cell))


def read_sheet(path: Path, is_header: Callable[[list[str]], bool], expected: str) -> Sheet:
    """Read the table whose header is the first row that `is_header` accepts.

    `expected` completes the error "... is not <expected>." Without a byte-order mark the file is
    read as UTF-8, and other bytes are carried along, so ids and numbers survive any code page.
    """
    data = _content(path)
    mark = next((mark for mark in MARKS if data.startswith(mark)), b"")
    encoding = MARKS.get(mark, "utf-8")
    try:
        text = data[len(mark) :].decode(encoding, "surrogateescape")
    except UnicodeError as error:
        raise UserError(f"'{path}' is damaged: {error}.") from error
    csv.field_size_limit(MAX_BYTES)
    lines = io.StringIO(text, newline="").readlines()
    for start, line in enumerate(islice(lines, MAX_TITLE_ROWS + 1)):
        splits = {delimiter: _split(line, delimiter) for delimiter in ",;\t"}
        if fitting := [delimiter for delimiter, cells in splits.items() if is_header(cells)]:
            delimiter = max(fitting, key=lambda delimiter: len(splits[delimiter]))
            newline = "\n" if line.endswith("\n") and not line.endswith("\r\n") else "\r\n"
            return _table(path, lines, start, Layout(delimiter, encoding, mark, newline))
    raise UserError(f"'{path}' is not {expected}.")


def _split(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [readable(cell.strip()) for cell in cells]


def _content(path: Path) -> bytes:
    try:
        with existing(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"'{path}' cannot be read: {error.strerror}.") from error
    if data.startswith(WORKBOOKS):
        raise UserError(f"'{path}' is a workbook or a zip. Save the table as 'CSV UTF-8'.")
    if len(data) > MAX_BYTES:
        raise UserError(f"'{path}' is larger than {MAX_BYTES // 2**20} MB.")
    return data


def _table(path: Path, lines: list[str], start: int, layout: Layout) -> Sheet:
    # Strict, so that an unclosed quote cannot swallow the rows below it.
    tidy = (re.sub(r'" +(?=[\r\n]*$)', '"', line) for line in lines[start:])
    reader = csv.reader(tidy, delimiter=layout.delimiter, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    line = start + 1
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            width = len(rows[0].cells) if rows else len(cells)
            if any(cells[width:]):
                raise csv.Error(
                    f"more cells than headers; quote any '{layout.delimiter}' in a cell"
                )
            if any(cells):
                rows.append(Row(line, (*cells[:width], *[""] * (width - len(cells)))))
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise UserError(f"'{path}', line {line}: this row is damaged ({error}).") from error
    used = [i for i in range(len(rows[0].cells)) if any(row.cells[i] for row in rows)]
    return Sheet(path, rows[0], rows[1:], layout)._with_columns(used)
