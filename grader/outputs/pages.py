"""Reports and the class page, from the course's Jinja templates."""

import hashlib
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup

from grader.cases.record import Task
from grader.errors import UserError
from grader.outputs import feedback, figure
from grader.outputs.overview import Overview
from grader.outputs.prose import inline, markdown
from grader.outputs.text import points, printable
from grader.results.record import Result
from grader.results.summary import Summary

REPORTS = {"html": "report.html", "txt": "report.txt", "fragment": "report.fragment.html"}


def sha256(script: str) -> str:
    """The name by which a content security policy allows one script."""
    return b64encode(hashlib.sha256(script.encode()).digest()).decode()


FILTERS: list[Callable[..., object]] = [
    points,
    inline,
    markdown,
    sha256,
    feedback.by_urgency,
    feedback.differences,
    feedback.earned,
    feedback.findings,
    feedback.is_unmarked,
    feedback.marked_lines,
    feedback.remark,
    feedback.status_words,
    figure.chart,
    figure.heat_maps,
]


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
            finalize=_harmless,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.filters.update({function.__name__: function for function in FILTERS})
        self._tasks = {task.name: task for task in tasks}

    def report(self, result: Result, kind: str = "html") -> str:
        """One student's report: "html", "txt", or a "fragment" of HTML for a notebook."""
        return self.render(REPORTS[kind], result=result, tasks=self._tasks)

    def class_page(self, summary: Summary) -> str:
        return self.render("class.html", summary=summary, overview=Overview(summary))

    def render(self, name: str, **values: object) -> str:
        """A course may bring its own templates, so a faulty one is the user's error."""
        file = f"{name}.jinja"
        try:
            return self._jinja.get_template(file).render(values)
        except jinja2.TemplateSyntaxError as error:
            fault = f"{error.name}, line {error.lineno}: {error.message}"
        except jinja2.TemplateNotFound as error:
            fault = f"there is no template '{error.name}'."
        except jinja2.TemplateError as error:
            fault = str(error)
        except RecursionError:
            fault = "a template cannot extend or include itself."
        raise UserError(f"The template '{file}' failed: {fault}")


def _harmless(value: object) -> object:
    """Applied to all that a template prints, except `Markup`, whose maker has seen to it."""
    if isinstance(value, Markup):
        return value
    text = str(value)
    return text if text.isprintable() else printable(text)
