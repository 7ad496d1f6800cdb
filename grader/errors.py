"""The errors that reach a user as one clear line."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class UserError(Exception):
    """A wrong call or unusable input. Commands print it and exit with status 2."""


class Unreadable(Exception):
    """One student's hand-in cannot be graded as it is. It goes to review with this reason."""


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that `name` was probably meant to be."""
    folded = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(name.casefold(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence to append to an error about `name`, or nothing."""
    match = nearest(name, known)
    return f" Did you mean '{match}'?" if match else ""


def existing(path: Path) -> Path:
    """Return the path, or raise an error that suggests its nearest neighbour."""
    if path.exists():
        return path
    match = path.parent.is_dir() and nearest(path.name, (p.name for p in path.parent.iterdir()))
    hint = f" Did you mean '{path.parent / match}'?" if match else ""
    raise UserError(f"There is no file or folder '{path}'.{hint}")
