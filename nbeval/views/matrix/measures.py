"""The measures that go with a confusion matrix: gauges of the main ones, the averages, and each class's."""

import math
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nbeval.core.counts import matrix_counts
from nbeval.core.estimate import NO_LIMITS, Estimate
from nbeval.core.formulas import divide
from nbeval.core.intervals import effective_size, wilson, z_score
from nbeval.core.measures import MEASURES, CountMeasure, Measure, find_measure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import count, number, shorten
from nbeval.views.card import Table
from nbeval.views.chart import Panel
from nbeval.views.matrix.grid import Grid, per_class
from nbeval.views.outcomes import Gauge, Gauges
from nbeval.views.text import with_interval

PER_CLASS = ("precision", "recall", "f1")
_AVERAGES = ("macro", "weighted", "micro")
AVERAGED = [f"{name}_{average}" for name in PER_CLASS for average in _AVERAGES]
_FEW_CLASSES = 30
# Where work stops being instant, and where it would hold up a notebook for seconds. These count scores.
_FEW_SCORES, _MANY_SCORES = 200_000, 5_000_000
_MANY_CLASSES = 200
_PENDING = "…"


class Effort(IntEnum):
    """How much has been worked out: what is instant, what takes up to a second or so, or everything."""

    INSTANT = 0
    BRIEF = 1
    FULL = 2


class Findings(NamedTuple):
    """What a greater effort improves: each measure's value and limits, and the panels that show them."""

    values: dict[str, tuple[float, float, float]]
    panels: list[Panel]


class Measures:
    """The measures of one matrix. Each is worked out once, and only when an effort calls for it."""

    def __init__(self, rows: Predictions) -> None:
        self.rows = rows
        self._estimates: dict[str, Estimate] = {}

    @cached_property
    def overall(self) -> list[str]:
        """The names of the measures that aren't averages of each class's."""
        rows, names = self.rows, ["accuracy", "balanced_accuracy", "kappa", "mcc"]
        if rows.scores is not None:
            names += ["roc_auc", *top_k_names(rows)]
            names += ["log_loss"] * rows.probabilistic
        return names

    @property
    def names(self) -> list[str]:
        return self.overall + AVERAGED

    @cached_property
    def most_effort(self) -> Effort:
        """The effort past which there is nothing more to work out."""
        return max(self._efforts(find_measure(name))[1] for name in self.names)

    def estimate(self, name: str) -> Estimate:
        if name not in self._estimates:
            self._estimates[name] = find_measure(name).estimate(self.rows)
        return self._estimates[name]

    def _efforts(self, measure: Measure) -> tuple[Effort, Effort]:
        """What a measure's value takes, and what its interval does."""
        rows, size = self.rows, len(self.rows.classes)
        counted = isinstance(measure, CountMeasure)
        scores = 0 if counted or rows.scores is None else rows.scores.size
        value = Effort.BRIEF if scores > _FEW_SCORES else Effort.INSTANT
        if measure.formula_methods(rows) and rows.groups is None:
            return value, value
        slow = size > _MANY_CLASSES or (measure.name == "roc_auc" and scores > _MANY_SCORES)
        return value, Effort.FULL if slow else Effort.BRIEF

    def _reading(self, name: str, effort: Effort) -> tuple[float, float, float] | None:
        """The value and limits, as far as an effort reaches."""
        value, limits = self._efforts(find_measure(name))
        if value > effort:
            return None
        estimate = self.estimate(name)
        return estimate.value, *(NO_LIMITS if limits > effort else estimate.interval)

    def _title(self, name: str) -> str:
        if name == "roc_auc" and not self.rows.binary:
            return "Macro ROC AUC"
        return "Macro F1" if name == "f1_macro" else find_measure(name).title

    def findings(self, effort: Effort) -> Findings:
        """The gauges of the main measures, the table of averages and the table of overall measures."""
        readings = {name: self._reading(name, effort) for name in self.names}
        cells = {name: _PENDING if each is None else _with_limits(*each) for name, each in readings.items()}
        main = [
            "accuracy",
            "f1_macro",
            "kappa",
            "mcc",
            "roc_auc" if "roc_auc" in readings else "balanced_accuracy",
        ]
        averages = [
            [average.title(), *(cells[f"{name}_{average}"] for name in PER_CLASS)] for average in _AVERAGES
        ]
        overall = [[self._title(name), cells[name]] for name in self.overall]
        headers = ["Average", *(MEASURES[name].title for name in PER_CLASS)]
        panels = [
            Gauges([self._gauge(name, readings[name] is None) for name in main], name="gauges", span=3),
            Table(headers, averages, name="averages", title="Averages over classes", span=1.7, min_width=420),
            Table(["Measure", "Value"], overall, name="overall", title="Overall"),
        ]
        return Findings({name: readings[name] or (math.nan, *NO_LIMITS) for name in main}, panels)

    def _gauge(self, name: str, pending: bool) -> Gauge:
        gauge = Gauge(
            name, self._title(name), find_measure(name).bounds, baseline_text="on its way" * pending
        )
        if name != "accuracy":
            return gauge
        support = self.rows.by_class.positives
        share, largest = float(support.max() / support.sum()), str(self.rows.classes[support.argmax()])
        text = f"always “{shorten(largest, 12)}”: {number(share, 2)}"
        return replace(gauge, baseline=share, baseline_text=text)

    def remarks(self) -> Iterator[str]:
        """Classes that an average treats in a way of its own, and why a measure is undefined."""
        if note := self.estimate("precision_macro").note:
            yield f"Classes {note}."
        for name in "kappa", "mcc":
            if reason := self.estimate(name).reason:
                yield f"{self._title(name)} is undefined: {reason}."


def top_k_names(rows: Predictions) -> list[str]:
    return [f"top_{k}_accuracy" for k in (2, 3, 5) if k < len(rows.classes) and rows.scores is not None]


def class_limits(name: str, rows: Predictions) -> tuple[Array, Array]:
    """Wilson limits for every class at once. They need independent rows, so with groups there are none."""
    measure = MEASURES[name]
    assert isinstance(measure, CountMeasure)
    assert measure.proportion is not None
    parts = measure.proportion.hits, measure.proportion.misses
    squares = matrix_counts(rows.squares) if rows.weighted else rows.by_class
    hits, misses, *squared = (part.of(counts) for counts in (rows.by_class, squares) for part in parts)
    share = divide(hits, hits + misses) * (1 if rows.groups is None else math.nan)
    ends = wilson(share, effective_size(hits, misses, *squared), z_score(0.95))
    low, high = (measure.proportion.to_measure.evaluate({"share": end}) for end in ends)
    return low, high


def class_table(rows: Predictions, grid: Grid) -> Table:
    values = [per_class(name, rows) for name in PER_CLASS]
    columns = [
        [_with_limits(*reading) for reading in np.c_[each, *class_limits(name, rows)].tolist()]
        for name, each in zip(PER_CLASS, values, strict=True)
    ]
    lines = list(zip(grid.names, *columns, map(count, grid.support.tolist()), strict=True))
    many = len(lines) > _FEW_CLASSES
    return Table(
        ["Class", *(MEASURES[name].title for name in PER_CLASS), grid.unit.title()],
        [lines[index] for index in np.argsort(values[-1], stable=True)] if many else lines,
        name="classes",
        title="Each class against the rest",
        note="lowest F1 first" * many,
        span=2.7,
    )


def _with_limits(value: float, low: float, high: float) -> str:
    return with_interval(Estimate("", value, (low, high)))
