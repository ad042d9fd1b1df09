"""The seeded bootstrap behind every interval that has no formula.

A resample gives each unit (a row, or a whole group) a random weight, as in Rubin's Bayesian bootstrap, so no
resample loses a rare class. Built-in measures depend on the rows only through totals in a few cells, and so
the cost is one pass over the rows, however many resamples there are.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, lru_cache
from statistics import NormalDist
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from nbeval.core.estimate import NO_LIMITS, Limits
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array

RESAMPLES = 1000
# Past this many units, they are dealt at random into this many pools. Pools are independent too, and the
# noise that this adds to an interval's width (about 1.5%) is half that of taking only 1,000 resamples.
_POOLS = 2048
_KNOWN: WeakKeyDictionary[Predictions, dict[Hashable, Any]] = WeakKeyDictionary()
Kept = TypeVar("Kept")


class Draws(NamedTuple):
    """A measure's value in each resample: as drawn, and with half a row added against and for the model.

    A small sample often lacks an outcome that does occur. The added half rows stand in for it, so that a
    perfect score on 20 rows gets an interval that has width.
    """

    plain: Array
    worse: Array
    better: Array


@lru_cache(maxsize=1)
def _multipliers(resamples: int, pools: int) -> Array:
    """Drawing these takes longer than using them, and every measure and model of a test set shares them."""
    return np.random.default_rng([0, 2]).standard_exponential((resamples, pools))


class Resampler:
    """The resamples of one test set. With `paired`, every model on these rows meets the same ones."""

    def __init__(self, rows: Predictions, paired: bool = False, resamples: int = RESAMPLES) -> None:
        self.rows, self.resamples = rows, resamples
        self.by_cell = not (paired or rows.weighted or rows.groups is not None)
        """Whether rows within a cell are interchangeable, so that `cells` can stand in for `totals`."""

    def _random(self, stream: int) -> np.random.Generator:
        return np.random.default_rng([0, stream])

    def remember(self, rows: Predictions, key: Hashable, make: Callable[[], Kept]) -> Kept:
        """What these resamples give for some rows, worked out once however many measures ask."""
        if type(self) is not Resampler:  # a subclass has other resamples
            return make()
        known, key = _KNOWN.setdefault(rows, {}), (key, self.resamples, self.by_cell)
        if key not in known:
            known[key] = make()
        return known[key]

    @property
    def units(self) -> int:
        if self.rows.groups is None:
            return self.rows.size
        return self.remember(self.rows, "units", lambda: self.rows.group_count)

    def _of_rows(self, of_units: Array) -> Array:
        """A value for each unit, as one for each row."""
        groups = self.rows.groups
        return of_units if groups is None else of_units[np.cumsum(np.bincount(groups) > 0) - 1][groups]

    def _deal(self) -> Array:
        """The pool of each row."""
        if self.rows.tallied or self.units <= _POOLS:
            return self._of_rows(np.arange(len(self.rows) if self.rows.groups is None else self.units))
        return self._of_rows(self._random(1).integers(_POOLS, size=self.units).astype(np.int16))

    @cached_property
    def _pool_weights(self) -> Array:
        """Resamples x pools."""
        if self.rows.tallied:
            assert self.rows.weights is not None
            return self.cells(self.rows.weights) / self.rows.weights
        return _multipliers(self.resamples, min(self.units, _POOLS))

    def cells(self, counts: Array) -> Array:
        """Resampled counts of independent, unweighted rows: resamples x cells."""
        return self._random(0).standard_gamma(counts, (self.resamples, len(counts)))

    def totals(self, cells: Array | int, size: int, amounts: Array | None = None) -> Array:
        """Resampled totals of the rows' weights, times `amounts`, in `size` cells: resamples x cells."""
        places = np.multiply(self.remember(self.rows, "pools", self._deal), size, dtype=np.intp)
        places += cells
        if self.rows.weights is not None:
            amounts = self.rows.weights if amounts is None else amounts * self.rows.weights
        table = np.bincount(places, amounts, self._pool_weights.shape[1] * size)
        return self._pool_weights @ table.reshape(-1, size).astype(float, copy=False)

    def half_rows(self, count: int) -> Array:
        """Resampled weights of `count` half rows: resamples x count."""
        return self._random(3).standard_gamma(0.5, (self.resamples, count))

    @cached_property
    def grain(self) -> Array:
        """What one more unit would typically weigh, for each true class."""
        return self.remember(self.rows, "grain", self._grain)

    def _grain(self) -> Array:
        rows, size = self.rows, len(self.rows.classes)
        if not rows.weighted and rows.groups is None:
            return np.ones(size)
        weights = np.ones(len(rows)) if rows.weights is None else rows.weights
        totals, squares = (np.bincount(rows.truth, amounts, size) for amounts in (weights, weights**2))
        grain = np.divide(squares, totals, out=np.full(size, squares.sum() / totals.sum()), where=totals > 0)
        # Rows of one group tend to fail together, but seldom all of them.
        return grain * np.sqrt(np.maximum(np.bincount(rows.truth, minlength=size) / self.units, 1))

    def row_samples(self) -> Iterator[Array]:
        """Rows drawn with replacement, in whole groups, for a function that takes nothing but rows."""
        random = self._random(4)
        count = self.rows.group_count
        units = self._of_rows(np.arange(count))
        for _ in range(self.resamples):
            drawn = random.integers(count, size=count)
            if self.rows.groups is not None:
                drawn = np.repeat(np.arange(len(units)), np.bincount(drawn, minlength=count)[units])
            yield drawn

    def tail(self, level: float) -> float:
        """The share of resamples beyond each limit: less with few groups, whose spread is itself unsure."""
        if self.rows.groups is None:
            return (1 - level) / 2
        from scipy.special import stdtrit

        reach = stdtrit(self.units - 1, (1 + level) / 2) * np.sqrt((self.units + 1) / (self.units - 1))
        return NormalDist().cdf(-reach)

    def p_value(self, tail: float) -> float:
        """The inverse of `tail`: one less the level whose limits leave out this share of the resamples."""
        if self.rows.groups is None or not 0 < tail < 0.5:
            return min(1.0, 2 * tail)
        from scipy.special import stdtr

        reach = NormalDist().inv_cdf(tail) / np.sqrt((self.units + 1) / (self.units - 1))
        return 2 * float(stdtr(self.units - 1, reach))

    def limits(self, draw: Callable[["Resampler"], Draws], value: float, level: float) -> Limits:
        """The outer percentiles of the draws, widened if need be to hold the measured value."""
        if self.units < 2:
            return NO_LIMITS
        tail = self.tail(level)
        defined = [values[~np.isnan(values)] for values in draw(self)]
        ends = [np.quantile(values, [tail, 1 - tail], method="nearest") for values in defined if len(values)]
        if not ends:
            return NO_LIMITS
        low, high = min(value, float(np.min(ends))), max(value, float(np.max(ends)))
        return (low, high) if low < high else NO_LIMITS
