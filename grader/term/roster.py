"""Which student a spreadsheet's cell means, after whatever the spreadsheet did to it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from grader.errors import nearest
from grader.outputs.text import spreadsheet_text
from grader.submissions.handin import HandIn

ROUNDED = re.compile(r"(?i)\d(?:[.,](\d+))?e\+\d\d")


class Roster:
    def __init__(self, hand_ins: Sequence[HandIn]) -> None:
        self._by_key = defaultdict(list)
        for hand_in in hand_ins:
            self._by_key[_key(spreadsheet_text(hand_in.student))].append(hand_in.student)
        self._by_name = {h.name: h.student for h in hand_ins} | {
            h.student: h.student for h in hand_ins
        }

    def candidates(self, cell: str) -> list[str]:
        """The ids that may have become this cell. Long numbers are saved like 1.23457E+11."""
        found = self._by_key.get(_key(cell), [])
        if cell in found and not (cell.isdecimal() and cell == _key(cell)):
            return [cell]
        if not found and (match := ROUNDED.fullmatch(cell)):
            value, digits = float(cell.replace(",", ".")), len(match[1] or "")
            numbers = (s for students in self._by_key.values() for s in students if s.isdecimal())
            return [s for s in numbers if float(f"{float(s):.{digits}e}") == value]
        if not found and "\ufffd" in cell:
            pattern = re.compile(re.escape(_key(cell)).replace("\ufffd", "[^\0-\x7f]"))
            return [s for key, ids in self._by_key.items() if pattern.fullmatch(key) for s in ids]
        return found

    def meant(self, cell: str) -> str | None:
        """The student whose id or name a slip of the hand may have turned into this cell."""
        match = nearest(cell, self._by_name, 0.75)
        return self._by_name[match] if match else None


def _key(cell: str) -> str:
    """A spreadsheet drops leading zeros, and the apostrophe that guards against formulas."""
    cell = unicodedata.normalize("NFKC", cell).removeprefix("'").strip().casefold()
    return cell.lstrip("0") or "0" if cell.isdecimal() else cell
