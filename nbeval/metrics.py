"""Measures as plain numbers, with no widget. Input is checked just as `nbeval.evaluate` checks it.

>>> from nbeval import metrics
>>> metrics.roc_auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
0.75
>>> metrics.recall(["ill", "ill", "well"], ["ill", "well", "well"], positive="ill")
0.5
"""

from typing import Any, Protocol

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.measures import MEASURES, CountMeasure, find_measure
from nbeval.core.reading import read_predictions
from nbeval.core.types import Array, Label

_DOC = """{title} as a float, or nan where it is undefined.

    The keywords are those of `nbeval.evaluate`, and `average=` as in `Report.metric`.

    >>> from nbeval import metrics
    >>> 0 <= metrics.{name}([0, 0, 0, 1, 1], [0.1, 0.2, 0.6, 0.4, 0.8])
    True
    """


class _Metric(Protocol):
    def __call__(
        self,
        y_true: Any,
        predictions: Any = None,
        positive: Label | None = None,
        weights: Any = None,
        *,
        average: str | None = None,
        **keywords: Any,
    ) -> float: ...


def _metric(name: str) -> _Metric:
    measure = MEASURES[name]
    kind = None if isinstance(measure, CountMeasure) else "scores"

    def metric(
        y_true: Any,
        predictions: Any = None,
        positive: Label | None = None,
        weights: Any = None,
        *,
        average: str | None = None,
        **keywords: Any,
    ) -> float:
        if predictions is None:
            predictions = keywords.pop("scores" if kind else "y_pred", None)
        keywords.setdefault("kind", kind)
        rows = read_predictions(
            y_true, predictions, positive=positive, weights=weights, copy=False, **keywords
        )
        return (measure if average is None else find_measure(measure, average)).value(rows)

    metric.__name__ = metric.__qualname__ = name
    metric.__doc__ = _DOC.format(title=measure.title, name=name)
    return metric


accuracy = _metric("accuracy")
error_rate = _metric("error_rate")
recall = sensitivity = tpr = _metric("recall")
specificity = tnr = _metric("specificity")
precision = ppv = _metric("precision")
npv = _metric("npv")
fpr = _metric("fpr")
fnr = _metric("fnr")
f1 = _metric("f1")
balanced_accuracy = _metric("balanced_accuracy")
mcc = _metric("mcc")
kappa = _metric("kappa")
youden = _metric("youden")
lr_positive = _metric("lr_positive")
lr_negative = _metric("lr_negative")
roc_auc = auc = _metric("roc_auc")
average_precision = _metric("average_precision")
brier = _metric("brier")
log_loss = _metric("log_loss")


def fbeta(y_true: Any, y_pred: Any, *, beta: float, average: str | None = None, **keywords: Any) -> float:
    """The F-measure that holds recall `beta` times as important as precision.

    >>> fbeta([0, 1, 1], [1, 1, 1], beta=2)
    0.9090909090909091
    """
    rows = read_predictions(y_true, y_pred, copy=False, **keywords)
    return find_measure("fbeta", average, beta=beta).value(rows)


def top_k_accuracy(y_true: Any, scores: Any, *, k: int, **keywords: Any) -> float:
    """The share of rows whose true class is among the `k` with the highest scores.

    >>> top_k_accuracy([0, 1, 2], [[0.5, 0.3, 0.2], [0.5, 0.3, 0.2], [0.5, 0.3, 0.2]], k=2)
    0.6666666666666666
    """
    rows = read_predictions(y_true, scores, kind="scores", copy=False, **keywords)
    return find_measure("top_k_accuracy", k=k).value(rows)


def confusion_matrix(y_true: Any, y_pred: Any, **keywords: Any) -> Array:
    """The K x K matrix with the truth in rows, and the classes in sorted order unless `classes=` gives one.

    >>> confusion_matrix(["cat", "cat", "dog"], ["cat", "dog", "dog"])
    array([[1, 1],
           [0, 1]])
    """
    return read_predictions(y_true, y_pred, copy=False, **keywords).matrix


def threshold_counts(y_true: Any, scores: Any, **keywords: Any) -> tuple[Array, Counts]:
    """Every distinct score, in rising order, and the counts with each as the threshold.

    >>> thresholds, counts = threshold_counts([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])
    >>> thresholds, counts.tp, counts.fp
    (array([0.1, 0.4, 0.8]), array([2, 2, 1]), array([2, 1, 0]))
    """
    rows = read_predictions(y_true, scores, kind="scores", copy=False, **keywords)
    sweep = rows.at(rows.threshold).sweep
    cuts = sweep.cuts[:-1]
    return sweep.scores if len(cuts) == len(sweep) else np.take(sweep.scores, cuts), sweep.counts(cuts)
