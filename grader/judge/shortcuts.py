"""Find the use of a library that an exercise forbids, by reading the student's code.

A false accusation costs a right solution all of its points. So names are followed as Python would
follow them: a local name hides a global one, and a later definition replaces an earlier one.
"""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from grader.results.record import Place
from grader.submissions.names import DEFINITIONS, IMPORTS
from grader.submissions.programs import Program
from grader.submissions.statements import Statement

MAX_USES = 2_000
DYNAMIC_IMPORTS = ("__import__", "import_module")


class _Use(NamedTuple):
    """A name like `np.linalg.inv`, looked up in a file after the program's first statements."""

    dotted: str
    file: str
    after: int


def forbidden_use(program: Program, name: str, forbid: Sequence[str]) -> tuple[str, Place] | None:
    """The first forbidden thing that `name` depends on. Other code in the file may use it."""
    for meaning, place in _outside_names(program, name):
        for item in forbid:
            if f"{meaning}.".startswith(f"{item}."):
                return item, place
    return None


def _outside_names(program: Program, name: str) -> Iterator[tuple[str, Place]]:
    """The full name of everything that `name` takes from outside the hand-in, and where."""
    order = {statement: index for index, statement in enumerate(program.statements)}
    helpers = {helper.module: helper.file for helper in program.helpers}
    imports, scanned = cache(_imported), set()
    stars = [_imported(s.node).get("*") for s in program.binders("*") if s.node]
    start = _Use(name, program.main.file, len(order))
    uses = [start]
    places: dict[_Use, Place | None] = {start: None}
    setters = defaultdict(list)
    for statement, index in order.items():
        for bound in statement.binds if statement.node else ():
            setters[bound].append((index, statement))

    def follow(use: _Use, place: Place) -> None:
        if use not in places and len(uses) < MAX_USES:
            places[use] = place
            uses.append(use)

    for use in uses:
        head, dot, rest = use.dotted.partition(".")
        binders = _in_force([s for i, s in setters[head] if i < use.after], head, use.file)
        if not binders and (place := places[use]):
            yield use.dotted, place
            for star in filter(None, () if hasattr(builtins, head) else stars):
                yield star.removesuffix("*") + use.dotted, place
        for statement, node in binders:
            at, imported = statement.place, imports(node)
            is_later = isinstance(node, DEFINITIONS) or isinstance(
                getattr(node, "value", 0), ast.Lambda
            )
            after = len(order) if is_later else order[statement]
            if head in imported and not isinstance(node, DEFINITIONS):
                module, _, inner = (meaning := imported[head] + dot + rest).partition(".")
                if module in helpers:
                    follow(_Use(inner, helpers[module], len(order)), at)
                else:
                    yield meaning, places[use] or at
            elif isinstance(node, ast.Assign) and (alias := _dotted(node.value)):
                follow(_Use(alias + dot + rest, at.file, after), at)
            elif statement not in scanned:
                scanned.add(statement)
                for inner_node in ast.walk(node):
                    here = Place(at.file, at.cell, getattr(inner_node, "lineno", 0))
                    first, point, tail = (dotted := _dotted(inner_node)).partition(".")
                    if first in imported:
                        yield imported[first] + point + tail, here
                    elif first in statement.uses:
                        follow(_Use(dotted, at.file, after), here)
                    yield from ((module, here) for module in _imported_by_call(inner_node))


def _in_force(setters: list[Statement], name: str, file: str) -> list[tuple[Statement, ast.stmt]]:
    """The last statement that gave the name a new value, and those that changed it since."""
    setters = [statement for statement in setters if statement.place.file == file] or setters
    binders = [(statement, statement.node) for statement in setters if statement.node]
    anew = [index for index, (_, node) in enumerate(binders) if _replaces(node, name)]
    return binders[max(anew, default=0) :]


def _replaces(node: ast.stmt, name: str) -> bool:
    if isinstance(node, ast.Assign):
        return name in map(_dotted, node.targets)
    return isinstance(node, (*DEFINITIONS, *IMPORTS))


def _imported(statement: ast.stmt) -> dict[str, str]:
    """The full name behind each name that is imported anywhere in a statement."""
    names: dict[str, str] = {}
    for node in ast.walk(statement):
        if isinstance(node, ast.ImportFrom):
            names |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                names[alias.asname or top] = alias.name if alias.asname else top
    return names


def _imported_by_call(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Call) and _dotted(node.func).endswith(DYNAMIC_IMPORTS):
        return [str(a.value) for a in node.args[:1] if isinstance(a, ast.Constant)]
    return []


def _dotted(node: ast.AST) -> str:
    """`a.b.c` as text, and nothing for any other node."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else ""
