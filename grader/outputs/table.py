"""grades.csv."""

import csv
import io
from collections.abc import Iterable, Sequence

from grader.outputs.text import points, spreadsheet_text
from grader.results.summary import Row


def grades_csv(names: Sequence[str], rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["student", "name", "status", *names, "total", "max"])
    for row in rows:
        who = map(spreadsheet_text, (row.student, row.name))
        table.writerow([*who, row.status, *map(points, (*row.scores, row.score, row.max))])
    return text.getvalue().encode()
