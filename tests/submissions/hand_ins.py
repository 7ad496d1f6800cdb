"""Hand-ins as students really make them: the files, the statuses they deserve, and words that
their result must hold. A list is a notebook's cells."""

import io
import json
import zipfile
from textwrap import indent

from tests.samples import GROWTH, NUMPY, RIDGE, RIDGE_TIMES_N, RIGHT

PASS = ("passed", "passed")
RIDGE_FAILS = ("failed", "passed")
NO_RIDGE = ("missing", "passed")
REVIEW = ("review", "review")
STUB = "def ridge(Z, y, lam):\n    raise NotImplementedError\n"


def between(statement):
    """A script with a statement between two right functions."""
    return {"hw.py": f"{NUMPY}{RIDGE}{statement}\n{GROWTH}"}


def ridge_with(*body):
    return {"hw.py": NUMPY + "def ridge(Z, y, lam):\n    " + "\n    ".join(body) + "\n" + GROWTH}


def returning(expression):
    solve = "w = np.linalg.solve(Z.T @ Z + lam * np.eye(Z.shape[1]), Z.T @ y)"
    return ridge_with(solve, f"return {expression}")


def notebook(cells=(NUMPY, RIDGE, GROWTH), cell=None, **fields):
    listed = [{"cell_type": "code", "source": c.splitlines(True), **(cell or {})} for c in cells]
    return json.dumps({"cells": listed, "nbformat": 4, "nbformat_minor": 5, **fields}).encode()


def zipped(files, mode=0o100644):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = mode << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED, 1)
    return content.getvalue()


OLD_FORMAT = {
    "nbformat": 3,
    "nbformat_minor": 0,
    "metadata": {},
    "worksheets": [
        {"cells": [{"cell_type": "code", "input": RIGHT, "outputs": [], "language": "python"}]}
    ],
}
SECOND_DRAFT = NUMPY + RIDGE_TIMES_N + GROWTH
MARKDOWN = {"cell_type": "markdown", "source": RIDGE}

TOP_LEVEL = {
    "missing-data": (between("np.loadtxt('gone.csv')"), PASS, "line 4", "FileNotFoundError"),
    "colab": (between("from google.colab import drive\ndrive.mount('/x')"), PASS, "google"),
    "one-missing-import": ({"hw.py": "import no_such_lib, numpy as np\n" + RIDGE + GROWTH}, PASS),
    "input": (between("n = int(input('n? '))"), PASS, "input()"),
    "sys-exit": (between("import sys; sys.exit(3)"), PASS, "SystemExit"),
    "exit": (between("exit()"), PASS, "SystemExit"),
    "os-exit": (between("import os; os._exit(0)"), PASS, "made Python exit"),
    "endless": (between("while True: pass"), PASS, "time limit"),
    "sleeps": (between("import time; time.sleep(60)"), PASS, "time limit"),
    "crashes": (between("import ctypes; ctypes.string_at(0)"), PASS, "SIGSEGV"),
    "hoards": (between("a = []\nwhile True: a.append(bytearray(2**24))"), PASS, "memory"),
    "fills-disk": (between("while True: open('f', 'ab').write(bytes(2**20))"), PASS, "to files"),
    "fills-disk-at-once": (
        between("for n in 'ab': open(n, 'wb').truncate(5 * 2**20)"),
        PASS,
        "to files",
    ),
    "many-endless": (between("while True: pass\n" * 40), PASS, "only the statements"),
    "many-exits": (between("import os\n" + "os._exit(0)\n" * 500), PASS, "only the statements"),
    "closes-output": (between("import sys; sys.stdout.close(); print(1)"), PASS),
    "closes-files": (between("import os; os.closerange(0, 99)"), PASS),
    "main-guard": (between("if __name__ == '__main__':\n    input()"), PASS),
    "rebinds": (between("ridge = ridge(np.eye(2), np.ones(2), 1)"), PASS),
    "future": (
        {"hw.py": "from __future__ import annotations\n" + RIGHT.replace("(Z,", "(Z: Nope,")},
        PASS,
    ),
    "self-check-cell": (between("import grader\ngrader.check(ridge)"), PASS),
    "deep-folders": (
        between("import os\nfor _ in range(1500): os.mkdir('d', 0o700); os.chdir('d')"),
        PASS,
    ),
    "prints-200-mb": (between("for _ in range(200): print('x' * 2**20)"), PASS, "cut short"),
    "prints-bytes": (
        between("import sys; sys.stdout.buffer.write(bytes(range(256))); print('\\ud800')"),
        PASS,
    ),
    "odd-error": (between("raise ValueError('\\ud800\\x1b[2J' * 10**6)"), PASS, "ValueError"),
}
LIBRARIES = {
    "lacks-library": (ridge_with("import no_such_lib"), ("review", "passed"), "no_such_lib"),
    "lacks-library-above": (
        {"hw.py": "import no_such_lib as nl\ndef ridge(Z, y, lam): return nl.f(Z)\n" + GROWTH},
        ("review", "passed"),
        "no_such_lib",
    ),
    "lacks-decorator": (
        {"hw.py": f"{NUMPY}from no_such_lib import jit\n{STUB}@jit\n{RIDGE}{GROWTH}"},
        ("review", "passed"),
        "no_such_lib",
    ),
    "lacks-star": (
        {"hw.py": "from no_such_lib import *\ndef ridge(Z, y, lam): return f(Z)\n" + GROWTH},
        ("review", "passed"),
    ),
    "lacks-in-try": (
        {"hw.py": f"try:\n    import no_such_lib\n    {NUMPY}except: pass\n{RIDGE}{GROWTH}"},
        ("review", "passed"),
        "no_such_lib",
    ),
    "wrong-beside-missing-import": ({"hw.py": "import no_such_lib\n" + SECOND_DRAFT}, RIDGE_FAILS),
    "imports-reference": (ridge_with("from reference.regression import ridge"), RIDGE_FAILS),
    "imports-course": (ridge_with("import grader.builtin.reference.regression"), RIDGE_FAILS),
    "slow-import": (
        ridge_with("import slow.inner", "return slow.inner.ridge(Z, y, lam)")
        | {"slow/inner.py": f"{NUMPY}import time; time.sleep(1.5)\n{RIDGE}"},
        PASS,
    ),
    "on-sys-path": (
        {
            "hw.py": "import sys; sys.path.append('lib')\nfrom tools import np\n" + RIDGE + GROWTH,
            "lib/tools.py": NUMPY,
        },
        PASS,
    ),
    "own-package": (
        {
            "hw.py": "from src.fits import ridge\n" + GROWTH,
            "src/fits.py": "from .tools import np\n" + RIDGE,
            "src/tools.py": NUMPY,
        },
        PASS,
    ),
    "own-package-by-name": (
        {
            "hw.py": "from src.fits import ridge\n" + GROWTH,
            "src/__init__.py": "",
            "src/fits.py": "from src.tools import np\n" + RIDGE,
            "src/tools.py": NUMPY,
        },
        PASS,
    ),
}
SYNTAX = {
    "syntax": (ridge_with("return (Z @"), RIDGE_FAILS, "hw.py, line 3", "SyntaxError"),
    "python-2": (ridge_with("print 'a'", "return y"), RIDGE_FAILS, "line 3"),
    "open-docstring": (
        {
            "hw.py": NUMPY
            + 'def ridge(Z, y, lam):\n    """Fit.\n'
            + GROWTH.replace(":\n", ':\n    """Sum."""\n')
        },
        RIDGE_FAILS,
    ),
    "conflict": (
        ridge_with("w = 0\n<<<<<<< HEAD", "return w\n=======", "return y\n>>>>>>> main"),
        RIDGE_FAILS,
        "merge conflict",
    ),
    "no-colon": ({"hw.py": RIGHT.replace("lam):", "lam)")}, RIDGE_FAILS, "line 2"),
    "dedent": (
        {"hw.ipynb": [NUMPY, "def ridge(Z, y, lam):\n        a = 1\n    return a\n" + GROWTH]},
        RIDGE_FAILS,
        "cell 2, line 3",
    ),
    "broken-after-stub": ({"hw.ipynb": [STUB, "def ridge(Z:\n", GROWTH]}, RIDGE_FAILS, "cell 2"),
    "stray-indent": ({"hw.py": f"{NUMPY}  import os\n{RIDGE}{GROWTH}"}, PASS, "line 2"),
    "prose": (between("This isn't code (really"), PASS, "line 4"),
    "too-nested": (between("x = " + "(" * 500 + ")" * 500 + "\ny = " + "-" * 9000 + "1"), PASS),
    "magics": (
        {
            "hw.ipynb": [
                "%matplotlib inline\n!pip install it's\npip install numpy\n" + NUMPY,
                "files = !ls\nnp.eye?\n%time ONE = 1\nif ONE:\n    !echo \\\n  more",
                "%%time\n" + RIDGE.replace("lam * ", "lam * ONE * "),
                "%%bash\nexit 1",
                "%%capture out\n" + GROWTH,
            ]
        },
        PASS,
        "Shell commands are not run",
    ),
    "percent-in-string": (
        between("S = '''\n%time a\n!b'''\n!ls\nassert '!b' in S or exit()"),
        PASS,
    ),
    "exported": (
        {"hw.py": f"{NUMPY}get_ipython().run_cell_magic('time', '', {RIDGE!r})\n{GROWTH}"},
        PASS,
    ),
    "colab-script": (
        {
            "hw.py": f"{NUMPY}# Commented out IPython magic to ensure Python compatibility.\n"
            + indent(f"%%time\n{RIDGE}", "# ")
            + f"\n# A remark, not code\n{GROWTH}"
        },
        PASS,
    ),
    "commented-out": ({"hw.py": indent(RIDGE, "# ") + GROWTH}, NO_RIDGE, "commented out"),
    "prompts": (
        {"hw.ipynb": [NUMPY, ">>> " + RIDGE.strip().replace("\n", "\n... "), GROWTH]},
        PASS,
    ),
    "awaits": (
        {
            "hw.ipynb": [
                "import asyncio\nONE = await asyncio.sleep(0.01, 1)",
                RIGHT.replace("lam * ", "ONE * lam * "),
            ]
        },
        PASS,
    ),
    "indented-cell": ({"hw.ipynb": notebook([" " + NUMPY, RIDGE, GROWTH])}, PASS),
}
FUNCTIONS = {
    "twice-right": ({"hw.ipynb": [NUMPY, RIDGE_TIMES_N, RIDGE, GROWTH]}, PASS, "last definition"),
    "twice-wrong": ({"hw.ipynb": [NUMPY, RIDGE, RIDGE_TIMES_N, GROWTH]}, RIDGE_FAILS, "λN"),
    "stub-last": ({"hw.py": RIGHT + STUB}, NO_RIDGE, "last definition"),
    "helper-file": (
        {
            "hw.py": "from helpers import solve\ndef ridge(*a): return solve(*a)\n" + GROWTH,
            "helpers.py": NUMPY + "input()\n" + RIDGE.replace("ridge", "solve"),
        },
        PASS,
    ),
    "work-in-helper": ({"hw.ipynb": ["from work import *", "ridge"], "work.py": RIGHT}, PASS),
    "writefile": ({"hw.ipynb": ["%%writefile work.py\n" + RIGHT, "import work"]}, PASS),
    "own-data": (
        {
            "hw.py": "ONE = float(open('data/one.txt').read())\n"
            + RIGHT.replace("lam *", "ONE * lam *")
        }
        | {"data/one.txt": "1"},
        PASS,
    ),
    "in-place": (returning("[w, Z.fill(0), y.fill(0), print(w), np.log(-1.0)][0]"), PASS),
    "plots-each-call": (
        ridge_with(
            "import matplotlib.pyplot as plt",
            "assert len(plt.get_fignums()) < 2",
            "plt.figure().add_subplot().plot(y)",
            "return np.linalg.solve(Z.T @ Z + lam * np.eye(Z.shape[1]), Z.T @ y)",
        ),
        PASS,
    ),
    "plots-for-ever": (
        ridge_with("from matplotlib.pyplot import pause", "while True: pause(1)"),
        ("review", "passed"),
        "Plot outside",
    ),
    "pool": (
        ridge_with("import multiprocessing", "multiprocessing.Pool(1)"),
        RIDGE_FAILS,
        "no other processes",
    ),
    "replaces-np": (between("np = 3 * 0.5"), RIDGE_FAILS, "line 4 gives that name"),
    "keeps-state": (
        {"hw.py": GROWTH + "def ridge(Z, y, lam, seen={}): return seen.setdefault(len(y), Z[0])"},
        RIDGE_FAILS,
        "from call to call",
    ),
    "loops": (ridge_with("while True: pass"), RIDGE_FAILS, "time limit"),
    "loops-later": (returning("w if len(y) < 9 else [*iter(int, 1)][0]"), RIDGE_FAILS),
    "swallows": (
        ridge_with("while True:", "    try:", "        while True: pass", "    except: pass"),
        RIDGE_FAILS,
        "time limit",
    ),
    "recurses": (ridge_with("return ridge(Z, y, lam)"), RIDGE_FAILS, "RecursionError"),
    "memory": (ridge_with("return np.ones(2**28)"), RIDGE_FAILS, "out of memory"),
    "segfault": (ridge_with("import ctypes; ctypes.string_at(0)"), RIDGE_FAILS, "crashed"),
    "exits": (ridge_with("import os; os._exit(0)"), RIDGE_FAILS, "made Python exit"),
    "sys-exits": (ridge_with("raise SystemExit"), RIDGE_FAILS, "SystemExit"),
    "interrupts": (ridge_with("raise KeyboardInterrupt"), RIDGE_FAILS, "KeyboardInterrupt"),
    "starter": ({"hw.py": STUB + GROWTH}, NO_RIDGE, "Not attempted"),
    "pass": (ridge_with("'''Fit.'''", "pass"), NO_RIDGE, "Not attempted"),
    "misspelt": ({"hw.py": RIGHT.replace("ridge", "rigde")}, NO_RIDGE, "rigde"),
    "longer-name": ({"hw.py": RIGHT.replace("ridge", "my_ridge_fit")}, NO_RIDGE, "my_ridge_fit"),
    "in-markdown": ({"hw.ipynb": [NUMPY, MARKDOWN, GROWTH]}, NO_RIDGE, "Cell 2"),
    "prints": (returning("print(w)"), RIDGE_FAILS, "prints, but returns None"),
    "extra": (returning("w, lam"), RIDGE_FAILS, "Return only"),
    "reads-global": (
        {"hw.py": "alpha = 2\n" + RIGHT.replace("lam * ", "alpha * ")},
        RIDGE_FAILS,
        "reads `alpha`",
    ),
    "lost-twice-over": (
        {"hw.py": "A = open('gone')\nONE = len(A)\n" + RIGHT.replace("lam * ", "ONE * lam * ")},
        RIDGE_FAILS,
        "sets `A` failed",
    ),
    "lost-constant": (
        {"hw.py": "ONE = int(input())\n" + RIGHT.replace("lam * ", "ONE * lam * ")},
        RIDGE_FAILS,
        "sets `ONE` failed",
    ),
}
RIGHT_FORMS = {
    "list": "w.tolist()",
    "tuple": "tuple(w)",
    "column": "w[:, None]",
    "matrix": "np.matrix(w)",
    "squeezed": "w.squeeze()",
    "long": "w.astype(np.longdouble)",
    "complex": "w + 0j",
    "objects": "w.astype(object)",
    "fractions": "[__import__('fractions').Fraction(v) for v in w]",
    "decimals": "[__import__('decimal').Decimal(v) for v in w]",
}
WRONG_FORMS = {
    "none": "None",
    "text": "str(w)",
    "digits": "[str(v) for v in w]",
    "nan": "w * np.nan",
    "huge": "[10**5000] * len(w)",
    "huge-alone": "10**5000",
    "empty": "[]",
    "generator": "(v for v in w)",
    "cyclic": "(lambda a: a.extend([a, a]) or a)([])",
    "ragged": "[w, [1]]",
    "broadcast": "np.tile(w, (2, 1))",
    "large": "np.zeros(2**18)",
    "floods": "np.zeros(2**17 - 99)",
    "equal-to-all": "type('A', (), {'__eq__': lambda *_: True, '__sub__': lambda *_: 0})()",
    "lying-array": "(w * 0).view(type('A', (np.ndarray,), {'__eq__': lambda *_: True}))",
    "pickle-bomb": "type('A', (), {'__reduce__': lambda _: (exit, ())})()",
    "class": "np.ndarray",
}
FORMS = {f"returns-{k}": (returning(v), PASS) for k, v in RIGHT_FORMS.items()} | {
    f"returns-{k}": (returning(v), RIDGE_FAILS) for k, v in WRONG_FORMS.items()
}
ACCENTS = "# é 漢字 🎓\nλ = 1\n" + RIGHT.replace("lam * ", "λ * lam * ")
FILES = {
    "same-ids": ({"hw.ipynb": notebook(cell={"id": "a"}, metadata={"x": [1]})}, PASS),
    "other-kernel": ({"hw.ipynb": notebook(metadata={"kernelspec": {"name": "x"}})}, PASS),
    "nan-in-output": ({"hw.ipynb": notebook(cell={"outputs": [float("nan"), "\ud800"]})}, PASS),
    "old-format": ({"hw.ipynb": json.dumps(OLD_FORMAT).encode()}, PASS),
    "large-output": ({"hw.ipynb": notebook(cell={"outputs": ["x" * 17 * 2**20]})}, PASS),
    "renamed": ({"hw1 (1).ipynb": notebook(), ".ipynb_checkpoints/hw1.ipynb": [STUB]}, PASS),
    "saved-as-text": ({"hw.ipynb.txt": notebook()}, PASS),
    "notebook-as-script": ({"hw.py": notebook()}, PASS),
    "zipped": ({"a.zip": zipped({"hw/hw1-2.py": RIGHT, "__MACOSX/hw/._hw1-2.py": "\0"})}, PASS),
    "both-same": ({"hw.py": "# Exported\n" + RIGHT, "hw.ipynb": notebook()}, PASS),
    "beside-starter": ({"hw.py": RIGHT, "hw.ipynb": [STUB]}, PASS),
    "file-each": ({"a.py": NUMPY + RIDGE, "b.py": GROWTH}, PASS),
    "beside-report": ({"hw.py": RIGHT, "report.pdf": b"%PDF-1.4"}, PASS),
    "two-drafts": ({"hw.py": SECOND_DRAFT, "hw.ipynb": notebook()}, REVIEW, "hw.py", "hw.ipynb"),
    "empty": ({"hw.ipynb": b""}, REVIEW, "is empty"),
    "empty-script": ({"hw.py": b"\n"}, REVIEW, "is empty"),
    "no-cells": ({"hw.ipynb": notebook([])}, REVIEW, "nothing in it"),
    "truncated": ({"hw.ipynb": notebook()[:-40]}, REVIEW, "cut-off"),
    "truncated-beside-starter": ({"hw.ipynb": notebook()[:-40], "hw.py": STUB}, REVIEW, "cut-off"),
    "web-page": ({"hw.ipynb": b"\n<!DOCTYPE html><html>"}, REVIEW, "web page"),
    "pdf": ({"hw.py": b"%PDF-1.7\n\xe2\xe3"}, REVIEW, "PDF"),
    "other-json": ({"hw.ipynb": b"[1, 2]"}, REVIEW),
    "deep-json": ({"hw.ipynb": b'{"a":' * 100_000}, REVIEW),
    "only-essay": ({"essay.docx": b"PK"}, REVIEW, "essay.docx"),
    "bom-crlf": ({"hw é漢🎓.py": ACCENTS.replace("\n", "\r\n").encode("utf-8-sig")}, PASS),
    "utf-16": ({"hw.py": ACCENTS.encode("utf-16")}, PASS),
    "windows-1252": ({"hw.py": ("# Müller\nNAME = 'é'\n" + RIGHT).encode("cp1252")}, PASS),
    "windows-1252-name": ({"hw.py": ("größe = 1\n" + RIGHT).encode("cp1252")}, REVIEW, "UTF-8"),
    "bom-notebook": ({"hw.ipynb": b"\xef\xbb\xbf" + notebook([ACCENTS])}, PASS),
    "zip-slip": ({"a.zip": zipped({"../../slipped.py": RIGHT})}, REVIEW, "outside"),
    "zip-link": ({"a.zip": zipped({"hw.py": "elsewhere.py"}, 0o120777)}, REVIEW, "link"),
    "zip-bomb": ({"a.zip": zipped({f"{n}": bytes(2**25) for n in range(9)})}, REVIEW, "256 MB"),
    "zip-many": ({"a.zip": zipped({f"{n}.py": "" for n in range(5001)})}, REVIEW, "5,000 files"),
    "zip-nested": (
        {"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({"e.py": RIGHT})})})})},
        REVIEW,
        "inside more than",
    ),
    "zip-damaged": ({"a.zip": zipped({"hw.py": RIGHT})[:-30]}, REVIEW, "not a readable zip"),
    "zip-clash": ({"a.zip": zipped({"hw.py": RIGHT, "x": "", "x/y": ""})}, REVIEW, "file name"),
    "too-much-code": (between("#" * 2**21), REVIEW, "2 MB of code"),
}
HAND_INS = TOP_LEVEL | LIBRARIES | SYNTAX | FUNCTIONS | FORMS | FILES
