"""The sample class, graded once, and a real browser to read its pages."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from grader.cases.record import Task
from grader.outputs.pages import Pages, read_templates

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def graded(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample") / "graded"
    examples = ROOT / "examples"
    cli("grade", examples / "sample.toml", examples / "class", "-o", folder, "--seed", 1, status=1)
    return folder


@pytest.fixture(scope="session")
def pages():
    """Pages for the function `f` and the written question `proof`."""
    tasks = [
        Task(name=name, title=name, statement="Find $x^2$.", topic="", kind=kind, points=4)
        for name, kind in [("f", "function"), ("proof", "written")]
    ]
    return Pages(read_templates([ROOT / "templates"]), tasks)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a file or some HTML. The test fails if the page fetches anything or logs an error."""
    contexts, faults = [], []

    def visit(source, width=1000, **options):
        if isinstance(source, str):
            source, text = tmp_path / f"page{len(contexts)}.html", source
            source.write_text(text, encoding="utf-8")
        context = browser.new_context(
            viewport={"width": width, "height": 800}, offline=True, **options
        )
        contexts.append(context)
        page = context.new_page()
        page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.goto(source.as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
