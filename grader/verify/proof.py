"""Try one exercise on every solution that it ships, through the same path as a student's."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from grader import values
from grader.cases.build import build_task
from grader.cases.record import PUBLIC, Cases, Task
from grader.cases.slips import check_data
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.exercise import Code, Exercise
from grader.course.source import lift, scoped
from grader.judge.display import literal
from grader.judge.verdict import Judge
from grader.marking import Marker
from grader.results.record import ExerciseResult
from grader.sandbox.limits import Limits
from grader.sandbox.pool import Sandbox
from grader.submissions.handin import Submission
from grader.verify.junk import junk_answers
from grader.verify.mutants import mutants

READABLE = 900
"""The most characters that the input of a mistake's first failure may take."""


@dataclass
class Proof:
    name: str
    tally: str = ""
    flaws: list[str] = field(default_factory=list)
    survivors: list[str] = field(default_factory=list)


def prove(
    course: Course,
    assignment: Assignment,
    data: dict[str, bytes],
    name: str,
    seeds: int,
    sandbox: Sandbox,
) -> Proof:
    exercise = course.load(name)
    if not isinstance(exercise, Exercise):
        return Proof(name, "a written answer, which a person marks")
    proof = Proof(name, f"{1 + len(exercise.solutions)} right, {len(exercise.mistakes)} wrong")
    for seed in (PUBLIC, *map(str, range(1, seeds))):
        task = build_task(course, name, seed)
        check_data(course.path(name), task.statement, data)
        unweighted = replace(assignment, points={})
        cases = Cases(seed=seed, course="", assignment=unweighted, tasks=[task], data=data)
        trial = _Trial(exercise, task, cases, sandbox)
        with course.blame(course.path(name)):
            flaws = [*trial.right_ones(), *trial.wrong_ones(), *trial.empty_ones()]
            if seed == PUBLIC and not flaws:
                flaws += trial.mutated(proof)
        proof.flaws += [flaw if seed == PUBLIC else f"with --seed {seed}: {flaw}" for flaw in flaws]
    return proof


class _Trial:
    def __init__(self, exercise: Exercise, task: Task, cases: Cases, sandbox: Sandbox) -> None:
        self.exercise, self.task, self.sandbox = exercise, task, sandbox
        # Only other solutions show that the exercise can be done without what it forbids.
        self.strict = Marker(cases)
        self.marker = (
            Marker(replace(cases, tasks=[replace(task, forbid=[])])) if task.forbid else self.strict
        )

    def right_ones(self) -> Iterator[str]:
        # Students who match the reference skip the properties, so those are tried here.
        thorough = Judge(replace(self.task, many_answers=True), self.task.points)
        result = thorough.verdict([series.expected for series in self.task.series])
        if result.status != "passed":
            yield f"the reference lacks a property: {_why(result)}"
        reference = self.exercise.reference
        if self.task.kind == "variable":
            value = literal(values.decode(self.task.series[0].expected[0]))
            imports = "import numpy as np\n" + "import pandas as pd\n" * ("pd." in value)
            source = f"{imports}{self.task.name} = {value}" if not self.exercise.driver else ""
        else:
            source = self._source(reference)
        marker = self.marker if self.exercise.solutions else self.strict
        results = {"the reference": self._mark(source, marker)} if source else {}
        for solution in self.exercise.solutions:
            who = f"the solution '{solution.__name__}'"
            results[who] = self._mark(self._source(solution), self.strict)
        for who, result in results.items():
            if result.status != "passed":
                yield f"{who} loses marks: {_why(result)}"

    def wrong_ones(self) -> Iterator[str]:
        for mistake in self.exercise.mistakes:
            who, result = f"the mistake '{mistake.__name__}'", self._mark(self._source(mistake))
            failures = [check.failure for check in result.checks if check.failure]
            if result.score is None:
                yield f"{who} cannot be judged: {result.message}"
            elif result.status == "passed" or (result.score == result.max and result.max):
                yield f"{who} gets full marks"
            elif result.mistake != mistake.__name__:
                seen = (
                    f"as '{result.mistake}'; merge them"
                    if result.mistake
                    else f"at all: {_why(result)}"
                )
                yield f"{who} is {'' if result.mistake else 'not '}recognised {seen}"
            elif min(len(failure.call) for failure in failures) > READABLE + self._code_size():
                yield f"{who} fails only on inputs that are too large to read"
            if fault := self.marker.judges[self.task.name].picture_fault:
                yield f"the picture fails for {who}: {fault}"
                return

    def empty_ones(self) -> Iterator[str]:
        if (result := self._mark(self.task.starter)).status != "missing":
            yield f"the starter is not seen as unattempted: {_why(result)}"
        judge = self.marker.judges[self.task.name]
        for words, answers in junk_answers(judge.cases, not self.exercise.random_is_right):
            result = judge.verdict(answers)
            # Where the answer never varies, a constant may simply be right.
            is_right = result.status == "passed" and not judge.varies
            if result.score != 0 and not is_right:
                earned = [check.title for check in result.checks if check.score]
                yield f"junk ({words}) {f'passes {earned}' if earned else _why(result)}"

    def mutated(self, proof: Proof) -> Iterator[str]:
        """Mutate the first other solution, which tends to be plainer than the reference."""
        right = (self.exercise.solutions or [self.exercise.reference])[0]
        if not callable(right):
            return
        start = time.monotonic()
        self._mark(self._source(right))
        # Many mutants loop for ever, and need not be given long to show it.
        limits = Limits(seconds=0.2 + 3 * (time.monotonic() - start))
        cases = self.marker.cases
        hasty = replace(cases, assignment=replace(cases.assignment, limits=limits))
        self.marker = Marker(replace(hasty, tasks=[replace(self.task, seconds=0, forbid=[])]))
        tried = mutants(lift(right), right.__name__)
        for change, source in tried:
            result = self._mark(self._source(right, source))
            if result.status == "passed":
                proof.survivors.append(change)
            elif result.score is None:
                yield f"the mutant {change} cannot be judged: {result.message}"
        proof.tally += f", {len(tried) - len(proof.survivors)} of {len(tried)} mutants caught"
        if len(tried) > 3 and len(proof.survivors) > len(tried) / 2:
            yield "most mutants survive, so the checks or the inputs are too weak"

    def _source(self, function: Code, lifted: str | None = None) -> str:
        """A script that hands the function in. It may call a reference of the exercise's name."""
        made = function.__name__ + "()" * (self.task.kind == "variable")
        return scoped(self.task.name, lifted or lift(function), made)

    def _code_size(self) -> int:
        """How much of a call to paste is the code of drivers and of functions passed along."""
        case = self.marker.judges[self.task.name].cases[0][0]
        sources = [a.source for a in case.arguments if isinstance(a, values.Function)]
        return sum(map(len, sources + [s.driver.source for s in self.task.series if s.driver]))

    def _mark(self, source: str, marker: Marker | None = None) -> ExerciseResult:
        submission = Submission("verify", files={"solution.py": source.encode()})
        return (marker or self.marker).mark(submission, self.sandbox).exercises[0]


def _why(result: ExerciseResult) -> str:
    for check in result.checks:
        if check.failure:
            call = " ".join(check.failure.call.split())[:400]
            return f"{check.title}: {check.failure.message} [{call}]"
    return result.message or result.status
