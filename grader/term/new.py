"""`grader new`: a working course with one exercise, one question and one assignment."""

from pathlib import Path

from grader.course.course import BUILT_IN
from grader.errors import UserError
from grader.files import write_new

SKELETON = BUILT_IN / "templates" / "new"


def new_course(folder: Path) -> list[Path]:
    """The files written. A folder may exist already, but none of these may."""
    sources = sorted(path for path in SKELETON.rglob("*") if path.suffix in (".py", ".toml"))
    if not sources:
        raise UserError("This copy is from a students' kit; install property-grader in full.")
    targets = [folder / source.relative_to(SKELETON) for source in sources]
    for target in filter(Path.exists, targets):
        raise UserError(f"'{target}' exists already; choose another folder.")
    for source, target in zip(sources, targets, strict=True):
        write_new(target, source.read_bytes())
    return targets
