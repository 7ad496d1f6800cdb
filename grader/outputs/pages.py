"""Reports and the class page, from the course's Jinja templates."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2

from grader.cases.record import Task
from grader.outputs.text import points, printable
from grader.results.record import Result
from grader.results.summary import Summary


def read_templates(folders: Sequence[Path]) -> dict[str, str]:
    """Every template by name. An earlier folder's replaces a later one's."""
    return {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8-sig")
        for folder in reversed(folders)
        for path in sorted(folder.rglob("*.jinja"))
    }


class Pages:
    """Renders results. Templates come as text, so that a worker needs no course on its disk."""

    def __init__(self, templates: Mapping[str, str], tasks: Sequence[Task]) -> None:
        self._jinja = jinja2.Environment(
            loader=jinja2.DictLoader(templates),
            autoescape=jinja2.select_autoescape(["html.jinja"]),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.filters.update(points=points)
        self._tasks = {task.name: task for task in tasks}

    def report(self, result: Result, kind: str = "html") -> str:
        """One student's report: "html" or "txt"."""
        return self.render(f"report.{kind}", result=result, tasks=self._tasks)

    def class_page(self, summary: Summary) -> str:
        return self.render("class.html", summary=summary)

    def render(self, name: str, **values: object) -> str:
        return printable(self._jinja.get_template(f"{name}.jinja").render(values))
