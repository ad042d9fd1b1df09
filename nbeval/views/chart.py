"""Charts as data: two axes and some marks. `js/src/marks/` and `nbeval/figures/` paint them.

A mark's columns are numbers, arrays or formulas, and broadcast against each other. A formula is worked out
from the view's live values, so a chart can follow a drag with no code of its own. Sizes are in pixels, and
colours are names from `palette.json`.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, TypeAlias

import numpy as np

from nbeval.core.formulas import Formula
from nbeval.core.types import Array
from nbeval.views.text import Phrase

Column: TypeAlias = float | Sequence[float] | Array | Formula
Colors: TypeAlias = str | Sequence[str]


def series_color(index: int) -> str:
    """The colour of a model, or of one class among many."""
    return f"c{index % 8}"


@dataclass(frozen=True, eq=False)
class Axis:
    label: str = ""
    domain: tuple[float, float] | None = None
    """The values at the left or bottom end and at the other. By default it fits the marks."""
    ticks: Sequence[tuple[float, str]] | None = None
    """Positions with their labels. By default the painter picks round numbers."""
    scale: Literal["linear", "log"] = "linear"
    grid: bool = True
    percent: bool = False
    tick_colors: Sequence[str] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    color: Colors = "ink"
    opacity: Column = 1.0
    tips: Sequence[str] | None = None
    """What pointing at each item says."""
    keys: Sequence[str | int] | None = None
    """What choosing each item reports, in a view that listens."""


@dataclass(frozen=True, eq=False)
class Line(Mark):
    """Points joined in order. A nan leaves a gap."""

    x: Column
    y: Column
    _: KW_ONLY
    width: float = 2.0
    dash: bool = False
    step: bool = False
    """Whether to hold each y until the next x."""


@dataclass(frozen=True, eq=False)
class Band(Mark):
    x: Column
    y0: Column
    y1: Column


@dataclass(frozen=True, eq=False)
class Dot(Mark):
    x: Column
    y: Column
    _: KW_ONLY
    size: Column = 4.0
    """The radius."""
    hollow: bool = False
    shape: Literal["circle", "square", "diamond", "triangle"] = "circle"


@dataclass(frozen=True, eq=False)
class Bar(Mark):
    x0: Column
    x1: Column
    y0: Column
    y1: Column
    _: KW_ONLY
    between: tuple[Column, Column] | None = None
    """Shows only what lies between two values of x."""


@dataclass(frozen=True, eq=False)
class Rule(Mark):
    """Straight segments. An end left as None runs to the edge of the plot."""

    x0: Column | None = None
    x1: Column | None = None
    y0: Column | None = None
    y1: Column | None = None
    _: KW_ONLY
    width: float = 1.0
    dash: bool = False


@dataclass(frozen=True, eq=False)
class Text(Mark):
    """Direct labels. None for `x` is the edge that `anchor` names, and for `y` the top."""

    x: Column | None
    y: Column | None
    text: Sequence[Phrase]
    _: KW_ONLY
    anchor: Literal["start", "middle", "end"] = "middle"
    dx: float = 0.0
    dy: float = 0.0
    """Positive is down."""
    size: float = 12.0
    bold: bool = False


@dataclass(frozen=True, eq=False)
class Cells(Mark):
    """A raster that fills a box: small ints that pick from the colours, or shades of one from 0 to 255.

    The first row of `values` lies at `y0`.
    """

    values: Array
    x0: float
    x1: float
    y0: float
    y1: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Panel:
    """One part of a card."""

    name: str = ""
    """What `.plot(panel=...)` calls it."""
    title: Phrase = ""
    note: Phrase = ""
    """A figure or hint at the right of the title."""
    span: float = 1.0
    """Its share of its row. Panels wrap when they can't have `min_width`."""
    min_width: float = 260.0


@dataclass(frozen=True, eq=False)
class Chart(Panel):
    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
    marks: Sequence[Mark] = ()
    _: KW_ONLY
    description: str = ""
    """What it shows, for those who can't see it."""
    height: float = 220.0
    """Of the plot area."""
    square: bool = False
    """Whether the plot area is as tall as it is wide, up to 1.4 times `height`."""
    right: float = 12.0
    """Room at the right of the plot area, for direct labels."""
    track: tuple[Column, Column] | None = None
    """The x and y of each position that dragging on the chart can reach."""


def spread(positions: Sequence[float] | Array, gap: float) -> Array:
    """Positions moved apart until neighbours are `gap` apart, so that direct labels don't collide."""
    order = np.argsort(positions)
    steps = gap * np.arange(len(order))
    level = np.asarray(positions, dtype=float)[order] - steps
    level = (np.maximum.accumulate(level) + np.minimum.accumulate(level[::-1])[::-1]) / 2
    return (level + steps)[np.argsort(order)]
