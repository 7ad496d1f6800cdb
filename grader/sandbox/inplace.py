"""Call a live object on its cases in this very process, and then put things back as they were.

Nothing is confined: this is a student's own code in their own notebook.
"""

import _thread
import io
import marshal
import random
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from operator import setitem
from time import monotonic, process_time
from typing import Any

import numpy as np

from grader.cases.record import Task
from grader.sandbox import calls, worker
from grader.sandbox.runner import Stopped, inputs_of

TICK = 0.05


def answers_in_place(
    task: Task, target: object, seconds: float, labels: Mapping[str, str]
) -> list[list[bytes]] | Stopped:
    """What a worker would send back. `labels` names the files that errors should point into."""
    exercise = worker.prepare(marshal.loads(inputs_of([task])))[task.name]
    if exercise.is_variable:
        with suppress(Exception):
            target = deepcopy(target)
    answers: list[list[bytes]] = []
    alarm, figures = _Alarm(seconds), calls.figures()
    try:
        with _quiet() as output, calls.reseeded(), alarm:
            for driver, cases in exercise.series:
                call = _pointing(calls.caller(target, driver, exercise.is_variable), labels)
                calls.reseed()
                answers.append([])
                for arguments in cases:
                    output.was_used = False
                    frame = calls.answer(call, arguments)
                    calls.close_figures(but=figures)
                    if alarm.has_rung:  # The code has a bare `except`.
                        raise KeyboardInterrupt
                    is_printed = frame == worker.NONE and output.was_used
                    answers[-1].append(worker.PRINTED_NONE if is_printed else frame)
                    # As in a worker, the first call has a limit of its own.
                    if len(answers) == len(answers[0]) == 1:
                        alarm.reset(seconds)
    except KeyboardInterrupt:
        if not alarm.has_rung:
            raise
        case = min(len(answers[-1]), len(exercise.series[len(answers) - 1][1]) - 1)
        return Stopped("time", seconds, len(answers) - 1, case)
    return answers


@contextmanager
def preserved(namespace: dict[str, Any], used: Iterable[object]) -> Iterator[None]:
    """Afterwards each name has its value again, and each of `used` its content or random state."""
    with ExitStack() as undo:
        undo.callback(_refill, namespace, dict(namespace))
        for value in used:
            if isinstance(value, np.random.Generator):
                undo.callback(setattr, value.bit_generator, "state", value.bit_generator.state)
            elif isinstance(value, np.random.RandomState):
                undo.callback(value.set_state, value.get_state(legacy=False))
            elif type(value) is random.Random:
                undo.callback(value.setstate, value.getstate())
            elif isinstance(value, dict):
                undo.callback(_refill, value, dict(value))
            elif isinstance(value, list) or (type(value) is np.ndarray and value.flags.writeable):
                everything = slice(None) if isinstance(value, list) else ...
                undo.callback(partial(setitem, value, everything, value.copy()))
        yield


def _refill(mapping: dict[Any, Any], content: dict[Any, Any]) -> None:
    for key in mapping.keys() - content.keys():
        del mapping[key]
    for key, value in content.items():
        mapping[key] = value


def _pointing(call: calls.Call, labels: Mapping[str, str]) -> calls.Call:
    """The call, with what it raises described by the names that the student knows."""

    def pointing(*arguments: Any) -> Any:
        try:
            return call(*arguments)
        except (Exception, SystemExit) as error:
            raised = calls.describe(error, labels)
            return replace(raised, filename=labels.get(raised.filename, ""))

    return pointing


class _Sink(io.TextIOBase):
    was_used = False

    def write(self, text: str) -> int:
        self.was_used = True
        return len(text)


@contextmanager
def _quiet() -> Iterator[_Sink]:
    """What the code prints, warns of and plots would otherwise appear once for every case."""
    with ExitStack() as stack:
        if "IPython" in sys.modules:
            from IPython.utils.capture import capture_output

            stack.enter_context(capture_output(stdout=False, stderr=False))
        stack.callback(calls.close_figures, but=calls.figures())
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            # In a notebook this would render every figure, only for it to be dropped.
            stack.callback(setattr, pyplot, "show", pyplot.show)
            vars(pyplot).update(show=lambda *arguments, **keywords: None)
        sink = _Sink()
        stack.enter_context(redirect_stdout(sink))
        stack.enter_context(redirect_stderr(sink))
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.enter_context(np.errstate(all="ignore"))
        yield sink


class _Alarm:
    """Interrupts the main thread as Ctrl-C does, once it has computed for too long."""

    def __init__(self, seconds: float) -> None:
        self.has_rung = False
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self.reset(seconds)

    def reset(self, seconds: float) -> None:
        self._ends = monotonic() + seconds, process_time() + seconds

    def __enter__(self) -> None:
        if threading.current_thread() is threading.main_thread():
            self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._done.set()
        if self._thread.is_alive():
            self._thread.join()

    def _watch(self) -> None:
        while not self._done.wait(TICK):
            # Both clocks must agree: one runs on in a debugger, the other races with BLAS threads.
            if monotonic() > self._ends[0] and process_time() > self._ends[1]:
                self.has_rung = True
                self.reset(1)
                _thread.interrupt_main()
