"""Import a course's modules under a private name.

Inside a course, `reference` and `exercises` mean that course's folders, followed by the built-in
ones. Outside it they mean nothing, so two courses never meet and nobody's module is shadowed.
"""

import builtins
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from grader.files import digest

PREFIX = "_grader_course_"
PACKAGES = ("exercises", "reference")


def import_from_course(roots: tuple[Path, ...], name: str) -> ModuleType:
    package = PREFIX + digest(*map(bytes, roots))[:8]
    if package not in sys.modules:
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)
        _add_package(package, list(roots))
        for part in PACKAGES:
            _add_package(f"{package}.{part}", [root / part for root in roots])
    return import_module(f"{package}.{name}")


def resolve(importer: str, name: str) -> str:
    """The real name of the module that `importer` asks for as `name`."""
    if name.partition(".")[0] in PACKAGES:
        return f"{importer.partition('.')[0]}.{name}"
    return name


def _add_package(name: str, folders: list[Path]) -> None:
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder) for folder in folders]
    sys.modules[name] = module_from_spec(spec)


def _import(
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    real = name if level or not globals else resolve(globals["__name__"], name)
    module = builtins.__import__(real, globals, locals, fromlist or (), level)
    return module if real == name or fromlist else sys.modules[".".join(real.split(".")[:2])]


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        # Cached bytecode can outlive an edit made within the same second.
        return self.source_to_code(self.get_data(self.path), self.path)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
        super().exec_module(module)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(PREFIX) else None
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.origin)
        return spec
