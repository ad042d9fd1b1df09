"""The result for one test set."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from nbeval.core.classes import find_class
from nbeval.core.counts import Counts
from nbeval.core.estimate import Estimate
from nbeval.core.measures import MeasureLike, find_measure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array, Label
from nbeval.results.base import Result
from nbeval.views.card import Card

if TYPE_CHECKING:
    import pandas as pd


class Report(Result):
    """How good some predictions are on one test set. `nbeval.evaluate` makes one.

    Two classes open as the threshold explorer and more as a matrix: as with `pathlib.Path`, making a Report
    gives the subclass that fits.
    """

    def __new__(cls, rows: Predictions | None = None, *_: Any, **__: Any) -> "Report":
        return super().__new__(cls)

    def __init__(self, rows: Predictions, data: Any = None, notes: Sequence[str] = (), **state: Any) -> None:
        self._rows, self._data, self._notes = rows, data, tuple(notes)
        super().__init__(selection=None, **state)

    @property
    def threshold(self) -> float | None:
        return self._rows.threshold

    @property
    def counts(self) -> Counts:
        return self._rows.counts

    @property
    def matrix(self) -> Array:
        return self._rows.matrix.copy()

    @property
    def classes(self) -> list[Label]:
        return list(self._rows.classes)

    def at(self, threshold: float) -> "Report":
        return Report(self._rows.at(threshold), self._data, self._notes)

    def one_vs_rest(self, label: Label) -> "Report":
        target = find_class(self._rows.classes, label, "label")
        return Report(self._rows.one_vs_rest(target), self._data, self._notes)

    def metric(
        self,
        which: MeasureLike,
        *,
        average: str | None = None,
        level: float = 0.95,
        method: str | None = None,
        **parameters: Any,
    ) -> Estimate:
        return find_measure(which, average, **parameters).estimate(self._rows, level, method)

    def __getitem__(self, which: MeasureLike) -> Estimate:
        return self.metric(which)

    def _card(self) -> Card:
        raise NotImplementedError

    def to_frame(self) -> "pd.DataFrame":
        raise NotImplementedError
