"""The 2 x 2 matrix and the gauges, on matplotlib axes."""

import math
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from nbeval.core.wording import count, number
from nbeval.figures.labels import write
from nbeval.figures.marks import Values
from nbeval.figures.panels import Room, paint, pixel_axes, room
from nbeval.figures.style import POINTS, color, fit, text_width
from nbeval.views.outcomes import Gauges, Tiles, reading
from nbeval.views.text import interval, plain

_GAUGE_HEIGHT, _GAUGES_IN_A_ROW = 78, 5


@room.register
def _tiles_room(tiles: Tiles, width: float) -> Room:
    return Room(250)


@paint.register
def _tiles(tiles: Tiles, ax: Axes, values: Values) -> None:
    width, height = pixel_axes(ax)
    left = min(max(text_width(name.text, 12, True) for name in tiles.actual), 0.28 * width) + 10
    wide, tall = (width - left) / 2, (height - 20) / 2
    centred: dict[str, Any] = {"ha": "center", "va": "center_baseline"}
    for index, (actual, predicted) in enumerate(zip(tiles.actual, tiles.predicted, strict=True)):
        write(ax, left + wide * (index + 0.5), 7, fit(predicted, wide - 6, 12), 12, "muted", **centred)
        name = fit(actual.text, left - 9, 12, True)
        write(
            ax,
            left - 8,
            20 + tall * (index + 0.5),
            name,
            12,
            actual.color or "ink",
            True,
            ha="right",
            va="center",
        )
    for index, tile in enumerate(tiles.tiles):
        x, y = left + wide * (index % 2), 20 + tall * (index // 2)
        shape = FancyBboxPatch((x + 2, y + 2), wide - 4, tall - 4, "round,pad=0,rounding_size=9", linewidth=0)
        shape.set_facecolor(color(tile.color))
        ax.add_artist(shape)
        ink, x, y = "ink" if tile.color.endswith("pale") else "paper", x + wide / 2, y + tall / 2
        amount = count(values[tile.symbol])
        write(ax, x, y - 17, amount, min(26, (wide - 14) / text_width(amount, 1, True)), ink, True, **centred)
        write(ax, x, y + 10, plain(tile.name, values), 12, ink, **centred)
        write(ax, x, y + 27, plain(tile.share, values), 12, ink, **centred)


@room.register
def _gauges_room(gauges: Gauges, width: float) -> Room:
    return Room(_GAUGE_HEIGHT * math.ceil(len(gauges.gauges) / _in_a_row(width)))


def _in_a_row(width: float) -> int:
    return max(1, min(_GAUGES_IN_A_ROW, int(width // 170)))


@paint.register
def _gauges(gauges: Gauges, ax: Axes, values: Values) -> None:
    width, _ = pixel_axes(ax)
    across = _in_a_row(width)
    pitch = (width + 28) / across
    length = pitch - 28 - 8
    bars: list[tuple[float, float, float, str]] = []
    for index, gauge in enumerate(gauges.gauges):
        x, y = pitch * (index % across), _GAUGE_HEIGHT * (index // across)
        value, low, high = reading(gauge, values)
        write(ax, x, y + 14, fit(gauge.title, length, 13), 13, "muted")
        write(ax, x, y + 40, number(value), 22, bold=True)
        write(ax, x + text_width(number(value), 22, True) + 9, y + 40, interval(low, high), 12, "muted")
        start, end = gauge.bounds
        if math.isnan(value):
            why = next((why for part, why in gauge.reasons if part.evaluate(values) == 0), "undefined")
            write(ax, x, y + 58, fit(why, length, 12), 12, "muted")
        elif math.isfinite(end - start):
            ends = (value, value) if math.isnan(low) else (low, high)
            places = [
                x + 4 + length * (each - start) / (end - start) for each in (*ends, gauge.baseline or 0)
            ]
            bars += [(y + 52, x + 4, x + 4 + length, "grid"), (y + 52, places[0], places[1] + 0.1, "ink")]
            if gauge.baseline is not None:
                ax.plot([places[2]] * 2, [y + 45, y + 59], color=color("muted"), linewidth=1.5 * POINTS)
                write(ax, x, y + 73, fit(gauge.baseline_text, length + 20, 12), 12, "muted")
    if bars:
        heights, starts, stops, names = zip(*bars, strict=True)
        colors = [color(name) for name in names]
        ax.hlines(
            heights, starts, stops, colors, linewidth=6 * POINTS, capstyle="round", clip_on=False, snap=False
        )
