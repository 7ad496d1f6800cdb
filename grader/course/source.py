"""Lift one function out of a course, as source that runs anywhere and holds nothing else.

Checks, pictures and functions passed as arguments are stored this way, so that judging needs no
course and a kit holds no solution. Docstrings, comments and annotations are left behind.
"""

import ast
import inspect
import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib.util import resolve_name
from textwrap import indent
from types import ModuleType
from typing import Any

from grader.course.importing import PREFIX, resolve
from grader.submissions.names import DEFINITIONS, bound_by, used_by


def lift(function: Callable[..., Any]) -> str:
    """Source that defines `function` under its own name, with all that it depends on."""
    name = getattr(function, "__name__", repr(function))
    module = sys.modules.get(getattr(function, "__module__", ""))
    if module is None or getattr(module, name, None) is not function:
        raise ValueError(
            f"'{name}' must be a def or class at the top level, with a name of its own"
        )
    if not module.__name__.startswith(PREFIX):
        return f"from {module.__name__} import {name}\n"
    return _slice(module, [name]) + "\n"


def _slice(module: ModuleType, names: Iterable[str]) -> str:
    """The module's top-level statements that `names` depend on, in their order."""
    statements = _statements(module)
    needed, kept = set(names), set[int]()
    while fresh := [
        i for i, (_, binds) in enumerate(statements) if binds & needed and i not in kept
    ]:
        kept.update(fresh)
        needed.update(*(used_by(statements[i][0]) for i in fresh))
    chosen = [statements[i][0] for i in sorted(kept)]
    return "\n".join(_standalone(module, node, chosen) for node in chosen)


def _standalone(module: ModuleType, node: ast.stmt, others: list[ast.stmt]) -> str:
    """A statement's source. An import from the course becomes a scope that holds the code."""
    if isinstance(node, ast.Import):
        alias = node.names[0]
        if resolve(module.__name__, alias.name) != alias.name:
            raise ValueError(f"write `from ... import ...` in place of `import {alias.name}`")
    if not isinstance(node, ast.ImportFrom):
        return ast.unparse(node)
    relative = "." * node.level + (node.module or "")
    origin = resolve(module.__name__, resolve_name(relative, module.__package__))
    if not origin.startswith(PREFIX):
        return ast.unparse(node)
    name, bound = node.names[0].name, node.names[0].asname or node.names[0].name
    value = getattr(sys.modules[origin], name)
    if isinstance(value, ModuleType) and value.__name__.startswith(PREFIX):
        wanted = sorted(set().union(*(_attributes(other, bound) for other in others)))
        fields = ", ".join(f"{item}={item}" for item in wanted)
        body = f"{_slice(value, wanted)}\nimport types"
        return scoped(bound, body, f"types.SimpleNamespace({fields})")
    return scoped(bound, _slice(sys.modules[origin], [name]), name)


def scoped(name: str, body: str, result: str) -> str:
    """Source that runs lifted code in a scope of its own, and binds only `name`, to `result`."""
    # ast.unparse writes every string but a docstring on one line, so indenting changes no value.
    inside = indent(f"{body}\nreturn {result}", "    ")
    return f"def _{name}_scope():\n{inside}\n{name} = _{name}_scope()"


def _attributes(node: ast.AST, owner: str) -> set[str]:
    return {
        inner.attr
        for inner in ast.walk(node)
        if isinstance(inner, ast.Attribute) and getattr(inner.value, "id", None) == owner
    }


@cache
def _statements(module: ModuleType) -> list[tuple[ast.stmt, set[str]]]:
    """Each top-level statement, bare and with one name to an import, and the names it binds."""
    statements: list[ast.stmt] = []
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.Import):
            statements += [ast.Import([alias]) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            statements += [ast.ImportFrom(node.module, [a], node.level) for a in node.names]
        else:
            statements.append(_bare(node))
    return [(node, bound_by(node)) for node in statements]


def _bare(statement: ast.stmt) -> ast.stmt:
    for node in ast.walk(statement):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, DEFINITIONS):
            node.decorator_list = [d for d in node.decorator_list if "exercise" not in used_by(d)]
            if ast.get_docstring(node) is not None:
                node.body = node.body[1:] or [ast.Pass()]
            if not isinstance(node, ast.ClassDef):
                node.returns = None
    return statement
