"""A worker's scratch folder, whatever has been done to it."""

import errno
import os
from collections.abc import Mapping
from itertools import count

from grader.errors import Unreadable
from grader.sandbox.limits import MAX_SCRATCH_FILES

FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def refill(folder: str, files: Mapping[str, bytes]) -> None:
    """Leave nothing in the folder but these files."""
    empty(folder)
    for name, content in files.items():
        path = os.path.join(folder, name)
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "wb") as file:
                file.write(content)
        except (OSError, ValueError) as error:
            if getattr(error, "errno", None) in FULL:
                raise
            raise Unreadable(f"'{name[:200]}' is not a usable file name.") from error


def empty(folder: str) -> None:
    """Delete all that is in a folder. Inner folders are moved up, so no depth is too great."""
    numbers = count()
    while items := list(os.scandir(folder)):
        for item in items:
            if not item.is_dir(follow_symlinks=False):
                os.unlink(item.path)
                continue
            os.chmod(item.path, 0o700)
            for inner in list(os.scandir(item.path)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner.path, 0o700)
                    names = (os.path.join(folder, str(number)) for number in numbers)
                    os.rename(inner.path, next(n for n in names if not os.path.lexists(n)))
                else:
                    os.unlink(inner.path)
            os.rmdir(item.path)


def is_overfull(folder: str, limit: int) -> bool:
    """Whether a folder holds more than `limit` bytes or too many files, or cannot be measured."""
    size = entries = 0
    pending = [folder]
    while pending:
        try:
            with os.scandir(pending.pop()) as items:
                for item in items:
                    entries += 1
                    if item.is_dir(follow_symlinks=False):
                        pending.append(item.path)
                    else:
                        size += item.stat(follow_symlinks=False).st_size
                    if size > limit or entries > MAX_SCRATCH_FILES:
                        return True
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            return error.errno != errno.EMFILE
    return False
