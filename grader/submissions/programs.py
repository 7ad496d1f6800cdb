"""Which of a hand-in's files holds the work for each exercise, and what must run with it."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from grader.errors import Unreadable
from grader.results.record import Note
from grader.submissions import magics
from grader.submissions.documents import Cell, is_code_file, read_cells
from grader.submissions.names import DEFINITIONS, is_stub, root_name
from grader.submissions.statements import Splitter, Statement

ENDINGS = (".py", ".ipynb")
MAX_HELPERS = 100
PLOTTING = frozenset(["matplotlib", "pylab", "seaborn"])
PANDAS_PLOT = re.compile(r"\.(plot|hist|boxplot)\b")


@dataclass(frozen=True, eq=False)
class Document:
    file: str
    cells: list[Cell]
    statements: list[Statement]
    notes: list[Note]

    @property
    def module(self) -> str:
        return PurePosixPath(self.file).stem


@dataclass(frozen=True, eq=False)
class Program:
    """A file to run, after the student's own modules that it imports."""

    main: Document
    helpers: list[Document]

    @cached_property
    def statements(self) -> list[Statement]:
        return [s for document in (*self.helpers, self.main) for s in document.statements]

    @cached_property
    def imports(self) -> list[str]:
        return list(dict.fromkeys(name for s in self.statements for name in s.imports))

    @cached_property
    def _binders(self) -> dict[str, list[Statement]]:
        binders = defaultdict(list)
        for statement in self.statements:
            for name in statement.binds:
                binders[name].append(statement)
        return dict(binders)

    def uses(self, other: "Program") -> bool:
        """Whether this program imports the other's file, or a package that holds it."""
        return other.main in self.helpers or self._package_of(other) is not None

    def must_import(self, other: "Program") -> bool:
        """Whether the other's file works only as part of a package that this program imports."""
        package = self._package_of(other)
        return package is not None and (
            any(name.partition(".")[0] == package for name in other.imports)
            or any(isinstance(s.node, ast.ImportFrom) and s.node.level for s in other.statements)
        )

    def _package_of(self, other: "Program") -> str | None:
        folder, holder = PurePosixPath(self.main.file).parent, PurePosixPath(other.main.file).parent
        packages = (name.partition(".")[0] for name in self.imports)
        return next((name for name in packages if holder.is_relative_to(folder / name)), None)

    def binders(self, name: str) -> list[Statement]:
        """The statements that give `name` a value: the main file's, or else a helper's."""
        found = self._binders.get(name, [])
        return [s for s in found if s.place.file == self.main.file] or found

    def definitions(self, name: str) -> list[Statement]:
        """Each def or class of that name, or else each assignment to it. The last one counts."""
        binders = [s for s in self.binders(name) if s.node]
        return [s for s in binders if isinstance(s.node, DEFINITIONS)] or binders

    def names(self) -> set[str]:
        return set(self._binders)

    def plots(self, name: str) -> bool:
        """Whether the code behind a name may draw plots."""
        return any(map(_plots, self.statements)) and any(map(_plots, self.needed_by([name])))

    def needed_by(self, names: Iterable[str]) -> list[Statement]:
        """The statements that may decide what these names do, in their order."""
        changers = defaultdict(list, {name: [*found] for name, found in self._binders.items()})
        for statement in self.statements:
            if isinstance(statement.node, ast.Expr) and isinstance(statement.node.value, ast.Call):
                method = statement.node.value.func
                owner = root_name(method) if isinstance(method, ast.Attribute) else None
                if owner and not any(s.is_import for s in self._binders.get(owner, [])):
                    changers[owner].append(statement)
        helpers = {helper.module: helper.statements for helper in self.helpers}
        needed: set[Statement] = set()
        pending = list(names)
        while pending:
            for statement in changers.pop(pending.pop(), []):
                needed.add(statement)
                pending += statement.uses
                if isinstance(statement.node, ast.ImportFrom):
                    pending.append(statement.node.names[0].name)
                else:
                    for module in statement.imports:
                        pending += [name for s in helpers.get(module, []) for name in s.binds]
        return [statement for statement in self.statements if statement in needed]


class Work:
    """The code files of one hand-in."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = dict(files)
        self.cells: dict[str, list[Cell]] = {}
        self.unreadable: list[str] = []
        self._splitter = Splitter()
        self._documents: dict[str, Document] = {}
        for path in sorted(filter(is_code_file, files)):
            self._read(path)
        for path, cells in list(self.cells.items()):
            for name, text in filter(None, (magics.written_file(cell.text) for cell in cells)):
                made = str(PurePosixPath(path).with_name(name))
                self.files[made] = text.encode()
                if is_code_file(made):
                    self._read(made)
        if not self.cells:
            listed = ", ".join(f"'{path}'" for path in sorted(files)[:5])
            raise Unreadable(
                " ".join(self.unreadable) or f"There is no script or notebook, only {listed}."
            )

    def programs(self, names: list[str]) -> dict[str, Program]:
        """For each exercise the program to ask, by the rule in docs/hand-ins.md."""
        mentioning = [
            path
            for path, cells in self.cells.items()
            if any(name in cell.text for cell in cells for name in names)
        ]
        programs = [self.program(path) for path in mentioning or list(self.cells)[:1]]
        attempts = {p: {name: _attempt(p, name) for name in names} for p in programs}
        programs.sort(key=lambda p: (-sum(attempts[p].values()), p.main.cells[0].number is None))
        if self.unreadable and any(max(attempts[p][n] for p in programs) < 2 for n in names):
            raise Unreadable(" ".join(self.unreadable))
        chosen = {}
        for name in names:
            holders = [p for p in programs if attempts[p][name] >= 2]
            holders = [p for p in holders if not any(q.uses(p) for q in holders)] or holders
            importers = [p for p in programs if attempts[p][name] == 1]
            holders = [next((q for q in importers if q.must_import(p)), p) for p in holders]
            if len(holders) > 1 and len({_essence(p, name) for p in holders}) > 1:
                listed = " and ".join(f"'{p.main.file}'" for p in holders[:4])
                raise Unreadable(f"{listed} define `{name}` differently; keep only one of them.")
            chosen[name] = max(holders or programs, key=lambda p: attempts[p][name])
        return chosen

    def program(self, path: str) -> Program:
        helpers: list[Document] = []
        seen = {path}

        def visit(document: Document) -> None:
            for module in (name for s in document.statements for name in s.imports):
                beside = [str(PurePosixPath(path).with_name(module + end)) for end in ENDINGS]
                found = next((other for other in beside if other in self.cells), path)
                if found not in seen and len(seen) < MAX_HELPERS:
                    seen.add(found)
                    visit(self._document(found))
                    helpers.append(self._document(found))

        if len(self.cells) > 1:
            visit(self._document(path))
        return Program(self._document(path), helpers)

    def _document(self, path: str) -> Document:
        if path not in self._documents:
            cells = self.cells[path]
            self._documents[path] = Document(path, cells, *self._splitter.split(path, cells))
        return self._documents[path]

    def _read(self, path: str) -> None:
        try:
            self.cells[path] = read_cells(path, self.files[path])
        except Unreadable as error:
            if PurePosixPath(path).name != "__init__.py":
                self.unreadable.append(str(error))


def _plots(statement: Statement) -> bool:
    libraries = (name.partition(".")[0] for name in statement.imports)
    return not PLOTTING.isdisjoint(libraries) or any(map(PANDAS_PLOT.search, statement.lines))


def _attempt(program: Program, name: str) -> int:
    """2 if a file works on an exercise, 1 if it only imports it or keeps the stub, else 0."""
    own = [s for s in program.binders(name) if s.place.file == program.main.file]
    if any(s.node is None or not (s.is_import or is_stub(s.node)) for s in own):
        return 2
    return 1 if own else 0


def _essence(program: Program, name: str) -> tuple[str, ...]:
    """The code behind a name, whatever its layout, comments and cells."""
    needed = program.needed_by([name])
    return tuple(ast.dump(s.node) if s.node else "\n".join(s.lines) for s in needed)
