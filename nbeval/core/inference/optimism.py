"""How much the best of several candidates flatters itself: bootstrap bias-corrected cross-validation.

The method (BBC-CV; Tsamardinos, Greasidou and Borboudakis, 2018) repeats the choice on resamples of the
validation rows, and scores each choice on the rows that its resample left out. Nothing is fitted again.

Here the rows are dealt into *pools*, and each pool has an *influence* on each candidate's score. A resample
is then one matrix product, whatever the measure and however many rows there are. For a mean over rows, such
as accuracy, that is exact; for other measures it holds to first order.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nbeval.core.bootstrap import RESAMPLES, Resampler
from nbeval.core.measures import Measure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array

POOLS = 100


class Replay(NamedTuple):
    """The choice, made again in each resample of the pools."""

    chosen: Array
    """The candidate that won each resample."""
    left_out: Array
    """Resamples x pools: equal shares for the pools that a resample left out, less their mean."""

    def scores(self, values: Array, influences: Array) -> Array:
        """Each resample's winner, scored on the pools that had no say. The mean is the corrected score."""
        return values[self.chosen] + np.einsum("rp,rp->r", self.left_out, influences[self.chosen])


def replay_choice(values: Array, influences: Array, seed: int | None = 0) -> Replay:
    """Pick the highest candidate in each resample. One whose value is nan never wins.

    Args:
        values: Each candidate's score on all rows.
        influences: Candidates x pools. For a mean over rows, each pool's own mean less the overall one.

    Two hundred coins each guess 100 rows. The best looks good, and on average the correction undoes that:

    >>> right = np.random.default_rng(1).random((200, 100)) < 0.5
    >>> values = right.mean(axis=1)
    >>> influences = right - values[:, None]
    >>> corrected = replay_choice(values, influences).scores(values, influences).mean()
    >>> f"{values.max():.2f} becomes {corrected:.2f}"
    '0.65 becomes 0.50'
    """
    pools = influences.shape[1]
    drawn = np.random.default_rng(seed).integers(pools, size=(RESAMPLES, pools))
    drawn += pools * np.arange(RESAMPLES)[:, None]
    times = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
    times = times[(times == 0).any(axis=1)]
    seen = np.where(np.isnan(values), -np.inf, values) + (times / pools) @ influences.T
    left_out = (times == 0) / (times == 0).sum(axis=1, keepdims=True)
    # Centring takes out the noise of resampling, so that a winner that always wins keeps its exact score.
    return Replay(seen.round(12).argmax(axis=1), left_out - left_out.mean(axis=0))


def deal_pools(truth: Array, groups: Array | None, most: int = POOLS, seed: int | None = 0) -> Array:
    """The pool of each row. Groups stay whole, and otherwise every pool gets its share of each class."""
    random = np.random.default_rng(seed)
    if groups is not None:
        distinct, codes = np.unique(groups, return_inverse=True)
        return (random.permutation(len(distinct)) % most)[codes]
    order = random.permutation(len(truth))
    pools = np.empty(len(truth), dtype=np.intp)
    pools[order[np.argsort(truth[order], kind="stable")]] = np.arange(len(truth)) % most
    return pools


def pool_influences(measure: Measure, rows: Predictions, pools: Array) -> Array:
    """Each pool's influence on a measure, by the jackknife. `pools` holds the pool of each of the rows."""
    without = measure.draws(rows, _Jackknife(rows, pools)).plain
    if measure.name == "precision":
        without = np.nan_to_num(without)  # as in any ranking, flagging nothing earns 0
    known = np.isfinite(without)
    if not known.any():
        return np.zeros(len(without))
    return np.where(known, (len(without) - 1) * (without[known].mean() - without), 0)


class _Jackknife(Resampler):
    """Resamples that each leave out one pool."""

    def __init__(self, rows: Predictions, pools: Array) -> None:
        super().__init__(rows, paired=True, resamples=int(pools.max()) + 1)
        self.pools = pools

    def totals(self, cells: Array | int, size: int, amounts: Array | None = None) -> Array:
        if self.rows.weights is not None:
            amounts = self.rows.weights if amounts is None else amounts * self.rows.weights
        table = np.bincount(self.pools * size + cells, amounts, self.resamples * size).reshape(-1, size)
        return (table.sum(axis=0) - table).astype(float, copy=False)

    def half_rows(self, count: int) -> Array:
        return np.zeros((self.resamples, count))

    @cached_property
    def grain(self) -> Array:
        return np.ones(len(self.rows.classes))

    def row_samples(self) -> Iterator[Array]:
        return (np.flatnonzero(self.pools != pool) for pool in range(self.resamples))
