"""Looking at a course: `list`, `show` and `start`."""

from pathlib import Path

import click

from grader.cli import options
from grader.course.course import Course
from grader.errors import UserError


@click.command("list")
@options.course
def list_(course_folder: Path | None) -> None:
    """List the exercises and assignments."""
    from grader.course.assignment import find_assignment

    course = Course.find(course_folder)
    width = max(map(len, [*course.exercises, *course.assignments]), default=0)
    click.secho("Exercises", bold=True)
    for name in course.exercises:
        click.echo(f"  {name:{width}}  {course.statement(name)[0]}")
    click.secho("\nAssignments", bold=True)
    for name in course.assignments:
        assignment, _ = find_assignment(course, name)
        click.echo(f"  {name:{width}}  {assignment.title} ({len(assignment.exercises)} exercises)")


@click.command()
@click.argument("exercise")
@options.course
def show(exercise: str, course_folder: Path | None) -> None:
    """Show an exercise's statement."""
    title, statement = Course.find(course_folder).statement(exercise)
    click.secho(f"{title} ({exercise})", bold=True)
    click.echo(f"\n{statement}")


@click.command()
@click.argument("assignment")
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    required=True,
    metavar="FILE",
    help="A new .ipynb or .py file.",
)
@options.course
def start(assignment: str, output: Path, course_folder: Path | None) -> None:
    """Write a notebook or script to start from. No file is ever overwritten."""
    from grader.cases.store import draw_cases
    from grader.course.assignment import find_assignment
    from grader.files import write_new
    from grader.outputs.starter import starter_notebook, starter_script

    starter = {".ipynb": starter_notebook, ".py": starter_script}.get(output.suffix.lower())
    if starter is None:
        raise UserError(f"'{output}' must end in .ipynb or .py.")
    course = Course.find(course_folder, assignment)
    cases = draw_cases(course, *find_assignment(course, assignment))
    write_new(output, starter(cases.assignment.title, cases.tasks).encode())
    for name, content in cases.data.items():
        if not (output.parent / name).exists():
            write_new(output.parent / name, content)
    click.echo(f"Wrote {output}. Check your work with: grader check {output}")
