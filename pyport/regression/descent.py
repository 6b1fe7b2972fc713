"""Gradient descent on scaled features, until it has converged."""

import math
from collections.abc import Iterator

import numpy as np

from pyport.regression.centred import Centred
from pyport.regression.inputs import Array
from pyport.regression.stability import divergence, largest_stable_rate


class ConvergenceError(ValueError):
    """The descent diverges, or has not reached the minimum."""


class Scaled:
    """The problem with each feature at mean 0 and deviation 1, or at unit size if there is no intercept.

    As in `fast`, the steps need only the Gram matrix, and never go over the rows again.
    """

    def __init__(self, table: Centred, gram: Array) -> None:
        n, ones = len(table.y), table.ones
        means = gram[0, :-1] / n * ones
        means[:ones] = 0
        deviations = np.sqrt(gram.diagonal()[:-1] / n - means**2)
        self.to_centred = np.diag(1 / deviations)
        self.to_centred[0] -= means / deviations
        self.curvature = self.to_centred.T @ gram[:-1, :-1] @ self.to_centred / n
        self.limit = largest_stable_rate(self.curvature, 1)
        self.alpha = self.limit / 4  # every direction then closes in without overshooting
        self._pull = self.to_centred.T @ gram[:-1, -1] / n
        # The descent starts at theta = 0, where the centred intercept is minus y's shift.
        self._start = np.zeros(table.size)
        self._start[:ones] = -table.shift[-1]
        self._size = np.sqrt(gram[-1, -1] / n) or abs(table.shift[-1])

    def steps(self, alpha: float) -> Iterator[tuple[Array, Array, float]]:
        """Yield, for each step, the scaled theta before it, its change, and how much it lowers the cost."""
        theta, rate = self._start, alpha * self.curvature
        change = alpha * (self._pull - self.curvature @ theta)
        while True:
            # The change is carried forward, so it has no rounding floor for the stopping rule to stall on.
            following = change - rate @ change
            yield theta, change, float(change @ (change + following)) / (2 * alpha)
            theta, change = theta + change, following

    def descend(self, alpha: float, tolerance: float, max_steps: int) -> tuple[Array, Array]:
        """Return the centred theta, and how much each step lowered the cost."""
        if alpha >= self.limit * (1 - 1e-14):
            raise ConvergenceError(divergence(alpha, self.limit, "alpha"))
        # A slow descent also changes little, so the threshold is scaled to bound the way that is left.
        flattest = np.linalg.eigvalsh(self.curvature)[0]
        threshold = tolerance * self._size * alpha * flattest
        drops: list[float] = []
        for theta, change, drop in self.steps(alpha):
            if math.hypot(*change.tolist()) <= threshold:
                return self.to_centred @ theta, np.array(drops)
            if len(drops) == max_steps or alpha * flattest * max_steps < 1:
                break
            drops.append(drop)
        mend = "Some features are nearly collinear" if flattest < 1e-3 else "Allow more steps"
        if not 0.5 < alpha / self.alpha < 3:
            mend = f"Try alpha = {self.alpha:.3g}"
        raise ConvergenceError(
            f"the descent does not converge within {max_steps:,} steps at alpha = {alpha:.3g}. "
            f"{mend}; the direct method has no such trouble"
        )
