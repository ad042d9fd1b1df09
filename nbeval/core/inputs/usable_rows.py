"""Which rows count, and how much: lengths, missing values, weights and groups."""

from typing import Any

import numpy as np

from nbeval.core.inputs.coded import Coded
from nbeval.core.inputs.columns import Column, as_coded, as_numbers, read_column
from nbeval.core.limits import LARGEST_WEIGHT
from nbeval.core.types import Array
from nbeval.core.wording import listing, plural


def read_row_details(weights: Any, groups: Any) -> dict[str, Column]:
    """Those of `weights=` and `groups=` that are given, checked, under their names."""
    details: dict[str, Column] = {}
    if weights is not None:
        details["weights"] = _checked_weights(as_numbers(_one_a_row(weights, "weights"), "weights"))
    if groups is not None:
        details["groups"] = as_coded(_one_a_row(groups, "groups")).in_sorted_order()
    return details


def usable_rows(inputs: dict[str, Column], missing: str) -> tuple[dict[str, Column], Array | None, int]:
    """The inputs less rows with a missing value or no weight, the positions kept, and the number missing."""
    if missing not in ("raise", "drop"):
        raise ValueError(f"missing must be 'raise' or 'drop', not {missing!r}.")
    for name, column in inputs.items():
        check_length(name, len(column), len(inputs["y_true"]))
    weights = inputs.get("weights")
    # A row without weight is as good as absent, so it may hold anything: padding often does.
    weightless = weights == 0 if isinstance(weights, np.ndarray) and not weights.all() else None
    unusable, dropped = weightless, 0
    for name, column in inputs.items():
        absent = _missing_rows(column)
        if absent is None:
            continue
        if missing == "raise":
            _refuse_missing(name, np.flatnonzero(absent if weightless is None else absent & ~weightless))
        dropped += int(np.count_nonzero(absent if unusable is None else absent & ~unusable))
        unusable = absent if unusable is None else unusable | absent
    if unusable is None:
        return inputs, None, 0
    rows = np.flatnonzero(~unusable)
    if not len(rows):
        raise ValueError("No rows are left to evaluate: each has a missing value or a weight of 0.")
    return {name: _take(column, rows) for name, column in inputs.items()}, rows, dropped


def check_length(name: str, length: int, total: int) -> None:
    if length != total:
        raise ValueError(
            f"The lengths differ: y_true has {plural(total, 'row')} and {name} has {length:,}. "
            "Pass one value for each row, from the same rows."
        )


def _one_a_row(values: Any, name: str) -> Column:
    column = read_column(values, name)
    if not isinstance(column, Coded) and (column.ndim == 2 or not len(column)):
        raise ValueError(f"{name} must have one value for each row, but its shape is {column.shape}.")
    return column


def _refuse_missing(name: str, where: Array) -> None:
    if len(where):
        raise ValueError(
            f"{name} has {plural(len(where), 'missing value')}, at position{'s' * (len(where) > 1)} "
            f"{listing(where.tolist())}. Fill them in, or pass missing='drop' to leave those rows out."
        )


def _checked_weights(weights: Array) -> Array:
    bad = np.flatnonzero((weights < 0) | np.isinf(weights))
    if len(bad):
        raise ValueError(
            f"weights must be finite and not negative, but position {bad[0]} is {weights[bad[0]]}."
        )
    if not weights.any():
        raise ValueError("weights are all zero. At least one row must have a positive weight.")
    largest, (least, most) = float(np.fmax.reduce(weights)), LARGEST_WEIGHT
    if largest > most or 0 < largest < least:
        raise ValueError(
            f"The largest of the weights is {largest:g}, but it must be between {least:g} and {most:g}. "
            "Divide the weights by it: only their ratios matter to a measure."
        )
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
