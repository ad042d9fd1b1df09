"""The cut that meets a goal best, found among millions in little memory."""

import warnings
from collections.abc import Callable
from itertools import product

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.decisions.goals import Floor, Goal
from nbeval.core.intervals import effective_size, wilson, z_score
from nbeval.core.measures import MEASURES
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array

_TIE = 1e-12
_PIECE, _BLOCKS = 2**13, 2**11

Tally = Callable[[Array, Array | None], Array]
"""Counts at rising cuts for several sets of rows: sets x kinds x 4 x cuts.

The first kind is the counts, and the last their squares. Unless the cuts span all rows, it is also given the
counts of the rows outside them.
"""


def best_cuts(rows: Predictions, goal: Goal, tally: Tally) -> list[tuple[int, bool]]:
    """For each set of rows, the best cut and whether it meets the goal. If none does, the nearest."""
    sweep = rows.sweep
    cuts = sweep.turns(rows.flipped) if goal.corners_suffice else sweep.cuts
    usable = len(cuts) - int(sweep.scores[-1] == np.inf)  # no threshold lies above infinity

    def winners(table: Array) -> list[tuple[int, bool]]:
        return [best(goal, *sided(rows, each)) for each in table]

    if len(cuts) <= _PIECE:
        return [(int(cuts[index]), met) for index, met in winners(tally(cuts, None)[..., :usable])]
    # The counts at the edges of blocks rule most blocks out. The rest are searched piece by piece.
    block = min(len(cuts) // _BLOCKS, _PIECE)
    edges = np.append(np.arange(0, len(cuts) - 1, block), len(cuts) - 1)
    coarse = tally(cuts[edges], None)
    hopeful = np.flatnonzero(np.any([_hopeful(goal, sided(rows, each)[0]) for each in coarse], axis=0))
    places, finalists = [], []
    for piece in np.split(hopeful, np.flatnonzero(np.diff(hopeful // (_PIECE // block))) + 1):
        first, last = piece[0], piece[-1] + 1
        outside = np.concatenate([coarse[:, :, :2, [last]], coarse[:, :, 2:, [first]]], axis=2)
        table = tally(cuts[edges[first] : edges[last] + 1], outside)[..., : usable - edges[first]]
        found = np.array([index for index, _ in winners(table)])
        places.append(cuts[edges[first] + found])
        finalists.append(table[np.arange(len(table)), ..., found])
    final = winners(np.stack(finalists, axis=-1))
    return [(int(places[piece][index]), met) for index, (piece, met) in enumerate(final)]


def sided(rows: Predictions, table: Array) -> tuple[Counts, Counts]:
    """The counts and squares in one set's part of a tally, as the positive class sees them."""
    return rows.sided(Counts(*table[0])), rows.sided(Counts(*table[-1]))


def _hopeful(goal: Goal, edges: Counts) -> Array:
    """Whether each block could hold the best cut.

    A built-in measure moves one way with TP and one way with FP, so within a block it stays between its
    values at the four corners of the block's box in ROC space.
    """
    measures = goal.objective, *(floor.measure for floor in goal.floors)
    built_in = goal.corners_suffice or all(each is MEASURES.get(each.name) for each in measures)
    hopeful = np.ones(len(edges.tp) - 1, dtype=bool)
    if goal.confidence is not None or not built_in:
        return hopeful
    starts, ends = edges.each(lambda cell: cell[:-1]), edges.each(lambda cell: cell[1:])
    index, met = best(goal, starts, starts)
    if not met:
        return hopeful
    corners = [Counts(a.tp, b.fp, a.fn, b.tn) for a, b in product([starts, ends], repeat=2)]
    for floor in goal.floors:
        hopeful &= np.max([margin(floor, floor.measure.of(each), 0) for each in corners], axis=0) >= -_TIE
    reached, most = _merit(goal, starts)[index], np.max([_merit(goal, each) for each in corners], axis=0)
    return hopeful & ~(most < reached - 1000 * _TIE * abs(reached))


def _merit(goal: Goal, counts: Counts) -> Array:
    return np.asarray(goal.objective.of(counts)) * (1 if goal.objective.higher_is_better else -1)


def margin(floor: Floor, values: Array, undefined: float = -np.inf) -> Array:
    """How far values are on the right side of a limit."""
    gap = values - floor.bound if floor.measure.higher_is_better else floor.bound - values
    return np.where(np.isnan(gap), undefined, gap + _TIE)


def held_to(floor: Floor, goal: Goal, counts: Counts, squares: Counts) -> Array:
    """What must meet a limit: the measure, or with `confidence=` its one-sided limit."""
    proportion = floor.measure.proportion
    if goal.confidence is None or proportion is None:
        return floor.measure.of(counts)
    sums = [part.of(each) for each in (counts, squares) for part in (proportion.hits, proportion.misses)]
    share = (proportion.hits / (proportion.hits + proportion.misses)).of(counts)
    low, high = wilson(share, effective_size(*sums), z_score(2 * goal.confidence - 1))
    return proportion.to_measure.evaluate({"share": low if floor.measure.higher_is_better else high})


def best(goal: Goal, counts: Counts, squares: Counts) -> tuple[int, bool]:
    """The best of some counts, and whether it meets the goal. If none does, the one that comes nearest."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a user's function may warn wherever nothing is flagged
        merit = _merit(goal, counts)
        margins = [margin(floor, held_to(floor, goal, counts, squares)) for floor in goal.floors]
    allowed = ~np.isnan(merit)
    if margins:
        least = np.min(margins, axis=0)
        allowed &= least >= 0
    if not allowed.any():
        return int(np.argmax(least)) if margins else 0, False
    top = merit.max(where=allowed, initial=-np.inf)
    tied = np.flatnonzero(allowed & (merit >= top - _TIE * abs(top) if np.isfinite(top) else merit == top))
    # Of equals, take the fewest mistakes, then the highest threshold.
    mistakes = counts.fp[tied] + counts.fn[tied]
    return int(tied[np.flatnonzero(mistakes <= mistakes.min() * (1 + _TIE))[-1]]), True
