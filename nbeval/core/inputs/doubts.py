"""Input that could mean two things, or that is well formed but most likely a mistake."""

import re
from typing import Any

import numpy as np

from nbeval.core.inputs.classes import check_class_count, complete_pair
from nbeval.core.inputs.coded import SAMPLE, Coded
from nbeval.core.inputs.columns import Column, as_coded, has_fractions, read_column, some_rows
from nbeval.core.types import Array, Label
from nbeval.core.wording import listing, plural

_NUMBER_AS_TEXT = re.compile(r"\s*[-+−]?(\d*[.,]\d+([eE][-+]?\d+)?\s*%?|\d+\s*%|\d[eE]-\d+)\s*")
# From this many rows on, true and predicted labels with nothing in common are no accident of a tiny sample.
_ENOUGH_TO_OVERLAP = 20
_STRAY_SHARE = 0.02


def whose_scores(classes: list[Label]) -> str:
    message = (
        f"predictions is one column of scores, and the classes are {listing(classes)}: nobody can tell which "
        f"class a high score stands for. Say so with positive=, such as positive={classes[-1]!r}"
    )
    if len(classes) == 2:
        return f"{message}."
    regression = " If y_true is a regression target, it can't be evaluated." * isinstance(classes[0], int)
    return f"{message}, or pass a column for each class.{regression}"


def check_for_ids(y_true: Any) -> None:
    """Refuse an ID column from a sample of its rows, long before all of it could be coded."""
    if (sample := some_rows(y_true)) is not None:
        column = read_column(sample, "y_true")
        if getattr(column, "ndim", 1) == 1 and not has_fractions(column):
            check_class_count(len(as_coded(column).values), "y_true")


def check_strays(classes: list[Label], truth: Array, positive: int) -> None:
    """Refuse two classes with a few typos or codes for "unknown", which would count as negatives unseen."""
    sizes = np.bincount(truth, minlength=len(classes))
    sizes[positive] = 0
    main = int(sizes.argmax())
    sizes[main] = 0
    if 0 < sizes.sum() < _STRAY_SHARE * len(truth):
        raise ValueError(
            f"Besides {classes[positive]!r} and {classes[main]!r}, y_true holds "
            f"{listing([classes[index] for index in np.flatnonzero(sizes)])} in just "
            f"{plural(sizes.sum(), 'row')}. Correct or drop those, or list every class in classes= to count "
            "them as negatives."
        )


def check_overlap(truth: Coded, predicted: list[Label]) -> None:
    several = len(truth.values) > 1 and len(predicted) > 1
    if several and len(truth) >= _ENOUGH_TO_OVERLAP and set(predicted).isdisjoint(truth.values):
        raise ValueError(
            f"y_true holds {listing(truth.values, 3)}, but the predictions are for {listing(predicted, 3)}: "
            "they have no class in common. Give both the same names, or list them all in classes=."
        )


def are_one_hot(given: Column) -> bool:
    """Whether a matrix marks each row's predicted class, in which case it holds no scores."""
    if isinstance(given, Coded) or given.ndim == 1 or given.dtype.kind not in "biu":
        return False
    if not given.size or given.min() < 0 or given.max() > 1:
        return False
    if len(odd := np.flatnonzero(given.sum(axis=1) != 1)):
        raise ValueError(
            f"predictions marks {given[odd[0]].sum()} classes at position {odd[0]}, as multilabel data does. "
            "Pass the scores themselves, or one class for each row."
        )
    return True


def are_labels(given: Column, classes: list[Label], expected: bool) -> bool:
    """Whether predictions are classes rather than scores. Where it could be either, refuse."""
    known = set(classes)
    if isinstance(given, Coded):
        strays = [value for value in given.values[:SAMPLE] if value not in known]
        if any(isinstance(value, float) or _NUMBER_AS_TEXT.fullmatch(str(value)) for value in strays):
            return False
        if not all(isinstance(value, int) for value in strays):
            return True
    elif given.ndim == 2:
        return False
    elif has_fractions(given):
        return float in map(type, classes) and known.issuperset(as_coded(given).values)
    if expected or len(classes) > 2:
        return True
    if not isinstance(given, Coded) and len(set(given[:64].tolist())) > 8 and not np.isnan(given[:64]).any():
        return False  # points or ranks, which would be slow to code
    values = as_coded(given).values
    if len(classes) == 1:
        known.update(complete_pair(classes[0], None))
    new = len(set(values) - known)
    if new == 0:
        return True
    if all(isinstance(label, str) for label in classes):
        return len(values) <= 2  # refused later, for its type
    if new == 1 and len(values) == len(classes) + 1:
        return True
    if len(values) > 4 or (new == len(values) > 2):
        return False
    raise ValueError(
        f"predictions holds {listing(values)}, and the classes are {listing(classes)}: these could be labels "
        "or scores. Say which with kind='labels' or kind='scores'."
    )
