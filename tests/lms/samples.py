"""A sample class as each LMS would hand it over, and a driver that needs no grading."""

import io
import zipfile

from grader.lms import read_download, write_upload

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Lab 2 (77001),Lab 3 (77120),Current Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,20.00,(read only)
"Sample, Zoë",48213,0091,zsample,A,front row,9.50,,95.00
"Demo, Bo",48377,0144,bdemo,A,,7.00,,70.00
"Case, Cy",48400,0150,ccase,A,,,,
"Trial, Di",48411,0160,dtrial,A,,,EX,
"Model, Ed",48422,0170,emodel,A,,,3.00,15.00
"Absent, Flo",48433,0180,fabsent,A,,,,
"Student, Test",48999,,0123456789abcdef0123456789abcdef01234567,A,,,,
"""

MOODLE = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 301","Zoë Sample",zoe@example.edu,"Submitted for grading - 2 hours 5 mins late",,\
20.00,Yes,"Monday, 9 March 2026, 4:05 PM",-,"<p>See me, please</p>"
"Participant 302","Bo Demo",bo@example.edu,"Submitted for grading",,20.00,Yes,-,-,
"Participant 303","Cy Case",cy@example.edu,"Submitted for grading",,20.00,Yes,-,-,
"Participant 305","Ed Model",ed@example.edu,"Submitted for grading - Graded",3.00,20.00,Yes,-,-,Hm
"Participant 306","Flo Absent",flo@example.edu,"No submission",,20.00,Yes,-,-,
"""

BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Last Access","Availability",\
"Lab_3 [Total Pts: 20 Score] |550912","Grading Notes","Notes Format","Feedback to Learner",\
"Feedback Format"
"Sample","Zoë","z_sample","0091","","Yes","Needs Grading","","","See me","SMART_TEXT"
"Demo","Bo","007","0144","","Yes","Needs Grading","private","SMART_TEXT","",""
"Case","Cy","7","0150","","Yes","Needs Grading","","","",""
"Trial","Di","dtrial","0160","","Yes","Exempt","","","",""
"Model","Ed","emodel","0170","","Yes","3.00","","","",""
"Absent","Flo","fabsent","0180","","Yes","","","","",""
"""

BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,\
Lab 3 Points Grade <Numeric MaxPoints:20 Weight:5 Category:Labs>,End-of-Line Indicator
#0091,#zsample,Sample,Zoë,,#
#0144,#bdemo,Demo,Bo,,#
#0150,#ccase,Case,Cy,,#
#0170,#emodel,Model,Ed,3,#
#0180,#fabsent,Absent,Flo,,#
"""


def attempt(user, name, files, stamp="2026-03-09-16-05-44", word="attempt", comment="None."):
    """A Blackboard attempt: its receipt and its files, with `#` mangled in the zip."""
    prefix = f"Lab_3_{user}_{word}_{stamp}"
    stored = {file: f"{prefix}_{file.replace('#', '23')}" for file in files}
    listing = "".join(f"\tOriginal filename: {f}\n\tFilename: {s}\n\n" for f, s in stored.items())
    receipt = (
        f"Name: {name} ({user})\nAssignment: Lab_3\n\nComments:\n{comment}\n\n"
        f"Files:\n{listing or 'No files were attached to this submission.'}\n"
    )
    return {f"{prefix}.txt": receipt, **{stored[file]: text for file, text in files.items()}}


def zipped(path, files):
    """Write a zip. Given only names, each file holds its own name."""
    with zipfile.ZipFile(path, "w") as archive:
        for name in files:
            archive.writestr(name, files[name] if isinstance(files, dict) else name)
    return path


def download(folder, files, book=None, points=10, **options):
    gradebook = folder / "book.csv" if book else None
    if gradebook:
        gradebook.write_bytes(book.encode() if isinstance(book, str) else book)
    source = zipped(folder / "download.zip", files)
    return read_download(source, gradebook=gradebook, points=points, **options)


def upload(found, grades, **options):
    return write_upload(found, grades, lambda who, form: f"{form} <{who}>\n✓".encode(), **options)


def listing(found):
    return {hand_in.student: sorted(hand_in.files) for hand_in in found.hand_ins}


def by_id(found):
    return {hand_in.student: hand_in for hand_in in found.hand_ins}


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}
