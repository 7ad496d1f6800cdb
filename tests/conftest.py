"""Fixtures that run the real command in real processes."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Keep the tests out of the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("GRADER_COURSE", raising=False)
        yield


@pytest.fixture(scope="session")
def cli():
    """Run `grader` with these arguments, and insist on the exit status if one is given."""

    def run(*arguments, status=None, cwd=None, env=None):
        done = subprocess.run(
            [sys.executable, "-P", "-m", "grader", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=cwd,
            env=os.environ | (env or {}),
            timeout=500,
            check=False,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def write():
    """Write files below a folder: text is dedented, and a list becomes a notebook's code cells."""

    def write(folder, files):
        for name, content in files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, list):
                cells = [
                    cell
                    if isinstance(cell, dict)
                    else {"cell_type": "code", "source": dedent(cell)}
                    for cell in content
                ]
                content = json.dumps(
                    {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
                )
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return Path(folder)

    return write


@pytest.fixture(scope="session")
def grades():
    """The rows of an output folder's grades.csv, by student."""

    def read(folder):
        with Path(folder, "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    return read
