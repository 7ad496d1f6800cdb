"""From an LMS download to hand-ins, and from grades to the files that the LMS imports."""

from grader.lms.download import Download, read_download
from grader.lms.upload import Upload, write_upload

__all__ = ["Download", "Upload", "read_download", "write_upload"]
