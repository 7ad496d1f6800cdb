"""`grader grade`."""

from pathlib import Path
from typing import Any

import click

from grader.cli import options
from grader.course.course import Course


@click.command()
@click.argument("assignment")
@click.argument("submissions", type=options.PATH)
@options.output("DIR", "Where the grades and reports go.")
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Grade on the Dask cluster at this address.")
@click.option("--seed", type=int, metavar="N", help="Draw the cases from this seed, not at random.")
@click.option("--redraw", is_flag=True, help="Draw new cases in place of those kept in DIR.")
@click.option(
    "--gradebook",
    type=options.PATH,
    metavar="FILE",
    help="Your LMS's gradebook export. Files to upload go to DIR/upload.",
)
@click.option("--column", metavar="NAME", help="The gradebook's column, where there is a choice.")
@click.option(
    "--replace-grades", is_flag=True, help="Also export grades that differ from the gradebook's."
)
@click.option(
    "--no-sandbox", is_flag=True, help="Let hand-ins run unconfined, with all of your own rights."
)
@click.option("--junit", is_flag=True, help="Also write DIR/junit.xml, for a CI system.")
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
@options.course
def grade(
    assignment: str, no_sandbox: bool, as_json: bool, course_folder: Path | None, **rest: Any
) -> int:
    """Grade a class: a folder or zip of hand-ins, or an LMS download as it comes.

    Run it again to resume, after a newer download, or to apply the marks and overrides in
    DIR/marks.csv: only what has changed is graded.
    """
    from grader.batch.run import Request, grade_class
    from grader.outputs.outcome import outcome_json, outcome_text
    from grader.sandbox.launch import STRICT, UNCONFINED

    course = Course.find(course_folder, assignment)
    request = Request(course, assignment, modes=UNCONFINED if no_sandbox else STRICT, **rest)
    outcome = grade_class(request)
    click.echo(outcome_json(outcome) if as_json else outcome_text(outcome, request.output))
    return int(outcome.needs_instructor)
