"""Fit a linear model to any table."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from pyport.regression import direct
from pyport.regression.centred import Centred
from pyport.regression.descent import Scaled
from pyport.regression.inputs import Array, as_count, as_number, as_real, as_vector, require_finite

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MOST_FEATURES = 10_000
SMALLEST, LARGEST = 1e-280, 1e280  # of a column's sum of squares


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted model. `steps`, `history` and `alpha` are None unless it came from a descent."""

    theta: Array  # in the data's own units, with the intercept first if there is one
    cost: float  # half the mean squared error, as from computecost
    r2: float  # about the mean, or about 0 with no intercept; NaN if y does not vary
    intercept: bool
    names: list[str]
    steps: int | None = None
    history: Array | None = field(default=None, repr=False)  # the cost at the start and after each step
    alpha: float | None = None

    def predict(self, X: ArrayLike) -> Array:
        """Return one prediction for each row. A 1-D `X` is one row, or with one feature, one column."""
        # A data frame, or one row of it, is read by name.
        axis = "index" if np.ndim(X) == 1 and len(self.names) > 1 and hasattr(X, "keys") else "columns"
        labels = [label for label in getattr(X, axis, []) if isinstance(label, str)]
        X, slopes = as_real(X, "X"), self.theta[self.intercept :]
        if labels != self.names and set(labels) & set(self.names):
            if sorted(labels) != sorted(set(self.names)):
                raise ValueError(f"the model's features are {self.names}; found {labels}")
            X = X[..., [labels.index(name) for name in self.names]]
        if X.ndim < 2:
            X = X.reshape((-1, 1) if len(slopes) == 1 else (1, -1))
        if X.shape[1:] != slopes.shape:
            raise ValueError(
                f"each row needs {len(slopes)} values, one for each feature; found shape {X.shape}"
            )
        return X @ slopes + (self.theta[0] if self.intercept else 0)


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    intercept: bool = True,
    method: Literal["direct", "descent"] = "direct",
    alpha: float | None = None,
    tolerance: float = 1e-14,
    max_steps: int = 1_000_000,
    names: Sequence[str] | None = None,
) -> Fit:
    """Fit ``y = theta[0] + X @ theta[1:]`` by least squares.

    Parameters
    ----------
    X : (n, k) or (n,) array_like
        The features, with no column of ones.
    y : (n,) array_like
        The target.
    intercept : bool
        False makes the fit pass through the origin.
    method : {"direct", "descent"}
        "descent" scales the features and takes steps of gradient descent from theta = 0.
    alpha : float
        The descent's learning rate on the scaled features. The default is a stable one.
    tolerance : float
        The descent stops when theta's change is so small that the scaled theta is within
        `tolerance` times y's spread of the minimum.
    max_steps : int
        A descent that needs more raises ConvergenceError.
    names : sequence of str
        The features' names, for messages. A data frame's are used by default.

    Examples
    --------
    >>> fit([1, 2, 3, 4], [3, 5, 7, 9]).theta
    array([1., 2.])
    """
    if method not in ("direct", "descent"):
        raise ValueError(f"method must be 'direct' or 'descent'; found {method!r}")
    if alpha is not None and method != "descent":
        raise ValueError(
            "alpha is the descent's learning rate; choose the descent method, or leave alpha out"
        )
    names = getattr(X, "columns", None) if names is None else names
    X, y = _as_table(X, y, bool(intercept))
    names = [str(name) for name in (range(1, X.shape[1] + 1) if names is None else names)]
    if len(names) != X.shape[1]:
        raise ValueError(f"there are {len(names)} names for {X.shape[1]} columns")

    with np.errstate(all="ignore"):
        table = Centred(X, y, bool(intercept))
        gram = table.gram()
        _require_usable(table, gram, names)
        total = gram[-1, -1] - table.ones * gram[0, -1] ** 2 / len(y)
        if method == "direct":
            (theta, squares), run = direct.solve(table, gram, names), ()
        else:
            theta, squares, run = _descend(table, gram, names, alpha, tolerance, max_steps)
    r2 = 1 - squares / total if total > 0 else math.nan
    return Fit(theta, float(squares / (2 * len(y))), float(r2), bool(intercept), names, *run)


def _descend(
    table: Centred, gram: Array, names: list[str], alpha: float | None, tolerance: float, max_steps: int
) -> tuple[Array, float, tuple[Any, ...]]:
    if direct.condition_number(gram) > direct.WELL_CONDITIONED:
        direct.triangle(table, names)  # refuses collinear columns
    scaled = Scaled(table, gram)
    alpha = scaled.alpha if alpha is None else as_number(alpha, "alpha")
    for name, value in (
        ("alpha", alpha),
        ("tolerance", as_number(tolerance, "tolerance")),
        ("max_steps", max_steps),
    ):
        if not value > 0:
            raise ValueError(f"{name} must be above 0; found {value!r}")
    theta, drops = scaled.descend(alpha, tolerance, as_count(max_steps, "max_steps"))
    squares = table.residuals(theta)[-1]
    # Summed back from the final cost, the history does not cancel on a near-perfect fit.
    history = np.cumsum(np.append(drops, squares / (2 * len(table.y)))[::-1])[::-1]
    return table.uncentre(theta), squares, (len(drops), history, alpha)


def _as_table(X: object, y: object, intercept: bool) -> tuple[Array, Array]:
    X, y = as_real(X, "X"), as_vector(y, "y")
    if X.ndim < 2 or X.shape == (1, len(y)):
        X = X.reshape(-1, 1)
    if X.ndim > 2 or len(X) != len(y) or not X.shape[1]:
        raise ValueError(
            f"X needs a row for each of y's {len(y)} values, and a column; found shape {X.shape}"
        )
    if len(y) < X.shape[1] + intercept:
        raise ValueError(
            f"too few rows: {X.shape[1] + intercept} coefficients need at least as many, and there are "
            f"{len(y)}; add rows or remove columns"
        )
    if X.shape[1] > MOST_FEATURES:
        raise ValueError(f"X has {X.shape[1]:,} columns, over the limit of {MOST_FEATURES:,}; choose fewer")
    return X, y


def _require_usable(table: Centred, gram: Array, names: list[str]) -> None:
    """The Gram matrix shows every fault, so good data is never searched for them."""
    squares = gram.diagonal()[table.ones :].tolist()
    if all(SMALLEST < square < LARGEST for square in squares):
        return
    require_finite(table.X, names)
    require_finite(table.y[:, None], ["y"])
    for name, square, column in zip([*names, "y"], squares, [*table.X.T, table.y], strict=True):
        if SMALLEST < square < LARGEST:
            continue
        if (column != column[0] * table.ones).any():
            raise ValueError(f"column {name} is outside the range 1e-140 to 1e140 in size; change its units")
        if column is not table.y:
            mend = ", since the intercept already gives a constant" * table.ones
            raise ValueError(f"column {name} is constant, at {column[0]:g}; remove it{mend}")
