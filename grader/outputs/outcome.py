"""What `grader grade` prints at the end, for a person or for a program."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from grader.batch.run import Outcome
from grader.outputs.text import one_line, points
from grader.term.entries import HELD
from grader.term.marks import FILE

FORMAT = 1
MAX_LISTED = 20


def outcome_text(outcome: Outcome, folder: Path) -> str:
    rows = outcome.summary.rows
    counts = ", ".join(f"{n} {status}" for status, n in _statuses(outcome).items() if n)
    reused = f" ({outcome.reused} unchanged since the last run)" if outcome.reused else ""
    lines = [f"{len(rows)} student{'s' * (len(rows) != 1)}: {counts}{reused}."]
    lines += _section("Needs you", [*outcome.summary.attention, *_blank(outcome)])
    waiting = [
        f"{count} in {folder / 'written' / name}.html" for name, count in outcome.waiting.items()
    ]
    lines += _section("Written answers to mark", waiting)
    changes = [
        f"{student}: {points(before) or 'blank'} -> {points(after) or 'blank'}"
        for student, (before, after) in sorted(outcome.changes.items())
    ]
    lines += _section("Marks that changed", changes, most=len(changes))
    lines += _section("Notes", outcome.remarks)
    if outcome.upload:
        count = outcome.upload.exported
        what = f"{count} grade{'s' * (count != 1)}" if count else "the feedback"
        lines += _section(f"To upload {what}", outcome.upload.steps)
    lines += ["", f"Class page: {folder / 'index.html'}", f"Grades:     {folder / 'grades.csv'}"]
    lines += [f"Reports:    {folder / 'feedback'}", f"Your marks: {folder / FILE}"]
    return "\n".join(map(one_line, lines))


def outcome_json(outcome: Outcome) -> bytes:
    summary = {
        "format": FORMAT,
        "students": len(outcome.summary.rows),
        "statuses": _statuses(outcome),
        "reused": outcome.reused,
        "needs_instructor": outcome.needs_instructor,
        "blank": {row.student: row.reasons for row in outcome.summary.rows if row.score is None},
        "attention": outcome.summary.attention,
        "waiting": outcome.waiting,
        "changes": dict(sorted(outcome.changes.items())),
        "remarks": outcome.remarks,
        "exported": outcome.upload.exported if outcome.upload else None,
    }
    return msgspec.json.format(msgspec.json.encode(summary), indent=1)


def _blank(outcome: Outcome) -> Iterator[str]:
    """Why each grade is blank, unless the cause is listed elsewhere."""
    listed = (HELD, *(f"{name}: " for name in outcome.waiting))
    for row in outcome.summary.rows:
        reasons = [reason for reason in row.reasons if not reason.startswith(listed)]
        if reasons and row.status in ("review", "error"):
            yield f"{row.student}: {reasons[0]}"


def _statuses(outcome: Outcome) -> dict[str, int]:
    counts = Counter[str](row.status for row in outcome.summary.rows)
    return {status: counts[status] for status in ("graded", "review", "missing", "error")}


def _section(title: str, items: Sequence[str], most: int = MAX_LISTED) -> Iterator[str]:
    if items:
        yield from ("", f"{title}:", *(f"  {item}" for item in items[:most]))
    if len(items) > most:
        yield f"  and {len(items) - most} more; --json lists them all."
