"""The `grader` command. Each command is thin, and imports what it needs only when it is run."""

import io
import os
import sys
from importlib import import_module
from pkgutil import iter_modules

import click

from grader import __version__
from grader.errors import UserError
from grader.outputs.text import one_line


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="property-grader")
def commands() -> None:
    """Check mathematical programming homework, and say what went wrong and why.

    \b
    Students:     grader start ridge -o hw.ipynb, and then grader check hw.ipynb
    Instructors:  grader grade regularization hand-ins.zip -o graded

    ASSIGNMENT is an assignment's name, its TOML file, or exercise names joined by commas.

    Exit status: 0 all is well; 1 a check failed, or something needs the instructor; 2 a wrong
    call or unusable input; 3 a fault of the grader's.
    """


# Every command in this package's modules is a command of `grader`.
for module in iter_modules(__path__):
    for member in vars(import_module(f"{__name__}.{module.name}")).values():
        if isinstance(member, click.Command):
            commands.add_command(member)


def main() -> None:
    if sys.getfilesystemencoding() != "utf-8":
        # Students' names must be usable as file names, whatever the locale.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # The matrices are tiny, and processes that have threads should not fork.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        colour = False if os.environ.get("NO_COLOR") else None
        sys.exit(commands.main(prog_name="grader", standalone_mode=False, color=colour))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.UsageError as error:
        _fail(2, error.format_message())
    except UserError as error:
        _fail(2, str(error))
    except click.Abort:
        _fail(130, "Stopped. The same command carries on from here.")
    except OSError as error:
        _fail(
            2, f"{error.strerror or error}" + (f": '{error.filename}'." if error.filename else ".")
        )
    except Exception:
        import traceback

        traceback.print_exc()
        _fail(3, "This is a fault in property-grader, not in anyone's work.")


def _fail(status: int, message: str) -> None:
    click.echo(f"grader: {one_line(message)}", err=True)
    sys.exit(status)
