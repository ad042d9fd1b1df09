"""What every measure can do."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial

import numpy as np

from nbeval.core.bootstrap import Draws, Resampler
from nbeval.core.estimate import Estimate, Limits
from nbeval.core.formulas import divide
from nbeval.core.intervals import check_level
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import listing


@dataclass(frozen=True, eq=False, kw_only=True)
class Measure(ABC):
    """A way to score predictions. It knows its direction and range, and why it can be undefined."""

    name: str
    title: str
    higher_is_better: bool = True
    bounds: tuple[float, float] = (0.0, 1.0)
    average: str | None = None
    """How classes are combined. None means the positive class of two, and the macro average of more."""

    @abstractmethod
    def value(self, rows: Predictions) -> float:
        """The value, or nan where it is undefined."""

    @abstractmethod
    def reason(self, rows: Predictions) -> str:
        """Why the value is undefined."""

    @abstractmethod
    def draws(self, rows: Predictions, resampler: Resampler) -> Draws:
        """The value in each resample."""

    @property
    def graded(self) -> bool:
        """Whether a row can count as more or less wrong, as against just right or wrong."""
        return False

    def note(self, rows: Predictions) -> str | None:
        """What a reader should know about the value."""
        return None

    def formula_methods(self, rows: Predictions) -> tuple[str, ...]:
        """The intervals that this measure has besides the bootstrap, with the default first."""
        return ()

    def formula_limits(self, rows: Predictions, value: float, level: float, method: str) -> Limits:
        raise NotImplementedError

    def averages(self, rows: Predictions) -> bool:
        return self.average is not None or not rows.binary

    def estimate(self, rows: Predictions, level: float = 0.95, method: str | None = None) -> Estimate:
        """The value now, and its interval when that is asked for."""
        check_level(level)
        formulas = self.formula_methods(rows)
        if method is None:
            # The formulas take rows to be independent, which rows of one group are not.
            method = formulas[0] if formulas and rows.groups is None else "bootstrap"
        elif method not in (*formulas, "bootstrap"):
            raise ValueError(
                f"method={method!r} doesn't fit {self.name} here. Use {listing([*formulas, 'bootstrap'])}."
            )
        value = self.value(rows)
        if math.isnan(value):
            return Estimate(self.name, value, method=method, level=level, reason=self.reason(rows))

        def limits() -> Limits:
            if method == "bootstrap":
                return Resampler(rows).limits(partial(self.draws, rows), value, level)
            return self.formula_limits(rows, value, level, method)

        return Estimate(self.name, value, limits, method, level, note=self.note(rows))


def average_classes(values: Array, support: Array, average: str | None) -> Array:
    """The macro or weighted mean along the last axis. Classes with no true rows are left out."""
    weights = support if average == "weighted" else support > 0
    return divide((np.where(support > 0, values, 0) * weights).sum(axis=-1), weights.sum(axis=-1))


def spare_rows(rows: Predictions, resampler: Resampler) -> Array:
    """The weight that is added to each class for or against the model: resamples x classes."""
    size = len(rows.classes)
    # Less than half a row each for many classes, since a mean over classes varies less than each does.
    share = min(1, (2 / size) ** 0.5)
    return resampler.half_rows(size) * resampler.grain * share * (rows.by_class.positives > 0)


def absent_classes_note(rows: Predictions) -> str | None:
    absent = [rows.classes[index] for index in np.flatnonzero(rows.by_class.positives == 0)]
    return f"left out of the average for having no true rows: {listing(absent)}" if absent else None
