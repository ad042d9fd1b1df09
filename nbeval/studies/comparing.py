"""Comparing learners on the splits that they share."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.inference.paired import pair_test, undefined_for
from nbeval.core.inference.pairing import check_paired
from nbeval.core.inference.significance import Significance
from nbeval.core.inference.split_tests import corrected_t, five_by_two, has_few_cases
from nbeval.core.inference.standings import Standings
from nbeval.core.measures import CountMeasure, Measure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import listing
from nbeval.studies import scoring
from nbeval.studies.runs import Runs


class Cost(NamedTuple):
    """Medians over the splits, and nan where unknown."""

    fit_time: float
    """In seconds."""
    predict_time: float
    """In seconds for each row."""
    size: float
    """In bytes, pickled."""


class Contest:
    """Learners on the same splits. Each has Runs of its own, since they may have seen different features."""

    def __init__(self, entrants: Mapping[str, Runs], measure: Measure) -> None:
        (first, runs), *others = entrants.items()
        self.measure, self.splits = measure, runs.splits
        for name, other in others:
            if other.splits is not self.splits and not other.splits.same_as(self.splits):
                raise ValueError(
                    f"{first!r} and {name!r} can't be paired: they were run on different splits. Pass both "
                    "models to one cross_validate, or give the second cv=first.splits."
                )
        tests = {name: scoring.predictions_of(own, own.names[0]) for name, own in entrants.items()}
        shared: Array = np.logical_and.reduce(
            [[rows is not None for rows in each] for each in tests.values()]
        )
        if not shared.any():
            raise ValueError("There is no split on which every model has predictions. See the run's .notes.")
        repeat = self.splits[int(shared.argmax())].repeat
        once = [index for index in np.flatnonzero(shared).tolist() if self.splits[index].repeat == repeat]
        self.pooled: dict[str, Predictions] = {
            name: scoring.pool([each[i] for i in once]) for name, each in tests.items()
        }
        """The predictions of the first repeat."""
        check_paired(self.pooled)
        self.one_test_set = self.splits.single_rows or shared.sum() == 1
        scores = {
            name: scoring.scores_to_average(own, own.names[0], measure) for name, own in entrants.items()
        }
        defined: Array = ~np.isnan(sum(scores.values()))
        self.used: Array = shared if self.one_test_set or not defined.any() else defined
        """Which splits count: those on which every model has a score."""
        self.scores: dict[str, Array] = (
            {} if self.one_test_set else {name: each[self.used] for name, each in scores.items()}
        )
        self.entrants = {name: self._on_used_splits(own) for name, own in entrants.items()}

    def _on_used_splits(self, runs: Runs) -> Runs:
        part = runs.only(*runs.names)
        part.done = {
            key: r if r.split < 0 or self.used[r.split] else replace(r, test=None)
            for key, r in part.done.items()
        }
        return part

    def standings(self, level: float, test: str | None) -> Standings:
        method = "out_of_bag" if self.splits.bootstrap else None
        estimates = {
            name: scoring.estimate(runs, runs.names[0], self.measure, level, method)
            for name, runs in self.entrants.items()
        }
        for name, estimate in estimates.items():
            if math.isnan(estimate.value):
                raise undefined_for(name, self.measure, estimate.reason)
        if self.one_test_set:
            return Standings.of(
                self.measure, level, estimates, pair_test(self.pooled, self.measure, level, test)
            )
        halves = [split.repeat for split in self.splits] == [
            index // 2 for index in range(10)
        ] and self.used.all()
        valid = ["corrected_t", *["5x2cv_t", "5x2cv_f"] * bool(halves)]
        if test not in (None, *valid):
            raise ValueError(f"test={test!r} is not valid for {self.splits.title}. Use {listing(valid)}.")
        rows = next(iter(self.pooled.values()))
        few = has_few_cases(rows.truth, rows.groups)
        # Equal counts differ by a sliver of a row where the splits differ in size.
        tied = 0.25 / len(self.splits[0].test) if isinstance(self.measure, CountMeasure) else 1e-12
        on_rows = cache(lambda: pair_test(self.pooled, self.measure, level))

        def on_splits(a: str, b: str) -> Significance:
            differences = self.scores[a] - self.scores[b]
            # Splits that agree show no spread, but the rows are no less finite.
            if np.ptp(differences) < tied:
                return _about(on_rows()(a, b), float(differences.mean()))
            if test not in (None, "corrected_t"):
                return five_by_two(differences.reshape(5, 2), combined=test == "5x2cv_f")
            found = corrected_t(differences, self.splits.ratio, level)
            return _more_cautious(found, on_rows()(a, b)) if test is None and few else found

        return Standings.of(self.measure, level, estimates, on_splits)

    def costs(self) -> dict[str, Cost]:
        """Nothing, where the predictions were made elsewhere."""
        if any(runs.fitter is None for runs in self.entrants.values()):
            return {}
        return {name: _cost(runs) for name, runs in self.entrants.items()}


def _more_cautious(on_splits: Significance, on_rows: Significance) -> Significance:
    """The larger p-value and the outer limits. Where the rows allow no test, the splits allow none either."""
    own, other = on_splits.difference, on_rows.difference
    assert own is not None
    assert other is not None
    limits = np.minimum(own.low, other.low), np.maximum(own.high, other.high)
    difference = Estimate(own.name, own.value, limits, own.method, own.level, other.reason, other.note)
    # Pooling can reverse a small difference, and then the two tests agree on nothing.
    p = 1.0 if own.value * other.value < 0 else float(np.maximum(on_splits.p_value, on_rows.p_value))
    return replace(on_splits, test="corrected t (small-sample)", p_value=p, difference=difference)


def _about(test: Significance, difference: float) -> Significance:
    """A test of pooled rows, moved onto the mean difference over the splits."""
    found = test.difference
    assert found is not None
    low, high = (limit + difference - found.value for limit in found.interval)
    moved = Estimate(found.name, difference, (low, high), found.method, found.level, found.reason, found.note)
    return replace(
        test,
        test=f"{test.test} on the pooled rows",
        p_value=test.p_value if difference else 1.0,
        difference=moved,
    )


def _cost(runs: Runs) -> Cost:
    times = [
        (r.fit_time, r.predict_time / len(r.test))
        for r in runs.done.values()
        if r.test is not None and r.split >= 0
    ]
    size = next((r.size for r in runs.done.values() if not math.isnan(r.size)), math.nan)
    fit, predict = np.median(times, axis=0).tolist()
    return Cost(fit, predict, size)
