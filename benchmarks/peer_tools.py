"""Install nbgrader and otter-grader, and time them at their best.

They run without Docker and write no feedback pages. Like our workers, they get one BLAS thread.
"""

import json
import os
import sys
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import median

from benchmarks.classes import Verdicts
from benchmarks.measure import Run, confirm, run, scratch
from benchmarks.peer_driver import NOTEBOOK
from benchmarks.peer_tests import FAILED, write_tests
from grader.machine import cores

CHECKOUT = Path(__file__).resolve().parent.parent
STUDENT_LIBRARIES = ("numpy", "scipy", "matplotlib", "pandas", "scikit-learn")


@dataclass(frozen=True)
class Peer:
    """An autograder in a virtual environment of its own."""

    name: str
    version: str
    self_check: tuple[str, str]

    @property
    def home(self) -> Path:
        return CHECKOUT / "build" / "peers" / self.name

    def install(self) -> None:
        """Install it, unless that is done, with our versions of the students' libraries."""
        wanted = [f"{self.name}=={self.version}", "ipykernel"]
        wanted += [f"{library}=={version(library)}" for library in STUDENT_LIBRARIES]
        record = self.home / "installed.txt"
        if record.exists() and record.read_text().split() == wanted:
            return
        print(f"Installing {self.name} {self.version} in {self.home}", file=sys.stderr)
        run(sys.executable, "-m", "venv", self.home, cwd=CHECKOUT, env={})
        run(self.home / "bin/python", "-m", "pip", "install", *wanted, cwd=CHECKOUT, env={})
        record.write_text("\n".join(wanted))

    def grade(self, folder: Path, deserved: Verdicts) -> float:
        """Seconds a notebook for these students, in one warm process to a core."""
        notebooks = [folder / f"{student}.ipynb" for student in deserved]
        with scratch() as work:
            self._drive("grade", str(cores()), *notebooks, work=work)
            timing = json.loads((work / "timing.json").read_bytes())
        confirm(self.name, timing["verdicts"], deserved)
        return float(timing["seconds"]) / len(notebooks)

    def check(self, notebook: Path, deserved: Verdicts, repeats: int) -> float:
        """Median seconds for its self-check command, after one run that is not counted."""
        with scratch() as work:
            self._drive("set-up", notebook, work=work)
            runs = [self._run(*self.self_check, NOTEBOOK, work=work) for _ in range(repeats + 1)]
        for timed in runs:
            passes = {
                name: FAILED.format(name=name) not in timed.stdout
                for name in deserved[notebook.stem]
            }
            confirm(" ".join(self.self_check), {notebook.stem: passes}, deserved)
        return median(timed.wall for timed in runs[1:])

    def _drive(self, *arguments: str | Path, work: Path) -> None:
        (work / "tests.json").write_text(json.dumps(write_tests(work)))
        self._run("python", "-m", "benchmarks.peer_driver", self.name, *arguments, work=work)

    def _run(self, program: str, *arguments: str | Path, work: Path) -> Run:
        # Folders of its own keep the user's kernels and start-up files out of the measurement.
        own = ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR")
        env = {name: str(self.home / name.lower()) for name in own} | {
            "PATH": f"{self.home / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(CHECKOUT),
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }
        return run(self.home / "bin" / program, *arguments, cwd=work, env=env)


PEERS = (
    Peer("nbgrader", "0.9.6", self_check=("nbgrader", "validate")),
    Peer("otter-grader", "7.0.0", self_check=("otter", "check")),
)
