"""Wheels made from the running installation, with no network and no build tools.

The format is the Python Packaging Authority's "Binary distribution format".
"""

import csv
import hashlib
import io
import zipfile
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from grader import __version__
from grader.course.course import BUILT_IN
from grader.files import ENGINE

DISTRIBUTION = "property-grader"
WHEEL = f"Wheel-Version: 1.0\nGenerator: {DISTRIBUTION}\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def engine_wheel() -> tuple[str, bytes]:
    """The file name and content of a wheel of the engine and the built-in templates.

    It holds no exercise and no reference code, and no README, whose examples may be solutions.
    """
    installed = distribution(DISTRIBUTION)
    files = {
        f"grader/{name}": path.read_bytes()
        for name, path in _files_below(ENGINE).items()
        if not name.startswith("builtin/")
    }
    for name, path in _files_below(BUILT_IN / "templates").items():
        # The course that `grader new` starts from has solutions too.
        if not name.startswith("new/"):
            files[f"grader/builtin/templates/{name}"] = path.read_bytes()
    fields = [
        (key, value)
        for key in ("Summary", "License-Expression", "Requires-Python", "Provides-Extra")
        for value in installed.metadata.get_all(key, [])
    ]
    fields += [("Requires-Dist", requirement) for requirement in installed.requires or ()]
    about = {"entry_points.txt": installed.read_text("entry_points.txt") or ""}
    for name in installed.metadata.get_all("License-File", []):
        fields.append(("License-File", name))
        about[f"licenses/{name}"] = installed.read_text(f"licenses/{name}") or ""
    return build_wheel(DISTRIBUTION, __version__, files, fields, about)


def build_wheel(
    name: str,
    version: str,
    files: Mapping[str, bytes],
    fields: list[tuple[str, str]],
    about: Mapping[str, str],
) -> tuple[str, bytes]:
    """A pure-Python wheel's file name and content. The same arguments give the same bytes.

    `name` is in normal form, `fields` are further metadata, and `about` goes into `.dist-info`.
    """
    stem = f"{name.replace('-', '_')}-{version}"
    header = [("Metadata-Version", "2.4"), ("Name", name), ("Version", version), *fields]
    metadata = "".join(f"{key}: {value}\n" for key, value in header)
    members = dict(sorted(files.items()))
    for file, text in {**about, "METADATA": metadata, "WHEEL": WHEEL}.items():
        members[f"{stem}.dist-info/{file}"] = text.encode()

    record, record_path = io.StringIO(), f"{stem}.dist-info/RECORD"
    rows = [(path, _checksum(content), len(content)) for path, content in members.items()]
    csv.writer(record, lineterminator="\n").writerows([*rows, (record_path, "", "")])
    members[record_path] = record.getvalue().encode()

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in members.items():
            member = zipfile.ZipInfo(path)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", buffer.getvalue()


def _checksum(content: bytes) -> str:
    return "sha256=" + urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")


def _files_below(folder: Path) -> dict[str, Path]:
    found = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    return {
        inner.as_posix(): path
        for inner, path in found.items()
        if not any(part == "__pycache__" or part[0] == "." for part in inner.parts)
    }
