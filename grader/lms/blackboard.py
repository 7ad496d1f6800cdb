"""Blackboard Learn: the assignment file download and "Work Offline" grades."""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import takewhile

from grader.errors import Unreadable
from grader.lms.base import Found, Lms, Work, gather, grouped
from grader.lms.gradebook import Column, Gradebook, Member
from grader.lms.sheet import Sheet
from grader.submissions.handin import HandIn

MAX_RECEIPT = 2**20
FEEDBACK = ("Feedback to Learner", "Feedback Format")
# Calculated columns have words ("up to") before their number and do not match.
GRADED = re.compile(r"(.*?) ?\[[^\[\]:]+: ?(\d[\d.,]*) ?([^\[\]]*)\] ?\|(\d+)")
NOT_POINTS = re.compile("p[eo]u?rcent|prozent|let[rt]|text|compl", re.IGNORECASE)


class Blackboard(Lms):
    name = "Blackboard"
    # `head` is the title and the username. The word after it is "attempt" in some language.
    pattern = re.compile(
        r"(?P<head>[^_]*_.+?)_(?P<word>[^_\d]+)_(?P<stamp>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
    )
    import_steps = (
        "In Blackboard, open the gradebook, choose Upload (under Work Offline in Original), attach "
        "{file} and select only the column that was filled.",
    )

    def confirms(self, found: list[Found], book: Gradebook | None) -> bool:
        return any(item.match["word"] == "attempt" or not item.match["file"] for item in found)

    def collect(self, found: list[Found], book: Gradebook | None) -> Iterator[Work | str]:
        newest = {}
        for head, items in grouped(found, lambda item: item.match["head"]).items():
            stamp = max(item.match["stamp"] for item in items)
            newest[head] = [item for item in items if item.match["stamp"] == stamp]
        receipts = {head: _receipt(items) for head, items in newest.items()}
        people = {head: _person(head, receipt) for head, receipt in receipts.items()}
        titles = [head.removesuffix(f"_{user}") for head, (_, user) in people.items() if user]
        title = titles[0] if titles else _shared_title(list(newest))
        for head, items in newest.items():
            name, user = people[head]
            user = user or head.removeprefix(f"{title}_")
            hand_in = _hand_in(user, name, items, receipts[head])
            members = book.with_id(user) if book else []
            yield Work(hand_in, members, assignment=head.removesuffix(f"_{user}"))

    def is_header(self, cells: list[str]) -> bool:
        return any(re.search(r"\] ?\|\d+$", cell) for cell in cells)

    def gradebook(self, sheet: Sheet) -> Gradebook:
        sheet = sheet.respelled(("Last Name", "First Name", "Username", "Student ID", *FEEDBACK))
        sheet = replace(sheet, layout=replace(sheet.layout, quote_all=True))
        names = [
            sheet.column(name) for name in ("First Name", "Last Name", "Username", "Student ID")
        ]
        if names[2] is None:
            if any(i is not None for i in names) or len(sheet.titles) < 5:
                raise sheet.error(sheet.header, "there is no 'Username' column.")
            names = [1, 0, 2, 3]  # Translated headers keep their order.
        first, last, key, number = names
        members = [
            Member(
                row[key],
                f"{row[first]} {row[last]}".strip(),
                row,
                aliases=(row[number],),
                is_test=row[key].endswith("_previewuser"),
            )
            for row in sheet.rows
            if row[key]
        ]
        columns = []
        for index, match in enumerate(map(GRADED.fullmatch, sheet.titles)):
            if match:
                maximum = sheet.number(re.sub(r",(?=\d{3}\b)", "", match[2]))
                is_points = maximum is not None and not NOT_POINTS.match(match[3])
                refusal = (
                    "" if is_points else "does not show points. Set it to Score and export again"
                )
                columns.append(Column(index, match[1], maximum, match[4], refusal))
        return Gradebook(sheet, members, columns)

    def graded_row(
        self, book: Gradebook, member: Member, column: Column, grade: str, text: Callable[[], bytes]
    ) -> list[str]:
        """Blackboard takes no archive, but an export with comments has a cell for the report."""
        cells = super().graded_row(book, member, column, grade, text)
        comment, form = map(book.sheet.column, FEEDBACK)
        if comment is not None and form is not None and not cells[comment]:
            report = html.escape(text().decode()).replace("\n", "<br>")
            # ASCII is safe in whatever encoding the export was saved.
            cells[comment] = f"<pre>{report.encode('ascii', 'xmlcharrefreplace').decode()}</pre>"
            cells[form] = "HTML"
        return cells


def _shared_title(heads: list[str]) -> str:
    """Titles and usernames both hold underscores. Without receipts, the title is what all share."""
    pieces = zip(*(head.split("_")[:-1] for head in heads), strict=False)
    return "_".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, pieces))


def _receipt(items: list[Found]) -> str:
    for item in items:
        if not item.match["file"] and item.entry.size <= MAX_RECEIPT:
            with suppress(Unreadable):
                return item.entry.read().decode("utf-8-sig", "replace").replace("\r", "")
    return ""


def _person(head: str, receipt: str) -> tuple[str, str]:
    """The name and username on a receipt's first line, if the file's name bears them out."""
    match = re.fullmatch(r"[^:]*: ?(.*) \(([^()]+)\)", receipt.partition("\n")[0][:1000].strip())
    return (match[1], match[2]) if match and head.endswith(f"_{match[2]}") else ("", "")


def _hand_in(user: str, name: str, items: list[Found], receipt: str) -> HandIn:
    # Students write the middle of a receipt, so only its last block tells the files' true names.
    block = re.split(r"(?m)^\S.*$", receipt)[-1]
    values = re.findall(r"(?m)^\s[^:\n]*: (.+)$", block)
    originals = dict(zip(values[1::2], values[::2], strict=False))
    files, problem = gather(
        (item.path(originals.get(item.match[0], item.match["file"])), item.entry)
        for item in items
        if item.match["file"]
    )
    if len(files) < len(originals):
        problem = "The download lacks a file that the receipt lists. Download it again."
    submitted = None
    with suppress(ValueError):
        submitted = datetime.strptime(items[0].match["stamp"], "%Y-%m-%d-%H-%M-%S")
    return HandIn(user, name, files, problem, submitted)
