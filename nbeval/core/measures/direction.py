"""Which way a user's measure points. Were a cost taken for a merit, the worst model would win."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol, TypeVar

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.measures.base import Measure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Label

# Each pair has the same margins and no empty cell, so that only being right tells them apart.
GOOD_COUNTS = Counts(tp=45.0, fp=5.0, fn=5.0, tn=45.0)
BAD_COUNTS = Counts(tp=20.0, fp=30.0, fn=30.0, tn=20.0)
_M = TypeVar("_M", bound=Measure)


class HasClasses(Protocol):
    @property
    def classes(self) -> tuple[Label, ...]: ...

    @property
    def positive(self) -> int | None: ...


def pointed(measure: _M, value: Callable[[Any], Any], good: Any, bad: Any) -> _M:
    """The measure, pointing from its value on bad predictions to that on good ones, if they differ."""
    try:
        with warnings.catch_warnings(action="ignore"):
            gain = float(value(good)) - float(value(bad))
    except Exception:  # a user's function may raise anything on rows that aren't theirs
        return measure
    return replace(measure, higher_is_better=gain > 0) if abs(gain) > 1e-12 else measure


def good_and_bad(like: HasClasses, scored: bool) -> list[Predictions]:
    """Predictions of these classes that are right four times in five, and two times in five."""
    size, pair = len(like.classes), []
    truth, turn = np.divmod(np.arange(5 * size), 5)
    for right in 4, 2:
        labels = np.where(turn < right, truth, (truth + 1) % size)
        scores = np.where(labels[:, None] == np.arange(size), 0.8, 0.2 / (size - 1)) if scored else None
        rows = Predictions(like.classes, truth, labels, scores)
        if size == 2:
            side = like.positive
            own = None if scores is None else scores[:, side]
            rows = replace(rows, scores=own, scored=side if scored else None, positive=side)
        pair.append(rows if like.positive is None else rows.one_vs_rest(like.positive))
    return pair
