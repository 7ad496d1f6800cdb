"""What people have decided about one student, and how that changes the machine's result."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from grader.files import digest
from grader.results.record import ExerciseResult, Override, Penalty, Result, rounded, totalled
from grader.term.late import Lateness, deduction

TOTAL, EXTENSION, DAYS_LATE = "total", "extension", "days late"
HELD = "An entry for this hand-in needs the instructor's attention."


class Entry(Struct, frozen=True):
    """One row of the marks file. `item` is an exercise's name or one of the three above."""

    item: str
    value: float | None
    comment: str
    reason: str
    stamp: str


class Entries(Struct, frozen=True):
    """`is_held` means that a faulty row is, or may be, about this student."""

    rows: frozenset[Entry] = frozenset()
    is_held: bool = False
    late: Lateness | None = None

    def digest(self) -> str:
        """A hash that does not depend on the rows' order."""
        return digest(repr((sorted(map(repr, self.rows)), self.is_held, self.late)).encode())


def stamp(result: Result, item: str = TOTAL) -> str:
    """A short hash of what an entry refers to: the text of a written answer, or else the hand-in.

    It starts with a letter, so that no spreadsheet takes it for a number.
    """
    assert result.provenance
    answer = next((e.answer for e in result.exercises if e.name == item), "")
    # The text is not the whole of an answer that shows a picture or was too long.
    is_whole = answer and not any(sign in answer for sign in ("![", "<img", "[cut short]"))
    subject = f"{item}\n{answer}" if is_whole else result.provenance.submission
    return "v" + digest(result.student.encode(), subject.encode())[:8]


def sift(entries: Entries, result: Result) -> tuple[dict[str, Entry], dict[Entry, str]]:
    """The entry that counts for each item, and what is wrong with those that stand in the way."""
    by_item = defaultdict(list)
    for entry in entries.rows:
        by_item[entry.item].append(entry)
    chosen: dict[str, Entry] = {}
    faults: dict[Entry, str] = {}
    for item, rows in by_item.items():
        now = stamp(result, item)
        current = [row for row in rows if item == EXTENSION or row.stamp in (now, stamp(result))]
        values = {row.value for row in current} - {None}
        if len(values) > 1:
            fault = "another row gives a different value. Keep one of them."
            faults |= {row: fault for row in current if row.value is not None}
        elif current:
            comment = "\n\n".join(sorted({row.comment for row in current} - {""}))
            reason = " ".join(sorted({row.reason for row in current} - {""}))
            chosen[item] = Entry(item, next(iter(values), None), comment, reason, now)
        if not values:
            fault = (
                "it was made for work that has since been replaced. If it still holds, change "
                f"its stamp to {now}."
            )
            faults |= {row: fault for row in rows if row.value is not None}
    return chosen, faults


def applied(entries: Entries, result: Result) -> Result:
    """The machine's result with marks and overrides, then lateness, then an overriding total."""
    chosen, faults = sift(entries, result)
    exercises = [
        _exercise(exercise, chosen.pop(exercise.name, None)) for exercise in result.exercises
    ]
    result = replace(result, exercises=exercises)
    if any(exercise.status == "marked" for exercise in exercises):
        result = totalled(result)
    if entries.late and result.status != "missing":
        result = _penalised(result, entries.late, chosen)
    if total := chosen.get(TOTAL):
        result = replace(result, comment=total.comment)
        if total.value is not None:
            result = replace(result, override=Override(total.reason, result.score), penalty=None)
            result = replace(result, status="graded", score=total.value, reasons=[])
    return _blank(result, HELD) if faults or entries.is_held else result


def _exercise(exercise: ExerciseResult, entry: Entry | None) -> ExerciseResult:
    if entry is None:
        return exercise
    exercise = replace(exercise, comment=entry.comment)
    if entry.value is None:
        return exercise
    if exercise.status == "waiting":
        exercise = replace(exercise, message="")
    elif entry.reason:
        exercise = replace(exercise, override=Override(entry.reason, exercise.score))
    return replace(exercise, status="marked", score=entry.value)


def _penalised(result: Result, late: Lateness, chosen: dict[str, Entry]) -> Result:
    values = {item: entry.value for item, entry in chosen.items()}
    percent, cause = deduction(late, values.get(EXTENSION) or 0, values.get(DAYS_LATE))
    if percent is None:
        return _blank(result, f"{DAYS_LATE}: {cause}")
    if not cause:
        return result
    if result.score is None:
        return replace(result, penalty=Penalty(0, cause))
    taken = min(result.score, rounded(result.max * percent / 100))
    return replace(result, score=rounded(result.score - taken), penalty=Penalty(taken, cause))


def _blank(result: Result, reason: str) -> Result:
    result = replace(result, score=None, reasons=[*result.reasons, reason])
    return result if result.status == "error" else replace(result, status="review")
