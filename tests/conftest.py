import functools
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import hypothesis
import numpy as np
import pytest

from pyport.parity import OctaveError, ParityError, assert_parity

os.environ["MPLBACKEND"] = "agg"
ROOT = Path(__file__).parent.parent

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None
)
hypothesis.settings.load_profile("seeded")


@functools.cache
def octave_fuses():
    """Whether this Octave's BLAS fuses multiply and add. If so, no port can have its last bits."""
    rng = np.random.default_rng(0)
    try:
        for rows in (3, 97):
            x, theta = rng.normal(size=(rows, 2)), rng.normal(size=2)
            assert_parity(lambda x, t: x[:, 0] * t[0] + x[:, 1] * t[1], x, theta, name="mtimes", exact=True)
    except ParityError:
        return True
    return False


def pytest_report_header():
    try:
        return (
            "Octave's BLAS fuses multiply and add: held to 1e-13" if octave_fuses() else "Octave: held to =="
        )
    except OctaveError as error:
        return str(error)


@pytest.fixture(scope="session")
def identical():
    """The options that mean `==`, as far as this Octave allows."""
    return {"rtol": 1e-13} if octave_fuses() else {"exact": True}


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def trucks():
    """The coursework's x, with its column of ones, and Y."""
    data = np.loadtxt(ROOT / "data/data_.txt", delimiter=",")
    return np.column_stack([np.ones(len(data)), data[:, 0]]), data[:, 1]


@pytest.fixture
def write(tmp_path):
    """Write a file under tmp_path, dedented, and return its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            textwrap.dedent(content).lstrip("\n").encode() if isinstance(content, str) else content
        )
        return path

    return write


@pytest.fixture
def python(tmp_path):
    """Run Python in tmp_path with no terminal."""

    def python(*args, cwd=tmp_path, **env):
        command = [sys.executable, *map(str, args)]
        options = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "timeout": 300}
        return subprocess.run(command, cwd=cwd, env=os.environ | env, **options)

    return python
