"""A plain folder or zip, in which each file or subfolder is one student."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path, PurePosixPath

from grader.submissions.entries import Entry, clean_name, is_clutter
from grader.submissions.handin import HandIn


def plain_hand_ins(source: Path, entries: list[Entry], skip: Path | None = None) -> list[HandIn]:
    """One hand-in for each name at the top of `source`. An empty subfolder hands in nothing."""
    students: dict[str, dict[str, Entry]] = defaultdict(dict)
    clashes: dict[str, str] = {}
    if source.is_dir():
        for folder in source.iterdir():
            is_output = skip is not None and folder.is_dir() and folder.resolve() == skip.resolve()
            if folder.is_dir() and not is_clutter(folder.name) and not is_output:
                students[clean_name(folder.name)] = {}
    else:
        entries = _without_wrapper(entries, source.stem)
    for entry in entries:
        top, _, rest = entry.path.partition("/")
        if top == "..":
            top = rest = entry.path.rpartition("/")[2]
        student = top if rest and rest != top else PurePosixPath(top).stem
        if students[student].setdefault(rest or top, entry) is not entry:
            clashes[student] = f"The hand-in holds two files named '{rest or top}'."
    return [
        HandIn(student, files=files, problem=clashes.get(student, ""))
        for student, files in sorted(students.items())
    ]


def _without_wrapper(entries: list[Entry], stem: str) -> list[Entry]:
    """Zipping a class's folder puts that folder around the students."""
    paths = [entry.path.split("/") for entry in entries if not entry.path.startswith("../")]
    tops = {parts[0] for parts in paths}
    if len(tops) != 1 or any(len(parts) == 1 for parts in paths):
        return entries
    if len({parts[1] for parts in paths}) == 1 and tops != {stem}:
        return entries
    wrapper = tops.pop() + "/"
    return [replace(entry, path=entry.path.removeprefix(wrapper)) for entry in entries]
