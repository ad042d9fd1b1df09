"""A page of the user's rows, as text. `js/src/panels/RowsDrawer.tsx` shows it."""

from collections.abc import Sequence
from datetime import datetime
from numbers import Real
from typing import Any, Literal, NamedTuple

import numpy as np

from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import UNDEFINED, number, shorten

MOST_COLUMNS = 40
_MOST_LETTERS, _MOST_IN_A_NAME, _PROSE = 600, 40, 40


class Field(NamedTuple):
    """One column. Numbers are set to the right, and only prose wraps."""

    name: str
    kind: Literal["number", "word", "prose"]
    texts: list[str]


class Page(NamedTuple):
    total: int
    page: int
    pages: int
    start: int
    fields: list[Field]
    """Each row's index, true class and predicted class, then any scores, and then the user's columns."""
    images: list[str] | None
    hint: str


def outcome_fields(rows: Predictions, shown: Array, index: Sequence[Any]) -> list[Field]:
    """Which rows these are, and what the model made of them."""
    truth, decided = rows.truth[shown], rows.decisions[shown]
    fields = [Field("Row", "word", [_name(each) for each in index])]
    for name, codes in ("Actual", truth), ("Predicted", decided):
        fields.append(Field(name, "word", [_name(rows.classes[code]) for code in codes]))
    numbers = {}
    if rows.scores is not None and rows.scored is not None:
        numbers[f"Score for {_name(rows.classes[rows.scored])}"] = rows.scores[shown]
    elif rows.scores is not None:
        numbers["Score for predicted"] = rows.scores[shown, decided]
        if (truth != decided).any():
            numbers["Score for actual"] = rows.scores[shown, truth]
    if rows.weights is not None:
        numbers["Weight"] = rows.weights[shown]
    return fields + [
        Field(name, "number", list(map(_score, each.tolist()))) for name, each in numbers.items()
    ]


def field_of(name: Any, values: Sequence[Any]) -> Field:
    texts = [_text(value) for value in values]
    if all(isinstance(value, Real) or text == UNDEFINED for value, text in zip(values, texts, strict=True)):
        return Field(_name(name), "number", texts)
    return Field(_name(name), "prose" if max(map(len, texts)) > _PROSE else "word", texts)


def _score(value: float) -> str:
    """Short, even for the probabilities within a hair of 0 or 1 that confident mistakes have."""
    if 0 < abs(value) < 0.0001:
        return f"{value:.0e}"
    return ">0.9999" if 0.9999 < value < 1 else number(value)


def _name(value: Any) -> str:
    return shorten(str(value), _MOST_IN_A_NAME)


def _text(value: Any) -> str:
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return UNDEFINED
    if isinstance(value, float | np.floating):
        if value != value:
            return UNDEFINED
        # Large numbers are often amounts or IDs, whose last digits matter.
        return f"{value:.2f}".removesuffix(".00") if 1000 <= abs(float(value)) < 1e16 else f"{value:.6g}"
    text = str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)
    return text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS]}…"
