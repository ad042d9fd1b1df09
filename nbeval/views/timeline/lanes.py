"""The lanes that the timeline's charts share, one for each split, and the chart of when each fit ran."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nbeval.core.formulas import Formula
from nbeval.core.types import Array
from nbeval.studies.runs import Runs
from nbeval.views.chart import Axis, Bar, Chart, Mark, series_color
from nbeval.views.timeline.progress import duration, time_unit

MOST_MODELS = 8
_MOST_FITS = 1200
_MOST_SINGLE_ROWS = 2000  # they have no curves
_MOST_STOPS = 100
_TALLEST = 400

LANE, SELECTED, STEP = Formula("lane"), Formula("selected"), Formula("step")
"""Each lane's number, the selected one's, and the last one that a replay has reached."""


def up_to_step(y: Formula, lane: Formula = LANE) -> Formula:
    """A position that is undefined, and so not drawn, in the lanes that a replay has yet to reach."""
    return y + 0 * (STEP - lane).sqrt()


@dataclass(frozen=True, eq=False)
class Lanes:
    """Vertical positions, in pixels from the top."""

    runs: Runs
    models: int

    @cached_property
    def splits(self) -> Array:
        """The number of each lane's split. Of very many splits, an even selection is drawn."""
        splits = self.runs.splits
        return evenly(len(splits), (_MOST_SINGLE_ROWS if splits.single_rows else _MOST_FITS) // self.models)

    @cached_property
    def stops(self) -> Array:
        """The lanes at which the running mean is worked out."""
        return evenly(len(self), min(_MOST_STOPS, 3 * _MOST_STOPS // self.models))

    def __len__(self) -> int:
        return len(self.splits)

    @property
    def pitch(self) -> float:
        roomy = max(30, 10 * self.models + 14)
        return roomy if len(self) <= 10 else min(roomy, _TALLEST / len(self))

    @property
    def dense(self) -> bool:
        """Whether the models of a lane have to share one line."""
        return self.pitch < 7 * self.models + 4

    @property
    def bottom(self) -> float:
        return self.pitch * len(self)

    @property
    def height(self) -> float:
        return self.bottom + max(30 * self.models + 8, 52)

    def middle(self, model: int, lane: Any = LANE) -> Any:
        apart = 0 if self.dense else min(10, self.pitch / (self.models + 0.5))
        return (lane + 0.5) * self.pitch + (model - (self.models - 1) / 2) * apart

    def axis(self, labelled: bool = False) -> Axis:
        splits, ticks = self.runs.splits, []
        if labelled:
            every = next(n * 10**p for p in range(6) for n in (1, 2, 5) if n * 10**p * self.pitch >= 17)
            folds = len(splits) // splits.repeats
            if every > 1 and folds > 1 and splits.repeats > 1 and len(self) == len(splits):
                every = folds * -(-every // folds)  # so that the labels mark the repeats
            for lane in range(0, len(self), every):
                ticks.append(((lane + 0.5) * self.pitch, f"{splits.noun} {self.splits[lane]:,}"))
        return Axis(domain=(self.height, 0), ticks=ticks, grid=False)

    def highlight(self, left: Any, right: Any) -> Bar:
        middle, half = (SELECTED + 0.5) * self.pitch, max(self.pitch / 2, 3)
        reach = (right - left) / 8  # past the plot's edge, so that the three charts show one band
        opacity = 0.4 if self.pitch < 8 else 0.12
        return Bar(left - reach, right + reach, middle - half, middle + half, color="muted", opacity=opacity)


def evenly(count: int, most: int) -> Array:
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def time_chart(lanes: Lanes, models: list[str]) -> Chart:
    """While fits run, pale bars forecast the rest."""
    runs = lanes.runs
    spans = {key: (record.started, record.duration) for key, record in runs.done.items()}
    usual = runs.usual_durations()
    if runs.running and usual:
        typical, free = sum(usual.values()) / len(usual), [runs.elapsed] * runs.workers
        for key in runs.pending():
            worker = free.index(min(free))
            spans[key] = free[worker], usual.get(key[0], typical)
            free[worker] += spans[key][1]
    end = max((start + length for start, length in spans.values()), default=1.0) or 1.0
    size, unit = time_unit(end)
    right, half = 1.02 * end / size, 1.5 if lanes.dense else min(3.5, lanes.pitch / lanes.models / 2.5)
    marks: list[Mark] = [lanes.highlight(0, right)]
    for place, name in enumerate(models):
        keys = [(name, split) for split in lanes.splits.tolist()]
        start, length = np.array([spans.get(key, (np.nan, np.nan)) for key in keys]).T / size
        done = np.array([key in runs.done for key in keys])
        y, stop = up_to_step(lanes.middle(place)), start + np.maximum(length, right / 100)
        color = series_color(place)
        for part, opacity in (done, 1.0), (~done, 0.22):
            if not np.isnan(left := np.where(part, start, np.nan)).all():
                tips = [f"{name}: {duration(t * size)}" for t in np.nan_to_num(length)]
                tipped = tips if opacity == 1 and not lanes.dense else None
                marks.append(Bar(left, stop, y - half, y + half, color=color, opacity=opacity, tips=tipped))
    return Chart(
        Axis(domain=(0, right), grid=False),
        lanes.axis(),
        marks,
        name="time",
        title=f"Time ({unit})",
        description="When each fit ran, and for how long",
        height=lanes.height,
        span=0.62,
        min_width=150,
    )
