"""Run one program on its cases. When a worker has to be stopped, a fresh one does the rest."""

import marshal
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from types import CodeType
from typing import cast

from msgspec.structs import astuple

from grader import values
from grader.cases.record import Task
from grader.errors import Unreadable
from grader.sandbox import limits as bounds
from grader.sandbox import scratch, worker
from grader.sandbox.launch import Launcher
from grader.sandbox.limits import Limits
from grader.sandbox.watch import Cause, Ending, Step, watch
from grader.submissions.programs import Program
from grader.submissions.statements import Statement

START_SECONDS = 120
MB = 2**20
CAUSES = {status: cast(Cause, cause) for cause, status in worker.EXITS.items()}


@dataclass(frozen=True)
class Stopped:
    """A statement or a call that never finished. `amount` is the limit, status or signal."""

    cause: Cause
    amount: float = 0
    series: int = 0
    case: int = 0


@dataclass
class Run:
    """All that came back: what went wrong at the top level, and each series' raw answers."""

    failures: dict[Statement, values.Raised | Stopped] = field(default_factory=dict)
    skipped: set[Statement] = field(default_factory=set)
    answers: dict[str, list[list[bytes]] | Stopped] = field(default_factory=dict)
    hidden: dict[str, values.Raised] = field(default_factory=dict)
    """Why a module that is imported inside another statement, such as a `try`, cannot be had."""
    output: str = ""


@dataclass(frozen=True, eq=False)
class _Unit:
    """A statement to run, or a module to import ahead of the statement that mentions it."""

    key: Statement | str
    module: str
    code: CodeType
    is_import: bool


def inputs_of(tasks: Sequence[Task]) -> bytes:
    """All of the tasks that a worker is shown: the arguments, and how to pass them."""
    inputs: worker.Inputs = {
        task.name: (
            task.kind == "variable",
            [(astuple(s.driver) if s.driver else None, s.arguments) for s in task.series],
        )
        for task in tasks
    }
    return marshal.dumps(inputs)


def time_limit(program: Program, task: Task, limits: Limits) -> float:
    """The seconds for an exercise's first call, and again for all its others."""
    factor = bounds.PLOT_FACTOR if program.plots(task.name) else 1
    return max(factor * limits.seconds, task.seconds)


def run_program(
    launcher: Launcher,
    program: Program,
    files: Mapping[str, bytes],
    tasks: Sequence[Task],
    limits: Limits,
) -> Run:
    return _Runner(launcher, program, files, list(tasks), limits).finish()


class _Runner:
    def __init__(
        self,
        launcher: Launcher,
        program: Program,
        files: Mapping[str, bytes],
        tasks: list[Task],
        limits: Limits,
    ) -> None:
        self.launcher, self.program, self.files, self.limits = launcher, program, files, limits
        self.tasks, self.units = tasks, _units(program)
        self.run = Run()
        self.spent, self.restarts, self.is_hurried = 0.0, 0, False

    def finish(self) -> Run:
        while self.tasks:
            steps = self._steps()
            ending = self._work(steps)
            frames = self.launcher.channel.frames(steps[-1].end)
            if ending.cause == "time":
                # It may have gone on for a moment after it was found to be too slow.
                del frames[max(0, steps[ending.step].end - 1) :]
            self._account(frames, ending)
        return self.run

    def _steps(self) -> list[Step]:
        seconds = self.limits.seconds
        steps = [Step(1, START_SECONDS)]
        for end, unit in enumerate(self.units, 2):
            steps.append(Step(end, seconds * (bounds.IMPORT_FACTOR if unit.is_import else 1), True))
        for task in self.tasks:
            # The first call has a limit of its own, for whatever is set up on first use.
            start, limit = steps[-1].end, time_limit(self.program, task, self.limits)
            steps += [Step(start + 1, limit), Step(start + _calls(task), limit)]
        return steps

    def _work(self, steps: list[Step]) -> Ending:
        memory = self.limits.memory_mb * MB
        disk = self.limits.disk_mb * MB + sum(map(len, self.files.values()))
        job: worker.Job = (
            {"memory": memory, "disk": disk},
            self.program.main.file,
            [(unit.module, unit.code) for unit in self.units],
            [task.name for task in self.tasks],
        )
        scratch.refill(self.launcher.scratch, self.files)
        self.launcher.channel.offer(marshal.dumps(job))
        factor = bounds.GIVE_UP_FACTOR if self.is_hurried else bounds.PATIENCE_FACTOR
        # Once hurried, each fresh worker repeats only what is needed, and has the time anew.
        patience = factor * self.limits.seconds - (0 if self.is_hurried else self.spent)
        ending = watch(self.launcher, self.launcher.start(), steps, memory, disk, patience)
        self.spent += ending.top_level_seconds
        return ending

    def _account(self, frames: list[bytes], ending: Ending) -> None:
        """Keep what a worker finished, and set aside the step in which it ended."""
        if not frames:
            raise RuntimeError(f"a worker failed to start. {self.launcher.complaint()}")
        remaining = iter(frames[1:])
        for unit in self.units:
            frame = next(remaining, None)
            if frame is None:
                self._stop_unit(unit, ending)
                return
            if frame != worker.DONE and isinstance(unit.key, Statement):
                self.run.failures[unit.key] = _raised(frame)
            elif frame != worker.DONE and isinstance(unit.key, str):
                self.run.hidden[unit.key] = _raised(frame)
        self.run.output = self.run.output or self.launcher.channel.output()
        for position, task in enumerate(list(self.tasks)):
            answers = [list(islice(remaining, len(series.arguments))) for series in task.series]
            short = [i for i, s in enumerate(task.series) if len(answers[i]) < len(s.arguments)]
            if not short:
                self.run.answers[task.name] = answers
                del self.tasks[0]
                continue
            cause, amount = self._cause(ending, time_limit(self.program, task, self.limits))
            # An earlier exercise may have used up the memory, so only a first one is blamed.
            if cause == "patience":
                self._hurry()
            elif cause == "time" or position == 0:
                self.run.answers[task.name] = Stopped(
                    cause, amount, short[0], len(answers[short[0]])
                )
                del self.tasks[0]
            return

    def _stop_unit(self, unit: _Unit, ending: Ending) -> None:
        seconds = self.limits.seconds * (bounds.IMPORT_FACTOR if unit.is_import else 1)
        cause, amount = self._cause(ending, seconds)
        if cause == "patience":
            self._hurry()
            return
        self.units.remove(unit)
        if isinstance(unit.key, Statement):
            self.run.failures[unit.key] = Stopped(cause, amount)
        self.restarts += 1
        give_up = bounds.GIVE_UP_FACTOR * self.limits.seconds
        if self.restarts in (bounds.MAX_RESTARTS // 2, bounds.MAX_RESTARTS) or self.spent > give_up:
            self._hurry()

    def _hurry(self) -> None:
        """Leave out every statement that no exercise depends on; a second time, give up."""
        if self.is_hurried:
            raise Unreadable("The code that the exercises depend on does not finish setting up.")
        self.is_hurried = True
        needed = set(self.program.needed_by(task.name for task in self.tasks))
        modules = {name for statement in needed for name in statement.imports}
        dropped = {
            unit
            for unit in self.units
            if unit.key not in needed and unit.key not in modules and not _is_star(unit)
        }
        self.run.skipped = {unit.key for unit in dropped if isinstance(unit.key, Statement)}
        self.units = [unit for unit in self.units if unit not in dropped]

    def _cause(self, ending: Ending, seconds: float) -> tuple[Cause, float]:
        cause = ending.cause or CAUSES.get(ending.status)
        if cause == "starved" or (cause is None and ending.status == -9):
            raise RuntimeError("the machine is overloaded, or something else killed the worker")
        if cause is None:
            is_crash = not 0 <= ending.status < 256
            return ("crash", abs(ending.status)) if is_crash else ("exit", ending.status)
        amounts = {"time": seconds, "memory": self.limits.memory_mb, "disk": self.limits.disk_mb}
        return cause, amounts.get(cause, 0)


def _units(program: Program) -> list[_Unit]:
    units: dict[Statement | str, _Unit] = {}
    for document in (*program.helpers, program.main):
        module = "__main__" if document is program.main else document.module
        for statement in document.statements:
            if statement.code is None:
                continue
            # An import inside a function gets an import's time, not a share of the function's.
            for name in () if statement.is_import else statement.imports:
                units.setdefault(name, _Unit(name, "_imports", _import_code(name), True))
            units[statement] = _Unit(statement, module, statement.code, statement.is_import)
    return list(units.values())


@lru_cache(1024)
def _import_code(name: str) -> CodeType:
    return compile(f"__import__({name!r})", "<import>", "exec")


def _is_star(unit: _Unit) -> bool:
    return isinstance(unit.key, Statement) and "*" in unit.key.binds


def _calls(task: Task) -> int:
    return sum(len(series.arguments) for series in task.series)


def _raised(frame: bytes) -> values.Raised:
    raised = values.decode_reply(frame)
    return raised if isinstance(raised, values.Raised) else values.Raised("Error", "")
