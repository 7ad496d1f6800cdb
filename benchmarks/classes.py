"""Write a seeded class of distinct sample notebooks, every second one with a mistake."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import Template
from textwrap import indent

import click

from benchmarks import solutions
from benchmarks.notebooks import Cell, code_cell, markdown_cell, notebook_text
from benchmarks.solutions import EXERCISES, Exercise

ASSIGNMENT = ",".join(exercise.name for exercise in EXERCISES)

Verdicts = dict[str, dict[str, bool]]
"""For each student, whether each exercise passes."""


@dataclass(frozen=True)
class Variant:
    """What sets a class apart from the plain one."""

    distinct_bits: bool = False
    """No two students' float answers are bit-identical, so no verdict can be reused."""
    plots: bool = False
    """Every notebook also imports matplotlib, pandas and scikit-learn, and draws a plot."""
    experiment: bool = False
    """The first notebook, whose answers are right, runs a minute-long experiment."""


PLAIN = Variant()


def write_class(folder: Path, size: int, variant: Variant = PLAIN, seed: int = 0) -> Verdicts:
    """Fill a new folder with notebooks, and return the verdicts that they deserve.

    A smaller class with the same seed is the beginning of a larger one.
    """
    folder.mkdir(parents=True)
    deserved = {}
    for number in range(size):
        rng = random.Random(f"{seed}/{number}")
        mistaken = rng.choice(EXERCISES) if number % 2 else None
        student = f"sample{number:05}"
        text = notebook_text(list(_cells(rng, number, mistaken, variant)))
        (folder / f"{student}.ipynb").write_text(text, encoding="utf-8")
        deserved[student] = {exercise.name: exercise is not mistaken for exercise in EXERCISES}
    return deserved


def _cells(
    rng: random.Random, number: int, mistaken: Exercise | None, variant: Variant
) -> Iterator[Cell]:
    names = {name: rng.choice(spellings) for name, spellings in solutions.SPELLINGS.items()}

    def code(template: str) -> Cell:
        size, real = rng.randint(8, 40), round(rng.uniform(0.05, 2), 3)
        return code_cell(Template(template).substitute(names, seed=number, size=size, real=real))

    yield markdown_cell(f"# Homework 3\n\nSample student {number}")
    yield code(solutions.IMPORTS)
    if variant.plots:
        yield code(solutions.PLOT_IMPORTS)
    for exercise in EXERCISES:
        body = rng.choice(exercise.wrong if exercise is mistaken else exercise.right)
        body += "\nreturn $out"
        if variant.distinct_bits and exercise.returns_floats:
            body += f" * (1 + {number + 1} * 2.0**-52)"
        yield markdown_cell(f"{exercise.heading}\n\n{rng.choice(solutions.REMARKS)}")
        yield code(f"def {exercise.name}({exercise.parameters}):\n{indent(body, '    ')}")
        yield code(rng.choice(exercise.trials))
        if exercise is solutions.RIDGE and variant.experiment and number == 0:
            yield code(solutions.EXPERIMENT)
    if variant.plots:
        yield code(solutions.PLOT)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--size", type=click.IntRange(1), default=300, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--distinct-bits", is_flag=True, help="Vary the last bits of all float answers.")
@click.option("--plots", is_flag=True, help="Add matplotlib, pandas, scikit-learn and a plot.")
@click.option("--experiment", is_flag=True, help="Give one notebook a minute-long experiment.")
def main(folder: Path, size: int, seed: int, **variant: bool) -> None:
    if folder.exists():
        raise click.UsageError(f"{folder} exists already; name a new folder.")
    write_class(folder, size, Variant(**variant), seed)
    print(f"Wrote {size} notebooks on {ASSIGNMENT} to {folder}")


if __name__ == "__main__":
    main()
