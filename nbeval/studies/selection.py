"""A search that nbeval runs itself, and so has every prediction of."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.inference import optimism
from nbeval.core.intervals import z_score
from nbeval.core.measures import Measure, MeasureLike, find_measure
from nbeval.core.measures.custom import RowMeasure
from nbeval.core.measures.ranking import RankMeasure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import plural
from nbeval.studies import checks, scoring
from nbeval.studies.grids import Grid
from nbeval.studies.parts import gather, part_of
from nbeval.studies.runs import Runs
from nbeval.studies.sample import Sample, take_rows
from nbeval.studies.splits import Split, Splits, check_fits, make_splits
from nbeval.studies.trials import Scoreboard, Trials, known_mean, standard_errors

# A user's function is called once for each pool and candidate.
_POOLS_FOR_FUNCTIONS = 25
# One row can double these, which a first-order correction can't follow.
_TOO_CURVED = {"lr_positive", "lr_negative"}


def nest(sample: Sample, outer: Splits, cv: Any, seed: int, models: int) -> tuple[Splits, list[Splits]]:
    """The outer splits followed by the inner ones of each, and those inner ones on their own."""
    if outer.bootstrap:
        raise ValueError("method='nested' can't split a bootstrap sample, whose rows repeat. Use cv=5.")
    # Positions that were given for the whole data set say nothing of how to split a part of it.
    listed = hasattr(cv, "test_fold") or (hasattr(cv, "__iter__") and not isinstance(cv, str))
    each, inners = list(outer), []
    for index, split in enumerate(outer):
        train = split.train
        groups = None if sample.groups is None else np.unique(sample.groups[train], return_inverse=True)[1]
        inside = Sample(take_rows(sample.X, train), sample.classes, sample.truth[train], None, groups=groups)
        if listed or isinstance(cv, int):
            cv_inside = min(5 if listed else cv, len(train) if groups is None else int(groups.max()) + 1)
        else:
            cv_inside = cv
        inner = make_splits(inside, cv_inside, 1, seed, models)
        check_fits((len(inner) + 1) * len(outer) * models)
        place = outer.repeats + index
        each += [
            Split(split.size, train[s.test], train[s.train], place, fold) for fold, s in enumerate(inner)
        ]
        inners.append(inner)
    return replace(outer, each=each, title=f"{outer.title}, each split again"), inners


class RunTrials(Trials):
    """`inners` lists the splits of nested cross-validation, whose records follow those of `outer`."""

    def __init__(self, runs: Runs, grid: Grid, measure: Measure, outer: Splits, inners: list[Splits]) -> None:
        self.runs, self.grid, self.measure, self.outer, self.inners = runs, grid, measure, outer, inners
        self.title = f"{outer.title} · {plural(len(runs.sample), 'row')}"
        self.method = "nested_cv" if inners else "bbc_cv"
        # After an interrupt, candidates are compared on the splits that all of them have had.
        whole = next((index for _, index in runs.pending()), len(outer))
        self.shared = part_of(runs, outer, 0, min(max(whole, 1), len(outer)))
        self.board = _scoreboard(self.shared, measure)
        times = [[getattr(r, "fit_time", math.nan) for r in self.shared.records(name)] for name in runs.names]
        self.fit_times = known_mean(np.array(times))

    def board_for(self, which: MeasureLike) -> Scoreboard:
        return _scoreboard(self.shared, find_measure(which))

    def refit(self, index: int) -> Any:
        return self.runs.refit(self.runs.names[index])

    def notes(self) -> list[str]:
        notes = checks.run_notes(self.runs) + checks.data_notes(self.shared)
        if failed := {record.model for record in self.shared.failed}:
            notes.append(f"Out of the running for a failed fit: {plural(len(failed), 'candidate')}.")
        return notes

    def corrected(self, which: MeasureLike | None = None) -> Estimate:
        measure = self.measure if which is None else find_measure(which)
        if self.inners:
            return self._nested(measure)
        deciding = (measure.name, measure.average) == (self.measure.name, self.measure.average)
        board = self.board if deciding else self.board_for(measure)
        if self._pools.max() < 1:
            return Estimate(measure.name, math.nan, reason="it takes two or more validation rows or groups")
        if {measure.name, self.measure.name} & _TOO_CURVED:
            reason = "a likelihood ratio swings too far for BBC-CV. Use method='nested'"
            return Estimate(measure.name, math.nan, reason=reason)
        replay, influences = self._replay
        if not deciding:
            influences = self._influences(measure, np.unique(replay.chosen))
        return self.from_replay(board, replay.scores(board.values, influences))

    @cached_property
    def _pools(self) -> Array:
        rows = scoring.pool(scoring.predictions_of(self.shared, self.runs.names[self.board.best]))
        most = _POOLS_FOR_FUNCTIONS if isinstance(self.measure, RowMeasure) else optimism.POOLS
        return optimism.deal_pools(rows.truth, rows.groups, most)

    @cached_property
    def _replay(self) -> tuple[optimism.Replay, Array]:
        influences = self._influences(self.measure, np.flatnonzero(np.isfinite(self.board.values)))
        return optimism.replay_choice(self.board.merit, self.board.sign * influences), influences

    def _influences(self, measure: Measure, candidates: Array) -> Array:
        influences = np.zeros((len(self.grid), self._pools.max() + 1))
        ranked = isinstance(measure, RankMeasure) and measure.average != "micro"
        for index in candidates:
            each = scoring.predictions_of(self.shared, self.runs.names[index])
            rows = scoring.pool([_as_ranks(part) if ranked else part for part in each if part is not None])
            if self.runs.sample.weights is None:  # repeats bring weights, which a user's function may refuse
                rows = replace(rows, weights=None)
            if not math.isnan(measure.value(rows)):
                influences[index] = optimism.pool_influences(measure, rows, self._pools)
        return influences

    @cached_property
    def winners(self) -> list[int | None]:
        """For each outer split, the candidate that its training rows alone would choose."""
        winners, start = [], len(self.outer)
        for inner in self.inners:
            part = part_of(self.runs, inner, start)
            board = _scoreboard(part, self.measure, train=False)
            winners.append(
                None
                if len(part.done) < len(inner) * len(self.grid) or np.isnan(board.values).all()
                else board.best
            )
            start += len(inner)
        return winners

    def _nested(self, measure: Measure) -> Estimate:
        """Each winner's fit on its outer split is one that the search has made anyway."""
        keys = [None if won is None else (self.runs.names[won], k) for k, won in enumerate(self.winners)]
        found = scoring.estimate(gather(self.runs, self.outer, {"nested": keys}), "nested", measure)
        found.method = self.method
        return found


def _scoreboard(runs: Runs, measure: Measure, train: bool = True) -> Scoreboard:
    estimates, scores, trained = [], [], []
    failed = {record.model: record.cause for record in runs.failed}
    for name in runs.names:
        own = scoring.split_scores(runs, name, measure)
        scores.append(scoring.scores_to_average(runs, name, measure, own))
        trained.append(scoring.split_scores(runs, name, measure, True) if train else own * math.nan)
        if name in failed:  # its mean would be over other rows than its rivals'
            estimates.append(Estimate(measure.name, math.nan, reason=f"a fit failed ({failed[name]})"))
        else:
            estimates.append(scoring.estimate(runs, name, measure, scores=own))
    tests = [split.test for split in runs.splits]
    tested = np.count_nonzero(np.bincount(np.concatenate(tests)))
    errors = standard_errors(np.array(scores), float(sum(map(len, tests)) / len(tests) / tested))
    bounds = (0, math.inf) if measure.name == "brier" else measure.bounds
    board = Scoreboard(
        measure.title, measure.higher_is_better, bounds, estimates, errors, known_mean(np.array(trained))
    )
    if runs.splits.single_rows or len({index for _, index in runs.done}) == 1:
        # These estimates are those of one test set, whose rows say how far they may be off.
        errors[:] = [(each.high - each.low) / (2 * z_score(each.level)) for each in estimates]
    return board


def _as_ranks(rows: Predictions) -> Predictions:
    """Scores as their ranks within a fold, so that pooled folds rank as the mean over folds does."""
    if rows.scores is None:
        return rows
    ranks = np.empty(rows.scores.shape)
    for column, out in zip(np.atleast_2d(rows.scores.T), np.atleast_2d(ranks.T), strict=True):
        _, places, ties = np.unique(column, return_inverse=True, return_counts=True)
        out[:] = ((np.cumsum(ties) - ties / 2) / len(column))[places]
    return replace(rows, scores=ranks, threshold=None, _sorted={})
