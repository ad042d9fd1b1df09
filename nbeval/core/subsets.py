"""Random subsets that lie within each other, keep the classes' shares, and keep groups whole."""

from typing import NamedTuple

import numpy as np

from nbeval.core.types import Array


class Lineup(NamedTuple):
    """Rows in a random order in which every stretch from the front has about its share of each class."""

    order: Array
    stops: Array
    """The lengths of the stretches that end between two groups."""

    def first(self, size: float) -> Array:
        """The stretch whose length is nearest to `size`, in the rows' own order."""
        return np.sort(self.order[: self.stops[np.abs(self.stops - size).argmin()]])


def line_up(truth: Array, groups: Array | None, random: np.random.Generator) -> Lineup:
    """Every class has a row at the very front. A group goes by the rarest class among its rows.

    >>> truth = np.array([0] * 8 + [1] * 4)
    >>> np.bincount(truth[line_up(truth, None, np.random.default_rng(0)).first(6)])
    array([4, 2])
    """
    rarity = np.argsort(np.argsort(np.bincount(truth), kind="stable")).astype(np.int16)[truth]
    if groups is None:
        strata, sizes = rarity, np.ones(len(truth), dtype=np.intp)
    else:
        _, units, sizes = np.unique(groups, return_inverse=True, return_counts=True)
        strata = np.full(len(sizes), rarity.max())
        np.minimum.at(strata, units, rarity)
    shuffled = random.permutation(len(sizes))
    shuffled = shuffled[np.argsort(strata[shuffled], kind="stable")]
    strata, amounts = strata[shuffled], sizes[shuffled]
    totals = np.bincount(strata, amounts)
    place = (np.cumsum(amounts) - amounts / 2 - (np.cumsum(totals) - totals)[strata]) / totals[strata]
    place[np.diff(strata, prepend=-1) > 0] = 0
    lined = shuffled[np.argsort(place, kind="stable")]
    order = lined if groups is None else np.argsort(np.argsort(lined)[units], kind="stable")
    return Lineup(order, np.cumsum(sizes[lined]))
