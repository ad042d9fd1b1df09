"""One result of each kind and layout, with awkward names."""

from functools import cache

import numpy as np
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import RandomizedSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

import nbeval

HOSTILE = "<img src=x onerror=alert(1)></script>$x_1$"
X, y = make_classification(120, 5, flip_y=0.1, random_state=0)
TREE = DecisionTreeClassifier(random_state=0)
MODELS = {HOSTILE: TREE, "bayes": GaussianNB()}


def _select(grid, metric="f1", labels=y):
    return nbeval.select(TREE, X, labels, grid, metric=metric, cv=3)


def _holdout(looks):
    train, test = nbeval.holdout(X, np.array([HOSTILE, "ok"])[y])
    for name, model in list(MODELS.items())[:looks]:
        test.evaluate(model.fit(*train), name=name)
    return test


MAKERS = {
    "curve": lambda: _select({"max_depth": [1, 2, 4, None]}, "log_loss"),
    "one perfect candidate": lambda: _select({"max_depth": [1]}, labels=X[:, 0] > 0),
    "heat map": lambda: _select({"max_depth": [1, 2, 4], "min_samples_leaf": [20, 1]}),
    "three parameters": lambda: _select(
        {"max_depth": [1, 2], "max_features": [1, 3], "splitter": ["best", "random"]}
    ),
    "random search": lambda: nbeval.select(
        RandomizedSearchCV(
            TREE, {"max_depth": [1, 3, None], "ccp_alpha": [1e-4, 0.1]}, n_iter=4, cv=2, random_state=0
        ).fit(X, y)
    ),
    "learning curves": lambda: nbeval.learning_curve(MODELS, X, y, sizes=[0.5, 1.0], cv=3),
    "one flat point": lambda: nbeval.learning_curve(DummyClassifier(), X, y, sizes=[1.0], cv=2),
    "bias along depth": lambda: nbeval.bias_variance(TREE, X, y, {"max_depth": [1, 3]}, rounds=10),
    "bias by model": lambda: nbeval.bias_variance(MODELS, X, y, rounds=10),
    "perfect twins": lambda: nbeval.diversity(
        {HOSTILE: nbeval.evaluate(y, y), "twin": nbeval.evaluate(y, y)}
    ),
    "forest": lambda: nbeval.diversity(
        RandomForestClassifier(35, random_state=0).fit(X[:60], y[:60]), X[60:], y[60:]
    ),
    "sealed": lambda: _holdout(0),
    "two looks": lambda: _holdout(2),
}


@cache
def example(name):
    return MAKERS[name]()
