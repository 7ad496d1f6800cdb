"""What can be seen in wrong answers that match no known mistake."""

from collections.abc import Sequence

from grader.cases.record import Task
from grader.judge.answers import Answer
from grader.judge.forms import WrongForm, conform, first_difference


def observations(task: Task, answers: Sequence[Answer], wrong: Sequence[Answer]) -> list[str]:
    """Sentences for the student. `wrong` are those of `answers` that fail, the smallest first."""
    if wrong and not task.many_answers and all(map(_holds_expected, wrong)):
        return ["The right answer is there, among other values. Return only what is asked for."]
    return []


def _holds_expected(answer: Answer) -> bool:
    case = answer.case
    for item in answer.raw[:8] if isinstance(answer.raw, tuple | list) else ():
        try:
            if not first_difference(conform(item, case.expected), case.expected, case.tolerance):
                return True
        except WrongForm:
            continue
    return False
