"""What validation and learning curves share: a training line, a validation line, and the gap between."""

import math
from collections.abc import Sequence

import numpy as np

from nbeval.core.types import Array
from nbeval.core.wording import UNDEFINED, shorten
from nbeval.views.chart import Axis, Band, Dot, Line, Mark, Text, spread
from nbeval.views.timeline.progress import duration

LABEL_ROOM = 84


def train_and_validation(
    x: Array, train: Array, validation: Array, color: str, tips: Sequence[str], gap: bool = True
) -> list[Mark]:
    """Training scores are dashed and hollow, so that nothing rests on colour."""
    both, size = np.isfinite(train + validation), 3.5 if len(x) <= 40 else 1.5
    marks: list[Mark] = []
    if gap and both.sum() > 1:
        marks.append(Band(x[both], train[both], validation[both], color=color, opacity=0.1))
    if np.isfinite(train).any():
        marks += [
            Line(x, train, color=color, width=1.5, dash=True),
            Dot(x, train, size=size - 0.5, hollow=True, color=color, tips=tips),
        ]
    return [*marks, Line(x, validation, color=color), Dot(x, validation, size=size, color=color, tips=tips)]


def end_labels(
    lines: Sequence[tuple[str, Array, str]], x: Axis, domain: tuple[float, float], height: float
) -> list[Mark]:
    """Each line's name in its colour, right of the plot and level with the line's last value."""
    known = [(name, values[np.isfinite(values)], color) for name, values, color in lines]
    known = [line for line in known if len(line[1])]
    if not known:
        return []
    y = spread([values[-1] for _, values, _ in known], 15 * (domain[1] - domain[0]) / height)
    y += max(domain[0] - y.min(), 0) - max(y.max() - domain[1], 0)
    names = [shorten(name, 12) for name, *_ in known]
    edge, colors = x.domain and x.domain[1], [color for *_, color in known]
    return [Text(edge, y, names, anchor="start", dx=8, color=colors, bold=True)]


def domain_of(*columns: Array, floor: float | None = None) -> tuple[float, float]:
    """An axis that holds every finite value with some room to spare, but doesn't go below `floor`."""
    values = np.concatenate([np.ravel(column) for column in columns])
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0, 1)
    spare = 0.08 * (high - low) or 0.05
    return low - spare if floor is None else max(low - spare, floor), high + spare


def numbers_axis(label: str, values: Array) -> Axis:
    """Values to scale, which is logarithmic if they span a factor of 50."""
    if 0 < 50 * values.min() <= values.max():
        low, high = np.exp(domain_of(np.log(values)))
        return Axis(label, (low, high), scale="log")
    return Axis(label, domain_of(values))


def steps_axis(label: str, texts: Sequence[str]) -> Axis:
    """Values in their given order and evenly spaced, as a grid is usually meant."""
    step = -(-len(texts) // 14)
    room = max(7, 60 // min(len(texts), 14))
    ticks = [(at, shorten(text, room)) for at, text in enumerate(texts)][::step]
    return Axis(label, (-0.4, len(texts) - 0.6), ticks, grid=False)


def seconds(time: float) -> str:
    return UNDEFINED if math.isnan(time) else duration(time)
