"""marks.csv, which belongs to people. Rows are added at its end, and nothing in it is changed."""

import csv
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from grader.cases.record import Cases
from grader.errors import UserError, suggestion
from grader.files import write_atomically, write_new
from grader.lms.sheet import Layout, Row, Sheet, folded, read_sheet
from grader.outputs.text import points, spreadsheet_text
from grader.results.record import Result, rounded
from grader.submissions.handin import HandIn
from grader.term.entries import DAYS_LATE, EXTENSION, TOTAL, Entries, Entry, sift, stamp
from grader.term.late import lateness
from grader.term.roster import Roster

FILE = "marks.csv"
COLUMNS = ("student", "name", "item", "value", "max", "comment", "reason", "stamp")
MAX_DAYS = 1000


class Faulty(Exception):
    """What is wrong with a row."""


class Stamps(msgspec.Struct):
    """For each row that was typed without a stamp or a max, those it had when first read."""

    format: int = 1
    given: dict[str, str] = {}
    maxima: dict[str, float] = {}


class Marks:
    """A class's entries, from marks.csv and any marks-*.csv beside it.

    `seen` gives the result that a person last saw of a student; `memory` is where `Stamps` live.
    """

    def __init__(
        self,
        folder: Path,
        memory: Path,
        cases: Cases,
        hand_ins: Sequence[HandIn],
        seen: Callable[[str], Result],
    ) -> None:
        self.path, self._seen = folder / FILE, seen
        self._late = {h.student: lateness(cases.assignment, h) for h in hand_ins}
        self._roster = Roster(hand_ins)
        self._written = {task.name for task in cases.tasks if task.kind == "written"}
        maxima = {task.name: rounded(cases.points(task)) for task in cases.tasks}
        self._maxima = {TOTAL: rounded(sum(maxima.values()))} | maxima
        self._items = {folded(item): item for item in (EXTENSION, DAYS_LATE, *self._maxima)}
        self._places: dict[str, dict[Entry, list[tuple[str, int]]]] = defaultdict(dict)
        self._faults: list[tuple[tuple[str, int], str]] = []
        self._held: set[str] = set()
        self._listed: set[tuple[str, str, str]] = set()
        self._wanted: list[dict[str, str]] = []

        known = _read_stamps(memory)
        self._stamps, self._first_maxima = dict(known.given), dict(known.maxima)
        paths = [self.path] * self.path.exists() + sorted(folder.glob("marks-*.csv"))
        self._unread = sorted(set(folder.glob("[Mm]arks*.[Cc][Ss][Vv]")) - set(paths))
        for path in paths:
            sheet = _read(path)
            columns = {name: sheet.column(name, f"{name}s") for name in COLUMNS}
            for row in sheet.rows:
                self._take(sheet, row, {name: row[at] for name, at in columns.items()})
        if (now := Stamps(given=self._stamps, maxima=self._first_maxima)) != known:
            write_atomically(memory, msgspec.json.encode(now))

    def of(self, student: str) -> Entries:
        rows = frozenset(self._places.get(student, ()))
        return Entries(rows, student in self._held, self._late[student])

    def add(self, result: Result) -> None:
        """Note what this result shows to be wrong with its entries, and which rows it lacks."""
        student = result.student
        for entry, fault in sift(self.of(student), result)[1].items():
            message = f"{student}, {entry.item}: {fault}"
            self._faults += [(place, message) for place in self._places[student][entry]]
        for item in _undecided(result):
            if (student, item, now := stamp(result, item)) not in self._listed:
                who = {"student": student, "name": result.name}
                row = {"item": item, "max": points(self._maxima.get(item)), "stamp": now}
                self._wanted.append(row | {k: spreadsheet_text(text) for k, text in who.items()})

    def faults(self) -> list[str]:
        advice = "is not read. Name it like marks-part2.csv or, if it is a backup, move it away."
        rows = [f"{file}, line {line}: {text}" for (file, line), text in sorted(self._faults)]
        return [f"{path.name} {advice}" for path in self._unread] + rows

    def finish(self) -> Iterator[str]:
        """Add a row for everything that waits for a person. Yields remarks."""
        if not self.path.exists():
            write_new(self.path, Layout().write([COLUMNS]))
        for book in filter(Path.exists, map(self.path.with_suffix, (".xlsx", ".ods", ".numbers"))):
            yield f"{book.name} is not read. Save it as {FILE}, in the format 'CSV UTF-8'."
        if self._wanted:
            try:
                _append(self.path, sorted(self._wanted, key=lambda r: (r["item"], r["student"])))
            except PermissionError:
                yield f"No rows could be added to {FILE}. Close it, and run this again."

    def _take(self, sheet: Sheet, row: Row, cells: dict[str, str]) -> None:
        who, mark, place = cells["student"], cells["stamp"].lower(), (sheet.path.name, row.line)
        students = self._roster.candidates(who)
        if who.startswith("#") and not students:
            return
        item = cells["item"]
        item = item if item in self._maxima else self._items.get(folded(item), item)
        if len(students) > 1 and mark:
            students = [s for s in students if stamp(self._seen(s), item) == mark] or students
        self._listed.update((student, item, mark) for student in students)
        if not (cells["value"] or cells["comment"] or cells["reason"]):
            return
        if not students:
            self._stranger(sheet, row, who, may_wait=bool(mark) or item == EXTENSION)
            return
        try:
            if len(students) > 1:
                stamps = ", ".join(f"{stamp(self._seen(s), item)} for '{s}'" for s in students[:5])
                raise Faulty(f"'{who}' can be more than one student. Give the stamp: {stamps}.")
            value = self._value(sheet, students[0], item, cells)
        except Faulty as fault:
            self._held.update(students)
            self._faults.append((place, str(fault)))
            return
        (student,) = students
        if not mark and item != EXTENSION:
            key = f"{student}\n{item}\n{value}"
            mark = self._stamps[key] = self._stamps.get(key) or stamp(self._seen(student), item)
            self._listed.add((student, item, mark))
        comment, reason = (cells[name].replace("\r\n", "\n") for name in ("comment", "reason"))
        entry = Entry(item, value, comment, reason, mark)
        self._places[student].setdefault(entry, []).append(place)

    def _stranger(self, sheet: Sheet, row: Row, who: str, may_wait: bool) -> None:
        """A mistyped id could be anyone's, so it stops the run.

        A row that was ready-made or read before may be for a student who has left, and an
        extension for one who has not handed in yet. Those are only reported.
        """
        meant = self._roster.meant(who)
        hint = f" Did you mean '{meant}'?" if meant else ""
        fault = f"there is no student '{who}'.{hint} Correct the id, or put # before it."
        if not may_wait and not any(key.startswith(f"{who}\n") for key in self._stamps):
            raise sheet.error(row, fault)
        if meant:
            self._held.add(meant)
            fault += f" Until then '{meant}' has no grade."
        self._faults.append(((sheet.path.name, row.line), fault))

    def _value(self, sheet: Sheet, student: str, item: str, cells: dict[str, str]) -> float | None:
        if item not in self._maxima and item not in (EXTENSION, DAYS_LATE):
            raise Faulty(f"there is no item '{item}'.{suggestion(item, self._items.values())}")
        if "\ufffd" in cells["comment"] + cells["reason"]:
            raise Faulty("some letters cannot be read. Save the file as 'CSV UTF-8'.")
        if not cells["value"]:
            if cells["reason"] or item not in self._maxima:
                raise Faulty("the value is missing. Give one, or put # before the id.")
            return None
        value, most = sheet.number(cells["value"]), self._maxima.get(item, MAX_DAYS)
        if value is None or not 0 <= rounded(value) <= most:
            raise Faulty(f"'{cells['value']}' is not a plain number from 0 to {points(most)}.")
        stated = sheet.number(cells["max"]) if item in self._maxima else None
        if stated is None and item in self._maxima:
            stated = self._first_maxima.setdefault(f"{student}\n{item}\n{value}", most)
        if stated is not None and abs(stated - most) > 0.005:
            raise Faulty(f"'{item}' is now out of {points(most)}. Bring value and max up to date.")
        if item not in self._written and not cells["reason"]:
            raise Faulty(f"a value for '{item}' needs a reason.")
        if item == DAYS_LATE and value and not any(self._late.values()):
            raise Faulty("days late cost nothing, since the assignment has no [late] table.")
        return abs(rounded(value))


def _undecided(result: Result) -> list[str]:
    """The items that wait for a person. A hand-in that could not be read needs just one."""
    if result.override:
        return []
    if all(exercise.status == "review" for exercise in result.exercises) and not result.files:
        return [TOTAL]
    items = [e.name for e in result.exercises if e.status in ("waiting", "review")]
    return items + [DAYS_LATE] * any(r.startswith(f"{DAYS_LATE}:") for r in result.reasons)


def _read(path: Path) -> Sheet:
    sheet = read_sheet(
        path,
        lambda cells: {"student", "item", "value"} <= set(map(folded, cells)),
        "a table with the columns student, item and value",
    )
    titles = [folded(title).removesuffix("s") for title in sheet.titles]
    for name in COLUMNS:
        if titles.count(name) > 1:
            raise sheet.error(sheet.header, f"two columns are called '{name}'.")
    if path.name == FILE and "stamp" not in titles:
        raise sheet.error(sheet.header, "add a column called 'stamp'. Its cells may stay empty.")
    return sheet


def _append(path: Path, rows: list[dict[str, str]]) -> None:
    """Add rows in the form that the file has now, whatever a spreadsheet made of it."""
    sheet = _read(path)
    layout = sheet.layout
    with path.open("r+b") as file:
        text = file.read()[len(layout.mark) :].decode(layout.encoding, "surrogateescape")
        # The sheet leaves out empty columns, so the header is taken from the text.
        header = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")[sheet.header.line - 1]
        titles = next(csv.reader([header], delimiter=layout.delimiter, skipinitialspace=True))
        if sheet.decimal_comma:
            rows = [row | {"max": row["max"].replace(".", ",")} for row in rows]
        cells = [[row.get(folded(title).removesuffix("s"), "") for title in titles] for row in rows]
        ending: list[list[str]] = [] if text.endswith(("\n", "\r")) else [[]]
        file.write(replace(layout, mark=b"").write([*ending, *cells]))


def _read_stamps(path: Path) -> Stamps:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Stamps) if path.exists() else Stamps()
    except msgspec.DecodeError as error:
        raise UserError(f"'{path}' is damaged: {error}.") from None
