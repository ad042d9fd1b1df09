"""The front door for one test set."""

from typing import Any

from nbeval.core.inputs.reading import read_predictions
from nbeval.core.types import Label
from nbeval.results.report import Report
from nbeval.studies.models import model_predictions


def evaluate(
    y_true: Any,
    predictions: Any,
    *,
    positive: Label | None = None,
    classes: Any = None,
    threshold: float | None = None,
    weights: Any = None,
    groups: Any = None,
    data: Any = None,
    kind: str | None = None,
    missing: str = "raise",
) -> Report:
    """Evaluate predictions on one test set.

    Args:
        y_true: The true class of each row.
        predictions: Predicted labels, one score a row, or a matrix with a column of scores for each class.
        positive: The class of interest, which one-column scores are scores for. With more than two classes,
            it is evaluated against the rest.
        classes: Every class, in the order to show them and the order of a matrix's columns.
        threshold: Rows with a score of at least this are predicted positive.
        weights: How much each row counts.
        groups: Which rows belong together, such as one patient's. Intervals then resample whole groups.
        data: The rows themselves, to look through and to slice by. It is held by reference.
        kind: "labels" or "scores", where the predictions could be either.
        missing: "drop" leaves out rows with a missing value, which are otherwise refused.

    >>> report = evaluate(["ok", "fraud", "ok", "fraud"], [0.1, 0.8, 0.6, 0.4], positive="fraud")
    >>> report.counts
    Counts(tp=1, fp=1, fn=1, tn=1)
    >>> report["roc_auc"].value
    0.75
    """
    rows = read_predictions(
        y_true,
        predictions,
        positive=positive,
        classes=classes,
        threshold=threshold,
        weights=weights,
        groups=groups,
        data=data,
        kind=kind,
        missing=missing,
    )
    return Report(rows, data)


def evaluate_model(model: Any, X: Any, y: Any, *, data: Any = None, **keywords: Any) -> Report:
    """Evaluate a fitted classifier on one test set. The report opens on the decisions of `model.predict`.

    The keywords are those of `evaluate`, and `X` is the default `data`.

    >>> from sklearn.linear_model import LogisticRegression
    >>> model = LogisticRegression().fit([[0], [1], [2], [3]], ["no", "no", "yes", "yes"])
    >>> evaluate_model(model, [[0.5], [1.2], [2.5]], ["no", "yes", "yes"])["recall"].value
    0.5
    """
    return Report(model_predictions(model, X, y, data=data, **keywords), X if data is None else data)
