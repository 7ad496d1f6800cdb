"""Moodle: "Download all submissions", the offline grading worksheet and the feedback zip."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from grader.errors import UserError
from grader.lms.base import Found, Lms, Work, gather, grouped, written_time
from grader.lms.gradebook import Column, Gradebook, Member
from grader.lms.sheet import Sheet, folded
from grader.submissions.handin import HandIn

# Headers are in the instructor's language. One that is not here is found by its position.
IDENTIFIER = ("Identifier", "Identifiant", "Identificador", "Identificativo", "ID")
GRADE = ("Grade", "Bewertung", "Note", "Calificación", "Valutazione", "Avaliação")
NAME = ("Full name", "Vollständiger Name", "Nom complet", "Nombre completo", "Nome completo")
GROUP = ("Group", "Gruppe", "Groupe", "Grupo", "Gruppo")
# The importer compares these letter for letter.
EXACT = ("Identifier", "Grade", "Last modified (grade)", "Feedback comments")
PARTICIPANT = re.compile(r"(\D+)(\d+)")
DATED = re.compile(r"(.+?) ?[(（]\D+[)）]")


class Moodle(Lms):
    name = "Moodle"
    pattern = re.compile(
        r"(?P<label>.+?)(?:_(?P<number>\d+))?"
        r"(?P<tail>_assignsubmission_(?P<plugin>[a-z0-9]+)_?)(?P<file>.*)"
    )
    is_lateness_in_gradebook = True
    import_steps = (
        "In Moodle, open the assignment's submissions, choose Upload grading worksheet and attach "
        "{file} ({layout}).",
        "Tick the box that allows updating records modified more recently, and see that any "
        "grades of 0 are among the changes that Moodle lists.",
    )
    feedback_step = "Then choose Upload multiple feedback files in a zip and attach {file}."

    def collect(self, found: list[Found], book: Gradebook | None) -> Iterator[Work | str]:
        roster = _Roster(book, found) if book else None
        for items in grouped(found, lambda item: item.match.expand(r"\1_\2")).values():
            uploads = [item for item in items if item.match["plugin"] == "file"]
            files, problem = gather((item.path(item.match["file"]), item.entry) for item in uploads)
            match = (uploads or items)[0].match
            label, number = match["label"], match["number"]
            # The importer wants the number after the first underscore.
            start = f"{label.replace('_', ' ')}_{number}{match['tail']}"
            feedback = start + ("feedback.html" if match["file"] else "/feedback.html")
            hand_in = HandIn(number or label, label, files, problem)
            work = Work(hand_in, feedback=feedback if number else "")
            if roster and (members := roster.behind(label, number)):
                yield from (roster.settled(work, member) for member in members)
            else:
                yield work

    def is_header(self, cells: list[str]) -> bool:
        names = set(map(folded, cells))
        # "Last modified (submission)" and "Last modified (grade)" start alike in any language.
        starts = Counter(match[1] for match in map(DATED.fullmatch, cells) if match)
        is_known = all(names & set(map(folded, known)) for known in (IDENTIFIER, GRADE))
        is_likely = is_known or (len(cells) > 5 and 2 in starts.values())
        return bool(starts) and is_likely and "section" not in names

    def gradebook(self, sheet: Sheet) -> Gradebook:
        sheet = sheet.respelled(EXACT)
        key = sheet.column(*IDENTIFIER) or 0
        numbers = [(row, PARTICIPANT.fullmatch(row[key])) for row in sheet.rows]
        sheet = replace(sheet, rows=[row for row, match in numbers if match])
        if not sheet.rows:
            raise UserError(f"'{sheet.path}' has no ids such as 'Participant 30571'.")
        grade = _grade_column(sheet)
        maximum = sheet.column("Maximum grade")
        text = sheet.rows[0][grade + 1 if maximum is None else maximum]
        limit, refusal = sheet.number(text), ""
        if limit is None:
            refusal = f"has {text!r} as its maximum. It must take points, not a scale"
        name = sheet.column(*NAME)
        # Other ids lie between the name and the status; anonymous marking leaves only the status.
        status = sheet.column("Status") or grade - 1
        others = range(key + 1, min(status, grade))
        if name is None and others and sheet.column("Identifier") is None:
            name = others[0]
        ids = {*others, sheet.column("Email address"), sheet.column("ID number")} - {name, None}
        editable = sheet.column("Grade can be changed")
        members = [
            Member(
                match[2],
                row[name],
                row,
                aliases=tuple(row[i] for i in ids),
                is_locked=row[editable] == "No",
            )
            for row, match in numbers
            if match
        ]
        return Gradebook(sheet, members, [Column(grade, sheet.titles[grade], limit, "", refusal)])

    def graded_row(
        self, book: Gradebook, member: Member, column: Column, grade: str, text: Callable[[], bytes]
    ) -> list[str]:
        """Every language reads a decimal point. A backslash before a quote would break the row."""
        cells = [re.sub(r'\\(?="|$)', "&#92;", cell) for cell in member.row.cells]
        cells[column.index] = grade
        return cells


def _grade_column(sheet: Sheet) -> int:
    """By name, or else just before the maximum: the last constant number left of the dates."""
    titles = sheet.titles
    if (named := sheet.column(*GRADE)) is not None and named + 1 < len(titles):
        return named
    dates = [index for index, title in enumerate(titles) if DATED.fullmatch(title)]
    for index in range(dates[-1] - 1, 1, -1):
        values = {row[index] for row in sheet.rows}
        if len(values) == 1 and sheet.number(values.pop()) is not None:
            return index - 1
    raise UserError(f"'{sheet.path}' has no grade column with a maximum beside it.")


class _Roster:
    """What a worksheet says of the folders. It never guesses between a group and a student."""

    def __init__(self, book: Gradebook, found: list[Found]) -> None:
        self.book, sheet = book, book.sheet
        self.key = sheet.column(*IDENTIFIER) or 0
        self.status = sheet.column("Status")
        self.time = sheet.column("Last modified (submission)")
        self.group = sheet.column(*GROUP)
        if self.group is None and sheet.column(*GRADE) is None:
            self.group = book.columns[0].index - 1
        self.groups = book.index(lambda member: "".join(book.comparable(member.row[self.group])))
        # Since Moodle 4.1 a group's folder bears the group's id, which may be a student's too.
        # So the numbers count as students' only if most labels bear that out.
        folders = {(item.match["label"], item.match["number"] or "") for item in found}
        fits = [self._fits(m, label) for label, number in folders for m in book.with_id(number)]
        self.is_by_student = 2 * sum(fits) > len(fits)

    def behind(self, label: str, number: str | None) -> list[Member]:
        """The members of the group that a folder names, or else its one student."""
        group = self.groups.get("".join(self.book.comparable(label)), [])
        if len({member.row[self.group] for member in group}) > 1:
            return [member for member in group if member.row[self.group] == label]
        students = self.book.with_id(number or "")
        return group or [m for m in students if self.is_by_student or self._fits(m, label)]

    def _fits(self, member: Member, label: str) -> bool:
        """Whether a folder's label bears out its number, by part of the name or "Participant"."""
        names = self.book.comparable(member.name)
        if not names and self.group is None:
            return True
        prefix = self.book.comparable(member.row[self.key].removesuffix(member.student))
        return not {*names, *prefix, "".join(prefix)}.isdisjoint(self.book.comparable(label))

    def settled(self, work: Work, member: Member) -> Work:
        """The work as this member's. Only an English worksheet tells the time and lateness."""
        status = member.row[self.status]
        hand_in = replace(
            work.hand_in,
            student=member.student,
            submitted=written_time(member.row[self.time]),
            late=bool(re.search(r"\d \w+ late\b", status)),
        )
        remark = "left the work as a draft, which was graded" if status.startswith("Draft") else ""
        return replace(work, hand_in=hand_in, members=[member], remark=remark)
