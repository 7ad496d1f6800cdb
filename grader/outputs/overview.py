"""The figures and rankings of the class page, which do not depend on the order of grading."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from grader.results.summary import ExerciseSummary, Row, Summary

BINS = 10
MAX_LISTED = 40
MAX_EXAMPLES = 4


@dataclass(frozen=True)
class Item:
    """Some students who have something in common. Their rows in the table carry the `tag`."""

    tag: str
    text: str
    count: int
    examples: list[Row]
    exercise: ExerciseSummary | None


class Overview:
    """Each ranking keeps its `MAX_LISTED` largest items; `unlisted` counts the others."""

    def __init__(self, summary: Summary) -> None:
        self.rows = sorted(summary.rows, key=lambda row: row.student)
        self.statuses = Counter(row.status for row in self.rows)
        self.tags: defaultdict[str, list[str]] = defaultdict(list)
        self.unlisted: dict[str, int] = {}

        self.scores = sorted(
            [row.score for row in self.rows if row.score is not None] + summary.provisional
        )
        self.most = max((row.max for row in self.rows), default=0)
        count = len(self.scores)
        self.median = (self.scores[count // 2] + self.scores[~(count // 2)]) / 2 if count else None
        self.mean = sum(self.scores) / count if count else None
        tenths = Counter(
            min(BINS - 1, int(BINS * score / (self.most or 1) + 1e-9)) for score in self.scores
        )
        self.histogram = [tenths[i] for i in range(BINS)]

        self.problems = self._ranked(
            "problem", [(reason, rows, None) for reason, rows in summary.problems.items()]
        )
        groups = [
            (e, e.groups[key]) for e in summary.exercises.values() for key in sorted(e.groups)
        ]
        self.mistakes = self._ranked(
            "mistake", [(g.text, g.rows, e) for e, g in groups if g.is_known]
        )
        self.unexplained = self._ranked(
            "unexplained", [(g.text, g.rows, e) for e, g in groups if not g.is_known]
        )

    def _ranked(
        self, kind: str, groups: list[tuple[str, list[Row], ExerciseSummary | None]]
    ) -> list[Item]:
        groups.sort(key=lambda group: (-len(group[1]), group[0]))
        self.unlisted[kind] = len(groups[MAX_LISTED:])
        items = []
        for rank, (text, rows, exercise) in enumerate(groups[:MAX_LISTED]):
            tag = f"{kind[0]}{rank}"
            for row in rows:
                self.tags[row.student].append(tag)
            examples = sorted(rows, key=lambda row: row.student)[:MAX_EXAMPLES]
            items.append(Item(tag, text, len(rows), examples, exercise))
        return items
