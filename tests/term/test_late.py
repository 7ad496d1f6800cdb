from datetime import UTC, datetime, timedelta, timezone

import pytest

from grader.course.assignment import Assignment, LatePolicy
from grader.errors import UserError
from grader.results.record import ExerciseResult, Provenance, Result
from grader.submissions.handin import HandIn
from grader.term.entries import Entries, Entry, applied, stamp
from grader.term.late import late_remarks, lateness

DEADLINE = datetime(2027, 3, 1, 12)
DAILY = LatePolicy(percent_per_day=10, at_most=50, grace_minutes=5)
FLAT = LatePolicy(percent=25)
EIGHT_OF_TEN = Result(
    format=1,
    student="a",
    assignment="",
    status="graded",
    score=8,
    max=10,
    exercises=[ExerciseResult(name="f", title="", status="failed", score=8, max=10)],
    provenance=Provenance("file", "", "", "", {}),
)


def graded(policy, minutes=None, marked_late=False, entries=()):
    submitted = None if minutes is None else DEADLINE + timedelta(minutes=minutes)
    assignment = Assignment(exercises=["f"], deadline=DEADLINE, late=policy)
    late = lateness(assignment, HandIn("a", submitted=submitted, late=marked_late))
    rows = (Entry(item, value, "", "Why", stamp(EIGHT_OF_TEN)) for item, value in entries)
    return applied(Entries(frozenset(rows), late=late), EIGHT_OF_TEN)


@pytest.mark.parametrize(
    ("policy", "minutes", "marked_late", "entries", "score"),
    [
        (None, 9999, True, [], 8),
        (DAILY, -60, True, [], 8),
        (DAILY, 5, False, [], 8),
        (DAILY, 6, False, [], 7),
        (DAILY, 1445, False, [], 7),
        (DAILY, 1446, False, [], 6),
        (DAILY, 99999, False, [], 3),
        (DAILY, 2000, False, [("extension", 1)], 7),
        (DAILY, 2000, False, [("extension", 1.5)], 8),
        (DAILY, 2000, False, [("days late", 0)], 8),
        (DAILY, 2000, False, [("f", 10)], 8),
        (DAILY, 2000, False, [("total", 9)], 9),
        (DAILY, None, False, [], 8),
        (DAILY, None, True, [], None),
        (DAILY, None, True, [("days late", 3)], 5),
        (DAILY, None, True, [("days late", 3), ("extension", 1)], 6),
        (FLAT, None, True, [], 5.5),
        (FLAT, None, True, [("extension", 1)], None),
        (LatePolicy(percent=100), 1, False, [], 0),
    ],
)
def test_the_penalty(policy, minutes, marked_late, entries, score):
    assert graded(policy, minutes, marked_late, entries).score == score


def test_the_student_is_told_the_cause():
    penalty = graded(DAILY, 1500).penalty
    assert penalty.points == 2
    assert penalty.cause.startswith("Handed in 1 day 1 hour after the deadline, which costs 20%")


def test_times_with_and_without_a_zone_are_never_mixed():
    def seconds(deadline, submitted):
        assignment = Assignment(exercises=["f"], deadline=deadline, late=FLAT)
        return lateness(assignment, HandIn("a", submitted=submitted)).seconds

    noon, west = DEADLINE.replace(tzinfo=UTC), timezone(timedelta(hours=-5))
    assert seconds(noon, DEADLINE.replace(tzinfo=west)) == 5 * 3600
    for pair in ((noon, DEADLINE), (DEADLINE, noon)):
        with pytest.raises(UserError, match="Write the deadline"):
            seconds(*pair)


def test_a_policy_without_times_is_pointed_out():
    assignment = Assignment(exercises=["f"], deadline=DEADLINE, late=FLAT)
    (remark,) = late_remarks(assignment, [HandIn("a", files={"a.py": None}), HandIn("b")])
    assert "no time for 1 of the hand-ins" in remark
