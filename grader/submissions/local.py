"""A student's own file on their own machine, with the modules and data that it refers to."""

import re
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from grader.errors import Unreadable, UserError, existing
from grader.submissions.documents import is_code_file, read_cells
from grader.submissions.entries import Entry, clean_name, folder_entries, list_entries
from grader.submissions.handin import MAX_BYTES, MAX_FILES, HandIn, read

IMPORTED = re.compile(r"^[ \t]*(?:from|import|%run)[ \t]+([\w., ]+)", re.MULTILINE)
QUOTED = re.compile(r"""(?=["']([^"'\n]{1,200})["'])""")
MAX_VISITS = 10_000
POLL_SECONDS = 0.1


def local_hand_in(path: Path, outputs: Collection[Path] = ()) -> HandIn:
    """A folder whole, or a file with what it needs from the folder around it, less `outputs`."""
    if existing(path).is_dir():
        name, files = path.resolve().name, {entry.path: entry for entry in list_entries(path)}
    elif path.is_file():
        name, files = path.stem, _with_neighbours(path)
    else:
        raise UserError(f"'{path}' is neither a file nor a folder.")
    folder = _folder(path).resolve()
    for output in map(Path.resolve, outputs):
        if output.is_relative_to(folder):
            files.pop(clean_name(output.relative_to(folder).as_posix()), None)
    return HandIn(clean_name(name), files=files)


def changes(path: Path, outputs: Collection[Path] = ()) -> Iterator[None]:
    """Yield at once, and then whenever the hand-in's content has changed and come to rest."""
    seen, watched = "", [path]
    while True:
        stamps = _stamps(watched)
        # An editor may save by removing the file and putting another in its place.
        with suppress(OSError, UserError):
            hand_in = local_hand_in(path, outputs)
            files = [path, *(_folder(path) / name for name in hand_in.files)]
            # A folder's own time changes when a file is added to it.
            watched = list({*files, *(file.parent for file in files[1:])})
            stamps = _stamps(watched)
            if (content := read(hand_in).digest()) != seen:
                seen = content
                yield
        latest = stamps
        while True:
            time.sleep(POLL_SECONDS)
            earlier, latest = latest, _stamps(watched)
            if latest == earlier != stamps:
                break


def _folder(path: Path) -> Path:
    return path if path.is_dir() else path.parent


def _stamps(paths: list[Path]) -> dict[Path, tuple[int, int, int]]:
    stamps = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
    return stamps


def _with_neighbours(path: Path) -> dict[str, Entry]:
    files = {clean_name(path.name): _entry(path, path.parent)}
    pending, size = list(files.values()), 0
    while pending:
        for entry in _referred_to(pending.pop(), path.parent):
            fits = size + entry.size < MAX_BYTES / 2 and len(files) < MAX_FILES / 2
            if fits and entry.path not in files and not entry.refusal:
                size += entry.size
                files[entry.path] = entry
                pending.append(entry)
    return files


def _entry(path: Path, folder: Path) -> Entry:
    name = clean_name(path.relative_to(folder).as_posix())
    return Entry(name, path.stat().st_size, path.read_bytes)


def _referred_to(entry: Entry, folder: Path) -> Iterator[Entry]:
    """Modules that a file imports, and data whose name, folder or ending it has in a string."""
    if not is_code_file(entry.path) or entry.size > MAX_BYTES:
        return
    try:
        code = "\n".join(c.text for c in read_cells(entry.path, entry.read()) if c.is_code)
    except Unreadable:
        return
    modules = {word for line in IMPORTED.findall(code) for word in re.findall(r"\w+", line)}
    texts = set(QUOTED.findall(code))
    endings = {Path("x" + text).suffix for text in texts if "{" in text or text[0] in ".*"} - {""}
    names = {re.split(r"[/\\]", text.removeprefix("./"))[0] for text in texts}
    for path in islice(folder.iterdir(), MAX_VISITS):
        with suppress(OSError):
            if path.is_dir():
                is_package = path.name in modules and any(path.glob("*.py"))
                if is_package or path.name in names:
                    inside = islice(folder_entries(path, prefix=f"{path.name}/"), MAX_VISITS)
                    for inner in inside:
                        # A folder named in a string may be on `sys.path`.
                        if is_package or _is_data(inner.path) or Path(inner.path).stem in modules:
                            yield inner
            elif _is_data(path.name):
                if path.is_file() and (path.name in names or path.suffix in endings):
                    yield _entry(path, folder)
            elif path.stem in modules and (path.suffix == ".py" or f"%run {path.name}" in code):
                yield _entry(path, folder)


def _is_data(name: str) -> bool:
    return not is_code_file(name) and not name.lower().endswith(".zip")
