import pytest

from grader.judge.shortcuts import forbidden_use
from grader.submissions.programs import Work

FORBID = ["sklearn", "numpy.linalg.lstsq", "sorted"]


def found(source, **helpers):
    files = {"main.py": source} | {f"{name}.py": text for name, text in helpers.items()}
    program = Work({name: text.encode() for name, text in files.items()}).program("main.py")
    use = forbidden_use(program, "f", FORBID)
    return use and use[0]


@pytest.mark.parametrize(
    ("source", "item"),
    [
        ("import numpy as np\ndef f(A, b): return np.linalg.lstsq(A, b)", "numpy.linalg.lstsq"),
        ("from numpy import linalg as la\ndef f(A): return la.lstsq(A)", "numpy.linalg.lstsq"),
        ("from numpy.linalg import *\ndef f(A): return lstsq(A)", "numpy.linalg.lstsq"),
        ("from numpy.linalg import lstsq as f", "numpy.linalg.lstsq"),
        ("import numpy as np\nla = np.linalg\ndef f(A): return la.lstsq(A)", "numpy.linalg.lstsq"),
        ("def f():\n import numpy as n\n return n.linalg.lstsq", "numpy.linalg.lstsq"),
        ("from sklearn.svm import SVC\nm = SVC()\ndef g(): return m\nf = lambda: g()", "sklearn"),
        ("def f(): return __import__('sklearn.svm')", "sklearn"),
        ("def f(x): return sorted(x)", "sorted"),
        ("from sklearn.svm import f\ng = f\ndef f(x): return g(x)", "sklearn"),
        ("try:\n import sklearn.svm\nexcept: pass\ndef f(): return sklearn.svm.SVC", "sklearn"),
        ("from sklearn.svm import SVC\nclass f(SVC): pass", "sklearn"),
        ("import numpy as np\nd = {}\nd[1] = np.linalg.lstsq\nf = lambda: d", "numpy.linalg.lstsq"),
    ],
)
def test_a_shortcut_is_found_however_it_is_imported(source, item):
    assert found(source) == item


def test_a_shortcut_is_found_in_the_students_own_module():
    helper = "def g(x): return sorted(x)\ndef fine(x): return x"
    for source in ("import h\nf = h.g", "from h import g as f", "from h import *\nf = g"):
        assert found(source, h=helper) == "sorted"
    assert found("import h\ndef f(): return h.fine()", h=helper) is None


@pytest.mark.parametrize(
    "source",
    [
        "from sklearn.svm import SVC\ndef f(x): return x\nprint(SVC(), f(1))",
        "import numpy as np\ndef f(A, b): return np.linalg.solve(A, b)  # not np.linalg.lstsq",
        "def f(x):\n 'Like sklearn'\n return x",
        "from numpy.linalg import *\ndef lstsq(A): return A\ndef f(A): return lstsq(A)",
        "from sklearn.svm import *\ndef f(x):\n y = x\n return len(y)",
        "def f(x):\n sorted = list(x)\n return sorted",
        "def sorted(x): return x\ndef f(x): return sorted(x)",
        "from sklearn.linear_model import ridge\ndef f(ridge): return ridge",
        "from sklearn.linear_model import f\ndef f(x): return x",
        "from numpy.linalg import lstsq\ndef lstsq(A): return A\ndef f(A): return lstsq(A)",
        "from sklearn.svm import SVC\ndef f(): return SVC()\ndef f(): return 1",
    ],
)
def test_honest_work_is_not_accused(source):
    assert found(source) is None
