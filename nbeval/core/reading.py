"""From a user's arguments to Predictions: every input check for one test set happens here."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from nbeval.core import classes as names
from nbeval.core.columns import (
    Coded,
    Column,
    as_coded,
    as_numbers,
    check_same_rows,
    column_names,
    count_rows,
    read_column,
)
from nbeval.core.predictions import Predictions
from nbeval.core.thresholds import starting_threshold, threshold_behind
from nbeval.core.types import Array, Label
from nbeval.core.wording import listing, plural

_NUMBER_AS_TEXT = re.compile(r"\s*[-+]?(\d*[.,]\d+([eE][-+]?\d+)?\s*%?|\d+\s*%)\s*")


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
) -> Predictions:
    """Check and encode one test set. The keywords are those of `nbeval.evaluate`, and three more.

    For a fitted model, `columns` lists the classes it knows, in the order of its scores, and `decisions`
    is what it predicted. `copy=False` is for a result that is used up before the caller gets control back.
    """
    if kind not in (None, "labels", "scores"):
        raise ValueError(f"kind must be 'labels' or 'scores', not {kind!r}.")
    check_same_rows(y_true=y_true, predictions=predictions, weights=weights, groups=groups, data=data)
    declared = None if classes is None else names.read_declared(classes)
    positive = positive.item() if isinstance(positive, np.generic) else positive
    given = read_column(predictions, "predictions")
    truth = read_truth(y_true, declared, given)

    inputs: dict[str, Column] = {"y_true": truth}
    known = declared or columns or truth.values
    if kind == "labels" or (kind is None and threshold is None and _are_labels(given, known)):
        if not isinstance(given, Coded) and given.ndim == 2:
            raise ValueError("predictions is a matrix, but kind='labels' takes one class for each row.")
        inputs["predictions"] = names.read_labels(given, "predictions", declared)
    else:
        inputs["predictions"] = as_numbers(given, "predictions")
    if decisions is not None:
        inputs["decisions"] = names.read_labels(read_column(decisions, "decisions"), "decisions", declared)
    inputs |= read_row_details(weights, groups)
    total = len(truth)
    if data is not None and count_rows(data) != total:
        raise ValueError(_lengths_differ("data", count_rows(data), total))
    inputs, rows, dropped = usable_rows(inputs, missing)

    truth, output, decided = as_coded(inputs["y_true"]), inputs["predictions"], inputs.get("decisions")
    if isinstance(output, Coded):
        found = _from_labels(truth, output, columns or [], declared, positive)
    else:
        if columns is None and output.ndim == 2:
            columns = _matrix_columns(output, column_names(predictions), truth, declared)
        found = _from_scores(truth, output, columns, decided, declared, positive, copy)
    if weights is not None or groups is not None or rows is not None:
        found = replace(
            found,
            weights=None if weights is None else np.array(inputs["weights"], dtype=np.float64),
            groups=None if groups is None else as_coded(inputs["groups"]).codes,
            rows=rows,
            dropped=dropped,
        )
    return found if threshold is None else found.at(threshold)


def read_truth(y_true: Any, declared: list[Label] | None = None, predictions: Column | None = None) -> Coded:
    """The true classes. `predictions`, if given, helps to tell when the two arguments are swapped."""
    column = read_column(y_true, "y_true")
    if len(column) == 0:
        raise ValueError("y_true is empty: there are no rows to evaluate.")
    if not isinstance(column, Coded):
        if predictions is not None and _has_fractions(column) and not _has_fractions(predictions):
            raise ValueError(
                "y_true looks like scores and predictions like labels, so the arguments seem swapped. "
                "The true classes come first. (A regression target can't be evaluated.)"
            )
        if column.ndim == 2:
            raise ValueError(
                f"y_true has {column.shape[1]} columns, as multilabel or one-hot data does. Pass one class "
                "for each row: y_true.argmax(axis=1) for one-hot rows, or one label's column at a time."
            )
    return names.read_labels(column, "y_true", declared)


def read_row_details(weights: Any, groups: Any) -> dict[str, Column]:
    """Those of `weights=` and `groups=` that are given, checked, under their names."""
    details: dict[str, Column] = {}
    for name, values in ("weights", weights), ("groups", groups):
        if values is None:
            continue
        column = read_column(values, name)
        if not isinstance(column, Coded) and (column.ndim == 2 or not len(column)):
            raise ValueError(f"{name} must have one value for each row, but its shape is {column.shape}.")
        details[name] = as_coded(column) if name == "groups" else _checked_weights(as_numbers(column, name))
    return details


def usable_rows(inputs: dict[str, Column], missing: str) -> tuple[dict[str, Column], Array | None, int]:
    """The inputs less rows with a missing value or no weight, the positions kept, and the number missing."""
    if missing not in ("raise", "drop"):
        raise ValueError(f"missing must be 'raise' or 'drop', not {missing!r}.")
    total = len(inputs["y_true"])
    unusable = None
    for name, column in inputs.items():
        if len(column) != total:
            raise ValueError(_lengths_differ(name, len(column), total))
        absent = _missing_rows(column)
        if absent is None:
            continue
        if missing == "raise":
            where = np.flatnonzero(absent).tolist()
            raise ValueError(
                f"{name} has {plural(len(where), 'missing value')}, at "
                f"position{'s' * (len(where) > 1)} {listing(where)}. Fill them in, or pass missing='drop' "
                "to leave those rows out."
            )
        unusable = absent if unusable is None else unusable | absent
    dropped = 0 if unusable is None else int(np.count_nonzero(unusable))
    weights = inputs.get("weights")
    if isinstance(weights, np.ndarray) and not weights.all():
        unusable = (weights == 0) if unusable is None else unusable | (weights == 0)
    if unusable is None:
        return inputs, None, 0
    rows = np.flatnonzero(~unusable)
    if not len(rows):
        raise ValueError("No rows are left to evaluate: each has a missing value or a weight of 0.")
    return {name: _take(column, rows) for name, column in inputs.items()}, rows, dropped


def settle_classes(
    truth: Coded, predicted: list[Label], declared: list[Label] | None, positive: Label | None
) -> tuple[list[Label], Array, int | None]:
    """The classes, the truth as positions in them, and the positive class where the columns are known."""
    classes = names.find_classes(truth, predicted, declared)
    if len(classes) == 1:
        classes = names.complete_pair(classes[0], positive)
    codes = _encode(truth, classes)
    if positive is not None:
        return classes, codes, names.find_class(classes, positive, "positive")
    if len(classes) > 2:
        return classes, codes, None
    by_name = names.conventional_positive(classes)
    return classes, codes, names.rarer_class(classes, codes) if by_name is None else by_name


def _from_labels(
    truth: Coded, labels: Coded, known: list[Label], declared: list[Label] | None, positive: Label | None
) -> Predictions:
    predicted = list(dict.fromkeys(labels.values + known))
    classes, codes, chosen = settle_classes(truth, predicted, declared, positive)
    found = Predictions(tuple(classes), codes, labels=_encode(labels, classes), positive=chosen)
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
    classes, codes, chosen = settle_classes(truth, columns or [], declared, positive)
    labels = None if decided is None else _encode(as_coded(decided), classes)
    if columns is None:
        if positive is None and (len(classes) > 2 or names.conventional_positive(classes) is None):
            raise ValueError(
                f"predictions is one column of scores, and the classes are {listing(classes)}: nobody can "
                f"tell which class a high score stands for. Say so with positive=, such as "
                f"positive={classes[-1]!r}"
                + (", or pass a column for each class." * (len(classes) > 2) or ".")
            )
        assert chosen is not None
        if len(classes) > 2:
            classes, codes = [names.rest_of(positive), positive], (codes == chosen).view(np.int8)
            chosen = 1
        scores = scores.copy() if copy else scores
    else:
        scores = arrange_scores(scores, columns, classes, chosen)
    if scores.ndim == 2:
        labels = scores.argmax(axis=1).astype(codes.dtype) if labels is None else labels
        found = Predictions(tuple(classes), codes, labels=labels, scores=scores)
        return found if chosen is None else found.one_vs_rest(chosen)
    start: float | None = starting_threshold(scores)
    if labels is not None:
        start = threshold_behind(scores, labels == chosen)
    return Predictions(tuple(classes), codes, labels, scores, chosen, chosen, start)


def arrange_scores(scores: Array, columns: list[Label], classes: list[Label], positive: int | None) -> Array:
    """New scores: the positive class's for two classes, else a column for each class in order.

    `scores` has a column for each of `columns`, or is one margin that favours the second of two.
    """
    if scores.ndim == 1:
        if len(classes) == 2:
            return scores.copy() if columns[-1] == classes[positive or 0] else -scores
        scores = np.column_stack([-scores, scores])
    shares = bool(scores.min() >= 0 and scores.max() <= 1)
    if columns != classes:
        # A class without a column is one that the model never saw, and so rules out.
        position = {label: index for index, label in enumerate(classes)}
        full = np.full((len(scores), len(classes)), 0 if shares else -np.inf, dtype=scores.dtype)
        full[:, [position[label] for label in columns]] = scores
        scores = full
    elif len(classes) > 2:
        return scores.copy()
    if positive is None or len(classes) > 2:
        return scores
    own, other = scores[:, positive], scores[:, 1 - positive]
    if shares and np.abs(own + other - 1).max() < 0.02:
        return own.copy()
    # Two logits mean something only in relation to each other.
    return np.subtract(own, other, out=np.zeros_like(own), where=own != other)


def _matrix_columns(
    matrix: Array, headers: list[Label] | None, truth: Coded, declared: list[Label] | None
) -> list[Label]:
    """The class that each column of a matrix of scores stands for."""
    width = matrix.shape[1]
    names.check_class_count(width, "Each row of predictions")
    if named := headers and names.classes_named_by(headers, declared or truth.values):
        return named
    classes = names.find_classes(truth, [], declared)
    if declared is None and len(classes) < width and classes[0] == 0 and set(classes) <= set(range(width)):
        return list(range(width))
    if len(classes) != width:
        raise ValueError(
            f"predictions has {width} columns, but there {'is' if len(classes) == 1 else 'are'} "
            f"{plural(len(classes), 'class', 'classes')}: {listing(classes)}. Name the class of each column "
            "with classes=, such as classes=model.classes_."
        )
    if declared is None and classes != sorted(classes):
        raise ValueError(
            f"y_true is a categorical in the order {listing(classes)}, but models sort their classes, so the "
            "order of the columns of predictions is in doubt. Give it with classes=, such as "
            "classes=model.classes_."
        )
    return classes


def _are_labels(given: Column, classes: list[Label]) -> bool:
    """Whether predictions are classes rather than scores. Where it could be either, refuse."""
    if isinstance(given, Coded):
        known = set(classes)
        strays = (value for value in given.values if value not in known)
        if any(_NUMBER_AS_TEXT.fullmatch(str(value)) for value in strays):
            return False
        if not all(isinstance(value, int) for value in given.values):
            return True
    elif given.ndim == 2 or not len(given) or _has_fractions(given):
        return False
    values = as_coded(given).values
    strays_count = len(set(values) - set(classes))
    if strays_count == 0 or len(classes) > 2:
        return True
    if all(isinstance(label, str) for label in classes):
        return len(values) <= 2  # refused later, for its type
    if strays_count == 1 and len(values) == len(classes) + 1:
        return True
    if len(values) > 4 or (strays_count == len(values) > 2):
        return False
    raise ValueError(
        f"predictions holds {listing(values)}, and the classes are {listing(classes)}: these could be labels "
        "or scores. Say which with kind='labels' or kind='scores'."
    )


def _has_fractions(column: Column) -> bool:
    if isinstance(column, Coded) or column.dtype.kind != "f":
        return False
    # Scores give themselves away in the first few rows, which saves a pass over the rest.
    return any(((np.floor(part) < part) | np.isinf(part)).any() for part in (column[:16], column))


def _checked_weights(weights: Array) -> Array:
    bad = np.flatnonzero((weights < 0) | np.isinf(weights))
    if len(bad):
        raise ValueError(
            f"weights must be finite and not negative, but position {bad[0]} is {weights[bad[0]]}."
        )
    if not weights.any():
        raise ValueError("weights are all zero. At least one row must have a positive weight.")
    return weights


def _missing_rows(column: Column) -> Array | None:
    if isinstance(column, Coded):
        return None if column.complete else column.codes < 0
    if not np.isnan(column.max()):
        return None
    return np.asarray(np.isnan(column).reshape(len(column), -1).any(axis=1))


def _take(column: Column, rows: Array) -> Column:
    if isinstance(column, Coded):
        return Coded(column.codes[rows], column.values, column.ordered).without_unused()
    return column[rows]


def _encode(labels: Coded, classes: list[Label]) -> Array:
    position = {label: index for index, label in enumerate(classes)}
    return labels.recode([position[value] for value in labels.values])


def _lengths_differ(name: str, length: int, total: int) -> str:
    return (
        f"The lengths differ: y_true has {plural(total, 'row')} and {name} has {length:,}. "
        "Pass one value for each row, from the same rows."
    )
