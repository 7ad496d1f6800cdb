"""Grade a class on the assignment `all`, and compare with the time of the students' own code.

Each student takes one of the course's own solutions for each exercise or, one time in three, one
of its known mistakes.
"""

import json
import marshal
import os
import random
import sys
import time
import warnings
from pathlib import Path
from typing import Any

import click

from benchmarks import ours
from benchmarks.measure import confirm, machine, scratch
from grader.cases.record import read_cases
from grader.course.assignment import find_assignment
from grader.course.course import Course
from grader.course.exercise import Exercise
from grader.course.source import lift, scoped

Choice = tuple[str, bool]
"""Source that defines an exercise's name, and whether it is right."""


def choices() -> dict[str, list[Choice]]:
    course, found = Course(), {}
    for name in find_assignment(course, "all")[0].exercises:
        exercise = course.load(name)
        assert isinstance(exercise, Exercise)
        is_variable = not callable(exercise.reference)
        found[name] = [
            (scoped(name, lift(code), code.__name__ + "()" * is_variable), is_right)
            for is_right, group in ((True, exercise.solutions), (False, exercise.mistakes))
            for code in group
        ] + [(f"{name} = {exercise.reference!r}", True)] * is_variable
    return found


def own_seconds(cases: Path, sources: set[tuple[str, str]]) -> dict[str, float]:
    """For each source, the CPU time of its calls alone, in a warm process and with no grader."""
    from grader.sandbox import calls, runner, worker

    inputs, seconds = marshal.loads(runner.inputs_of(read_cases(cases).tasks)), {}
    warnings.simplefilter("ignore")
    for name, source in sorted(sources):
        names: dict[str, Any] = {}
        exec(source, names)
        for _ in range(2):  # The first round pays for imports.
            exercise = worker.prepare({name: inputs[name]})[name]
            start = time.process_time()
            for driver, series in exercise.series:
                call = calls.caller(names[name], driver, exercise.is_variable)
                for arguments in series:
                    try:
                        call(*arguments)
                    except Exception:
                        continue
            seconds[source] = time.process_time() - start
    return seconds


@click.command(help=__doc__)
@click.option("--size", type=click.IntRange(1), default=300, show_default=True)
def main(size: int) -> None:
    print(machine())
    rng, options = random.Random(0), choices()

    def pick(name: str) -> Choice:
        is_right = rng.random() > 1 / 3
        return rng.choice([c for c in options[name] if c[1] == is_right] or options[name])

    work_of = {f"sample-{n}": {name: pick(name) for name in options} for n in range(size)}
    with scratch() as work:
        (work / "class").mkdir()
        for student, picked in work_of.items():
            script = "\n".join(source for source, _ in picked.values())
            (work / "class" / f"{student}.py").write_text(script, encoding="utf-8")
        timed = ours.command("grade", "all", "class", "-o", "graded", work=work)
        results = [json.loads(path.read_bytes()) for path in work.glob("graded/results/*.json")]
        deserved = {s: {name: c[1] for name, c in picked.items()} for s, picked in work_of.items()}
        confirm("grader grade", {r["student"]: ours.passes(r) for r in results}, deserved)
        used = [(name, c[0]) for picked in work_of.values() for name, c in picked.items()]
        seconds = own_seconds(work / "graded/.grader/cases", set(used))
    own = sum(seconds[source] for _, source in used)
    pictures = sum(bool(e["picture"]) for result in results for e in result["exercises"])
    print(
        f"{size} students on {len(options)} exercises, {pictures} pictures; every verdict is right"
    )
    print(f"  grader grade        {timed.wall:6.1f} s wall  {timed.cpu:6.1f} s CPU")
    print(f"  the students' code                 {own:6.1f} s CPU  {timed.cpu / own:.1f}x")


if __name__ == "__main__":
    if os.environ.get("OPENBLAS_NUM_THREADS") != "1":
        os.execve(sys.executable, sys.orig_argv, os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    main()
