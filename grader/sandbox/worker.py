"""Inside the sandbox: run a student's statements, then call their code on the cases.

Nothing here is trusted, since the student's code can change all of it. The most that it can do
with that is to give other answers.
"""

import _thread
import builtins
import io
import itertools
import marshal
import os
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from os import _exit
from time import monotonic, thread_time
from types import CodeType, FunctionType, ModuleType
from typing import Any

from grader import values
from grader.sandbox import calls
from grader.sandbox.channel import Reply
from grader.sandbox.limits import MAX_ANSWER, MAX_THREADS
from grader.sandbox.scratch import is_overfull

DONE = b""
"""The frame for a statement that ran."""
UNDEFINED = b"?"
"""The frame for each case of an exercise that the student did not define."""
EXITS = {"memory": 91, "disk": 92, "threads": 93, "reply": 94}
"""The exit status of a worker that has reached a limit and leaves the rest to a fresh one."""
QUICK_LOOK = 0.002
NONE = values.encode(None)
PRINTED_NONE = values.encode(values.Opaque("None, after printing"))
TOO_LARGE = values.encode(values.Opaque(f"more than {MAX_ANSWER // 2**20} MB of data"))
MEMORY_ERROR = b"".join(values.encode(values.Raised("MemoryError", "")).partition(b"Error")[:2])

Inputs = dict[str, tuple[bool, list[tuple[tuple[str, str] | None, list[bytes]]]]]
"""For each exercise, whether it is a variable, and each series' driver and arguments."""
Job = tuple[dict[str, int], str, list[tuple[str, CodeType]], list[str]]
"""Limits, the main file, each statement with its module, and the exercises to call."""


@dataclass(frozen=True)
class Exercise:
    is_variable: bool
    series: list[tuple[Callable[..., Any] | None, list[tuple[Any, ...]]]]


def prepare(inputs: Inputs) -> dict[str, Exercise]:
    """Build the arguments. Each is used once in a process, and so is always a fresh copy."""
    return {
        name: Exercise(
            is_variable,
            [
                (
                    values.define(*driver) if driver else None,
                    [values.live(values.decode(data, functions=True)) for data in arguments],
                )
                for driver, arguments in series
            ],
        )
        for name, (is_variable, series) in inputs.items()
    }


def settle_in() -> None:
    """Make this interpreter what a notebook's code expects. The engine stops being importable."""
    stand_in = ModuleType("grader")
    vars(stand_in).update(check=lambda *arguments, **keywords: None, __path__=[])
    for name in [name for name in sys.modules if name.startswith("grader.")]:
        del sys.modules[name]
    sys.modules["grader"] = stand_in
    vars(builtins).update(display=print)
    sys.setrecursionlimit(3000)
    sys.dont_write_bytecode = True
    warnings.simplefilter("ignore")
    calls.seed_new_generators()


class _Output(io.RawIOBase):
    def __init__(self, reply: Reply) -> None:
        self._reply = reply

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, content: Any) -> int:
        self._reply.print(bytes(content))
        return len(content)

    def close(self) -> None:
        """Stay open, so that later prints cost no marks."""


def serve(reply: Reply, exercises: dict[str, Exercise], confine: Callable[..., None]) -> None:
    """Do one job, writing one frame for each statement and each case, and end the process."""
    job: Job = marshal.loads(reply.job())
    limits, main, statements, wanted = job
    session = _Session(reply, {code.co_filename for _, code in statements}, limits["disk"])
    os.chdir(os.path.dirname(main) or ".")
    confine(**limits)
    reply.send(DONE)

    sys.stdin = io.StringIO()
    sys.argv = [os.path.basename(main)]
    sys.path.insert(0, os.getcwd())
    namespace, defined = session.run(statements)
    for name in wanted:
        exercise = exercises[name]
        # After `ridge = ridge(Z, y, 1)`, the function is still what the student handed in.
        if name in defined and not exercise.is_variable and not callable(namespace.get(name)):
            namespace[name] = defined[name]
        session.answer(exercise, namespace.get(name, UNDEFINED))
    _exit(0)


class _Session:
    def __init__(self, reply: Reply, files: set[str], disk: int) -> None:
        self._reply, self._files, self._disk = reply, files, disk
        self._output = io.TextIOWrapper(_Output(reply), "utf-8", "replace", write_through=True)  # type: ignore[type-var]
        self._scratch = os.getcwd()
        self._looked, self._cost = monotonic(), 0.0

    def run(self, statements: list[tuple[str, CodeType]]) -> tuple[dict[str, Any], dict[str, Any]]:
        """The main file's names afterwards, and the last function or class that each one held."""
        modules = {"__main__": _module("__main__", sys.argv[0])}
        defined = {}
        sys.stdout = sys.stderr = self._output
        calls.reseed()
        for module, code in statements:
            if module not in modules:
                modules[module] = _module(module, f"{module}.py")
            namespace = vars(modules[module])
            try:
                if awaiting := eval(code, namespace):  # A notebook may `await` at its top level.
                    import_module("asyncio").run(awaiting)
                frame = DONE
            except BaseException as error:
                frame = values.encode(calls.describe(error, self._files))
            self._send(frame, is_last=True)
            if module == "__main__":
                for name in code.co_names:
                    if type(namespace.get(name)) in (FunctionType, type):
                        defined[name] = namespace[name]
        return vars(modules["__main__"]), defined

    def answer(self, exercise: Exercise, target: Any) -> None:
        sys.stdout = sys.stderr = self._output
        last = sum(len(cases) for _, cases in exercise.series)
        count = itertools.count(1)
        for driver, cases in exercise.series:
            call = calls.caller(target, driver, exercise.is_variable)
            calls.reseed()
            for arguments in cases:
                printed = self._reply.printed
                frame = (
                    UNDEFINED if target is UNDEFINED else calls.answer(call, arguments, self._files)
                )
                calls.close_figures()
                if frame == NONE and self._reply.printed > printed:
                    frame = PRINTED_NONE
                self._send(frame if len(frame) <= MAX_ANSWER else TOO_LARGE, next(count) == last)

    def _send(self, frame: bytes, is_last: bool) -> None:
        """Report a frame of a step, or leave if the step used up what later ones need.

        The grader enforces the same limits from outside, but could blame the step after.
        """
        if frame.startswith(MEMORY_ERROR):
            _exit(EXITS["memory"])
        # Looking is charged to the student, so it is rare in a folder where it takes long.
        pause = 20 * self._cost if self._cost > QUICK_LOOK else 0 if is_last else 0.01
        if monotonic() - self._looked >= pause:
            start = thread_time()
            if is_overfull(self._scratch, self._disk):
                _exit(EXITS["disk"])
            if _thread._count() >= MAX_THREADS:
                _exit(EXITS["threads"])
            self._looked, self._cost = monotonic(), thread_time() - start
        if not self._reply.send(frame):
            _exit(EXITS["reply"])


def _module(name: str, file: str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = os.path.abspath(file)
    return module
