"""`grader verify`."""

from pathlib import Path

import click

from grader.cli import options
from grader.course.course import Course


@click.command()
@click.argument("assignment", required=False)
@click.option(
    "--seeds",
    type=click.IntRange(1),
    default=1,
    metavar="N",
    help="Try N sets of cases, the first being the public one.",
)
@options.jobs
@options.course
def verify(assignment: str | None, seeds: int, jobs: int | None, course_folder: Path | None) -> int:
    """Prove exercises sound: right solutions pass, and mistakes, junk and mutations fail.

    Without ASSIGNMENT, every exercise of the course is verified.
    """
    from grader.outputs.text import printable
    from grader.verify.run import verify_course

    flawed = total = 0
    for proof in verify_course(Course.find(course_folder, assignment), assignment, seeds, jobs):
        word = click.style("flawed", fg="red") if proof.flaws else click.style("ok", fg="green")
        click.echo(f"{click.style(proof.name, bold=True)}  {word}  {proof.tally}")
        for line in (*proof.flaws, *(f"survivor: {change}" for change in proof.survivors)):
            click.echo(f"  {printable(line)}")
        flawed, total = flawed + bool(proof.flaws), total + 1
    click.echo(f"{total - flawed} of {total} exercises verified.")
    return int(flawed > 0)
