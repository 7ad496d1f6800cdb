"""What `grader grade` prints at the end, for a person or for a program."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from grader.batch.run import Outcome
from grader.outputs.text import one_line, points

FORMAT = 1
MAX_LISTED = 20


def outcome_text(outcome: Outcome, folder: Path) -> str:
    rows = outcome.summary.rows
    counts = ", ".join(f"{n} {status}" for status, n in _statuses(outcome).items() if n)
    reused = f" ({outcome.reused} unchanged since the last run)" if outcome.reused else ""
    lines = [f"{len(rows)} student{'s' * (len(rows) != 1)}: {counts}{reused}."]
    blank = [f"{r.student}: {r.reasons[0]}" for r in rows if r.status in ("review", "error")]
    lines += _section("Needs you", [*outcome.summary.attention, *blank])
    changes = [
        f"{student}: {points(before) or 'blank'} -> {points(after) or 'blank'}"
        for student, (before, after) in sorted(outcome.changes.items())
    ]
    lines += _section("Marks that changed", changes, most=len(changes))
    lines += _section("Notes", outcome.remarks)
    if outcome.upload:
        lines += _section(f"To upload {outcome.upload.exported} grades", outcome.upload.steps)
    lines += ["", f"Class page: {folder / 'index.html'}", f"Grades:     {folder / 'grades.csv'}"]
    return "\n".join(map(one_line, [*lines, f"Reports:    {folder / 'feedback'}"]))


def outcome_json(outcome: Outcome) -> bytes:
    summary = {
        "format": FORMAT,
        "students": len(outcome.summary.rows),
        "statuses": _statuses(outcome),
        "reused": outcome.reused,
        "needs_instructor": outcome.needs_instructor,
        "blank": {row.student: row.reasons for row in outcome.summary.rows if row.score is None},
        "attention": outcome.summary.attention,
        "changes": dict(sorted(outcome.changes.items())),
        "remarks": outcome.remarks,
        "exported": outcome.upload.exported if outcome.upload else None,
    }
    return msgspec.json.format(msgspec.json.encode(summary), indent=1)


def _statuses(outcome: Outcome) -> dict[str, int]:
    counts = Counter[str](row.status for row in outcome.summary.rows)
    return {status: counts[status] for status in ("graded", "review", "missing", "error")}


def _section(title: str, items: Sequence[str], most: int = MAX_LISTED) -> Iterator[str]:
    if items:
        yield from ("", f"{title}:", *(f"  {item}" for item in items[:most]))
    if len(items) > most:
        yield f"  and {len(items) - most} more; --json lists them all."
