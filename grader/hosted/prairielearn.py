"""PrairieLearn: a question's folder, whose external grader writes `results.json`."""

from uuid import uuid4

import msgspec

from grader.errors import UserError
from grader.hosted.base import NO_GRADE, Parts, Platform, self_check, verdict
from grader.results.record import Result

MAX_TIMEOUT = 600


class PrairieLearn(Platform):
    package, hand_in, result = "tests", "student", "results/results.json"
    entry = "tests/run.sh"
    timeout, memory_mb = 300, 2048

    def pack(self, parts: Parts) -> dict[str, bytes]:
        if parts.timeout > MAX_TIMEOUT:
            raise UserError(f"PrairieLearn allows a timeout of at most {MAX_TIMEOUT} seconds.")
        info = {
            "uuid": str(uuid4()),
            "title": parts.cases.assignment.title,
            "topic": "Programming",
            "type": "v3",
            "singleVariant": True,
            "gradingMethod": "External",
            "externalGradingOptions": {
                "enabled": True,
                "image": "YOUR-ACCOUNT/property-grader",
                "entrypoint": f"/bin/sh /grade/{self.entry}",
                "timeout": parts.timeout,
            },
        }
        return {
            "info.json": msgspec.json.format(msgspec.json.encode(info)) + b"\n",
            "question.html": parts.render("question.html", tasks=parts.cases.tasks),
            "image/Dockerfile": parts.render("Dockerfile", base="debian:bookworm-slim"),
            "image/setup.sh": parts.setup_script,
            self.entry: parts.entry_script,
            **{f"{self.package}/{name}": content for name, content in parts.files.items()},
        }

    def steps(self, parts: Parts) -> list[str]:
        return [
            "Build the folder `image` with Docker and push it. It holds nothing secret.",
            "Put that image's name in info.json.",
            "Copy the whole folder into `questions/` of your private course repository, and sync.",
        ]

    def report(self, public: Result, secret: Result) -> bytes:
        output = self_check(public)
        if secret.score is None:
            # This awards nothing and costs no attempt.
            return msgspec.json.encode(
                {"gradable": False, "format_errors": [NO_GRADE], "output": output}
            )
        tests = [
            {
                "name": graded.name,
                "points": graded.score,
                "max_points": graded.max,
                "message": verdict(checked, graded),
            }
            for checked, graded in zip(public.exercises, secret.exercises, strict=True)
        ]
        score = min(secret.score / secret.max, 1)
        return msgspec.json.encode(
            {"gradable": True, "score": score, "output": output, "tests": tests}
        )


platform = PrairieLearn()
