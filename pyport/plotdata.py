"""Port of plotdata.m."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyport.regression.inputs import as_vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike


def plotdata(x: ArrayLike, Y: ArrayLike) -> Axes:
    """Plot profit `Y` against population `x` in a new figure, and return its axes."""
    import matplotlib.pyplot as plt

    x, Y = as_vector(x, "x"), as_vector(Y, "Y")
    if len(x) != len(Y):
        raise ValueError(f"x and Y must be equally long; x has {len(x)} values and Y has {len(Y)}")

    _, axes = plt.subplots()
    axes.plot(x, Y, "rx", markersize=10)
    axes.set_ylabel("Profit in $10,000s")
    axes.set_xlabel("Population of city in 10,000s")
    return axes
