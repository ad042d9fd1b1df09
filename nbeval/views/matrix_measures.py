"""The measures that go with a confusion matrix: a strip of the main ones, the averages, and each class's."""

import math
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nbeval.core.counts import matrix_counts
from nbeval.core.estimate import NO_LIMITS, Estimate, Limits
from nbeval.core.formulas import divide
from nbeval.core.intervals import effective_size, wilson, z_score
from nbeval.core.measures import MEASURES, CountMeasure, Measure, find_measure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import count, number
from nbeval.views.card import Table
from nbeval.views.chart import Axis, Chart, Mark, Panel, Rule, Text
from nbeval.views.matrix_grid import Grid, per_class
from nbeval.views.text import Phrase, Span, interval

PER_CLASS = ("precision", "recall", "f1")
_AVERAGES = ("macro", "weighted", "micro")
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


class Reading(NamedTuple):
    value: str
    limits: Limits
    at: float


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
            size = len(rows.classes)
            names += ["roc_auc", *(f"top_{k}_accuracy" for k in (2, 3, 5) if k < size)]
            names += ["log_loss"] * rows.probabilistic
        return names

    @property
    def names(self) -> list[str]:
        return self.overall + [f"{name}_{average}" for name in PER_CLASS for average in _AVERAGES]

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

    def _reading(self, name: str, effort: Effort) -> Reading:
        value, limits = self._efforts(find_measure(name))
        if value > effort:
            return Reading(_PENDING, NO_LIMITS, math.nan)
        estimate = self.estimate(name)
        return Reading(
            number(estimate.value), NO_LIMITS if limits > effort else estimate.interval, estimate.value
        )

    def _title(self, name: str) -> str:
        if name == "roc_auc" and not self.rows.binary:
            return "Macro ROC AUC"
        return "Macro F1" if name == "f1_macro" else find_measure(name).title

    def strip(self, effort: Effort) -> list[Panel]:
        """The main measures side by side, each on a track with its interval."""
        names = ["accuracy", "f1_macro", "kappa", "mcc"]
        ranks = [name for name in self.overall if name.startswith("top_")]
        names += ["balanced_accuracy"] if self.rows.scores is None else ["roc_auc"]
        names += ranks[-1:] if len(self.rows.classes) > 10 else ranks[:1]
        return [self._tile(name, self._reading(name, effort)) for name in names]

    def _tile(self, name: str, reading: Reading) -> Chart:
        limits, title = interval(*reading.limits), self._title(name)
        low, high = np.nan_to_num(reading.limits, nan=reading.at)
        start = -1 if low < 0 else 0
        marks: list[Mark] = [
            Text(None, 3.6, [title], anchor="start", color="muted"),
            Text(None, 2, [reading.value], anchor="start", size=20, bold=True),
            Text(None, 1.9, [limits], anchor="start", dx=12.5 * len(reading.value), size=11, color="muted"),
            Rule(start, 1, 0.4, 0.4, width=5, color="grid"),
            Rule(min(low, reading.at - 0.01), max(high, reading.at + 0.01), 0.4, 0.4, width=7),
        ]
        if name == "accuracy":
            marks.append(Rule(baseline(self.rows), baseline(self.rows), -0.1, 0.9, width=1.5, color="muted"))
        return Chart(
            Axis(domain=(start, 1), ticks=[], grid=False),
            Axis(domain=(0, 4), ticks=[], grid=False),
            marks,
            name=name,
            description=f"{title} {reading.value}" + f", interval {limits}" * bool(limits),
            height=50,
            right=0,
            min_width=140,
        )

    def tables(self, effort: Effort) -> list[Panel]:
        def cell(name: str) -> Phrase:
            reading = self._reading(name, effort)
            return _with_limits(reading.value, reading.limits)

        averages = [
            [average.title(), *(cell(f"{name}_{average}") for name in PER_CLASS)] for average in _AVERAGES
        ]
        overall = [[self._title(name), cell(name)] for name in self.overall]
        headers = ["Average", *(MEASURES[name].title for name in PER_CLASS)]
        return [
            Table(headers, averages, name="averages", title="Averages over classes", span=1.7, min_width=420),
            Table(["Measure", "Value"], overall, name="overall", title="Overall"),
        ]

    def remarks(self) -> Iterator[str]:
        """Classes that an average treats in a way of its own, and why a measure is undefined."""
        if note := self.estimate("precision_macro").note:
            yield f"Classes {note}."
        for name in "kappa", "mcc":
            if reason := self.estimate(name).reason:
                yield f"{self._title(name)} is undefined: {reason}."


def baseline(rows: Predictions) -> float:
    """The accuracy of always predicting the largest class."""
    support = rows.by_class.positives
    return float(support.max() / support.sum())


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
        [
            _with_limits(number(value), (low, high))
            for value, low, high in np.c_[each, *class_limits(name, rows)].tolist()
        ]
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


def _with_limits(value: str, limits: Limits) -> Phrase:
    text = interval(*limits)
    return [value, Span(f"  {text}", bold=False, color="muted")] if text else value
