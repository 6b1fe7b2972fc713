"""Sums in Octave's order of operations.

Octave adds left to right, where `np.sum` adds pairwise and `@` may fuse or reorder.
`np.subtract.reduce` cannot be reordered, and 0 - (-a) - (-b) has the bits of (0 + a) + b. So the
terms here are negated and then subtracted, in blocks that stay in the processor's cache.
"""

from collections.abc import Callable

import numpy as np

from pyport.regression.inputs import Array

BLOCK = 32768  # values of x
NARROW = 3  # up to this many columns, one NumPy call for each is quicker than one for all


def sum_of_squared_residuals(x: Array, Y: Array, Theta: Array) -> float:
    """Return Octave's ``sum((x * Theta - Y) .^ 2)``."""
    rows = _block_rows(x)
    negated_total = 0.0
    with np.errstate(all="ignore"):
        for start in range(0, len(Y), rows):
            columns, targets = x[start : start + rows].T, Y[start : start + rows]
            residual = _negated_residual(columns, targets, Theta)
            residual *= residual
            negated_total = np.subtract.reduce(residual, initial=negated_total)
    return float(0.0 - negated_total)


def gradient_sums(x: Array, Y: Array) -> Callable[[Array], Array]:
    """Return the function of Theta that gives ``sum((x * Theta - Y) .* x(:, k))`` for each k."""
    rows = _block_rows(x)
    # Column 0 carries the running sums from one block into the next.
    terms = np.zeros((x.shape[1], min(rows, len(Y)) + 1))
    blocks = [
        _block_sums(x[start : start + rows].T.copy(), Y[start : start + rows].copy(), terms)
        for start in range(0, len(Y), rows)
    ]
    if len(blocks) == 1:
        return blocks[0]

    def sums(Theta: Array) -> Array:
        terms[:, 0] = 0
        for block in blocks:
            terms[:, 0] = block(Theta)
        return terms[:, 0]

    return sums


def _block_sums(columns: Array, Y: Array, terms: Array) -> Callable[[Array], Array]:
    terms = terms[:, : len(Y) + 1]
    products = terms[:, 1:]
    multiply, add, subtract, reduce = np.multiply, np.add, np.subtract, np.subtract.reduce

    def any_columns(Theta: Array) -> Array:
        multiply(columns, _negated_residual(columns, Y, Theta), products)
        return reduce(terms, 1)  # type: ignore[no-any-return]

    if len(columns) != 2:
        return any_columns

    # The coursework's case takes microseconds a step, so it allocates and broadcasts nothing.
    x1, x2 = columns
    first, second = products
    ones = bool((x1 == 1).all())

    def two_columns(Theta: Array) -> Array:
        multiply(x2, Theta[1, ...], second)
        add(Theta[0, ...] if ones else multiply(x1, Theta[0, ...], first), second, first)
        subtract(Y, first, first)
        multiply(first, x2, second)
        if not ones:
            multiply(first, x1, first)
        return reduce(terms, 1)  # type: ignore[no-any-return]

    return two_columns


def _negated_residual(columns: Array, Y: Array, Theta: Array) -> Array:
    """Return ``Y - x * Theta``, with the columns' products added from first to last."""
    if len(Theta) > NARROW:
        negated_fit: Array = np.subtract.reduce(columns * Theta[:, None], initial=0.0)
        return negated_fit + Y
    fitted: Array = columns[0] * Theta[0]
    for k in range(1, len(Theta)):
        fitted += columns[k] * Theta[k]
    np.subtract(Y, fitted, out=fitted)
    return fitted


def _block_rows(x: Array) -> int:
    return max(int(BLOCK // x.shape[1]), 256)
