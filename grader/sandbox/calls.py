"""Call code on a case and encode what comes of it. Reference and student are called alike."""

import random
import sys
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from typing import Any

import numpy as np

from grader.values import MAX_MESSAGE, Malformed, Opaque, Raised, encode

Call = Callable[..., Any]
SEED = 20240229


def caller(target: Any, driver: Call | None, is_variable: bool) -> Call:
    """The function from a case's arguments to the answer."""
    if driver is None:
        return (lambda: target) if is_variable else target

    def on_copies(*arguments: Any, **keywords: Any) -> Any:
        value = target(*map(_copied, arguments), **{k: _copied(v) for k, v in keywords.items()})
        # A function may return the same buffer on every call.
        return value.copy() if type(value) is np.ndarray else value

    guarded = target if is_variable or isinstance(target, type) else on_copies
    return lambda *arguments: driver(guarded, *arguments)


def _copied(value: Any) -> Any:
    kind = type(value)
    return (
        value if kind in (int, float) else value.copy() if kind is np.ndarray else deepcopy(value)
    )


def answer(call: Call, arguments: Sequence[Any], files: Container[str] | None = None) -> bytes:
    """The encoded result of a call. `files` are the student's, which errors should point into.

    Without them the call is in the user's own process, and Ctrl-C must get through.
    """
    try:
        value = call(*arguments)
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and files is None:
            raise
        return encode(describe(error, files or ()))
    try:
        return encode(value)
    except Malformed as error:
        return encode(Opaque(str(error)))
    except Exception:
        return encode(Opaque(f"an object of type {_text(type(value).__name__)}"))


def describe(error: BaseException, files: Container[str]) -> Raised:
    filename, line = "", 0
    trace = error.__traceback__
    while trace is not None:
        if trace.tb_frame.f_code.co_filename in files:
            filename, line = trace.tb_frame.f_code.co_filename, trace.tb_lineno
        trace = trace.tb_next
    # numpy's own subclass has a private name that would tell a student nothing.
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    name = error.name if isinstance(error, NameError | ImportError) else None
    return Raised(_text(kind), _text(error), _text(name or ""), filename, line or 0)


def _text(value: object) -> str:
    try:
        return str(value)[:MAX_MESSAGE].encode(errors="replace").decode()
    except Exception:
        return ""


def figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def close_figures(but: Container[int] = ()) -> None:
    """What a call has plotted would otherwise pile up, case after case."""
    if "matplotlib.pyplot" in sys.modules:
        with suppress(Exception):
            for number in figures():
                if number not in but:
                    sys.modules["matplotlib.pyplot"].close(number)


def reseed() -> None:
    random.seed(SEED)
    np.random.seed(SEED)


def seed_new_generators() -> None:
    """Make generators that are created without a seed repeatable too, for this whole process."""
    seed = random.Random.seed

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, random.getrandbits(64) if a is None else a, version)

    random.Random.seed = seeded  # type: ignore[method-assign]
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=random.randbytes)


@contextmanager
def reseeded() -> Iterator[None]:
    """Seed the global generators for a while, in a process that is not ours alone."""
    python, numpy = random.getstate(), np.random.get_state()
    reseed()
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)
