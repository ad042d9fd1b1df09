"""A column as codes for its distinct values, and quick ways to get there from numbers, text and objects."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from itertools import count
from typing import Any

import numpy as np

from nbeval.core.sorting import sort_with_order
from nbeval.core.types import Array, Label

SAMPLE = 4096
"""Enough rows to meet a column's common values, and few enough to go through one by one."""
_BLOCK = 2**14  # rows whose working arrays stay in the processor's cache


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

    def positions_in(self, values: Sequence[Label]) -> Array:
        """The column as positions in another list that has all of its values."""
        if values == self.values:
            return self.codes
        position = {value: index for index, value in enumerate(values)}
        return self.recode([position[value] for value in self.values])

    def keep_values(self, keep: list[bool]) -> "Coded":
        """The column with the other values made missing."""
        if all(keep):
            return self
        codes = self.recode(np.where(keep, np.cumsum(keep) - 1, -1).tolist())
        values = [value for value, kept in zip(self.values, keep, strict=True) if kept]
        return Coded(codes, values, self.ordered, bool(codes.min(initial=0) >= 0))

    def without_unused(self) -> "Coded":
        return self.keep_values(_used(self.codes, len(self.values)).tolist())

    def in_sorted_order(self) -> "Coded":
        """The column with codes that don't depend on the order of its rows or on the library it came from."""
        try:
            values = sorted(self.values)
        except TypeError:
            values = sorted(self.values, key=repr)
        return Coded(self.positions_in(values), values, complete=self.complete)


def code_numbers(numbers: Array) -> Coded:
    """Whole floats become ints, and nan is missing."""
    if numbers.dtype.kind == "b":
        return Coded(numbers.astype(np.int8), [False, True]).without_unused()
    wide = np.dtype(f"{numbers.dtype.kind}8")
    low, high = (numbers.min().item(), numbers.max().item()) if len(numbers) else (0, np.inf)
    easy = high - low <= SAMPLE or len(numbers) <= 4 * _BLOCK  # the range is nan if a value is missing
    if not easy and (guessed := _code_by_guessing(numbers.astype(wide, copy=False))):
        return guessed
    if high - low <= max(SAMPLE, len(numbers)) and low % 1 == 0:
        shifted = numbers if low == 0 else np.subtract(numbers, low, dtype=wide)
        codes: Array = shifted.astype(code_type(int(high - low) + 1))
        if numbers.dtype.kind != "f" or np.array_equal(codes, shifted):
            return _code_offsets(codes, int(low), int(high))
    if wide.kind == "i" and len(numbers):
        return _code_by_sorting(numbers.astype(wide, copy=False))
    distinct, codes = np.unique(numbers, return_inverse=True)
    return from_codes(codes, distinct.tolist())


def code_text(text: Array) -> Coded:
    guessed = _code_by_guessing(text) if text.dtype.kind == "U" else None
    return code_objects(text.tolist()) if guessed is None else guessed


def code_objects(objects: Sequence[Any]) -> Coded:
    """Raises TypeError if one of them is a list, or anything else that can't be hashed."""
    table: dict[Any, int] = defaultdict(count().__next__)
    return from_codes(np.fromiter(map(table.__getitem__, objects), np.int32, len(objects)), list(table))


def from_codes(codes: Array, values: list[Any], ordered: bool = False) -> Coded:
    """Another library's codes, copied, with values as plain Python and every kind of missing value as -1."""
    coded = Coded(codes.astype(code_type(len(values))), values, ordered, bool(codes.min(initial=0) >= 0))
    if set(map(type, values)) <= {str, int, bool}:
        return coded
    coded.values = [plain(value) for value in values]
    return coded.keep_values([value is not None for value in coded.values])


def plain(value: Any) -> Label:
    """A value as plain Python, and None for every kind of missing value."""
    if getattr(value, "shape", None) == ():
        value = value.item()
    if isinstance(value, float | Decimal):
        return None if value != value else int(value) if float(value).is_integer() else float(value)
    if isinstance(value, Enum):
        return value.value if isinstance(value, int | str) else value.name
    if isinstance(value, bytes):
        return value.decode()
    return None if type(value).__name__ in ("NAType", "NaTType") else value


def code_type(size: int) -> type:
    return np.int8 if size <= 127 else np.int16 if size <= 32_767 else np.int32


def _used(codes: Array, size: int) -> Array:
    """Which codes occur. The first rows mostly show that all do."""
    used = np.zeros(size + 1, dtype=bool)  # the last place takes the missing values
    for start in range(0, len(codes), _BLOCK):
        used[codes[start : start + _BLOCK].astype(np.intp)] = True
        if used[:-1].all():
            break
    return used[:-1]


def _code_offsets(offsets: Array, low: int, high: int) -> Coded:
    """Whole numbers from their distances to the lowest, with no sort."""
    if high - low < 2 or (used := _used(offsets, high - low + 1)).all():
        return Coded(offsets, list(range(low, high + 1)))
    values = [low + offset for offset in np.flatnonzero(used).tolist()]
    return Coded((np.cumsum(used) - 1).astype(code_type(len(values))).take(offsets), values)


def _code_by_sorting(integers: Array) -> Coded:
    """As `np.unique` does it, but with the quicker sort, for millions of IDs of groups."""
    ranked, order = sort_with_order(integers)
    first = np.concatenate([[True], ranked[1:] != ranked[:-1]])
    values = ranked.compress(first).tolist()
    codes: Array = np.empty(len(order), dtype=code_type(len(values)))
    codes[order] = np.cumsum(first, dtype=codes.dtype) - 1
    return Coded(codes, values)


def _code_by_guessing(column: Array) -> Coded | None:
    """Guess each row's value from a hash of its bytes and check the guess, which beats sorting the column.

    None for a column that is too short or too varied for that to pay.
    """
    if len(column) <= SAMPLE:
        return None
    picked = column[:: max(16, len(column) // SAMPLE)]
    sample = dict.fromkeys(picked.tolist())
    # Each nan is a key of its own, and one stands for them all.
    gaps = [value for value in sample if value != value][:1]
    common = np.array([value for value in sample if value == value] + gaps, dtype=column.dtype)
    if len(common) > len(picked) // 2:
        return None
    known = _words(common)
    mixer = np.random.default_rng(0).integers(2**32, size=known.shape[1], dtype=np.uint32) | 1
    slots = np.zeros(2**16, dtype=np.int32)
    slots[known @ mixer >> 16] = np.arange(len(common))
    table = {value: code for code, value in enumerate(common.tolist())}
    codes = np.empty(len(column), dtype=np.int32)
    for start in range(0, len(column), _BLOCK):
        block = column[start : start + _BLOCK]
        words = _words(block)
        guesses = slots.take(words @ mixer >> 16)
        wrong = np.unique(np.flatnonzero(known.take(guesses, axis=0) != words) // len(mixer))
        guesses[wrong] = [table.setdefault(value, len(table)) for value in block[wrong].tolist()]
        codes[start : start + _BLOCK] = guesses
    return from_codes(codes, list(table))


def _words(column: Array) -> Array:
    return np.ascontiguousarray(column).view(np.uint32).reshape(len(column), -1)
