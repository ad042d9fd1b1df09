"""The best threshold for a goal, and what to expect of it on new rows."""

import warnings
from dataclasses import replace
from functools import cached_property

import numpy as np

from nbeval.core.bootstrap import Resampler
from nbeval.core.counts import Counts
from nbeval.core.goals import Floor, Goal
from nbeval.core.intervals import effective_size, wilson, z_score
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import number

FOLDS = 10
_TIE = 1e-12


class Tuning:
    """A threshold chosen for a goal, with the rows as it decides them and as cross-fitting does."""

    def __init__(self, rows: Predictions, goal: Goal) -> None:
        self.goal, self.threshold = goal, choose(rows, goal)
        self.rows = rows.at(self.threshold)

    @cached_property
    def cross_fitted(self) -> Predictions:
        return cross_fit(self.rows, self.goal)

    def chance_of_holding(self, floor: Floor) -> float:
        """How likely a limit is to hold on new rows: its share of resamples of the cross-fitted rows."""
        draws = floor.measure.draws(self.cross_fitted, Resampler(self.cross_fitted))
        return float(np.mean(_margin(floor, np.concatenate([draws.worse, draws.better])) >= 0))


def choose(rows: Predictions, goal: Goal) -> float:
    """The threshold that meets the goal best, out of all thresholds. It is the lowest score above the cut."""
    sweep, cuts = rows.sweep, _candidates(rows, goal)
    counts = rows.sided(sweep.counts(cuts))
    spread = _spread(rows, goal)
    squares = counts if spread is None else rows.sided(replace(sweep, weights=spread).counts(cuts))
    index, met = _best(goal, counts, squares)
    if not met:
        raise ValueError(_out_of_reach(goal, counts, squares, rows))
    cut = int(cuts[index])
    return float(sweep.scores[cut]) if cut < len(sweep) else sweep.round_threshold(cut)


def cross_fit(rows: Predictions, goal: Goal) -> Predictions:
    """Each tenth of the rows, decided by the threshold that the other nine tenths choose."""
    sweep, cuts = rows.sweep, _candidates(rows, goal)
    folds, high = _deal(rows), np.empty(len(sweep), dtype=bool)
    # Each row's cell in a table of class x stretch between candidates. A fold's table comes off the whole.
    cells = (
        np.repeat(np.arange(1, len(cuts) + 1), np.diff(cuts, append=len(sweep)))
        + (len(cuts) + 1) * ~sweep.hits
    )
    amounts = [sweep.weights, *([] if (spread := _spread(rows, goal)) is None else [spread])]
    wholes = [np.bincount(cells, each, 2 * len(cuts) + 2) for each in amounts]
    for fold in range(FOLDS):
        held = np.flatnonzero(folds == fold)
        parts = [
            np.bincount(cells[held], None if each is None else each[held], len(wholes[0])) for each in amounts
        ]
        rest = [rows.sided(_running(whole - part)) for whole, part in zip(wholes, parts, strict=True)]
        high[held] = held >= cuts[_best(goal, rest[0], rest[-1])[0]]
    scored = rows.scored or 0
    return Predictions(
        rows.classes,
        truth=(sweep.hits == scored).view(np.int8),
        labels=(high == scored).view(np.int8),
        positive=rows.positive,
        weights=sweep.weights,
        groups=None if rows.groups is None else rows.groups[sweep.order],
    )


def _running(table: Array) -> Counts:
    hits, others = table.reshape(2, -1).cumsum(axis=1)
    return Counts(hits[-1] - hits[:-1], others[-1] - others[:-1], hits[:-1], others[:-1])


def _candidates(rows: Predictions, goal: Goal) -> Array:
    sweep = rows.sweep
    cuts = sweep.turns(rows.flipped) if goal.corners_suffice else sweep.cuts
    return cuts[:-1] if sweep.scores[-1] == np.inf else cuts  # no threshold lies above infinity


def _spread(rows: Predictions, goal: Goal) -> Array | None:
    """What each sorted row adds to a count's variance, where `confidence=` needs that and it isn't 1."""
    spread = None if goal.confidence is None else rows.spread_weights()
    return None if spread is None else spread[rows.sweep.order]


def _deal(rows: Predictions) -> Array:
    """The fold of each sorted row: whole groups at random, or else each class dealt out evenly."""
    sweep, random = rows.sweep, np.random.default_rng(0)
    if rows.groups is not None:
        return (random.permutation(int(rows.groups.max()) + 1) % FOLDS)[rows.groups[sweep.order]]
    folds = np.empty(len(sweep), dtype=np.int8)
    for among in sweep.hits, ~sweep.hits:
        folds[among] = random.permutation(np.arange(np.count_nonzero(among)) % FOLDS)
    return folds


def _margin(floor: Floor, values: Array) -> Array:
    """How far values are on the right side of a limit."""
    margin = values - floor.bound if floor.measure.higher_is_better else floor.bound - values
    return np.nan_to_num(margin + _TIE, nan=-np.inf)


def _held_to(floor: Floor, goal: Goal, counts: Counts, squares: Counts) -> Array:
    """What must meet a limit: the measure, or with `confidence=` its one-sided limit."""
    proportion = floor.measure.proportion
    if goal.confidence is None or proportion is None:
        return floor.measure.of(counts)
    sums = [part.of(each) for each in (counts, squares) for part in (proportion.hits, proportion.misses)]
    share = (proportion.hits / (proportion.hits + proportion.misses)).of(counts)
    low, high = wilson(share, effective_size(*sums), z_score(2 * goal.confidence - 1))
    return proportion.to_measure.evaluate({"share": low if floor.measure.higher_is_better else high})


def _best(goal: Goal, counts: Counts, squares: Counts) -> tuple[int, bool]:
    """The best of some counts, and whether it meets the goal. If none does, the one that comes nearest."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a user's function may warn wherever nothing is flagged
        merit = np.asarray(goal.objective.of(counts)) * (1 if goal.objective.higher_is_better else -1)
        margins = [_margin(floor, _held_to(floor, goal, counts, squares)) for floor in goal.floors]
    allowed = ~np.isnan(merit)
    if margins:
        margin = np.min(margins, axis=0)
        allowed &= margin >= 0
    if not allowed.any():
        return int(np.argmax(margin)) if margins else 0, False
    top = merit.max(where=allowed, initial=-np.inf)
    tied = np.flatnonzero(allowed & (merit >= top - _TIE * abs(top) if np.isfinite(top) else merit == top))
    # Of equals, take the fewest mistakes, then the highest threshold.
    mistakes = counts.fp[tied] + counts.fn[tied]
    return int(tied[np.flatnonzero(mistakes == mistakes.min())[-1]]), True


def _out_of_reach(goal: Goal, counts: Counts, squares: Counts, rows: Predictions) -> str:
    for floor in goal.floors:
        values = _held_to(floor, goal, counts, squares)
        margins = _margin(floor, values)
        if margins.max() < 0:
            sure = f" at {goal.confidence * 100:g}% confidence" if goal.confidence else ""
            best = values[np.argmax(margins)]
            if np.isnan(best):
                return f"subject_to can't be met: {floor.measure.name} is undefined at every threshold."
            return (
                f"subject_to asks for {floor}, but the best that any threshold gives{sure} is {number(best)}."
            )
    index = _best(goal, counts, squares)[0]
    if len(goal.floors) > 1:
        near = [f"{each.name} {number(each.of(counts.pick(index)))}" for each, _ in goal.floors]
        return f"No threshold meets all of subject_to at once. The nearest gives {' and '.join(near)}."
    return f"No threshold is best: {goal.objective.name} is undefined, as {goal.objective.reason(rows)}."
