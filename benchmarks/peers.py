"""Give the grader, nbgrader and otter-grader the same work, and print how their speeds compare.

The peers are installed under build/peers on first use. They are timed on a sample of each class
with their start-up left out; the grader is timed on the whole class, from start to exit, with an
empty cache and output folder. A wrong verdict from any of the three stops the run.
"""

from statistics import median

import click

from benchmarks import ours
from benchmarks.classes import Variant, write_class
from benchmarks.measure import machine, scratch
from benchmarks.peer_tools import PEERS

ROWS = ("plain", "distinct-bits", "check", "plots")


def compare_grading(title: str, size: int, variant: Variant, sample: int) -> None:
    with scratch() as work:
        deserved = write_class(work / "class", size, variant)
        sampled = dict(list(deserved.items())[:sample])
        print(f"\n{size:,} {title}, per notebook (the peers on {len(sampled)})", flush=True)
        timed = ours.grade(work / "class", deserved, work)
        theirs = {
            f"{peer.name} {peer.version}": peer.grade(work / "class", sampled) for peer in PEERS
        }
    _print_ratios(theirs, {f"grader ({timed.wall:.1f} s in all)": timed.wall / size})


def compare_self_check(repeats: int) -> None:
    print(f"\nSelf-check of a notebook with one mistake (median of {repeats})", flush=True)
    with scratch() as folder:
        student, passes = write_class(folder / "class", 2).popitem()
        notebook, deserved = folder / "class" / f"{student}.ipynb", {student: passes}
        first, later = [], []
        for _ in range(repeats):
            with scratch() as work:
                first.append(ours.check(notebook, deserved, work).wall)
                later.append(ours.check(notebook, deserved, work).wall)
        theirs = {
            " ".join(peer.self_check): peer.check(notebook, deserved, repeats) for peer in PEERS
        }
    _print_ratios(
        theirs, {"grader check, first run": median(first), "grader check, later": median(later)}
    )


def _print_ratios(theirs: dict[str, float], our_seconds: dict[str, float]) -> None:
    fastest = min(theirs.values())
    for label, seconds in (theirs | our_seconds).items():
        ratio = f"  {fastest / seconds:5.1f}× the faster peer" if label in our_seconds else ""
        print(f"  {label:26}{seconds * 1e3:8.1f} ms{ratio}", flush=True)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--row", "rows", type=click.Choice(ROWS), multiple=True, help="Default: all.")
@click.option("--size", type=click.IntRange(1), default=1000, help="Notebooks without a plot.")
@click.option("--plots-size", type=click.IntRange(1), default=300, help="Notebooks with a plot.")
@click.option("--sample", type=click.IntRange(1), default=24, help="Notebooks that a peer grades.")
@click.option("--repeats", type=click.IntRange(1), default=3, help="Runs of each self-check.")
def main(rows: tuple[str, ...], size: int, plots_size: int, sample: int, repeats: int) -> None:
    for peer in PEERS:
        peer.install()
    print(machine())
    classes = {
        "plain": ("plain notebooks", size, Variant()),
        "distinct-bits": ("notebooks with distinct bits", size, Variant(distinct_bits=True)),
        "plots": ("notebooks that draw a plot", plots_size, Variant(plots=True)),
    }
    for row in rows or ROWS:
        if row == "check":
            compare_self_check(repeats)
        else:
            compare_grading(*classes[row], sample)
    print("\nAll three gave the same verdict on every exercise, and it was the right one.")


if __name__ == "__main__":
    main()
