import errno
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from functools import cache
from pathlib import Path

import pytest

from tests.hosted.platforms import PLATFORMS

NOBODY = 65534


@pytest.fixture(scope="session")
def open_folder():
    """A folder that every user can enter, unlike pytest's, so that only the package guards it."""
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        yield Path(name)


@pytest.fixture(scope="session")
def shared_python(open_folder):
    """A Python with our libraries that another user can run, as a platform's image has."""
    if os.geteuid() != 0:
        pytest.skip("only root can change user")
    venv = open_folder / "venv"
    system = f"/usr/bin/python3.{sys.version_info.minor}"
    for python in filter(os.path.exists, (sys.executable, system)):
        subprocess.run([python, "-m", "venv", "--clear", "--without-pip", venv], check=True)
        packages = next(venv.glob("lib/*/site-packages"))
        (packages / "ours.pth").write_text(sysconfig.get_path("purelib"))
        trial = ["sh", "-c", '"$0" -c "import numpy"', venv / "bin/python"]
        if subprocess.run(trial, user=NOBODY, capture_output=True, check=False).returncode == 0:
            return venv / "bin/python"
    pytest.skip("no Python here is open to other users")


@pytest.fixture(scope="session")
def package(cli, open_folder):
    @cache
    def build(platform, *options, assignment="ridge", seed=1):
        path = Path(tempfile.mkdtemp(dir=open_folder), "package")
        cli("package", platform, assignment, "-o", path, "--seed", seed, *options, status=0)
        return path

    return build


@pytest.fixture
def folder(open_folder):
    """The folder of one job. Anyone may write in it until the package says otherwise."""
    path = Path(tempfile.mkdtemp(dir=open_folder), "job")
    path.parent.chmod(0o777)
    return path


@pytest.fixture
def submit(package, folder, write):
    """Run a job through the package's own entry script, on a kernel that may lack some calls."""

    def submit(name, code, built=None, python=sys.executable, lacking=(), user=None):
        if name == "autolab" and not shutil.which("make"):
            pytest.skip("Autolab needs make")
        platform = PLATFORMS[name]
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        command = platform.lay_out(built or package(name), folder)
        write(folder / platform.hand_in, code if isinstance(code, dict) else {"handin.py": code})
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o777)
        done = subprocess.run(
            command,
            cwd=folder,
            env={"PATH": os.defpath, "GRADER_PYTHON": str(python)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            preexec_fn=(lambda: _remove(lacking)) if lacking else None,
            user=user,
            umask=0,
            timeout=300,
            check=True,
        )
        assert folder.stat().st_mode & 0o777 == 0o777
        return platform.read(folder, done.stdout)

    return submit


def _remove(calls):
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for call in calls:
        rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), call)
    rules.load()
