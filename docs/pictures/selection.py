"""The pictures of docs/selection.md."""

import numpy as np
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import nbeval

X, y = make_classification(800, 12, n_informative=6, weights=[0.7], flip_y=0.08, random_state=1)
TREE = DecisionTreeClassifier(random_state=0)
DEPTHS = {"max_depth": [1, 2, 3, 4, 5, 6, 8, 12, None]}
MODELS = {
    "tree": TREE,
    "logistic": LogisticRegression(),
    "bayes": GaussianNB(),
    "5-NN": KNeighborsClassifier(),
}

PICTURES = {
    "validation-curve": lambda: nbeval.select(TREE, X, y, DEPTHS, metric="roc_auc"),
    "grid-heat-map": lambda: nbeval.select(
        SVC(), X, y, {"C": np.logspace(-1, 3, 5), "gamma": np.logspace(-4, -1, 4)}, metric="f1"
    ),
    "learning-curve": lambda: nbeval.learning_curve(KNeighborsClassifier(), X, y),
    "bias-variance": lambda: nbeval.bias_variance(TREE, X, y, {"max_depth": [1, 2, 3, 5, 8, None]}),
    "diversity": lambda: nbeval.diversity(nbeval.cross_validate(MODELS, X, y)),
}
