"""Models of what each LMS does with an upload. They share no code with the grader.

Each importer returns what it would store, by student. None stands for an erased grade.
"""

import csv
import io
import re


def table(text, delimiter):
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True))
    assert len({len(row) for row in rows}) == 1
    return rows


def canvas(content, assignment="77120"):
    text = content.decode("utf-8-sig")
    first = text.splitlines()[0]
    header, *rows = table(text, ";" if first.count(";") > first.count(",") else ",")
    assert header[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    (column,) = [i for i, title in enumerate(header) if title.endswith(f"({assignment})")]
    grades = {}
    for row in rows:
        if "Points Possible" not in row[0]:
            *whole, last = re.split("[.,]", row[column])
            grades[row[1]] = float(f"{''.join(whole)}.{last}" if whole else last) if last else None
    return grades


def canvas_feedback(files):
    """The text by user and attachment."""
    comments = {}
    for name, text in files.items():
        tokens = name.split("_")
        assert not tokens[-1].startswith("link")
        numbers = [token for token in tokens if token.isdigit()]
        user, attachment = tokens[1:3] if tokens[0] == "anon" else numbers[:2]
        comments[user, attachment] = text
    return comments


MOODLE_ENGLISH = ("Identifier", "Grade", "Last modified (grade)", "Feedback comments")


def moodle(content, delimiter=",", encoding="utf-8-sig", words=MOODLE_ENGLISH, prefix=12):
    """Grade and comment by participant. A decimal comma ends a number, as it does in English."""
    header, *rows = table(content.decode(encoding), delimiter)
    key, grade, _, comment = map(header.index, words)
    stored = {}
    for row in rows:
        value = float(row[grade].partition(",")[0])
        assert 0 <= value <= float(row[grade + 1].replace(",", "."))
        stored[row[key].encode()[prefix:].decode()] = value, row[comment]
    return stored


def moodle_feedback(files):
    stored = {}
    for path, text in files.items():
        _, number, kind, plugin, *_ = path.partition("/")[0].split("_", 4)
        assert (kind, plugin) == ("assignsubmission", "file")
        stored[number] = text
    return stored


def blackboard(content, column="550912", key="Username"):
    """Grade, notes and feedback by username."""
    is_wide = content.startswith(b"\xff\xfe")
    text = content.decode("utf-16" if is_wide else "utf-8-sig")
    assert all(line.startswith('"') and line.endswith('"') for line in text.splitlines())
    header, *rows = table(text, "\t" if is_wide else ",")
    (title,) = [title for title in header if title.endswith(f"|{column}")]
    records = [dict(zip(header, row, strict=True)) for row in rows]
    return {
        r[key]: (float(r[title]), r.get("Grading Notes"), r.get("Feedback to Learner"))
        for r in records
    }


def brightspace(content, item="Lab 3", delimiter=",", encoding="utf-8-sig"):
    header, *rows = table(content.decode(encoding), delimiter)
    assert (header[0], header[-1]) == ("OrgDefinedId", "End-of-Line Indicator")
    assert all(row[-1] == "#" for row in rows)
    (column,) = [i for i, title in enumerate(header) if title.startswith(f"{item} Points Grade")]
    return {row[0].lstrip("#"): float(row[column]) if row[column] else None for row in rows}


def brightspace_feedback(files):
    return {re.match(r"(\d+)-\d+ - [^/]+/", path)[1]: text for path, text in files.items()}
