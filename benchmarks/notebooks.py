"""Write notebooks with the standard library alone, which is far quicker than validating them."""

import json
from typing import Any

Cell = dict[str, Any]


def notebook_text(cells: list[Cell]) -> str:
    """A notebook as Jupyter saves it."""
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {
        "cells": [cell | {"id": f"cell-{place}"} for place, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1)


def markdown_cell(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source.splitlines(keepends=True)}


def code_cell(source: str, **metadata: object) -> Cell:
    unrun: Cell = {"cell_type": "code", "execution_count": None, "outputs": []}
    return unrun | {"metadata": metadata, "source": source.splitlines(keepends=True)}
