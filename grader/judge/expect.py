"""How a check says that a property does not hold."""

import inspect
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any


class Unmet(Exception):
    """The student's answer lacks the property. Any other error in a check is the check's own."""

    def __init__(self, message: str, mistake: str | None) -> None:
        super().__init__(message)
        self.message, self.mistake = message, mistake


def expect(condition: object, message: str, *, mistake: str | None = None) -> None:
    """Fail the check with this message unless the condition holds.

    State what must be true, as in `error <= limit`, so that NaN fails. `mistake` names a known
    mistake that this failure is proof of.
    """
    if not condition:
        raise Unmet(message, mistake)


@lru_cache(1024)
def parameters(function: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)


def call_by_name(function: Callable[..., Any], available: Mapping[str, Any]) -> Any:
    """Call a function with the values that its parameters name."""
    for name in parameters(function):
        if name not in available:
            raise ValueError(f"'{function.__name__}' takes '{name}', not one of {list(available)}")
    return function(*[available[name] for name in parameters(function)])
