"""The statement loader, on valid code and on damaged code."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submissions.documents import Cell
from grader.submissions.programs import Work
from grader.submissions.statements import Splitter
from grader.submissions.written import written_answer

SEEDED = settings(max_examples=300, derandomize=True, deadline=None, database=None)
VALID = [
    "import os",
    "x = [\n1,\n2]",
    "s = '''\n%time a\n!b\ndef ghost(): pass\n'''",
    "y = (7\n% 2\n!= 0)",
    "@staticmethod\ndef f(a):\n    '''Doc.'''\n\n# note\n    return a",
    "if x:\n    a = 1\nelse:\n    a = 2",
    "try:\n    b = 1\nfinally:\n    b = 2",
    "class C:\n\tz = 1 + \\\n2",
]
DAMAGE = [
    "(",
    ")",
    "[",
    "'",
    '"',
    '"""',
    "\\",
    ":",
    "!",
    "%",
    "?",
    "\t",
    " ",
    "\x0c",
    "\0",
    "é",
    "def",
    "else",
    "@",
    "=======",
    "\n    ",
    "\n %",
    "\n !",
]
BEFORE, AFTER = "def before():\n    return 1", 'def after():\n    """Doc."""\n    return 2'


def split(text):
    return Splitter().split("hw.ipynb", [Cell(1, True, text)])[0]


@SEEDED
@given(st.lists(st.sampled_from([*VALID, "%matplotlib inline", "!echo it's ("]), max_size=8))
def test_valid_code_is_split_as_python_does_whatever_magics_lie_between(parts):
    python = "\n".join(part for part in parts if part in VALID)
    found = [ast.dump(statement.node) for statement in split("\n".join(parts))]
    assert found == [ast.dump(node) for node in ast.parse(python).body]


@SEEDED
@given(st.lists(st.sampled_from([*DAMAGE, "x", "1"]), max_size=8))
def test_damage_in_one_function_costs_no_other(damage):
    statements = split(f"{BEFORE}\n\ndef damaged():\n    a = {''.join(damage)}\n\n{AFTER}\n")
    whole = {"\n".join(statement.lines) for statement in statements if statement.code}
    assert {BEFORE, AFTER} <= whole


@SEEDED
@given(st.lists(st.sampled_from([*VALID, *DAMAGE, "\n", "\n"]) | st.text(max_size=3), max_size=12))
def test_any_text_gives_statements_that_run_or_say_why_not(parts):
    text = "".join(parts).replace("\r", "\n").replace("\ufffd", "")
    for statement in split(text):
        assert (statement.code is None) != (statement.error is None)
        assert 1 <= statement.place.line <= text.count("\n") + 1
        assert isinstance(statement.binds | statement.uses, set)


@pytest.mark.parametrize("text", [r"$\frac12 \times 3$", r"$\underline{w}$"])
def test_latex_in_a_plain_string_reaches_the_marker_as_typed(text):
    assert written_answer(Work({"hw.py": f'why = """\n{text}\n"""'.encode()}), "why") == text
