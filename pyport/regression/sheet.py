"""The pictures from the course, on one sheet: the fit, three learning rates, and the cost's contours."""

import itertools
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pyport.regression.centred import Centred
from pyport.regression.descent import Scaled
from pyport.regression.fit import Fit
from pyport.regression.inputs import Array

BLUE, ORANGE, RED, GREY = "#0072b2", "#e69f00", "#c8401e", "#6b7580"
STYLE: Any = {
    "text.parse_math": False,  # a column's name stays text, dollar signs and all
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.formatter.limits": (-4, 7),
    "legend.framealpha": 0.9,
    "legend.edgecolor": "none",
}
MOST_POINTS = 5000  # with more, their density is drawn
STEPS = 40


def draw(X: Array, y: Array, model: Fit, target: str) -> Figure:
    """Return the sheet for a model that was fitted to `X` and `y`."""
    table = Centred(X, y, model.intercept)
    scaled = Scaled(table, table.gram())
    alpha = model.alpha or scaled.alpha
    has_contours = X.shape[1] == 1 and model.intercept
    with rc_context(STYLE):
        figure = Figure(figsize=(14.4 if has_contours else 10.4, 4.6), layout="constrained")
        panels = figure.subplots(1, 2 + has_contours)
        _draw_fit(panels[0], X, y, model, _short(target))
        _draw_rates(panels[1], scaled, float(y @ y) / (2 * len(y)))
        if has_contours:
            _draw_contours(panels[2], table, scaled, model, alpha)
    for axes in panels:
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    return figure


def _short(name: str) -> str:
    return name if len(name) <= 45 else f"{name[:44]}…"


def _draw_fit(axes: Axes, X: Array, y: Array, model: Fit, target: str) -> None:
    if X.shape[1] == 1:
        across, up, labels = X[:, 0], y, (_short(model.names[0]), target)
        ends = np.array([across.min(), across.max()])
        axes.plot(ends, model.predict(ends), color=RED, label="Fit")
    else:
        across, up, labels = y, model.predict(X), (f"Actual {target}", f"Predicted {target}")
        ends = np.array([y.min(), y.max()])
        axes.plot(ends, ends, color=RED, label="A perfect prediction")

    if len(y) <= MOST_POINTS:
        few = len(y) < 500
        axes.scatter(
            across, up, s=22 if few else 7, color=BLUE, alpha=0.7 if few else 0.4, lw=0, label="Data"
        )
    else:
        (left, right, columns), (bottom, top, rows) = _bins(across), _bins(up)
        counts = np.bincount(rows * 150 + columns, minlength=150**2).reshape(150, 150)
        shades = LinearSegmentedColormap.from_list("density", ["#bcd9ea", BLUE, "#06283d"])
        extent = (left, right, bottom, top)
        axes.imshow(np.ma.log(counts), shades, extent=extent, origin="lower", aspect="auto")
        axes.scatter([], [], marker="s", color=BLUE, label="Data, darker where denser")
    quality = f", R² = {model.r2:.4f}" if np.isfinite(model.r2) else ""
    axes.set(title=f"The fit: {len(y):,} rows{quality}", xlabel=labels[0], ylabel=labels[1])
    axes.legend(loc="upper left" if X.shape[1] > 1 or model.theta[-1] >= 0 else "upper right")


def _bins(values: Array) -> tuple[float, float, np.ndarray[Any, Any]]:
    margin = 0.03 * np.ptp(values) or 1
    low, high = values.min() - margin, values.max() + margin
    return low, high, np.minimum(((values - low) * (150 / (high - low))).astype(int), 149)


def _draw_rates(axes: Axes, scaled: Scaled, start: float) -> None:
    rates = [
        ("Too small", scaled.alpha / 25, ORANGE),
        ("Right", scaled.alpha, BLUE),
        ("Too large", scaled.limit * 1.05, RED),
    ]
    for name, alpha, colour in rates:
        drops = [drop for _, _, drop in itertools.islice(scaled.steps(alpha), STEPS)]
        axes.plot(
            start - np.cumsum([0, *drops]), ".-", color=colour, ms=4, label=f"{name}: alpha = {alpha:.3g}"
        )
    axes.set(
        title="Three learning rates",
        xlabel="Step, on scaled features",
        ylabel="Cost",
        ylim=(0, 2 * start or 1),
    )
    axes.legend(loc="upper right")


def _draw_contours(axes: Axes, table: Centred, scaled: Scaled, model: Fit, alpha: float) -> None:
    steps = itertools.islice(scaled.steps(alpha), min(model.steps or STEPS, 2000))
    path = np.array([table.uncentre(scaled.to_centred @ theta) for theta, _, _ in steps])
    x, n = table.X[:, 0], len(table.y)
    # The window holds the whole path, and a whole ring of the bowl.
    ring = np.sqrt(2 * model.cost) / x.std() * np.array([np.sqrt(x @ x / n), 1])
    reach = np.maximum(1.25 * np.abs(path - model.theta).max(axis=0), ring)
    intercepts, slopes = np.meshgrid(*(np.linspace(-r, r, 201) for r in np.where(reach > 0, reach, 1)))
    excess = ((intercepts + slopes * x.mean()) ** 2 + slopes**2 * x.var()) / 2
    levels = excess.max() * np.geomspace(1e-3, 0.75, 9)
    axes.contour(
        model.theta[0] + intercepts, model.theta[1] + slopes, excess, levels, colors=GREY, linewidths=0.6
    )
    axes.plot(*path.T, "o-", color=BLUE, ms=3.5, label=f"Descent from 0, alpha = {alpha:.3g}")
    axes.plot(*model.theta, "*", color=RED, ms=13, label="Minimum")
    axes.set(title="Contours of the cost", xlabel="Intercept", ylabel="Slope")
    axes.legend(loc="upper right")
