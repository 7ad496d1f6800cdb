"""The interface that each LMS module fills in, and the few helpers that they share."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from grader.lms.gradebook import Column, Gradebook, Member
from grader.lms.sheet import Sheet
from grader.submissions.entries import Entry
from grader.submissions.handin import HandIn

# How the months begin in English, Dutch, French, German, Portuguese and Spanish.
MONTHS = (
    *("jan|ene", "feb|f[eé]v", "m[aä]r|maa|mrt", "a[bpv]r", "ma[iy]|mei", "jui?n"),
    *("jui?l", "aug|ao[uû]|ago", "se[pt]", "o[cku]t", "nov", "d[eéi][cz]"),
)
TIME = re.compile(
    r"\b(?:([^\W\d]+)\.? (\d\d?)|(\d\d?)\.? (?:de )?([^\W\d]+)\.?),? (?:de )?(\d{4}),? "
    r"(\d\d?)(?:[:_.]| ?h ?)?(\d\d)\s?(?:([ap])\.?m\.?)?$"
)
NO_FILE = "The student handed in text or a link, but no file."
CODE = (".py", ".ipynb", ".zip")


class Found(NamedTuple):
    """A file whose first path part matched an LMS's pattern. `below` is the rest of its path."""

    match: re.Match[str]
    below: str
    entry: Entry

    def path(self, start: str | None) -> str:
        """The student's own path for the file, given the piece of it that lies in the match."""
        return "/".join(filter(None, (start, self.below))) or self.match[0]


@dataclass(frozen=True)
class Work:
    """A hand-in and what its LMS knows of it.

    `members` are the rows of the LMS's own gradebook that it may belong to, and `aliases` are
    further ids to try in any other. `feedback` is its report's path in the feedback archive,
    `assignment` the title under which it was handed in, and `remark` is passed on with its grade.
    """

    hand_in: HandIn
    members: list[Member] = field(default_factory=list)
    aliases: tuple[str, ...] = ()
    is_anonymous: bool = False
    feedback: str = ""
    assignment: str = ""
    remark: str = ""


class Lms:
    """One system's formats. A subclass joins `SYSTEMS` in `download.py`.

    `pattern` matches the name of each file or folder at the top of a download. The steps may
    mention `{file}` and `{layout}`.
    """

    name: str
    pattern: re.Pattern[str]
    own_files: tuple[str, ...] = ()
    has_gradebook = True
    is_lateness_in_gradebook = False
    import_steps: tuple[str, ...] = ()
    feedback_step = ""
    feedback_form = "html"

    def confirms(self, found: list[Found], book: Gradebook | None) -> bool:
        """Whether names that fit the pattern are really this system's, and not so by chance."""
        return True

    def collect(self, found: list[Found], book: Gradebook | None) -> Iterator[Work | str]:
        """Each student's work, and a sentence for each entry that belongs to nobody."""
        raise NotImplementedError

    def is_header(self, cells: list[str]) -> bool:
        """Whether this is the header of this system's grade export."""
        return False

    def gradebook(self, sheet: Sheet) -> Gradebook:
        """The export's students and columns, with its sheet put into the form for importing."""
        raise NotImplementedError

    def graded_row(
        self, book: Gradebook, member: Member, column: Column, grade: str, text: Callable[[], bytes]
    ) -> list[str]:
        """The member's row with `grade` in it. `text` gives their report."""
        cells = list(member.row.cells)
        cells[column.index] = grade.replace(".", ",") if book.sheet.decimal_comma else grade
        return cells


def grouped(found: Iterable[Found], key: Callable[[Found], str]) -> dict[str, list[Found]]:
    groups = defaultdict(list)
    for item in found:
        groups[key(item)].append(item)
    return dict(groups)


def gather(named: Iterable[tuple[str, Entry]]) -> tuple[dict[str, Entry], str]:
    """Files by name, and the hand-in's problem if there are none or two share a name."""
    files: dict[str, Entry] = {}
    for name, entry in named:
        if files.setdefault(name, entry) is not entry:
            return files, f"The download holds two files named '{name}' for this student."
    return files, "" if files else NO_FILE


def written_time(text: str) -> datetime | None:
    """A time such as `Mar 9, 2026 405 PM` or `lundi 9 mars 2026, 16:05`, without a zone."""
    if match := TIME.search(text.lower()):
        month, day = match[1] or match[4], int(match[2] or match[3])
        hour = int(match[6]) % 12 + 12 * (match[8] == "p") if match[8] else int(match[6])
        for number, start in enumerate(MONTHS, 1):
            if re.match(start, month):
                with suppress(ValueError):
                    return datetime(int(match[5]), number, day, hour, int(match[7]))
    return None
