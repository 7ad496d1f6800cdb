"""The checks as tests. pytest loads this in every project, so it imports nothing until asked."""

from __future__ import annotations

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("property-grader")
    group.addoption(
        "--grader",
        action="store_true",
        help="Treat the files named on the command line as homework, and their checks as tests.",
    )
    group.addoption("--grader-assignment", metavar="ASSIGNMENT", help="As `grader check -a`.")
    parser.addini("grader_files", "Homework files, or patterns, whose checks are tests.", "args")
    parser.addini("grader_assignment", "As `grader check -a`.")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("grader") or config.getini("grader_files"):
        config.pluginmanager.register(_HomeworkFinder())


class _HomeworkFinder:
    # A wrapper can replace pytest's own collector, which would import the file outside the
    # sandbox. This older form of wrapper is one that every version of pytest can load.
    @pytest.hookimpl(hookwrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, Any, None]:
        outcome = yield
        is_named = parent.config.getoption("grader") and parent.session.isinitpath(file_path)
        if is_named or any(map(file_path.match, parent.config.getini("grader_files"))):
            from grader.outputs.tests import HomeworkFile

            outcome.force_result([HomeworkFile.from_parent(parent, path=file_path)])
