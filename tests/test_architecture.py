import re

import pytest


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [
        ("regression", {"regression"}),
        ("compat", {"compat"}),
        ("parity", {"parity"}),
        ("check", {"check", "parity"}),
    ],
)
def test_the_wings_stand_apart(root, folder, allowed):
    code = "".join(file.read_text() for file in (root / "pyport" / folder).rglob("*.py"))
    assert set(re.findall(r"^\s*(?:from|import) pyport\b\.?(\w*)", code, re.MULTILINE)) == allowed


def test_importing_pyport_loads_nothing_heavy(python):
    program = (
        "import sys, pyport.cli, pyport.compat; print({'scipy', 'matplotlib', 'oct2py'} & sys.modules.keys())"
    )
    assert python("-c", program).stdout == "set()\n"


def test_set_up_prints_the_command_where_it_cannot_install_octave(python, root, write, tmp_path):
    write("bin/brew", "#!/bin/sh\nexit 1\n").chmod(0o755)
    done = python(root / "start.py", "test", PATH=str(tmp_path / "bin"), OCTAVE_EXECUTABLE="")
    assert done.returncode == 2
    assert done.stderr.endswith("in a new shell:\n  brew install octave\n")
