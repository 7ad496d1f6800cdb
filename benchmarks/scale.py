"""Measure the grader against itself: a slow notebook, a large class, a rerun, short commands."""

from statistics import median

import click

from benchmarks import ours
from benchmarks.classes import ASSIGNMENT, Variant, write_class
from benchmarks.measure import Run, machine, scratch

ROWS = ("experiment", "growth", "rerun", "commands")
EXPERIMENT_CLASS = 100
REPEATS = 5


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
