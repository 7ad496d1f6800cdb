"""What one student handed in: first as a listing, then as bytes."""

import hashlib
import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import PurePosixPath

from grader.errors import Unreadable
from grader.submissions.entries import ZIP_ERRORS, Entry, zip_entries

MAX_BYTES = 256 * 2**20
MAX_FILES = 5_000
MAX_NESTING = 3
MAX_DEPTH = 40


@dataclass(frozen=True)
class HandIn:
    """A student and their files, by the names that the student gave them.

    No files means that nothing was handed in. `problem` sends the student to review.
    `submitted` and `late` are what the LMS says, if it says anything.
    """

    student: str
    name: str = ""
    files: Mapping[str, Entry] = field(default_factory=dict)
    problem: str = ""
    submitted: datetime | None = None
    late: bool = False


@dataclass(frozen=True)
class Submission:
    """A hand-in that has been read, with the zips inside it unpacked in memory."""

    student: str
    name: str = ""
    files: Mapping[str, bytes] = field(default_factory=dict)
    problem: str = ""

    def digest(self) -> str:
        """A hash of every file's name and content."""
        total = hashlib.sha256(self.problem.encode())
        for path, content in sorted(self.files.items()):
            total.update(f"{path}\0{len(content)}\0".encode())
            total.update(content)
        return total.hexdigest()


def read(hand_in: HandIn) -> Submission:
    """Read a hand-in within the size limits. What cannot be read becomes its `problem`."""
    if hand_in.problem:
        return Submission(hand_in.student, hand_in.name, problem=hand_in.problem)
    try:
        return Submission(hand_in.student, hand_in.name, _unpack(hand_in.files))
    except Unreadable as error:
        return Submission(hand_in.student, hand_in.name, problem=str(error))


def _unpack(entries: Mapping[str, Entry]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    size = count = 0
    pending = [(list(entries.items()), 0)]
    while pending:
        listing, nesting = pending.pop()
        size += sum(entry.size for _, entry in listing)
        count += len(listing)
        if size > MAX_BYTES:
            raise Unreadable(f"The hand-in unpacks to more than {MAX_BYTES // 2**20} MB.")
        if count > MAX_FILES:
            raise Unreadable(f"The hand-in holds more than {MAX_FILES:,} files.")
        for name, entry in listing:
            content, path = entry.read(), PurePosixPath(name)
            if path.is_absolute() or ".." in path.parts or len(path.parts) > MAX_DEPTH:
                raise Unreadable(f"'{name[:200]}' is not a usable path.")
            if path.suffix.lower() != ".zip":
                if files.setdefault(name, content) != content:
                    raise Unreadable(f"The hand-in holds two different files named '{name}'.")
            elif nesting == MAX_NESTING:
                raise Unreadable(f"'{name}' lies inside more than {MAX_NESTING} other zips.")
            else:
                pending.append((_inside(path, content), nesting + 1))
    return files


def _inside(path: PurePosixPath, content: bytes) -> list[tuple[str, Entry]]:
    """A zip's entries, placed where the zip itself lay."""
    # Every entry has one such record, and counting them is far cheaper than listing them.
    if content.count(b"PK\x01\x02") > 20 * MAX_FILES:
        raise Unreadable(f"'{path}' holds more than {MAX_FILES:,} files.")
    try:
        return [(str(path.parent / e.path), e) for e in zip_entries(io.BytesIO(content))]
    except ZIP_ERRORS as error:
        raise Unreadable(f"'{path}' is not a readable zip: {error}.") from error
