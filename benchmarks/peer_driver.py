"""Drive nbgrader or otter-grader through its Python API.

This runs in the peer's own environment, where the grader and its libraries are absent:

    python -m benchmarks.peer_driver PEER set-up NOTEBOOK
    python -m benchmarks.peer_driver PEER grade PROCESSES NOTEBOOK...

It reads `tests.json` in the current folder. `set-up` writes what the peer's self-check needs
there, with the notebook as `homework.ipynb`. `grade` writes `timing.json`.
"""

import json
import multiprocessing
import os
import shutil
import sys
import time
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from queue import Queue
from textwrap import indent
from threading import Barrier

from benchmarks.notebooks import code_cell, notebook_text

NOTEBOOK = "homework.ipynb"
PATIENCE_SECONDS = 300


class Otter:
    """Runs the notebook and its tests, which is the core of `otter run` and `otter grade`."""

    def __init__(self, tests: dict[str, str]) -> None:
        self.files = {name: Path("tests", f"{name}.py").resolve() for name in tests}
        Path("tests").mkdir()
        for name, test in tests.items():
            self.files[name].write_text(
                "from otter.test_files import test_case\n"
                f"OK_FORMAT = False\nname = {name!r}\n"
                f"@test_case(points=1)\ndef test({name}):\n{indent(test, '    ')}"
            )

    def hand_in(self, notebook: Path) -> Path:
        return notebook

    def grade(self, notebook: Path) -> dict[str, bool]:
        from otter.execute import grade_notebook  # type: ignore[import-not-found]

        tests = [str(path) for path in self.files.values()]
        results = grade_notebook(str(notebook), tests_glob=tests, test_dir="tests")
        return {name: results.get_score(name) == 1 for name in self.files}


class Nbgrader:
    """Does `nbgrader autograde` in a course of its own, so processes share no database."""

    def __init__(self, tests: dict[str, str]) -> None:
        from nbgrader.apps import NbGraderAPI  # type: ignore[import-not-found]
        from nbgrader.coursedir import CourseDirectory  # type: ignore[import-not-found]

        flags = {"grade": True, "locked": True, "solution": False, "task": False}
        cells = [
            code_cell(test, nbgrader={"grade_id": name, "points": 1, "schema_version": 3, **flags})
            for name, test in tests.items()
        ]
        _save(Path("source/hw", NOTEBOOK), notebook_text(cells))
        self.api = NbGraderAPI(CourseDirectory(root=os.getcwd(), course_id="benchmark"))
        _require(self.api.generate_assignment("hw"))
        self.test_cells = json.loads(Path("release/hw", NOTEBOOK).read_bytes())["cells"]

    def hand_in(self, notebook: Path) -> Path:
        """Add the released test cells, which a student's copy would contain."""
        text = notebook_text(json.loads(notebook.read_bytes())["cells"] + self.test_cells)
        return _save(Path("submitted", notebook.stem, "hw", NOTEBOOK), text)

    def grade(self, notebook: Path) -> dict[str, bool]:
        _require(self.api.autograde("hw", notebook.stem))
        with self.api.gradebook as gradebook:
            grades = gradebook.find_submission_notebook("homework", "hw", notebook.stem).grades
            return {grade.name: grade.score == 1 for grade in grades}


def _save(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True)
    path.write_text(text)
    return path


def _require(outcome: dict[str, object]) -> None:
    if not outcome["success"]:
        raise RuntimeError(outcome)


def _set_up(peer: str, tests: dict[str, str]) -> Otter | Nbgrader:
    return Otter(tests) if peer == "otter-grader" else Nbgrader(tests)


def _work(
    peer: str,
    tests: dict[str, str],
    notebooks: list[Path],
    waiting: "Queue[Path | None]",
    warm: Barrier,
) -> tuple[float, dict[str, dict[str, bool]]]:
    """Warm up on one notebook, then take from the queue: the seconds until done, and verdicts."""
    folder = Path(f"process-{os.getpid()}")
    folder.mkdir()
    os.chdir(folder)
    tool = _set_up(peer, tests)
    warm_up = Path(shutil.copy(notebooks[0], "warm-up.ipynb"))
    for notebook in [warm_up, *notebooks]:
        tool.hand_in(notebook)
    tool.grade(warm_up)
    warm.wait(PATIENCE_SECONDS)
    started = time.perf_counter()
    verdicts = {notebook.stem: tool.grade(notebook) for notebook in iter(waiting.get, None)}
    return time.perf_counter() - started, verdicts


def _grade(peer: str, tests: dict[str, str], processes: int, notebooks: list[Path]) -> None:
    with multiprocessing.Manager() as manager, ProcessPoolExecutor(processes) as pool:
        waiting, warm = manager.Queue(), manager.Barrier(processes)
        for notebook in [*notebooks, *[None] * processes]:
            waiting.put(notebook)
        jobs = [pool.submit(_work, peer, tests, notebooks, waiting, warm) for _ in range(processes)]
        shares = [job.result() for job in as_completed(jobs)]
    # The mean, not the longest: on a whole class the idle end would count for next to nothing.
    seconds = sum(busy for busy, _ in shares) / processes
    verdicts = {student: passes for _, share in shares for student, passes in share.items()}
    Path("timing.json").write_text(json.dumps({"seconds": seconds, "verdicts": verdicts}))


def main(peer: str, action: str, *arguments: str) -> None:
    tests = json.loads(Path("tests.json").read_bytes())
    if action == "set-up":
        shutil.copy(_set_up(peer, tests).hand_in(Path(arguments[0])), NOTEBOOK)
    else:
        _grade(peer, tests, int(arguments[0]), [Path(path) for path in arguments[1:]])


if __name__ == "__main__":
    main(*sys.argv[1:])
