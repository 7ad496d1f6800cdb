"""Slips in an exercise that raise no error of their own, and would give wrong grades."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name

from grader.errors import UserError, nearest

ALIASES = {"np": "numpy", "pd": "pandas", "sp": "scipy", "plt": "matplotlib.pyplot"}
LIBRARIES = ("matplotlib", "networkx", "numpy", "pandas", "scipy", "sklearn", "statistics", "sympy")


def check_forbidden(names: Sequence[str]) -> None:
    """A misspelt name forbids nothing. Any other unknown one may exist on another machine."""
    for name in names:
        head, dot, rest = name.partition(".")
        meant = None
        if not (head.isidentifier() and find_spec(head)):
            library = ALIASES.get(head) or nearest(head, LIBRARIES, 0.6 if "-" in head else 0.8)
            meant = library and library + dot + rest
        elif rest:
            owner, _, last = name.rpartition(".")
            with suppress(ImportError, AttributeError, ValueError):
                members = dir(resolve_name(owner))
                member = None if last in members else nearest(last, members, 0.85)
                meant = member and f"{owner}.{member}"
        if meant not in (None, name):
            raise ValueError(f"`forbid` has '{name}'; write '{meant}'")


def check_data(path: Path, statement: str, data: Collection[str]) -> None:
    """A file that the statement names is there for the reference, but not yet for students."""
    for name in re.findall(r"[\w./-]+\.\w+", statement):
        is_data = not name.endswith((".py", ".toml")) and (path.parent / name).is_file()
        if is_data and not any(Path(given).name == Path(name).name for given in data):
            raise UserError(
                f"{path}: the statement names '{name}', which students will not have. List it "
                "under `data` in the assignment's file."
            )
