"""Octave's `load`, for text tables and `.mat` files."""

import os
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from pyport.compat.tables import read_table


def load(path: str | os.PathLike[str]) -> Any:
    """Return a text table as a 2-D float64 array, or a `.mat` file's variables as a dict.

    Raises
    ------
    ValueError
        For a bad, missing or ambiguous cell, with its line and column. No row is ever dropped.
    """
    path = Path(path)
    if not path.suffix and not path.exists() and path.with_suffix(".mat").exists():
        path = path.with_suffix(".mat")
    return _load_mat(path) if path.suffix.lower() == ".mat" else read_table(path).values


def _load_mat(path: Path) -> dict[str, Any]:
    import scipy.io

    with path.open("rb") as opened:
        file: Any = opened
        try:
            # A file may store doubles as small integers. mat_dtype restores the class, but it drops
            # imaginary parts, so those come from a plain reading.
            stored = scipy.io.loadmat(file)
            with warnings.catch_warnings(action="ignore", category=np.exceptions.ComplexWarning):
                classed = scipy.io.loadmat(file, mat_dtype=True)
        except Exception as error:  # SciPy has no one type for a file that it cannot read
            raise ValueError(
                f"{path} is not a MAT-file of version 4 to 7 ({error}). "
                "Save it again in Octave or MATLAB with: save('-v7', 'name.mat')"
            ) from None
    return {name: _merge(classed[name], stored[name]) for name in classed if not name.startswith("__")}


def _merge(classed: Any, stored: Any) -> Any:
    if np.iscomplexobj(stored):
        return stored
    if isinstance(classed, np.ndarray) and classed.dtype.names:
        for field in classed.dtype.names:
            _merge(classed[field], stored[field])
    elif isinstance(classed, np.ndarray) and classed.dtype == object:
        for index in np.ndindex(classed.shape):
            classed[index] = _merge(classed[index], stored[index])
    return classed
