"""One small result of every kind, and every lab."""

import functools

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

import nbeval
from nbeval.labs.catalogue import LABS

_random = np.random.default_rng(0)
y = np.where(_random.random(200) < 0.3, "fraud", "normal")
X = _random.normal(size=(200, 3)) + (y == "fraud")[:, None]
DATA = pd.DataFrame({"region": _random.choice(["north", "south"], 200), "amount": X[:, 0]})
TREE = DecisionTreeClassifier(max_depth=2, random_state=0)
MODELS = {"logistic": LogisticRegression(), "Bayes": GaussianNB(), "tree": TREE}


def report(column=0):
    return nbeval.evaluate(y, 1 / (1 + np.exp(0.5 - X[:, column])), positive="fraud", data=DATA)


def reports():
    return {name: report(column) for column, name in enumerate("abc")}


def matrix(classes):
    random = np.random.default_rng(0)
    truth, guess = random.integers(classes, size=(2, 600))
    return nbeval.evaluate(truth, np.where(random.random(600) < 0.7, truth, guess))


def ranking():
    random = np.random.default_rng(0)
    return nbeval.rank({name: random.normal(0.8 + 0.02 * i, 0.02, 10) for i, name in enumerate("abcd")})


def cross_validation():
    return nbeval.cross_validate(MODELS, X, y, cv=3, positive="fraud")


_MAKERS = {
    "explorer": lambda: report().by("region"),
    "labels": lambda: nbeval.evaluate(y, y[::-1], positive="fraud"),
    "choice": lambda: report().choose_threshold("f1"),
    "matrix": lambda: matrix(4),
    "large matrix": lambda: matrix(40),
    "cross-validation": cross_validation,
    "comparison": lambda: nbeval.compare(reports()),
    "learners": lambda: nbeval.compare(cross_validation()),
    "ranking": ranking,
    "selection": lambda: nbeval.select(TREE, X, y, {"max_depth": [1, 2, 4]}, metric="accuracy", cv=3),
    "learning curve": lambda: nbeval.learning_curve(GaussianNB(), X, y, cv=3),
    "bias and variance": lambda: nbeval.bias_variance(TREE, X, y),
    "diversity": lambda: nbeval.diversity(reports()),
    "list of labs": lambda: nbeval.labs.gallery(),
    **{f"lab {name}": lambda name=name: nbeval.labs.find(name)() for name in LABS},
}
NAMES = list(_MAKERS)


@functools.cache
def result(name):
    return _MAKERS[name]()
