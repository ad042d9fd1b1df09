"""One sort of the scores, which gives the counts at every threshold."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.sorting import sort_with_labels, sort_with_order
from nbeval.core.thresholds import in_precision_of, roundest_between
from nbeval.core.types import Array

_PIECE = 2**15


class Steps(NamedTuple):
    """How much of each class lies in each stretch of the ranking, least suspect first, on the last axis."""

    positives: Array
    negatives: Array


@dataclass(frozen=True, eq=False)
class Sweep:
    """Rows in rising order of score.

    A *cut* is a number of rows left unflagged, from 0 to n. Only cuts between different scores can be made
    by a threshold.
    """

    scores: Array
    hits: Array
    """Whether each row is of the class that high scores stand for."""
    weights: Array | None = None
    order: Array | None = None
    """Where each row was before the sort, if that was asked for."""

    @classmethod
    def sort(cls, scores: Array, hits: Array, weights: Array | None = None, ordered: bool = False) -> "Sweep":
        if weights is None and not ordered:
            return cls(*sort_with_labels(scores, hits))
        ranked, order = sort_with_order(scores)
        hits, weights = hits.take(order), None if weights is None else weights.take(order)
        return cls(ranked, hits, weights, order.astype(np.int32) if 2**22 < len(order) < 2**31 else order)

    def __len__(self) -> int:
        return len(self.scores)

    @cached_property
    def _can_cut(self) -> Array:
        allowed = np.ones(len(self) + 1, dtype=bool)
        np.not_equal(self.scores[1:], self.scores[:-1], out=allowed[1:-1])
        return allowed

    @cached_property
    def cuts(self) -> Array:
        """Every cut between different scores, with both ends."""
        return np.flatnonzero(self._can_cut)

    @cached_property
    def _running(self) -> list[Array]:
        """The running total of each class. Without weights the second follows from the first."""
        both = [self.hits] if self.weights is None else [self.hits, ~self.hits]
        return [_running(among, self.weights) for among in both]

    def below(self, cuts: Any, squared: bool = False) -> tuple[Array, Array]:
        """The amount of each class that a cut leaves unflagged: weights, or with `squared` their squares."""
        if squared and self.weights is not None:
            edges = np.union1d(cuts, [0, len(self)])
            totals = (np.append(0, np.cumsum(each)) for each in self.sums(edges, self.weights**2))
            hits, others = (each[edges.searchsorted(cuts)] for each in totals)
            return hits, others
        hits = self._running[0].take(cuts)
        return hits, cuts - hits if self.weights is None else self._running[1].take(cuts)

    def counts(self, cuts: Any) -> Counts:
        fn, tn = self.below(cuts)
        positives, negatives = self.below(len(self))
        return Counts(positives - fn, negatives - tn, fn, tn)

    def cut_at(self, thresholds: Any) -> Array:
        return self.scores.searchsorted(in_precision_of(self.scores, thresholds))

    def round_threshold(self, cut: int) -> float:
        """The threshold with the fewest digits that makes this cut."""
        below = float(self.scores[cut - 1]) if cut else -np.inf
        above = float(self.scores[cut]) if cut < len(self) else np.inf
        return roundest_between(below, above, self.scores.dtype.type)

    def turns(self, flipped: bool = False) -> Array:
        """The cuts on either side of each score that a positive row has. The curves are straight between."""
        if flipped not in self._turns:
            if self._can_cut.all():
                cuts, holds = None, ~self.hits if flipped else self.hits
            else:
                cuts, holds = self.cuts, np.diff(self.below(self.cuts)[int(flipped)]) > 0
            keep = np.ones(len(holds) + 1, dtype=bool)
            np.logical_or(holds[1:], holds[:-1], out=keep[1:-1])
            self._turns[flipped] = np.flatnonzero(keep) if cuts is None else cuts.compress(keep)
        return self._turns[flipped]

    @cached_property
    def _turns(self) -> dict[bool, Array]:
        return {}

    def steps(self, cuts: Array, flipped: bool = False) -> Steps:
        """What lies between consecutive cuts. `flipped` takes the side of the class with low scores."""
        hits, others = self.below(cuts)
        hits = np.diff(hits)  # one at a time, so that each frees its running totals
        others = np.diff(others)
        return Steps(others[::-1], hits[::-1]) if flipped else Steps(hits, others)

    def sums(self, cuts: Array, amounts: Array) -> Steps:
        """The same for any amounts of the rows from the first cut to the last, with no running totals."""
        hits, starts = self.hits[cuts[0] : cuts[-1]], cuts[:-1] - cuts[0]
        return Steps(*(np.add.reduceat(amounts * among, starts) for among in (hits, ~hits)))

    def pieces(self, flipped: bool = False) -> Iterator[Array]:
        """The turns, in runs that share their ends. Work on one stays in the processor's cache."""
        turns = self.turns(flipped)
        return (turns[start : start + _PIECE + 1] for start in range(0, max(len(turns) - 1, 1), _PIECE))

    def pairs_in_order(self) -> float:
        """The AUC, by ways that need no running totals to be kept."""
        by_ranks = self.weights is None and (self.order is None or self._can_cut.all())
        return self._rank_sum_area() if by_ranks else self._weighted_area()

    def _weighted_area(self) -> float:
        weights = np.ones(len(self)) if self.weights is None else self.weights
        positives = weights * self.hits
        negatives = weights - positives
        if not self._can_cut.all():
            positives, negatives = (np.add.reduceat(each, self.cuts[:-1]) for each in (positives, negatives))
        tied = np.einsum("i,i", positives, negatives)
        beaten = np.cumsum(negatives, out=negatives)
        wins, pairs = np.einsum("i,i", positives, beaten) - tied / 2, positives.sum() * beaten[-1]
        return min(float(wins / pairs), 1.0) if pairs else np.nan

    def _rank_sum_area(self) -> float:
        ranks = np.flatnonzero(self.hits)
        positives, negatives = len(ranks), len(self) - len(ranks)
        if not positives or not negatives:
            return np.nan
        wins = float(ranks.sum() - positives * (positives - 1) // 2)
        # The sort leaves negatives before the positives they tie with, and those pairs count only half.
        edges = [*self.scores.searchsorted(self.scores[:: 8 * _PIECE]).tolist(), len(self)]
        tied = sum(Sweep(self.scores[a:b], self.hits[a:b])._tied_pairs() for a, b in pairwise(edges) if a < b)
        return float((wins - tied / 2) / (positives * negatives))

    def _tied_pairs(self) -> int:
        if self._can_cut.all():
            return 0
        allowed = self._can_cut
        seams = np.zeros_like(allowed)
        np.greater(self.hits[1:] > self.hits[:-1], allowed[1:-1], out=seams[1:-1])
        # With both ends of every tie marked, a seam's neighbours bound its negatives and its positives.
        marked = allowed.copy()
        marked[1:-1] &= ~(allowed[:-2] & allowed[2:])
        marks = np.flatnonzero(marked | seams)
        at, lengths = np.flatnonzero(seams[marks]), np.diff(marks)
        return int(lengths[at - 1] @ lengths[at])


def _running(among: Array, weights: Array | None) -> Array:
    """Everything happens in the one new array, since at 10M rows each temporary would cost 80 MB."""
    totals: Array = np.empty(len(among) + 1, dtype=np.int64 if weights is None else np.float64)
    totals[0], totals[1:] = 0, among
    if weights is not None:
        totals[1:] *= weights
    return np.cumsum(totals, out=totals)
