"""Tell when a learning rate makes the descent diverge."""

import decimal
import math
import warnings

import numpy as np

from pyport.regression.fast import gram_pays
from pyport.regression.inputs import Array


class DivergenceWarning(RuntimeWarning):
    """The learning rate takes the descent away from the minimum."""


def largest_stable_rate(gram: Array, n: int) -> float:
    """Return 2 over the largest eigenvalue of x'x / n, or NaN where that is not finite."""
    if not np.isfinite(gram).all():
        return math.nan
    curvature = float(np.linalg.eigvalsh(gram)[-1]) / n
    return 2 / curvature if curvature > 0 else math.inf


def divergence(rate: float, limit: float, name: str = "Alpha") -> str:
    """Word a divergence. The limit is rounded down, so that the number shown is itself stable."""
    shown = float(decimal.Context(4, decimal.ROUND_DOWN).create_decimal(limit * (1 - 1e-12)))
    sign = ", and it must be positive" if rate < 0 else ""
    return (
        f"the descent diverges at {name} = {rate:g}: "
        f"the largest stable learning rate for this data is {name} = {shown:g}{sign}"
    )


def require_stable(x: Array, Alpha: float) -> None:
    """Raise ValueError if a descent at this rate diverges."""
    with np.errstate(over="ignore"):
        limit = largest_stable_rate(x.T @ x, len(x))
    if math.isnan(limit):
        raise ValueError("the descent diverges: x is so large that its square overflows; use larger units")
    if Alpha > limit:
        raise ValueError(f"{divergence(Alpha, limit)}. `pyport fit` scales the data and needs no rate")


def warn_if_diverging(
    x: Array, Y: Array, start: Array, end: Array, Alpha: float, noi: int, gram: Array | None
) -> None:
    """Warn once if the descent from `start` to `end` diverges, at less cost than the descent."""
    n, k = x.shape
    if noi == 0:
        return
    if gram is None and (x.size < 1000 or gram_pays(x, noi)):
        gram = x.T @ x if k <= n else x @ x.T
    if gram is None:
        # The eigenvalue would cost more than these few steps did. First see if the cost has risen.
        before, after = x @ start - Y if start.any() else Y, x @ end - Y
        if after @ after <= before @ before:
            return
        gram = x.T @ x if k <= n else x @ x.T
    if 0 <= Alpha * sum(gram.diagonal().tolist()) <= 2 * n:  # the trace bounds every eigenvalue
        return
    limit = largest_stable_rate(gram, n)
    if Alpha > limit or (Alpha < 0 and math.isfinite(limit)):
        warnings.warn(divergence(Alpha, limit), DivergenceWarning, stacklevel=3)
