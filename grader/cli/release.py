"""`grader release`."""

from pathlib import Path

import click

from grader.cli import options
from grader.course.course import Course
from grader.errors import UserError
from grader.outputs.text import one_line


@click.command()
@click.argument("assignment")
@options.output("DIR", "A new or empty folder.")
@options.course
def release(assignment: str, output: Path, course_folder: Path | None) -> None:
    """Write the students' kit: starters, statements, and a self-check without the solutions."""
    from grader.ship.kit import build_kit

    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise UserError(f"'{output}' exists and is not an empty folder; choose another name.")
    kit = build_kit(Course.find(course_folder, assignment), assignment)
    kit.write(output)
    click.echo(f"Wrote the kit to {one_line(str(output))}. Give students the whole folder.")
    click.echo("No solution or mistake of any exercise was found in it.")
    if kit.withheld:
        click.echo(f"Checked only when graded, to keep their answers: {', '.join(kit.withheld)}.")
    if kit.fixed:
        click.echo(f"Fixed examples are both public and graded; the kit has {kit.fixed}.")
    if kit.only_fixed:
        click.echo(f"These have no other cases, so a table passes: {', '.join(kit.only_fixed)}.")
