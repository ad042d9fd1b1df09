"""Measures of how well scores rank the rows, whatever the threshold."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nbeval.core.bootstrap import Draws, Resampler
from nbeval.core.curves import average_precision, even_cuts, precision_area, roc_area
from nbeval.core.estimate import Limits
from nbeval.core.formulas import divide
from nbeval.core.intervals import auc_limits
from nbeval.core.measures.base import Measure, absent_classes_note, average_classes
from nbeval.core.predictions import Predictions
from nbeval.core.sweep import Steps
from nbeval.core.types import Array

NEEDS_SCORES = "the predictions are labels, and it needs scores"
# Resampling treats rows within a stretch of the ranking as tied. The draws are moved back onto the exact
# value. Their spread changes by up to about 2% with 256 stretches for each class, and 8% with 32.
_STRETCHES, _FEWEST_STRETCHES = 256, 32


@dataclass(frozen=True, eq=False, kw_only=True)
class RankMeasure(Measure):
    area: Callable[[Steps], Array]
    with_spare: Callable[[Steps, Array, Array], Draws]
    """The area as drawn, and with a spare positive and negative at the wrong ends and at the right ones."""

    @property
    def graded(self) -> bool:
        return True

    def value(self, rows: Predictions) -> float:
        if rows.scores is None:
            return math.nan
        if not self.averages(rows):
            return self._of_one(rows)
        if self.average == "micro":
            return self._of_one(_every_pair(rows))
        values = np.array([self._of_one(rows.one_vs_rest(index)) for index in range(len(rows.classes))])
        return float(average_classes(values, rows.by_class.positives, self.average))

    def _of_one(self, rows: Predictions) -> float:
        sweep = rows.sweep
        if self.area is roc_area:
            return sweep.pairs_in_order()
        return average_precision(sweep, rows.flipped)

    def reason(self, rows: Predictions) -> str:
        if rows.scores is None:
            return NEEDS_SCORES
        if self.averages(rows):
            return "all rows are of one class"
        return f"there are no {'negative' if rows.counts.positives else 'positive'} rows"

    def note(self, rows: Predictions) -> str | None:
        return absent_classes_note(rows) if self.averages(rows) and self.average != "micro" else None

    def formula_methods(self, rows: Predictions) -> tuple[str, ...]:
        return ("delong_score", "delong") if self.area is roc_area and not self.averages(rows) else ()

    def formula_limits(self, rows: Predictions, value: float, level: float, method: str) -> Limits:
        return auc_limits(rows.sweep, value, level, method)

    def draws(self, rows: Predictions, resampler: Resampler) -> Draws:
        # A model's own interval and its paired tests use the same ones.
        return resampler.remember(rows, (self.name, self.average), lambda: self._draws(rows, resampler))

    def _draws(self, rows: Predictions, resampler: Resampler) -> Draws:
        if not self.averages(rows):
            grain = resampler.grain[[rows.positive or 0, 1 - (rows.positive or 0)]]
            return self._draws_of_one(rows, resampler, _STRETCHES, resampler.by_cell, grain)
        if self.average == "micro":
            stretches = max(_FEWEST_STRETCHES, 2 * _STRETCHES // len(rows.classes))
            return self._draws_of_one(_every_pair(rows), resampler, stretches, False, resampler.grain.mean())
        support = rows.by_class.positives
        present = np.flatnonzero(support).tolist()
        stretches = max(_FEWEST_STRETCHES, 2 * _STRETCHES // len(present))
        grains = resampler.grain * min(1, (2 / len(present)) ** 0.5)
        each = [
            self._draws_of_one(rows.one_vs_rest(i), resampler, stretches, False, grains[i]) for i in present
        ]
        if self.area is precision_area:  # noise averages out over the classes, but bias doesn't
            for index, draws in zip(present, each, strict=True):
                draws.worse[:] = (
                    draws.worse - _optimism(rows.one_vs_rest(index), resampler.grain[index])
                ).clip(0)
        return Draws(*average_classes(np.stack(each, axis=-1), support[present], self.average))

    def _draws_of_one(
        self, rows: Predictions, resampler: Resampler, stretches: int, by_cell: bool, grain: Array
    ) -> Draws:
        sweep = rows.sweep
        cuts = sweep.turns(rows.flipped)
        if len(cuts) > 2 * stretches:
            cuts = even_cuts(sweep, stretches)
        steps, size = sweep.steps(cuts, rows.flipped), len(cuts) - 1

        def draw() -> Array:
            if by_cell:
                return resampler.cells(np.concatenate(steps))
            stretch = _stretches(rows, cuts)
            stretch = size - 1 - stretch if rows.flipped else stretch
            cells = stretch + np.int16(size) * (rows.truth != rows.positive)
            # The micro average asks several questions about each row, and they are resampled together.
            columns = cells.reshape(len(resampler.rows), -1).T
            return np.asarray(sum(resampler.totals(column, 2 * size) for column in columns))

        # With groups the AUC needs these as well as average precision does.
        drawn = draw() if rows.groups is None else resampler.remember(rows, ("steps", stretches), draw)
        values = self.with_spare(Steps(drawn[:, :size], drawn[:, size:]), *(resampler.half_rows(2) * grain).T)
        return Draws(*np.clip(np.array(values) + self._of_one(rows) - self.area(steps), 0, 1))


def _stretches(rows: Predictions, cuts: Array) -> Array:
    """Between which of a few hundred cuts each row lies."""
    sweep = rows.sweep
    if sweep.order is None:
        assert rows.scores is not None
        return sweep.scores[cuts[1:-1]].searchsorted(rows.scores, side="right")
    stretch = np.empty(len(rows), dtype=np.int16)
    stretch[sweep.order] = np.arange(len(cuts) - 1, dtype=np.int16).repeat(np.diff(cuts))
    return stretch


def _every_pair(rows: Predictions) -> Predictions:
    """One yes-or-no question for each row and class."""
    assert rows.scores is not None
    size, scores = len(rows.classes), rows.scores
    if rows.binary:
        other = 1 - scores if rows.probabilistic else -scores
        scores = np.column_stack([other, scores] if rows.scored else [scores, other])
    return Predictions(
        (False, True),
        (rows.truth[:, None] == np.arange(size)).ravel().view(np.int8),
        scores=scores.ravel(),
        scored=1,
        positive=1,
        threshold=0.5,
        weights=None if rows.weights is None else rows.weights.repeat(size),
    )


def _optimism(rows: Predictions, grain: float) -> float:
    """What average precision gains because each positive row counts towards the precision at its own rank."""
    steps = rows.sweep.steps(rows.sweep.turns(rows.flipped), rows.flipped)
    positives, negatives = (amounts[::-1] for amounts in steps)
    tp, flagged, own = np.cumsum(positives), np.cumsum(positives + negatives), np.minimum(positives, grain)
    gains = np.nan_to_num(divide(tp, flagged) - divide(tp - own, flagged - own))
    return float(positives @ gains / tp[-1])


def _roc_with_spare(steps: Steps, positive: Array, negative: Array) -> Draws:
    area = roc_area(steps)
    old = [
        total / (total + spare)
        for total, spare in ((steps.positives.sum(-1), positive), (steps.negatives.sum(-1), negative))
    ]
    old_pairs = old[0] * old[1]
    return Draws(area, area * old_pairs, 1 - (1 - area) * old_pairs)


def _precision_with_spare(steps: Steps, positive: Array, negative: Array) -> Draws:
    positives, negatives = (amounts[:, ::-1] for amounts in steps)
    tp = np.cumsum(positives, axis=1)
    flagged = np.cumsum(positives + negatives, axis=1) + np.finfo(float).tiny
    found, first = tp[:, -1] + positive, positive[:, None]

    def summed(precision: Array) -> Array:
        return np.einsum("ij,ij->i", positives, precision)

    last = positive * found / (flagged[:, -1] + positive + negative)
    return Draws(
        divide(summed(tp / flagged), tp[:, -1]),
        (summed(tp / (flagged + negative[:, None])) + last) / found,
        (summed((tp + first) / (flagged + first)) + positive) / found,
    )


ROC_AUC = RankMeasure(name="roc_auc", title="ROC AUC", area=roc_area, with_spare=_roc_with_spare)
AVERAGE_PRECISION = RankMeasure(
    name="average_precision", title="Average precision", area=precision_area, with_spare=_precision_with_spare
)
