"""`grader package`."""

from pathlib import Path
from typing import Any

import click

from grader.cli import options
from grader.course.course import Course
from grader.hosted import PLATFORMS
from grader.outputs.text import one_line


@click.command()
@click.argument("platform", type=click.Choice(PLATFORMS, case_sensitive=False), metavar="PLATFORM")
@click.argument("assignment")
@options.output("PATH", "A new zip for Gradescope, or a new folder for the others.")
@click.option("--seed", type=int, metavar="N", help="Draw the cases from this seed, not at random.")
@click.option(
    "--timeout",
    type=click.IntRange(10, 86_400),
    metavar="SECONDS",
    help="The time that the platform gives a job, if not the usual.",
)
@click.option(
    "--memory",
    "memory_mb",
    type=click.IntRange(768, 2**24),
    metavar="MB",
    help="The memory that the platform gives a job, if not the usual.",
)
@click.option(
    "--library",
    "libraries",
    multiple=True,
    metavar="NAME",
    help="Also install this for students. May be repeated.",
)
@options.course
def package(platform: str, assignment: str, course_folder: Path | None, **rest: Any) -> None:
    """Build a package for gradescope, prairielearn or autolab."""
    from grader.hosted.build import write_package

    course = Course.find(course_folder, assignment)
    for line in write_package(platform, course, assignment, **rest):
        click.echo(one_line(line))
