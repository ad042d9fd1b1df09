"""From a table of counts to Predictions."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from nbeval.core.inputs.classes import check_class_count, classes_named_by, find_class, read_declared
from nbeval.core.inputs.columns import as_numbers, code_type, column_names, count_rows, read_column
from nbeval.core.merging import positive_by_counts
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array, Label
from nbeval.core.wording import listing, plural

_TOTALS = {"all", "total", "totals", "sum", "合计", "总计"}


def read_counts(table: Any, classes: Any, truth: str | None, positive: Label | None) -> Predictions:
    """One row for each occupied cell. The arguments are those of `nbeval.from_counts`."""
    if truth not in (None, "rows", "columns"):
        raise ValueError(f"truth must be 'rows' or 'columns', not {truth!r}.")
    if isinstance(table, Mapping):
        table = _as_frame(table)
    declared = None if classes is None else read_declared(classes)
    counts, down, across = _read_table(table)
    if down is not None and across is not None:
        counts, names = _line_up(counts, down, across, declared)
    else:
        names = declared or across or list(range(len(counts)))
        if counts.shape != (len(names), len(names)):
            raise ValueError(
                f"table has {plural(len(counts), 'row')} and {plural(counts.shape[1], 'column')} for "
                f"{plural(len(names), 'class', 'classes')}. It needs a row and a column for each class, "
                "and no totals."
            )
        if declared and across and set(across) == set(declared):
            counts, names = _line_up(counts, across, across, declared)
    if len(names) < 2:
        raise ValueError("table has one class. It needs a row and a column for each of at least two.")
    if (truth or _side_of_truth(table)) == "columns":
        counts = counts.T
    cells: Array = np.array(np.nonzero(counts), dtype=code_type(len(names)))
    actual, predicted = cells
    rows = Predictions(tuple(names), actual, predicted, weights=counts[actual, predicted], tallied=True)
    if positive is not None:
        return rows.one_vs_rest(find_class(names, positive, "positive"))
    return replace(rows, positive=positive_by_counts(rows)) if rows.binary else rows


def _as_frame(table: Mapping[Label, Any]) -> Any:
    import pandas as pd

    if not all(isinstance(row, Mapping) for row in table.values()):
        raise TypeError(
            "table is a dict, so each value must be a dict too: {'cat': {'cat': 5, 'dog': 1}, ...}."
        )
    return pd.DataFrame([*table.values()], index=list(table)).fillna(0)


def _read_table(table: Any) -> tuple[Array, list[Label] | None, list[Label] | None]:
    """The counts, with the names of the rows and of the columns where the table has them."""
    if table is None or isinstance(table, str) or not hasattr(table, "__len__"):
        raise TypeError(f"table must be a list of lists, an array or a frame, not {type(table).__name__}.")
    across = column_names(table)
    if across is None:
        # Checked before a sparse table is made dense.
        check_class_count(max(getattr(table, "shape", None) or [count_rows(table)]), "table")
        try:
            cells = np.asarray(table.toarray() if hasattr(table, "toarray") else table)
        except ValueError:
            raise ValueError("table has rows of different lengths. Give a count for every cell.") from None
        if cells.ndim != 2:
            raise ValueError(f"table must have rows and columns, but its shape is {cells.shape}.")
        return _checked(cells), None, None
    check_class_count(max(count_rows(table), len(across)) - 1, "table")
    down = table.index.tolist() if hasattr(table, "iloc") else None
    columns = [np.asarray(table.iloc[:, i] if down else table[name]) for i, name in enumerate(across)]
    numbered = down is None or down == list(range(len(down)))
    if (
        numbered
        and len(columns) > 1
        and len(columns[0])
        and not isinstance(columns[0][0], np.number | int | float)
    ):
        down, across, columns = columns[0].tolist(), across[1:], columns[1:]  # names in the first column
    elif numbered and across == list(range(len(across))) and len(across) == count_rows(table):
        down = across = None  # pandas numbers what has no names
    elif numbered and not set(down or ()) & set(across) and not classes_named_by(across, down or [None]):
        down = None
    elif across == list(range(len(across))) and all(isinstance(name, str) for name in down or [0]):
        across = down if len(across) == count_rows(table) else across
    counts = _checked(np.column_stack(columns) if columns else np.zeros((0, 0)))
    # Totals in the margins, as `pandas.crosstab(margins=True)` gives, are no class.
    if across and _is_total(across[-1]) and np.array_equal(counts[:, -1], counts[:, :-1].sum(axis=1)):
        counts, across = counts[:, :-1], across[:-1]
    if down and _is_total(down[-1]) and np.array_equal(counts[-1], counts[:-1].sum(axis=0)):
        counts, down = counts[:-1], down[:-1]
    return counts, _names(down, "rows"), _names(across, "columns")


def _is_total(name: Label) -> bool:
    return str(name).strip().casefold() in _TOTALS


def _names(names: list[Label] | None, side: str) -> list[Label] | None:
    if names is not None and (len(set(names)) < len(names) or any(n is None or n != n for n in names)):
        raise ValueError(
            f"table's {side} must name each class once, with no missing value: {listing(names)}."
        )
    return None if names is None else read_declared(names)


def _checked(cells: Array) -> Array:
    if not cells.size:
        raise ValueError("table is empty. It needs a row and a column for each class.")
    counts = as_numbers(read_column(cells.ravel(), "table"), "table").astype(float).reshape(cells.shape)
    bad = np.argwhere(~np.isfinite(counts) | (counts < 0) | (np.floor(counts) != counts))
    if len(bad):
        row, column = bad[0]
        raise ValueError(
            f"table must hold counts, which are whole and not negative, but row {row}, column {column} is "
            f"{counts[row, column]:g}. Write 0 in an empty cell, and multiply shares by their number of rows."
        )
    if not counts.any():
        raise ValueError("table holds only zeros: there are no rows to evaluate.")
    return counts


def _line_up(
    counts: Array, down: list[Label], across: list[Label], declared: list[Label] | None
) -> tuple[Array, list[Label]]:
    """A square table with rows and columns in one order. A class that one side lacks gets zeros there."""
    down, across = _same_names(down, across, declared)
    names = declared or (across if set(down) < set(across) else list(dict.fromkeys(down + across)))
    check_class_count(len(names), "table")
    position = {name: index for index, name in enumerate(names)}
    if stray := [name for name in dict.fromkeys(down + across) if name not in position]:
        raise ValueError(f"table names {listing(stray)}, which classes= doesn't list: {listing(names)}.")
    square = np.zeros((len(names), len(names)))
    square[np.ix_([position[name] for name in down], [position[name] for name in across])] = counts
    return square, names


def _same_names(
    down: list[Label], across: list[Label], declared: list[Label] | None
) -> tuple[list[Label], list[Label]]:
    """Both sides' names as classes, where they are such as "actual cat" and "predicted cat"."""
    if not set(down) & set(across):
        bare = [re.sub(r"^[^\W_]+[\W_]+", "", str(name)) for name in down]
        for known in filter(None, [declared, down, across, bare]):
            one, other = (s if set(s) <= set(known) else classes_named_by(s, known) for s in (down, across))
            if one and other:
                return one, other
        raise ValueError(
            f"table's rows are named {listing(down, 3)} and its columns {listing(across, 3)}, which don't "
            "match. Name both by class, or pass table.to_numpy() with classes=."
        )
    spellings = {str(name).strip().casefold(): name for name in down}
    for name in across:
        if (
            name not in down
            and (other := spellings.get(str(name).strip().casefold())) is not None
            and other not in across
        ):
            raise ValueError(f"table has a row {other!r} but a column {name!r}. Make the spelling uniform.")
    return down, across


def _side_of_truth(table: Any) -> str:
    """Rows, unless the table's own headings call its rows the predictions."""
    if not hasattr(table, "iloc"):
        return "rows"
    down, across = (
        "pred" in str(side.name).casefold() or all(str(name).casefold().startswith("pred") for name in side)
        for side in (table.index, table.columns)
    )
    return "columns" if down and not across else "rows"
