"""Ten-fold cross-validation with six measures, on the same splits as scikit-learn."""

from functools import partial

import numpy as np

import nbeval
from benchmarks.harness import Row

MEASURES = ("accuracy", "precision", "recall", "f1", "roc_auc", "average_precision")


def problem(rows):
    from sklearn.datasets import make_classification
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold

    X, y = make_classification(rows, 20, weights=[0.8], random_state=0)
    return LogisticRegression(), X, y, StratifiedKFold(10, shuffle=True, random_state=0)


def ours(model, X, y, folds, train=False):
    cv = nbeval.cross_validate(model, X, y, cv=folds, train_scores=train, live=False)
    sides = (False, True) if train else (False,)
    return np.array([[cv.scores(name, train=side) for name in MEASURES] for side in sides])


def scikit_learn(model, X, y, folds, train=False):
    from sklearn.model_selection import cross_validate

    found = cross_validate(model, X, y, cv=folds, scoring=MEASURES, return_train_score=train)
    sides = ("test", "train") if train else ("test",)
    return np.array([[found[f"{side}_{name}"] for name in MEASURES] for side in sides])


def bare(model, X, y, folds):
    from sklearn.base import clone

    for train, test in folds.split(X, y):
        fitted, rows = clone(model).fit(X[train], y[train]), X[test]
        fitted.predict(rows)
        fitted.predict_proba(rows)


def defaults(model, X, y, folds):
    """All that a notebook does by default: training scores, the checks, and the timeline's data."""
    return nbeval.cross_validate(model, X, y, cv=folds, live=False).widget().close()


PEERS, FLOOR = {"scikit-learn": scikit_learn}, ("bare fit and predict", bare)
ROWS = [
    Row("10-fold CV, six measures, 1,000 rows", partial(problem, 1_000), ours, PEERS, target=2, floor=FLOOR),
    Row(
        "10-fold CV, six measures with training scores, 1,000 rows",
        partial(problem, 1_000),
        partial(ours, train=True),
        {"scikit-learn": partial(scikit_learn, train=True)},
        target=2,
    ),
    Row(
        "10-fold CV, six measures, 100k rows", partial(problem, 100_000), ours, PEERS, floor=FLOOR, within=1.1
    ),
    Row("10-fold CV to a ready timeline, 100k rows", partial(problem, 100_000), defaults, floor=FLOOR),
]
