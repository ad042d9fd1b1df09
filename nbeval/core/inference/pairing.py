"""Whether predictions are for the same rows, as any paired test needs."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from nbeval.core.predictions import Predictions
from nbeval.core.types import Array, Label


def check_paired(models: Mapping[str, Predictions]) -> None:
    """Refuse, naming the cause, unless every model was evaluated on the same rows in the same way."""
    (first, a), *others = models.items()
    for name, rows in models.items():
        if rows.tallied:
            raise ValueError(
                f"{name!r} was made from counts, which don't say which rows it got right, so it can't be "
                "paired. Evaluate the predictions themselves, or use nbeval.stats.mcnemar."
            )
    for name, b in others:
        if cause := _mismatch(a, b):
            raise ValueError(f"{first!r} and {name!r} can't be paired: {cause}")


def check_same_index(data: Mapping[str, Any]) -> None:
    """Sorted labels can match on different rows, which only the index of the data gives away."""
    indexes = [(name, table.index) for name, table in data.items() if hasattr(table, "iloc")]
    # An index that was reset says nothing about which rows these are.
    telling = [(name, index) for name, index in indexes if not np.array_equal(index, np.arange(len(index)))]
    for (first, a), (name, b) in pairwise(telling):
        if len(a) == len(b) and not a.equals(b):
            raise ValueError(
                f"{first!r} and {name!r} can't be paired: they are on different rows, since the indexes of "
                "their data differ. Evaluate every model on the same rows, in the same order."
            )


def _mismatch(a: Predictions, b: Predictions) -> str | None:
    again = "Evaluate every model on the same rows, in the same order."
    if (a.dropped or b.dropped) and not np.array_equal(a.positions, b.positions):
        return "different rows were dropped for missing values. Drop the rows that any model lacks from all."
    if len(a) != len(b):
        return f"they are on different rows ({len(a):,} and {len(b):,} rows). {again}"
    truth = b.truth
    if a.classes != b.classes:
        truth = np.array([a.classes.index(each) if each in a.classes else -1 for each in b.classes])[truth]
    if differing := np.count_nonzero(a.truth != truth):
        return f"they are on different rows, since the true labels differ in {differing:,} of them. {again}"
    if a.rows is not None and b.rows is not None and not np.array_equal(a.rows, b.rows):
        return f"they are on different rows of the data. {again}"
    if a.binary != b.binary:
        return "one has two classes and the other has more. Give both the same classes=."
    if _positive(a) != _positive(b):
        return f"one's positive class is {_positive(a)!r}, the other's {_positive(b)!r}. Set positive=."
    if not _in_proportion(a.weights, b.weights):
        return "their weights differ. Give both the same weights=."
    if not _same_groups(a.groups, b.groups):
        return "their groups differ. Give both the same groups=."
    return None


def _positive(rows: Predictions) -> Label:
    return None if rows.positive is None else rows.classes[rows.positive]


def _in_proportion(a: Array | None, b: Array | None) -> bool:
    if a is None or b is None:
        return a is b
    return np.allclose(a / a.sum(), b / b.sum(), rtol=1e-6, atol=0)


def _same_groups(a: Array | None, b: Array | None) -> bool:
    return a is b if a is None or b is None else np.array_equal(a, b)
