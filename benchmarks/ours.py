"""Time `grader` through its command line, start-up included, and confirm what it decided."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from benchmarks.classes import ASSIGNMENT, Verdicts
from benchmarks.measure import Run, confirm, run

GRADER = Path(sys.executable).with_name("grader")


def command(*arguments: str | Path, work: Path, watch_memory: bool = False) -> Run:
    """Run `grader` with its cache under `work`, so that a new `work` gives a first run."""
    return run(
        GRADER,
        *arguments,
        cwd=work,
        env={"GRADER_CACHE": str(work / "cache")},
        statuses=(0, 1) if arguments[0] in ("check", "grade") else (0,),
        watch_memory=watch_memory,
    )


def grade(notebooks: Path, deserved: Verdicts, work: Path, watch_memory: bool = False) -> Run:
    """Grade a class into a folder under `work`."""
    out = work / "graded"
    timed = command("grade", ASSIGNMENT, notebooks, "-o", out, work=work, watch_memory=watch_memory)
    if not (out / "grades.csv").exists():
        raise click.ClickException(f"grader grade wrote no grades:\n{timed.stderr}")
    results = [json.loads(path.read_bytes()) for path in out.glob("results/*.json")]
    confirm("grader grade", {result["student"]: passes(result) for result in results}, deserved)
    rows = (out / "grades.csv").read_bytes().splitlines()[1:]
    reports = list(out.glob("feedback/*.html"))
    if not len(rows) == len(reports) == len(deserved):
        raise click.ClickException(
            f"{len(deserved)} notebooks gave {len(rows)} grades and {len(reports)} reports."
        )
    return timed


def check(notebook: Path, deserved: Verdicts, work: Path) -> Run:
    """Self-check one notebook."""
    timed = command("check", notebook, "-a", ASSIGNMENT, "--json", work=work)
    if not timed.stdout:
        raise click.ClickException(f"grader check printed no result:\n{timed.stderr}")
    confirm("grader check", {notebook.stem: passes(json.loads(timed.stdout))}, deserved)
    return timed


def passes(result: dict[str, Any]) -> dict[str, bool]:
    """An exercise without a score has no verdict, and is left out."""
    scored = [exercise for exercise in result["exercises"] if exercise["score"] is not None]
    return {exercise["name"]: exercise["score"] == exercise["max"] for exercise in scored}
