"""Whatever users hand in as a column or a matrix, as numpy: numbers, or codes for distinct values."""

import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np

from nbeval.core.inputs.coded import (
    SAMPLE,
    Coded,
    code_numbers,
    code_objects,
    code_text,
    code_type,
    from_codes,
)
from nbeval.core.types import Array, Label

__all__ = [
    "Coded",
    "Column",
    "as_coded",
    "as_numbers",
    "check_same_rows",
    "code_type",
    "column_names",
    "count_rows",
    "has_fractions",
    "read_column",
    "some_rows",
]

Column = Array | Coded
_FRAME_LIBRARIES = ("pandas", "polars", "pyarrow")


def read_column(values: Any, name: str) -> Column:
    """Numbers as an array with nan where one is missing; anything else as codes. n x 1 becomes 1-D."""
    if type(values) is not np.ndarray:
        values = _unwrap(values, name)
        if isinstance(values, Coded):
            return values
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if not 1 <= values.ndim <= 2:
        raise ValueError(f"{name} must have one value for each row, but its shape is {values.shape}.")
    if values.dtype.kind == "c":
        raise TypeError(f"{name} holds complex numbers. Pass real numbers or labels.")
    if values.dtype.kind in "biuf" or values.ndim == 2:
        return values
    if values.dtype.kind in "Mm" and np.datetime_data(values.dtype)[0] == "ns":
        values = values.astype(f"{values.dtype.kind}8[us]")  # as Python objects, nanoseconds are plain ints
    return code_text(values) if values.dtype.kind in "US" else _from_objects(values.tolist(), name)


def as_coded(column: Column) -> Coded:
    """A 1-D column as codes. Whole floats become ints."""
    return column if isinstance(column, Coded) else code_numbers(column)


def as_numbers(column: Column, name: str) -> Array:
    """A column or matrix as floats, with nan where a value is missing. float32 stays as it is."""
    if isinstance(column, Coded):
        _check_numbers(column, name)
        return np.array([*column.values, np.nan], dtype=np.float64)[column.codes]
    if column.dtype.kind not in "biuf":
        return np.column_stack([as_numbers(read_column(part, name), name) for part in column.T])
    return column if column.dtype in (np.float32, np.float64) else column.astype(np.float64)


def has_fractions(column: Column) -> bool:
    """Whether some numbers are not whole, as scores are and classes aren't."""
    if isinstance(column, Coded):
        return float in map(type, column.values)
    if column.dtype.kind != "f":
        return False
    # Scores give themselves away in the first few rows, which saves a pass over the rest.
    return any(((np.floor(part) < part) | np.isinf(part)).any() for part in (column[:16], column))


def column_names(values: Any) -> list[Label] | None:
    """The names of a frame's columns, or None for anything else."""
    names = getattr(values, "column_names", None) or getattr(values, "columns", None)
    return None if names is None else list(names)


def count_rows(table: Any) -> int:
    return int(table.shape[0]) if hasattr(table, "shape") else len(table)


def some_rows(values: Any) -> Any:
    """An even sample of a long column. None where it would be no quicker to read than all of it."""
    sliceable = isinstance(values, list | tuple | np.ndarray) or _library(values) in _FRAME_LIBRARIES
    if not sliceable or not hasattr(values, "__len__") or getattr(values, "ndim", 1) == 0:
        return None
    step = len(values) // SAMPLE
    return getattr(values, "iloc", values)[::step] if step >= 50 else None


def check_same_rows(**arguments: Any) -> None:
    """Refuse pandas objects whose indexes show that their rows don't pair up by position."""
    pandas = sys.modules.get("pandas")
    if pandas is None:
        return
    indexes = [(k, v.index) for k, v in arguments.items() if isinstance(v, pandas.Series | pandas.DataFrame)]
    for position, (name, index) in enumerate(indexes):
        for first, reference in indexes[:position]:
            if fault := _index_fault(reference, index, pandas.RangeIndex(len(index))):
                raise ValueError(
                    f"{first} and {name} {fault}, so pairing them by position would mix up rows. "
                    f"Pass {name}.loc[{first}.index] to pair them by index, or {name}.to_numpy() if the "
                    "positions are right."
                )


def _index_fault(one: Any, other: Any, plain: Any) -> str | None:
    if len(one) != len(other) or one.nlevels != other.nlevels or one.equals(other):
        return None
    reordered = "have the same index in a different order"
    for numbered, labelled in (one, other), (other, one):
        if numbered.equals(plain):
            # A fresh 0, 1, 2, ... beside the index of a test split is the everyday case, and says nothing.
            return reordered if (plain.get_indexer(labelled) >= 0).all() and labelled.is_unique else None
    shared = one.isin(other)
    if shared.all() and other.isin(one).all():
        return reordered
    return "have indexes that share only some of their rows" if shared.any() else None


def _library(values: Any) -> str:
    return type(values).__module__.partition(".")[0]


def _unwrap(values: Any, name: str) -> Column:
    library = _library(values)
    if isinstance(values, str | bytes | Mapping | Set) or not (
        isinstance(values, Iterable) or hasattr(values, "__array__")
    ):
        hint = f" For a frame's column, pass frame[{values!r}]." if isinstance(values, str) else ""
        if hasattr(values, "predict"):
            hint = " For a fitted model, use nbeval.evaluate_model(model, X, y)."
        raise TypeError(f"{name} must be a list, array or column, not {type(values).__name__}.{hint}")
    if hasattr(values, "toarray"):
        raise TypeError(f"{name} is a sparse matrix, as multilabel targets are. Pass one class for each row.")
    if library in _FRAME_LIBRARIES:
        names = column_names(values)
        if names is None or len(names) == 1:
            read = {"pandas": _from_pandas, "polars": _from_polars, "pyarrow": _from_arrow}[library]
            return read(values if names is None else values[names[0]], name)
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.array(None), values.data.astype(object))
    if not isinstance(values, Sequence) and not hasattr(values, "__array__"):
        values = list(values)
    listed = isinstance(values, Sequence)
    if listed and len(values) and isinstance(values[0], str):
        return _from_objects(values, name)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(_multilabel(name)) from None
    # numpy would turn the numbers and nans in a mixed list into text.
    return np.array(values, dtype=object) if listed and array.dtype.kind == "U" else array


def _from_pandas(values: Any, name: str) -> Column:
    import pandas as pd

    if isinstance(values.dtype, pd.CategoricalDtype):
        categorical = pd.Categorical(values)
        return from_codes(categorical.codes, categorical.categories.tolist(), ordered=True).without_unused()
    if isinstance(values.dtype, np.dtype) and values.dtype.kind in "biuf":
        return np.asarray(values)
    if values.dtype.kind == "f":
        return values.to_numpy(dtype=getattr(values.dtype, "numpy_dtype", None), na_value=np.nan)
    if values.dtype == object and len(values) and isinstance(next(iter(values)), float):
        return _from_objects(values.tolist(), name)
    if values.dtype.kind in "biu" and not pd.isna(values).any():
        return np.asarray(values, dtype=getattr(values.dtype, "numpy_dtype", None))
    try:
        codes, distinct = pd.factorize(values)
    except (TypeError, NotImplementedError):
        raise ValueError(_multilabel(name)) from None
    return from_codes(codes, distinct.tolist()).without_unused()


def _from_polars(values: Any, name: str) -> Column:
    pl, dtype = sys.modules["polars"], values.dtype
    if dtype.is_float() or ((dtype.is_integer() or dtype == pl.Boolean) and not values.null_count()):
        return values.to_numpy()
    # A Categorical lists its categories as it happened to meet them; an Enum's order is meant.
    ordered = dtype == pl.Enum
    if len(values) > SAMPLE and dtype in (pl.String, pl.Categorical):
        values = values.cast(pl.Enum(values.unique().drop_nulls().cast(pl.String)))
    elif not ordered:
        return _from_objects(values.to_list(), name)
    codes = values.to_physical().cast(pl.Int32).fill_null(-1).to_numpy()
    return from_codes(codes, values.dtype.categories.to_list(), ordered).without_unused()


def _from_arrow(values: Any, name: str) -> Column:
    import pyarrow as pa

    values = values.combine_chunks() if isinstance(values, pa.ChunkedArray) else values
    whole = pa.types.is_integer(values.type) or pa.types.is_boolean(values.type)
    if pa.types.is_floating(values.type) or (whole and not values.null_count):
        return values.to_numpy(zero_copy_only=False)
    if pa.types.is_nested(values.type):
        raise ValueError(_multilabel(name))
    values = values.dictionary_encode()
    codes = values.indices.cast(pa.int32()).fill_null(-1).to_numpy()
    return from_codes(codes, values.dictionary.to_pylist(), values.type.ordered).without_unused()


def _from_objects(values: Sequence[Any], name: str) -> Column:
    if values and isinstance(values[0], float) and set(map(type, values)) <= {float, np.float64, type(None)}:
        return np.array(values, dtype=np.float64)
    try:
        return code_objects(values)
    except TypeError:
        raise ValueError(_multilabel(name)) from None


def _check_numbers(column: Coded, name: str) -> None:
    others = [not isinstance(value, int | float) for value in column.values]
    if not any(others):
        return
    # One stray word turns a whole column of a CSV file into text, and that word is the one to show.
    words = [not _reads_as_number(value) for value in column.values]
    row = int(np.argmax(np.array([*(words if any(words) else others), False])[column.codes]))
    value = column.values[column.codes[row]]
    if not isinstance(value, str):
        raise TypeError(f"{name} must hold numbers, but holds {value!r} at position {row}.")
    raise TypeError(
        f"{name} holds text where numbers are needed: {value!r} at position {row}. Convert it to numbers "
        "first, minding decimal commas, percent signs and words for missing values."
    )


def _reads_as_number(value: Any) -> bool:
    try:
        float(value)
    except (TypeError, ValueError):
        return False
    return True


def _multilabel(name: str) -> str:
    return (
        f"{name} holds a list in each row, as multilabel data does. nbeval takes one value for each row: "
        "evaluate each label on its own, or stack rows of scores into an n x K array."
    )
