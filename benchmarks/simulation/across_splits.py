"""Intervals and tests under cross-validation, and tests across data sets."""

import math
from itertools import product

import numpy as np

import nbeval
from benchmarks.simulation.tally import Tally
from benchmarks.simulation.worlds import TWO_CLASSES
from nbeval.core.measures import find_measure
from nbeval.studies.comparing import Contest

SIZES = (50, 200)
SCHEMES = ((5, 1), (10, 1), (10, 10))
"""Folds and repeats."""
MEASURES = ("accuracy", "f1", "roc_auc")
FEATURES, SHIFT = 4, 0.7


def nearest_mean(test, train, y, allowed):
    """A stable learner. `allowed` says which training rows each test row's model may learn from."""
    counts = [(allowed & (y == label)).sum(axis=1) + 0.5 for label in (0, 1)]
    means = [(allowed & (y == label)) @ train / counts[label][:, None] for label in (0, 1)]
    near = [
        -np.square(test - mean).sum(axis=1) / 2 + np.log(count)
        for mean, count in zip(means, counts, strict=True)
    ]
    return (1 + np.tanh((near[1] - near[0]) / 2)) / 2


def three_neighbours(test, train, y, allowed):
    """An unstable learner, whose scores are tied."""
    distances = np.where(allowed, np.square(train).sum(axis=1) - 2 * test @ train.T, np.inf)
    return y[np.argpartition(distances, 3, axis=1)[:, :3]].mean(axis=1)


def _features(world, random, y, groups):
    return world.noise(random, groups, (len(y), FEATURES)) + SHIFT * y[:, None]


def _true_scores(world, learner, size, random):
    """A learner's mean score on new rows, over many training sets of this size."""
    scores = []
    for _ in range(250):
        (y, groups, _), (new_y, _, _) = world.truth(random, size), world.truth(random, 1000)
        train, test = _features(world, random, y, groups), _features(world, random, new_y, None)
        report = nbeval.evaluate(
            new_y, learner(test, train, y, np.ones((1, size), dtype=bool)), threshold=0.5
        )
        scores.append([report[name].value for name in MEASURES])
    return dict(zip(MEASURES, np.mean(scores, axis=0), strict=True))


def _deal(random, y, groups, folds):
    """Stratified folds, or whole groups."""
    if groups is not None:
        present, codes = np.unique(groups, return_inverse=True)
        return (random.permutation(len(present)) % folds)[codes]
    return np.argsort(np.lexsort([random.random(len(y)), y])) % folds


def _cross_validate(world, learner, size, folds, repeats, random):
    """One learner on two sets of features that are equally good, so that neither model is better."""
    y, groups, weights = world.truth(random, size)
    dealt = [_deal(random, y, groups, folds) for _ in range(repeats)]
    scores = {}
    for name in "ab":
        X = _features(world, random, y, groups)
        scores[name] = np.concatenate([learner(X, X, y, fold[:, None] != fold) for fold in dealt])
    y, groups, weights = (None if each is None else np.tile(each, repeats) for each in (y, groups, weights))
    return nbeval.from_folds(
        y,
        scores,
        np.concatenate(dealt),
        repeats=np.arange(repeats).repeat(size),
        groups=groups,
        weights=weights,
        classes=[0, 1],
        threshold=0.5,
    )


def cross_validation(repeats, seed):
    covered, alarms = Tally("Coverage under CV", at_least=0.93), Tally("False alarms under CV", at_most=0.10)
    random = np.random.default_rng([seed, 3])
    worlds = [world for world in TWO_CLASSES if not world.tied]
    for world, learner, size in product(worlds, (nearest_mean, three_neighbours), SIZES):
        true = {folds: _true_scores(world, learner, size - size // folds, random) for folds in dict(SCHEMES)}
        for (folds, times), _ in product(SCHEMES, range(repeats)):
            cv = _cross_validate(world, learner, size, folds, times, random)
            place = size, world.name, f"{times}×{folds}"
            for name in MEASURES:
                estimates = [cv.model(model)[name] for model in "ab"]
                if any(math.isnan(each.value) for each in estimates):
                    continue
                for each in estimates:
                    covered.add(name, *place, outcome=each.low <= true[folds][name] <= each.high)
                alarms.add(name, *place, outcome=_p_value(cv, name) < 0.05)
            naive = nbeval.stats.corrected_t(
                *(cv.model(m).scores("accuracy") for m in "ab"), test_train_ratio=0
            )
            alarms.add("(accuracy by plain paired t)", *place, outcome=naive.p_value < 0.05)
    return covered, alarms


def _p_value(cv, name):
    """What `compare` finds, without the checks of the data that it would add as notes."""
    contest = Contest({model: cv._runs.only(model) for model in cv.models}, find_measure(name))
    return contest.standings(0.95, None).between("a", "b").p_value


def across_data_sets(repeats, seed):
    alarms = Tally("False alarms across data sets", at_most=0.07, unit="data sets")
    random = np.random.default_rng([seed, 4])
    for sets, digits, models, _ in product((5, 10, 30), (6, 2), (2, 3, 8), range(repeats)):
        table = np.round(
            random.uniform(0.6, 0.9, (sets, 1)) + random.normal(0, 0.015, (sets, models)), digits
        )
        ranks, kind = nbeval.rank(table)._ranks, "tied" if digits == 2 else "distinct"
        alarms.add(ranks.test.test, sets, kind, outcome=ranks.test.p_value < 0.05)
        if models > 2:
            alarms.add("any pair by Nemenyi", sets, kind, outcome=ranks.apart.any())
    return [alarms]
