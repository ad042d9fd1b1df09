import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn import datasets
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

import nbeval
from tests.cv.models import data

X, y = data(400)
NOISE = np.random.default_rng(0).integers(2, size=len(y))


def said(model, X, y, **keywords):
    return " ".join(nbeval.cross_validate(model, X, y, **keywords).notes)


@pytest.mark.parametrize(
    "cv", [5, "holdout", "subsampling", "bootstrap", KFold(3, shuffle=True, random_state=0)]
)
@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer"])
def test_clean_data_gets_no_note(name, cv):
    assert said(GaussianNB(), *getattr(datasets, f"load_{name}")(return_X_y=True), cv=cv) == ""


FORMS = {
    "array": lambda X: X,
    "sparse": sparse.csr_matrix,
    "frame": lambda X: pd.DataFrame(X).add_prefix("x").assign(town=np.where(X[:, 0] > 0, "north", None)),
    "polars": pl.DataFrame,
    "texts": lambda X: [str(row) for row in X],
    "dicts": lambda X: [dict(enumerate(row)) for row in X],
}


@pytest.mark.parametrize("form", FORMS)
def test_copied_rows_are_found_in_every_form(form):
    rows = np.concatenate([np.arange(400), np.arange(40)])
    assert "exact duplicate" in said(DummyClassifier(), FORMS[form](X[rows]), y[rows])
    assert "duplicate" not in said(DummyClassifier(), FORMS[form](X[rows]), y[rows], groups=rows)
    assert "duplicate" not in said(DummyClassifier(), FORMS[form](X), y)


def test_rows_that_are_alike_by_chance_are_no_duplicates():
    coarse = (X > 0).astype(int)
    assert "duplicate" not in said(GaussianNB(), coarse, y)
    assert "duplicate" not in said(GaussianNB(), coarse, coarse[:, 0] | coarse[:, 1])


def test_a_group_or_a_row_on_both_sides():
    groups = np.arange(len(y)) % 20
    assert "20 groups on both sides" in said(GaussianNB(), X, y, cv=KFold(3), groups=groups)
    assert said(GaussianNB(), X, y, groups=groups) == ""
    assert "trains on 50 of its own" in said(GaussianNB(), X, y, cv=[(range(300), range(250, 400))])


def test_a_class_too_rare_for_the_folds():
    rare = np.where(np.arange(len(y)) < 3, 2, y)
    assert "the class 2 (3 rows)" in said(GaussianNB(), X, rare)
    assert "Too rare" not in said(GaussianNB(), X, rare, cv=3)


def test_no_better_than_the_baseline():
    assert "majority baseline" in said(DummyClassifier(), X, y)
    assert "majority baseline" in said(GaussianNB(), X, NOISE)
    assert "The same goes for b." in said({"a": GaussianNB(), "b": DummyClassifier()}, X, NOISE)
    X_rare, y_rare = data(1000, weights=[0.95])
    balanced = nbeval.cross_validate(LogisticRegression(), X_rare, y_rare, balance="under")
    assert (balanced["accuracy"].value < 0.9, balanced.notes) == (True, [])


def test_a_wide_gap():
    assert "train-test gap" in said(KNeighborsClassifier(1), X, NOISE)
    assert "gap" not in said(GaussianNB(), X, NOISE)
