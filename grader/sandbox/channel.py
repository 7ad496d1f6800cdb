"""The one file that a worker and the grader share: a job goes in, and frames come out.

    counts: frames, bytes of frames, bytes of job, bytes of output | output | frames ... | job

The worker maps the file, so a reply costs it no system call and cannot outgrow the file. The
grader reads it as bytes that anyone may have written.
"""

import mmap
import struct

from grader.machine import memory_file
from grader.sandbox.limits import MAX_OUTPUT, MAX_REPLY

COUNTS = struct.Struct("<IIII")
PROGRESS = struct.Struct("<II")
LENGTH = struct.Struct("<I")
FRAMES_AT = COUNTS.size + MAX_OUTPUT
JOB_AT = FRAMES_AT + MAX_REPLY


class Channel:
    """The grader's end."""

    def __init__(self) -> None:
        # Kept in memory where that is possible, so that a full disk cannot crash a worker.
        self.file = memory_file()

    def offer(self, job: bytes) -> None:
        """Erase all that the last worker left, and lay out a job for the next."""
        self.file.truncate(0)
        for offset, content in ((0, COUNTS.pack(0, 0, len(job), 0)), (JOB_AT, job)):
            self.file.seek(offset)
            self.file.write(content)

    def progress(self) -> int:
        """How many frames the worker claims to have written."""
        return self._counts()[0]

    def frames(self, most: int) -> list[bytes]:
        return split_frames(self._read(FRAMES_AT, min(self._counts()[1], MAX_REPLY)), most)

    def output(self) -> str:
        """The start of what the student's code printed."""
        size = self._counts()[3]
        text = self._read(COUNTS.size, min(size, MAX_OUTPUT)).decode(errors="replace")
        return text + "\n[cut short]" if size > MAX_OUTPUT else text

    def _counts(self) -> tuple[int, ...]:
        return COUNTS.unpack(self._read(0, COUNTS.size).ljust(COUNTS.size, b"\0"))

    def _read(self, offset: int, size: int) -> bytes:
        self.file.seek(offset)
        return self.file.read(size) or b""


def split_frames(data: bytes, most: int) -> list[bytes]:
    """The whole frames at the start of `data`."""
    frames: list[bytes] = []
    start, size = LENGTH.size, len(data)
    while start <= size and len(frames) < most:
        end = start + LENGTH.unpack_from(data, start - LENGTH.size)[0]
        if end > size:
            break
        frames.append(data[start:end])
        start = end + LENGTH.size
    return frames


class Reply:
    """The worker's end."""

    def __init__(self, descriptor: int) -> None:
        self._memory = mmap.mmap(descriptor, 0)
        self._count = self._size = 0
        self.printed = 0

    def job(self) -> bytes:
        return self._memory[JOB_AT : JOB_AT + COUNTS.unpack_from(self._memory)[2]]

    def send(self, frame: bytes) -> bool:
        """False if there is no room for it."""
        start, size = self._size, self._size + LENGTH.size + len(frame)
        if size > MAX_REPLY:
            return False
        self._memory[FRAMES_AT + start : FRAMES_AT + size] = LENGTH.pack(len(frame)) + frame
        self._count, self._size = self._count + 1, size
        # One copy: pack_into would clear the counts first, and may be killed in between.
        self._memory[: PROGRESS.size] = PROGRESS.pack(self._count, size)
        return True

    def print(self, content: bytes) -> None:
        if self.printed <= MAX_OUTPUT:
            kept = content[: MAX_OUTPUT - self.printed]
            start = COUNTS.size + self.printed
            self._memory[start : start + len(kept)] = kept
            size = min(self.printed + len(content), MAX_OUTPUT + 1)
            LENGTH.pack_into(self._memory, COUNTS.size - LENGTH.size, size)
        self.printed += len(content)
