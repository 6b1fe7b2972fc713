"""Set pyport up in .venv, then run the driver or the tests. Needs only Python 3.11+.

python3 start.py run [DATA] [--plot FILE] [--no-pause]
python3 start.py test [pytest's arguments]
"""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# For each package manager: whether it needs root, and its commands. Octave's figures need gnuplot and a font.
INSTALLERS = {
    "apt-get": (
        True,
        [
            "apt-get update",
            "apt-get install -y --no-install-recommends octave gnuplot-nox fonts-freefont-otf ghostscript",
        ],
    ),
    "dnf": (True, ["dnf install -y octave gnuplot"]),
    "pacman": (True, ["pacman -S --needed --noconfirm octave gnuplot gnu-free-fonts"]),
    "zypper": (True, ["zypper install -y octave gnuplot"]),
    "brew": (False, ["brew install octave"]),
    "winget": (False, ["winget install --exact --id GNU.Octave"]),
}


def main() -> int:
    """Install what the command needs, and run it."""
    command, *arguments = sys.argv[1:] or [""]
    if command not in ("run", "test"):
        print(__doc__, file=sys.stderr)
        return 2
    if sys.version_info < (3, 11):  # noqa: UP036
        print("pyport needs Python 3.11 or newer; run start.py with one.", file=sys.stderr)
        return 2
    try:
        if command == "run":
            install_package("")
            return subprocess.call([PYTHON, "-m", "pyport", "run", *arguments])
        if not has_octave() and not install_octave():
            return 2
        install_package("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments], cwd=ROOT)
    except subprocess.CalledProcessError as error:
        print(f"Set-up stopped, because this failed: {shlex.join(map(str, error.cmd))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def install_package(extra: str) -> None:
    """Install the checkout in .venv, unless it is there since pyproject.toml last changed."""
    stamp, wanted = VENV / f"installed{extra}", (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing pyport in {VENV}", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True, stdout=sys.stderr)
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "-qe", f".{extra}"], check=True, cwd=ROOT, stdout=sys.stderr
    )
    stamp.write_bytes(wanted)


def has_octave() -> bool:
    """Whether there is an Octave that can make figures."""
    if os.environ.get("OCTAVE_EXECUTABLE"):
        return True
    octave = shutil.which("octave") or shutil.which("octave-cli")
    probe = ["--norc", "--no-history", "--no-window-system", "--eval", "axes(figure('visible', 'off'));"]
    return octave is not None and subprocess.run([octave, *probe], capture_output=True).returncode == 0


def install_octave() -> bool:
    """Install GNU Octave, or print how to."""
    missing = "The tests need GNU Octave with gnuplot, which is missing."
    manager = next(filter(shutil.which, INSTALLERS), None)
    if manager is None:
        print(f"{missing} Get it from https://octave.org/download and put it on PATH.", file=sys.stderr)
        return False
    needs_root, commands = INSTALLERS[manager]
    sudo = needs_root and os.geteuid() != 0
    commands = [f"sudo {command}" if sudo else command for command in commands]
    if not sudo or shutil.which("sudo"):
        print(f"{missing} Installing it now with: {' && '.join(commands)}", file=sys.stderr)
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        if all(subprocess.call(command.split(), env=quiet) == 0 for command in commands) and has_octave():
            return True
    print(f"{missing} Run this, then try again in a new shell:\n  {' && '.join(commands)}", file=sys.stderr)
    return False


if __name__ == "__main__":
    sys.exit(main())
