import copy
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.text import Text
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

import nbeval
from nbeval.studies.looks import luck


def test_the_split_is_stratified_seeded_and_complete(two):
    X, y = pd.DataFrame(two[0], index=np.arange(240) + 1000), pd.Series(two[1], index=np.arange(240) + 1000)
    (X_train, y_train), test = nbeval.holdout(X, y)
    assert (len(y_train), len(test), test.looks) == (160, 80, 0)
    assert y_train.sum() == pytest.approx(y.sum() * 2 / 3, abs=1)
    assert X_train.equals(X.iloc[test.train_positions])
    assert y_train.equals(y[X_train.index])
    assert X_train.equals(nbeval.holdout(X, y)[0][0])
    assert not X_train.equals(nbeval.holdout(X, y, seed=1)[0][0])
    model, rest = GaussianNB().fit(X_train, y_train), X.index.difference(X_train.index)
    assert test.evaluate(model)["accuracy"].value == model.score(X.loc[rest], y[rest])


@pytest.mark.parametrize("wrap", [sparse.coo_matrix, np.ndarray.tolist, pl.DataFrame])
def test_any_container_of_rows_will_do(three, wrap):
    X, y = three
    (X_train, y_train), test = nbeval.holdout(wrap(X), pl.Series(y), test_size=60)
    expected = LogisticRegression().fit(X[test.train_positions], y[test.train_positions])
    report = test.evaluate(LogisticRegression().fit(X_train, y_train))
    held = np.setdiff1d(np.arange(240), test.train_positions)
    assert (len(held), report["accuracy"].value) == (60, expected.score(X[held], y[held]))


def test_groups_stay_whole_and_reach_the_report_with_the_weights(two):
    X, y = two
    groups, weights = np.arange(240) // 6, 1 + np.arange(240) % 4
    train, test = nbeval.holdout(X, y, groups=groups, weights=weights)
    held = np.setdiff1d(np.arange(240), test.train_positions)
    assert not set(groups[held]) & set(groups[test.train_positions])
    assert len(held) == pytest.approx(80, abs=12)
    model = GaussianNB().fit(*train)
    accuracy = test.evaluate(model)["accuracy"]
    assert accuracy.value == pytest.approx(model.score(X[held], y[held], weights[held]))
    assert accuracy.method == "bootstrap"


@pytest.mark.slow
def test_only_a_different_model_is_another_look(two, tmp_path):
    (X, y), test = nbeval.holdout(*two)
    model = LogisticRegression().fit(X, y)
    first = test.evaluate(model)
    for again in test.evaluate(model), test.evaluate(copy.deepcopy(model)), test.evaluate(model, positive=0):
        assert (test.looks, again.notes) == (1, [])
    second = test.evaluate(model.fit(X[:80], y[:80]))
    assert (test.looks, first.notes) == (2, [])
    for report in second, second.at(0.3), pickle.loads(pickle.dumps(second)):
        assert "2 models have been tried" in repr(report)
        assert "2 models have been tried" in report.to_html(tmp_path / "r.html").read_text(encoding="utf-8")
    assert any("2 models" in text.get_text() for text in second.plot().findobj(Text))
    # These two answer alike, but two settings were tried all the same.
    for depth in 500, 600:
        test.evaluate(
            DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y), name=f"depth {depth}"
        )
    assert test.to_frame()["model"].tolist()[2:] == ["depth 500", "depth 600"]


def test_the_class_of_interest_is_no_look_with_many_classes(three):
    train, test = nbeval.holdout(*three)
    model = GaussianNB().fit(*train)
    assert [test.evaluate(model, positive=label).positive for label in (None, "cat")] == [None, "cat"]
    assert test.looks == 1


def test_tuning_a_threshold_is_a_look(two):
    train, test = nbeval.holdout(*two)
    model = GaussianNB().fit(*train)
    report = test.evaluate(model, threshold=0.3).at(0.4)
    assert (test.looks, report.notes) == (1, [])
    choice = report.choose_threshold(maximize="f1")
    assert test.looks == 2
    assert "1 model and 1 threshold have been tried" in repr(report)
    assert "1 model and 1 threshold have been tried" in repr(choice)
    report.choose_threshold(maximize="f1")
    test.evaluate(model, threshold=0.3)
    assert test.looks == 2
    test.evaluate(model, threshold=0.2)
    assert test.looks == 3


@pytest.mark.parametrize("move", [nbeval.Report.at, nbeval.Report.threshold.fset])
def test_one_threshold_may_come_from_other_rows_but_a_second_is_tuning(two, move):
    train, test = nbeval.holdout(*two)
    model = GaussianNB().fit(*train)
    for threshold in (0.5, 0.3, 0.3):
        move(test.evaluate(model), threshold)
    assert test.looks == 1
    report = test.evaluate(model)
    for threshold in (0.2, 0.1):
        move(report, threshold)
    assert test.looks == 2
    assert "1 model and 1 threshold have been tried" in repr(report)


def test_of_the_changes_in_a_widget_only_the_threshold_is_a_look(two):
    train, test = nbeval.holdout(*two)
    widget = test.evaluate(GaussianNB().fit(*train)).widget()
    widget.side, widget.zoom, widget.tab = 1 - widget.side, True, "calibration"
    assert test.looks == 1
    widget.threshold = 0.3
    assert test.looks == 2


@pytest.mark.parametrize("tries", [2, 5, 50])
def test_luck_is_the_mean_of_the_best_of_some_normal_draws(tries):
    simulated = np.random.default_rng(0).normal(size=(20_000, tries)).max(axis=1).mean()
    assert luck(tries) == pytest.approx(simulated, abs=0.04)


def test_a_class_too_rare_for_both_sides_is_named():
    _, test = nbeval.holdout(np.zeros((21, 1)), ["a"] * 10 + ["b"] * 10 + ["odd"])
    assert "have none of 'odd'" in repr(test)


@pytest.mark.parametrize("size", [0, 1.0, -0.2, 240, "third", np.nan])
def test_a_size_that_leaves_a_side_empty_is_refused(two, size):
    with pytest.raises(ValueError, match="test_size must be"):
        nbeval.holdout(*two, test_size=size)
