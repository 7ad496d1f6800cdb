"""One job on a platform: `python -m grader.hosted.job PLATFORM FOLDER TIMEOUT`."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from time import monotonic

from grader.cases.record import read_cases
from grader.files import write_atomically
from grader.hosted.base import PUBLIC_FILE, SECRET_FILE, Platform, find_platform
from grader.marking import Marker
from grader.parallel import in_parallel
from grader.results.record import Result
from grader.sandbox.launch import CannotConfine, Mode
from grader.sandbox.pool import Sandbox
from grader.submissions.entries import list_entries
from grader.submissions.handin import HandIn, Submission, read

MODES: tuple[Mode, ...] = ("landlock", "user")
PUBLIC_SHARE, WHOLE_SHARE = 0.35, 0.85
"""The parts of the platform's timeout by which the first run, and both, must have ended."""


def run_job(platform: Platform, folder: Path, timeout: float) -> None:
    start = monotonic()
    with _closed(folder):
        # The public run is first, so that nothing of the secret one can be left for it to show.
        public = _mark(platform, folder, PUBLIC_FILE, start + PUBLIC_SHARE * timeout)
        secret = _mark(platform, folder, SECRET_FILE, start + WHOLE_SHARE * timeout)
        write_atomically(folder / platform.result, platform.report(public, secret))


@contextmanager
def _closed(folder: Path) -> Iterator[None]:
    """Shut other users out. Without Landlock, this is what guards the cases and the result."""
    mode = folder.stat().st_mode
    if os.geteuid() != 0:
        yield
        return
    folder.chmod(0o700)
    try:
        yield
    finally:
        folder.chmod(mode)


def _mark(platform: Platform, folder: Path, cases: str, deadline: float) -> Result:
    """Mark in another process, so that running out of time or memory still leaves a result."""
    marker = Marker(read_cases(folder / platform.package / cases))
    station = partial(_station, marker, platform, folder, deadline)
    try:
        [(_, result)] = in_parallel(station, [folder / platform.hand_in], 1)
    except Exception as error:
        return marker.unmarked(Submission(""), "error", f"The grader failed: {error}")
    if result is not None:
        return result
    reason = "The platform has too little time for this work."
    if monotonic() < deadline:
        reason = "The grading process died, perhaps for lack of memory."
    return marker.unmarked(Submission(""), "review", reason)


@contextmanager
def _station(
    marker: Marker, platform: Platform, folder: Path, deadline: float
) -> Iterator[Callable[[Path], Result]]:
    def mark(hand_in: Path) -> Result:
        try:
            print(f"Confinement: {sandbox.mode()}.", flush=True)
        except CannotConfine as error:
            reason = f"Nothing was run, since this machine cannot confine code: {error.args[0]}."
            return marker.unmarked(Submission(""), "error", reason)
        files = {e.path: e for e in list_entries(hand_in) if e.path not in platform.own_files}
        return marker.mark(read(HandIn("", files=files)), sandbox)

    # The alarm ends this process wherever it is, and the sandbox then ends its own.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_REAL, max(deadline - monotonic(), 0.001))
    with Sandbox(MODES, [folder], once=True) as sandbox:
        yield mark


if __name__ == "__main__":
    run_job(find_platform(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
