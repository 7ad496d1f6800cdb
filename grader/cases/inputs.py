"""Draw an exercise's inputs: distinct, enough for every check, and the smallest first."""

from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from grader import values
from grader.cases.draw import Draw, Rejected
from grader.course.exercise import Check, Exercise
from grader.course.source import lift
from grader.files import digest
from grader.judge.display import literal
from grader.judge.expect import call_by_name

CASES_PER_CHECK = 5
ATTEMPTS_PER_CASE = 30


def draw_inputs(exercise: Exercise, names: list[str], seed: str) -> list[bytes]:
    """Encoded tuples of arguments. The same seed gives the same ones."""
    drawn: dict[bytes, None] = {}
    wanting = {i: CASES_PER_CHECK for i, check in enumerate(exercise.checks) if check.when}

    def add(arguments: Any, only_if_wanted: bool = False) -> None:
        if not isinstance(arguments, tuple) or len(arguments) != len(names):
            raise ValueError(f"each input must be a tuple ({', '.join(names)},)")
        encoded = values.encode(tuple(map(_sendable, arguments)))
        met = [i for i in wanting if applies(exercise.checks[i], names, arguments)]
        if encoded not in drawn and (met or not only_if_wanted):
            drawn[encoded] = None
            for i in met:
                wanting[i] -= 1
                if not wanting[i]:
                    del wanting[i]

    for example in exercise.examples if names else [()]:
        add(example)
    number = int(digest(seed.encode()), 16)
    if callable(exercise.strategy):
        rng, fixed, misses = np.random.default_rng(number), len(drawn), 0
        for _ in range(ATTEMPTS_PER_CASE * exercise.cases):
            before = len(drawn) - fixed
            if before >= exercise.cases and not wanting:
                break
            # Where the small cases are used up or rejected, move on to larger ones.
            size = min(1.0, (before + misses // 10) / exercise.cases)
            with suppress(Rejected):
                add(exercise.strategy(Draw(rng, size)), only_if_wanted=before >= exercise.cases)
            misses = misses + 1 if len(drawn) - fixed == before else 0
    elif exercise.strategy is not None:
        _from_hypothesis(exercise.strategy, exercise.cases, number, add)
    if not drawn:
        raise ValueError("there are no cases: add `@exercise.inputs` or `exercise.example(...)`")
    return sorted(drawn, key=lambda data: len(literal(values.decode(data, functions=True))))


def applies(check: Check, names: list[str], arguments: tuple[Any, ...]) -> bool:
    return not check.when or bool(
        call_by_name(check.when, dict(zip(names, arguments, strict=True)))
    )


def _sendable(argument: Any) -> Any:
    """A function travels as its source; `functools.partial` gives it numbers or a table."""
    if isinstance(argument, partial):
        if argument.keywords:
            raise ValueError("bind a function's arguments by position, not by keyword")
        return values.Function(argument.func.__name__, lift(argument.func), list(argument.args))
    return (
        values.Function(argument.__name__, lift(argument), []) if callable(argument) else argument
    )


def _from_hypothesis(strategy: Any, count: int, number: int, add: Any) -> None:
    from hypothesis import HealthCheck, Phase, given, seed, settings

    @seed(number)
    @settings(
        max_examples=count,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def collect(arguments: Any) -> None:
        add(arguments)

    collect()
