"""Each promise of confinement, and proof that its probe succeeds where there is no guard."""

import subprocess
import sys

import pytest

from grader.sandbox.launch import STRICT
from grader.sandbox.probes import ATTEMPTS, IMPORTS, targets, try_promises

pytestmark = pytest.mark.xdist_group("promises")


@pytest.fixture(scope="module")
def kept():
    return dict(try_promises(STRICT))


@pytest.mark.parametrize("promise", ATTEMPTS)
def test_the_sandbox_keeps_the_promise(promise, kept):
    assert kept[promise]


@pytest.mark.parametrize("promise", ATTEMPTS)
def test_the_probe_succeeds_with_the_guard_off(promise, tmp_path):
    with targets() as made:
        script = f"{IMPORTS}\n{made.statements[promise]}"
        done = subprocess.run(
            [sys.executable, "-c", script],
            cwd=tmp_path,
            pass_fds=[made.descriptor],
            capture_output=True,
            timeout=60,
            check=False,
        )
    assert done.returncode == 0, done.stderr


def test_a_broken_promise_is_reported():
    unconfined = dict(try_promises(["none"]))
    assert not unconfined["read your files"]
    assert not unconfined["connect by TCP"]


def test_doctor_lists_every_promise(cli):
    assert cli("doctor", status=0).stdout.count("kept") == len(ATTEMPTS)
