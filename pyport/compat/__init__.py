"""The Octave built-ins that the driver calls."""

from pyport.compat.loading import load
from pyport.compat.printing import fprintf, pause, sprintf

__all__ = ["fprintf", "load", "pause", "sprintf"]
