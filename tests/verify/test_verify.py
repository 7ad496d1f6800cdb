"""`grader verify` passes the built-in course, and finds each kind of flaw in a bad exercise."""

import re

import pytest

HEAD = '''
"""Scale"""
import numpy as np
from grader import Exercise, expect
def scale(x, c):
    return c * x
exercise = Exercise(scale)
@exercise.inputs
def inputs(draw):
    return draw.array(draw.count(1, 300)), draw.number(2, 9)
'''
MATCHES = 'exercise.matches("Right", points=1)\n'
MISTAKE = '@exercise.mistake\ndef {}(x, c):\n    """Wrong."""\n    return {}\n'
CHECK = '@exercise.check(points=1)\ndef holds(x, got):\n    """Holds"""\n    expect({}, "No.")\n'
SOLUTION = "@exercise.solution\ndef other(x, c):\n    return {}\n"
FLAWED = {
    "unfair": (MATCHES + SOLUTION.format("(c * x).round(2)"), "the solution 'other' loses marks"),
    "harmless": (MATCHES + MISTAKE.format("same", "x * c"), "'same' gets full marks"),
    "twins": (MATCHES + MISTAKE.format("a", "x + c") + MISTAKE.format("b", "c + x"), "merge them"),
    "large": (MATCHES + MISTAKE.format("a", "c * x * (len(x) < 200)"), "too large to read"),
    "generous": (MATCHES + CHECK.format("got @ x > 0"), "junk (the first argument) passes"),
    "untrue": (MATCHES + CHECK.format("got[0] > 0"), "the reference lacks a property"),
    "weak": (MATCHES + SOLUTION.format("c * x + 0 * (1 + 2 - 3 + 4)"), "most mutants survive"),
    "broken": (MATCHES + "1 / 0\n", "broken.py, line 12: ZeroDivisionError"),
    "unpainted": (
        MATCHES
        + MISTAKE.format("a", "x + c")
        + "@exercise.picture\ndef p(x):\n    return x[999]\n",
        "the picture fails",
    ),
}


def test_each_flaw_is_found(tmp_path, write, cli):
    exercises = {f"exercises/{name}.py": HEAD + body for name, (body, _) in FLAWED.items()}
    sound = HEAD + MATCHES + MISTAKE.format("adds", "x + c") + SOLUTION.format("x * c + 0")
    write(tmp_path, {"course.toml": "", "exercises/sound.py": sound, **exercises})
    output = cli("verify", cwd=tmp_path, status=1).stdout
    sections = {section.split()[0]: section for section in re.split(r"\n(?! )", output.strip())}
    for name, (_, words) in FLAWED.items():
        assert words in sections[name]
    assert sections["sound"].startswith("sound  ok")
    assert "survivor: x * c + 0  ->  x * c - 0" in sections["sound"]


@pytest.mark.parametrize("assignment", ["vc-dimension", "regularization", "kernels", "proofs"])
def test_the_built_in_course_is_sound(assignment, cli):
    output = cli("verify", assignment, "--seeds", 2, "--jobs", 1, status=0).stdout
    assert re.search(r"^(\d+) of \1 exercises verified", output, re.MULTILINE)
