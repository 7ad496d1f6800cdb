"""Find a course's solutions and mistakes in files, whatever the code there calls its names.

Two pieces of code are the same if their syntax trees are, once docstrings and annotations are
gone and each name has become the order of its first use. A rewritten solution is not found.
"""

import ast
import builtins
import inspect
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from textwrap import dedent
from typing import TypeVar

import msgspec

from grader import values
from grader.cases.record import Task
from grader.course.course import Course
from grader.course.exercise import Code, Exercise
from grader.course.importing import PREFIX
from grader.errors import Unreadable
from grader.submissions.documents import read_cells
from grader.submissions.names import FUNCTIONS
from grader.submissions.statements import COMPILE_ERRORS

DISTINCTIVE = 14
"""Code of fewer nodes, such as `return n + 1`, occurs by chance. It counts under its own name."""
BLOCK = re.compile(r"(?m)^(?=(([ \t]*)def \w.*(?:\n(?:\2[ \t)].*|[ \t]*$))*))")
FENCED = re.compile(r"(?ms)^[ \t]*```.*?\n(.*?)^[ \t]*```")
IGNORED = {"ctx", "annotation", "returns", "decorator_list", "type_comment", "type_params", "kind"}

T = TypeVar("T")
Body = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Shape = tuple[str, ...]


class Secrets:
    """The code of every exercise's reference, other solutions and mistakes."""

    def __init__(self, course: Course) -> None:
        self._known: dict[Shape, str] = {}
        for name in course.exercises:
            exercise = course.load(name)
            if not isinstance(exercise, Exercise):
                continue
            self._add(exercise.reference, f"the reference solution of '{name}'")
            for kind, group in (("solution", exercise.solutions), ("mistake", exercise.mistakes)):
                for function in group:
                    self._add(function, f"the {kind} '{function.__name__}' of '{name}'")

    def in_task(self, task: Task) -> Iterator[str]:
        """A sentence for each part of a task that depends on a solution or a mistake."""
        parts = {"the statement": task.statement, "the starter": task.starter}
        for check in task.checks:
            driver = task.series[check.series].driver if check.series else None
            sources = [snippet.source for snippet in (check.verifier, driver) if snippet]
            parts[f"the check '{check.name}'"] = "\n".join(sources)
        if task.picture:
            parts[f"the picture '{task.picture.name}'"] = task.picture.source
        for series in task.series[:1]:
            if series.driver:
                parts[f"the driver '{series.driver.name}'"] = series.driver.source
            for data in (data for data in series.arguments if b"Function" in data):
                for function in _inside(values.decode(data, functions=True), values.Function):
                    parts[f"the argument '{function.name}'"] = function.source
        found = [(part, secret) for part, text in parts.items() for secret in self.in_text(text)]
        if not found:
            texts = _inside(msgspec.to_builtins(task, builtin_types=[bytes]), str)
            found = [("some text", secret) for text in texts for secret in self.in_text(text)]
        for part, secret in found:
            yield f"{part} of '{task.name}' depends on {secret}"

    def in_files(self, files: Mapping[str, bytes], within: str = "") -> Iterator[str]:
        """A sentence for each file, notebook or member of an archive that holds one."""
        for name, content in files.items():
            if zipfile.is_zipfile(io.BytesIO(content)):
                with zipfile.ZipFile(io.BytesIO(content)) as archive:
                    members = {inner: archive.read(inner) for inner in archive.namelist()}
                yield from self.in_files(members, f" in '{name}'{within}")
                continue
            texts = [content.decode(errors="replace")]
            if name.lower().endswith((".py", ".ipynb")):
                with suppress(Unreadable):
                    texts = [cell.text for cell in read_cells(name, content)]
            for secret in dict.fromkeys(s for text in texts for s in self.in_text(text)):
                yield f"'{name}'{within} holds {secret}"

    def in_text(self, text: str) -> list[str]:
        shapes = (shape for tree in _code_in(text) for shape in _shapes(tree))
        return list(dict.fromkeys(self._known[s] for s in shapes if s in self._known))

    def _add(self, code: Code, description: str) -> None:
        for body in _bodies(code):
            self._known.setdefault(_key(body), description)


def _bodies(code: Code) -> Iterator[Body]:
    """The syntax of a function of the course's, or of a class's methods but its constructor."""
    code = inspect.unwrap(code.func if isinstance(code, partial) else code)
    if inspect.isclass(code):
        for name, method in inspect.getmembers(code, inspect.isfunction):
            yield from _bodies(method) if name != "__init__" else ()
    elif inspect.isfunction(code) and code.__module__.startswith(PREFIX):
        lines, start = inspect.getsourcelines(code)
        if code.__name__ == "<lambda>":
            tree = ast.parse("".join(inspect.findsource(code)[0]))
            yield from (n for n in ast.walk(tree) if type(n) is ast.Lambda and n.lineno == start)
            return
        source = "".join(lines)
        tree = ast.parse(f"if True:\n{source}" if source[0].isspace() else source)
        body = next(node for node in ast.walk(tree) if isinstance(node, FUNCTIONS))
        yield body
        # A solution that only hands its arguments on is the function that it hands them to.
        match _statements(body):
            case [ast.Return(ast.Call(ast.Name(callee), arguments, []))] if arguments:
                is_bare = list(map(ast.unparse, arguments)) == [a.arg for a in body.args.args]
                if is_bare and code.__globals__.get(callee, code) is not code:
                    yield from _bodies(code.__globals__[callee])


def _inside(value: object, kind: type[T]) -> Iterator[T]:
    if isinstance(value, kind):
        yield value
    elif isinstance(value, tuple | list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _inside(item, kind)


def _code_in(text: str) -> Iterator[ast.AST]:
    """The text as Python or, if it is prose, its fenced blocks and whatever starts with `def`."""
    if "def " not in text and "lambda" not in text and "```" not in text:
        return
    text = text.replace("\r\n", "\n")
    if whole := _parsed(text):
        yield whole
        return
    blocks = [*FENCED.findall(text), *(block for block, _ in BLOCK.findall(text))]
    yield from filter(None, (_parsed(dedent(block)) for block in blocks))


def _parsed(text: str) -> ast.AST | None:
    with suppress(*COMPILE_ERRORS), warnings.catch_warnings(action="ignore"):
        return ast.parse(text)
    return None


def _shapes(tree: ast.AST) -> Iterator[Shape]:
    """The key of each function, and of each expression that is given a name."""
    for node in ast.walk(tree):
        if isinstance(node, (*FUNCTIONS, ast.Lambda)):
            yield _key(node)
        if isinstance(node, ast.Assign | ast.Return) and node.value:
            yield _shape([ast.Return(node.value)])[0]


def _key(body: Body) -> Shape:
    shape, size = _shape(_statements(body))
    return shape if size >= DISTINCTIVE else (getattr(body, "name", "lambda"), *shape)


def _statements(body: Body) -> list[ast.stmt]:
    return [ast.Return(body.body)] if isinstance(body, ast.Lambda) else _code_only(body.body)


def _code_only(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Without docstrings and imports, which only say what the names mean."""
    return [
        statement
        for statement in statements
        if not isinstance(statement, ast.Import | ast.ImportFrom)
        if not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
    ]


def _shape(statements: list[ast.stmt]) -> tuple[Shape, int]:
    """The code as a flat list of words without its names, and how many nodes it has."""
    order: dict[str, int] = {}
    words: list[str] = []
    size = 0

    def visit(item: object, field: str = "") -> None:
        nonlocal size
        if isinstance(item, ast.AST):
            size += 1
            words.append(type(item).__name__)
            for name, inner in ast.iter_fields(item):
                if name not in IGNORED:
                    visit(inner, "keyword" if type(item) is ast.keyword else name)
        elif isinstance(item, list):
            for inner in _code_only(item) if field == "body" else item:
                visit(inner)
            words.append("]")
        elif field in ("id", "arg", "name") and not hasattr(builtins, str(item)):
            words.append(f"#{order.setdefault(str(item), len(order))}")
        else:
            words.append(hex(item) if type(item) is int else repr(item))

    visit(statements)
    return tuple(words), size
