"""Each kind of mark, on matplotlib axes."""

from collections.abc import Mapping
from functools import singledispatch
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.transforms import blended_transform_factory, offset_copy

from nbeval.core.formulas import Formula
from nbeval.core.types import Array
from nbeval.figures.labels import write
from nbeval.figures.style import POINTS, color
from nbeval.views.chart import Band, Bar, Cells, Column, Dot, Line, Mark, Rule, Text
from nbeval.views.text import plain

Values = Mapping[str, Any]
_MARKERS = {"circle": "o", "square": "s", "diamond": "D", "triangle": "^"}
_DASHES = (0, (4, 4))


def columns(values: Values, *given: Column) -> list[Array]:
    worked = (each.evaluate(values) if isinstance(each, Formula) else each for each in given)
    return list(np.broadcast_arrays(*(np.atleast_1d(np.asarray(each, dtype=float)) for each in worked)))


def _names(mark: Mark) -> list[str]:
    return [mark.color] if isinstance(mark.color, str) else list(mark.color)


def _paints(mark: Mark, values: Values) -> Array:
    paints = to_rgba_array([color(name) for name in _names(mark)])
    (opacity,) = columns(values, mark.opacity)
    paints = np.broadcast_to(paints, (max(len(paints), len(opacity)), 4)).copy()
    paints[:, 3] = opacity
    return paints


@singledispatch
def paint(mark: Mark, ax: Axes, values: Values, layer: int) -> None:
    raise TypeError(f"No painter for {type(mark).__name__}.")


@paint.register
def _line(mark: Line, ax: Axes, values: Values, layer: int) -> None:
    ax.plot(
        *columns(values, mark.x, mark.y),
        color=_paints(mark, values)[0],
        linewidth=mark.width * POINTS,
        linestyle=_DASHES if mark.dash else "-",
        drawstyle="steps-post" if mark.step else "default",
        solid_joinstyle="round",
        zorder=layer,
    )


@paint.register
def _band(mark: Band, ax: Axes, values: Values, layer: int) -> None:
    x, y0, y1 = columns(values, mark.x, mark.y0, mark.y1)
    ax.fill_between(x, y0, y1, color=_paints(mark, values)[0], linewidth=0, zorder=layer)


@paint.register
def _dot(mark: Dot, ax: Axes, values: Values, layer: int) -> None:
    x, y, size = columns(values, mark.x, mark.y, mark.size)
    paints = _paints(mark, values)
    dots = ax.scatter(
        x,
        y,
        s=(2 * size * POINTS) ** 2,
        marker=_MARKERS[mark.shape],
        facecolors=color("paper") if mark.hollow else paints,
        edgecolors=paints.tolist(),
        linewidths=min(2.5, size.max(initial=0) * 0.4) * POINTS if mark.hollow else 0,
        zorder=layer,
    )
    dots.set_gid("dots")


@paint.register
def _bar(mark: Bar, ax: Axes, values: Values, layer: int) -> None:
    x0, x1, y0, y1 = columns(values, mark.x0, mark.x1, mark.y0, mark.y1)
    if mark.between:
        x0, x1 = (np.clip(x, *columns(values, *mark.between)) for x in (x0, x1))
    corners = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]).transpose(2, 0, 1)
    ax.add_collection(PolyCollection(corners, facecolors=_paints(mark, values), linewidths=0, zorder=layer))  # type: ignore[arg-type]


def _edges(ax: Axes, x: Column | None, y: Column | None) -> Any:
    """The transform in which a missing coordinate runs from 0 to 1 across the plot."""
    return blended_transform_factory(*(ax.transAxes if each is None else ax.transData for each in (x, y)))


@paint.register
def _rule(mark: Rule, ax: Axes, values: Values, layer: int) -> None:
    ends = zip((mark.x0, mark.x1, mark.y0, mark.y1), (0, 1, 0, 1), strict=True)
    x0, x1, y0, y1 = columns(values, *(edge if end is None else end for end, edge in ends))
    segments = np.array([[x0, y0], [x1, y1]]).transpose(2, 0, 1)
    lines = LineCollection(
        segments,  # type: ignore[arg-type]
        colors=_paints(mark, values),
        linewidths=mark.width * POINTS,
        linestyles=[_DASHES if mark.dash else "-"],
        transform=_edges(ax, mark.x0, mark.y0),
        zorder=layer,
    )
    ax.add_collection(lines, autolim=False)
    ax.update_datalim(segments.reshape(-1, 2), updatex=mark.x0 is not None, updatey=mark.y0 is not None)


@paint.register
def _text(mark: Text, ax: Axes, values: Values, layer: int) -> None:
    side = ("start", "middle", "end").index(mark.anchor)
    places = columns(values, side / 2 if mark.x is None else mark.x, 1 if mark.y is None else mark.y)
    moved = offset_copy(_edges(ax, mark.x, mark.y), ax.figure, mark.dx * POINTS, -mark.dy * POINTS, "points")  # type: ignore[arg-type]
    style = {
        "ha": ("left", "center", "right")[side],
        "va": "center_baseline",
        "transform": moved,
        "zorder": layer,
    }
    names = _names(mark)
    for index, (x, y) in enumerate(zip(*places, strict=True)):
        if np.isfinite(x + y):
            text = plain(mark.text[index % len(mark.text)], values)
            write(ax, x, y, text, mark.size, names[index % len(names)], mark.bold, **style)


@paint.register
def _cells(mark: Cells, ax: Axes, values: Values, layer: int) -> None:
    paints = _paints(mark, values)
    if isinstance(mark.color, str):
        image = np.tile(paints[0], (*mark.values.shape, 1))
        image[..., 3] *= mark.values / 255
    else:
        image = paints[mark.values]
    extent = (mark.x0, mark.x1, mark.y0, mark.y1)
    ax.imshow(image, extent=extent, origin="lower", aspect="auto", interpolation="nearest", zorder=layer)
