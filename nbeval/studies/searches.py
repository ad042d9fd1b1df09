"""A search that scikit-learn has already fitted. It kept a score for each split, but no predictions."""

import math
from contextlib import suppress
from typing import Any

import numpy as np

from nbeval.core.estimate import NO_LIMITS, Estimate
from nbeval.core.inference.across_splits import corrected_limits
from nbeval.core.inference.optimism import replay_choice
from nbeval.core.measures import Measure, MeasureLike, find_measure
from nbeval.core.types import Array
from nbeval.core.wording import listing, plural
from nbeval.studies.grids import Grid
from nbeval.studies.trials import Scoreboard, Trials, known_mean, standard_errors

_DISJOINT = ("KFold", "LeaveOneOut", "LeaveOneGroupOut", "TimeSeriesSplit", "PredefinedSplit")


class StoredTrials(Trials):
    method = "bbc_cv_folds"

    def __init__(self, search: Any, metric: MeasureLike | None, X: Any = None, y: Any = None) -> None:
        from sklearn.base import is_regressor

        self.results = dict(search.cv_results_)
        if "n_resources" in self.results:
            raise ValueError(
                "model is a halving search, whose candidates were scored on different amounts of data and "
                "can't be compared. Pass its estimator and a grid: select(model, X, y, grid, metric=...)."
            )
        if is_regressor(search):
            raise TypeError("model searches among regressors. nbeval evaluates classifiers.")
        self.base, self.X, self.y = search.estimator, X, y
        self.fitted = {search.best_index_: search.best_estimator_} if search.refit else {}
        self.count, self.fit_times = search.n_splits_, self.results["mean_fit_time"]
        self.folds = _folds_in_a_repeat(search.cv, self.count)
        share = getattr(search.cv, "test_size", None)
        self.share = 1 / self.folds if self.folds else share if isinstance(share, float) else math.nan
        self.grid = Grid([dict(each) for each in self.results["params"]], hasattr(search, "param_grid"))
        self.title = f"{type(search).__name__} · {plural(self.count, 'split')}"
        self.scorers = _scorers(search)
        self.given = search.scoring if isinstance(search.scoring, dict) else {"score": search.scoring}
        if metric is None and len(self.scorers) > 1 and not isinstance(search.refit, str):
            raise TypeError(f"metric is required: the search has the scores {listing(list(self.scorers))}.")
        own = search.refit if len(self.scorers) > 1 else next(iter(self.scorers))
        self.key = own if metric is None else self._key(metric)
        self.board = self._scoreboard(self.key)

    def board_for(self, which: MeasureLike) -> Scoreboard:
        return self._scoreboard(self._key(which))

    def corrected(self, which: MeasureLike | None = None) -> Estimate:
        """BBC-CV that resamples whole folds, within each repeat, since only those share no rows."""
        key = self.key if which is None else self._key(which)
        board = self.board if key == self.key else self._scoreboard(key)
        if self.folds < 2:
            reason = "the search kept no predictions, and doesn't have separate folds to resample instead"
            return Estimate(board.name, math.nan, reason=reason)
        deciding, shown, scores = self._scores(self.key), self._scores(key), list[float]()
        for repeat, folds in enumerate(np.arange(self.count).reshape(-1, self.folds)):
            folds = folds[~np.isnan(deciding[:, folds]).all(axis=0)]
            if len(folds) > 1:
                replay = replay_choice(
                    self.board.merit, self.board.sign * _influences(deciding[:, folds]), repeat
                )
                scores.extend(replay.scores(board.values, _influences(shown[:, folds])))
        return self.from_replay(board, np.array(scores))

    def refit(self, index: int) -> Any:
        if index in self.fitted:
            return self.fitted[index]
        if self.X is None or self.y is None:
            raise ValueError(
                "The search didn't keep that model or the rows. Open it with select(search, X, y)."
            )
        return self.grid.model(self.base, index).fit(self.X, self.y)

    def notes(self) -> list[str]:
        failed = int(np.isnan(self.board.values).sum())
        unscored = int(np.isnan(self._scores(self.key)).all(axis=0).sum())
        notes = [f"Out of the running for a failed fit: {plural(failed, 'candidate')}."] * bool(failed)
        return notes + [
            f"Left out, since no candidate has a score there: {plural(unscored, 'split')}."
        ] * bool(unscored)

    def _key(self, which: MeasureLike) -> str:
        """The name under which the search keeps a measure."""
        if isinstance(which, str) and which in self.scorers:
            return which
        for key, scorer in self.given.items():
            if scorer is which and key in self.scorers:
                return key
        wanted = _measure_behind(which) if isinstance(which, str) else find_measure(which)
        for key, scorer in self.scorers.items():
            found = _measure_behind(scorer)
            if scorer == which or (
                found and wanted and (found.name, found.average) == (wanted.name, wanted.average)
            ):
                return key
        raise ValueError(
            f"metric={which!r} isn't among this search's scores, {listing(list(self.scorers.values()))}. "
            "To choose by another, run the grid: select(search.estimator, X, y, grid, metric=...)."
        )

    def _scores(self, key: str, side: str = "test") -> Array:
        """Candidates x splits. Losses, which scikit-learn negates, are as nbeval has them elsewhere."""
        absent = np.full(len(self.grid), math.nan)
        scores = np.transpose([self.results.get(f"split{i}_{side}_{key}", absent) for i in range(self.count)])
        return (
            -scores if self.scorers[key].startswith("neg_") and _measure_behind(self.scorers[key]) else scores
        )

    def _scoreboard(self, key: str) -> Scoreboard:
        name, scores = self.scorers[key], self._scores(key)
        measure = _measure_behind(name)
        name, title, bounds = (
            (measure.name, measure.title, measure.bounds) if measure else (name, name, (-math.inf, math.inf))
        )
        bounds = (0, math.inf) if name == "brier" else bounds
        estimates = []
        for own in scores[:, ~np.isnan(scores).all(axis=0)]:  # a fold that lacks a class has no AUC
            if not len(own) or np.isnan(own).any():
                estimates.append(Estimate(name, math.nan, reason="a fit or its scoring failed"))
                continue
            spread = np.ptp(own) > 1e-12 and self.share < 1
            limits = corrected_limits(own, self.share / (1 - self.share)) if spread else NO_LIMITS
            estimates.append(Estimate(name, own.mean(), tuple(np.clip(limits, *bounds)), "corrected_t"))
        errors, train = standard_errors(scores, self.share), known_mean(self._scores(key, "train"))
        # scikit-learn breaks ties by the last bits of its means, and its winner is the one that it refitted.
        theirs = int(self.results[f"rank_test_{key}"].argmin())
        rising = measure is None or measure.higher_is_better
        return Scoreboard(title, rising, bounds, estimates, errors, train, theirs)


def _influences(scores: Array) -> Array:
    return np.nan_to_num(scores - scores.mean(axis=1, keepdims=True))


def _scorers(search: Any) -> dict[str, str]:
    """For each score that the search keeps, scikit-learn's name for what it is. Else it has its own name."""
    if not search.multimetric_:
        scoring = search.scoring
        return {"score": "accuracy" if scoring is None else scoring if isinstance(scoring, str) else "score"}
    keys = [key.removeprefix("mean_test_") for key in search.cv_results_ if key.startswith("mean_test_")]
    given = {} if callable(search.scoring) else search.scoring
    given = given if isinstance(given, dict) else {key: key for key in given}
    # A custom scorer's name proves nothing about it, and scikit-learn has already made higher better.
    return {key: given[key] if isinstance(given.get(key), str) else f"{key} score" for key in keys}


def _measure_behind(scorer: str) -> Measure | None:
    with suppress(ValueError, TypeError):
        return None if scorer.endswith(" score") else find_measure(scorer.removeprefix("neg_"))
    return None


def _folds_in_a_repeat(cv: Any, splits: int) -> int:
    """How many splits in a row test different rows, or 0 if their test rows may overlap."""
    if cv is None or isinstance(cv, int | np.integer) or type(cv).__name__.endswith(_DISJOINT):
        return splits // getattr(cv, "n_repeats", 1)
    if isinstance(cv, list | tuple):
        tested = np.concatenate([test for _, test in cv])
        return splits if len(np.unique(tested)) == len(tested) else 0
    return 0
