"""A course on disk. It can be listed and hashed without running any of its code."""

import ast
import inspect
import keyword
import re
import tokenize
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import UserError, existing, suggestion
from grader.files import ENGINE, digest_folders

if TYPE_CHECKING:
    from grader.course.exercise import Exercise, Question

MARKER = "course.toml"
UNESCAPED_LATEX = re.compile(rb"""\A(?:\xef\xbb\xbf)?(?:\s|#.*+)*+["'](?s:.*?)(?<!\\)\\[a-z]{2}""")
# A checkout keeps the built-in course beside the engine; a wheel keeps it inside.
BUILT_IN = ENGINE / "builtin" if (ENGINE / "builtin").is_dir() else ENGINE.parent


@dataclass(frozen=True)
class Course:
    """A course's own folder, if it has one, and then the built-in course that it may reuse."""

    roots: tuple[Path, ...] = (BUILT_IN,)

    @classmethod
    def find(cls, chosen: Path | None = None, assignment: str | None = None) -> "Course":
        """The chosen course, else the one around an assignment's file, else the current folder."""
        if chosen is not None and not (existing(chosen) / MARKER).is_file():
            raise UserError(f"'{chosen}' is not a course: it has no {MARKER}.")
        around = Path(assignment).resolve().parents if is_file_name(assignment or "") else ()  # type: ignore[arg-type]
        here = Path.cwd()
        above = [folder.parent for folder in (here, *here.parents) if folder.name == "exercises"]
        for folder in [chosen] if chosen else [*around, here, *above]:
            if (folder / MARKER).is_file():
                return cls((folder.resolve(), BUILT_IN))
        return cls()

    def folders(self, name: str) -> list[Path]:
        """Each root's `exercises`, `reference` or `templates`, the course's own first."""
        return [root / name for root in self.roots if (root / name).is_dir()]

    @property
    def private(self) -> list[Path]:
        """The folders that hold answers."""
        return [*self.folders("exercises"), *self.folders("reference")]

    @cached_property
    def exercises(self) -> dict[str, Path]:
        return self._index("*.py")

    @cached_property
    def assignments(self) -> dict[str, Path]:
        return self._index("*.toml")

    @cached_property
    def digest(self) -> str:
        """A hash of everything that decides cases and verdicts."""
        return digest_folders(self.private)

    def is_own(self, path: Path) -> bool:
        """Whether a file is the course's own, not one that it takes from the built-in course."""
        return path.is_relative_to(self.roots[0] / "exercises")

    def path(self, name: str) -> Path:
        if name not in self.exercises:
            hint = suggestion(name, self.exercises) or " `grader list` shows them all."
            raise UserError(f"There is no exercise '{name}'.{hint}")
        return self.exercises[name]

    def statement(self, name: str) -> tuple[str, str]:
        """An exercise's title and its statement in Markdown."""
        path = self.path(name)
        with self.blame(path):
            source = _first_statement(path)
            if UNESCAPED_LATEX.search(source):
                raise ValueError('the statement has backslashes, so it must open with r"""')
            text = ast.get_docstring(ast.parse(source, path), clean=False)
            if not text:
                raise ValueError("the file must open with a docstring: a title, then the statement")
        title, _, statement = inspect.cleandoc(text).partition("\n")
        return title.strip().removesuffix("."), statement.strip()

    def load(self, name: str) -> "Exercise | Question":
        """Run an exercise's file, and return what it assigns to `exercise`."""
        from grader.course.exercise import Exercise, Question
        from grader.course.importing import import_from_course

        path = self.path(name)
        folder = next(f for f in self.folders("exercises") if path.is_relative_to(f))
        dotted = ".".join(path.relative_to(folder.parent).with_suffix("").parts)
        with self.running(path):
            if not name.isidentifier() or keyword.iskeyword(name):
                raise ValueError("the file's name must be a name that Python code can define")
            exercise = getattr(import_from_course(self.roots, dotted), "exercise", None)
            if not isinstance(exercise, Exercise | Question):
                raise ValueError("the file must assign an Exercise or a Question to `exercise`")
        return exercise

    @contextmanager
    def running(self, path: Path) -> Iterator[None]:
        """Run an exercise's code in its own folder, so that it opens data files as students do."""
        with chdir(path.parent), self.blame(path):
            yield

    @contextmanager
    def blame(self, path: Path) -> Iterator[None]:
        """Report an error in the course's code as one line that names its file and line."""
        try:
            yield
        except UserError:
            raise
        except Exception as error:
            import traceback

            places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
            message = f"{type(error).__name__}: {error}"
            if isinstance(error, SyntaxError):
                places.append((str(error.filename), error.lineno))
                message = f"SyntaxError: {error.msg}"
            own = [p for p in places if any(Path(p[0]).is_relative_to(f) for f in self.private)]
            inside = next((p for p in reversed(own) if Path(p[0]) == path), None)
            file, line = inside or (path, _line_about(path, str(error)))
            deeper = f" (in {own[-1][0]}, line {own[-1][1]})" if own and own[-1][0] != file else ""
            raise UserError(f"{file}, line {line}: {message}{deeper}") from error

    def _index(self, pattern: str) -> dict[str, Path]:
        index: dict[str, Path] = {}
        for folder in self.folders("exercises"):
            found: dict[str, Path] = {}
            for path in sorted(folder.rglob(pattern)):
                if any(part[0] in "._" for part in path.parts[len(folder.parts) :]):
                    continue
                if found.setdefault(path.stem, path) != path:
                    raise UserError(f"'{found[path.stem]}' and '{path}' have the same name.")
            index |= {name: path for name, path in found.items() if name not in index}
        return index


def _line_about(path: Path, message: str) -> int:
    """The first line that has what a message puts in quotes first, or else line 1."""
    text, quoted = path.read_text(errors="replace"), re.search(r"(?<!\w)'([^']+)'", message)
    found = quoted and re.search(rf"(?:def |[\"']){re.escape(quoted[1])}\b", text)
    return text.count("\n", 0, found.start()) + 1 if found else 1


def _first_statement(path: Path) -> bytes:
    """The head of a file, which is far quicker to parse than all of it."""
    lines = path.read_bytes().splitlines(keepends=True)
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.tokenize(iter(lines).__next__):
            if token.type == tokenize.NEWLINE:
                return b"".join(lines[: token.end[0]])
    return b"".join(lines)


def is_file_name(assignment: str) -> bool:
    return assignment.lower().endswith(".toml")
