"""Residuals to about 32 digits, as pairs of doubles. `np.longdouble` is only a double on some machines."""

import math

import numpy as np

from pyport.regression.inputs import Array

BLOCK = 16384


def residual_products(X: Array, y: Array, theta: Array, intercept: bool) -> tuple[Array, float]:
    """Return [1, X]'r and r'r for r = y - [1, X] theta, each as if rounded only once."""
    rows = max(BLOCK // len(theta), 64)
    parts: list[Array] = []
    squares = 0.0
    for start in range(0, len(y), rows):
        targets = y[start : start + rows]
        columns = np.vstack([np.ones((int(intercept), len(targets))), X[start : start + rows].T])
        halves = _split(columns)
        high, low = _sum(*_product(columns, halves, -theta[:, None]))
        high, error = _add(high, targets)
        residual, rest = _add(high, low + error)
        high, low = _product(columns, halves, residual)
        parts += _sum(high.T, (low + columns * rest).T)
        squares += float(residual @ residual)
    return np.array([math.fsum(column) for column in np.transpose(parts)]), squares


def _add(a: Array, b: Array) -> tuple[Array, Array]:
    """Return a + b and its rounding error (Knuth)."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def _split(a: Array) -> tuple[Array, Array]:
    """Return two halves of 26 bits, whose products are exact (Veltkamp)."""
    scaled = a * (2.0**27 + 1)
    high = scaled - (scaled - a)
    return high, a - high


def _product(a: Array, halves: tuple[Array, Array], b: Array) -> tuple[Array, Array]:
    """Return a * b and its rounding error (Dekker)."""
    (a1, a2), (b1, b2), product = halves, _split(b), a * b
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def _sum(high: Array, low: Array) -> tuple[Array, Array]:
    """Add up the rows pairwise, keeping every rounding error."""
    errors = low.sum(axis=0)
    while len(high) > 1:
        half = len(high) // 2
        total, error = _add(high[:half], high[half : 2 * half])
        high, errors = np.concatenate([total, high[2 * half :]]), errors + error.sum(axis=0)
    return high[0], errors
