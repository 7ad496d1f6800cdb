"""Recognise a known mistake by how a student's code behaves on the cases."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from grader.cases.record import Mistake, Task
from grader.files import digest
from grader.judge.answers import Answer, Case, read_answer
from grader.judge.display import literal
from grader.judge.forms import WrongForm, conform, first_difference, leaves, magnitude
from grader.values import Opaque, Raised

DISAGREEMENT = 0.1
"""The share of cases on which two forms of one mistake may differ, as at the domain's edge."""
LIKENESS = 1e-6


@dataclass(frozen=True)
class _Known:
    mistake: Mistake
    answers: list[Answer]
    slack: list[float]
    wrong: set[int]
    only_raises: bool


class KnownMistakes:
    def __init__(self, task: Task, cases: list[Case]) -> None:
        self._task = task
        self._known = []
        allowed = [magnitude(case.tolerance) for case in cases]
        for mistake in task.mistakes:
            answers = [
                read_answer(task, *pair) for pair in zip(cases, mistake.answers, strict=True)
            ]
            slack = [a + LIKENESS * magnitude(b.raw) for a, b in zip(allowed, answers, strict=True)]
            fails = [a.problem or not (a.is_expected or task.many_answers) for a in answers]
            wrong = {i for i, failed in enumerate(fails) if failed}
            only_raises = all(isinstance(answer.raw, Raised) for answer in answers)
            self._known.append(_Known(mistake, answers, slack, wrong, only_raises))

    def match(self, wrong: Sequence[Answer]) -> Mistake | None:
        """The mistake that goes wrong where these answers do, and in the same way."""
        indices = {answer.case.index for answer in wrong}
        best, allowed = None, int(DISAGREEMENT * len(wrong))
        for known in self._known if wrong else ():
            disagreements = len(known.wrong - indices)
            for answer in wrong:
                if disagreements > allowed:
                    break
                disagreements += not _resembles(answer, known)
            if disagreements <= allowed:
                best, allowed = known.mistake, disagreements - 1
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


def _resembles(answer: Answer, known: _Known) -> bool:
    other = known.answers[answer.case.index]
    if isinstance(answer.raw, Raised) and isinstance(other.raw, Raised):
        # That two programs always raise a TypeError says little, unless it is the same one.
        is_telling = not known.only_raises or answer.raw.message == other.raw.message
        return is_telling and answer.raw.kind == other.raw.kind
    if isinstance(other.raw, Raised | Opaque) or other.is_expected:
        return False
    got, like = (answer.raw, other.raw) if other.problem else (answer.value, other.value)
    try:
        return not first_difference(conform(got, like), like, known.slack[answer.case.index])
    except WrongForm:
        return False


def behaviour(wrong: Sequence[Answer]) -> str:
    """A short name that wrong answers share if they are the same but for rounding."""
    parts = [str([answer.case.index for answer in wrong])]
    for answer in wrong[:: max(1, len(wrong) // 5)]:
        if isinstance(answer.raw, Raised):
            parts.append(answer.raw.kind)
            continue
        for leaf in leaves(answer.raw if answer.problem else answer.value):
            flat = leaf.ravel()[:20].tolist() if isinstance(leaf, np.ndarray) else leaf
            parts.append(literal(flat, lambda number: f"{round(number, 9) + 0.0:.4g}"))
    return digest("\n".join(parts).encode())[:10]
