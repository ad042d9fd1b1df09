"""Measures that are arithmetic on the confusion matrix."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from nbeval.core.bootstrap import Draws, Resampler
from nbeval.core.counts import Counts, class_counts, matrix_counts
from nbeval.core.estimate import Limits
from nbeval.core.formulas import FN, FP, TN, TP, Formula, divide
from nbeval.core.intervals import proportion_limits
from nbeval.core.measures.base import Measure, absent_classes_note, average_classes, spare_rows
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import listing

SHARE = Formula("share")
_MOST_CELLS = 4096


@dataclass(frozen=True, eq=False)
class Proportion:
    """A measure as a rising function of hits / (hits + misses), which gives it a Wilson interval."""

    hits: Formula
    misses: Formula
    to_measure: Formula = SHARE


@dataclass(frozen=True, eq=False, kw_only=True)
class CountMeasure(Measure):
    formula: Formula | None = None
    function: Callable[[Counts], Any] | None = None
    """Stands in for `formula` when a user's function is more than arithmetic."""
    proportion: Proportion | None = None
    overall: Callable[[Counts], Any] | None = None
    """The measure's own definition for many classes, from each class's counts along the last axis."""

    def of(self, counts: Counts) -> Any:
        """The value for one positive class. Broadcasts over arrays of counts."""
        if self.formula is not None:
            return self.formula.of(counts)
        assert self.function is not None
        return self.function(counts)

    def of_classes(self, counts: Counts, rows: Predictions) -> Any:
        """The value from every class's counts, along the last axis."""
        if not self.averages(rows):
            return self.of(counts.each(lambda cell: cell[..., rows.positive]))
        if self.overall is not None:
            return self.overall(counts)
        if self.average == "micro":
            return self.of(counts.each(lambda cell: cell.sum(axis=-1)))
        values = self.of(counts)
        if self.name == "precision":
            values = np.nan_to_num(values)  # leaving such classes out would reward never predicting them
        return average_classes(values, counts.positives, self.average)

    def value(self, rows: Predictions) -> float:
        return float(self.of_classes(rows.by_class, rows))

    def reason(self, rows: Predictions) -> str:
        if not self.averages(rows):
            return self.reason_at(rows.counts)
        if self.overall is not None:
            return "all rows are of one class, or are predicted to be"
        index = int(np.argmax(np.isnan(self.of(rows.by_class)) & (rows.by_class.positives > 0)))
        return f"for the class {rows.classes[index]!r}, {self.reason_at(rows.by_class.pick(index))}"

    def reason_at(self, counts: Counts) -> str:
        return next((why for part, why in self.reasons() if part.of(counts) == 0), "it divides by zero")

    def reasons(self) -> list[tuple[Formula, str]]:
        """The sums whose being zero makes the measure undefined, each with its meaning."""
        return [(part, why) for part, zeroed, why in _EMPTY_PARTS if np.isnan(self.of(zeroed))]

    def note(self, rows: Predictions) -> str | None:
        if not self.averages(rows) or self.average == "micro":
            return None
        if self.overall is not None and self.name != "balanced_accuracy":
            return None
        notes = [absent_classes_note(rows)]
        never = np.flatnonzero((rows.by_class.flagged == 0) & (rows.by_class.positives > 0))
        if self.name == "precision" and len(never):
            notes.append(
                f"counted as 0 for never being predicted: {listing([rows.classes[i] for i in never])}"
            )
        return "; ".join(filter(None, notes)) or None

    def _proportion(self, rows: Predictions) -> Proportion | None:
        """Of many classes, the share of rows that are right is the one proportion."""
        if not self.averages(rows):
            return self.proportion
        pooled = self.average == "micro" and self.name in ("recall", "precision", "f1")
        if pooled or self.name == "accuracy" or (self.name, self.average) == ("recall", "weighted"):
            return Proportion(TP, FN)
        return Proportion(FN, TP) if self.name == "error_rate" else None

    def formula_methods(self, rows: Predictions) -> tuple[str, ...]:
        return ("wilson", "clopper_pearson") if self._proportion(rows) else ()

    def formula_limits(self, rows: Predictions, value: float, level: float, method: str) -> Limits:
        proportion = self._proportion(rows)
        assert proportion is not None
        sums = []
        for counts in rows.by_class, matrix_counts(rows.squares):
            counts = counts.each(np.sum if self.averages(rows) else lambda cell: cell[rows.positive])
            sums += [proportion.hits.of(counts), proportion.misses.of(counts)]
        hits, misses, hit_squares, miss_squares = sums
        low, high = proportion_limits(hits, misses, hit_squares, miss_squares, level, method)
        return proportion.to_measure.evaluate({"share": low}), proportion.to_measure.evaluate({"share": high})

    def draws(self, rows: Predictions, resampler: Resampler) -> Draws:
        counts = resampler.remember(rows, "counts", partial(_resample_counts, rows, resampler))
        return Draws(*(self.of_classes(each, rows) for each in counts))


def _resample_counts(rows: Predictions, resampler: Resampler) -> list[Counts]:
    """Each class's counts in each resample: as drawn, and with spare rows against and for the model."""
    right, missed, false_alarms = _resample_margins(rows, resampler)
    spare = spare_rows(rows, resampler)
    strays = (spare.sum(axis=1, keepdims=True) - spare) / (len(rows.classes) - 1)
    return [
        class_counts(right, missed, false_alarms),
        class_counts(right, missed + spare, false_alarms + strays),
        class_counts(right + spare, missed, false_alarms),
    ]


def _resample_margins(rows: Predictions, resampler: Resampler) -> tuple[Array, Array, Array]:
    """For each resample and class: rows that are right, rows that are missed, and false alarms."""
    size = len(rows.classes)
    actual, predicted = np.nonzero(rows.matrix)
    if resampler.by_cell and len(actual) <= _MOST_CELLS:
        cells, wrong = resampler.cells(rows.matrix[actual, predicted]), actual != predicted

        def total(classes: Array, among: Array) -> Array:
            return cells[:, among] @ (classes[among, None] == np.arange(size)).astype(float)
    else:
        actual, predicted = rows.truth, rows.decisions
        wrong = actual != predicted

        def total(classes: Array, among: Array) -> Array:
            return resampler.totals(classes, size, among)

    return total(actual, ~wrong), total(actual, wrong), total(predicted, wrong)


_EMPTY_PARTS = [
    (TP + FN, Counts(0, 2, 0, 3), "there are no positive rows"),
    (FP + TN, Counts(2, 0, 3, 0), "there are no negative rows"),
    (TP + FP, Counts(0, 0, 2, 3), "no row is predicted positive"),
    (FN + TN, Counts(2, 3, 0, 0), "no row is predicted negative"),
    (FP, Counts(2, 0, 3, 5), "there are no false positives"),
    (TN, Counts(2, 3, 5, 0), "there are no true negatives"),
    (TP + FP + FN, Counts(0, 0, 0, 2), "no row is positive or predicted positive"),
    (FP + FN + TN, Counts(2, 0, 0, 0), "no row is negative or predicted negative"),
]


def _share_right(counts: Counts) -> Any:
    return divide(counts.tp.sum(axis=-1), counts.positives.sum(axis=-1))


def _share_wrong(counts: Counts) -> Any:
    return 1 - _share_right(counts)


def _mean_recall(counts: Counts) -> Any:
    return average_classes(_RECALL.of(counts), counts.positives, "macro")


def _agreement(counts: Counts) -> tuple[Any, Array, Array]:
    """Agreement beyond chance, and each class's share of the true and of the predicted rows."""
    actual, predicted = (divide(a, a.sum(axis=-1, keepdims=True)) for a in (counts.positives, counts.flagged))
    return _share_right(counts) - (actual * predicted).sum(axis=-1), actual, predicted


def _overall_kappa(counts: Counts) -> Any:
    gain, actual, predicted = _agreement(counts)
    return divide(gain, 1 - (actual * predicted).sum(axis=-1))


def _overall_mcc(counts: Counts) -> Any:
    gain, actual, predicted = _agreement(counts)
    return divide(gain, np.sqrt((1 - (actual**2).sum(axis=-1)) * (1 - (predicted**2).sum(axis=-1))))


def _share(name: str, title: str, hits: Formula, misses: Formula, **more: Any) -> CountMeasure:
    return CountMeasure(
        name=name, title=title, formula=hits / (hits + misses), proportion=Proportion(hits, misses), **more
    )


def _ratio(name: str, title: str, formula: Formula, **more: Any) -> CountMeasure:
    return CountMeasure(name=name, title=title, formula=formula, **more)


_RECALL, _SPECIFICITY = TP / (TP + FN), TN / (TN + FP)
_FPR, _FNR = FP / (FP + TN), FN / (FN + TP)
_SIGNED, _UNBOUNDED = (-1.0, 1.0), (0.0, math.inf)
_F1 = _ratio(
    "f1", "F1", 2 * TP / (2 * TP + FP + FN), proportion=Proportion(TP, FP + FN, 2 * SHARE / (1 + SHARE))
)

COUNT_MEASURES = (
    _share("accuracy", "Accuracy", TP + TN, FP + FN, overall=_share_right),
    _share(
        "error_rate",
        "Error rate",
        FP + FN,
        TP + TN,
        higher_is_better=False,
        overall=_share_wrong,
    ),
    _share("recall", "Recall", TP, FN),
    _share("specificity", "Specificity", TN, FP),
    _share("precision", "Precision", TP, FP),
    _share("npv", "NPV", TN, FN),
    _share("fpr", "False positive rate", FP, TN, higher_is_better=False),
    _share("fnr", "False negative rate", FN, TP, higher_is_better=False),
    _F1,
    _ratio(
        "balanced_accuracy",
        "Balanced accuracy",
        (_RECALL + _SPECIFICITY) / 2,
        overall=_mean_recall,
    ),
    _ratio(
        "mcc",
        "MCC",
        (TP * TN - FP * FN) / ((TP + FP) * (TP + FN) * (TN + FP) * (TN + FN)).sqrt(),
        bounds=_SIGNED,
        overall=_overall_mcc,
    ),
    _ratio(
        "kappa",
        "Kappa",
        2 * (TP * TN - FP * FN) / ((TP + FP) * (FP + TN) + (TP + FN) * (FN + TN)),
        bounds=_SIGNED,
        overall=_overall_kappa,
    ),
    _ratio("youden", "Youden's J", _RECALL - _FPR, bounds=_SIGNED),
    _ratio("lr_positive", "LR+", _RECALL / _FPR, bounds=_UNBOUNDED),
    _ratio("lr_negative", "LR−", _FNR / _SPECIFICITY, bounds=_UNBOUNDED, higher_is_better=False),
    _share("flagged", "Share flagged", TP + FP, FN + TN, higher_is_better=False),
)


def fbeta(beta: float) -> CountMeasure:
    """The F-measure that holds recall `beta` times as important as precision."""
    if not 0 < beta < math.inf:
        raise ValueError(f"beta must be a positive number, not {beta!r}.")
    if beta == 1:
        return _F1
    weighted = (1 + beta**2) * TP
    return _ratio(f"f{beta:g}", f"F{beta:g}", weighted / (weighted + beta**2 * FN + FP))
