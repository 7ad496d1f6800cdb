"""Cut cells into top-level statements, so that one that is broken costs only itself."""

import __future__

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from textwrap import dedent
from types import CodeType

from grader.errors import Unreadable
from grader.results.record import Note, Place
from grader.submissions import magics
from grader.submissions.documents import Cell
from grader.submissions.names import IMPORTS, bound_by, imported_by, used_by

MAX_CODE = 2 * 2**20
MAX_STATEMENTS = 10_000
MAX_REPARSING = 8 * MAX_CODE

OPENER = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
CONFLICT = re.compile(r"(?:<{7}|={7}|>{7}|\|{7})(?:\s|$)")
DEFINED = re.compile(r"\s*(?:(?:def|class)\s+(\w+)|(\w+)\s*(?:=(?!=)|\(.*\)\s*:\s*$))")
COMPILE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)


@dataclass(frozen=True, eq=False)
class Statement:
    """A top-level statement as the student wrote it, with its code or else its syntax error."""

    place: Place
    lines: list[str]
    node: ast.stmt | None = None
    code: CodeType | None = None
    error: Note | None = None

    @cached_property
    def binds(self) -> set[str]:
        if self.node is not None:
            return bound_by(self.node)
        matches = (DEFINED.match(line) for line in self.lines if line[:1] != "@")
        first = next(matches, None)
        return {first[1] or first[2]} if first else set()

    @cached_property
    def uses(self) -> set[str]:
        return used_by(self.node) if self.node else set()

    @cached_property
    def imports(self) -> list[str]:
        worth_a_look = self.is_import or any("import" in line for line in self.lines)
        return list(imported_by(self.node)) if self.node and worth_a_look else []

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, IMPORTS)


def filename(file: str, cell: int | None) -> str:
    """The name under which a cell is compiled, and by which tracebacks point back to it."""
    return f"{file}, cell {cell}" if cell else file


def place_in(name: str, line: int) -> Place:
    """The place that a traceback means by a line of the code compiled under this name."""
    match = re.fullmatch(r"(.*), cell (\d{1,9})", name[:1000])
    line = min(max(line, 0), MAX_CODE)
    return Place(match[1], int(match[2]), line) if match else Place(name[:1000], None, line)


@dataclass
class Splitter:
    """Splits the files of one hand-in, which share one allowance of size and effort."""

    size: int = 0
    count: int = 0
    effort: int = 0
    _flags: int = field(default=0, init=False)

    def split(self, file: str, cells: list[Cell]) -> tuple[list[Statement], list[Note]]:
        """A file's statements, and notes on what is left out."""
        statements: list[Statement] = []
        notes: list[Note] = []
        self._flags = 0
        self.size += sum(len(cell.text) for cell in cells if cell.is_code)
        if self.size > MAX_CODE:
            raise Unreadable(f"The hand-in holds more than {MAX_CODE // 2**20} MB of code.")
        with warnings.catch_warnings(action="ignore"):
            for cell in filter(lambda cell: cell.is_code, cells):
                body = magics.cell_body(cell.text) if cell.number else magics.script_body(cell.text)
                if body is not None:
                    statements += self._cell(Place(file, cell.number, 1), body, notes)
                elif magics.written_file(cell.text) is None:
                    first = cell.text.split()[0][:40]
                    notes.append(Note("This cell was not run.", Place(file, cell.number, 1), first))
        return statements, notes

    def _cell(self, at: Place, text: str, notes: list[Note]) -> Iterator[Statement]:
        written = text.split("\n")
        lines = (dedent(text) if text.lstrip("\n")[:1] in (" ", "\t") else text).split("\n")
        start = 0
        while start < len(lines):
            nodes, end, error = self._parse(lines, start)
            for node in nodes:
                yield from self._compile(at, written, node, notes)
            if error is None:
                break
            stop = next((i for i in range(end + 1, len(lines)) if _opens(lines, i)), len(lines))
            yield _broken(at, written, end, stop, error)
            start = stop
        if "!" in text or "install" in text:
            for number, (line, python) in enumerate(zip(written, lines, strict=True), 1):
                if python.strip() == "pass" and magics.is_shell(line):
                    place = Place(at.file, at.cell, number)
                    notes.append(Note("Shell commands are not run.", place, line.strip()[:200]))

    def _parse(self, lines: list[str], start: int) -> tuple[list[ast.stmt], int, Exception | None]:
        """The statements from `start` up to the first broken one, its line, and its error.

        Magic lines are rewritten only where Python objects to them, so strings stay as they are.
        """
        end, error = len(lines), None
        while True:
            source = "\n" * start + "\n".join(lines[start:end])
            self.effort += len(source) + 2000 * (error is not None)
            if self.effort > MAX_REPARSING:
                raise Unreadable("The hand-in has too many syntax errors to be Python code.")
            try:
                nodes = ast.parse(source).body
            except COMPILE_ERRORS as problem:
                at = max(start, min((getattr(problem, "lineno", None) or end) - 1, end - 1))
                if _rewrite_magic(lines, at):
                    end, error = len(lines), None
                else:
                    end, error = _cut(lines, start, at, problem), problem
                continue
            if error is None or not _rewrite_magic(lines, end):
                return nodes, end, error
            end, error = len(lines), None

    def _compile(
        self, at: Place, written: list[str], node: ast.stmt, notes: list[Note]
    ) -> Iterator[Statement]:
        if isinstance(node, ast.Pass) or (
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        ):
            return
        first = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", []))])
        if (inner := magics.exported(node)) is not None:
            yield from self._cell(at, "\n" * (first - 1) + inner, notes)
            return
        for part in _one_import_each(node):
            self.count += 1
            if self.count > MAX_STATEMENTS:
                raise Unreadable(f"The hand-in has more than {MAX_STATEMENTS:,} statements.")
            last = node.end_lineno or first
            try:
                module = ast.Module([part], [])
                flags = self._flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
                code = compile(module, filename(at.file, at.cell), "exec", flags, True)
            except COMPILE_ERRORS as error:
                yield _broken(at, written, first - 1, last, error)
                continue
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
            yield Statement(Place(at.file, at.cell, first), written[first - 1 : last], part, code)


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    """In `import torch, numpy`, the library that is missing should not cost the other."""
    if not isinstance(node, IMPORTS) or len(node.names) == 1:
        return [node]
    rest = (node.module, node.level) if isinstance(node, ast.ImportFrom) else None
    return [
        ast.copy_location(ast.ImportFrom(rest[0], [a], rest[1]) if rest else ast.Import([a]), node)
        for a in node.names
    ]


def _rewrite_magic(lines: list[str], at: int) -> bool:
    python = magics.as_python(lines[at]) if len(lines[at]) < 10_000 else None
    if python is None:
        return False
    continued, lines[at] = lines[at].endswith("\\") and python.strip() == "pass", python
    while continued and (at := at + 1) < len(lines):
        continued, lines[at] = lines[at].endswith("\\"), ""
    return True


def _opens(lines: list[str], at: int) -> bool:
    """Whether a top-level statement could start on this line."""
    if CONFLICT.match(lines[at]):
        following = next((line for line in lines[at + 1 : at + 50] if line.strip()), "")
        return following[:1] not in (" ", "\t")
    return OPENER.match(lines[at]) is not None


def _cut(lines: list[str], start: int, at: int, error: Exception) -> int:
    """The line on which the statement with an error on line `at` may start."""
    opener = next((i for i in range(at, start, -1) if _opens(lines, i)), start)
    if isinstance(error, IndentationError) and lines[at][:1] in (" ", "\t"):
        after_block = any(line[:1] in (" ", "\t") and line.strip() for line in lines[opener:at])
        if not after_block or lines[at].lstrip().startswith("def "):
            return at
    return opener


def _broken(at: Place, written: list[str], start: int, stop: int, error: Exception) -> Statement:
    lines = "\n".join(written[start:stop]).rstrip().split("\n")
    line = min(max(getattr(error, "lineno", None) or 0, start + 1), start + len(lines))
    source = written[line - 1]
    if "\ufffd" in source.partition("#")[0] and "invalid character" in str(error):
        raise Unreadable(f"'{at.file}' is not UTF-8 text; save it as UTF-8.")
    if isinstance(error, SyntaxError):
        message = f"{type(error).__name__}: {error.msg}"
    else:
        message = f"Python cannot compile this ({type(error).__name__}: {error})"
    if any(CONFLICT.match(text) for text in lines):
        message = "SyntaxError: the markers of a merge conflict are still in the code"
    note = Note(message, Place(at.file, at.cell, line), source.strip()[:200])
    return Statement(Place(at.file, at.cell, start + 1), lines, error=note)
