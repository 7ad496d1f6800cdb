"""A self-check's report on disk. Only an untouched earlier one is ever replaced."""

from pathlib import Path

from grader.errors import UserError
from grader.files import digest, write_atomically

MAX_REPORT = 64 * 2**20


def save_report(path: Path, page: str) -> None:
    insist_on_replaceable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    content = page.encode(errors="replace")
    write_atomically(path.resolve(), content + _seal(content))


def insist_on_replaceable(path: Path) -> None:
    if not path.exists():
        return
    if path.is_file() and path.stat().st_size < MAX_REPORT:
        content = path.read_bytes()
        page = content[: -len(_seal(b""))]
        if not content or content == page + _seal(page):
            return
    raise UserError(f"'{path}' is not a report as `grader check` left it; choose another name.")


def _seal(page: bytes) -> bytes:
    """A last line that fits this page and no edited copy of it."""
    return f"<!-- Written by grader check: {digest(page)} -->\n".encode()
