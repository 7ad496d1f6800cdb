"""Turn an exercise into a task: draw its inputs, and record the right and the mistaken answers."""

import inspect
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from msgspec.structs import replace

from grader import values
from grader.cases.inputs import applies, draw_inputs
from grader.cases.record import Mistake, Series, Snippet, StoredCheck, Task
from grader.cases.slips import check_forbidden
from grader.course.course import Course
from grader.course.exercise import Code, Exercise, Question
from grader.course.source import lift
from grader.judge.expect import call_by_name, parameters
from grader.judge.forms import leaves, magnitude
from grader.sandbox.calls import answer, caller, reseeded

RELATIVE_TOLERANCE = 1e-8
NOISE = 1e-11
CASES_PER_EXTRA_SERIES = 10


def outline_task(course: Course, name: str) -> Task:
    """What a student is told of an exercise. No cases are drawn."""
    exercise = course.load(name)
    title, statement = course.statement(name)
    told = partial(Task, name=name, title=title, statement=statement, topic=exercise.topic)
    if isinstance(exercise, Question):
        rubric = inspect.cleandoc(exercise.rubric)
        return told(kind="written", points=exercise.points, rubric=rubric)
    reference = exercise.reference
    with course.running(course.path(name)):
        return told(
            kind="class"
            if inspect.isclass(reference)
            else "function"
            if callable(reference)
            else "variable",
            points=sum(check.points for check in exercise.checks),
            starter=_starter(name, reference),
            inputs=_input_names(exercise),
        )


def build_task(course: Course, name: str, seed: str) -> Task:
    task, exercise = outline_task(course, name), course.load(name)
    if isinstance(exercise, Question):
        return task
    with course.running(course.path(name)), warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        check_forbidden(exercise.forbid)
        series, checks = _series_and_checks(exercise, task.inputs, f"{seed}/{name}")
        return replace(
            task,
            series=series,
            checks=checks,
            mistakes=[
                _mistake(exercise, task.inputs, wrong, series[0]) for wrong in exercise.mistakes
            ],
            picture=_judging_snippet(exercise.painter, task.inputs),
            many_answers=exercise.many_answers,
            free_shape=exercise.free_shape,
            forbid=list(exercise.forbid),
            seconds=exercise.seconds,
        )


def _input_names(exercise: Exercise) -> list[str]:
    if exercise.driver:
        return list(parameters(exercise.driver)[1:])
    if inspect.isclass(exercise.reference):
        raise ValueError("a class needs `@exercise.calls`, which says how it is used")
    return list(parameters(exercise.reference)) if callable(exercise.reference) else []


def _series_and_checks(
    exercise: Exercise, names: list[str], seed: str
) -> tuple[list[Series], list[StoredCheck]]:
    if not exercise.checks:
        raise ValueError("there are no checks: add `exercise.matches(...)` or `@exercise.check`")
    inputs = draw_inputs(exercise, names, seed)
    decoded = [_arguments(data) for data in inputs]
    series = [_series(exercise, names, exercise.driver, inputs, exercise.allowance)]
    checks = []
    for check in exercise.checks:
        cases = [i for i, arguments in enumerate(decoded) if applies(check, names, arguments)]
        if not cases:
            raise ValueError(f"no case meets the `when` of the check '{check.title}'")
        if check.calls:
            chosen = [inputs[i] for i in cases[:: max(1, len(cases) // CASES_PER_EXTRA_SERIES)]]
            series.append(_series(exercise, names, check.calls, chosen, None))
            cases = list(range(len(chosen)))
        if check.part is not None:
            try:
                values.decode(series[0].expected[cases[0]])[check.part]
            except (LookupError, TypeError):
                raise ValueError(f"the reference's answer has no part {check.part!r}") from None
        index = len(series) - 1 if check.calls else 0
        verifier = _judging_snippet(check.verifier, names)
        checks.append(
            StoredCheck(
                check.name,
                check.title,
                check.hint,
                check.points,
                index,
                cases,
                verifier,
                check.part,
            )
        )
    return series, checks


def _series(
    exercise: Exercise,
    names: list[str],
    driver: Code | None,
    inputs: list[bytes],
    allowance: Code | None,
) -> Series:
    call = caller(exercise.reference, driver, is_variable=not callable(exercise.reference))
    with reseeded():
        expected = [values.encode(call(*_arguments(data))) for data in inputs]
    answers = [values.decode(data) for data in expected]
    for leaf in leaves(answers):
        if isinstance(leaf, values.Opaque):
            raise ValueError(f"the reference returns {leaf.description}, which is not plain data")
    series = Series(
        Snippet(driver.__name__, lift(driver)) if driver else None, inputs, expected, []
    )
    if allowance:
        tolerances = [_on_case(allowance, names, series, i) for i in range(len(inputs))]
    else:
        tolerances = _default_tolerances(answers)
    return replace(series, tolerances=list(map(values.encode, tolerances)))


def _default_tolerances(answers: list[Any]) -> list[Any]:
    """Relative to each part's largest entry, with a floor for results that cancel to nothing."""
    sizes = sorted(filter(None, map(magnitude, answers)))
    floor = NOISE * min(1.0, sizes[len(sizes) // 2] if sizes else 1.0)

    def tolerance(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(tolerance, value))
        if isinstance(value, dict):
            return {key: tolerance(item) for key, item in value.items()}
        return RELATIVE_TOLERANCE * magnitude(value) + floor

    return list(map(tolerance, answers))


def _mistake(exercise: Exercise, names: list[str], wrong: Code, series: Series) -> Mistake:
    is_variable = not callable(exercise.reference)
    call = caller(wrong() if is_variable else wrong, exercise.driver, is_variable)
    with reseeded():
        answers = [answer(call, _arguments(data)) for data in series.arguments]
    only = exercise.regions.get(wrong)
    region = [i for i in range(len(answers)) if only and _on_case(only, names, series, i)]
    return Mistake(wrong.__name__, " ".join((wrong.__doc__ or "").split()), answers, region)


def _on_case(function: Code, names: list[str], series: Series, index: int) -> Any:
    """Call a function of the inputs and `expected` on one case."""
    inputs = dict(zip(names, _arguments(series.arguments[index]), strict=True))
    expected = values.live(values.decode(series.expected[index]))
    return call_by_name(function, inputs | {"expected": expected})


def _arguments(data: bytes) -> tuple[Any, ...]:
    arguments: tuple[Any, ...] = values.live(values.decode(data, functions=True))
    return arguments


def _judging_snippet(function: Code | None, names: list[str]) -> Snippet | None:
    if function is None:
        return None
    known = [*names, "got", "expected"]
    for name in parameters(function):
        if name not in known:
            raise ValueError(f"'{function.__name__}' takes '{name}', but can only take {known}")
    return Snippet(function.__name__, lift(function))


def _starter(name: str, reference: Any) -> str:
    """The reference with its body taken out, so that the two cannot drift apart."""

    def stub(name: str, function: Callable[..., Any], margin: str) -> str:
        head = f"{margin}def {name}({', '.join(parameters(function))}):"
        return f"{head}\n{margin}    # Your code here\n{margin}    raise NotImplementedError"

    if not callable(reference):
        return f"{name} = None  # Your answer here"
    if not inspect.isclass(reference):
        return stub(name, reference, "")
    methods = [
        stub(method, function, "    ")
        for method, function in vars(reference).items()
        if inspect.isfunction(function) and (method == "__init__" or method[0] != "_")
    ]
    return f"class {name}:\n" + "\n\n".join(methods or ["    pass"])
