"""Recognise a known mistake by how a student's code behaves on the cases."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from grader.cases.record import Mistake, Task
from grader.files import digest
from grader.judge.answers import Answer, Case
from grader.judge.display import literal
from grader.judge.forms import WrongForm, conform, first_difference, leaves, magnitude
from grader.judge.screen import Screen
from grader.values import Opaque, Raised

DISAGREEMENT = 0.1
"""The share of cases on which two forms of one mistake may differ, as at the domain's edge."""
LIKENESS = 1e-6
MISMATCH = re.compile(r"size (\d+) is different from (\d+)|(\d+) \(dim \d+\) != (\d+)")


class _Known:
    """A mistake's answers. What is costly to work out waits until a student comes close."""

    def __init__(self, task: Task, mistake: Mistake, cases: list[Case], right: Screen) -> None:
        self.mistake = mistake
        triples = zip(cases, mistake.answers, right.compare(mistake.answers), strict=True)
        self.answers = [Answer(task, *triple) for triple in triples]
        self.wrong = {
            answer.case.index
            for answer in self.answers
            if (answer.problem if task.many_answers else not answer.is_expected)
        }

    @cached_property
    def screen(self) -> Screen:
        return Screen([answer.raw for answer in self.answers], list(map(_slack, self.answers)))

    @cached_property
    def only_raises(self) -> bool:
        return all(isinstance(answer.raw, Raised) for answer in self.answers)

    def disagreements(self, frames: list[bytes], wrong: Sequence[Answer], most: int) -> int:
        """On how many cases the student's answers and these differ; counting stops past `most`."""
        count = len(self.wrong.difference(answer.case.index for answer in wrong))
        screened = self.screen.compare(frames) if count <= most else []
        for answer in wrong:
            if count > most:
                break
            other, is_close = self.answers[answer.case.index], screened[answer.case.index]
            count += other.is_expected or not (
                self._resembles(answer, other) if is_close is None else is_close
            )
        return count

    def _resembles(self, answer: Answer, other: Answer) -> bool:
        if isinstance(answer.raw, Raised) and isinstance(other.raw, Raised):
            # That two programs always raise a TypeError says little, unless it is the same one.
            is_telling = not self.only_raises or _gist(answer.raw) == _gist(other.raw)
            return is_telling and answer.raw.kind == other.raw.kind
        if isinstance(other.raw, Raised | Opaque):
            return False
        is_raw = answer.problem or other.problem
        got, like = (answer.raw, other.raw) if is_raw else (answer.value, other.value)
        try:
            return not first_difference(conform(got, like), like, _slack(other))
        except WrongForm:
            return False


def _gist(error: Raised) -> object:
    """numpy words one mismatch of sizes differently for `@` and for `dot`."""
    found = MISMATCH.search(error.message)
    return sorted(filter(None, found.groups())) if found else error.message


def _slack(answer: Answer) -> float:
    return magnitude(answer.case.tolerance) + LIKENESS * magnitude(answer.raw)


class KnownMistakes:
    def __init__(self, task: Task, cases: list[Case], right: Screen) -> None:
        self._task = task
        self._known = [_Known(task, mistake, cases, right) for mistake in task.mistakes]

    def match(self, frames: list[bytes], wrong: Sequence[Answer]) -> Mistake | None:
        """The mistake that goes wrong where these answers do, and in the same way."""
        best, allowed = None, int(DISAGREEMENT * len(wrong))
        for known in self._known if wrong else ():
            if allowed >= 0 and (count := known.disagreements(frames, wrong, allowed)) <= allowed:
                best, allowed = known.mistake, count - 1
        return best

    def named(self, votes: Sequence[tuple[int, str | None]]) -> Mistake | None:
        """The mistake that the checks named on nearly all of the cases that they failed."""
        cases = {case for case, _ in votes}
        counts = Counter(name for _, name in set(votes))
        best = max(self._task.mistakes, key=lambda mistake: counts[mistake.name], default=None)
        return best if best and counts[best.name] >= (1 - DISAGREEMENT) * len(cases) > 0 else None

    def surrounding(self, wrong: Sequence[Answer]) -> Mistake | None:
        """The mistake with the smallest region that holds all of these answers."""
        indices = {answer.case.index for answer in wrong}
        around = (m for m in self._task.mistakes if indices and indices.issubset(m.region))
        return min(around, key=lambda mistake: len(mistake.region), default=None)


def behaviour(wrong: Sequence[Answer]) -> str:
    """A short name that wrong answers share if they are the same but for rounding."""
    parts = [str([answer.case.index for answer in wrong])]
    for answer in wrong[:: max(1, len(wrong) // 5)]:
        if isinstance(answer.raw, Raised):
            parts.append(re.sub(r"\d+", "", literal(answer.raw)))
            continue
        parts += answer.problem or ()
        for leaf in leaves(answer.raw if answer.problem else answer.value):
            flat = leaf.ravel()[:20].tolist() if isinstance(leaf, np.ndarray) else leaf
            parts.append(literal(flat, lambda number: f"{round(number, 9) + 0.0:.4g}"))
    return digest("\n".join(parts).encode())[:10]
