"""The few kinds of chart that labs are made of."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from nbeval.core.types import Array
from nbeval.core.wording import count, percent, shorten
from nbeval.labs.controls import Slider
from nbeval.views.chart import Axis, Bar, Cells, Chart, Dot, Line, Mark, Rule, Text, spread
from nbeval.views.text import Phrase, Span

TWO, THREE = ("negative", "positive"), ("c0", "c1", "c2")
SHAPES: tuple[Literal["circle", "triangle", "square"], ...] = ("circle", "triangle", "square")
REACH = 1.1
"""A plane runs from minus this to plus this, both ways."""
HEIGHT = 250


def say(text: str) -> list[Phrase]:
    """A caption in which the parts between double stars are bold.

    >>> say("It errs on **12%**.")
    ['It errs on ', Span(text='12%', bold=True, color=None), '.']
    """
    return [Span(part) if index % 2 else part for index, part in enumerate(text.split("**")) if part]


def bare(low: float, high: float, label: str = "") -> Axis:
    """An axis with no ticks."""
    return Axis(label, (low, high), [], grid=False)


def shares(label: str, low: float = 0, high: float = 1) -> Axis:
    return Axis(label, (low, high), percent=True)


def doubling(label: str, values: Sequence[float], show: Any = count) -> Axis:
    """A logarithmic axis with a tick at each value."""
    return Axis(label, (values[0], values[-1]), [(value, show(value)) for value in values], "log", grid=False)


def positions(control: Slider) -> Axis:
    """An axis on which a control's positions stand at 0, 1, 2 and so on."""
    return Axis(control.label, (0, len(control.values) - 1), list(enumerate(control.texts)), grid=False)


def grid(size: int = 96) -> Array:
    """Points that cover a plane. What a model predicts for them is what `regions` paints."""
    centres = (np.arange(size) + 0.5) / size * 2 * REACH - REACH
    return np.stack(np.meshgrid(centres, centres), axis=-1).reshape(-1, 2)


def regions(predicted: Array, colors: str | Sequence[str] = TWO, opacity: float = 0.2) -> Cells:
    """The class predicted at each point of a `grid`, or shades of one colour from 0 to 255."""
    cells = predicted.astype(np.uint8).reshape(round(len(predicted) ** 0.5), -1)
    return Cells(cells, -REACH, REACH, -REACH, REACH, color=colors, opacity=opacity)


def rows_at(
    across: Array, up: Array, y: Array, colors: Sequence[str] = TWO, hollow: Any = False, size: Any = 3.2
) -> list[Mark]:
    """Rows as dots, with a colour and a shape for each class. Hollow ones are drawn larger, and on top."""
    marks: list[Mark] = []
    for ring in False, True:
        for index, (color, shape) in enumerate(zip(colors, SHAPES, strict=False)):
            if (among := (y == index) & (hollow == ring)).any():
                radius = (size[among] if np.ndim(size) else size) + 0.6 * ring
                marks.append(
                    Dot(across[among], up[among], color=color, shape=shape, hollow=ring, size=radius)
                )
    return marks


def points(
    X: Array, y: Array, colors: Sequence[str] = TWO, hollow: Any = False, size: Any = 3.2
) -> list[Mark]:
    """The rows that lie within a plane, as dots."""
    return rows_at(X[:, 0], X[:, 1], np.where((np.abs(X) <= REACH).all(axis=1), y, -1), colors, hollow, size)


def plane(title: Phrase, marks: Sequence[Mark], note: Phrase = "", name: str = "plane") -> Chart:
    """A square for `regions` and `points`."""
    side = bare(-REACH, REACH)
    if not any(isinstance(mark, Cells) for mark in marks):
        marks = [Bar(-REACH, REACH, -REACH, REACH, color="wash"), *marks]
    return Chart(side, side, marks, name=name, title=title, note=note, square=True, height=225, min_width=240)


class Series(NamedTuple):
    values: Any
    color: str = "ink"
    dash: bool = False


def curves(
    title: Phrase,
    x: Axis,
    y: Axis,
    along: Sequence[float] | Array,
    series: Mapping[str, Series],
    at: float | None = None,
    under: Sequence[Mark] = (),
    **panel: Any,
) -> Chart:
    """Lines with their names at the right, and a dot on each solid one at `at`. `y` needs a domain."""
    assert y.domain is not None
    along, (low, high) = np.asarray(along, dtype=float), y.domain
    lines = [np.broadcast_to(np.asarray(each.values, dtype=float), along.shape) for each in series.values()]
    colors = [each.color for each in series.values()]
    marks = [*under, *([] if at is None else [Rule(x0=at, x1=at, color="track")])]
    for values, each in zip(lines, series.values(), strict=True):
        marks.append(Line(along, values, color=each.color, dash=each.dash, width=1.3 if each.dash else 2.2))
    if at is not None:
        index = np.abs(along - at).argmin()
        now = [np.nan if each.dash else v[index] for v, each in zip(lines, series.values(), strict=True)]
        marks.append(Dot(at, np.array(now), color=colors, size=5, hollow=True))
    ends = np.clip([values[np.isfinite(values)][-1] for values in lines], low, high)
    right = max(along[np.isfinite(values)][-1] for values in lines)
    ends = spread(ends, (high - low) * 15 / panel.setdefault("height", HEIGHT))
    marks.append(Text(right, ends, list(series), color=colors, anchor="start", dx=10, bold=True))
    panel.setdefault("name", "curves")
    return Chart(
        x, y, marks, title=title, right=panel.pop("right", 16 + 6.8 * max(map(len, series))), **panel
    )


def bars(
    title: Phrase, values: Mapping[str, float], colors: Sequence[str], most: float = 1, **panel: Any
) -> Chart:
    """Shares as bars, each under its name."""
    rows, amounts = np.arange(len(values), dtype=float), np.array(list(values.values()))
    marks = [
        Bar(0, most, rows + 0.5, rows + 0.8, color="wash"),
        Bar(0, amounts, rows + 0.5, rows + 0.8, color=list(colors)),
        Text(0, rows + 0.28, [shorten(name, 36) for name in values], anchor="start", size=13),
        Text(most, rows + 0.28, [percent(each) for each in amounts], anchor="end", size=13, bold=True),
    ]
    panel = {"name": "bars", "height": min(50 * len(rows), 300), **panel}
    return Chart(bare(0, most), bare(len(rows), 0), marks, title=title, **panel)


def columns(values: Array, edges: Array, color: str | Sequence[str], total: int | None = None) -> Bar:
    """A histogram of the share of the values, or of some `total`, in each bin."""
    heights = np.histogram(values.clip(edges[0], edges[-1]), edges)[0] / (total or len(values))
    gap = (edges[1] - edges[0]) * 0.07
    return Bar(edges[:-1] + gap, edges[1:] - gap, 0, heights, color=color)


def landmark(x: float, text: str, color: str = "ink", left: bool = False, line: int = 0) -> list[Mark]:
    """A dashed upright, named at its top."""
    anchor: Literal["start", "end"] = "end" if left else "start"
    label = Text(
        x, None, [text], color=color, anchor=anchor, dx=-6 if left else 6, dy=7 + 15 * line, bold=True
    )
    return [Rule(x0=x, x1=x, color=color, dash=True, width=1.3), label]
