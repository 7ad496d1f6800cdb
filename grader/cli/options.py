"""Options that several commands share."""

from pathlib import Path

import click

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
