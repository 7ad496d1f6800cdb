"""The file that a student starts from."""

from collections.abc import Sequence
from textwrap import indent

from grader.cases.record import Task
from grader.submissions.written import PLACEHOLDER, marker


def starter_script(title: str, tasks: Sequence[Task]) -> str:
    parts = [f"# {title}\n# Check your work with: grader check THIS_FILE\n\nimport numpy as np"]
    for task in tasks:
        statement = indent(f"{task.title}\n\n{task.statement}", "# ", lambda _: True)
        code = task.starter or f'{task.name} = r"""\n{PLACEHOLDER}\n"""'
        parts.append(f"{statement}\n{code}".replace("# \n", "#\n"))
    return "\n\n\n".join(parts) + "\n"


def starter_notebook(title: str, tasks: Sequence[Task]) -> str:
    from nbformat import v4, writes

    cells = [v4.new_markdown_cell(f"# {title}"), v4.new_code_cell("import numpy as np")]
    for task in tasks:
        cells.append(v4.new_markdown_cell(f"## {task.title} (`{task.name}`)\n\n{task.statement}"))
        if task.kind == "written":
            cells.append(v4.new_markdown_cell(f"{marker(task.name)}\n\n{PLACEHOLDER}"))
        else:
            cells.append(v4.new_code_cell(task.starter))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))) + "\n"
