"""A progress bar, for work that turns out to be long and has a terminal to show it."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import TypeVar

T = TypeVar("T")
QUIET_SECONDS = 0.3


def progress(
    items: Iterable[T], length: int, label: str, position: Callable[[], int] | None = None
) -> Iterator[T]:
    """The items. `position` says how much is done, where that is more than the items so far."""
    bar, start = None, time.monotonic()
    with ExitStack() as stack:
        for done, item in enumerate(items, 1):
            yield item
            done = position() if position else done
            is_long = done < length and time.monotonic() - start > QUIET_SECONDS
            if bar is None and is_long and sys.stderr.isatty():
                from click import progressbar

                shown = progressbar(length=length, label=label, show_pos=True, file=sys.stderr)
                bar = stack.enter_context(shown)
            if bar is not None:
                bar.update(done - bar.pos)
        if bar is not None:
            bar.update(length - bar.pos)
