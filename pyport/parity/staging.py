"""Copy what a script needs into a temporary folder, so that running it changes none of the user's files."""

import ast
import glob
import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from pyport.parity import mfile
from pyport.parity.sources import DYNAMIC

MOST_FILES = 20_000
MOST_BYTES = 2 * 2**30
_SKIPPED = {"__pycache__", "node_modules", "site-packages"}


def walk(folder: Path) -> Iterator[Path]:
    """Yield a folder's files, less hidden folders and Python environments."""
    seen = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        seen.add(real := os.path.realpath(parent))
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".")
            and name not in _SKIPPED
            and not Path(parent, name, "pyvenv.cfg").exists()
            if (target := os.path.realpath(Path(real, name))) not in seen
            and not Path(real).is_relative_to(target)
        )
        yield from (path for name in sorted(files) if (path := Path(parent, name)).is_file())


def string_literals(tree: ast.AST) -> list[str]:
    """Return the strings in Python code."""
    return [
        node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]


class Stage:
    """A mirror of part of the file system under `root`, in which relative paths still lead where they did."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.originals: dict[Path, Path] = {}  # by the path of the copy
        self.log = root / ".log"  # for what runs here to write to
        self._bytes = 0

    def mirror(self, path: Path) -> Path:
        """Return where an absolute path lies in the mirror."""
        return self.root.joinpath(*path.parts[1:])

    def add(self, path: Path, to: Path | None = None) -> None:
        """Plan to copy a file, or a folder with all that is in it."""
        for file in walk(path) if path.is_dir() else [path]:
            copy = to or self.mirror(file)
            if copy not in self.originals and os.access(file, os.R_OK):
                self.originals[copy] = file
                self._bytes += file.stat().st_size
            if len(self.originals) > MOST_FILES or self._bytes > MOST_BYTES:
                raise ValueError(
                    f"{path} is over the limit of {MOST_FILES:,} files or 2 GiB for a temporary copy; "
                    "put the code and its data in a folder of their own"
                )

    def add_script(self, script: Path, strings: Sequence[str]) -> None:
        """Plan to copy a script's folder, and whatever outside it these strings name."""
        home = script.parent
        self.add(home)
        self.mirror(home).mkdir(parents=True, exist_ok=True)
        texts = {text.replace("\\", "/") for text in strings if text.isprintable() and len(text) < 200}
        # A path may be in pieces, as in fullfile(fileparts(here), 'data'), so look above the folder too.
        climbs = any(
            text.strip("/") in ("..", "../..", "fullpath", "__file__") or "/../" in text for text in texts
        )
        for text in sorted(text for text in texts if text.strip("./ ")):
            if Path(text).is_absolute() and os.path.isdir(text) and any(Path(text).glob("*.m")):  # noqa: PTH112
                self.add(Path(os.path.normpath(text)))
            for base in [home, *home.parents[:-1][: 2 * climbs]]:
                path = Path(os.path.normpath(f"{base}/{text}"))
                if os.path.exists(path) and not home.is_relative_to(path):  # noqa: PTH110
                    self.add(path)
                elif text.startswith("../") and base == home:  # a pattern, or a file yet to be written
                    self._add_namesakes(path)
            # The script may be meant to run from the current folder.
            beside = Path(os.path.normpath(home / text))
            if os.path.isfile(text) and not os.path.exists(beside) and not Path(text).is_absolute():  # noqa: PTH110, PTH113
                self.add(Path(text).absolute(), to=self.mirror(beside))

    def add_named(self, home: Path, strings: Sequence[str], fallback: Path) -> None:
        """Plan to copy into `home`'s mirror the files that these strings name from it, or else from `fallback`."""
        self.mirror(home).mkdir(parents=True, exist_ok=True)
        for text in {
            text
            for text in strings
            if text.isprintable() and len(text) < 200 and not Path(text).is_absolute()
        }:
            for base in (home, fallback):
                if os.path.isfile(base / text):  # noqa: PTH113
                    self.add(base / text, to=self.mirror(Path(os.path.normpath(home / text))))

    def _add_namesakes(self, path: Path) -> None:
        if os.path.isdir(path.parent):  # noqa: PTH112
            self.mirror(path.parent).mkdir(parents=True, exist_ok=True)
            for file in path.parent.glob(glob.escape(path.name.split("%")[0]) + "*"):
                if file.is_file():
                    self.add(file)

    def add_octave(self, driver: Path) -> list[Path]:
        """Plan to copy an Octave driver and what it names. Return the `.m` files that it might reach."""
        reached, count = [driver], 0
        while count < len(reached):
            count = len(reached)
            strings = [text for file in reached for text in mfile.read(file).strings]
            self.add_script(driver, strings)
            names = {name for file in reached for name in mfile.read(file).names}
            if names & {"addpath", "cd"} and any(text.strip("/") == ".." for text in strings):
                for file in (
                    walk(driver.parent.parent) if "genpath" in names else driver.parent.parent.glob("*.m")
                ):
                    if file.suffix == ".m":
                        self.add(file)
            for file in self.originals.values():
                called = {file.stem, file.parent.name.lstrip("+@") if file.parent.name[:1] in "+@" else ""}
                if (
                    file.suffix == ".m"
                    and file not in reached
                    and (names & called or (names & DYNAMIC and not mfile.read(file).is_script))
                ):
                    reached.append(file)
        return reached

    def copy(self) -> None:
        """Make the planned copies."""
        for folder in {copy.parent for copy in self.originals}:
            folder.mkdir(parents=True, exist_ok=True)
        for copy, original in self.originals.items():
            shutil.copyfile(original, copy)
