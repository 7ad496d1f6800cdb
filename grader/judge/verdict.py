"""From one exercise's answers to its result: which checks hold, and the first case that fails."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np
from msgspec import msgpack
from msgspec.structs import replace

from grader import values
from grader.cases.record import Snippet, StoredCheck, Task
from grader.files import digest
from grader.judge.answers import Answer, Case, cases_of
from grader.judge.display import literal, pasteable, short, show
from grader.judge.expect import Unmet, parameters
from grader.judge.forms import Difference, first_difference, leaves, part_of
from grader.judge.mistakes import KnownMistakes, behaviour
from grader.judge.patterns import observations
from grader.judge.screen import Screen
from grader.results.plot import Plot
from grader.results.record import (
    CheckResult,
    CheckStatus,
    ExerciseResult,
    ExerciseStatus,
    Failure,
    FailureKind,
    rounded,
)
from grader.submissions.statements import place_in

REMEMBERED = 256
CONSTANT = "Your code gives the same answer whatever the input, so passing here earns nothing."

Failures = list[tuple[Answer, Unmet | Difference | None]]
Vote = tuple[int, str | None]
"""A failing answer, and the mistake that a check sees in it."""


class Judge:
    """Judges one exercise. Students whose answers are the same bytes share one verdict."""

    def __init__(self, task: Task, points: float) -> None:
        self.task, self.points = task, points
        self.picture_fault = ""
        self._verdicts: dict[str, ExerciseResult] = {}
        self._functions: dict[Snippet, Callable[..., Any]] = {}

    @cached_property
    def cases(self) -> list[list[Case]]:
        return [cases_of(series) for series in self.task.series]

    @cached_property
    def _mistakes(self) -> KnownMistakes:
        return KnownMistakes(self.task, self.cases[0], self._screens[0])

    @cached_property
    def _screens(self) -> list[Screen]:
        return [
            Screen([c.expected for c in cases], [c.tolerance for c in cases])
            for cases in self.cases
        ]

    @cached_property
    def _full_marks(self) -> ExerciseResult:
        checks = [self._check(check, "passed") for check in self.task.checks]
        return self._result("passed", rounded(self.points), checks)

    def verdict(self, frames: list[list[bytes]]) -> ExerciseResult:
        """The result for each series' encoded answers."""
        key = digest(msgpack.encode(frames))
        if key not in self._verdicts:
            if len(self._verdicts) == REMEMBERED:
                self._verdicts.clear()
            with np.errstate(all="ignore"):
                self._verdicts[key] = self._judge(frames)
        return self._verdicts[key]

    def unanswered(
        self, status: ExerciseStatus, message: str, failure: Failure | None = None
    ) -> ExerciseResult:
        """The result where there are no answers to judge. A `failure` goes to the first check."""
        checks = [self._check(check, "skipped") for check in self.task.checks]
        if failure:
            checks[0] = self._check(self.task.checks[0], "failed", failure)
        score = 0.0 if status in ("failed", "missing") else None
        return replace(self._result(status, score, checks), message=message)

    def call(self, case: Case) -> str:
        return pasteable(self.task, case.series.driver, case.arguments)

    def _judge(self, frames: list[list[bytes]]) -> ExerciseResult:
        screened = [
            screen.compare(series) for screen, series in zip(self._screens, frames, strict=True)
        ]
        if not self.task.many_answers and all(map(all, screened)):
            return self._full_marks
        answers = [
            [Answer(self.task, *each) for each in zip(*series, strict=True)]
            for series in zip(self.cases, frames, screened, strict=True)
        ]
        checks: list[CheckResult] = []
        wrong: list[Answer] = []
        votes: list[Vote] = []
        for check in self.task.checks:
            try:
                failures = self._failures(check, answers[check.series], self.task.many_answers)
            except Exception as error:
                reason = f"The check '{check.name}' raised {type(error).__name__}: {error}"
                return self.unanswered("error", reason[:500])
            failure = self._failure(*failures[0]) if failures else None
            checks.append(self._check(check, "failed" if failure else "passed", failure))
            wrong += [answer for answer, _ in failures if not check.series]
            votes += _votes(failures)
        if all(check.status == "passed" for check in checks):
            return self._full_marks

        if _is_constant(a.value for a in answers[0] if not a.problem) and self.varies:
            failure = Failure(
                "value", CONSTANT, self.call(self.cases[0][0]), show(answers[0][0].raw)
            )
            checks = [
                self._check(stored, "failed", check.failure or failure)
                for stored, check in zip(self.task.checks, checks, strict=True)
            ]
        passed = zip(self.task.checks, checks, strict=True)
        score = self._share(sum(stored.points for stored, c in passed if c.status == "passed"))
        if not self.task.many_answers:
            wrong = [answer for answer in answers[0] if not answer.is_expected]
        wrong = sorted({a.case.index: a for a in wrong}.values(), key=lambda a: a.case.index)
        known = self._mistakes
        mistake = (
            known.match(frames[0], wrong)
            or known.named(self._confirmed(votes, answers))
            or known.surrounding(wrong)
        )
        return replace(
            self._result("failed", score, checks),
            mistake=mistake.name if mistake else None,
            explanation=mistake.explanation if mistake else "",
            hints=[] if mistake else observations(self.task, answers[0], wrong),
            picture=self._picture(wrong),
            behaviour="" if mistake else behaviour(wrong),
        )

    def _confirmed(self, votes: list[Vote], answers: list[list[Answer]]) -> list[Vote]:
        """One tiny case can suggest a mistake by chance, so the other failures are asked too."""
        if self.task.many_answers or not any(name for _, name in votes):
            return votes
        checks = [check for check in self.task.checks if check.verifier]
        try:
            return [v for c in checks for v in _votes(self._failures(c, answers[c.series], True))]
        except Exception:  # The marks are settled, and an explanation must not cost them.
            return []

    def _failures(self, check: StoredCheck, answers: list[Answer], every: bool) -> Failures:
        """The first case that fails and why, or `every` one."""
        failures: Failures = []
        for index in check.cases:
            answer = answers[index]
            if answer.is_expected:
                continue
            reason = None if answer.problem else self._reason(check, answer)
            if answer.problem or reason:
                failures.append((answer, reason))
                if not every:
                    break
        return failures

    def _reason(self, check: StoredCheck, answer: Answer) -> Unmet | Difference | None:
        if check.verifier:
            try:
                self._apply(check.verifier, answer)
            except Unmet as unmet:
                return unmet
            return None
        got, expected, tolerance = answer.value, answer.case.expected, answer.case.tolerance
        if (part := check.part) is None:
            return first_difference(got, expected, tolerance)
        return first_difference(
            {part: got[part]}, {part: expected[part]}, {part: part_of(tolerance, part)}
        )

    def _apply(self, snippet: Snippet, answer: Answer) -> Any:
        """Call a check or a picture on its own copies of the values that it names."""
        if snippet not in self._functions:
            self._functions[snippet] = values.define(snippet.name, snippet.source)
        function = self._functions[snippet]
        known = dict(zip(self.task.inputs, answer.case.arguments, strict=True))
        known.update(got=answer.value, expected=answer.case.expected)
        return function(*[values.live(known[name]) for name in parameters(function)])

    def _failure(self, answer: Answer, reason: Unmet | Difference | None) -> Failure:
        # With no inputs, the expected value is the whole solution.
        is_secret = not self.task.inputs
        kind: FailureKind = "value"
        if answer.problem:
            kind, message = answer.problem
        elif isinstance(reason, Difference):
            message = "This is not the right answer." if is_secret else _compare(reason)
        else:
            message = str(reason)
        raised = answer.raw if isinstance(answer.raw, values.Raised) else None
        return Failure(
            kind,
            message,
            self.call(answer.case),
            got="" if raised else show(answer.raw),
            expected="" if is_secret or self.task.many_answers else show(answer.case.expected),
            place=place_in(raised.filename, raised.line) if raised and raised.filename else None,
        )

    def _picture(self, wrong: list[Answer]) -> Plot | None:
        for answer in wrong if self.task.picture else ():
            try:
                plot = None if answer.problem else self._apply(self.task.picture, answer)  # type: ignore[arg-type]
            except Exception as error:
                # A picture must never cost a mark, so only `grader verify` reports this.
                self.picture_fault = f"{type(error).__name__}: {error}"
                return None
            if isinstance(plot, Plot):
                return plot
        return None

    @cached_property
    def varies(self) -> bool:
        """Whether the right answer depends on the input."""
        return not _is_constant([case.expected for case in self.cases[0]])

    def _share(self, points: float) -> float:
        return rounded(self.points * points / self.task.points) if self.task.points else 0.0

    def _check(
        self, check: StoredCheck, status: CheckStatus, failure: Failure | None = None
    ) -> CheckResult:
        most = self._share(check.points)
        score = most if status == "passed" else 0.0
        hint = check.hint if failure and failure.kind == "value" else ""
        return CheckResult(
            check.name, check.title, score, most, status, len(check.cases), failure, hint
        )

    def _result(
        self, status: ExerciseStatus, score: float | None, checks: list[CheckResult]
    ) -> ExerciseResult:
        return ExerciseResult(
            name=self.task.name,
            title=self.task.title,
            topic=self.task.topic,
            status=status,
            score=score,
            max=rounded(self.points),
            checks=checks,
        )


def _votes(failures: Failures) -> list[Vote]:
    return [(id(answer), why.mistake) for answer, why in failures if isinstance(why, Unmet)]


def _compare(difference: Difference) -> str:
    got, expected = (literal(v, short)[:200] for v in (difference.got, difference.expected))
    if got == expected:
        got, expected = literal(difference.got)[:200], literal(difference.expected)[:200]
    where = (
        f"Entry {literal(list(difference.path))} of your answer"
        if difference.path
        else "Your answer"
    )
    within = f", to within {difference.tolerance:.1g}" if difference.tolerance else ""
    return f"{where} is {got}, but should be {expected}{within}."


def _is_constant(answers: Iterable[Any]) -> bool:
    """Whether answers are all the same, or all filled with one number whatever their shapes."""
    wholes: set[bytes] = set()
    entries: set[object] = set()
    for answer in answers:
        wholes.add(values.encode(answer))
        for leaf in leaves(answer) if len(entries) < 2 else ():
            entries.update(
                leaf.ravel().tolist() if isinstance(leaf, np.ndarray) else [literal(leaf)]
            )
        if len(wholes) > 1 and len(entries) > 1:
            return False
    return True
