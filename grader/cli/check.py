"""`grader check`."""

from pathlib import Path

import click

from grader.cli import options
from grader.course.course import Course
from grader.errors import existing


@click.command()
@click.argument("file", type=options.PATH)
@click.option(
    "-a", "--assignment", metavar="ASSIGNMENT", help="By default, the exercises that FILE defines."
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@options.course
def check(file: Path, assignment: str | None, as_json: bool, course_folder: Path | None) -> int:
    """Check your own script or notebook."""
    from grader.sandbox.launch import IF_POSSIBLE
    from grader.sandbox.pool import Sandbox

    course = Course.find(course_folder, assignment)
    # The sandbox warms up on another core while the engine is imported.
    with Sandbox(IF_POSSIBLE, [existing(file), *course.private], once=True) as sandbox:
        from grader.outputs.terminal import terminal_report
        from grader.selfcheck import check_file

        result, _ = check_file(file, course, assignment, sandbox)
    if as_json:
        click.echo(result.to_json(), nl=False)
    else:
        click.echo(terminal_report(result))
    if result.status == "error":
        return 3
    return int(any(exercise.status not in ("passed", "waiting") for exercise in result.exercises))
