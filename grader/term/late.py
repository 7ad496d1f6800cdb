"""Lateness, from the LMS's own times and marks. A file's modification time never counts."""

import math
from collections.abc import Iterator, Sequence

from msgspec import Struct

from grader.course.assignment import Assignment, LatePolicy
from grader.errors import UserError
from grader.outputs.text import points
from grader.submissions.handin import HandIn

DAY = 86_400


class Lateness(Struct, frozen=True):
    """`seconds` is 0 for work on time, and None where the LMS says "late" but not by how much."""

    policy: LatePolicy
    seconds: float | None


def lateness(assignment: Assignment, hand_in: HandIn) -> Lateness | None:
    """The deadline decides where there is a time to compare it with, and else the LMS's mark."""
    deadline, submitted = assignment.deadline, hand_in.submitted
    if assignment.late is None:
        return None
    if deadline is None or submitted is None:
        return Lateness(assignment.late, None if hand_in.late else 0)
    if deadline.tzinfo and not submitted.tzinfo:
        raise UserError(
            "This LMS gives its local time without a zone. Write the deadline in that time too, "
            "without an offset, like 2027-03-01 23:59:00."
        )
    if submitted.tzinfo and not deadline.tzinfo:
        raise UserError(
            "This LMS gives times with a zone. Write the deadline with its offset from UTC, "
            "like 2027-03-01 23:59:00-05:00."
        )
    return Lateness(assignment.late, max(0, (submitted - deadline).total_seconds()))


def late_remarks(assignment: Assignment, hand_ins: Sequence[HandIn]) -> Iterator[str]:
    """Say so where a late policy has less to go on than its author may think."""
    untimed = sum(bool(h.files) and not (h.submitted and assignment.deadline) for h in hand_ins)
    if assignment.late and untimed:
        lack = "The download gives no time" if assignment.deadline else "There is no deadline"
        yield f"{lack} for {untimed} of the hand-ins. Those are late only if the LMS marks them so."


def deduction(late: Lateness, extension: float, days: float | None) -> tuple[float | None, str]:
    """The percentage to take off, or None if a person must count the days, and the cause.

    `days` is a person's count, which replaces the LMS's word.
    """
    policy = late.policy
    extended = f", with an extension of {_amount(extension, 'day')}" if extension else ""
    if days is not None:
        cause = (
            f"Counted as {_amount(days, 'day')} late{extended}" if days else "Counted as on time"
        )
        days -= extension
    elif late.seconds is None:
        cause, days = "The LMS marks this hand-in as late", 1
        if policy.percent_per_day or extension:
            return None, f"{cause}, but not by how many days."
    elif late.seconds <= 60 * policy.grace_minutes:
        return 0, ""
    else:
        cause = f"Handed in {_duration(late.seconds)} after the deadline{extended}"
        days = (late.seconds - 60 * policy.grace_minutes) / DAY - extension
    percent = policy.percent + policy.percent_per_day * math.ceil(days) if days > 0 else 0
    percent = min(percent, policy.at_most)
    cost = f"{points(percent)}% of the assignment's points" if percent else "nothing"
    return percent, f"{cause}, which costs {cost}."


def _duration(seconds: float) -> str:
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    parts = zip((*divmod(hours, 24), minutes), ("day", "hour", "minute"), strict=True)
    return " ".join(_amount(count, unit) for count, unit in parts if count)


def _amount(count: float, unit: str) -> str:
    return f"{points(count)} {unit}{'s' * (count != 1)}"
