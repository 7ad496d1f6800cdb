"""The way to write an exercise. docs/exercises.md is the manual."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeVar, overload

Code = Callable[..., Any]
F = TypeVar("F", bound=Code)


@dataclass(frozen=True)
class Check:
    """A comparison with the reference or, with a `verifier`, a property of the answer."""

    name: str
    title: str
    points: float
    hint: str = ""
    when: Code | None = None
    verifier: Code | None = None
    calls: Code | None = None
    part: int | str | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.points < float("inf"):
            raise ValueError(f"the check '{self.title}' needs zero or more points")


@dataclass
class Exercise:
    """One thing for the student to define, named after its file and described by its docstring.

    `reference` is the right function or class, or the value of a variable. With `many_answers`
    the checks alone decide; without, an answer that equals the reference's passes them all.
    With `free_shape` an answer may differ from the reference's in size, but not in dimensions.
    `forbid` names modules or functions that the student's code may not use. `seconds` replaces
    the assignment's time limit if it is longer. With `random_is_right`, `grader verify` does not
    count random numbers as junk.
    """

    reference: Any
    _: KW_ONLY
    topic: str = ""
    cases: int = 100
    many_answers: bool = False
    free_shape: bool = False
    forbid: Sequence[str] = ()
    seconds: float = 0
    random_is_right: bool = False

    checks: list[Check] = field(default_factory=list, init=False)
    examples: list[tuple[Any, ...]] = field(default_factory=list, init=False)
    mistakes: list[Code] = field(default_factory=list, init=False)
    regions: dict[Code, Code] = field(default_factory=dict, init=False)
    solutions: list[Code] = field(default_factory=list, init=False)
    strategy: Any = field(default=None, init=False)
    driver: Code | None = field(default=None, init=False)
    allowance: Code | None = field(default=None, init=False)
    painter: Code | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if isinstance(self.forbid, str):
            raise ValueError(f"`forbid` needs a list, like ['{self.forbid}']")

    def inputs(self, strategy: F) -> F:
        """Decorate a function from a `Draw` to a tuple of arguments, or pass a Hypothesis
        strategy of such tuples."""
        self.strategy = strategy
        return strategy

    def example(self, *arguments: Any) -> None:
        """Add a fixed case beside the drawn ones."""
        self.examples.append(arguments)

    def calls(self, driver: F) -> F:
        """Decorate a function that takes the student's object and the inputs and returns the
        answer, where one plain call is not enough. It runs beside the student's code."""
        self.driver = driver
        return driver

    def tolerance(self, allowance: F) -> F:
        """Decorate a function of the inputs and `expected` that returns the largest allowed
        difference: a number, an array, or a tuple of those for a tuple."""
        self.allowance = allowance
        return allowance

    def matches(
        self,
        title: str,
        *,
        points: float,
        when: Code | None = None,
        part: int | str | None = None,
        hint: str = "",
    ) -> None:
        """Add a check that the answer, or one `part` of it, equals the reference's."""
        name = f"matches_{len(self.checks) + 1}"
        self.checks.append(Check(name, title, points, hint, when, part=part))

    def check(
        self, *, points: float, when: Code | None = None, calls: Code | None = None
    ) -> Callable[[F], F]:
        """Decorate a function that calls `expect` on `got`, `expected` and the inputs, which it
        takes by name. Its docstring is its title, and after a blank line its hint."""

        def add(verifier: F) -> F:
            title, hint = _docstring(verifier)
            self.checks.append(Check(verifier.__name__, title, points, hint, when, verifier, calls))
            return verifier

        return add

    @overload
    def mistake(self, wrong: F, /) -> F: ...
    @overload
    def mistake(self, /, *, only: Code) -> Callable[[F], F]: ...
    def mistake(self, wrong: Code | None = None, /, *, only: Code | None = None) -> Any:
        """Decorate a wrong solution. Its docstring is the explanation that students read.

        `only` picks cases, like `when`. Code that fails on no others has made this mistake,
        whatever it returns there.
        """

        def add(wrong: F) -> F:
            _docstring(wrong)
            self.mistakes.append(wrong)
            if only:
                self.regions[wrong] = only
            return wrong

        return add(wrong) if wrong else add

    def solution(self, right: F) -> F:
        """Decorate a right solution by another method, which shows that the checks are fair."""
        self.solutions.append(right)
        return right

    def picture(self, painter: F) -> F:
        """Decorate a function of `got`, `expected` and the inputs that returns a `Plot` of a
        failing case, or None if that case cannot be drawn."""
        self.painter = painter
        return painter


@dataclass(frozen=True, kw_only=True)
class Question:
    """A written answer, which waits for a person to mark it by the rubric."""

    points: float
    rubric: str
    topic: str = ""

    def __post_init__(self) -> None:
        if not 0 <= self.points < float("inf"):
            raise ValueError("a question needs zero or more points")


def _docstring(function: Code) -> tuple[str, str]:
    """The first paragraph and the rest, each on one line."""
    text = inspect.getdoc(function)
    if not text:
        raise ValueError(f"'{function.__name__}' needs a docstring, which students will read")
    first, _, rest = text.partition("\n\n")
    return " ".join(first.split()), " ".join(rest.split())
