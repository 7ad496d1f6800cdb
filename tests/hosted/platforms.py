"""Each platform as its documentation describes it: how it lays a job out, and reads the result."""

import json
import re
import shlex
import shutil
from dataclasses import dataclass


@dataclass
class Outcome:
    """`scores` is None where the platform shows no grade. `seen` is what a student can read."""

    scores: dict | None
    seen: str
    whole: str


class Gradescope:
    hand_in, cases, result = "submission", "source/secret.cases", "results/results.json"

    def lay_out(self, package, folder):
        shutil.unpack_archive(package, folder / "source", "zip")
        shutil.copy(folder / "source/run_autograder", folder)
        (folder / "run_autograder").chmod(0o755)
        (folder / "results").mkdir()
        return ["./run_autograder"]

    def read(self, folder, printed):
        text = (folder / self.result).read_text()
        result = json.loads(text)
        assert result["output_format"] == "text"
        assert result["stdout_visibility"] == "hidden"
        for test in result["tests"]:
            assert set(test) <= {"name", "score", "max_score", "status", "output", "visibility"}
            assert test.get("status", "passed") in ("passed", "failed")
            assert test["visibility"] == "after_published"
        scores = {test["name"]: test["score"] for test in result["tests"] if "score" in test}
        assert result["score"] == sum(scores.values())
        is_final = "NOT A FINAL GRADE" not in result["tests"][0]["name"]
        return Outcome(scores if is_final else None, result["output"], text)


class PrairieLearn:
    hand_in, cases, result = "student", "tests/secret.cases", "results/results.json"

    def lay_out(self, package, folder):
        shutil.copytree(package / "tests", folder / "tests")
        options = json.loads((package / "info.json").read_text())["externalGradingOptions"]
        assert options["timeout"] <= 600
        return shlex.split(options["entrypoint"].replace("/grade/", "./"))

    def read(self, folder, printed):
        text = (folder / self.result).read_text()
        assert len(text.encode()) < 2**20
        result = json.loads(text)
        if not result["gradable"]:
            assert result["format_errors"]
            return Outcome(None, text + printed, text)
        scores = {test["name"]: test["points"] for test in result["tests"]}
        assert 0 <= result["score"] <= 1
        assert result["score"] == sum(scores.values()) / sum(
            test["max_points"] for test in result["tests"]
        )
        return Outcome(scores, text + printed, text)


class Autolab:
    hand_in, cases, result = ".", "autograde.tar", ".grader/result.txt"

    def lay_out(self, package, folder):
        shutil.copy(package / "autograde.tar", folder)
        shutil.copy(package / "autograde-Makefile", folder / "Makefile")
        return ["make"]

    def read(self, folder, printed):
        line = printed.rstrip().splitlines()[-1]
        scores = json.loads(re.sub(r"([a-zA-Z0-9]+):", r'"\1":', line))["scores"]
        assert scores
        return Outcome(None if None in scores.values() else scores, printed, printed)


PLATFORMS = {"gradescope": Gradescope(), "prairielearn": PrairieLearn(), "autolab": Autolab()}
