"""Measures as plain numbers, with no widget. Input is checked just as `nbeval.evaluate` checks it.

>>> from nbeval import metrics
>>> metrics.roc_auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
0.75
>>> metrics.recall(["ill", "ill", "well"], ["ill", "well", "well"], positive="ill")
0.5
"""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.inputs.reading import read_predictions
from nbeval.core.measures import MEASURES, find_measure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array, Label

_KEYWORDS = ("positive", "classes", "threshold", "weights", "groups", "kind", "missing")
_FROM_SCIKIT_LEARN = {"pos_label": "positive", "sample_weight": "weights", "labels": "classes"}
_DOC = """{title} as a float, or nan where it is undefined.

    {takes}
    The keywords are those of `nbeval.evaluate`, and `average=` as in `Report.metric`.

    >>> from nbeval import metrics
    >>> 0 <= metrics.{name}([0, 0, 0, 1, 1], [0.1, 0.2, 0.6, 0.4, 0.8])
    True
    """


class _OfLabels(Protocol):
    def __call__(
        self, y_true: Any, y_pred: Any, positive: Label | None = None, weights: Any = None, **keywords: Any
    ) -> float: ...


class _OfScores(Protocol):
    def __call__(
        self, y_true: Any, scores: Any, positive: Label | None = None, weights: Any = None, **keywords: Any
    ) -> float: ...


def _read(y_true: Any, predictions: Any, keywords: dict[str, Any], **more: Any) -> Predictions:
    for keyword in keywords:
        if keyword not in _KEYWORDS:
            ours = _FROM_SCIKIT_LEARN.get(keyword)
            advice = f"Use {ours}=." if ours else f"The keywords are: {', '.join(_KEYWORDS)}."
            raise TypeError(f"nbeval.metrics takes no {keyword}=. {advice}")
    return read_predictions(y_true, predictions, copy=False, expect_labels=True, **more | keywords)


def _publish(function: Callable[..., float], name: str, takes: str) -> Any:
    function.__name__ = function.__qualname__ = name
    function.__doc__ = _DOC.format(title=MEASURES[name].title, name=name, takes=takes)
    # Lets `find_measure` take the function for the measure that it computes.
    function.measure = MEASURES[name]  # type: ignore[attr-defined]
    return function


def _of_labels(name: str) -> _OfLabels:
    def metric(
        y_true: Any,
        y_pred: Any,
        positive: Label | None = None,
        weights: Any = None,
        *,
        average: str | None = None,
        **keywords: Any,
    ) -> float:
        rows = _read(y_true, y_pred, keywords, positive=positive, weights=weights)
        return find_measure(MEASURES[name], average).value(rows)

    return _publish(metric, name, "`y_pred` is labels, or scores to cut at the threshold.")


def _of_scores(name: str) -> _OfScores:
    def metric(
        y_true: Any,
        scores: Any,
        positive: Label | None = None,
        weights: Any = None,
        *,
        average: str | None = None,
        **keywords: Any,
    ) -> float:
        rows = _read(y_true, scores, keywords, positive=positive, weights=weights, kind="scores")
        return find_measure(MEASURES[name], average).value(rows)

    return _publish(metric, name, "`scores` is one score a row, or a matrix with a column for each class.")


accuracy = _of_labels("accuracy")
error_rate = _of_labels("error_rate")
recall = sensitivity = tpr = _of_labels("recall")
specificity = tnr = _of_labels("specificity")
precision = ppv = _of_labels("precision")
npv = _of_labels("npv")
fpr = _of_labels("fpr")
fnr = _of_labels("fnr")
f1 = _of_labels("f1")
balanced_accuracy = _of_labels("balanced_accuracy")
mcc = _of_labels("mcc")
kappa = _of_labels("kappa")
youden = _of_labels("youden")
lr_positive = _of_labels("lr_positive")
lr_negative = _of_labels("lr_negative")
roc_auc = auc = _of_scores("roc_auc")
average_precision = _of_scores("average_precision")
brier = _of_scores("brier")
log_loss = _of_scores("log_loss")


def fbeta(y_true: Any, y_pred: Any, *, beta: float, average: str | None = None, **keywords: Any) -> float:
    """The F-measure that holds recall `beta` times as important as precision.

    >>> fbeta([0, 1, 1], [1, 1, 1], beta=2)
    0.9090909090909091
    """
    rows = _read(y_true, y_pred, keywords)
    return find_measure("fbeta", average, beta=beta).value(rows)


def top_k_accuracy(y_true: Any, scores: Any, *, k: int, **keywords: Any) -> float:
    """The share of rows whose true class is among the `k` with the highest scores.

    >>> top_k_accuracy([0, 1, 2], [[0.5, 0.3, 0.2], [0.5, 0.3, 0.2], [0.5, 0.3, 0.2]], k=2)
    0.6666666666666666
    """
    rows = _read(y_true, scores, keywords, kind="scores")
    return find_measure("top_k_accuracy", k=k).value(rows)


def confusion_matrix(y_true: Any, y_pred: Any, **keywords: Any) -> Array:
    """The K x K matrix with the truth in rows, and the classes in sorted order unless `classes=` gives one.

    >>> confusion_matrix(["cat", "cat", "dog"], ["cat", "dog", "dog"])
    array([[1, 1],
           [0, 1]])
    """
    return _read(y_true, y_pred, keywords).matrix


def threshold_counts(y_true: Any, scores: Any, **keywords: Any) -> tuple[Array, Counts]:
    """Every distinct score, in rising order, and the counts with each as the threshold.

    The positive class is predicted where `score >= threshold`.

    >>> thresholds, counts = threshold_counts([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])
    >>> thresholds, counts.tp, counts.fp
    (array([0.1, 0.4, 0.8]), array([2, 2, 1]), array([2, 1, 0]))
    """
    rows = _read(y_true, scores, keywords, kind="scores")
    sweep = rows.at(rows.threshold).sweep
    cuts = sweep.cuts[:-1]
    return sweep.scores if len(cuts) == len(sweep) else np.take(sweep.scores, cuts), sweep.counts(cuts)
