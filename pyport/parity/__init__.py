"""Check any Python port against its `.m` file.

pytest imports this package in every run, so its names load on first use.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyport.parity.checker import Parity, assert_parity
    from pyport.parity.errors import OctaveError, ParityError
    from pyport.parity.values import cell, row, typed

__all__ = ["OctaveError", "Parity", "ParityError", "assert_parity", "cell", "row", "typed"]

_MODULES = {
    "Parity": "checker",
    "assert_parity": "checker",
    "OctaveError": "errors",
    "ParityError": "errors",
    "cell": "values",
    "row": "values",
    "typed": "values",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
