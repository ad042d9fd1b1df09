"""A few named estimates on one axis, each a dot with its interval."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.types import Array
from nbeval.core.wording import number
from nbeval.views.chart import Axis, Chart, Dot, Mark, Rule, Text
from nbeval.views.text import with_interval


def estimates_chart(
    lines: Sequence[tuple[str, Estimate, str]],
    label: str,
    reference: float,
    crowd: tuple[str, Array] | None = None,
    **panel: Any,
) -> Chart:
    """`lines` holds names, estimates and colours. A `crowd` of further values gets a line of ticks on top."""
    colors = [color for *_, color in lines]
    values, low, high = np.array([(each.value, *each.interval) for _, each, _ in lines]).T
    y = -np.arange(len(lines))
    tips = [f"{name}: {with_interval(each)}" for name, each, _ in lines]
    marks: list[Mark] = [
        Rule(reference, reference, color="muted", dash=True),
        Rule(low, high, y, y, color=colors, width=2),
        Dot(values, y, size=5, color=colors, tips=tips),
        Text(None, y, [number(value) for value in values], anchor="end", dx=48, bold=True),
    ]
    ticks = [(-at, name) for at, (name, *_) in enumerate(lines)]
    if crowd is not None:
        marks.append(Rule(crowd[1], crowd[1], 0.8, 1.2, color="muted", opacity=0.5))
        ticks, colors = [(1, crowd[0]), *ticks], ["muted", *colors]
    side = Axis(domain=(0.5 - len(lines), ticks[0][0] + 0.5), ticks=ticks, grid=False, tick_colors=colors)
    panel["height"] = max(panel.get("height", 0), 28 * len(ticks))
    return Chart(Axis(label), side, marks, description="; ".join(tips), right=52, min_width=300, **panel)
