"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., object])
PATH = click.Path(path_type=Path)

course = click.option(
    "--course",
    "course_folder",
    type=PATH,
    envvar="GRADER_COURSE",
    metavar="DIR",
    help="A course of your own. By default the current folder if it is one, else the built-in one.",
)
jobs = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="How many processes to use. By default one for each core.",
)


def output(metavar: str, meaning: str) -> Callable[[Command], Command]:
    return click.option("-o", "--output", type=PATH, required=True, metavar=metavar, help=meaning)
