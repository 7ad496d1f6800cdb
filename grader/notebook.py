"""`grader.check`: feedback on a live function, in a notebook or any other Python session."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from grader.catalogue import Catalogue, Homework
from grader.errors import UserError, suggestion
from grader.judge.exercise import exercise_result
from grader.marking import Marker
from grader.outputs.pages import Pages, read_templates
from grader.outputs.terminal import terminal_report
from grader.outputs.text import one_line
from grader.results.record import Result
from grader.sandbox.inplace import answers_in_place, preserved
from grader.sandbox.runner import Run, time_limit
from grader.selfcheck import is_withheld, waiting
from grader.submissions.handin import Submission
from grader.submissions.live import LiveCode


def check(exercise: object) -> None:
    """Check one exercise on the public cases, and show the feedback.

    Pass your function or class, as in `grader.check(ridge)`, or a variable's name in quotes.
    Your variables and random state stay as they were. In a graded notebook this does nothing.
    """
    caller = sys._getframe(1)
    try:
        catalogue = Catalogue.find()
        name, target = _subject(exercise, {**caller.f_globals, **caller.f_locals}, catalogue)
        homework = catalogue.homework(f"{name},")
        result = _result(homework, target, caller.f_globals)
    except UserError as error:
        # An exception would stop "Run all", and bury the message in a traceback of ours.
        click.echo(f"grader: {one_line(str(error))}", err=True)
        return
    text = click.unstyle(terminal_report(result))
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        from IPython.display import display

        pages = Pages(read_templates(homework.templates), homework.cases.tasks)
        display({"text/html": pages.report(result, "fragment"), "text/plain": text}, raw=True)
    else:
        click.echo(text)


def _subject(given: object, visible: Mapping[str, Any], catalogue: Catalogue) -> tuple[str, object]:
    """The exercise that is meant, and the student's work on it."""
    known = catalogue.exercises
    if isinstance(given, str) and given in known:
        return given, visible.get(given)
    own = getattr(given, "__name__", None)
    names = [name for name in known if name in visible and visible[name] is given]
    if own in known and (own in names or not names):
        return str(own), given
    if len(names) == 1:
        return names[0], given
    if isinstance(word := own or given, str) and word.isidentifier():
        hint = suggestion(word, known) or " Keep the name that the starter gives it."
        raise UserError(f"There is no exercise '{word}'.{hint}")
    raise UserError('Pass your function, or a variable\'s name in quotes: grader.check("name").')


def _result(homework: Homework, target: object, namespace: dict[str, Any]) -> Result:
    cases, (task,) = homework.cases, homework.cases.tasks
    marker = Marker(cases)
    judge = marker.judges[task.name]
    if task.kind == "written":
        verdict = judge.unanswered("waiting", "A person marks this answer.")
    elif target is None or is_withheld(task):
        verdict = waiting(task, cases, is_answered=target is not None)
    else:
        code = LiveCode(task.name, target)
        seconds = time_limit(code.program, task, cases.assignment.limits)
        # An import inside the function is not charged to it, as it is not when graded.
        for module in code.program.imports:
            with suppress(Exception):
                import_module(module)
        with preserved(namespace, code.used):
            answers = answers_in_place(task, target, seconds, code.labels)
        verdict = exercise_result(judge, code.program, Run(answers={task.name: answers}), [])
    return marker.result(Submission(""), [verdict])
