"""Looking at what there is to do: `list`, `show` and `start`."""

from pathlib import Path

import click

from grader.cli import options
from grader.course.course import Course
from grader.errors import UserError
from grader.outputs.text import one_line


@click.command("list")
@options.course
def list_(course_folder: Path | None) -> None:
    """List the exercises and assignments."""
    from grader.catalogue import Catalogue

    catalogue = Catalogue.around(Course.find(course_folder))
    assignments = catalogue.assignments()
    if not catalogue.exercises:
        raise UserError("There are no exercises here. Install a kit, as its README.md says.")
    width = max(map(len, [*catalogue.exercises, *assignments]))
    click.secho("Exercises", bold=True)
    for name in catalogue.exercises:
        click.echo(one_line(f"  {name:{width}}  {catalogue.statement(name)[0]}"))
    click.secho("\nAssignments", bold=True)
    for name, assignment in assignments.items():
        count = f"{len(assignment.exercises)} exercise{'s' * (len(assignment.exercises) != 1)}"
        click.echo(one_line(f"  {name:{width}}  {assignment.title} ({count})"))


@click.command()
@click.argument("exercise")
@options.course
def show(exercise: str, course_folder: Path | None) -> None:
    """Show an exercise's statement."""
    from grader.catalogue import Catalogue
    from grader.outputs.readable import readable

    title, statement = Catalogue.around(Course.find(course_folder)).statement(exercise)
    click.secho(one_line(f"{title} ({exercise})"), bold=True)
    click.echo(f"\n{readable(statement)}")


@click.command()
@click.argument("assignment")
@options.output("FILE", "A new .ipynb or .py file.")
@options.course
def start(assignment: str, output: Path, course_folder: Path | None) -> None:
    """Write a notebook or script to start from. No file is ever overwritten."""
    from shlex import join

    from grader.catalogue import Catalogue
    from grader.files import write_new
    from grader.outputs.starter import STARTERS

    starter = STARTERS.get(output.suffix.lower())
    if starter is None:
        raise UserError(f"'{output}' must end in .ipynb or .py.")
    catalogue = Catalogue.around(Course.find(course_folder, assignment), assignment)
    homework = catalogue.homework(assignment, draw=False)
    write_new(output, starter(homework).encode())
    for name, content in homework.cases.data.items():
        if not (output.parent / name).exists():
            write_new(output.parent / name, content)
    command = join(["grader", "check", str(output), "-a", assignment])
    click.echo(one_line(f"Wrote {output}. Check your work with: {command}"))
