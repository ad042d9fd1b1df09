"""The pictures of docs/cross-validation.md."""

import numpy as np
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

import nbeval


def _data():
    X, y = make_classification(2500, weights=[0.8], flip_y=0.03, random_state=1)
    return X, np.array(["normal", "fraud"])[y]


def timeline():
    models = {"logistic": LogisticRegression(), "forest": RandomForestClassifier(40)}
    return nbeval.cross_validate(models, *_data(), live=False).set(fold=2)


def repeated():
    return nbeval.cross_validate(GaussianNB(), *_data(), cv=10, repeats=10, live=False)


PICTURES = {"timeline": timeline, "timeline-repeated": repeated}
