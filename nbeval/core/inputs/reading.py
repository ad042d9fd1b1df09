"""From a user's arguments to Predictions: every input check for one test set starts here."""

from dataclasses import replace
from typing import Any

import numpy as np

from nbeval.core.inputs import classes as names
from nbeval.core.inputs.classes import settle_classes
from nbeval.core.inputs.coded import Coded, plain
from nbeval.core.inputs.columns import (
    Column,
    as_coded,
    as_numbers,
    check_same_rows,
    column_names,
    count_rows,
    has_fractions,
    read_column,
)
from nbeval.core.inputs.doubts import (
    are_labels,
    are_one_hot,
    check_for_ids,
    check_overlap,
    check_strays,
    whose_scores,
)
from nbeval.core.inputs.score_columns import are_shares, arrange_scores, matrix_columns
from nbeval.core.inputs.usable_rows import check_length, read_row_details, usable_rows
from nbeval.core.predictions import Predictions
from nbeval.core.thresholds import starting_threshold, threshold_behind
from nbeval.core.types import Array, Label

__all__ = [
    "arrange_scores",
    "read_predictions",
    "read_row_details",
    "read_truth",
    "settle_classes",
    "usable_rows",
]


def read_predictions(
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
    columns: list[Label] | None = None,
    decisions: Any = None,
    copy: bool = True,
    expect_labels: bool = False,
) -> Predictions:
    """Check and encode one test set. The keywords are those of `nbeval.evaluate`, and four more.

    For a fitted model, `columns` lists the classes it knows, in the order of its scores, and `decisions`
    is what it predicted. `copy=False` is for a result that is used up before the caller gets control back.
    `expect_labels` takes whole numbers for labels where no `kind` or `threshold` says otherwise.
    """
    if kind not in (None, "labels", "scores"):
        raise ValueError(f"kind must be 'labels' or 'scores', not {kind!r}.")
    check_same_rows(y_true=y_true, predictions=predictions, weights=weights, groups=groups, data=data)
    declared = None if classes is None else names.read_declared(classes)
    positive = plain(positive)
    check_for_ids(y_true)
    given = read_column(predictions, "predictions")
    truth = _read_truth(y_true, declared, given)
    check_length("predictions", len(given), len(truth))
    if data is not None:
        if not hasattr(data, "shape") and (isinstance(data, str | dict) or not hasattr(data, "__len__")):
            raise TypeError(f"data must be a frame, an array or a list of rows, not {type(data).__name__}.")
        check_length("data", count_rows(data), len(truth))

    one_hot = kind is None and threshold is None and are_one_hot(given)
    if kind is None:
        known = declared or columns or truth.values
        kind = "labels" if threshold is None and are_labels(given, known, expect_labels) else "scores"
    if kind == "labels" and getattr(given, "ndim", 1) == 2:
        raise ValueError("predictions is a matrix, but kind='labels' takes one class for each row.")
    inputs: dict[str, Column] = {"y_true": truth}
    inputs["predictions"] = (
        names.read_labels(given, "predictions", declared)
        if kind == "labels"
        else as_numbers(given, "predictions")
    )
    if decisions is not None:
        inputs["decisions"] = names.read_labels(read_column(decisions, "decisions"), "decisions", declared)
    inputs, rows, dropped = usable_rows(inputs | read_row_details(weights, groups), missing)

    truth, output, decided = as_coded(inputs["y_true"]), inputs["predictions"], inputs.get("decisions")
    if isinstance(output, Coded):
        found = _from_labels(truth, output, columns or [], declared, positive)
    else:
        if columns is None and output.ndim == 2:
            columns = matrix_columns(output, column_names(predictions), truth, declared)
        found = _from_scores(truth, output, columns, decided, declared, positive, copy)
    if one_hot:
        found = replace(found, labels=found.decisions, scores=None, scored=None, threshold=None)
    if weights is not None or groups is not None or rows is not None:
        found = replace(
            found,
            weights=None if weights is None else np.array(inputs["weights"], dtype=np.float64),
            groups=None if groups is None else as_coded(inputs["groups"]).codes,
            rows=rows,
            dropped=dropped,
        )
    return found if threshold is None else found.at(threshold)


def read_truth(y_true: Any, declared: list[Label] | None = None) -> Coded:
    """The true classes, where there are no predictions yet."""
    check_for_ids(y_true)
    return _read_truth(y_true, declared, None)


def _read_truth(y_true: Any, declared: list[Label] | None, predictions: Column | None) -> Coded:
    column = read_column(y_true, "y_true")
    if len(column) == 0:
        raise ValueError("y_true is empty: there are no rows to evaluate.")
    if (
        predictions is not None
        and declared is None
        and has_fractions(column)
        and not has_fractions(predictions)
    ):
        raise ValueError(
            "y_true looks like scores and predictions like labels, so the arguments seem swapped. "
            "The true classes come first. (A regression target can't be evaluated.)"
        )
    if not isinstance(column, Coded) and column.ndim == 2:
        raise ValueError(
            f"y_true has {column.shape[1]} columns, as multilabel or one-hot data does. Pass one class "
            "for each row: y_true.argmax(axis=1) for one-hot rows, or one label's column at a time."
        )
    return names.read_labels(column, "y_true", declared)


def _from_labels(
    truth: Coded, labels: Coded, known: list[Label], declared: list[Label] | None, positive: Label | None
) -> Predictions:
    predicted = list(dict.fromkeys(labels.values + known))
    classes, codes, chosen = settle_classes(truth, predicted, declared, positive)
    if declared is None:
        check_overlap(truth, predicted)
    found = Predictions(tuple(classes), codes, labels=labels.positions_in(classes), positive=chosen)
    return found if chosen is None or len(classes) == 2 else found.one_vs_rest(chosen)


def _from_scores(
    truth: Coded,
    scores: Array,
    columns: list[Label] | None,
    decided: Column | None,
    declared: list[Label] | None,
    positive: Label | None,
    copy: bool,
) -> Predictions:
    decided = None if decided is None else as_coded(decided)
    predicted = list(dict.fromkeys((columns or []) + ([] if decided is None else decided.values)))
    classes, codes, chosen = settle_classes(truth, predicted, declared, positive)
    if declared is None:
        check_overlap(truth, predicted)
    labels = None if decided is None else decided.positions_in(classes)
    if columns is None:
        if positive is None and (len(classes) > 2 or names.conventional_positive(classes) is None):
            raise ValueError(whose_scores(classes))
        assert chosen is not None
        if len(classes) > 2:
            if declared is None:
                check_strays(classes, codes, chosen)
            codes = (codes == chosen).view(np.int8)
            labels = None if labels is None else (labels == chosen).view(np.int8)
            classes, chosen = [names.rest_of(classes[chosen]), classes[chosen]], 1
        scores = scores.copy() if copy else scores
        start: float | None = starting_threshold(scores)
    else:
        given, scores = scores, arrange_scores(scores, columns, classes, chosen)
        if scores.ndim == 2:
            labels = scores.argmax(axis=1).astype(codes.dtype) if labels is None else labels
            found = Predictions(tuple(classes), codes, labels=labels, scores=scores)
            return found if chosen is None else found.one_vs_rest(chosen)
        # Either way the class with the higher of the two scores is predicted.
        start = 0.5 if labels is None and are_shares(given) else 0.0
    if labels is not None:
        start = threshold_behind(scores, labels == chosen)
    return Predictions(tuple(classes), codes, labels, scores, chosen, chosen, start)
