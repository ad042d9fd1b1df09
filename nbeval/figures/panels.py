"""Each kind of panel, on matplotlib axes."""

import re
from functools import singledispatch
from itertools import pairwise
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.axis import Axis as DrawnAxis
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator
from matplotlib.transforms import Bbox, TransformedBbox

from nbeval.figures import marks
from nbeval.figures.labels import write
from nbeval.figures.marks import Values
from nbeval.figures.style import DPI, POINTS, color, fit, text_style, text_width
from nbeval.views.card import Table
from nbeval.views.chart import Axis, Chart, Panel
from nbeval.views.text import plain, spans

_NUMBER = re.compile(r"[\d.,e%−]+")
_ROW = 24
_MOST_ROWS = 40
_LEAST_LABEL = 44


class Room(NamedTuple):
    """The pixels that a panel needs: its plot area's height, and the margins around that."""

    height: float
    left: float = 0
    right: float = 0
    bottom: float = 0


@singledispatch
def room(panel: Panel, width: float) -> Room:
    raise TypeError(f"No painter for {type(panel).__name__}.")


@singledispatch
def paint(panel: Panel, ax: Axes, values: Values) -> None:
    raise TypeError(f"No painter for {type(panel).__name__}.")


def _pixel_size(ax: Axes) -> tuple[float, float]:
    scale = DPI / ax.figure.dpi
    return ax.bbox.width * scale, ax.bbox.height * scale


def pixel_axes(ax: Axes) -> tuple[float, float]:
    """Make axes a blank sheet measured in a view's pixels from the top left, and give its size."""
    width, height = _pixel_size(ax)
    ax.set(xlim=(0, width), ylim=(height, 0))
    ax.set_axis_off()
    return width, height


def _label_width(axis: Axis, width: float) -> float:
    if axis.ticks is None:
        return 34
    return min(max((text_width(text, 12, True) for _, text in axis.ticks), default=0), 0.35 * width)


@room.register
def _chart_room(chart: Chart, width: float) -> Room:
    left = _label_width(chart.y, width) + 10 + 18 * bool(chart.y.label)
    height = min(width - left - chart.right, 1.4 * chart.height) if chart.square else chart.height
    right = width - left - height if chart.square else chart.right
    return Room(height, left, right, 22 * (chart.x.ticks != []) + 18 * bool(chart.x.label))


@paint.register
def _chart(chart: Chart, ax: Axes, values: Values) -> None:
    for name, axis in ("xscale", chart.x), ("yscale", chart.y):
        if axis.scale == "log":
            ax.set(**{name: "log"})
    for layer, mark in enumerate(chart.marks, start=2):
        marks.paint(mark, ax, values, layer)
    ax.autoscale_view()
    width, height = _pixel_size(ax)
    _dress(ax.xaxis, chart.x, max(4, width // 70), _tick_room(chart.x, ax, width))
    _dress(ax.yaxis, chart.y, max(3, height // 45), _label_width(chart.y, width / 0.65))
    ax.set(xlim=chart.x.domain, ylim=chart.y.domain, facecolor="none", axisbelow=True)
    ax.spines[:].set_visible(False)
    # Lines and handles on the very edge are drawn whole, while marks that run far off are cut.
    margin = Bbox.unit().expanded(1 + 28 / width, 1 + 28 / height)
    for artist in *ax.lines, *(each for each in ax.collections if each.get_gid() == "dots"):
        artist.set_clip_box(TransformedBbox(margin, ax.transAxes))
    if chart.square:
        ax.set_box_aspect(1)


def _tick_room(axis: Axis, ax: Axes, width: float) -> float:
    """The pixels between the closest ticks of a linear x axis, which their labels must fit into."""
    places = sorted(at for at, _ in axis.ticks or ())
    if len(places) < 2 or axis.scale == "log":
        return width
    low, high = axis.domain or ax.get_xlim()
    return max(min(b - a for a, b in pairwise(places)) / abs(high - low) * width - 4, _LEAST_LABEL)


def _dress(drawn: DrawnAxis, axis: Axis, most_ticks: float, label_width: float) -> None:
    drawn.set_minor_locator(NullLocator())
    style = text_style("", 12, "muted")
    drawn.set_tick_params(
        length=0,
        pad=6 * POINTS,
        labelsize=style["fontsize"],
        labelcolor=style["color"],
        labelfontfamily=style["fontfamily"],
    )
    if axis.ticks is None:
        if axis.scale == "linear":
            drawn.set_major_locator(MaxNLocator(int(most_ticks), steps=[1, 2, 5, 10]))
        number = "{:,.10g}%".format if axis.percent else "{:,.10g}".format
        scale = 100 if axis.percent else 1
        drawn.set_major_formatter(FuncFormatter(lambda value, _: number(value * scale + 0).replace("-", "−")))
    else:
        labels = [
            text if _NUMBER.fullmatch(text) else fit(text, label_width + 1, 12, True)
            for _, text in axis.ticks
        ]
        drawn.set_ticks([at for at, _ in axis.ticks], labels, **text_style("".join(labels), 12, "muted"))
        for label, name in zip(drawn.get_ticklabels(), axis.tick_colors or (), strict=False):
            label.set(color=color(name), fontweight="bold")
    drawn.set_tick_params(gridOn=axis.grid, grid_color=color("grid"), grid_linewidth=POINTS)
    if axis.label:
        drawn.set_label_text(axis.label, **text_style(axis.label, 12, "muted"))


@room.register
def _table_room(table: Table, width: float) -> Room:
    return Room(_ROW * (min(len(table.rows), _MOST_ROWS + 1) + 1))


@paint.register
def _table(table: Table, ax: Axes, values: Values) -> None:
    width, _ = pixel_axes(ax)
    rows = [table.headers, *table.rows[:_MOST_ROWS]]
    needs = [
        max(text_width(plain(cell, values), 12, True) for cell in cells) + 14
        for cells in zip(*rows, strict=True)
    ]
    # Numbers keep their width; the labels share what is left.
    stretched = table.labels or len(needs)
    spare = (width - sum(needs[stretched:])) / max(sum(needs[:stretched]), 1)
    widths = [need * max(spare, 0.2) if index < stretched else need for index, need in enumerate(needs)]
    for line, cells in enumerate(rows):
        for index, cell in enumerate(cells):
            parts = list(spans(cell, values))
            name = "muted" if line == 0 else next((part.color for part in parts if part.color), "ink")
            left = index < table.labels
            x, bold = sum(widths[: index + (not left)]), bool(parts) and parts[0].bold
            text = fit(plain(cell, values), widths[index] - 8, 12, bold)
            write(
                ax, x, _ROW * (line + 0.5), text, 12, name, bold, ha="left" if left else "right", va="center"
            )
    ax.hlines([_ROW * (line + 1) for line in range(len(rows))], 0, width, color("grid"), linewidth=POINTS)
    if len(table.rows) > _MOST_ROWS:
        more = f"and {len(table.rows) - _MOST_ROWS:,} more"
        write(ax, 0, _ROW * (len(rows) + 0.5), more, 12, "muted", va="center")
