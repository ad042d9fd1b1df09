"""The best threshold for a goal, and what to expect of it on new rows."""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from nbeval.core.bootstrap import Resampler
from nbeval.core.counts import Counts
from nbeval.core.decisions.goals import Floor, Goal
from nbeval.core.decisions.search import best, best_cuts, held_to, margin, sided
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import number

FOLDS = 10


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
        return float(np.mean(margin(floor, np.concatenate([draws.worse, draws.better])) >= 0))


def choose(rows: Predictions, goal: Goal) -> float:
    """The threshold that meets the goal best, out of all thresholds. It is the lowest score above the cut."""
    sweep, spread = rows.sweep, _spread(rows, goal)
    kinds = [sweep] if spread is None else [sweep, replace(sweep, weights=spread)]

    def tally(cuts: Array, _: Array | None = None) -> Array:
        return np.array([[kind.counts(cuts) for kind in kinds]])

    [(cut, met)] = best_cuts(rows, goal, tally)
    if not met:
        alone = [replace(goal, floors=(floor,)) for floor in goal.floors if len(goal.floors) > 1]
        nearest = np.unique([cut, *(best_cuts(rows, each, tally)[0][0] for each in alone)])
        raise ValueError(_out_of_reach(goal, *sided(rows, tally(nearest)[0]), rows))
    return float(sweep.scores[cut]) if cut < len(sweep) else sweep.round_threshold(cut)


def cross_fit(rows: Predictions, goal: Goal) -> Predictions:
    """Each tenth of the rows, decided by the threshold that the other nine tenths choose."""
    sweep = rows.sweep
    key = "folds", sweep.order is None  # the two sorts may put tied rows in different orders
    if key not in rows._sorted:
        rows._sorted[key] = _deal(rows)
    folds = rows._sorted[key]
    amounts = [sweep.weights, *([] if (spread := _spread(rows, goal)) is None else [spread])]
    tally = partial(_without_each_fold, 2 * folds + ~sweep.hits, amounts)
    cuts = np.array([cut for cut, _ in best_cuts(rows, goal, tally)])
    high, low, top = np.zeros(len(sweep), dtype=bool), cuts.min(), cuts.max()
    high[low:top], high[top:] = np.arange(low, top) >= cuts[folds[low:top]], True
    scored = rows.scored or 0
    return Predictions(
        rows.classes,
        truth=(sweep.hits == scored).view(np.int8),
        labels=(high == scored).view(np.int8),
        positive=rows.positive,
        weights=sweep.weights,
        groups=None if rows.groups is None else rows.groups[sweep.order],
    )


def _without_each_fold(
    parts: Array, amounts: list[Array | None], cuts: Array, outside: Array | None
) -> Array:
    """A tally of the other nine tenths. `parts` tells each sorted row's fold and class."""
    among, size = slice(cuts[0], cuts[-1]), 2 * FOLDS * (len(cuts) - 1)
    cells = np.repeat(np.arange(0, size, 2 * FOLDS), np.diff(cuts))
    cells += parts[among]
    held = np.array([np.bincount(cells, None if each is None else each[among], size) for each in amounts])
    held = np.ascontiguousarray(held.reshape(len(amounts), -1, FOLDS, 2).transpose(2, 0, 3, 1))
    rest = held.sum(axis=0) - held
    # Each count is summed from its own end, so that rounding leaves no speck where it is zero.
    table = np.zeros((FOLDS, len(amounts), 4, len(cuts)), dtype=rest.dtype)
    np.cumsum(rest[..., ::-1], axis=-1, out=table[:, :, :2, -2::-1])
    np.cumsum(rest, axis=-1, out=table[:, :, 2:, 1:])
    if outside is not None:
        table += outside
    return table


def _spread(rows: Predictions, goal: Goal) -> Array | None:
    """What each sorted row adds to a count's variance, where `confidence=` needs that and it isn't 1."""
    spread = None if goal.confidence is None else rows.spread_weights()
    return None if spread is None else spread[rows.sweep.order]


def _deal(rows: Predictions) -> Array:
    """The fold of each sorted row: whole groups at random, or else each class dealt out evenly."""
    sweep, random = rows.sweep, np.random.default_rng(0)
    if rows.groups is not None:
        of_groups = (random.permutation(int(rows.groups.max()) + 1) % FOLDS).astype(np.int8)
        return of_groups[rows.groups][sweep.order]
    folds = np.empty(len(sweep), dtype=np.int8)
    for among in sweep.hits, ~sweep.hits:
        folds[among] = random.permutation(np.arange(np.count_nonzero(among)) % FOLDS)
    return folds


def _out_of_reach(goal: Goal, counts: Counts, squares: Counts, rows: Predictions) -> str:
    for floor in goal.floors:
        values = held_to(floor, goal, counts, squares)
        margins = margin(floor, values)
        if margins.max() < 0:
            sure = f" at {goal.confidence * 100:g}% confidence" if goal.confidence else ""
            near = values[np.argmax(margins)]
            if np.isnan(near):
                return f"subject_to can't be met: {floor.measure.name} is undefined at every threshold."
            return (
                f"subject_to asks for {floor}, but the best that any threshold gives{sure} is {number(near)}."
            )
    index = best(goal, counts, squares)[0]
    if len(goal.floors) > 1:
        reached = [f"{each.name} {number(each.of(counts.pick(index)))}" for each, _ in goal.floors]
        return f"No threshold meets all of subject_to at once. The nearest gives {' and '.join(reached)}."
    return f"No threshold is best: {goal.objective.name} is undefined, as {goal.objective.reason(rows)}."
