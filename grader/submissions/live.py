"""A live function or class as a program: its source, and that of what it refers to.

Only what is defined now counts, so a cell that has since been corrected plays no part.
"""

import ast
import inspect
import linecache
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath
from types import CodeType
from typing import Any

from grader.errors import Unreadable
from grader.results.record import Place
from grader.submissions.documents import Cell
from grader.submissions.programs import Document, Program
from grader.submissions.statements import Splitter, Statement


class LiveCode:
    """`labels` maps each file of the student's code to its name in a report, and `used` holds
    the top-level values that the code refers to."""

    def __init__(self, name: str, target: object) -> None:
        self.labels: dict[str, str] = {}
        self.used: list[object] = []
        self._cells: dict[str, list[Statement]] = {}
        self._statements: dict[Statement, None] = {}
        self._seen: set[str] = set()
        self._visit(name, target)
        main = next(iter(self.labels.values()), "")
        self.program = Program(Document(main, [], list(self._statements), []), [])

    def _visit(self, name: str, value: object) -> None:
        if name in self._seen:
            return
        self._seen.add(name)
        self.used.append(value)
        functions = [f for f in _functions(value) if not _is_installed(f.__code__)]
        for function in functions:
            statement = self._statement(function.__code__)
            names = statement.uses if statement else set(function.__code__.co_names)
            for other in sorted(names & function.__globals__.keys()):
                self._visit(other, function.__globals__[other])
        if not functions and (origin := _origin(name, value)):
            node = ast.parse(origin).body[0]
            self._statements[Statement(Place("an import", None, 1), [origin], node)] = None

    def _statement(self, code: CodeType) -> Statement | None:
        """The top-level statement that made this code, where Python still has its source."""
        file = code.co_filename
        if file not in self._cells:
            self.labels[file] = _label(file)
            cell = Cell(None, True, "".join(linecache.getlines(file)))
            self._cells[file] = []
            with suppress(Unreadable):
                self._cells[file] = Splitter().split(self.labels[file], [cell])[0]
        for statement in self._cells[file]:
            if 0 <= code.co_firstlineno - statement.place.line < len(statement.lines):
                self._statements[statement] = None
                return statement
        return None


def _functions(value: object) -> Iterator[Any]:
    members = [m for c in value.__mro__ for m in vars(c).values()] if inspect.isclass(value) else []
    for member in members or [value]:
        if callable(member) and inspect.isfunction(inner := inspect.unwrap(member)):
            yield inner


def _is_installed(code: CodeType) -> bool:
    path = PurePath(code.co_filename)
    is_standard = path.is_relative_to(PurePath(inspect.__file__).parent)
    return is_standard or bool({"site-packages", "dist-packages"} & set(path.parts))


def _origin(name: str, value: object) -> str:
    """The import that would give a library's object this name."""
    if inspect.ismodule(value):
        path = value.__name__.split(".")
        statement = f"import {value.__name__} as {name}"
    elif callable(value):
        module, own = (str(getattr(value, a, "")) for a in ("__module__", "__name__"))
        # scipy.linalg.solve calls itself scipy.linalg._basic.solve.
        path = [*module.split("._")[0].split("."), own]
        statement = f"from {'.'.join(path[:-1])} import {own} as {name}"
    else:
        return ""
    return statement if all(part.isidentifier() and part != "None" for part in path) else ""


def _label(file: str) -> str:
    """`In[3]` for a notebook's cell, as its tracebacks have it; otherwise the file's name."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    describe = getattr(getattr(shell, "compile", None), "format_code_name", None)
    described = describe(file) if describe else None
    return str(described[1]) if described else PurePath(file).name
