"""Whatever users hand in as a column or a matrix, as numpy: numbers, or codes for distinct values."""

import sys
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any

import numpy as np

from nbeval.core.types import Array, Label

_SAMPLE = 4096


@dataclass(slots=True)
class Coded:
    """A column as positions in a list of its distinct values. A missing value has the code -1."""

    codes: Array
    values: list[Label]
    ordered: bool = False
    """Whether the order of `values` is the user's own, from a categorical."""
    complete: bool = True
    """Whether no value is missing."""

    def __len__(self) -> int:
        return len(self.codes)

    def recode(self, table: list[int]) -> Array:
        """The column with `values[i]` replaced by `table[i]`."""
        if table == list(range(len(table))):
            return self.codes
        return np.array([*table, -1], dtype=code_type(max(table) + 1)).take(self.codes)

    def keep_values(self, keep: list[bool]) -> "Coded":
        """The column with the other values made missing."""
        if all(keep):
            return self
        codes = self.recode(np.where(keep, np.cumsum(keep) - 1, -1).tolist())
        values = [value for value, kept in zip(self.values, keep, strict=True) if kept]
        return Coded(codes, values, self.ordered, bool(codes.min(initial=0) >= 0))

    def without_unused(self) -> "Coded":
        for codes in self.codes[:_SAMPLE], self.codes:
            used = np.bincount(codes.astype(np.intp) + 1, minlength=len(self.values) + 1)[1:] > 0
            if used.all():
                return self
        return self.keep_values(used.tolist())


Column = Array | Coded


def code_type(size: int) -> type:
    return np.int8 if size <= 127 else np.int16 if size <= 32_767 else np.int32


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
    if values.dtype.kind in "US":
        return _code_text(values.astype(str, copy=False))
    return _code_objects(values.tolist(), name)


def as_coded(column: Column) -> Coded:
    """A 1-D column as codes. Whole floats become ints."""
    if isinstance(column, Coded):
        return column
    if column.dtype.kind == "b":
        return Coded(column.astype(np.int8), [False, True]).without_unused()
    low, high = column.min().item(), column.max().item()
    if high - low <= _SAMPLE and low % 1 == 0:
        codes: Array = (column if low == 0 else np.subtract(column, low, dtype=_wide(column))).astype(
            code_type(high - low + 1)
        )
        if column.dtype.kind != "f" or np.array_equal(codes + np.float64(low), column):
            coded = Coded(codes, list(range(int(low), int(high) + 1)))
            return coded if high - low < 2 else coded.without_unused()
    distinct, codes = np.unique(column, return_inverse=True)
    return _tidy(codes, distinct.tolist())


def as_numbers(column: Column, name: str) -> Array:
    """A column or matrix as floats, with nan where a value is missing. float32 stays as it is."""
    if isinstance(column, Coded):
        text = [isinstance(value, str) for value in column.values]
        if any(text):
            row = int(np.argmax(np.array([*text, False])[column.codes]))
            raise TypeError(
                f"{name} holds text where numbers are needed: {column.values[column.codes[row]]!r} at "
                f"position {row}. Convert it to numbers first, minding decimal commas and percent signs."
            )
        try:
            return np.array([*column.values, np.nan], dtype=np.float64)[column.codes]
        except TypeError:
            raise TypeError(f"{name} must hold numbers, but holds {column.values[0]!r}.") from None
    if column.dtype.kind not in "biuf":
        return as_numbers(read_column(column.ravel(), name), name).reshape(column.shape)
    return column if column.dtype in (np.float32, np.float64) else column.astype(np.float64)


def column_names(values: Any) -> list[Label] | None:
    """The names of a frame's columns, or None for anything else."""
    names = getattr(values, "column_names", None) or getattr(values, "columns", None)
    return None if names is None else list(names)


def count_rows(table: Any) -> int:
    return int(table.shape[0]) if hasattr(table, "shape") else len(table)


def check_same_rows(**arguments: Any) -> None:
    """Refuse pandas objects that hold the same rows in different orders."""
    pandas = sys.modules.get("pandas")
    if pandas is None:
        return
    indexes = [(k, v.index) for k, v in arguments.items() if isinstance(v, pandas.Series | pandas.DataFrame)]
    for position, (name, index) in enumerate(indexes):
        for first, reference in indexes[:position]:
            if len(index) != len(reference) or index.equals(reference):
                continue
            if index.isin(reference).all() and reference.isin(index).all():
                raise ValueError(
                    f"{first} and {name} have the same index in a different order, so pairing them by "
                    f"position would mix up rows. Pass {name}.loc[{first}.index] to pair them by index, "
                    f"or {name}.to_numpy() if the positions are right."
                )


def _wide(column: Array) -> type:
    return np.float64 if column.dtype.kind == "f" else np.uint64 if column.dtype.kind == "u" else np.int64


def _unwrap(values: Any, name: str) -> Column:
    library = type(values).__module__.partition(".")[0]
    if values is None or isinstance(values, str | bytes | Mapping | Set):
        raise TypeError(f"{name} must be a list, array or column, not {type(values).__name__}.")
    if hasattr(values, "toarray"):
        raise TypeError(f"{name} is a sparse matrix, as multilabel targets are. Pass one class for each row.")
    if library in ("pandas", "polars", "pyarrow") and len(names := column_names(values) or []) == 1:
        values = values[names[0]]
    if library == "pandas" and values.ndim == 1:
        return _from_pandas(values, name)
    if library in ("polars", "pyarrow") and column_names(values) is None:
        return _from_arrow(values)
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.array(None), values.data.astype(object))
    if isinstance(values, Iterator):
        values = list(values)
    if isinstance(values, list | tuple) and values and isinstance(values[0], str):
        return _code_objects(values, name)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(_multilabel(name)) from None
    # numpy would turn the numbers and nans in a mixed list into text.
    mixed = array.dtype.kind == "U" and isinstance(values, list | tuple)
    return np.array(values, dtype=object) if mixed else array


def _from_pandas(values: Any, name: str) -> Column:
    import pandas as pd

    if isinstance(values.dtype, pd.CategoricalDtype):
        categorical = pd.Categorical(values)
        return _tidy(categorical.codes, categorical.categories.tolist(), ordered=True).without_unused()
    if values.dtype.kind in "biuf" and not pd.isna(values).any():
        return np.asarray(values, dtype=getattr(values.dtype, "numpy_dtype", None))
    if values.dtype.kind == "f":
        return values.to_numpy(dtype=getattr(values.dtype, "numpy_dtype", None), na_value=np.nan)
    try:
        codes, distinct = pd.factorize(values)
    except (TypeError, NotImplementedError):
        raise ValueError(_multilabel(name)) from None
    return _tidy(codes, distinct.tolist())


def _from_arrow(values: Any) -> Column:
    import narwhals as nw

    if hasattr(values, "buffers"):
        import pyarrow

        values = pyarrow.chunked_array([values])
    series = nw.from_native(values, series_only=True)
    if series.dtype.is_float() or (series.dtype.is_integer() and not series.null_count()):
        return series.to_numpy()
    # A polars Categorical lists its categories as it happened to meet them; an Enum's order is meant.
    ordered = series.dtype == nw.Enum or (series.dtype == nw.Categorical and hasattr(values, "chunks"))
    order = series.cat.get_categories().to_list() if ordered else None
    if ordered or series.dtype == nw.Categorical:
        series = series.cast(nw.String)
    distinct = order or series.drop_nulls().unique().to_list()
    if not distinct:
        return Coded(np.full(len(series), -1), [], complete=False)
    codes = series.replace_strict(distinct, list(range(len(distinct))), return_dtype=nw.Int32)
    return _tidy(codes.fill_null(-1).to_numpy(), distinct, ordered).without_unused()


def _code_objects(values: Any, name: str) -> Coded:
    try:
        table = {value: code for code, value in enumerate(dict.fromkeys(values))}
    except TypeError:
        raise ValueError(_multilabel(name)) from None
    return _tidy(np.fromiter(map(table.__getitem__, values), np.int32, len(values)), list(table))


def _code_text(text: Array) -> Coded:
    """Sorting strings is slow, so guess each one from a hash of its characters, then check the guess."""
    common = np.unique(text[:: len(text) // _SAMPLE + 1])
    if len(text) <= _SAMPLE or len(common) > _SAMPLE // 2:
        return _code_objects(text.tolist(), "")
    letters, known = (np.ascontiguousarray(a).view(np.uint32).reshape(len(a), -1) for a in (text, common))
    mixer = np.random.default_rng(0).integers(2**32, size=letters.shape[1], dtype=np.uint32)
    slots = np.zeros(2**16, dtype=np.int32)
    slots[known @ mixer >> 16] = np.arange(len(common))
    codes = slots.take(letters @ mixer >> 16)
    values = common.tolist()
    differs = known.take(codes, axis=0) != letters
    if differs.any():
        missed = np.flatnonzero(differs.any(axis=1))
        table = {value: code for code, value in enumerate(values)}
        codes[missed] = [table.setdefault(value, len(table)) for value in text[missed].tolist()]
        values = list(table)
    return _tidy(codes, values)


def _tidy(codes: Array, values: list[Any], ordered: bool = False) -> Coded:
    coded = Coded(codes.astype(code_type(len(values))), values, ordered, bool(codes.min(initial=0) >= 0))
    if set(map(type, values)) <= {str, int, bool}:
        return coded
    coded.values = [_plain(value) for value in values]
    return coded.keep_values([value is not None for value in coded.values])


def _plain(value: Any) -> Label:
    """A value as plain Python, and None for every kind of missing value."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return int(value) if value.is_integer() else None if value != value else value
    if isinstance(value, bytes):
        return value.decode()
    return None if type(value).__name__ in ("NAType", "NaTType") else value


def _multilabel(name: str) -> str:
    return (
        f"{name} holds a list in each row, as multilabel data does. nbeval takes one value for each row: "
        "evaluate each label on its own, or stack rows of scores into an n x K array."
    )
