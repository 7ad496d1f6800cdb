"""JUnit XML for CI systems: a suite for each student, and a test case for each exercise."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from textwrap import shorten
from xml.etree.ElementTree import Element, SubElement, tostring

from click import unstyle
from msgspec.structs import replace

from grader.files import write_atomically, write_new
from grader.outputs.terminal import terminal_report
from grader.outputs.text import points, printable
from grader.results.record import ExerciseResult, Result, totalled

HEAD = b'<?xml version="1.0" encoding="utf-8"?>\n<!-- Written by property-grader. -->\n'
MAX_BRIEF = 100


def junit_xml(results: Iterable[Result], *, brief: bool = False) -> bytes:
    """Results are taken one at a time. `brief` gives a failure one line, as a class needs."""
    suites = (tostring(_suite(result, brief), encoding="unicode") for result in results)
    lines = (printable(suite).encode(errors="backslashreplace") for suite in suites)
    return b"\n".join([HEAD + b"<testsuites>", *lines, b"</testsuites>\n"])


def write_junit(path: Path, result: Result) -> None:
    """Write one result. An earlier report is replaced, and any other file refused."""
    is_report = path.is_file() and path.read_bytes().startswith(HEAD)
    (write_atomically if is_report else write_new)(path, junit_xml([result]))


def _suite(result: Result, brief: bool) -> Element:
    outcomes = [_outcome(exercise) for exercise in result.exercises]
    counts = Counter(outcomes)
    suite = Element(
        "testsuite",
        name=result.student,
        tests=str(len(outcomes)),
        failures=str(counts["failure"]),
        errors=str(counts["error"]),
        skipped=str(counts["skipped"]),
    )
    for exercise, outcome in zip(result.exercises, outcomes, strict=True):
        case = SubElement(suite, "testcase", classname=result.student, name=exercise.name)
        if outcome:
            score = f"{points(exercise.score, 2) or '?'}/{points(exercise.max, 2)}"
            is_short = brief or outcome == "skipped"
            detail = _reason(exercise) if is_short else _report(result, exercise)
            SubElement(case, outcome, message=f"{exercise.status}, {score}").text = detail
    return suite


def _outcome(exercise: ExerciseResult) -> str:
    """The element that a test case holds, or nothing for a pass. No score is never a failure."""
    if exercise.score is None:
        return "error" if exercise.status in ("review", "error") else "skipped"
    is_full = exercise.status == "marked" and exercise.score >= exercise.max
    return "" if is_full or exercise.status == "passed" else "failure"


def _reason(exercise: ExerciseResult) -> str:
    failures = (check.failure.message for check in exercise.checks if check.failure)
    return shorten(exercise.message or exercise.explanation or next(failures, ""), MAX_BRIEF)


def _report(result: Result, exercise: ExerciseResult) -> str:
    alone = totalled(replace(result, exercises=[exercise], max=exercise.max))
    return unstyle(terminal_report(alone))
