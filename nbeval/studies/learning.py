"""Learning curves: the same test rows, against ever more of the training rows."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.inference.across_splits import corrected_limits
from nbeval.core.measures import Measure
from nbeval.core.subsets import Lineup, line_up
from nbeval.core.types import Array
from nbeval.studies import scoring
from nbeval.studies.parts import part_of
from nbeval.studies.runs import Runs
from nbeval.studies.sample import Sample
from nbeval.studies.splits import Splits, check_fits
from nbeval.studies.trials import known_mean

SIZES = (0.1, 0.2, 0.35, 0.5, 0.75, 1.0)


def growing_splits(sample: Sample, whole: Splits, sizes: Any, seed: int, models: int) -> Splits:
    """Each split at the smallest size, then each at the next. Each training set holds the smaller ones."""
    if whole.bootstrap:
        raise ValueError(
            "cv can't be a bootstrap here, since repeated rows blur the training size. Use cv=5."
        )
    targets = _read_sizes(sizes, np.array([split.train_size for split in whole]))
    check_fits(targets.size * models)
    random, columns = np.random.default_rng(seed), []
    in_time_order = not whole.shuffled and all(split.train.max() < split.test.min() for split in whole)
    for split, wanted in zip(whole, targets.T, strict=True):
        train = split.train
        if in_time_order:  # less history means the latest rows, not a thinner sample of all of them
            lineup = Lineup(np.arange(len(train))[::-1], np.arange(1, len(train) + 1))
        else:
            lineup = line_up(
                sample.truth[train], None if sample.groups is None else sample.groups[train], random
            )
        columns.append([train[lineup.first(max(size, len(sample.classes)))] for size in wanted])
    steps = {sum(map(len, trains)): trains for trains in zip(*columns, strict=True)}  # sizes may coincide
    each = [
        replace(split, given_train=train, repeat=step * whole.repeats + split.repeat)
        for step, trains in enumerate(steps.values())
        for split, train in zip(whole, trains, strict=True)
    ]
    return replace(whole, each=each, title=f"{whole.title} at {len(steps):,} sizes")


def _read_sizes(sizes: Any, available: Array) -> Array:
    """Sizes x splits numbers of rows."""
    listed = list(sizes) if isinstance(sizes, Iterable) else []
    if listed and all(isinstance(size, Real) for size in listed):
        found = np.unique(np.array(listed, dtype=float))[:, None]
        if found[0] > 0 and found[-1] <= 1 and not all(isinstance(size, Integral) for size in listed):
            return found * available
        if found[0] >= 2 and found[-1] <= available.min() and not (found % 1).any():
            return found + 0 * available
    raise ValueError(
        "sizes must list shares of the training rows, such as [0.25, 0.5, 1.0], or numbers of rows from 2 to "
        f"{available.min():,}, which is what every split has. It is {sizes!r}."
    )


@dataclass(frozen=True, eq=False)
class Curve:
    """One model, at each training size."""

    validation: Sequence[Estimate]
    train: Array
    fit_time: Array
    gain: Estimate
    """The change in the validation score from `halfway` to the largest size that has one."""
    halfway: int
    last: int

    @property
    def values(self) -> Array:
        return np.array([estimate.value for estimate in self.validation])


def training_sizes(runs: Runs, whole: Splits) -> Array:
    """The mean number of training rows at each step."""
    sizes = np.reshape([split.train_size for split in runs.splits], (-1, len(whole)))
    return sizes.mean(axis=1).round().astype(int)


def curves(runs: Runs, whole: Splits, measure: Measure) -> dict[str, Curve]:
    sizes = training_sizes(runs, whole)
    steps = [part_of(runs, whole, step * len(whole)) for step in range(len(sizes))]
    return {name: _curve(steps, sizes, name, measure) for name in runs.names}


def _curve(steps: list[Runs], sizes: Array, name: str, measure: Measure) -> Curve:
    raw = [scoring.split_scores(step, name, measure) for step in steps]
    validation = [
        scoring.estimate(step, name, measure, scores=own) for step, own in zip(steps, raw, strict=True)
    ]
    train = known_mean(np.array([scoring.split_scores(step, name, measure, True) for step in steps]))
    times = [[getattr(record, "fit_time", math.nan) for record in step.records(name)] for step in steps]
    known = np.flatnonzero([not math.isnan(estimate.value) for estimate in validation]).tolist() or [0]
    last = known[-1]
    halfway = min(known[:-1] or known, key=lambda step: abs(sizes[step] - sizes[last] / 2))
    before, after = (
        scoring.scores_to_average(steps[step], name, measure, raw[step]) for step in (halfway, last)
    )
    both = np.isfinite(before) & np.isfinite(after)
    changes = after[both] - before[both]
    gain = Estimate(measure.name, math.nan, reason="it takes scores at two sizes")
    if halfway != last and len(changes):
        # Splits that agree exactly show no spread, and so give no grounds for a verdict.
        limits = corrected_limits(changes if np.ptp(changes) > 1e-12 else changes[:1], steps[0].splits.ratio)
        gain = Estimate(measure.name, changes.mean(), limits, "corrected_t")
    return Curve(validation, train, known_mean(np.array(times)), gain, halfway, last)
