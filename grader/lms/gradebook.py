"""An instructor's grade export, whichever LMS wrote it: who is in it and where grades go."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from grader.errors import UserError
from grader.lms.sheet import Row, Sheet, readable, words


@dataclass(frozen=True, eq=False)
class Member:
    """One student's row. `aliases` are their other ids, in the same order for every member."""

    student: str
    name: str
    row: Row
    aliases: tuple[str, ...] = ()
    is_test: bool = False
    is_locked: bool = False


@dataclass(frozen=True)
class Column:
    """A column of grades. `maximum` is None if the export does not give it.

    `refusal` says why the column cannot take a number.
    """

    index: int
    title: str
    maximum: float | None
    id: str = ""
    refusal: str = ""


@dataclass(frozen=True)
class Gradebook:
    """`preamble` holds the rows that the LMS wants between the header and the students."""

    sheet: Sheet
    members: list[Member]
    columns: list[Column]
    preamble: tuple[tuple[str, ...], ...] = ()

    def __post_init__(self) -> None:
        if not self.members:
            raise UserError(f"'{self.sheet.path}' lists no students.")
        first: dict[str, Member] = {}
        for member in self.members:
            if (other := first.setdefault(member.student, member)) is not member:
                message = f"the id '{member.student}' is also on line {other.row.line}."
                raise self.sheet.error(member.row, message)

    def index(self, key: Callable[[Member], str]) -> dict[str, list[Member]]:
        """The members by a key. Those whose key is empty are left out."""
        found: dict[str, list[Member]] = defaultdict(list)
        for member in self.members:
            found[key(member)].append(member)
        found.pop("", None)
        return dict(found)

    def with_id(self, student: str) -> list[Member]:
        """Who has this id. Ids are text: case may differ, but 007 is not 7."""
        return _exact_first(student, self._ids.get(student.casefold(), []))

    @cached_property
    def _ids(self) -> dict[str, list[Member]]:
        return self.index(lambda member: member.student.casefold())

    def with_any_id(self, people: list[tuple[str, ...]]) -> list[list[Member]]:
        """For each person's ids, the members who have one of them in any id column."""
        columns = [self._ids, *map(self._aliases, range(len(self.members[0].aliases)))]
        # A student number can equal someone else's internal id, so numbers are looked up only
        # in the column that knows most of them.
        numbers = {key for ids in people for key in ids if key.isdecimal()}
        known = [len(numbers & column.keys()) for column in columns]
        numeric = [c for c, count in zip(columns, known, strict=True) if count == max(known)]
        matches = []
        for ids in people:
            found = [
                member
                for key in ids
                for column in (numeric if key in numbers else columns)
                for member in _exact_first(key, column.get(key.casefold(), []))
            ]
            matches.append(list(dict.fromkeys(found)))
        return matches

    def _aliases(self, place: int) -> dict[str, list[Member]]:
        return self.index(lambda member: member.aliases[place].casefold())

    def comparable(self, name: str) -> list[str]:
        """A name's words, less whatever this file's encoding may have lost."""
        if self.is_garbled:
            name = re.sub(r"[^ -~]|\?", "0", name)
            return words(name) if re.search("[A-Za-z]", name) else []
        return words(name)

    @cached_property
    def is_garbled(self) -> bool:
        return any("\ufffd" in readable(cell) for row in self.sheet.rows for cell in row.cells)

    def choose(self, wanted: str | None, hints: Iterable[str]) -> Column:
        """The column named `wanted`; without that the only one, or the one titled as a hint."""
        if not self.columns:
            raise UserError(f"'{self.sheet.path}' has no column of points to fill.")
        if wanted is not None:
            found = self._named(wanted)
        elif len(self.columns) == 1:
            found = self.columns
        else:
            titles = {_loosely(hint) for hint in hints if hint}
            found = [column for column in self.columns if _loosely(column.title) in titles]
        if len(found) != 1:
            raise UserError(self._ask(wanted, found or self.columns))
        if found[0].refusal:
            raise UserError(f"In '{self.sheet.path}', '{found[0].title}' {found[0].refusal}.")
        return found[0]

    def _named(self, wanted: str) -> list[Column]:
        titles = self.sheet.titles
        names = [
            (column, (column.title, column.id, titles[column.index])) for column in self.columns
        ]
        return [column for column, own in names if wanted and wanted in own] or [
            column for column, own in names if _loosely(wanted) in map(_loosely, filter(None, own))
        ]

    def _ask(self, wanted: str | None, choices: list[Column]) -> str:
        repeats = Counter(column.title for column in self.columns)
        names = [c.title if repeats[c.title] == 1 else self.sheet.titles[c.index] for c in choices]
        trouble = "several grade columns" if wanted is None else f"no single column '{wanted}'"
        listed = ", ".join(f"'{name}'" for name in names)
        return f"'{self.sheet.path}' has {trouble}. Choose with --column: {listed}."


def _loosely(title: str) -> tuple[str, ...]:
    """The same for 'Lab 12' and 'lab12', but not for 'Lab 1.2'."""
    return tuple(re.findall(r"\d+|[^\d ]+", " ".join(words(title))))


def _exact_first(key: str, members: list[Member]) -> list[Member]:
    return [member for member in members if key in (member.student, *member.aliases)] or members
