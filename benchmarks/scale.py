"""Measure the grader against itself: a slow notebook, a large class, a rerun, short commands."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median

import click

from benchmarks import ours
from benchmarks.classes import ASSIGNMENT, Variant, write_class
from benchmarks.measure import Run, machine, run, scratch

ROWS = ("experiment", "growth", "rerun", "commands")
EXPERIMENT_CLASS = 100
REPEATS = 5
NO_PLUGIN = ("-p", "no:property-grader")
IN_A_NOTEBOOK = """
import json, sys, time
from IPython import InteractiveShell
from IPython.utils.capture import capture_output

shell, times = InteractiveShell.instance(), []
with capture_output():
    shell.safe_execfile_ipy(sys.argv[1], raise_exceptions=True)
for _ in range(int(sys.argv[2]) + 1):
    wall, cpu = time.perf_counter(), time.process_time()
    with capture_output() as shown:
        shell.run_cell("import grader; grader.check(ridge)").raise_error()
    times.append((time.perf_counter() - wall, time.process_time() - cpu))
    assert "passed" in shown.outputs[0].data["text/plain"]
print(json.dumps(times))
"""


def experiment() -> None:
    without = _first_run(EXPERIMENT_CLASS, Variant())
    slowed = _first_run(EXPERIMENT_CLASS, Variant(experiment=True))
    print(f"A minute-long experiment in a class of {EXPERIMENT_CLASS}; it gets full marks")
    print(f"  without it {without.wall:.2f} s, with it {slowed.wall:.2f} s")
    print(
        f"  cost: {slowed.wall - without.wall:.2f} s, and {slowed.cpu - without.cpu:.2f} s of CPU"
    )


def growth(small: int, large: int) -> None:
    print(f"{large:,} against {small:,} notebooks with distinct bits")
    each = []
    for size in (small, large):
        timed = _first_run(size, Variant(distinct_bits=True), watch_memory=True)
        each.append(timed.wall / size)
        print(
            f"  {size:6,}: {timed.wall:6.1f} s, {each[-1] * 1e3:.1f} ms each; "
            f"peak memory {timed.peak_bytes / 1e6:.0f} MB in all processes, workers included"
        )
    print(f"  time per submission: {each[1] / each[0] - 1:+.0%}")


def rerun(size: int) -> None:
    with scratch() as work:
        deserved = write_class(work / "class", size)
        first = ours.grade(work / "class", deserved, work).wall
        again = ours.grade(work / "class", deserved, work).wall
    print(f"{size:,} notebooks again with nothing changed")
    print(f"  first {first:.2f} s, again {again:.2f} s: {first / again:.1f}× faster")


def commands() -> None:
    print(f"Short commands, each with an empty cache (median of {REPEATS})")
    for line in ("--help", "list", "show ridge", f"start {ASSIGNMENT} -o hw.ipynb", "doctor"):
        seconds = []
        for _ in range(REPEATS):
            with scratch() as work:
                seconds.append(ours.command(*line.split(), work=work).wall)
        print(f"  {median(seconds) * 1e3:5.0f} ms  grader {line}")
    print(f"Self-checks of one notebook, from the second on (median of {REPEATS})")
    with scratch() as work:
        deserved = write_class(work / "class", 1)
        (notebook,) = (work / "class").iterdir()
        (work / "test_plain.py").write_text("def test_nothing(): pass", encoding="utf-8")
        ways: dict[str, Callable[[], Run]] = {
            "grader check": lambda: ours.check(notebook, deserved, work),
            "pytest --grader": lambda: _python(work, "-m", "pytest", "--grader", notebook),
            "pytest in another project": lambda: _python(work, "-m", "pytest"),
            "the same without the plugin": lambda: _python(work, "-m", "pytest", *NO_PLUGIN),
        }
        # Taking turns spreads any drift in the machine's speed over all of them.
        rounds = [{name: way() for name, way in ways.items()} for _ in range(REPEATS + 1)]
        for name in ways:
            _report(name, [(runs[name].wall, runs[name].cpu) for runs in rounds[1:]])
        calls = json.loads(_python(work, "-c", IN_A_NOTEBOOK, notebook, str(REPEATS)).stdout)
        _report("grader.check(ridge), first in a session", calls[:1])
        _report("grader.check(ridge), again", calls[1:])


def _python(work: Path, *arguments: str | Path) -> Run:
    return run(sys.executable, *arguments, cwd=work, env={"GRADER_CACHE": str(work / "cache")})


def _report(name: str, times: list[tuple[float, float]]) -> None:
    wall, cpu = (median(column) * 1e3 for column in zip(*times, strict=True))
    print(f"  {wall:5.0f} ms, {cpu:5.0f} ms of CPU  {name}")


def _first_run(size: int, variant: Variant, watch_memory: bool = False) -> Run:
    with scratch() as work:
        deserved = write_class(work / "class", size, variant)
        return ours.grade(work / "class", deserved, work, watch_memory)


@click.command(help=__doc__)
@click.option("--row", "rows", type=click.Choice(ROWS), multiple=True, help="Default: all.")
@click.option("--size", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--large-size", type=click.IntRange(1), default=10_000, show_default=True)
def main(rows: tuple[str, ...], size: int, large_size: int) -> None:
    print(machine())
    for row in rows or ROWS:
        match row:
            case "experiment":
                experiment()
            case "growth":
                growth(size, large_size)
            case "rerun":
                rerun(size)
            case "commands":
                commands()


if __name__ == "__main__":
    main()
