"""Grids and learning curves, against scikit-learn's on the same splits, both with training scores."""

from functools import partial

import numpy as np

import nbeval
from benchmarks.harness import Row

GRID = {"var_smoothing": np.logspace(-9, 0, 10)}
SIZES = [0.1, 0.2, 0.35, 0.5, 0.75, 1.0]


def data(rows):
    from sklearn.datasets import make_classification
    from sklearn.model_selection import StratifiedKFold
    from sklearn.naive_bayes import GaussianNB

    X, y = make_classification(rows, n_informative=6, weights=[0.7], random_state=0)
    return GaussianNB(), X, y, StratifiedKFold(5, shuffle=True, random_state=0)


def select(model, X, y, cv, metric):
    """It also works out the corrected score, which scikit-learn doesn't."""
    chosen = nbeval.select(model, X, y, GRID, metric=metric, cv=cv, live=False)
    float(chosen.corrected)
    return chosen.apparent.value


def grid_search(model, X, y, cv, metric):
    from sklearn.model_selection import GridSearchCV

    search = GridSearchCV(model, GRID, scoring=metric, cv=cv, return_train_score=True, refit=False)
    return search.fit(X, y).best_score_


def bare_grid(model, X, y, cv):
    """The fits and the predictions for the test rows, and nothing else."""
    for train, test in cv.split(X, y):
        for value in GRID["var_smoothing"]:
            type(model)(var_smoothing=value).fit(X.take(train, axis=0), y[train]).predict(
                X.take(test, axis=0)
            )


def learning_curve(model, X, y, cv):
    """The two draw different subsets, so they are compared at the full size."""
    curve = nbeval.learning_curve(model, X, y, sizes=SIZES, metric="accuracy", cv=cv, live=False)
    return curve.to_frame()["validation"].iloc[-1]


def their_learning_curve(model, X, y, cv):
    from sklearn.model_selection import learning_curve

    _, _, scores = learning_curve(model, X, y, train_sizes=SIZES, cv=cv, shuffle=True, random_state=0)
    return scores[-1].mean()


def bare_curve(model, X, y, cv):
    """The fits and the predictions for the test rows, and nothing else."""
    for train, test in cv.split(X, y):
        for size in SIZES:
            rows = train[: round(size * len(train))]
            model.fit(X.take(rows, axis=0), y[rows]).predict(X.take(test, axis=0))


ROWS = [
    row
    for rows, name in ((1_000, "1,000"), (100_000, "100k"))
    for row in (
        *(
            Row(
                f"A grid of 10 by {metric}, 5 folds, {name} rows",
                partial(data, rows),
                partial(select, metric=metric),
                {"GridSearchCV": partial(grid_search, metric=metric)},
                floor=("bare fit and predict", bare_grid),
                target=2,
            )
            for metric in ("f1", "roc_auc")
        ),
        Row(
            f"A learning curve of 6 sizes, 5 folds, {name} rows",
            partial(data, rows),
            learning_curve,
            {"scikit-learn": their_learning_curve},
            floor=("bare fit and predict", bare_curve),
            target=2,
        ),
    )
]
