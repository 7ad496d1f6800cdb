"""Autolab: a Makefile and a tar. Students see all that `make` prints; its last line is read."""

import io
import json
import tarfile

from grader.hosted.base import NO_GRADE, Parts, Platform, self_check, verdict
from grader.outputs.text import points
from grader.results.record import Result


class Autolab(Platform):
    # The hand-in lies loose beside the package, and a hidden folder is never taken for part of it.
    package, hand_in, result = ".grader", ".", ".grader/result.txt"
    entry = ".grader/run.sh"
    own_files = ("Makefile", "autograde.tar")
    timeout, memory_mb = 180, 2048

    def pack(self, parts: Parts) -> dict[str, bytes]:
        files = {f"{self.package}/{name}": content for name, content in parts.files.items()}
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w") as archive:
            for name, content in (files | {self.entry: parts.entry_script}).items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        return {
            "autograde.tar": buffer.getvalue(),
            "autograde-Makefile": parts.render("Makefile", platform=self),
            "image/Dockerfile": parts.render("Dockerfile", base="autograding_image"),
            "image/setup.sh": parts.setup_script,
        }

    def steps(self, parts: Parts) -> list[str]:
        cases = parts.cases
        problems = ", ".join(f"{task.name} ({points(cases.points(task))})" for task in cases.tasks)
        return [
            "Have the folder `image` built with Docker on the Tango host, which needs Landlock.",
            f"Add an autograder with that image and a timeout of {parts.timeout} seconds.",
            "Upload autograde-Makefile and autograde.tar to it.",
            "Set the handin filename to handin.py, which may also hold a notebook, or handin.zip.",
            f"Add problems with exactly these names and points: {problems}.",
        ]

    def report(self, public: Result, secret: Result) -> bytes:
        pairs = zip(public.exercises, secret.exercises, strict=True)
        lines = [self_check(public), "", "Grade"]
        lines += [f"  {graded.name}: {verdict(checked, graded)}" for checked, graded in pairs]
        if secret.score is None:
            lines.append(NO_GRADE)
        # A null leaves a score blank, whereas a line with no scores would set them all to zero.
        scores = {exercise.name: exercise.score for exercise in secret.exercises}
        return "\n".join([*lines, "", json.dumps({"scores": scores}), ""]).encode()


platform = Autolab()
