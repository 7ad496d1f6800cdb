"""`grader grade`: read the hand-ins, grade those that changed, and write the class's files."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import msgspec

from grader.batch.executors import execute
from grader.batch.folder import OutputFolder, file_names
from grader.batch.seed import class_cases
from grader.batch.station import Job, Setup, finished
from grader.course.assignment import find_assignment
from grader.course.course import Course
from grader.errors import UserError, existing
from grader.files import digest
from grader.lms import Download, Upload, read_download, write_upload
from grader.marking import Marker
from grader.outputs.pages import Pages, read_templates
from grader.outputs.progress import progress
from grader.outputs.table import grades_csv
from grader.results.record import Provenance, Result, read_result, rounded
from grader.results.summary import Summary
from grader.sandbox.launch import STRICT, Mode
from grader.submissions.handin import read
from grader.term.answers import Answers
from grader.term.late import late_remarks
from grader.term.marks import Marks


@dataclass(frozen=True)
class Request:
    """The command's arguments and options."""

    course: Course
    assignment: str
    submissions: Path
    output: Path
    jobs: int | None = None
    scheduler: str | None = None
    seed: int | None = None
    redraw: bool = False
    modes: tuple[Mode, ...] = STRICT
    gradebook: Path | None = None
    column: str | None = None
    replace_grades: bool = False
    junit: bool = False


@dataclass
class Outcome:
    """What a run did. `changes` holds each changed student's score before and after, and
    `waiting` the number of unmarked answers to each written question."""

    summary: Summary
    reused: int = 0
    changes: dict[str, tuple[float | None, float | None]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    waiting: dict[str, int] = field(default_factory=dict)
    upload: Upload | None = None

    @property
    def needs_instructor(self) -> bool:
        blank = any(row.status in ("review", "error") for row in self.summary.rows)
        return blank or bool(self.summary.attention)


def grade_class(request: Request) -> Outcome:
    course, source = request.course, existing(request.submissions).resolve()
    if source.is_relative_to(request.output.resolve()):
        raise UserError(
            f"'{request.output}' holds the hand-ins; choose another folder for the output."
        )
    if len(course.roots) > 1 and course.roots[0].is_relative_to(source):
        raise UserError(f"The course '{course.roots[0]}' lies among the hand-ins; keep them apart.")
    assignment, data = find_assignment(course, request.assignment)
    with OutputFolder(request.output) as folder:
        path = folder.state / "cases"
        cases = class_cases(path, course, assignment, data, request.seed, request.redraw)
        download = read_download(
            request.submissions,
            gradebook=request.gradebook,
            column=request.column,
            points=rounded(sum(map(cases.points, cases.tasks))),
            skip=request.output,
            title=assignment.name,
            needs_lateness=assignment.late is not None,
        )
        if not download.hand_ins:
            raise UserError(f"There are no hand-ins in '{request.submissions}'.")
        private = (source, request.output, *course.private, *filter(None, [request.gradebook]))
        setup = Setup(cases, read_templates(course.folders("templates")), request.modes, private)
        return _Batch(request, folder, download, setup).run()


class _Batch:
    def __init__(
        self, request: Request, folder: OutputFolder, download: Download, setup: Setup
    ) -> None:
        self.request, self.folder, self.download, self.setup = request, folder, download, setup
        self.marker, self.pages = Marker(setup.cases), Pages(setup.templates, setup.cases.tasks)
        self.files = file_names(hand_in.student for hand_in in download.hand_ins)
        self.outcome = Outcome(
            Summary(setup.cases.assignment.title, attention=[*download.unplaced])
        )
        self.before: dict[str, float | None] = {}
        self.sources: dict[str, Provenance | None] = {}
        self.shared = digest(msgspec.json.encode([setup.templates, setup.modes]))
        self.hand_ins = {hand_in.student: hand_in for hand_in in download.hand_ins}
        self.answers = Answers(setup.cases)
        memory = folder.state / "stamps.json"
        self.marks = Marks(folder.path, memory, setup.cases, download.hand_ins, self._seen)

    def run(self) -> Outcome:
        outcomes = execute(self.setup, self._jobs(), self.request.jobs, self.request.scheduler)
        with closing(outcomes):
            for job, graded in progress(outcomes, len(self.files), "Grading", self._count):
                if graded is None:
                    reason = "The grading process died while it read this hand-in."
                    graded = finished(
                        job, self.marker.unmarked(job.submission, "error", reason), self.pages
                    )
                file = self.files[job.submission.student]
                self.folder.write(f"feedback/{file}.html", graded.report)
                self.folder.write(f"results/{file}.json", graded.result)
                self._add(read_result(graded.result))
        self._write_class_files()
        return self.outcome

    def _count(self) -> int:
        return len(self.outcome.summary.rows)

    def _jobs(self) -> Iterator[Job]:
        """The students who have no stored result that still stands."""
        for hand_in in self.download.hand_ins:
            entries = self.marks.of(hand_in.student)
            context = self.shared, hand_in.student, hand_in.name, entries.digest()
            job = Job(read(hand_in), digest(*map(str.encode, context)), entries)
            stored = self._stored(hand_in.student)
            if stored is None:
                yield job
                continue
            self.before[hand_in.student] = stored.score
            has_report = self.folder.read(f"feedback/{self.files[hand_in.student]}.html")
            if has_report and self.marker.stands(stored, job.submission, job.context):
                self.outcome.reused += 1
                self._add(stored)
            else:
                yield job

    def _stored(self, student: str) -> Result | None:
        content = self.folder.read(f"results/{self.files[student]}.json")
        return read_result(content) if content else None

    def _seen(self, student: str) -> Result:
        """What a person who made an entry was looking at: the last result, or else the hand-in."""
        stored = self._stored(student)
        return stored or self.marker.unmarked(read(self.hand_ins[student]), "review", "")

    def _add(self, result: Result) -> None:
        self.sources[result.student] = result.provenance
        self.marks.add(result)
        self.answers.add(result, self.files[result.student])
        self.outcome.summary.add(result, self.files[result.student])
        if self.before.get(result.student, result.score) != result.score:
            self.outcome.changes[result.student] = self.before[result.student], result.score

    def _write_class_files(self) -> None:
        outcome, summary = self.outcome, self.outcome.summary
        summary.rows.sort(key=lambda row: row.student)
        names = [task.name for task in self.setup.cases.tasks]
        self.folder.write("grades.csv", grades_csv(names, summary.rows))
        if self.request.junit:
            from grader.outputs.junit import junit_xml

            results = filter(None, (self._stored(row.student) for row in summary.rows))
            self.folder.write("junit.xml", junit_xml(results, brief=True))
        for name, values in self.answers.pages():
            self._write_page(name, partial(self.pages.render, "written.html", **values))
        outcome.waiting = dict(self.answers.waiting())
        summary.attention += self.marks.faults()
        outcome.remarks += self.marks.finish()
        outcome.remarks += late_remarks(self.setup.cases.assignment, self.download.hand_ins)
        if self.request.gradebook:
            grades = {row.student: row.score for row in summary.rows}
            outcome.upload = write_upload(
                self.download, grades, self._report, replace=self.request.replace_grades
            )
            for name, content in outcome.upload.files.items():
                self.folder.write(f"upload/{name}", content)
            summary.attention += outcome.upload.attention
            outcome.remarks += outcome.upload.remarks
        self._write_page("index.html", partial(self.pages.class_page, summary))
        if stale := self.folder.tidy():
            outcome.remarks.append(
                f"What no longer applies of an earlier run, such as {stale[0]}, was moved to "
                f"{self.folder.state / 'removed'}."
            )
        for path in self.folder.set_aside:
            outcome.remarks.append(f"A file that was changed by hand is kept as {path}.")

    def _write_page(self, name: str, render: Callable[[], str]) -> None:
        """A page about a whole class is slow to render, so it ends with a hash of its sources."""
        summary = self.outcome.summary
        sources = [(row, self.sources[row.student]) for row in summary.rows], summary.attention
        ending = f"<!-- {digest(msgspec.json.encode(sources))} -->\n".encode()
        if not (self.folder.read(name) or b"").endswith(ending):
            self.folder.write(name, render().encode() + ending)

    def _report(self, student: str, kind: str) -> bytes:
        if kind == "html" and (page := self.folder.read(f"feedback/{self.files[student]}.html")):
            return page
        result = self._stored(student)
        assert result is not None
        return self.pages.report(result, kind).encode()
