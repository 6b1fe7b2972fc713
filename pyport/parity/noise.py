"""Measure how far a function's answer moves when its inputs move in their last bits.

A difference no larger than that says nothing about a port. It is measured, because no tolerance
could tell rounding noise around zero from a small number that is wrong.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from pyport.parity.compare import Difference, Pair, distance, pairs
from pyport.parity.values import Array

TRIALS = 8


def nudged(array: Array, trial: int, size: float = 1) -> Array:
    """Return floats moved by up to `size` times their last two bits. Equal numbers stay equal."""
    if array.dtype.kind == "c":
        return nudged(array.real, trial, size) + 1j * nudged(array.imag, trial, size)
    bits = np.abs(array, dtype=float).view(np.uint64)
    mixed = (bits ^ bits >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15 * (2 * trial + 1) % 2**64)
    share = (mixed / 2.0**63 - 1) * 2 * size * np.finfo(array.dtype).eps
    with np.errstate(all="ignore"):
        return (array * (1 + share)).astype(array.dtype)  # type: ignore[no-any-return]


def samples(difference: Difference, expected: Any, place: str, results: Iterable[Any]) -> Array:
    """Stack what each of `results` has at the place of `difference`, which lies within `expected`."""
    return np.array(
        [
            pair.actual * 1.0
            for result in results
            for pair in pairs(expected, result, place)
            if isinstance(pair, Pair) and pair.place == difference.place
            if pair.actual.shape == difference.expected.shape
        ]
    )


def spread(stack: Array) -> Array:
    """Return how far each element's samples lie apart."""
    return distance(stack, stack[:1]).max(axis=0)  # type: ignore[no-any-return]
