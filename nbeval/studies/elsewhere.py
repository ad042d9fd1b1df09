"""Runs from out-of-fold predictions that were made elsewhere."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from nbeval.core.inputs.columns import as_coded, check_same_rows, count_rows, read_column
from nbeval.core.inputs.reading import read_predictions
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.studies.fitting import Record
from nbeval.studies.runs import Runs
from nbeval.studies.sample import Sample
from nbeval.studies.splits import Split, check_fits, number_splits


def runs_from_folds(
    y_true: Any, models: dict[str, Any], folds: Any, repeats: Any, rows: Any, keywords: dict[str, Any]
) -> Runs:
    """The arguments are those of `nbeval.from_folds`."""
    check_same_rows(y_true=y_true, folds=folds, repeats=repeats, rows=rows)
    read = {name: read_predictions(y_true, given, **keywords) for name, given in models.items()}
    first, total = next(iter(read.values())), count_rows(y_true)
    for name, other in read.items():
        if other.classes != first.classes or not np.array_equal(other.positions, first.positions):
            raise ValueError(
                f"The predictions of {name!r} differ from the first model's in their classes or missing "
                "values. List the classes with classes=, and drop rows that any model lacks."
            )
    fold = _ranks(folds, "folds", total)
    repeat = np.zeros(total, dtype=np.intp) if repeats is None else _ranks(repeats, "repeats", total)
    row = _place_in_repeat(repeat) if rows is None else _ranks(rows, "rows", total)
    kept = first.positions
    _, earliest, row = np.unique(row[kept], return_index=True, return_inverse=True)
    if not np.array_equal(first.truth[earliest][row], first.truth):
        raise ValueError(
            "y_true differs between the predictions for one row. Pass rows=, with the row of the data set "
            "that each prediction is for."
        )
    key = (repeat * (fold.max() + 1) + fold)[kept]
    order = np.argsort(key, kind="stable")
    starts = np.flatnonzero(np.diff(key[order])) + 1
    check_fits((len(starts) + 1) * len(read))
    members = np.split(order, starts)
    if any(len(np.unique(row[each])) == len(earliest) for each in members):
        raise ValueError("folds puts all rows in one fold. For a single test set, use nbeval.evaluate.")

    sample = _sample(first, earliest)
    splits = number_splits([Split(len(sample), row[each]) for each in members], "given")
    runs = Runs(sample, splits, list(read))
    for name, predictions in read.items():
        for index, each in enumerate(members):
            test = replace(predictions.take(each), rows=sample.positions(row[each]))
            runs.done[name, index] = Record(name, index, test)
    return runs


def _sample(predictions: Predictions, earliest: Array) -> Sample:
    one = predictions.take(earliest)
    return Sample(
        None, one.classes, one.truth, one.positive, one.weights, one.groups, one.rows, predictions.dropped
    )


def _ranks(values: Any, name: str, total: int) -> Array:
    """Each value's place among the distinct ones, with "Fold2" before "Fold10"."""
    coded = as_coded(read_column(values, name))
    if coded.codes.shape != (total,) or not coded.complete:
        raise ValueError(
            f"{name} must have a value for each of the {total:,} rows of y_true, with none missing."
        )
    keys: list[Any] = coded.values
    if any(isinstance(value, str) for value in keys):
        keys = [re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(value)) for value in keys]
    return np.argsort(np.argsort(keys))[coded.codes]


def _place_in_repeat(repeat: Array) -> Array:
    sizes = np.bincount(repeat)
    if np.ptp(sizes):
        raise ValueError("The repeats differ in length. Pass rows=, to say which row each prediction is for.")
    return np.argsort(np.argsort(repeat, kind="stable")) % sizes[0]
