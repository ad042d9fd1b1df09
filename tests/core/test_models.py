"""A fitted model's report opens on the model's own decisions, with each score beside its class."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn import metrics as sk
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV, TunedThresholdClassifierCV
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from nbeval import evaluate_model

NAMES = np.array(["ant", "bee", "cow"])


def split(classes):
    X, codes = make_classification(
        240, 5, n_informative=3, n_classes=classes, n_clusters_per_class=1, flip_y=0.3, random_state=0
    )
    return X[:120], NAMES[codes[:120]], X[120:], NAMES[codes[120:]]


TWO, THREE = split(2), split(3)
X_TRAIN, Y_TRAIN, X, Y = TWO
MODELS = {
    "logistic": LogisticRegression(),
    "tied neighbours": KNeighborsClassifier(2),
    "tied trees": RandomForestClassifier(4, random_state=0),
    "one tree": DecisionTreeClassifier(random_state=0),
    "margins": SVC(),
    "ridge": RidgeClassifier(),
    "majority": DummyClassifier(),
    "pipeline": make_pipeline(StandardScaler(), GaussianNB()),
    "search": GridSearchCV(LogisticRegression(), {"fit_intercept": [False, True]}, cv=2),
}
WRAPPERS = {
    "fixed": FixedThresholdClassifier(LogisticRegression(), threshold=0.3),
    "fixed for the first class": FixedThresholdClassifier(
        LogisticRegression(), threshold=0.3, pos_label="ant"
    ),
    "fixed margin": FixedThresholdClassifier(
        LogisticRegression(), threshold=1.0, response_method="decision_function"
    ),
    "tuned": TunedThresholdClassifierCV(LogisticRegression(), cv=2, thresholds=10),
    "wrapped in a pipeline": make_pipeline(
        StandardScaler(), FixedThresholdClassifier(GaussianNB(), threshold=0.8)
    ),
}


def second_class_scores(model):
    return model.predict_proba(X)[:, 1] if hasattr(model, "predict_proba") else model.decision_function(X)


@pytest.mark.parametrize("model", (MODELS | WRAPPERS).values(), ids=MODELS | WRAPPERS)
def test_two_classes(model):
    model.fit(X_TRAIN, Y_TRAIN)
    matrix, auc = sk.confusion_matrix(Y, model.predict(X)), sk.roc_auc_score(Y, second_class_scores(model))
    for positive in None, "ant", "bee":
        report = evaluate_model(model, X, Y, positive=positive)
        assert np.array_equal(report.matrix, matrix)
        assert np.array_equal(report.at(report.threshold).matrix, matrix)
        assert report["auc"].value == pytest.approx(auc, abs=1e-9)
        rarer = min(["bee", "ant"], key=Y.tolist().count)
        assert report.counts.positives == np.sum((positive or rarer) == Y)


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
def test_three_classes(model):
    X_train, y_train, X, y = THREE
    model.fit(X_train, y_train)
    scores = model.predict_proba(X) if hasattr(model, "predict_proba") else model.decision_function(X)
    report = evaluate_model(model, X, y, classes=["cow", "ant", "bee"])
    assert np.array_equal(report.matrix, sk.confusion_matrix(y, model.predict(X), labels=report.classes))
    assert report["auc"].value == pytest.approx(sk.roc_auc_score(y[:, None] == NAMES, scores), abs=1e-9)
    one = evaluate_model(model, X, y, positive="bee")
    assert one["recall"].value == pytest.approx(sk.recall_score(y == "bee", model.predict(X) == "bee"))


def test_a_wrappers_own_threshold_is_shown_and_can_be_overruled():
    model = FixedThresholdClassifier(LogisticRegression(), threshold=0.3).fit(X_TRAIN, Y_TRAIN)
    assert evaluate_model(model, X, Y, positive="bee").threshold == 0.3
    report = evaluate_model(model, X, Y, positive="bee", threshold=0.7)
    assert report.counts.flagged == np.sum(second_class_scores(model) >= 0.7)


def test_decisions_that_are_no_cut_of_the_scores_stand_alone():
    model = DummyClassifier(strategy="uniform", random_state=0).fit(X_TRAIN, Y_TRAIN)
    report = evaluate_model(model, X, Y)
    assert report.threshold is None
    assert np.array_equal(report.matrix, sk.confusion_matrix(Y, model.predict(X)))


@pytest.mark.parametrize(
    ("model", "data", "keywords"),
    [
        (VotingClassifier([("a", GaussianNB()), ("b", SVC())]), TWO, {}),
        (SVC(decision_function_shape="ovo"), THREE, {}),
        (LogisticRegression(), TWO, {"kind": "labels"}),
    ],
    ids=["votes", "scores for pairs", "on request"],
)
def test_decisions_alone(model, data, keywords):
    report = evaluate_model(model.fit(*data[:2]), *data[2:], **keywords)
    assert np.array_equal(report.matrix, sk.confusion_matrix(data[3], model.predict(data[2])))
    assert "needs scores" in report["auc"].reason


@pytest.mark.parametrize("model", [LogisticRegression(), SVC()], ids=["probabilities", "margins"])
@pytest.mark.parametrize("unseen", NAMES)
def test_a_class_that_the_model_never_saw(model, unseen):
    X_train, y_train, X, y = THREE
    model.fit(X_train[y_train != unseen], y_train[y_train != unseen])
    report = evaluate_model(model, X, y)
    assert np.array_equal(report.matrix, sk.confusion_matrix(y, model.predict(X)))
    assert report.one_vs_rest(unseen)["auc"].value == 0.5
    last = model.classes_[-1]
    expected = sk.roc_auc_score(y == last, model.decision_function(X))
    assert report.one_vs_rest(last)["auc"].value == pytest.approx(expected)


@pytest.mark.parametrize("positive", ["ant", "bee"])
def test_a_model_that_saw_one_class(positive):
    report = evaluate_model(DecisionTreeClassifier().fit(X, ["ant"] * len(X)), X, Y, positive=positive)
    assert report["brier"].value == report["error_rate"].value == pytest.approx(np.mean(Y == "bee"))


def test_a_test_set_with_one_class():
    model = LogisticRegression().fit(X_TRAIN, Y_TRAIN)
    report = evaluate_model(model, X[Y == "ant"], Y[Y == "ant"])
    assert report.classes == ["ant", "bee"]
    assert report["accuracy"].value == model.score(X[Y == "ant"], Y[Y == "ant"])


class Homemade:
    """A model with no `classes_`."""

    def __init__(self, method, scores):
        setattr(self, method, scores)

    def predict(self, X):
        return ["bee" if row[0] > 0 else "ant" for row in X]


def chance(X):
    return 1 / (1 + np.exp(-X[:, 0]))


@pytest.mark.parametrize(
    "model",
    [
        Homemade("decision_function", lambda X: X[:, 0]),
        Homemade("predict_proba", chance),
        Homemade("predict_proba", lambda X: chance(X)[:, None]),
        Homemade("predict_proba", lambda X: np.c_[1 - chance(X), chance(X)]),
    ],
)
@pytest.mark.parametrize("positive", [None, "ant", "bee"])
def test_a_model_from_outside_scikit_learn(model, positive):
    report = evaluate_model(model, X, Y, positive=positive)
    assert np.array_equal(report.at(report.threshold).matrix, sk.confusion_matrix(Y, model.predict(X)))
    assert report["auc"].value == pytest.approx(sk.roc_auc_score(Y, X[:, 0]))


@pytest.mark.parametrize("form", [pd.DataFrame, pl.DataFrame, sparse.coo_matrix, sparse.csr_array, list])
def test_forms_of_x(form):
    model = LogisticRegression().fit(form(X_TRAIN), Y_TRAIN)
    assert evaluate_model(model, form(X), Y)["accuracy"].value == model.score(form(X), Y)


def test_a_list_of_texts():
    texts, truth = ["win cash", "lunch soon", "cash now", "see you at lunch"], ["spam", "ham"] * 2
    model = make_pipeline(CountVectorizer(), MultinomialNB()).fit(texts, truth)
    assert evaluate_model(model, texts, truth).counts == (2, 0, 0, 2)


def test_weights_and_missing_labels():
    model, weights = LogisticRegression().fit(X_TRAIN, Y_TRAIN), np.arange(len(Y))
    report = evaluate_model(model, X, [*Y[:-1], None], weights=weights, missing="drop")
    assert report["accuracy"].value == pytest.approx(model.score(X[:-1], Y[:-1], sample_weight=weights[:-1]))


FITTED = LogisticRegression().fit(X_TRAIN, Y_TRAIN)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((Y, X, Y), TypeError, "model must be a fitted classifier.*nbeval.evaluate"),
        ((LogisticRegression, X, Y), TypeError, "not a class"),
        ((LogisticRegression(), X, Y), NotFittedError, "not fitted"),
        (
            (LinearRegression().fit(X, Y == "ant"), X, Y == "ant"),
            ValueError,
            "regression model.*nbeval.evaluate",
        ),
        ((DecisionTreeClassifier().fit(X, X[:, :2] > 0), X, Y), ValueError, "multilabel"),
        ((FITTED, X, Y[1:]), ValueError, "X has 120 rows and y has 119"),
        ((FITTED, pd.DataFrame(X), pd.Series(Y)[::-1]), ValueError, "X and y.*different order"),
        ((FITTED, X, (Y == "ant").astype(int)), TypeError, "labels differ in type"),
        ((FITTED, X, np.char.upper(Y)), ValueError, "differ only in case"),
        ((FITTED, X, np.where(Y == "ant", "x", "y")), ValueError, "no class in common"),
    ],
)
def test_refusals(arguments, error, message):
    with pytest.raises(error, match=message):
        evaluate_model(*arguments)
