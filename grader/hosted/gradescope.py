"""Gradescope: a zip with `setup.sh` and `run_autograder`, which writes `results.json`."""

import io
import zipfile

import msgspec

from grader.hosted.base import NO_GRADE, Parts, Platform, self_check, text_report
from grader.outputs.text import points
from grader.results.record import ExerciseResult, Result, rounded

INCOMPLETE = "NOT A FINAL GRADE: the score leaves out work that the course staff must look at."


class Gradescope(Platform):
    package, hand_in, result = "source", "submission", "results/results.json"
    entry = "run_autograder"
    timeout, memory_mb = 600, 768

    def pack(self, parts: Parts) -> bytes:
        scripts = {"setup.sh": parts.setup_script, "run_autograder": parts.entry_script}
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in (scripts | parts.files).items():
                member = zipfile.ZipInfo(name)
                member.create_system = 3  # Unix, or the mode would be ignored.
                member.external_attr = (0o100755 if name in scripts else 0o100644) << 16
                archive.writestr(member, content, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    def steps(self, parts: Parts) -> list[str]:
        total = points(sum(map(parts.cases.points, parts.cases.tasks)))
        return [
            f"Create a programming assignment with {total} autograder points.",
            "Under Configure Autograder, upload the zip, with Ubuntu 22.04 as the base image.",
            "Publish grades only when nobody can resubmit: that shows the secret cases.",
        ]

    def report(self, public: Result, secret: Result) -> bytes:
        # Students see `output` at once. The tests, and with them the total, wait for publication.
        # A due date would not do, since one student's extension outlasts it.
        is_graded = secret.score is not None
        details: dict[str, object] = {
            "name": "Report" if is_graded else INCOMPLETE,
            "status": "passed" if secret.score == secret.max else "failed",
            "output": text_report(secret, "the cases that decide the grade"),
        }
        tests = [details, *map(_test, secret.exercises)]
        warning = f"{NO_GRADE}\n\n" if public.score is None else ""
        return msgspec.json.encode(
            {
                "score": rounded(sum(exercise.score or 0 for exercise in secret.exercises)),
                "output": warning + self_check(public),
                "output_format": "text",
                "stdout_visibility": "hidden",
                "extra_data": {"status": secret.status},
                "tests": [test | {"visibility": "after_published"} for test in tests],
            }
        )


def _test(exercise: ExerciseResult) -> dict[str, object]:
    if exercise.score is None:
        return {"name": f"{exercise.name} (not graded)", "status": "failed"}
    return {"name": exercise.name, "score": exercise.score, "max_score": exercise.max}


platform = Gradescope()
