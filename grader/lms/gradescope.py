"""Gradescope's "Export Submissions". It imports no grades, so they go to an LMS's gradebook."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from grader.errors import Unreadable, UserError
from grader.lms.base import Found, Lms, Work, gather, grouped
from grader.lms.gradebook import Gradebook
from grader.submissions.entries import Entry
from grader.submissions.handin import HandIn

METADATA = "submission_metadata.yml"


class Gradescope(Lms):
    name = "Gradescope"
    pattern = re.compile(rf"submission_\d+|{re.escape(METADATA)}")
    has_gradebook = False

    def confirms(self, found: list[Found], book: Gradebook | None) -> bool:
        return any(item.match[0] == METADATA for item in found)

    def collect(self, found: list[Found], book: Gradebook | None) -> Iterator[Work | str]:
        folders = grouped(found, lambda item: item.match[0])
        records = _records(folders.pop(METADATA)[0].entry)
        newest: dict[tuple[str, str], tuple[datetime, Work]] = {}
        for folder in sorted(folders.keys() | records.keys()):
            record = records.get(folder, {})
            submitters = record.get(":submitters")
            if not isinstance(submitters, list) or not submitters:
                yield f"'{folder}' has no submitter in {METADATA}."
                continue
            items = folders.get(folder, [])
            files, problem = gather((item.below, item.entry) for item in items)
            problem = problem if items else f"The export holds no files for '{folder}'."
            submitted = _time(_text(record, ":created_at"))
            order = submitted or datetime.min.replace(tzinfo=UTC)
            for person in submitters:
                name, sid, email = (_text(person, key) for key in (":name", ":sid", ":email"))
                hand_in = HandIn(sid or email or folder, name, files, problem, submitted)
                key = (hand_in.student, email or name)
                if key not in newest or newest[key][0] <= order:
                    newest[key] = order, Work(hand_in, aliases=(email,))
        yield from (work for _, work in newest.values())


def _records(entry: Entry) -> dict[str, dict[str, Any]]:
    import yaml

    # The base loader keeps every value as text. Any other reads the id 00731 as an octal number.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        records = yaml.load(re.sub(rb"(?m)^\.\.\.\r?$", b"", entry.read()), loader)
    except (Unreadable, yaml.YAMLError) as error:
        raise UserError(f"'{entry.path}' is damaged: {' '.join(str(error).split())}") from error
    if not isinstance(records, dict) or not all(isinstance(r, dict) for r in records.values()):
        raise UserError(f"'{entry.path}' does not list Gradescope submissions.")
    return records


def _text(record: object, key: str) -> str:
    value = record.get(key) if isinstance(record, dict) else None
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""


def _time(text: str) -> datetime | None:
    with suppress(ValueError):
        time = datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", text))
        return time if time.tzinfo else time.replace(tzinfo=UTC)
    return None
