"""A table seen in centred blocks, so that passes over it stay in cache and never copy it."""

from collections.abc import Iterator

import numpy as np

from pyport.regression.fast import BLOCK
from pyport.regression.inputs import Array


class Centred:
    """The rows [1, X - shift, y - shift], where a shift is near its column's mean.

    Shifting takes out what the columns share with the intercept, which is most ill-conditioning.
    With no intercept there is no column of ones, and nothing may be shifted.
    """

    def __init__(self, X: Array, y: Array, intercept: bool) -> None:
        self.X, self.y, self.ones = X, y, int(intercept)
        self.size = self.ones + X.shape[1]  # of theta
        self.rows = max(BLOCK // (self.size + 1), 8 * self.size)
        self.shift = np.zeros(X.shape[1] + 1)
        if intercept:
            step = max(1, len(y) // 256)
            # Measured from the first row, so that a constant column becomes exactly zero.
            self.shift[:-1] = X[0] + (X[::step] - X[0]).mean(axis=0)
            self.shift[-1] = y[0] + (y[::step] - y[0]).mean()

    def blocks(self) -> Iterator[Array]:
        """Yield the rows in blocks. Each block overwrites the one before."""
        buffer = np.ones((min(self.rows, len(self.y)), self.size + 1), order="F" if self.size < 32 else "C")
        for start in range(0, len(self.y), self.rows):
            X, y = self.X[start : start + self.rows], self.y[start : start + self.rows]
            block = buffer[: len(y)]
            np.subtract(X.T, self.shift[:-1, None], out=block.T[self.ones : -1])
            np.subtract(y, self.shift[-1], out=block[:, -1])
            yield block

    def gram(self) -> Array:
        """Return the products of every column with every other, y's included."""
        return sum(block.T @ block for block in self.blocks())  # type: ignore[return-value]

    def residuals(self, centred_theta: Array) -> Array:
        """Return each column's product with the residuals y - fit, and last the residuals' own."""
        weights = np.append(-centred_theta, 1)
        total = np.zeros(self.size + 1)
        for block in self.blocks():
            block[:, -1] = block @ weights
            total += block[:, -1] @ block
        return total

    def uncentre(self, centred_theta: Array) -> Array:
        """Return theta for the data as it was given."""
        theta = centred_theta.copy()
        theta[: self.ones] += self.shift[-1] - self.shift[:-1] @ theta[self.ones :]
        return theta
