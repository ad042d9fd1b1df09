"""Cutting a test set into slices by one column."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from numbers import Number
from typing import Any

import numpy as np

from nbeval.core.inputs.columns import Coded, as_coded, as_numbers, column_names, count_rows, read_column
from nbeval.core.limits import MAX_SLICES
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array, Label
from nbeval.core.wording import listing

MISSING = "(missing)"
_FEW_NUMBERS = 12


@dataclass(frozen=True, eq=False)
class Slicing:
    name: str
    keys: list[Label]
    """What each slice is called: a value, a range as text, or "(missing)"."""
    codes: Array
    """The slice of each row."""
    sizes: Array
    """How many rows of the input each slice has."""


def find_column(data: Any, column: Any) -> tuple[str, Any]:
    """The name and values of a column of `data`, or of values given in its place."""
    names = None if data is None else column_names(data)
    short = names and isinstance(column, list) and 0 < len(column) < count_rows(data)
    if short and all(each in (names or ()) for each in column):
        raise ValueError(
            f"column is a list of names, and .by() takes one, as in .by({column[0]!r}). To cross two "
            "columns, slice twice: report.by(first)[value].by(second)."
        )
    if not np.isscalar(column) and not (isinstance(column, tuple) and column in (names or ())):
        return str(getattr(column, "name", None) or "values"), column
    if names is not None and column in names:
        return str(column), data[column]
    if names is None and len(getattr(data, "shape", ())) == 2 and isinstance(column, int | np.integer):
        values = data[:, [column]]
        return f"column {column}", values.toarray() if hasattr(values, "toarray") else values
    if names is None:
        raise ValueError(
            f"There is no column {column!r} to slice by, as data= is not a frame with named columns. "
            "Pass data= to evaluate, or pass the column's values to .by()."
        )
    raise ValueError(f"data has no column {column!r}. Its columns are {listing(names, 12)}.")


def slice_by(rows: Predictions, name: str, values: Any, bins: int | Sequence[float] | None) -> Slicing:
    """One slice for each value, or for each range of a numeric or date column that has many."""
    column = read_column(values, name)
    if not isinstance(column, Coded) and column.ndim != 1:
        raise ValueError(f"{name} must have one value for each row, but its shape is {column.shape}.")
    if rows.rows is None and len(column) != len(rows):
        raise ValueError(f"The lengths differ: y_true has {len(rows):,} rows and {name} has {len(column):,}.")
    if rows.rows is not None and len(column) <= rows.rows.max():
        raise ValueError(
            f"{name} has {len(column):,} values, but needs one for each row of the original y_true, "
            "also for those that this report leaves out."
        )
    numbers, spell = _as_scale(column, name)
    if numbers is not None and rows.rows is not None:
        numbers = numbers[rows.rows]
    if numbers is not None and (bins is not None or _many(numbers)):
        coded = _bin(numbers, 5 if bins is None else bins, spell)
    elif bins is not None:
        raise TypeError(f"bins= needs numbers or dates, and {name} holds neither.")
    else:
        coded = as_coded(column)
        codes = coded.codes if rows.rows is None else coded.codes[rows.rows]
        coded = Coded(codes, coded.values, coded.ordered)
    coded = coded.without_unused()
    missing = bool(coded.codes.min() < 0)
    if len(coded.values) + missing > MAX_SLICES:
        raise ValueError(
            f"{name} would make {len(coded.values) + missing:,} slices, and the limit is {MAX_SLICES}. "
            "Group its values first, or slice by another column."
        )
    keys = coded.values
    if not coded.ordered:
        keys = sorted(
            keys, key=lambda key: (isinstance(key, str), key if isinstance(key, Number) else str(key))
        )
    codes = coded.recode([keys.index(value) for value in coded.values]) if keys else coded.codes
    codes = np.where(codes < 0, len(keys), codes.astype(np.int16))
    sizes = np.bincount(codes[rows.once(np.arange(len(rows)))] if rows.repeated else codes)
    return Slicing(name, keys + [MISSING] * missing, codes, sizes)


def _many(numbers: Array) -> bool:
    return any(len(np.unique(part[~np.isnan(part)])) > _FEW_NUMBERS for part in (numbers[:1000], numbers))


def _as_scale(column: Array | Coded, name: str) -> tuple[Array | None, Callable[[float], str]]:
    """A column that can be binned, as numbers, and how to write one of those."""
    if isinstance(column, Coded):
        if column.values and all(isinstance(value, datetime.date) for value in column.values):
            days = np.array([*(value.toordinal() for value in column.values), np.nan])
            if _many(days) or not all(isinstance(value, datetime.datetime) for value in column.values):
                return days[column.codes], lambda day: str(datetime.date.fromordinal(int(day)))
            start = min(column.values)
            spans = Coded(column.codes, [value - start for value in column.values])
            return _seconds(spans), lambda edge: str(start + datetime.timedelta(seconds=edge))
        if column.values and all(isinstance(value, datetime.timedelta) for value in column.values):
            return _seconds(column), lambda edge: str(datetime.timedelta(seconds=edge))
        if column.ordered or not all(isinstance(value, Number) for value in column.values):
            return None, str
    return as_numbers(column, name), _spell_number


def _seconds(spans: Coded) -> Array:
    return np.array([*(span.total_seconds() for span in spans.values), np.nan])[spans.codes]


def _spell_number(edge: float) -> str:
    return format(edge, ",.0f" if edge % 1 == 0 and abs(edge) < 1e19 else ",.12g").replace("-", "−")


def _bin(numbers: Array, bins: int | Sequence[float], spell: Callable[[float], str]) -> Coded:
    if isinstance(bins, int | np.integer):
        if not 2 <= bins <= MAX_SLICES:
            raise ValueError(f"bins must be from 2 to {MAX_SLICES}, or a list of edges, not {bins}.")
        finite = numbers[np.isfinite(numbers)]
        if not len(finite):
            raise ValueError("bins= needs numbers to cut, and the column's are all missing or infinite.")
        edges = np.unique(np.quantile(finite, np.arange(1, bins) / bins, method="higher"))
        if edges[0] == finite.min():  # many rows share the least value, as with zeros: they stand alone
            edges[0] = finite.min(where=finite > edges[0], initial=finite.max())
        edges = np.unique(edges) if np.all(finite % 1 == 0) else _rounded(np.unique(edges), finite)
    else:
        edges = np.unique(np.asarray(bins, dtype=float))
        if not len(edges):
            raise ValueError("bins is empty. Pass a number of bins, or the edges between them.")
    names = [spell(edge) for edge in edges.tolist()]
    keys = [f"< {names[0]}", *(f"{low} to < {high}" for low, high in pairwise(names)), f"≥ {names[-1]}"]
    codes = np.where(np.isnan(numbers), -1, edges.astype(numbers.dtype).searchsorted(numbers, side="right"))
    return Coded(codes, keys, ordered=True)


def _rounded(edges: Array, numbers: Array) -> Array:
    """Edges with just enough digits to keep the bins about equal."""
    gaps = np.diff([numbers.min(), *edges, numbers.max()])
    room = np.maximum(np.minimum(gaps[:-1], gaps[1:]), np.abs(edges) * 1e-9 + 1e-300)
    digits = 1 - np.floor(np.log10(room)).astype(int)
    return np.unique(
        [round(edge, places) for edge, places in zip(edges.tolist(), digits.tolist(), strict=True)]
    )
