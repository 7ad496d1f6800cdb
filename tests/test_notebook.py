"""`grader.check` in a real kernel, and in a plain script."""

import json
import subprocess
import sys
from textwrap import dedent

import pytest
from jupyter_client.manager import start_new_kernel

from tests.small_course import ANSWER, COURSE, RIGHT, WRONG


@pytest.fixture(scope="module")
def course(tmp_path_factory, write):
    return write(tmp_path_factory.mktemp("course"), COURSE)


@pytest.fixture(scope="module")
def kernel(course):
    manager, client = start_new_kernel(cwd=str(course))
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(kernel):
    """Run cells in an emptied kernel, and return all that the last one shows, by kind."""

    def run(*cells):
        for cell in cells:
            shown = {}

            def keep(message, shown=shown):
                content = message["content"]
                named = {content["name"]: content["text"]} if "text" in content else {}
                named |= {"error": content["ename"]} if "ename" in content else {}
                for kind, text in (named | content.get("data", {})).items():
                    shown[kind] = shown.get(kind, "") + text

            kernel[1].execute_interactive(dedent(cell), output_hook=keep, timeout=120)
        return shown

    run("%reset -f\nimport grader\nimport numpy as np")
    return run


def test_feedback_is_shown_inline_as_the_command_gives_it(run, cli, course, write, tmp_path):
    shown = run(WRONG, "grader.check(variance)")
    assert set(shown) == {"text/html", "text/plain"}
    assert "You divide by n." in shown["text/html"]
    assert "return np.var(x)" in shown["text/html"]
    said = cli("check", write(tmp_path, {"hw.py": WRONG}) / "hw.py", cwd=course).stdout
    assert shown["text/plain"] == said.strip()
    assert "3 / 3" in run(RIGHT, "grader.check(variance)")["text/plain"]


def test_an_error_points_to_the_students_own_line(run):
    shown = run("def variance(x):\n    n = len(x)\n    return x[n]", "grader.check(variance)")
    assert "], line 3)" in shown["text/plain"]
    assert "3 | return x[n]" in shown["text/plain"]


def test_variables_classes_and_lambdas(run):
    assert "1 / 1" in run(f"magic = {ANSWER}", "grader.check('magic')")["text/plain"]
    assert "one above" in run("magic += 1", "grader.check(magic)")["text/plain"]
    assert "Not attempted" in run("del magic", "grader.check('magic')")["text/plain"]
    lambda_ = "variance = lambda x: np.var(x, ddof=1)"
    assert "3 / 3" in run(lambda_, "grader.check(variance)")["text/plain"]
    model = """
        class Mean:
            def fit(self, y):
                self.m = y.max()
            def predict(self):
                return self.m
        """
    assert "self.m = y.max()" in run(model, "grader.check(Mean)")["text/html"]


def test_a_forbidden_library_counts_only_while_it_is_used(run):
    helper = "from statistics import variance as v\ndef helper(x):\n    return v(x)"
    shown = run(helper, "def variance(x):\n    return helper(x)", "grader.check(variance)")
    assert "without `statistics`" in shown["text/plain"]
    shown = run("def helper(x):\n    return np.var(x, ddof=1)", "grader.check(variance)")
    assert "3 / 3" in shown["text/plain"]


def test_the_session_is_left_as_it_was(run):
    busy = """
        import random
        rng, log, count, total = np.random.default_rng(0), [], 0, np.zeros(1)
        def variance(x):
            global count, fresh
            count = fresh = count + 1
            log.append((rng.random(), random.random(), np.random.rand()))
            total[0] += 1
            print("noise")
            display("more noise")
            return np.var(x, ddof=1)
        def state():
            generators = rng.bit_generator.state, random.getstate(), np.random.get_state()[1:3]
            return repr((generators, log, count, total, "fresh" in globals()))
        before = state()
        """
    shown = run(busy, "grader.check(variance)")
    assert "3 / 3" in shown["text/plain"]
    assert set(shown) == {"text/html", "text/plain"}
    assert "noise" not in shown["text/plain"]
    assert run("state() == before") == {"text/plain": "True"}


def test_printing_in_place_of_returning_is_named(run):
    shown = run("def variance(x):\n    print(np.var(x))", "grader.check(variance)")
    assert "prints, but returns None" in shown["text/plain"]


def test_an_interrupt_gets_through(run):
    stopped = "def variance(x):\n    import signal\n    signal.raise_signal(signal.SIGINT)"
    assert run(stopped, "grader.check(variance)") == {"error": "KeyboardInterrupt"}


def test_a_wrong_call_gets_one_line(run):
    shown = run("def varience(x): pass", "grader.check(varience)")
    assert shown == {
        "stderr": "grader: There is no exercise 'varience'. Did you mean 'variance'?\n"
    }
    assert "in quotes" in run("grader.check(2.5)")["stderr"]


def test_a_starter_runs_with_and_without_the_grader(run, cli, course, tmp_path):
    cli("start", "variance,magic,Mean", "-o", tmp_path / "hw.ipynb", cwd=course, status=0)
    cells = json.loads((tmp_path / "hw.ipynb").read_text())["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    assert run(code)["text/plain"].count("Not attempted") == 3
    bare = f"import sys; sys.modules['grader'] = None\n{code}"
    said = subprocess.check_output([sys.executable, "-c", bare], encoding="utf-8")
    assert said.count("pip install -r requirements.txt") == 3


def test_a_script_gets_plain_text(course, write, tmp_path):
    script = write(tmp_path, {"hw.py": WRONG + "import grader\ngrader.check(variance)"}) / "hw.py"
    said = subprocess.check_output([sys.executable, script], cwd=course, encoding="utf-8")
    assert said.startswith("variance  failed  1/3\n  You divide by n.")
