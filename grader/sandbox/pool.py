"""The warm processes that one grading process keeps."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from grader.files import cache_folder
from grader.sandbox.launch import Launcher, Mode, new_launcher
from grader.sandbox.libraries import EVERYTHING, tier


class Sandbox:
    """Hands out a launcher that suits a program. It starts warming up as soon as it is made.

    `modes` are the kinds of confinement that will do, the best first. `private` are paths to keep
    unreadable even if they lie among the libraries. With `once`, it is for one submission, and
    imports only what that one does.
    """

    def __init__(
        self, modes: Sequence[Mode], private: Iterable[Path] = (), *, once: bool = False
    ) -> None:
        self._modes, self._once = modes, once
        self._private = [str(path.resolve()) for path in (*private, cache_folder() / "cases")]
        self._launchers: dict[tuple[str, ...], Launcher] = {}
        self._loaded: dict[Launcher, tuple[bytes, Sequence[str]]] = {}
        self._launcher(())

    def mode(self) -> Mode:
        """The confinement in force; raises `CannotConfine` if none of the modes can be had."""
        return self._launcher(()).mode()

    def launcher(self, inputs: bytes, imports: Sequence[str]) -> Launcher:
        """A launcher whose workers have these arguments, and the libraries among these imports."""
        modules = tuple(m for m in EVERYTHING if m in imports) if self._once else tier(imports)
        launcher = self._launcher(() if self._once else modules)
        if self._loaded.get(launcher) != (inputs, modules):
            launcher.load(inputs, modules)
            self._loaded[launcher] = inputs, modules
        return launcher

    def close(self) -> None:
        """End every process. The sandbox starts new ones if it is used again."""
        while self._launchers:
            self._launchers.popitem()[1].close()
        self._loaded.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _launcher(self, key: tuple[str, ...]) -> Launcher:
        if key not in self._launchers:
            self._launchers[key] = new_launcher(self._modes, self._private)
        return self._launchers[key]
