"""Brightspace (D2L): the assignment download, the grade import and "Add Feedback Files"."""

import re
from collections.abc import Iterator
from datetime import datetime

from grader.errors import UserError
from grader.lms.base import Found, Lms, Work, gather, grouped, written_time
from grader.lms.gradebook import Column, Gradebook, Member
from grader.lms.sheet import Sheet, folded
from grader.submissions.entries import Entry
from grader.submissions.handin import HandIn

END = "End-of-Line Indicator"
GRADED = re.compile(r"(.+?) Points Grade(?: ?<(.*)>)?", re.IGNORECASE)
VERSION = re.compile(r"(?: ?\(\d+\)|[-_ ](?:v\d+|final|fixed))*\.(?:py|ipynb|zip)$")


class Brightspace(Lms):
    name = "Brightspace"
    pattern = re.compile(
        r"(?P<folder>(?P<user>\d+)-\d+ - (?P<name>.+?) ?- "
        r"(?P<time>(?:(?! - ).){0,24}\b20\d\d(?:-\d\d-\d\d)?[^-]{1,24}?))(?: ?- ?(?P<file>.+))?"
    )
    own_files = ("index.html",)
    import_steps = (
        "In Brightspace, open Grades, choose Import and attach {file}. Students see the grades of "
        "a linked assignment at once.",
    )
    feedback_step = "On the assignment's submissions, choose Add Feedback Files and attach {file}."

    def collect(self, found: list[Found], book: Gradebook | None) -> Iterator[Work | str]:
        # The download's ids are not in the export, so only a name can join the two.
        roster = book.index(lambda member: _key(member.name, book)) if book else {}
        if book and not any(member.name for member in book.members):
            raise UserError(
                f"'{book.sheet.path}' has no names, and a Brightspace download has no other link "
                "to it. Export the grades again with Last Name and First Name."
            )
        for user, items in grouped(found, lambda item: item.match["user"]).items():
            attempts = grouped(items, lambda item: item.match["time"])
            times = {text: written_time(text) for text in attempts}
            order = sorted(attempts, key=lambda text: times[text] or datetime.min, reverse=True)
            files, problem = _newest_files([attempts[text] for text in order])
            if len(times) > 1 and None in times.values():
                listed = "' and '".join(times)
                problem = f"It is unclear which attempt is newest: '{listed}'. Remove the others."
            match = attempts[order[0]][0].match
            hand_in = HandIn(user, match["name"], files, problem, times[order[0]])
            members = roster.get(_key(match["name"], book), []) if book else []
            yield Work(hand_in, members, feedback=f"{match['folder']}/feedback.html")

    def is_header(self, cells: list[str]) -> bool:
        return not {"orgdefinedid", folded(END)}.isdisjoint(map(folded, cells))

    def gradebook(self, sheet: Sheet) -> Gradebook:
        sheet = sheet.respelled(("OrgDefinedId", "Username", "Last Name", "First Name", END))
        sheet = sheet.reordered(
            lambda title: {"OrgDefinedId": 0, "Username": 1, END: 3}.get(title, 2)
        )
        keys = [sheet.column(name) for name in ("OrgDefinedId", "Username", "Email")]
        if keys[:2] == [None, None] or sheet.column(END) is None:
            raise sheet.error(
                sheet.header, f"'OrgDefinedId' or 'Username', and '{END}', must be here."
            )
        first, last, end = map(sheet.column, ("First Name", "Last Name", END))
        members = []
        for row in sheet.rows:
            ids = tuple(row[key].removeprefix("#") for key in keys)
            name = f"{row[first]} {row[last]}".strip()
            if (ids[0] or ids[1]) and (name or row[end]):
                is_test = folded(name) in ("demostudent", "zzdemozzstudent")
                members.append(Member(ids[0] or ids[1], name, row, ids, is_test))
        columns = []
        for index, match in enumerate(map(GRADED.fullmatch, sheet.titles)):
            if match:
                points = re.search(r"Max ?Points: ?([\d.,]+)", match[2] or "", re.IGNORECASE)
                maximum = sheet.number(points[1]) if points else None
                refusal = ""
                if match[2] and (maximum is None or not match[2].lower().startswith("num")):
                    refusal = "is not a numeric grade item with a maximum"
                columns.append(Column(index, match[1], maximum, refusal=refusal))
        return Gradebook(sheet, members, columns)


def _key(name: str, book: Gradebook) -> str:
    """Sites differ in which part of a name comes first."""
    return " ".join(sorted(book.comparable(name)))


def _newest_files(attempts: list[list[Found]]) -> tuple[dict[str, Entry], str]:
    """Attempts add up, as a later one may hold only a forgotten file. A new version replaces."""
    kept: list[tuple[str, Entry]] = []
    for items in attempts:
        later = {_document(name) for name, _ in kept}
        named = [(item.path(item.match["file"]), item.entry) for item in items]
        kept += [(name, entry) for name, entry in named if _document(name) not in later]
    return gather(kept)


def _document(name: str) -> str:
    """What `hw1.py`, `hw1 (2).ipynb` and `HW1_final.py` have in common."""
    return VERSION.sub("", name.casefold())
