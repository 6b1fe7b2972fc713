"""Find a function's `.m` file, and the files that its answer depends on."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

from pyport.parity import mfile

__tracebackhide__ = True

# With one of these, a file can call a function whose name it never spells out.
DYNAMIC = {"feval", "str2func", "eval", "evalc", "evalin", "run", "source"}


def find(name: str, folders: Sequence[Path]) -> Path | None:
    """Return the file for `name`: the first with that very name, or the one that has it in another style."""
    wanted = mfile.normalise(name)
    found = [path for folder in folders for stem, path in _listing(folder) if mfile.normalise(stem) == wanted]
    exact = [path for path in found if Path(path).stem == name]
    if not exact and len({Path(path).stem for path in found}) > 1:
        raise ValueError(f"{name} could be any of {', '.join(found)}; choose one with name=")
    return Path((exact or found)[0]) if found else None


def dependencies(start: Path, folders: Sequence[Path]) -> list[Path]:
    """Return `start`, the `.m` files that it might call, and the data files that they name."""
    folders = list(dict.fromkeys([start.parent, *folders]))
    index = _index(folders)
    files = [start]
    for path in files:
        if path.suffix != ".m":
            continue
        source = mfile.read(path)
        named = [folder / text for text in source.strings if could_be_path(text) for folder in folders]
        if "addpath" in source.names:
            for added in filter(os.path.isdir, named):
                for name, paths in _index([added, *added.glob("*/")]).items():
                    index.setdefault(name, []).extend(paths)
        names = index.keys() if source.names & DYNAMIC else source.names & index.keys()
        used = [Path(file) for name in sorted(names) for file in index[name]]
        files += [
            file for file in dict.fromkeys([*used, *filter(os.path.isfile, named)]) if file not in files
        ]
    return files


def fingerprints(files: Sequence[Path]) -> dict[str, str]:
    """Return a digest of each file, line ends aside, by its path from the first one's folder."""
    return {
        Path(os.path.relpath(path, files[0].parent)).as_posix(): digest(
            path.read_bytes().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        )
        for path in files
    }


def digest(*parts: bytes) -> str:
    """Return a short name for these bytes."""
    hasher = hashlib.sha256()
    for part in parts:
        hasher.update(part)
    return hasher.hexdigest()[:24]


def stems(folders: Sequence[Path]) -> set[str]:
    """Return the names of the functions in these folders."""
    return {stem for folder in folders for stem, _ in _listing(folder)}


def could_be_path(text: str) -> bool:
    """Whether a string in someone's code might name a file or a folder."""
    return bool(text.strip("./ ")) and text.isprintable() and len(text) < 200


def _listing(folder: Path) -> list[tuple[str, str]]:
    return sorted((entry.name[:-2], entry.path) for entry in os.scandir(folder) if entry.name.endswith(".m"))


def _index(folders: Sequence[Path]) -> dict[str, list[str]]:
    """Map each name to the files that could answer to it."""
    index: dict[str, list[str]] = {}
    for folder in folders:
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if entry.name.endswith(".m") and entry.is_file():
                index.setdefault(entry.name[:-2], []).append(entry.path)
            elif entry.name == "private" or entry.name[0] in "+@":
                for path in sorted(Path(entry).rglob("*.m")):
                    for name in {path.stem, entry.name[1:]}:
                        index.setdefault(name, []).append(str(path))
    return index
