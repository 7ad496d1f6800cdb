"""The output folder. It is safe against interruption, a second run, and losing anyone's edits."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Self

import msgspec
from filelock import FileLock, Timeout

from grader.errors import UserError
from grader.files import digest, write_atomically

STATE = ".grader"
RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


class OutputFolder:
    """Writes files atomically, and notes the hash of each in a journal beforehand.

    So a file whose hash is not in the journal has been written or changed by a person. Such a
    file is never trusted, and is moved to `edited/` before ours takes its place.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.state = path / STATE
        self.set_aside: list[Path] = []
        self._written: dict[str, set[str]] = defaultdict(set)
        self._current: dict[str, str] = {}
        self._folders: set[Path] = set()

    def __enter__(self) -> Self:
        if self.path.exists() and not self.path.is_dir():
            raise UserError(f"'{self.path}' is a file; the output needs a folder.")
        self.path.mkdir(parents=True, exist_ok=True)
        self.state.mkdir(mode=0o700, exist_ok=True)
        self._lock = FileLock(self.state / "lock")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise UserError(f"Another run is using '{self.path}'; wait for it to end.") from None
        self._journal = (self.state / "journal").open("a+b", buffering=0)
        self._journal.seek(0)
        for line in self._journal.readall().splitlines():
            with suppress(msgspec.DecodeError):
                name, hashed = msgspec.json.decode(line, type=tuple[str, str])
                self._written[name].add(hashed)
        return self

    def __exit__(self, *_: object) -> None:
        self._journal.close()
        self._lock.release()

    def read(self, name: str) -> bytes | None:
        """A file that an earlier run wrote, if it is still as that run left it."""
        if name not in self._written:
            return None
        try:
            content = (self.path / name).read_bytes()
        except FileNotFoundError:
            return None
        if (hashed := digest(content)) not in self._written[name]:
            return None
        self._current[name] = hashed
        return content

    def write(self, name: str, content: bytes) -> None:
        path = self.path / name
        if path.parent not in self._folders:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._folders.add(path.parent)
        earlier = self.read(name)
        if earlier == content:
            return
        if earlier is None and path.exists():
            self.set_aside.append(self._move(name, self.path / "edited"))
        self._current[name] = digest(content)
        self._written[name].add(self._current[name])
        self._journal.write(_line(name, self._current[name]))
        write_atomically(path, content)

    def tidy(self) -> list[str]:
        """Take out what earlier runs wrote and this one neither read nor wrote, and name it."""
        stale = [n for n in self._written.keys() - self._current if (self.path / n).exists()]
        for name in stale:
            self._move(name, self.state / "removed")
        for folder in {self.path, self.state, *((self.path / n).parent for n in self._written)}:
            for draft in folder.glob(".*.part"):
                draft.unlink()
            if folder != self.path:
                with suppress(OSError):
                    folder.rmdir()
        self._journal.close()
        write_atomically(self.state / "journal", b"".join(_line(*i) for i in self._current.items()))
        return sorted(stale)

    def _move(self, name: str, folder: Path) -> Path:
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        names = (target.with_stem(f"{target.stem}-{n}") if n > 1 else target for n in count(1))
        return (self.path / name).rename(next(path for path in names if not path.exists()))


def _line(name: str, hashed: str) -> bytes:
    """It starts with a line break, in case the entry before it was cut short."""
    return b"\n" + msgspec.json.encode((name, hashed))


def file_names(students: Iterable[str]) -> dict[str, str]:
    """For each student a name that is theirs alone on every file system."""
    safe = {s: re.sub(r"[^\w .@+,()-]|^[. -]|[. ]$", "_", s)[:50] or "_" for s in students}
    uses = Counter(name.casefold() for name in safe.values())
    return {
        student: name
        if name == student and uses[name.casefold()] == 1 and not RESERVED.match(name)
        else f"{name.replace('.', '_')}~{digest(student.encode())[:10]}"
        for student, name in safe.items()
    }
