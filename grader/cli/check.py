"""`grader check`."""

import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli import options
from grader.course.course import Course
from grader.errors import UserError, existing
from grader.outputs.text import one_line

if TYPE_CHECKING:
    from grader.sandbox.pool import Sandbox


@click.command()
@click.argument("file", type=options.PATH)
@click.option(
    "-a",
    "--assignment",
    metavar="ASSIGNMENT",
    help="By default your kit's assignment, or else the exercises that FILE defines.",
)
@click.option("--watch", is_flag=True, help="Check again whenever FILE is saved, until Ctrl-C.")
@click.option("--html", type=options.PATH, metavar="FILE", help="Also write the full report.")
@click.option("--junit", type=options.PATH, metavar="FILE", help="Also write JUnit XML.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@options.course
def check(watch: bool, **given: Any) -> int:
    """Check your own script, notebook or folder."""
    from grader.catalogue import Catalogue
    from grader.outputs.saved import insist_on_replaceable
    from grader.sandbox.launch import IF_POSSIBLE
    from grader.sandbox.pool import Sandbox

    request = _Request(**given)
    private = Catalogue.around(request.course(), request.assignment).private
    if request.html:
        insist_on_replaceable(request.html)
    # The sandbox warms up on another core while the engine is imported.
    with Sandbox(IF_POSSIBLE, [existing(request.file), *private], once=True) as sandbox:
        return request.watch(sandbox) if watch else request.run(sandbox)


@dataclass(frozen=True)
class _Request:
    file: Path
    assignment: str | None
    html: Path | None
    junit: Path | None
    as_json: bool
    course_folder: Path | None

    def course(self) -> Course:
        return Course.find(self.course_folder, self.assignment)

    @property
    def outputs(self) -> list[Path]:
        return [path for path in (self.html, self.junit) if path]

    def run(self, sandbox: "Sandbox") -> int:
        from grader.outputs.terminal import terminal_report
        from grader.selfcheck import check_file

        course = self.course()
        result, homework = check_file(self.file, course, self.assignment, sandbox, self.outputs)
        if self.as_json:
            click.echo(result.to_json(), nl=False)
        else:
            click.echo(terminal_report(result))
        if self.html:
            from grader.outputs.pages import Pages, read_templates
            from grader.outputs.saved import save_report

            pages = Pages(read_templates(homework.templates), homework.cases.tasks)
            save_report(self.html, pages.report(result))
            click.echo(f"The full report is in {one_line(str(self.html))}", err=True)
        if self.junit:
            from grader.outputs.junit import write_junit

            write_junit(self.junit, result)
        if result.status == "error":
            return 3
        return int(any(e.status not in ("passed", "waiting") for e in result.exercises))

    def watch(self, sandbox: "Sandbox") -> int:
        """Run after each change. The status is that of the last run."""
        from grader.submissions.local import changes

        status = 130
        with suppress(KeyboardInterrupt):
            for _ in changes(self.file, self.outputs):
                if sys.stdout.isatty() and not self.as_json:
                    click.clear()
                try:
                    status = self.run(sandbox)
                except UserError as error:
                    status = 2
                    click.echo(f"grader: {one_line(str(error))}", err=True)
                name = one_line(str(self.file))
                click.echo(f"\n{time.strftime('%X')}  Watching {name}; Ctrl-C stops.", err=True)
        return status
