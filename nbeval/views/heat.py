"""A table of numbers as shaded cells, with the first row on top."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nbeval.core.types import Array
from nbeval.core.wording import shorten
from nbeval.views.chart import Axis, Bar, Cells, Chart, Mark, Rule, Text

_MOST_TIPS, _MOST_NUMBERED = 900, 8
# The darkest shade leaves text readable in either theme.
_PALEST, _DARKEST = 0.05, 0.55


def heat_map(
    values: Array,
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    depth: Array,
    show: Callable[[float], str],
    tip: Callable[[int, int], str],
    color: str,
    labels: tuple[str, str] = ("", ""),
    over: Sequence[Mark] = (),
    **panel: Any,
) -> Chart:
    """`depth` gives each cell's shade, from 0 to 1. A nan among the values leaves its cell blank."""
    shade = np.where(np.isnan(values), 0, _PALEST + (_DARKEST - _PALEST) * depth)
    row, column = np.nonzero(~np.isnan(values))
    marks: list[Mark] = []
    if values.size > _MOST_TIPS:
        raster = (shade[::-1] * 255).astype(np.uint8)
        marks.append(Cells(raster, -0.5, len(columns) - 0.5, 0.5 - len(rows), 0.5, color=color))
    elif len(row):
        tips = [tip(*cell) for cell in zip(row.tolist(), column.tolist(), strict=True)]
        sides = column - 0.485, column + 0.485, -row - 0.47, 0.47 - row
        marks.append(Bar(*sides, color=color, opacity=shade[row, column], tips=tips))
    height = min(36 * len(rows), 320)
    if len(row) and len(columns) <= _MOST_NUMBERED and height >= 16 * len(rows):
        marks.append(Text(column, -row, [show(value) for value in values[row, column]], size=11))
    room = max(8, 36 // len(columns))
    across = [(at, shorten(text, room)) for at, text in _thinned(columns, _MOST_NUMBERED)]
    down = [(-at, text) for at, text in _thinned(rows, 20)]
    x = Axis(labels[0], (-0.5, len(columns) - 0.5), across, grid=False)
    y = Axis(labels[1], (0.5 - len(rows), 0.5), down, grid=False)
    return Chart(x, y, [*marks, *over], height=max(height, 110), min_width=320, **panel)


def outline(row: int, column: int, color: str, dash: bool = False) -> Rule:
    """A frame around one cell."""
    x, y = column + 0.485 * np.array([-1, 1, 1, -1]), 0.47 * np.array([-1, -1, 1, 1]) - row
    return Rule(x, np.roll(x, -1), y, np.roll(y, -1), color=color, width=2.5, dash=dash)


def _thinned(names: Sequence[str], most: int) -> list[tuple[int, str]]:
    return list(enumerate(names))[:: -(-len(names) // most)]
