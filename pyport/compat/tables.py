"""Read a table of numbers as people save it. No row is dropped and no cell is guessed at."""

import array
import contextlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pyport.compat import cells
from pyport.compat.layout import Layout, Line, find_layout, lines_with_content

LARGEST_FILE = 2 * 2**30
HEAD = 65536  # bytes that are enough to show the layout
ENCODINGS = ["ascii", "utf_8", "utf_16", "gb18030", "cp1252"]


class Table(NamedTuple):
    """The numbers, and the header's names if there is a header."""

    values: np.ndarray[Any, np.dtype[np.float64]]
    names: list[str] | None


def read_table(path: str | os.PathLike[str]) -> Table:
    """Read the table in a text file."""
    path = Path(path)
    size = path.stat().st_size
    if size > LARGEST_FILE:
        raise ValueError(f"{path} is over the limit of 2 GiB; split it, or save it as a .mat file")
    try:
        # Most tables are plain below their header. NumPy reads those, and refuses any other.
        if path.is_file() and path.suffix not in (".gz", ".bz2", ".xz", ".lzma"):
            with contextlib.suppress(ValueError), path.open("rb") as file:
                return _read_plain(
                    path, *_decode(file.read(HEAD) + file.readline() + file.read(file.tell() % 2))
                )
        text, _ = _decode(path.read_bytes())
        layout = find_layout(text)
        body = (line for line in lines_with_content(text) if line.number >= layout.first_line)
        return Table(_read_cell_by_cell(body, layout), layout.names)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _decode(raw: bytes) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    matches = from_bytes(raw, cp_isolation=ENCODINGS, threshold=1, steps=1, chunk_size=128)
    match = max(matches, key=lambda match: match.encoding == "utf_8", default=None)  # valid UTF-8 is UTF-8
    if match is None or "\0" in str(match):
        raise ValueError("it is not a text table; save it as CSV (UTF-8)")
    return str(match), "utf-8-sig" if match.encoding == "utf_8" else match.encoding


def _read_plain(path: Path, head: str, encoding: str) -> Table:
    layout = find_layout(head)
    values = np.loadtxt(
        path,
        delimiter=layout.separator,
        comments=None,
        skiprows=layout.first_line - 1,
        encoding=encoding,
        quotechar='"',
        ndmin=2,
    )
    if values.shape[1] != len(layout.columns):
        raise ValueError("the first rows are unlike the rest")
    return Table(values, layout.names)


def _read_cell_by_cell(lines: Iterable[Line], layout: Layout) -> np.ndarray[Any, np.dtype[np.float64]]:
    numbers = array.array("d")
    marks = cells.DecimalMarks()
    width = len(layout.columns)
    for line in lines:
        row = layout.cells(line)
        if len(row) != width:
            raise ValueError(
                f"line {line.number}, column {min(len(row), width) + 1}: this row has {len(row)} cells and "
                f"others have {width}. Give every row the same cells, with no thousands separator"
            )
        for column, cell in enumerate(row):
            number = cells.number(cell)
            if number is None:
                found = f"{cell!r:.40} is not a number" if cell else "the cell is empty"
                mend = "correct it, or remove its row or column"
                if line.number == layout.first_line and not any(map(cells.number, row)):
                    mend += ". If this line is a title or gives units, start it with #"
                raise ValueError(f"{layout.place(line, column)}: {found}; {mend}")
            if not marks.settled(cell):
                marks.note(cell, layout.place(line, column))
            numbers.append(number)
    marks.require_unambiguous()
    return np.frombuffer(numbers).reshape(-1, width)
