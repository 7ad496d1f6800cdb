"""`grader doctor`."""

import click


@click.command()
def doctor() -> int:
    """Find out what confinement this machine gives, by trying it."""
    from grader.sandbox.launch import STRICT, CannotConfine
    from grader.sandbox.probes import try_promises

    broken = 0
    try:
        for promise, is_kept in try_promises(STRICT):
            word = click.style("kept  ", fg="green") if is_kept else click.style("BROKEN", fg="red")
            click.echo(f"{word}  Student code cannot {promise}")
            broken += not is_kept
    except CannotConfine as error:
        click.echo(f"{error} `grader check` works all the same.")
        return 1
    click.echo("Do not grade on this machine." if broken else "This machine can grade safely.")
    return int(broken > 0)
