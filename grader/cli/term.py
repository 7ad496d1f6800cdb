"""Before and after grading: `new`, `replay` and `scripts`."""

from pathlib import Path

import click

from grader.cli import options
from grader.outputs.text import one_line, points


@click.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
def new(folder: Path) -> None:
    """Make a course of your own, with a working example. No file is ever overwritten."""
    from grader.term.new import new_course

    for path in new_course(folder):
        click.echo(f"Wrote {path}")
    click.echo(f"\nNext, in {folder}: grader verify")


@click.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.argument("student")
@click.argument("submissions", type=options.PATH)
@click.option(
    "--no-sandbox", is_flag=True, help="Let the hand-in run unconfined, with all of your rights."
)
def replay(folder: Path, student: str, submissions: Path, no_sandbox: bool) -> int:
    """Grade one student again on the cases kept in DIR, and compare with the record.

    SUBMISSIONS is the class's hand-ins, or one script or notebook. Nothing is changed. The exit
    status is 1 if the hand-in or its result differs from the record.
    """
    from grader.outputs.terminal import terminal_report
    from grader.sandbox.launch import STRICT, UNCONFINED
    from grader.term import replay

    done = replay.replay(folder, student, submissions, UNCONFINED if no_sandbox else STRICT)
    findings = dict(done.findings())
    click.echo(terminal_report(done.result) + "\n")
    for subject, difference in findings.items():
        verdict = f"DIFFERENT: {difference}" if difference else "the same as recorded"
        click.echo(f"{subject + ':':9}{one_line(verdict)}")
    grade = points(done.recorded.score) or "blank"
    click.echo(f"The recorded grade, with any marks, overrides and late penalty, is {grade}.")
    return int(bool(findings["Hand-in"] or findings["Result"]))


@click.command()
@click.argument("submissions", type=options.PATH)
@options.output("DIR", "A new folder.")
def scripts(submissions: Path, output: Path) -> int:
    """Export each student's code as one plain script, for a similarity checker."""
    from grader.term.scripts import export_scripts

    written, left_out = export_scripts(submissions, output)
    click.echo(f"Wrote {written} script{'s' * (written != 1)} to {output}.")
    for sentence in left_out:
        click.echo(f"Left out: {one_line(sentence)}")
    return int(bool(left_out))
