"""Slices as a figure, and as data for the browser, which judges them again at each step of a drag."""

from typing import Any

import numpy as np

from nbeval.core.decisions.slices import Standing, lag_z, slice_sweeps
from nbeval.core.decisions.slicing import Slicing
from nbeval.core.measures import Measure
from nbeval.core.predictions import Predictions
from nbeval.core.wording import count, number, plural, shorten
from nbeval.views.card import Tab
from nbeval.views.chart import Axis, Chart, Dot, Rule, Text
from nbeval.views.explorer.scene import Scene
from nbeval.views.text import Phrase, Span, interval

FOOTER = (
    "Worst first, by the kind end of each 95% interval. "
    "A slice is marked only if it lags by more than chance would give among this many slices."
)
GROUPED = " To be safe, the rows of one group count as one here."
_MOST_DRAWN = 40


def sentence(slicing: Slicing, found: Standing, measure: Measure, overall: float) -> Phrase:
    """The twin is in `js/src/views/explorer/Slices.tsx`."""
    title, worst, more = measure.title, found.order[0], int(found.lags.sum()) - 1
    if more < 0:
        return [
            f"{title} is ",
            Span(number(overall)),
            f" overall, and no slice of {slicing.name} is clearly worse.",
        ]
    return [
        *(f"{title} is ", Span(number(found.value[worst])), f" where {slicing.name} is "),
        *(Span(shorten(str(slicing.keys[worst]), 40)), f", against {number(overall)} overall."),
        f" {plural(more, 'more slice lags', 'more slices lag')} too." if more else "",
    ]


def tab(rows: Predictions, slicing: Slicing, measure: Measure, found: Standing) -> Tab:
    overall = measure.value(rows)
    order, rows_in = found.order[:_MOST_DRAWN], slicing.sizes
    y = np.arange(len(order), dtype=float)
    colors = ["warn" if found.lags[i] else "ink" for i in order]
    figures = [
        "▼ lags   " * int(found.lags[i])
        + f"{number(found.value[i])}   {interval(found.low[i], found.high[i])}"
        for i in order
    ]
    labels = [f"{shorten(str(slicing.keys[i]), 32)} ({count(rows_in[i])})" for i in order]
    hidden = len(found.order) - len(order)
    chart = Chart(
        Axis(measure.title, (0, 1) if measure.bounds == (0, 1) else None),
        Axis(domain=(len(order) - 0.4, -1.3), ticks=list(zip(y.tolist(), labels, strict=True)), grid=False),
        [
            Rule(overall, overall, -0.6, len(order), dash=True, color="muted"),
            Text(overall, -1, ["overall"], color="muted"),
            Rule(found.low[order], found.high[order], y, y, width=3, color=colors, opacity=0.45),
            Dot(found.value[order], y, color=colors),
            Text(None, y, figures, anchor="end", dx=165, color=colors),
        ],
        name="by_slice",
        title=f"By {slicing.name}",
        note="rows in brackets" + (f"; {hidden} better slices not shown" if hidden else ""),
        description="Each slice's value and interval, worst first.",
        height=24 * (len(order) + 1),
        span=3,
        right=170,
    )
    return Tab(
        "slices",
        [[chart]],
        sentence=sentence(slicing, found, measure, overall),
        footer=FOOTER,
    )


def data(scene: Scene, slicing: Slicing) -> dict[str, Any]:
    tables = slice_sweeps(scene.rows, slicing, scene.thresholds) if scene.scored else []
    return {
        "name": slicing.name,
        "keys": [str(key) for key in slicing.keys],
        "sizes": slicing.sizes,
        "z": lag_z(len(slicing.keys)),
        "below": [table.astype(np.float32) if table.dtype.kind == "f" else table for table in tables],
    }
