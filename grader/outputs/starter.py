"""The file that a student starts from."""

import json
from textwrap import indent

from grader.catalogue import Homework
from grader.outputs.pages import Pages, read_templates
from grader.outputs.readable import readable
from grader.submissions.written import PLACEHOLDER, marker


def starter_script(homework: Homework) -> str:
    parts = [_part(homework, "script.py")]
    for task in homework.cases.tasks:
        statement = indent(readable(f"{task.title}\n\n{task.statement}"), "# ", lambda _: True)
        code = task.starter or f'{task.name} = r"""\n{PLACEHOLDER}\n"""'
        parts.append(statement.replace("# \n", "#\n") + f"\n{code}")
    return "\n\n\n".join(parts) + "\n"


def starter_notebook(homework: Homework) -> str:
    """A notebook in format 4.5. Importing nbformat would take longer than all the rest."""
    cells = [("markdown", _part(homework, "opening.md")), ("code", _part(homework, "setup.py"))]
    for task in homework.cases.tasks:
        cells.append(("markdown", f"## {task.title} (`{task.name}`)\n\n{task.statement}"))
        if task.kind == "written":
            cells.append(("markdown", f"{marker(task.name)}\n\n{PLACEHOLDER}"))
        else:
            subject = f'"{task.name}"' if task.kind == "variable" else task.name
            cells += [("code", task.starter), ("code", f"grader.check({subject})")]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": [_cell(number, *cell) for number, cell in enumerate(cells, 1)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


STARTERS = {".ipynb": starter_notebook, ".py": starter_script}


def _part(homework: Homework, name: str) -> str:
    pages = Pages(read_templates(homework.templates), [])
    title = " ".join(homework.cases.assignment.title.split())
    return pages.render(f"starter/{name}", title=title).strip()


def _cell(number: int, kind: str, source: str) -> dict[str, object]:
    unrun: dict[str, object] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    lines = source.splitlines(keepends=True)
    return {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, **unrun, "source": lines}
