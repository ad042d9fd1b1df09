"""Telling rows that were copied from rows that are alike by chance."""

import pickle
from typing import Any

import numpy as np

from nbeval.core.inputs.columns import column_names
from nbeval.core.types import Array
from nbeval.studies.sample import Sample
from nbeval.studies.splits import Splits

_CHUNK = 2**16
_MOST_COLUMNS = 200


def copies_across_splits(sample: Sample, splits: Splits) -> float:
    """The share of test rows with a copy among the training rows, or 0 if it is too small or no surprise."""
    if sample.X is None:
        return 0.0
    table, by_column = _as_numbers(sample.X)
    hashes = _hash_rows(table)
    repeats = _repeats(hashes)
    if not repeats:
        return 0.0
    # Rows of a few discrete columns meet by chance: then their labels differ, or shuffled columns meet too.
    if _repeats(hashes + sample.truth.astype(np.uint64)) < 0.9 * repeats:
        return 0.0
    if by_column and table.shape[1] <= _MOST_COLUMNS:
        shuffled = np.random.default_rng(0).permuted(table, axis=0)
        if 4 * _repeats(_hash_rows(shuffled)) > repeats:
            return 0.0
    kinds = np.unique(hashes, return_inverse=True)[1]
    copied = tested = 0
    for split in splits.each[: max(1, 2_000_000 // len(sample))]:
        apart = np.isin(split.train, split.test, invert=True, kind="table")
        trained = np.bincount(kinds[split.train[apart]], minlength=len(kinds))
        copied, tested = copied + int((trained[kinds[split.test]] > 0).sum()), tested + len(split.test)
    share = copied / tested
    return share if share >= 0.02 or (share >= 0.002 and repeats >= 10) else 0.0


def _repeats(hashes: Array) -> int:
    ordered = np.sort(hashes)
    return int(np.count_nonzero(ordered[1:] == ordered[:-1]))


def _as_numbers(X: Any) -> tuple[Array, bool]:
    """A matrix whose rows are equal where X's are, and whether its columns are X's own."""
    if hasattr(X, "tocsr"):
        return (X @ np.random.default_rng(0).random(X.shape[1]))[:, None], False
    if isinstance(X, list | tuple) and not isinstance(X[0], list | tuple | np.ndarray):
        return _codes(X)[:, None], False
    if names := column_names(X):
        columns = [column for _, column in X.items()] if hasattr(X, "iloc") else [X[name] for name in names]
        arrays = [np.asarray(column) for column in columns]
        return np.column_stack([a if a.dtype.kind in "biuf" else _codes(a) for a in arrays]), len(names) > 1
    try:
        array = np.asarray(X)
    except ValueError:  # rows of different lengths
        return _codes(X)[:, None], False
    array = array.reshape(len(array), -1)
    if array.dtype.kind in "biuf":
        return array, True
    return np.column_stack([_codes(column.tolist()) for column in array.T]), array.shape[1] > 1


def _codes(values: Any) -> Array:
    import pandas as pd

    column = pd.Series(list(values), dtype=object)
    try:
        return pd.factorize(column)[0]
    except TypeError:  # lists and dicts have no hash
        return pd.factorize(column.map(pickle.dumps))[0]


def _hash_rows(table: Array) -> Array:
    """In integers, since a floating-point product can differ in its last bit from one row to its copy."""
    mixers = np.random.default_rng(0).integers(2**63, size=table.shape[1], dtype=np.uint64) * 2 + 1
    hashes, step = np.empty(len(table), dtype=np.uint64), _CHUNK // max(table.shape[1], 1) + 1
    for start in range(0, len(table), step):
        bits = table[start : start + step].astype(np.float64).view(np.uint64)
        bits ^= bits >> 32  # whole numbers keep their information in the high bits, which products push out
        hashes[start : start + step] = np.einsum("ij,j->i", bits, mixers)
    return hashes
