"""Locate `data/` and `octave_ref/`."""

from pathlib import Path


def shipped(name: str) -> Path:
    """Return a shipped file: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).exists() else package.parent / name
