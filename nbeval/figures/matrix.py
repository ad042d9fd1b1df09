"""The confusion matrix on matplotlib axes, laid out as `js/src/views/matrix/` does it."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgb

from nbeval.core.types import Array
from nbeval.core.wording import count, fixed, percent, shorten
from nbeval.figures import panels
from nbeval.figures.labels import write
from nbeval.figures.marks import Values
from nbeval.figures.numerals import Numeral, write_numerals
from nbeval.figures.style import POINTS, color, text_width
from nbeval.views.matrix.grid import ArrangedGrid, as_shares

_MOST_CELL, _LEGIBLE, _LEAST_BLOCK = 125, 10, 3
_RIGHT, _BOTTOM, _HEADING = 104, 62, 22


class _Layout:
    """Which classes are in view, and the size of a cell and of the room for names."""

    def __init__(self, panel: ArrangedGrid, width: float, height: float = math.inf) -> None:
        order = panel.grid.orders[panel.order]
        line, column, self.span = panel.window or (0, 0, len(order))
        self.down, self.across = order[line : line + self.span], order[column : column + self.span]
        names = [panel.grid.names[index] for index in order[:: len(order) // 200 + 1]]
        longest = max(text_width(name, 12) for name in names)
        self.names = min(max(longest, 56), 0.2 * width, 0.3 * height, 150)
        self.left = self.names + _HEADING + 6
        self.cell = (
            min(_MOST_CELL * len(order), 340 + 12 * len(order), width - self.left - _RIGHT) / self.span
        )
        self.flat = longest <= self.cell - 2
        self.turn = 45 if self.cell >= 22 else 90
        self.top = _HEADING + (
            20 if self.flat else min(longest, self.names) * (math.sin(math.radians(self.turn))) + 10
        )
        self.cell = max(min(self.cell, (height - self.top - _BOTTOM) / self.span), 20 / self.span)
        self.side = self.cell * self.span


@panels.room.register
def _room(panel: ArrangedGrid, width: float) -> panels.Room:
    layout = _Layout(panel, width)
    return panels.Room(layout.top + layout.side + _BOTTOM)


@panels.paint.register
def _paint(panel: ArrangedGrid, ax: Axes, values: Values) -> None:
    width, height = panels.pixel_axes(ax)
    layout, grid = _Layout(panel, width, height + 0.5), panel.grid
    sides = [
        ("Actual", "Recall", grid.recall, grid.support),
        ("Predicted", "Precision", grid.precision, grid.flagged),
    ]
    down, across = sides[::-1] if panel.swap else sides
    parts = (
        _cells(panel, layout, ax),
        _lines(layout, ax, grid.names, *down),
        _columns(layout, ax, grid.names, *across),
    )
    write_numerals(ax, [numeral for part in parts for numeral in part])
    ax.set(xlim=(0, width), ylim=(height, 0))


def _cells(panel: ArrangedGrid, layout: _Layout, ax: Axes) -> Iterator[Numeral]:
    """Paints the cells, and gives their numbers."""
    grid, left, top, cell = panel.grid, layout.left, layout.top, layout.cell
    margins = grid.support[grid.actual], grid.flagged[grid.predicted], grid.amounts.sum()
    shown = as_shares(grid.amounts, *margins, panel.shares)
    matrix = np.zeros((len(grid.names),) * 2, dtype=np.float64)
    matrix[grid.actual, grid.predicted] = shown
    matrix = (matrix.T if panel.swap else matrix)[np.ix_(layout.down, layout.across)]
    # Cells too small to see are pooled, and a block shows its largest, so that no mistake vanishes.
    block = math.ceil(_LEAST_BLOCK / cell)
    starts = np.arange(0, layout.span, block)
    blocks = np.maximum.reduceat(np.maximum.reduceat(matrix, starts, axis=0), starts, axis=1)
    shades = np.where(blocks > 0, 0.15 + 0.85 * (blocks / shown.max()) ** 0.7, 0)[..., None]
    image = np.where(shades > 0, 1 + shades * (np.array(to_rgb(color("c7"))) - 1), to_rgb(color("wash")))
    extent = (left, left + layout.side, top + layout.side, top)
    ax.imshow(image.clip(0, 1), extent=extent, aspect="auto", interpolation="nearest")
    if cell < _LEGIBLE:
        return
    edges = cell * np.arange(layout.span + 1)
    seams = [[(left + at, top), (left + at, extent[2])] for at in edges]
    seams += [[(left, top + at), (extent[1], top + at)] for at in edges]
    ax.add_collection(LineCollection(seams, colors=color("paper"), linewidths=(1 + (cell > 24)) * POINTS))
    size = min(15, max(9, cell * 0.36))
    as_text = count if panel.shares is None else percent
    texts = {value: _fitting(as_text(value), size, cell - 2) for value in np.unique(matrix).tolist()}
    for line, column in np.argwhere(matrix).tolist():
        if fitted := texts[matrix[line, column]]:
            ink = "paper" if shades[line, column] > 0.75 else "ink"
            x, y = left + cell * (column + 0.5), top + cell * (line + 0.5)
            yield Numeral(x, y, *fitted, ink)


def _fitting(text: str, size: float, width: float) -> tuple[str, float] | None:
    """A number in a size that fits a cell, less its percent sign if need be; None if none does."""
    for each in text, text.removesuffix("%"):
        if (smaller := min(size, width / text_width(each, 1))) >= 8:
            return each, smaller
    return None


def _name(name: str, width: float, size: float) -> str:
    letters = min(2 * len(name), int(width))  # to `shorten`, a Chinese letter is two
    while letters > 2 and text_width(shorten(name, letters), size) > width + 0.5:
        letters -= 1
    return shorten(name, letters)


def _lines(
    layout: _Layout, ax: Axes, names: Sequence[str], heading: str, measure: str, rates: Array, totals: Array
) -> Iterator[Numeral]:
    """Names at the left of the lines, and their margins at the right."""
    cell, right, size = layout.cell, layout.left + layout.side, min(12, max(layout.cell - 2, 10))
    write(ax, 8, layout.top + layout.side / 2, heading, 12, "muted", rotation=90, ha="center", va="center")
    write(ax, right + 52, layout.top - 8, measure, 11, "muted", ha="right")
    for at in range(0, layout.span, _label_step(cell)):
        index, y = layout.down[at], layout.top + cell * (at + 0.5)
        write(
            ax,
            layout.left - 6,
            y,
            _name(names[index], layout.names, size),
            size,
            ha="right",
            va="center_baseline",
        )
        if cell >= _LEGIBLE:
            yield Numeral(right + 52, y, fixed(rates[index], 2), size, side="right")
            yield Numeral(right + _RIGHT, y, count(totals[index]), size, "muted", "right")
    if cell >= _LEGIBLE:
        write(ax, right + _RIGHT, layout.top - 8, "Total", 11, "muted", ha="right")
    else:
        _bars(ax, _bar_outline(rates[layout.down], cell) + np.array([right + 10, layout.top]))


def _columns(
    layout: _Layout, ax: Axes, names: Sequence[str], heading: str, measure: str, rates: Array, totals: Array
) -> Iterator[Numeral]:
    """Names above the columns, and their margins below."""
    cell, bottom, size = layout.cell, layout.top + layout.side, min(12, max(layout.cell - 2, 10))
    write(ax, layout.left + layout.side / 2, 12, heading, 12, "muted", ha="center")
    write(ax, layout.left - 6, bottom + 16, measure, 11, "muted", ha="right", va="center")
    turn = 0 if cell >= text_width(f"{count(totals.max()):0>4}", size) + 2 else 90
    for at in range(0, layout.span, _label_step(cell)):
        index, x = layout.across[at], layout.left + cell * (at + 0.5)
        name = _name(names[index], cell if layout.flat else layout.names, size)
        slant: dict[str, Any] = {"ha": "center"} if layout.flat else {"rotation": layout.turn}
        write(ax, x, layout.top - (12 if layout.flat else 7), name, size, va="center", **slant)
        if cell >= _LEGIBLE:
            yield Numeral(x, bottom + 16, fixed(rates[index], 2), size, turn=turn)
            yield Numeral(x, bottom + 36 + turn / 9, count(totals[index]), size, "muted", turn=turn)
    if cell >= _LEGIBLE:
        write(ax, layout.left - 6, bottom + 36 + turn / 9, "Total", 11, "muted", ha="right", va="center")
    else:
        _bars(ax, _bar_outline(rates[layout.across], cell)[:, ::-1] + np.array([layout.left, bottom + 10]))


def _label_step(cell: float) -> int:
    return 1 if cell >= _LEGIBLE else math.ceil(22 / cell)


def _bar_outline(rates: Array, cell: float) -> Array:
    """The corners of touching bars, one for each class, that grow along x."""
    lengths = np.pad(42 * np.nan_to_num(rates).repeat(2), 1)
    return np.column_stack([lengths, cell * np.arange(len(rates) + 1).repeat(2)])


def _bars(ax: Axes, outline: Array) -> None:
    ax.add_collection(PolyCollection([outline], facecolors=color("track"), linewidths=0))
