"""What a submission may use. docs/sandbox.md gives each limit's verdict."""

from typing import Annotated

from msgspec import Meta, Struct

IMPORT_FACTOR = 6
"""An import may take this many times `seconds`."""
PLOT_FACTOR = 12
"""An exercise whose code draws a plot on every case has this many times as long."""
PATIENCE_FACTOR = 6
"""After this many times `seconds` at the top level, only what the exercises need is run."""
GIVE_UP_FACTOR = 24
"""After this many times `seconds` at the top level, the submission goes to review."""
MAX_RESTARTS = 50
"""After this many stopped statements, likewise; after half as many, only what is needed runs."""

MAX_THREADS = 64
MAX_OPEN_FILES = 128
MAX_SCRATCH_FILES = 10_000
MAX_OUTPUT = 4_000
MAX_ANSWER = 2**20
MAX_REPLY = 16 * 2**20


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    """The limits that an assignment can set."""

    seconds: Annotated[float, Meta(gt=0, le=86_400)] = 5
    memory_mb: Annotated[int, Meta(ge=64, le=2**24)] = 1024
    disk_mb: Annotated[int, Meta(ge=1, le=2**24)] = 256
