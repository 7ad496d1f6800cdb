"""Find the use of a library that an exercise forbids, by reading the student's code."""

import ast
import builtins
from collections.abc import Iterator, Sequence

from grader.results.record import Place
from grader.submissions.programs import Program

DYNAMIC_IMPORTS = ("__import__", "import_module")


def forbidden_use(program: Program, name: str, forbid: Sequence[str]) -> tuple[str, Place] | None:
    """The first forbidden thing that `name` depends on. Other code in the file may use it."""
    aliases: dict[str, str] = {}
    stars: list[str] = []
    for statement in program.statements:
        for node in ast.walk(statement.node) if statement.node and statement.imports else ():
            if isinstance(node, ast.Import):
                aliases |= {alias.asname: alias.name for alias in node.names if alias.asname}
            elif isinstance(node, ast.ImportFrom):
                aliases |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
                stars += [str(node.module) for alias in node.names if alias.name == "*"]
    needed = program.needed_by([name])
    # A star import may supply a name that is neither the student's own nor built in.
    unknown = {used for s in needed for used in s.uses} - program.names() - set(dir(builtins))
    for statement in needed:
        if statement.node is None or (statement.is_import and name not in statement.binds):
            continue
        for dotted, line in _dotted_names(statement.node):
            head, dot, rest = dotted.partition(".")
            meanings = [aliases.get(head, head) + dot + rest]
            meanings += [f"{star}.{dotted}" for star in stars if head in unknown]
            for item in forbid:
                if any(f"{meaning}.".startswith(f"{item}.") for meaning in meanings):
                    return item, Place(statement.place.file, statement.place.cell, line)
    return None


def _dotted_names(statement: ast.stmt) -> Iterator[tuple[str, int]]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Name | ast.Attribute):
            parts, inner = [], node
            while isinstance(inner, ast.Attribute):
                parts.append(inner.attr)
                inner = inner.value  # type: ignore[assignment]
            if isinstance(inner, ast.Name):
                yield ".".join([inner.id, *reversed(parts)]), node.lineno
        elif isinstance(node, ast.ImportFrom):
            yield from ((f"{node.module}.{alias.name}", node.lineno) for alias in node.names)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(DYNAMIC_IMPORTS):
            constants = (a for a in node.args[:1] if isinstance(a, ast.Constant))
            yield from ((str(constant.value), node.lineno) for constant in constants)
