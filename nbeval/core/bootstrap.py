"""The seeded bootstrap behind every interval that has no formula.

A resample gives each unit (a row, or a whole group) a random weight, as in Rubin's Bayesian bootstrap, so no
resample loses a rare class. Built-in measures depend on the rows only through totals in a few cells, and so
the cost is one pass over the rows, however many resamples there are.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from nbeval.core.estimate import NO_LIMITS, Limits
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array

RESAMPLES = 1000
# Past this many units, they are dealt at random into this many pools. Pools are independent too, and the
# noise that this adds to an interval's width (about 1.5%) is half that of taking only 1,000 resamples.
_POOLS = 2048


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

    @cached_property
    def _units(self) -> tuple[Array, int]:
        """The unit of each row, and the number of units."""
        if self.rows.groups is None:
            return np.arange(len(self.rows)), len(self.rows)
        present = np.bincount(self.rows.groups) > 0
        return (np.cumsum(present) - 1)[self.rows.groups], int(present.sum())

    @property
    def units(self) -> int:
        return self.rows.size if self.rows.groups is None else self._units[1]

    @cached_property
    def _pools(self) -> tuple[Array, Array]:
        """The pool of each row, and each pool's weight in each resample."""
        if self.rows.tallied:
            assert self.rows.weights is not None
            return self._units[0], self.cells(self.rows.weights) / self.rows.weights
        if self.units <= _POOLS:
            pools = self._units[0]
        else:
            pools = self._random(1).integers(_POOLS, size=self.units)
            pools = pools if self.rows.groups is None else pools[self._units[0]]
        return pools, _multipliers(self.resamples, min(self.units, _POOLS))

    def cells(self, counts: Array) -> Array:
        """Resampled counts of independent, unweighted rows: resamples x cells."""
        return self._random(0).standard_gamma(counts, (self.resamples, len(counts)))

    def totals(self, cells: Array | int, size: int, amounts: Array | None = None) -> Array:
        """Resampled totals of the rows' weights, times `amounts`, in `size` cells: resamples x cells."""
        pools, multipliers = self._pools
        if self.rows.weights is not None:
            amounts = self.rows.weights if amounts is None else amounts * self.rows.weights
        table = np.bincount(pools * size + cells, amounts, multipliers.shape[1] * size)
        return multipliers @ table.reshape(-1, size).astype(float, copy=False)

    def half_rows(self, count: int) -> Array:
        """Resampled weights of `count` half rows: resamples x count."""
        return self._random(3).standard_gamma(0.5, (self.resamples, count))

    @cached_property
    def grain(self) -> Array:
        """What one more unit would typically weigh, for each true class."""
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
        units, count = self._units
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
