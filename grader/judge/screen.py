"""Compare a whole series of encoded answers with known ones at once, without decoding them.

Two arrays of one shape and type are encoded alike but for their entries, so the entries of a
hundred answers can be picked out of the bytes and compared in one operation.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from grader.judge.forms import part_of
from grader.values import encode

ALL_BITS = np.int64(-1).view(np.float64)


class Screen:
    def __init__(self, known: Sequence[Any], tolerances: Sequence[Any]) -> None:
        def encoded(entries: Callable[[Any], Any]) -> Any:
            filled = (_filled(*pair, entries) for pair in zip(known, tolerances, strict=True))
            return np.frombuffer(b"".join(map(encode, filled)), np.uint8)

        self._frames = list(map(encode, known))
        self._bytes = np.frombuffer(b"".join(self._frames), np.uint8)
        self._is_entry = encoded(lambda _: 0.0) != encoded(lambda _: ALL_BITS)
        self._entries = self._bytes[self._is_entry].view(np.float64)
        self._allowed = encoded(lambda tolerance: tolerance)[self._is_entry].view(np.float64)
        self._case_of_byte = np.repeat(np.arange(len(known)), list(map(len, self._frames)))
        self._case_of_entry = self._case_of_byte[self._is_entry][::8]
        self._not_finite = self._case_of_entry[~np.isfinite(self._entries)]

    def compare(self, frames: Sequence[bytes]) -> list[bool | None]:
        """For each frame, whether it is within tolerance; None if only decoding it can tell."""
        pairs = zip(frames, self._frames, strict=True)
        aligned = [got if len(got) == len(known) else b"\xc1" * len(known) for got, known in pairs]
        got = np.frombuffer(b"".join(aligned), np.uint8)
        verdicts = np.full(len(frames), True, dtype=object)
        is_close = abs(got[self._is_entry].view(np.float64) - self._entries) <= self._allowed
        verdicts[self._case_of_entry[~is_close]] = False
        verdicts[self._case_of_byte[(got != self._bytes) & ~self._is_entry]] = None
        verdicts[self._not_finite] = None
        listed: list[bool | None] = verdicts.tolist()
        return listed


def _filled(value: Any, tolerance: Any, entries: Callable[[Any], Any]) -> Any:
    """The value with other entries in its arrays of floats."""
    if isinstance(value, np.ndarray) and value.dtype == np.float64:
        return np.full(value.shape, entries(tolerance), dtype=np.float64)
    if isinstance(value, list | tuple):
        return type(value)(_filled(v, part_of(tolerance, i), entries) for i, v in enumerate(value))
    return value
