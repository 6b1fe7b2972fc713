"""Many steps of descent from one pass over the data.

A step maps (Theta, 1) by a matrix I + E that depends on the data only through x'x and x'Y. Two
steps are I + (2E + E·E). Squaring the increment E, and not I + E, keeps its small entries' digits.
"""

import math

import numpy as np

from pyport.regression.inputs import Array

BLOCK = 65536  # values of x that are read at once: they stay in cache, and bound any copy
OVERFLOW = 1e306  # the loop cannot overflow while its sums stay below this


def descend(x: Array, Y: Array, Theta: Array, Alpha: float, noi: int) -> tuple[Array, int, Array | None]:
    """Return the iterate, the steps left undone because they come near overflow, and x'x if formed."""
    n, k = x.shape
    rate = Alpha * (1 / n)
    if not gram_pays(x, noi):
        end = Theta
        for _ in range(noi):
            end = end - rate * ((x @ end - Y) @ x)
        return (end, 0, None) if np.isfinite(end).all() else (Theta, noi, None)

    gram, moment = moments(x, Y)
    E = np.zeros((k + 1, k + 1))
    E[:k, :k] = gram
    E[:k, k] = -moment
    E *= -rate
    # No sum in the loop exceeds this multiple of Theta's largest component.
    growth = max(1.0, abs(rate)) * k * (1 + sum(gram.diagonal().tolist()))
    state, left = _leap(E, np.concatenate((Theta, (1.0,))), noi, OVERFLOW / growth)
    return state[:k], left, gram


def gram_pays(x: Array, noi: int) -> bool:
    """Whether forming x'x and squaring it is quicker than `noi` plain steps."""
    n, k = x.shape
    # In multiply-adds of a matrix product. A plain step is bound by memory, so each costs about 16.
    loop = noi * (16 * n * k + 5e4)
    return bool(n * k * (k / 2 + 30) + (k**3 + 3e4) * (noi.bit_length() + 4) < loop)


def moments(x: Array, Y: Array) -> tuple[Array, Array]:
    """Return x'x and x'Y."""
    rows = max(BLOCK // x.shape[1], 4 * x.shape[1])
    block = x[:rows]
    gram, moment = block.T @ block, Y[:rows] @ block
    for start in range(rows, len(Y), rows):
        block = x[start : start + rows]
        gram += block.T @ block
        moment += Y[start : start + rows] @ block
    return gram, moment


def _leap(E: Array, state: Array, noi: int, largest: float) -> tuple[Array, int]:
    """Take as many of `noi` steps as keep `state` below `largest`; return it and the steps left."""
    increments = [E]  # increments[p] takes 2**p steps
    for _ in range(noi.bit_length() - 1):
        E = E.dot(E) + (E + E)
        increments.append(E)

    end = state
    for power, E in enumerate(increments):
        if noi >> power & 1:
            end = end + E.dot(end)
    if math.hypot(*end.tolist()) < largest:
        return end, 0

    for power, E in reversed(list(enumerate(increments))):
        while noi >> power and math.hypot(*(end := state + E.dot(state)).tolist()) < largest:
            if (end == state).all():
                return state, 0  # a fixed point, unstable or not
            state, noi = end, noi - (1 << power)
    return state, noi
