"""The pictures of docs/threshold.md, on the data that the page uses."""

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

import nbeval


def report():
    X, y = nbeval.datasets.breast_cancer()
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.5, stratify=y, random_state=0)
    cheap = ["mean radius", "mean texture"]
    model = LogisticRegression().fit(X_train[cheap], y_train)
    return nbeval.evaluate_model(model, X_test[cheap], y_test, data=pd.DataFrame(X_test))


PICTURES = {
    "threshold": report,
    "costs": lambda: report().choose_threshold(costs={"fp": 1, "fn": 5}),
    "calibration": lambda: report().calibration(),
    "slices": lambda: report().by("mean radius", metric="recall"),
}
