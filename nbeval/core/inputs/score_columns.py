"""A matrix of scores: which class each column stands for, and the columns in the order of the classes."""

import re

import numpy as np

from nbeval.core.inputs.classes import (
    check_class_count,
    class_in_each,
    classes_named_by,
    complete_pair,
    conventional_positive,
    find_classes,
    unnamed,
)
from nbeval.core.inputs.coded import Coded
from nbeval.core.types import Array, Label
from nbeval.core.wording import listing, plural

_NAME_THEM = "Name the class of each column with classes=, such as classes=model.classes_."


def matrix_columns(
    matrix: Array, headers: list[Label] | None, truth: Coded, declared: list[Label] | None
) -> list[Label]:
    """The class that each column of a matrix of scores stands for."""
    width = matrix.shape[1]
    check_class_count(width, "A row of predictions, with its column for each class,")
    classes = find_classes(truth, [], declared)
    if len(classes) == 1 and width == 2:
        pair = complete_pair(classes[0], None)
        classes = classes if conventional_positive(pair) is None else pair
    if headers is None or unnamed(headers):
        return _by_position(width, classes, declared is not None)
    if set(classes) <= set(headers) and len(set(headers)) == width:
        if len(classes) < width and not are_shares(matrix):
            extra = [header for header in headers if header not in classes]
            raise ValueError(
                f"predictions has columns that are not among the classes: {listing(extra)}. Drop them, or if "
                "they are classes that this test set lacks, list every class in classes=."
            )
        return headers
    if named := classes_named_by(headers, classes):
        return named
    columns = _by_position(width, classes, declared is not None)
    if declared is not None or _count_up(headers):
        return columns
    for header, label, column in zip(headers, class_in_each(headers, classes), columns, strict=True):
        if label not in (None, column):
            raise ValueError(
                f"The column {header!r} of predictions is named for the class {label!r}, but stands where "
                f"{column!r} belongs. Name every column after its class, or give their order in classes=."
            )
    return columns


def arrange_scores(scores: Array, columns: list[Label], classes: list[Label], positive: int | None) -> Array:
    """New scores: the positive class's for two classes, else a column for each class in order.

    `scores` has a column for each of `columns`, or is one margin that favours the second of two.
    """
    if scores.ndim == 1 and len(columns) == 2:
        if len(classes) == 2:
            return scores.copy() if columns[-1] == classes[positive or 0] else -scores
        scores = np.column_stack([-scores, scores])
    scores = scores.reshape(len(scores), -1)
    if scores.shape[1] != len(columns):
        raise ValueError(
            f"The model gives {plural(scores.shape[1], 'score')} a row, but has "
            f"{plural(len(columns), 'class', 'classes')}. Pass kind='labels' to evaluate its decisions alone."
        )
    if columns != classes:
        # A class without a column is one that the model never saw, and so rules out.
        position = {label: index for index, label in enumerate(classes)}
        full = np.full((len(scores), len(classes)), 0 if _within_unit(scores) else -np.inf, scores.dtype)
        full[:, [position[label] for label in columns]] = scores
        scores = full
    elif len(classes) > 2:
        return scores.copy()
    if positive is None or len(classes) > 2:
        return scores
    own, other = scores[:, positive], scores[:, 1 - positive]
    if are_shares(scores):
        return own.copy()
    # Two logits mean something only in relation to each other.
    return np.subtract(own, other, out=np.zeros_like(own), where=own != other)


def _within_unit(scores: Array) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)


def are_shares(scores: Array) -> bool:
    """Whether each row adds up to 1, allowing for probabilities that were rounded for a file."""
    if not _within_unit(scores):
        return False
    totals = scores @ np.ones(scores.shape[1], scores.dtype)
    return bool(totals.min() > 0.98 and totals.max() < 1.02)


def _by_position(width: int, classes: list[Label], declared: bool) -> list[Label]:
    if not declared and len(classes) < width and 0 in classes and set(classes) <= set(range(width)):
        return list(range(width))
    if len(classes) != width:
        raise ValueError(
            f"predictions has {width} columns, but there {'is' if len(classes) == 1 else 'are'} "
            f"{plural(len(classes), 'class', 'classes')}: {listing(classes)}. {_NAME_THEM}"
        )
    if not declared and classes != sorted(classes):
        raise ValueError(
            f"y_true is a categorical in the order {listing(classes)}, but models sort their classes, so the "
            f"order of the columns of predictions is in doubt. {_NAME_THEM}"
        )
    return classes


def _count_up(headers: list[Label]) -> bool:
    """Whether columns are merely numbered, as V1, V2 and V3 are."""
    found = [re.fullmatch(r"\D*(\d+)", str(header)) for header in headers]
    numbers = [int(match[1]) for match in found if match]
    return numbers in (list(range(len(headers))), list(range(1, len(headers) + 1)))
