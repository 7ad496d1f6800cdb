"""Canvas: "Download Submissions", the gradebook CSV and "Re-Upload Submissions"."""

import re
from collections.abc import Iterator

from grader.errors import UserError
from grader.lms.base import CODE, Found, Lms, Work, gather, grouped
from grader.lms.gradebook import Column, Gradebook, Member
from grader.lms.sheet import Layout, Row, Sheet, folded
from grader.submissions.entries import Entry
from grader.submissions.handin import HandIn

TAIL = r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
NAMED = re.compile(rf"(?P<label>[^.]*?)(?P<late>_LATE|[_-]late)?_(?P<user>[1-9]\d*){TAIL}")
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<label>anon)_(?P<user>[A-Za-z0-9]{{4,8}}){TAIL}")
RENAMED = re.compile(r"(.+?)-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.\w+)+)")
# The importer reads these by position.
IDENTITY = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)


class Canvas(Lms):
    name = "Canvas"
    pattern = re.compile(r"[^.]*_[1-9]\d*_(?:[1-9]\d*_.+|(?:text|link)\.html)|(?:LATE_)?anon_.+")
    import_steps = ("In Canvas, open Grades, choose Import and attach {file}.",)
    feedback_step = "On the assignment's page, choose Re-Upload Submissions and attach {file}."
    # Canvas shows a returned file under the name of the student's own, such as hw1.py.
    feedback_form = "txt"

    def confirms(self, found: list[Found], book: Gradebook | None) -> bool:
        """Canvas gives each user one label and each file a number of its own."""
        names = {item.match[0]: _parse(item.match[0], book) for item in found}
        parsed = [match for match in names.values() if match]
        users = {match["user"] for match in parsed}
        if book and 2 * sum(bool(book.with_id(user)) for user in users) > len(users):
            return True
        labels = {(match["user"], match["label"]) for match in parsed}
        numbers = {match["attachment"] or match[0] for match in parsed}
        if 4 * len(users) < 3 * len(labels) or 2 * len(numbers) <= len(names):
            return False
        # hw_1_1001_ann.py and hw_1_1002_ben.py are two students, not two files of user 1.
        programs = sum(name.endswith(CODE) for name in names)
        is_serial = bool(re.fullmatch(r"\d\d?|20\d\d", min(users)))
        return len(users) > 1 or programs <= (1 if is_serial else 3)

    def collect(self, found: list[Found], book: Gradebook | None) -> Iterator[Work | str]:
        parsed = []
        for item in found:
            if match := _parse(item.match[0], book):
                parsed.append(item._replace(match=match))
            else:
                yield f"'{item.entry.path}' holds no Canvas user id."
        for user, items in grouped(parsed, lambda item: item.match["user"]).items():
            yield _work(user, items, book)

    def is_header(self, cells: list[str]) -> bool:
        names = set(map(folded, cells))
        return "id" in names and bool(names & {"student", "lastname"}) and "username" not in names

    def gradebook(self, sheet: Sheet) -> Gradebook:
        sheet = _importable(sheet)
        key, login = sheet.column("ID"), sheet.column("SIS Login ID")
        aliases = [sheet.column("SIS User ID"), login, sheet.column("Integration ID")]
        points = next((row for row in sheet.rows if folded(row[0]) == "pointspossible"), None)
        if points is None or sheet.column("Section") is None:
            lack = "'Section' column" if points else "'Points Possible' row"
            raise UserError(
                f"'{sheet.path}' has no {lack}. Export the gradebook from Canvas again."
            )
        members = []
        for row in sheet.rows:
            if not row[key]:
                continue
            if not row[key].isdecimal():
                raise sheet.error(row, f"'{row[key]}' is not a Canvas id, which is all digits.")
            name = ", ".join(filter(None, (row[i] for i in range(key or 0))))
            is_test = name == "Student, Test" or (
                row is sheet.rows[-1] and bool(re.fullmatch("[0-9a-f]{40}", row[login]))
            )
            members.append(Member(row[key], name, row, tuple(row[i] for i in aliases), is_test))
        columns = []
        for index, title in enumerate(sheet.titles):
            match = re.fullmatch(r"(.*) \((\d+)\)", title)
            if match and not re.match(
                "(Unposted )?(Current|Final|Override) (Score|Grade) \\(", title
            ):
                maximum = sheet.number(points[index])
                refusal = f"has '{points[index]}' as its points possible" if maximum is None else ""
                columns.append(Column(index, match[1], maximum, match[2], refusal))
        return Gradebook(sheet, members, columns, (("    Points Possible", *points.cells[1:]),))


def _parse(name: str, book: Gradebook | None) -> re.Match[str] | None:
    """Read a file's name from the left, since the student chooses how it ends."""
    match, hidden = NAMED.fullmatch(name), ANONYMOUS.fullmatch(name)
    if hidden and not (book and book.with_id(hidden["user"])):
        return hidden
    if not match or len(match["user"]) > 3:
        return match
    # A short first number may end a group's name, as in team_7_48213_9917402_hw1.py.
    later = NAMED.fullmatch(f"{name[: match.start('user') - 1]} {name[match.start('user') :]}")
    if not later or later.start("user") != match.end("user") + 1:
        return match
    if book is None:
        return later if len(later["user"]) > 3 and len(match["user"]) < 3 else match
    is_own = any(_is_label(match["label"], member, book) for member in book.with_id(match["user"]))
    return later if book.with_id(later["user"]) and not is_own else match


def _is_label(label: str, member: Member, book: Gradebook) -> bool:
    return "".join(book.comparable(label)) == "".join(book.comparable(member.name))


def _work(user: str, items: list[Found], book: Gradebook | None) -> Work:
    uploads = [item for item in items if item.match["attachment"]]
    files, problem = gather((item.path(item.match["file"]), item.entry) for item in uploads)
    first = (uploads or items)[0].match
    label, is_anonymous = first["label"], first.re is ANONYMOUS
    late = any(item.match["late"] for item in items)
    hand_in = HandIn(user, "" if is_anonymous else label, _restored(files), problem, late=late)
    members = book.with_id(user) if book and not is_anonymous else []
    remark = ""
    if book and members and not _is_label(label, members[0], book):
        remark = f"handed in as '{label}'. For a group Canvas names one member and grades them all"
    # Canvas takes the first two numbers in a name as the user and the attachment.
    start = re.sub(r"^(?=\d*$)", "group", label.replace("_", ""))
    feedback = f"{start}_{user}_{first['attachment']}_feedback.txt" if uploads else ""
    return Work(hand_in, members, is_anonymous=is_anonymous, feedback=feedback, remark=remark)


def _restored(files: dict[str, Entry]) -> dict[str, Entry]:
    """Undo the `-1` of a name uploaded before, where the student's code may need the old name."""
    if len(files) == 1:
        return files
    restored = dict(files)
    renamed = [match for name in files if (match := RENAMED.fullmatch(name))]
    originals = [match[1] + match[2] for match in renamed]
    for match, original in zip(renamed, originals, strict=True):
        if original not in files and originals.count(original) == 1:
            restored[original] = files[match[0]]
            # A data file may really be called fold-1.csv, so it gets both names.
            if original.endswith(CODE):
                del restored[match[0]]
    return restored


def _importable(sheet: Sheet) -> Sheet:
    """Canvas imports only UTF-8 with commas or semicolons, however the export was saved."""
    sheet = sheet.respelled(IDENTITY)
    sheet = sheet.reordered(lambda title: (*IDENTITY, title).index(title))
    # Unless its header ends just like "Lab (123)", a column is offered as a new assignment.
    titles = tuple(re.sub(r"\s*[(（](\d+)[)）]$", r" (\1)", title) for title in sheet.titles)
    key, columns = sheet.column("ID"), range(len(titles))
    rows = [
        Row(row.line, tuple(row[i].removesuffix(".0") if i == key else row[i] for i in columns))
        for row in sheet.rows
    ]
    old = sheet.layout
    mark = old.mark if old.encoding == "utf-8" else b""
    layout = Layout(old.delimiter.replace("\t", ","), "utf-8", mark, old.newline)
    return Sheet(sheet.path, Row(sheet.header.line, titles), rows, layout)
