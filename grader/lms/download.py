"""Recognise a download, and settle which row of the gradebook each hand-in belongs to."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.errors import UserError
from grader.lms.base import CODE, Found, Lms, Work
from grader.lms.blackboard import Blackboard
from grader.lms.brightspace import Brightspace
from grader.lms.canvas import Canvas
from grader.lms.gradebook import Column, Gradebook, Member
from grader.lms.gradescope import Gradescope
from grader.lms.moodle import Moodle
from grader.lms.sheet import folded, read_sheet
from grader.submissions.entries import Entry, clean_name, list_entries
from grader.submissions.handin import HandIn
from grader.submissions.plain import plain_hand_ins

# The most distinctive names and headers come first.
SYSTEMS = (Gradescope(), Blackboard(), Brightspace(), Moodle(), Canvas())
MAX_WRAPPERS = 3
MAX_NAME = 1000
EXCUSED = {"ex", "excused", "exempt", "exempted"}


@dataclass(frozen=True)
class Target:
    """Where the grades go. `doubts` says why a student has no row in `rows`."""

    system: Lms
    book: Gradebook
    column: Column
    points: float
    rows: dict[str, Member] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)

    def exemption(self, member: Member) -> str:
        """Why no work is expected of this member, if none is."""
        cell = member.row[self.column.index]
        return "excused" if folded(cell) in EXCUSED else "not assigned" if cell == "N/A" else ""


@dataclass(frozen=True)
class Download:
    """`lms` is empty for a plain folder. `unplaced` has a sentence for each ownerless entry."""

    lms: str
    works: list[Work]
    unplaced: list[str]
    target: Target | None = None

    @property
    def hand_ins(self) -> list[HandIn]:
        return [work.hand_in for work in self.works]


def read_download(
    source: Path,
    *,
    gradebook: Path | None = None,
    column: str | None = None,
    points: float,
    skip: Path | None = None,
    title: str = "",
    needs_lateness: bool = False,
) -> Download:
    """List the hand-ins in a folder or zip, and with a gradebook those that are missing too.

    `points` is the assignment's maximum. Its `title` picks the column if `column` does not.
    """
    if column is not None and gradebook is None:
        raise UserError("--column names a column of the gradebook, so it needs --gradebook.")
    entries = list_entries(source, skip)
    owner, book = _read_gradebook(gradebook) if gradebook else (None, None)
    if gradebook and gradebook.resolve().is_relative_to(source.resolve()):
        inside = clean_name(gradebook.resolve().relative_to(source.resolve()).as_posix())
        entries = [entry for entry in entries if entry.path != inside]
    system, found, unplaced = _recognise(entries, owner, book)
    if system is None:
        works = [Work(hand_in) for hand_in in plain_hand_ins(source, entries, skip)]
    elif owner and system is not owner and system.has_gradebook:
        raise UserError(
            f"'{source}' is from {system.name}, but '{gradebook}' is from {owner.name}."
        )
    elif needs_lateness and system.is_lateness_in_gradebook and not owner:
        raise UserError(
            f"The assignment has a late policy, but a {system.name} download does not say who was "
            "late. Pass its grading worksheet with --gradebook."
        )
    else:
        collected = list(system.collect(found, book if system is owner else None))
        works = [item for item in collected if isinstance(item, Work)]
        unplaced += [item for item in collected if isinstance(item, str)]
    lms = system.name if system else ""
    if owner is None or book is None:
        return Download(lms, _distinct(works), unplaced)
    if system is not owner:
        matches = book.with_any_id([(work.hand_in.student, *work.aliases) for work in works])
        works = [replace(work, members=found) for work, found in zip(works, matches, strict=True)]
    chosen = book.choose(column, {title, *(work.assignment for work in works)})
    if chosen.maximum is not None and (chosen.maximum <= 0) != (points == 0):
        raise UserError(
            f"The assignment's {points:g} points cannot be scaled to the {chosen.maximum:g} of "
            f"'{chosen.title}' in '{gradebook}'. Change the points of one of them."
        )
    target = Target(owner, book, chosen, points)
    return Download(lms, _seat(works, target), unplaced, target)


def _read_gradebook(path: Path) -> tuple[Lms, Gradebook]:
    names = [system.name for system in SYSTEMS if system.has_gradebook]
    expected = f"a grade export or worksheet from {', '.join(names[:-1])} or {names[-1]}"
    sheet = read_sheet(path, lambda cells: any(s.is_header(cells) for s in SYSTEMS), expected)
    system = next((s for s in SYSTEMS if s.is_header(sheet.titles)), None)
    if system is None:
        raise UserError(f"'{path}' is not {expected}.")
    return system, system.gradebook(sheet)


def _recognise(
    entries: list[Entry], owner: Lms | None, book: Gradebook | None
) -> tuple[Lms | None, list[Found], list[str]]:
    """The system that named more of the top level than could be plain hand-ins, if one did."""
    escaping = [entry.path for entry in entries if entry.path.startswith("../")]
    level = [(e.path.partition("/"), e) for e in entries if not e.path.startswith("../")]
    outside: list[str] = []
    wrapper = ""
    for _ in range(MAX_WRAPPERS + 1):
        # A folder's path keeps its slash.
        paths = {top: wrapper + top + slash for (top, slash, _), _ in level}
        for system in SYSTEMS:
            matches = {top: m for top in paths if (m := system.pattern.fullmatch(top[:MAX_NAME]))}
            if not matches:
                continue
            known = {*matches, *system.own_files}
            strays = outside + [path for top, path in paths.items() if top not in known]
            rivals = sum(path.lower().endswith(("/", *CODE)) for path in strays)
            found = [Found(matches[t], rest, e) for (t, _, rest), e in level if t in matches]
            if len(matches) > rivals and system.confirms(found, book if system is owner else None):
                why = f"is not named as {system.name} names a student's work."
                return system, found, [f"'{path}' {why}" for path in escaping + strays]
        folders = [path for path in paths.values() if path.endswith("/")]
        if len(folders) != 1:
            break
        wrapper = folders[0]
        outside += [path for path in paths.values() if path != wrapper]
        level = [(rest.partition("/"), entry) for (_, slash, rest), entry in level if slash]
    return None, [], []


def _distinct(works: list[Work]) -> list[Work]:
    """Number any id that is already taken, so that two people never share a result."""
    taken = {work.hand_in.student for work in works}
    if len(taken) == len(works):
        return works
    seen: set[str] = set()
    distinct = []
    for work in works:
        student, count = work.hand_in.student, 1
        while student in seen or (count > 1 and student in taken):
            count += 1
            student = f"{work.hand_in.student}-{count}"
        seen.add(student)
        distinct.append(replace(work, hand_in=replace(work.hand_in, student=student)))
    return distinct


def _seat(works: list[Work], target: Target) -> list[Work]:
    """Give a row to each hand-in that alone fits exactly one, and add those who are absent."""
    claims = Counter(member for work in works for member in work.members)
    absent = [
        Work(HandIn(member.student), [member])
        for member in target.book.members
        if not (claims[member] or member.is_test or target.exemption(member))
    ]
    if any(work.is_anonymous for work in works):
        absent = []
    seated = []
    # Those with a row come first, so that they keep their ids.
    for work in _distinct(sorted(works, key=lambda work: not work.members) + absent):
        hand_in, members = work.hand_in, work.members
        if work.is_anonymous:
            target.doubts[hand_in.student] = "marked anonymously, so no row can be found"
        elif not members:
            target.doubts[hand_in.student] = "not in the gradebook"
        elif len(members) > 1 or claims[members[0]] > 1:
            lines = " or ".join(str(member.row.line) for member in members)
            target.doubts[hand_in.student] = (
                f"namesakes or repeated ids; unclear who is on line {lines}"
            )
        else:
            target.rows[hand_in.student] = members[0]
            name = members[0].name
            if not hand_in.name or (name and "\ufffd" not in name):
                hand_in = replace(hand_in, name=name)
        seated.append(replace(work, hand_in=hand_in))
    return sorted(seated, key=lambda work: work.hand_in.student)
