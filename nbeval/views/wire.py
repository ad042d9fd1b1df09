"""View data as JSON, and back. `js/src/wire.ts` is the other end.

Arrays travel as base64 inside the JSON, since Colab loses binary buffers on some paths.
"""

import math
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

import numpy as np

from nbeval.core.formulas import Formula
from nbeval.core.types import Array
from nbeval.views.chart import Mark

_SPECIAL = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


@dataclass(frozen=True)
class Shared:
    """Data that repeats itself. Each distinct mark, array or panel in it is sent once."""

    value: Any


def pack(value: Any, coarse: bool = False) -> Any:
    """Plain JSON data. A dataclass becomes an object with its class's name as `type`, less empty fields.

    Floats keep every bit, except in the arrays of a chart's marks, which need only place a pixel.
    """
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return value if math.isfinite(value) else {"$number": _SPECIAL[str(value)]}
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Formula):
        return {"formula": value.tree}
    if isinstance(value, np.ndarray):
        return (
            _pack_array(value, coarse) if value.ndim and value.dtype.kind in "biuf" else pack(value.tolist())
        )
    if isinstance(value, Shared):
        return _share(pack(value.value))
    if is_dataclass(value):
        coarse = isinstance(value, Mark)
        parts = ((each.name, getattr(value, each.name)) for each in fields(value))
        filled = {name: pack(part, coarse) for name, part in parts if part is not None and part is not False}
        return {"type": type(value).__name__.lower(), **filled}
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): pack(part, coarse) for key, part in value.items()}
    if isinstance(value, list | tuple | range):
        return [pack(part, coarse) for part in value]
    raise TypeError(f"A view can't hold {type(value).__name__}.")


def unpack(value: Any) -> Any:
    """What a browser sent, with the numbers that JSON lacks restored."""
    if isinstance(value, dict):
        return float(value["$number"]) if "$number" in value else {k: unpack(v) for k, v in value.items()}
    return [unpack(part) for part in value] if isinstance(value, list) else value


def _share(packed: Any) -> dict[str, Any]:
    """Every object goes into a list of parts, after those that it holds, and leaves `{"$": n}` behind."""
    parts: list[Any] = []
    places: dict[str, int] = {}

    def share(value: Any) -> Any:
        if isinstance(value, list):
            return [share(each) for each in value]
        if not isinstance(value, dict):
            return value
        is_tree = isinstance(value.get("formula"), list)  # which holds no objects, and is long to walk
        part = value if is_tree else {key: share(each) for key, each in value.items()}
        place = places.setdefault(repr(part), len(parts))
        if place == len(parts):
            parts.append(part)
        return {"$": place}

    return {"$parts": parts, "value": share(packed)}


def _pack_array(array: Array, coarse: bool) -> dict[str, Any]:
    code = "f4" if array.dtype.kind == "f" and (coarse or array.itemsize < 8) else "f8"
    if array.dtype.kind in "biu":
        low, high = int(array.min(initial=0)), int(array.max(initial=0))
        fits = (c for c in ("u1", "u2", "i4") if np.iinfo(c).min <= low and high <= np.iinfo(c).max)
        code = next(fits, "f8")
    packed = {"$array": code, "bytes": b64encode(array.astype(f"<{code}").tobytes()).decode()}
    return packed if array.ndim == 1 else {**packed, "width": array.shape[1]}
