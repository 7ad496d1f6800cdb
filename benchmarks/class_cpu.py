"""Grade a class of distinct notebooks, and print the CPU time that a submission costs."""

import click

from benchmarks import ours
from benchmarks.classes import ASSIGNMENT, Variant, write_class
from benchmarks.measure import machine, scratch


@click.command(help=__doc__)
@click.option("--size", type=click.IntRange(1), default=300, show_default=True)
@click.option("--distinct-bits", is_flag=True, help="Vary the last bits of all float answers.")
def main(size: int, distinct_bits: bool) -> None:
    print(machine())
    with scratch() as work:
        deserved = write_class(work / "class", size, Variant(distinct_bits=distinct_bits))
        timed = ours.grade(work / "class", deserved, work)
    print(f"{size:,} notebooks on {ASSIGNMENT}, with reports; every verdict is right")
    print(f"  CPU, all processes  {timed.cpu:7.2f} s  {timed.cpu / size * 1e3:6.1f} ms each")
    print(f"  wall time           {timed.wall:7.2f} s  {timed.wall / size * 1e3:6.1f} ms each")


if __name__ == "__main__":
    main()
