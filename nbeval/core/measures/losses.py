"""Measures that are the mean of a number that each row gets from its scores."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Integral

import numpy as np

from nbeval.core.bootstrap import Draws, Resampler
from nbeval.core.estimate import Limits
from nbeval.core.intervals import proportion_limits
from nbeval.core.measures.base import Measure
from nbeval.core.measures.ranking import NEEDS_SCORES
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import plural

_EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True, eq=False, kw_only=True)
class MeanMeasure(Measure):
    per_row: Callable[[Predictions], Array]
    yes_or_no: bool = False
    """Whether each row gets 0 or 1, which makes the mean a proportion and needs no probabilities."""

    @property
    def graded(self) -> bool:
        return not self.yes_or_no

    def value(self, rows: Predictions) -> float:
        if rows.scores is None or not (self.yes_or_no or rows.probabilistic):
            return math.nan
        return float(np.average(self.per_row(rows), weights=rows.weights))

    def reason(self, rows: Predictions) -> str:
        if rows.scores is None:
            return NEEDS_SCORES
        rule = "lie outside [0, 1]" if rows.binary else "lie outside [0, 1] or don't add up to 1"
        return f"the scores are not probabilities: they {rule}"

    def note(self, rows: Predictions) -> str | None:
        certain = self.per_row is _surprise and int(np.count_nonzero(_chance_of_truth(rows) == 0))
        if not certain:
            return None
        return (
            f"the true class has probability 0 in {plural(certain, 'row')}, so the exact loss is infinite; "
            f"this value takes that as {_EPSILON:.0e}, as scikit-learn does"
        )

    def formula_methods(self, rows: Predictions) -> tuple[str, ...]:
        # Top-k accuracy tends to lie very near 1, where Wilson's interval covers too seldom.
        return ("clopper_pearson", "wilson") if self.yes_or_no else ()

    def formula_limits(self, rows: Predictions, value: float, level: float, method: str) -> Limits:
        hit, weights = self.per_row(rows), rows.weights
        misses, hits = np.bincount(hit, weights, 2)
        miss_squares, hit_squares = np.bincount(hit, None if weights is None else weights**2, 2)
        return proportion_limits(hits, misses, hit_squares, miss_squares, level, method)

    def worst(self, rows: Predictions) -> float:
        """What a row gets that is as wrong as a test set of this size could well hide."""
        if self.per_row is _surprise:
            return math.log(len(rows) * len(rows.classes))
        return 0 if self.yes_or_no else 1 if rows.binary else 2

    def draws(self, rows: Predictions, resampler: Resampler) -> Draws:
        total, weight = resampler.totals(0, 1, self.per_row(rows))[:, 0], resampler.totals(0, 1)[:, 0]
        spare = resampler.half_rows(1)[:, 0] * resampler.grain.mean()
        best = self.bounds[1] if self.higher_is_better else self.bounds[0]
        return Draws(
            total / weight, *((total + spare * x) / (weight + spare) for x in (self.worst(rows), best))
        )


def _chance_of_truth(rows: Predictions) -> Array:
    """A new array, which the caller may overwrite."""
    assert rows.scores is not None
    if rows.binary:
        chance = np.subtract(rows.truth != rows.scored, rows.scores, dtype=np.float64)
        return np.abs(chance, out=chance)
    return rows.scores[np.arange(len(rows)), rows.truth].astype(np.float64)


def _squared_error(rows: Predictions) -> Array:
    chance = _chance_of_truth(rows)
    if rows.binary:
        chance -= 1
        return np.square(chance, out=chance)
    return np.einsum("ij,ij->i", rows.scores, rows.scores, dtype=np.float64) - 2 * chance + 1  # type: ignore[arg-type]


def _surprise(rows: Predictions) -> Array:
    chance = _chance_of_truth(rows)
    np.log(np.clip(chance, _EPSILON, 1 - _EPSILON, out=chance), out=chance)
    return np.negative(chance, out=chance)


def _among_the_top(k: int, rows: Predictions) -> Array:
    assert rows.scores is not None
    if rows.binary:
        return (rows.decisions == rows.truth) | (k > 1)
    own = rows.scores[np.arange(len(rows)), rows.truth][:, None]
    # Of tied classes the later one ranks higher, as in scikit-learn.
    later = np.arange(len(rows.classes)) > rows.truth[:, None]
    return ((rows.scores > own) | ((rows.scores == own) & later)).sum(axis=1) < k


BRIER = MeanMeasure(name="brier", title="Brier score", higher_is_better=False, per_row=_squared_error)
LOG_LOSS = MeanMeasure(
    name="log_loss", title="Log loss", higher_is_better=False, bounds=(0.0, math.inf), per_row=_surprise
)


def top_k_accuracy(k: int) -> MeanMeasure:
    """The share of rows whose true class is among the `k` with the highest scores."""
    if not isinstance(k, Integral) or k < 1:
        raise ValueError(f"k must be a whole number of at least 1, not {k!r}.")
    return MeanMeasure(
        name=f"top_{k}_accuracy",
        title=f"Top-{k} accuracy",
        per_row=partial(_among_the_top, k),
        yes_or_no=True,
    )
