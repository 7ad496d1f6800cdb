"""The files of a folder or zip, listed without being read and never unpacked to disk."""

import io
import lzma
import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

from grader.errors import Unreadable, UserError, existing

MAX_CLASS_FILES = 1_000_000
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "site-packages", "venv"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True, slots=True)
class Entry:
    """One file. `path` is relative to the folder or zip and uses forward slashes."""

    path: str
    size: int
    load: Callable[[], bytes]
    refusal: str = ""

    def read(self) -> bytes:
        """The content; raises `Unreadable` for a link, an unsafe path or a damaged entry."""
        if self.refusal:
            raise Unreadable(f"'{self.path}' {self.refusal}.")
        try:
            return self.load()
        except (OSError, *ZIP_ERRORS) as error:
            raise Unreadable(f"'{self.path}' cannot be read: {error}.") from error


def list_entries(source: Path, skip: Path | None = None) -> list[Entry]:
    """Every file in a folder or zip, sorted by path, without clutter or the folder `skip`."""
    if existing(source).is_dir():
        found = folder_entries(source.resolve(), skip.resolve() if skip else None)
    else:
        found = zip_entries(source)
    entries: list[Entry] = []
    try:
        for entry in found:
            entries.append(entry)
            if len(entries) > MAX_CLASS_FILES:
                raise UserError(f"'{source}' holds more than {MAX_CLASS_FILES:,} files.")
    except ZIP_ERRORS as error:
        raise UserError(f"'{source}' is neither a folder nor a readable zip: {error}.") from error
    return sorted(entries, key=lambda entry: entry.path)


def is_clutter(name: str) -> bool:
    """Whether a file or folder is something that a system or an editor left behind."""
    return name in CLUTTER or (name.startswith((".", "~$")) and name not in (".", ".."))


def folder_entries(folder: Path, skip: Path | None = None, prefix: str = "") -> Iterator[Entry]:
    """The files below a folder. Links are listed as refused, never followed."""
    pending = [(str(folder), prefix)]
    while pending:
        directory, above = pending.pop()
        try:
            items = list(os.scandir(directory))
        except OSError as error:
            if directory == str(folder):
                raise
            yield Entry(above + "*", 0, bytes, f"cannot be listed: {error.strerror}")
            continue
        for item in items:
            if is_clutter(item.name) or item.path == str(skip):
                continue
            path = above + clean_name(item.name)
            if item.is_dir(follow_symlinks=False):
                pending.append((item.path, path + "/"))
            elif item.is_file(follow_symlinks=False):
                yield Entry(path, item.stat().st_size, Path(item.path).read_bytes)
            else:
                yield Entry(path, 0, bytes, "is a link or a special file, which is not followed")


def zip_entries(source: Path | BinaryIO | io.BytesIO) -> Iterator[Entry]:
    """The files of a zip. It stays open for as long as its entries are referred to."""
    archive = zipfile.ZipFile(source)
    for info in archive.infolist():
        path = clean_name(_zip_name(info)).replace("\\", "/")
        parts = [part for part in path.split("/") if part not in ("", ".")]
        if path.endswith("/") or not parts or any(map(is_clutter, parts)):
            continue
        refusal = ""
        if ".." in parts or PureWindowsPath(path).anchor:
            refusal = "points outside its archive"
        elif stat.S_ISLNK(info.external_attr >> 16):
            refusal = "is a link, which is not followed"
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile cannot bound how far the other methods expand.
            refusal = "is packed with an unusual compression method; zip it again"
        yield Entry("/".join(parts), info.file_size, partial(_member, archive, info), refusal)


def clean_name(name: str) -> str:
    """One spelling for a name, whichever system wrote it, that can always be saved as UTF-8."""
    text = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", text)


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 names without setting the flag that says so."""
    if info.flag_bits & 0x800:
        return info.filename
    try:
        return info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        return member.read(info.file_size + 1)
