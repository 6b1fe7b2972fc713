"""Reduce Octave's and Matplotlib's figures to the same description, and compare those."""

import contextlib
import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from unittest import mock

import numpy as np

from pyport.parity.compare import Difference, Tolerance, differences
from pyport.parity.values import Array

LABELS = ("title", "xlabel", "ylabel", "zlabel")
OCTAVE_COLOURS = {"g": (0, 1, 0), "c": (0, 1, 1), "m": (1, 0, 1), "y": (1, 1, 0)}  # Matplotlib's are darker
GRIDS = ("contour", "contourf", "pcolormesh", "plot_surface", "plot_wireframe")


@dataclass
class Series:
    """One thing drawn. Lines and scatters are both "points"; images, contours and surfaces are "grid"."""

    kind: str
    data: dict[str, Array]
    style: dict[str, Any] = field(default_factory=dict)


@dataclass
class Plot:
    """One axes."""

    labels: dict[str, str]
    legend: list[str]
    series: list[Series]


def compare(expected: list[Plot], actual: list[Plot], tolerance: Tolerance, styles: bool) -> list[Difference]:
    """Compare the axes in the order in which they were made."""
    if len(expected) != len(actual):
        return [
            Difference("figures", None, None, f"Octave drew {len(expected)} plots and Python {len(actual)}")
        ]
    found = []
    for number, (left, right) in enumerate(zip(expected, actual, strict=True), 1):
        place = f"plot {number}"
        for label in LABELS:
            found += differences(left.labels[label], right.labels[label], f"{place} {label}", tolerance)
        if left.legend != right.legend:
            found.append(Difference(f"{place} legend", left.legend, right.legend, "the entries differ"))
        ours, theirs = (sorted(plot.series, key=lambda series: series.kind) for plot in (left, right))
        kinds = [[series.kind for series in side] for side in (ours, theirs)]
        if kinds[0] != kinds[1]:
            found.append(Difference(place, *kinds, "the things drawn differ"))  # type: ignore[call-arg]
            continue
        for k, (a, b) in enumerate(zip(ours, theirs, strict=True), 1):
            found += differences(a.data, b.data, f"{place} series {k}", tolerance)
            found += [
                Difference(f"{place} series {k} {name}", value, b.style[name], "the style differs")
                for name, value in a.style.items()
                if styles and name in b.style and value != b.style[name]
            ]
    return found


def from_octave(described: Array) -> list[Plot]:
    """Read what `__pyport_figures__` returned."""
    plots = []
    for axes in described.flat:
        series = [_octave_series(s) for s in axes["series"].flat if s["type"] not in ("text", "light")]
        labels = {label: "\n".join(np.ravel(axes[label])) for label in LABELS}
        plots += [Plot(labels, list(axes["legend"].flat), series)] if series else []
    return plots


def _octave_series(drawn: dict[str, Any]) -> Series:
    kind = drawn["type"]
    if kind in ("image", "contour", "surface"):
        flat = kind == "image" or (kind == "surface" and not drawn["zdata"].any())
        return Series("grid", {"z": drawn["cdata" if flat else "zdata"]})
    data = {
        axis: drawn[f"{axis}data"].reshape(-1, 1) for axis in "xyz" if np.size(drawn.get(f"{axis}data", []))
    }
    if kind != "line":
        return Series("points" if kind in ("scatter", "hggroup") and data else kind, data)
    style = {"marker": drawn["marker"], "linestyle": drawn["linestyle"]}
    if drawn["marker"] != "none":
        style["markersize"] = drawn["markersize"].item()
    if (
        not isinstance(drawn["color"], str) and np.isin(drawn["color"], (0, 1)).all()
    ):  # one that was asked for
        style["color"] = tuple(drawn["color"].ravel().tolist())
    return Series("points", data, style)


@contextlib.contextmanager
def watching() -> Iterator[list[Plot]]:
    """Collect the figures that are drawn inside this block, and show none of them."""
    import matplotlib.pyplot as plt
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from mpl_toolkits.mplot3d import Axes3D

    made: list[Figure] = []
    earlier = set(plt.get_fignums())
    make_figure = Figure.__init__

    def note_figure(figure: Figure, *args: Any, **options: Any) -> None:
        make_figure(figure, *args, **options)
        made.append(figure)

    def close_all(*, block: bool | None = None) -> None:
        if block is not False and not plt.isinteractive():  # as when the user closes the windows
            for number in set(plt.get_fignums()) - earlier:
                plt.close(number)

    plots: list[Plot] = []
    with contextlib.ExitStack() as patches:
        patches.enter_context(mock.patch.object(Figure, "__init__", note_figure))
        patches.enter_context(
            mock.patch.multiple(plt, show=close_all, pause=_nothing, waitforbuttonpress=_nothing)
        )
        for owner, name in itertools.product((Axes, Axes3D), GRIDS):
            if name in vars(owner):
                patches.enter_context(mock.patch.object(owner, name, _keeping_grid(vars(owner)[name])))
        if earlier:
            plt.figure()  # so that nothing is drawn on a figure of the test's
        try:
            yield plots
        finally:
            drawn = [
                _describe(axes) for figure in made for axes in figure.axes if not hasattr(axes, "_colorbar")
            ]
            plots += [plot for plot in drawn if plot.series]
            for figure in made:
                plt.close(figure)


def _nothing(*_: Any, **__: Any) -> None:
    return None


def _keeping_grid(draw: Any) -> Any:
    """Matplotlib keeps a grid's outlines but not its values, so note them as they go in."""

    @functools.wraps(draw)
    def keep(axes: Any, *args: Any, **options: Any) -> Any:
        artist = draw(axes, *args, **options)
        artist.pyport_grid = np.array(options.get("Z", args[2 if len(args) > 2 else 0] if args else []))
        return artist

    return keep


def _describe(axes: Any) -> Plot:
    from matplotlib.container import BarContainer, ErrorbarContainer, StemContainer

    series, trimmings = [], []
    for container in axes.containers:
        trimmings += container.get_children()
        if isinstance(container, BarContainer):
            upright = container.orientation != "horizontal"
            centres = [bar.get_center()[0 if upright else 1] for bar in container.patches]
            series.append(Series("bar", {"x": np.array(centres), "y": np.array(container.datavalues)}))
        elif isinstance(container, StemContainer | ErrorbarContainer):
            trimmings.remove(container[0])
    own = {id(a) for a in (*axes.lines, *axes.collections, *axes.images, *axes.patches)} - set(
        map(id, trimmings)
    )
    series += [_python_series(artist) for artist in axes.get_children() if id(artist) in own]
    labels = {label: getattr(axes, f"get_{label}", str)() for label in LABELS}
    legend = [text.get_text() for text in axes.get_legend().get_texts()] if axes.get_legend() else []
    return Plot(labels, legend, series)


def _python_series(artist: Any) -> Series:
    from matplotlib.collections import PathCollection
    from matplotlib.colors import to_rgb
    from matplotlib.image import AxesImage
    from matplotlib.lines import Line2D

    if hasattr(artist, "pyport_grid"):
        return Series("grid", {"z": artist.pyport_grid})
    if isinstance(artist, AxesImage):
        return Series("grid", {"z": np.ma.getdata(artist.get_array())})
    if isinstance(artist, PathCollection):
        points = getattr(artist, "_offsets3d", None) or np.ma.getdata(artist.get_offsets()).T
        return Series("points", dict(zip("xyz", map(np.ravel, points), strict=False)))
    if not isinstance(artist, Line2D):
        return Series(type(artist).__name__, {})
    points = artist.get_data_3d() if hasattr(artist, "get_data_3d") else np.transpose(artist.get_xydata())
    style = {
        "marker": str(artist.get_marker()).lower(),
        "linestyle": str(artist.get_linestyle()).lower(),
        "markersize": artist.get_markersize(),
        "color": OCTAVE_COLOURS.get(str(artist.get_color())) or to_rgb(artist.get_color()),
    }
    return Series("points", dict(zip("xyz", map(np.ravel, points), strict=False)), style)
