"""The winner of a search: how far each estimate of its score is off, and how often its interval covers."""

import math
import warnings
from itertools import product

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import GridSearchCV, StratifiedKFold

import nbeval
from benchmarks.simulation.tally import Tally
from benchmarks.simulation.worlds import TWO_CLASSES

SIZES = (50, 200)
MEASURES = ("accuracy", "f1", "roc_auc")
SHIFTS = np.linspace(0.5, 1.0, 20)
"""How much each feature tells. Each candidate uses one, so the best are hard to tell apart."""
GRID = {"feature": range(len(SHIFTS))}


class OneFeature(ClassifierMixin, BaseEstimator):
    """The nearer class mean, along one feature."""

    def __init__(self, feature=0):
        self.feature = feature

    def fit(self, X, y):
        counts = np.bincount(y, minlength=2) + 0.5
        self.classes_, self.means_ = np.arange(2), np.bincount(y, X[:, self.feature], 2) / counts
        return self

    def decision_function(self, X):
        return (X[:, self.feature] - self.means_.mean()) * (self.means_[1] - self.means_[0])

    def predict(self, X):
        return (self.decision_function(X) > 0).astype(int)


def _rows(world, random, size, grouped=True):
    y, groups, weights = world.truth(random, size)
    X = world.noise(random, groups if grouped else None, (len(y), len(SHIFTS))) + SHIFTS * y[:, None]
    return X, y, groups, weights


def _estimates(X, y, groups, weights, metric, nested):
    keywords = {"metric": metric, "groups": groups, "weights": weights, "train_scores": False, "live": False}
    chosen = nbeval.select(OneFeature(), X, y, GRID, **keywords)
    yield "(the winner's own score)", chosen, chosen.apparent
    yield "BBC-CV", chosen, chosen.corrected
    if nested:
        yield (
            "nested CV",
            chosen,
            nbeval.select(OneFeature(), X, y, GRID, method="nested", **keywords).corrected,
        )
    if groups is None and weights is None and y.sum() >= 2:
        opened = nbeval.select(
            GridSearchCV(OneFeature(), GRID, scoring=metric, cv=StratifiedKFold()).fit(X, y), X, y
        )
        yield "BBC-CV on a fitted search's folds", opened, opened.corrected


def winners(repeats, seed):
    """The truth is the score, on 20,000 new rows, of the winner refitted on all rows."""
    covered, errors = Tally("Coverage after selection", at_least=0.93), Tally("Mean error", at_least=-1)
    random = np.random.default_rng([seed, 5])
    for world in (world for world in TWO_CLASSES if not world.tied):
        new_X, new_y, _, _ = _rows(world, random, 20_000, grouped=False)
        for size, metric, repeat in product(SIZES, MEASURES, range(repeats)):
            rows = _rows(world, random, size)
            with warnings.catch_warnings(action="ignore"):  # scikit-learn warns of rare classes
                found = list(_estimates(*rows, metric, nested=repeat % 2 == 0))
            for method, chosen, estimate in found:
                if not math.isnan(estimate.value):
                    true = nbeval.evaluate_model(chosen.refit(), new_X, new_y)[metric].value
                    covered.add(
                        method, size, world.name, metric, outcome=estimate.low <= true <= estimate.high
                    )
                    errors.add(method, size, world.name, metric, outcome=estimate.value - true)
    return covered, errors
