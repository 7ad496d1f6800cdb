"""The tutorial's files and commands, and the manual's example, run as they are printed."""

import json
import re
import shlex
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"))


def test_the_tutorial(tmp_path, cli):
    folder = tmp_path
    for language, text in blocks("own-course.md"):
        if language != "sh":
            path = folder / re.match(r"# ([\w./-]+)", text)[1]
            path.parent.mkdir(exist_ok=True)
            with path.open("a", encoding="utf-8") as file:
                file.write(text)
            continue
        for line in text.splitlines():
            command, *arguments = shlex.split(line, comments=True)
            if command == "cd":
                folder /= arguments[0]
            else:
                cli(*arguments, cwd=folder, status=int("exit status 1" in line))
    code, written = json.loads((tmp_path / "graded/results/sample.json").read_bytes())["exercises"]
    assert (code["score"], code["mistake"], written["status"]) == (2, "whole_ends", "waiting")


def test_the_manuals_example_and_the_new_course_verify(tmp_path, cli):
    cli("new", tmp_path, status=0)
    (tmp_path / "exercises/variance.py").write_text(blocks("exercises.md")[0][1], encoding="utf-8")
    assert "3 of 3 exercises verified" in cli("verify", "-j1", cwd=tmp_path, status=0).stdout

    edited = tmp_path / "exercises/homework1.toml"
    edited.write_text("# mine")
    assert "exists already" in cli("new", tmp_path, status=2).stderr
    assert edited.read_text() == "# mine"
