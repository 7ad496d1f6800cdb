"""The rows and the feedback archive that an LMS takes back."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import partial

from grader.lms.download import Download, Target
from grader.lms.gradebook import Member
from grader.lms.sheet import folded

ARCHIVE = "feedback.zip"
UNGRADED = {"", "needsgrading", "needsmarking", "inprogress", "readytograde"}
SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab"}


@dataclass(frozen=True)
class Upload:
    """`attention` needs the instructor, `remarks` are only listed, and `steps` say what to do."""

    files: dict[str, bytes]
    exported: int
    attention: list[str]
    remarks: list[str]
    steps: list[str]


def write_upload(
    download: Download,
    grades: Mapping[str, float | None],
    report: Callable[[str, str], bytes],
    *,
    replace: bool = False,
) -> Upload:
    """Only rows that get a new grade are written, since importing a blank can erase a grade.

    `report(student, "html" or "txt")` gives the feedback. A different grade that is already in
    the gradebook stays unless `replace` is set, and an excusal always stays.
    """
    target = download.target
    if target is None:
        raise ValueError("The download was read without a gradebook.")
    system, book, column = target.system, target.book, target.column
    rows: dict[int, list[str]] = {}
    feedback: dict[str, bytes] = {}
    withheld: dict[str, list[str]] = defaultdict(list)
    attention: list[str] = []
    remarks = _exemptions(target) + _absences(download)
    unchanged = 0
    for work in download.works:
        student, member = work.hand_in.student, target.rows.get(work.hand_in.student)
        who, score = _who(student, work.hand_in.name), grades.get(student)
        if member is None:
            withheld[target.doubts[student]].append(who)
        if score is None or (member and target.exemption(member) == "excused"):
            continue
        if member:
            grade, old = _scaled(score, target), member.row[column.index]
            if _is_same(old, grade, target):
                unchanged += 1
            elif obstacle := _obstacle(member, target, replace):
                attention.append(f"{who} earned {grade} but was not exported: {obstacle}.")
                continue
            else:
                text = partial(report, student, "txt")
                rows[member.row.line] = system.graded_row(book, member, column, grade, text)
                if folded(old) not in UNGRADED:
                    remarks.append(f"{who}: {grade} replaces {old}.")
        if work.remark:
            remarks.append(f"{who} {work.remark}.")
        if work.feedback and work.feedback not in feedback:
            feedback[work.feedback] = report(student, system.feedback_form)
    attention += [f"Not exported ({why}): {'; '.join(names)}." for why, names in withheld.items()]
    if unchanged:
        remarks.append(f"Left out because the gradebook already has the same grade: {unchanged}.")
    if column.maximum is None:
        remarks.append(
            f"'{column.title}' states no maximum, so grades are out of {target.points:g}."
        )
    table = [book.sheet.header.cells, *book.preamble, *(rows[line] for line in sorted(rows))]
    files = {book.sheet.path.name: book.sheet.layout.write(table)}
    if feedback:
        files[ARCHIVE] = _archive(feedback)
    return Upload(files, len(rows), attention, remarks, _steps(target, bool(rows), bool(feedback)))


def _who(student: str, name: str) -> str:
    return f"{name} ({student})" if name and name != student else student


def _exemptions(target: Target) -> list[str]:
    return [
        f"{_who(member.student, member.name)} is {exemption}, which stays so."
        for member in target.book.members
        if (exemption := target.exemption(member)) and not member.is_test
    ]


def _absences(download: Download) -> list[str]:
    names = [_who(h.student, h.name) for h in download.hand_ins if not (h.files or h.problem)]
    return [f"No submission: {'; '.join(names)}."] if names else []


def _scaled(score: float, target: Target) -> str:
    """To two decimals, as gradebooks show, and never rounded to above the column's maximum."""
    maximum = target.points if target.column.maximum is None else target.column.maximum
    exact = Decimal(f"{score * maximum / target.points if target.points else score:.6f}")
    grade = exact.quantize(Decimal("0.01"), ROUND_HALF_UP)
    if score <= target.points:
        grade = min(grade, Decimal(f"{maximum:.6f}"))
    return f"{grade.normalize():f}"


def _is_same(old: str, grade: str, target: Target) -> bool:
    value = target.book.sheet.number(old)
    return value is not None and abs(value - float(grade)) < 0.005001


def _obstacle(member: Member, target: Target, replace: bool) -> str:
    old = member.row[target.column.index]
    if member.is_locked:
        return "the grade is locked in the gradebook"
    if target.exemption(member):
        return f"the gradebook says '{old}'"
    if folded(old) not in UNGRADED and not replace:
        return f"the gradebook already has {old}, which --replace-grades would replace"
    return ""


def _archive(files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in sorted(files.items()):
            # A bare ZipInfo has a fixed date, so the same reports give the same bytes.
            info = zipfile.ZipInfo(name)
            info.external_attr = 0o644 << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _steps(target: Target, has_rows: bool, has_feedback: bool) -> list[str]:
    system, sheet = target.system, target.book.sheet
    steps = []
    if has_rows:
        encoding = (
            "the encoding you saved it in" if target.book.is_garbled else sheet.layout.encoding
        )
        layout = f"{encoding}, {SEPARATORS[sheet.layout.delimiter]}"
        steps += [
            s.format(file=f"upload/{sheet.path.name}", layout=layout) for s in system.import_steps
        ]
    if has_feedback:
        steps.append(system.feedback_step.format(file=f"upload/{ARCHIVE}"))
    elif has_rows:
        steps.append(
            f"There is no feedback archive for {system.name}. The reports are in feedback/."
        )
    return steps
