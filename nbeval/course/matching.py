"""Whether a student's value is the expected one, in whatever form it comes."""

import math
from collections.abc import Mapping, Set
from numbers import Real
from typing import Any

import numpy as np

from nbeval.core.estimate import Estimate, Estimates

# An answer rounded to two decimals passes, unless that leaves little of it: 0.01 is no answer for 0.006.
_MOST_RELATIVE_ERROR = 0.06


def plain(value: Any) -> Any:
    """Arrays, series, tuples and estimates as Python's own lists and numbers.

    >>> plain({"a": (np.float64(0.5), np.arange(2))})
    {'a': [0.5, [0, 1]]}
    """
    if isinstance(value, Estimate | Estimates):
        return value.value
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(each) for each in value]
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    return value


def blank(value: Any) -> bool:
    """Whether a plain value is, or still holds, the `...` that an exercise starts with."""
    if isinstance(value, dict | list | set):
        return any(map(blank, value.values() if isinstance(value, dict) else value))
    return value is ... or value is None


def same(given: Any, wanted: Any, tolerance: float) -> bool:
    """Whether two plain values agree. Where a set is wanted, order is free.

    >>> same([0.67, " Ill"], [2 / 3, "ill"], 0.005), same([2, 1], {1, 2}, 0), same("1", 1, 0)
    (True, True, False)
    """
    if isinstance(wanted, str):
        return isinstance(given, str) and given.strip().casefold() == wanted.casefold()
    if isinstance(wanted, Real):
        if not isinstance(given, Real):
            return False
        room = min(tolerance, _MOST_RELATIVE_ERROR * abs(float(wanted))) + 1e-9
        return math.isclose(given, wanted, abs_tol=room) or (math.isnan(given) and math.isnan(wanted))
    if isinstance(wanted, Set):
        return isinstance(given, list | Set) and same(
            sorted(map(plain, given), key=_order), sorted(map(plain, wanted), key=_order), tolerance
        )
    if isinstance(wanted, dict):
        keys = isinstance(given, dict) and given.keys() == wanted.keys()
        return keys and all(same(given[key], wanted[key], tolerance) for key in wanted)
    if isinstance(wanted, list):
        size = isinstance(given, list) and len(given) == len(wanted)
        return size and all(same(*pair, tolerance) for pair in zip(given, wanted, strict=True))
    return bool(given == wanted)


def _order(value: Any) -> tuple[float, str]:
    return (float(value), "") if isinstance(value, Real) else (0, str(value).strip().casefold())


def slip(given: Any, wanted: Any, tolerance: float) -> str:
    """What is wrong with the form of an answer, if anything is."""
    if isinstance(wanted, bool):
        return "" if isinstance(given, bool) else "The answer is `True` or `False`."
    if isinstance(wanted, Real):
        if not isinstance(given, Real):
            return f"The answer is one number, not a `{type(given).__name__}`."
        if 0 < float(wanted) <= 1 and same(float(given) / 100, wanted, tolerance):
            return "That is a percentage. Give it as a share between 0 and 1."
        if isinstance(wanted, float) and given != 0 and abs(float(given) - wanted) < 4 * tolerance:
            return "That is close. If you rounded, keep more decimals, or let Python do the arithmetic."
    if isinstance(wanted, str) and not isinstance(given, str):
        return "The answer is a word, in quotes."
    if isinstance(wanted, list | Set) and not isinstance(given, list | Set):
        return "The answer is a list of values."
    return ""
