"""Writing files safely, hashing them, and the places where the engine keeps its own."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from grader.errors import UserError

ENGINE = Path(__file__).resolve().parent


def write_atomically(path: Path, content: bytes) -> None:
    """Whatever interrupts this, `path` holds either its old content or all of the new."""
    draft = path.with_name(f".{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def write_new(path: Path, content: bytes) -> None:
    """Write a file that must not exist yet."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise UserError(f"'{path}' exists already; choose another name.") from None


def digest(*parts: bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(b"%d\0" % len(part))
        total.update(part)
    return total.hexdigest()[:32]


def digest_folders(folders: Iterable[Path], skip: str = "") -> str:
    """A hash of the files below some folders, whatever those folders are called."""
    parts: list[bytes] = []
    for folder in folders:
        for directory, inner, names in os.walk(folder):
            inner[:] = sorted(n for n in inner if n not in ("__pycache__", skip) and n[0] != ".")
            for name in sorted(n for n in names if n[0] != "."):
                with open(os.path.join(directory, name), "rb") as file:
                    parts += [os.fsencode(name), file.read()]
    return digest(*parts)


def engine_digest() -> str:
    """A hash of the engine's code, without the course inside it."""
    return digest_folders([ENGINE], skip="builtin")


def cache_folder() -> Path:
    """Where self-check cases are kept. Deleting it loses nothing."""
    if chosen := os.environ.get("GRADER_CACHE"):
        return Path(chosen).absolute()
    from platformdirs import user_cache_path

    return user_cache_path("property-grader")
