"""Results made to order."""

from grader.results.record import FORMAT, CheckResult, ExerciseResult, Failure, Result, totalled

HOSTILE = "</script></title><img src=x onerror=alert(1)>\"'{{7*7}}\x1b[2J\u202e"


def check(name="value", **failure):
    """A check that passes or, given any part of a failure, fails."""
    if not failure:
        return CheckResult(name, f"Title of {name}", 2, 2, "passed", 10)
    failure = {"kind": "value", "message": "It differs.", "call": "f(1)"} | failure
    return CheckResult(name, f"Title of {name}", 0, 2, "failed", 10, Failure(**failure))


def exercise(*checks, **fields):
    score = sum(check.score for check in checks)
    status = "failed" if any(check.failure for check in checks) else "passed"
    usual = {"name": "f", "title": "Title of f", "status": status, "score": score, "max": 4}
    return ExerciseResult(checks=list(checks), **usual | fields)


def waiting(answer):
    return exercise(name="proof", status="waiting", score=None, message="Waiting.", answer=answer)


def result(*exercises, **fields):
    usual = {"student": "sample", "assignment": "Homework", "status": "graded", "score": None}
    most = sum(exercise.max for exercise in exercises)
    return totalled(Result(format=FORMAT, max=most, exercises=list(exercises), **usual | fields))
