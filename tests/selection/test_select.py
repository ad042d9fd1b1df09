import pickle

import numpy as np
import pytest
from scipy.stats import randint
from sklearn import metrics
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    RandomizedSearchCV,
    RepeatedStratifiedKFold,
    ShuffleSplit,
    cross_val_score,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import nbeval

TREE = DecisionTreeClassifier(random_state=0)
DEPTHS = {"max_depth": [1, 2, 3, 5, None]}


class Column(ClassifierMixin, BaseEstimator):
    """Learns nothing: its probability is one column of X. It can be made to fail, or to be interrupted."""

    fits, interrupt_at = 0, None

    def __init__(self, column=0):
        self.column = column

    def fit(self, X, y):
        Column.fits += 1
        if Column.fits == Column.interrupt_at:
            raise KeyboardInterrupt
        if self.column < 0:
            raise ValueError("no such column")
        self.classes_ = np.unique(y)
        return self

    def predict_proba(self, X):
        return np.column_stack([1 - X[:, self.column], X[:, self.column]])

    def predict(self, X):
        return (X[:, self.column] > 0.5).astype(int)


def guesses(seed, rows=100, columns=20, skill=0.0):
    random = np.random.default_rng(seed)
    y = random.permutation(np.arange(rows) % 2)
    return 1 / (1 + np.exp(random.normal(size=(rows, columns)) - skill * (2 * y[:, None] - 1))), y


def pick(X, y, metric="accuracy", **keywords):
    grid = {"column": range(X.shape[1])}
    return nbeval.select(Column(), X, y, grid, metric=metric, train_scores=False, live=False, **keywords)


@pytest.mark.parametrize(
    ("data", "metric", "scoring", "sign"),
    [
        ("two", "f1", "f1", 1),
        ("two", "roc_auc", "roc_auc", 1),
        ("two", "brier", "neg_brier_score", -1),
        ("three", "f1", "f1_macro", 1),
        ("three", "roc_auc", "roc_auc_ovr", 1),
    ],
)
def test_scores_and_winner_are_those_of_a_grid_search(request, folds, data, metric, scoring, sign):
    X, y = request.getfixturevalue(data)
    theirs = GridSearchCV(TREE, DEPTHS, scoring=scoring, cv=folds, return_train_score=True).fit(X, y)
    for chosen in nbeval.select(TREE, X, y, DEPTHS, metric=metric, cv=folds), nbeval.select(theirs, X, y):
        table, results = chosen.to_frame(), theirs.cv_results_
        np.testing.assert_allclose(sign * table["validation"], results["mean_test_score"])
        np.testing.assert_allclose(sign * table["train"], results["mean_train_score"], atol=1e-12)
        assert chosen.best == theirs.best_params_
        assert sign * float(chosen.apparent) == pytest.approx(theirs.best_score_)
        assert sign * float(chosen.corrected) <= sign * float(chosen.apparent)
        assert chosen.corrected.low < chosen.corrected.value < chosen.corrected.high
        np.testing.assert_array_equal(chosen.refit().predict(X), theirs.predict(X))
        floor = theirs.best_score_ - results["std_test_score"][theirs.best_index_] / np.sqrt(4 - 1)
        assert chosen.simplest == results["params"][np.argmax(results["mean_test_score"] >= floor)]
        assert chosen.refit("simplest").max_depth == chosen.simplest["max_depth"]


def test_the_order_of_the_grid_gives_simplicity_and_breaks_ties(two):
    X, y = two
    grid = {"min_samples_leaf": [2, 1], "max_depth": [1, 1000]}
    table = nbeval.select(TREE, X, y, grid, metric="f1").to_frame()
    assert table[list(grid)].to_numpy().tolist() == [[2, 1], [2, 1000], [1, 1], [1, 1000]]
    tied = nbeval.select(TREE, X, y, {"max_depth": [300, 200, 100]}, metric="f1")
    assert tied.best == tied.simplest == {"max_depth": 300}
    assert tied.corrected.value == tied.apparent.value


def test_repeats_do_not_shrink_the_standard_error_or_the_correction():
    X, y = guesses(0)
    once, often = pick(X, y), pick(X, y, repeats=6)
    errors = [each.to_frame()["standard_error"].mean() for each in (once, often)]
    assert errors[1] == pytest.approx(errors[0], rel=0.2)
    assert often.corrected.value == pytest.approx(once.corrected.value, abs=0.01)


@pytest.mark.parametrize(
    ("metric", "function", "scored", "sign"),
    [
        ("accuracy", metrics.accuracy_score, False, 1),
        ("f1", metrics.f1_score, False, 1),
        ("roc_auc", metrics.roc_auc_score, True, 1),
        ("brier", metrics.brier_score_loss, True, -1),
    ],
)
def test_the_correction_is_that_of_the_textbook_bootstrap(metric, function, scored, sign):
    X, y = guesses(1, rows=200, columns=12, skill=0.4)
    outputs, random = X if scored else X > 0.5, np.random.default_rng(0)
    pairs = np.sign(X[y == 1][:, None] - X[y == 0]) / 2 + 0.5

    def scores(w):
        if metric == "roc_auc":
            return w[y == 0] @ np.tensordot(w[y == 1], pairs, 1) / w[y == 1].sum() / w[y == 0].sum()
        if metric == "f1":
            return 2 * (w * y) @ outputs / (w @ y + w @ outputs)
        return w @ (outputs - y[:, None]) ** 2 / w.sum() * -sign + (metric == "accuracy")

    whole = scores(np.ones(200))
    assert whole[3] == pytest.approx(function(y, outputs[:, 3]))
    drawn = random.multinomial(200, np.full(200, 1 / 200), 1500)
    textbook = np.mean([scores(1.0 * (w == 0))[np.argmax(sign * scores(1.0 * w))] for w in drawn])
    optimism = whole[np.argmax(sign * whole)] - textbook
    chosen = pick(X, y, metric)
    assert abs(optimism) > 0.005
    assert chosen.apparent.value - chosen.corrected.value == pytest.approx(optimism, rel=0.3)


@pytest.mark.slow
def test_on_noise_the_winner_flatters_itself_and_the_correction_does_not():
    found = [pick(*guesses(seed)) for seed in range(25)]
    assert np.mean([each.apparent.value for each in found]) > 0.58
    assert np.mean([each.corrected.value for each in found]) == pytest.approx(0.5, abs=0.025)
    assert np.mean([each.corrected["recall"].value for each in found]) == pytest.approx(0.5, abs=0.04)


def test_copies_of_a_row_count_once_when_they_are_a_group():
    X, y = guesses(2, rows=60)
    copies = np.arange(60).repeat(5)
    plain, grouped = pick(X, y), pick(X[copies], y[copies], groups=copies)
    assert grouped.corrected.value == pytest.approx(plain.corrected.value, abs=0.015)
    assert pick(X[copies], y[copies]).corrected.value > plain.corrected.value + 0.03


def test_rows_without_weight_have_no_say():
    X, y = guesses(3, columns=4)
    X[:50, 0], X[50:, 1] = y[:50], y[50:]
    chosen = pick(X, y, weights=np.arange(100) >= 50)
    assert (chosen.best, chosen.corrected.value) == ({"column": 1}, 1)
    assert chosen.corrected.low < 1


def test_a_function_is_corrected_like_the_measure_it_equals():
    X, y = guesses(4, columns=8)
    own = pick(X, y, lambda y_true, y_pred: np.mean(y_true == y_pred), repeats=2)
    built_in = pick(X, y, repeats=2)
    assert own.best == built_in.best
    assert own.corrected.value == pytest.approx(built_in.corrected.value, abs=0.025)
    assert own.corrected.value < own.apparent.value - 0.02


def test_other_measures_are_those_of_the_same_winner(two, folds):
    X, y = two
    chosen = nbeval.select(TREE, X, y, DEPTHS, metric="f1", cv=folds)
    theirs = cross_val_score(chosen.refit(), X, y, scoring="roc_auc", cv=folds).mean()
    assert chosen.apparent["roc_auc"].value == pytest.approx(theirs)
    assert chosen.to_frame("roc_auc").query("best")["roc_auc"].item() == pytest.approx(theirs)
    assert chosen.corrected["f1"].value == float(chosen.corrected)
    assert chosen.corrected["error_rate"].value == pytest.approx(1 - chosen.corrected["accuracy"].value)


def test_nested_cv_is_a_grid_search_inside_cross_validation(two, folds):
    X, y = two
    chosen = nbeval.select(TREE, X, y, DEPTHS, metric="f1", cv=folds, method="nested")
    theirs = cross_val_score(GridSearchCV(TREE, DEPTHS, scoring="f1", cv=folds), X, y, scoring="f1", cv=folds)
    assert chosen.corrected.value == pytest.approx(theirs.mean())
    assert chosen.corrected["f1"].method == "nested_cv"
    assert chosen.apparent.value == nbeval.select(TREE, X, y, DEPTHS, metric="f1", cv=folds).apparent.value


@pytest.mark.parametrize("cv", [3, GroupKFold(3), "holdout"])
def test_nested_splits_keep_groups_whole_and_stay_off_the_outer_test_rows(cv):
    X, y = guesses(5, columns=2)
    groups = np.arange(100) // 4
    chosen = pick(X, y, cv=cv, groups=groups, method="nested")
    splits = chosen._runs.splits
    outer = [split for split in splits if split.repeat == 0]
    assert len(splits) > len(outer)
    for split in splits:
        assert not set(groups[split.train]) & set(groups[split.test])
        if split.repeat:
            assert {*split.train, *split.test} == set(outer[split.repeat - 1].train)


@pytest.mark.parametrize(
    "cv", ["loo", "holdout", "subsampling", "bootstrap", ShuffleSplit(3, random_state=0)]
)
def test_every_way_of_splitting_gives_a_winner_and_a_correction(cv):
    X, y = guesses(6, rows=40, columns=3)
    X[:, 2] = np.where(np.arange(40) % 20, y, 1 - y)
    chosen = pick(X, y, cv=cv)
    assert chosen.best == chosen.simplest == {"column": 2}
    assert chosen.corrected.low < chosen.corrected.value <= chosen.apparent.value


def test_a_likelihood_ratio_is_corrected_only_by_nesting():
    X, y = guesses(6, columns=3)
    assert "method='nested'" in repr(pick(X, y, "lr_positive").corrected)
    assert pick(X, y, "lr_positive", method="nested").corrected.value > 0


def test_a_candidate_that_fails_cannot_win():
    X, y = guesses(7)
    with pytest.warns(UserWarning, match="no such column"):
        chosen = nbeval.select(Column(), X, y, {"column": [-1, 0, 1]}, metric="accuracy")
    assert chosen.simplest["column"] >= 0
    assert chosen.to_frame()["validation"].isna().tolist() == [True, False, False]
    assert "Out of the running for a failed fit: 1 candidate" in repr(chosen)


@pytest.mark.parametrize(("method", "fit"), [("bbc", 3), ("bbc", 11), ("nested", 11), ("nested", 45)])
def test_an_interrupted_search_compares_like_with_like_and_resumes(monkeypatch, tmp_path, method, fit):
    X, y = guesses(8, columns=4)
    whole = pick(X, y, method=method)
    monkeypatch.setattr(Column, "interrupt_at", Column.fits + fit)
    with pytest.warns(UserWarning, match="partial"):
        chosen = pick(X, y, method=method)
    assert "partial" in chosen.to_html(tmp_path / "partial.html").read_text(encoding="utf-8")
    if fit == 11:
        tests = [split.test for split in whole._runs.splits.each[:2]]
        expected = np.mean([((X[test] > 0.5) == y[test, None]).mean(axis=0) for test in tests], axis=0)
        np.testing.assert_allclose(chosen.to_frame()["validation"], expected)
    assert repr(chosen.resume()) == repr(whole)


def test_grids_of_pipelines_and_of_models_leave_their_parts_alone(two):
    X, y = two
    bayes, pipeline = GaussianNB(), Pipeline([("scale", StandardScaler()), ("model", TREE)])
    grid = [{"model": [bayes]}, {"model": [LogisticRegression()], "model__tol": np.array([0.1, 0.01])}]
    chosen = nbeval.select(pipeline, X, y, grid, metric="roc_auc")
    theirs = GridSearchCV(
        pipeline, grid, scoring="roc_auc", cv=RepeatedStratifiedKFold(n_repeats=1, random_state=0)
    )
    np.testing.assert_allclose(
        chosen.to_frame()["validation"], theirs.fit(X, y).cv_results_["mean_test_score"]
    )
    assert not hasattr(bayes, "classes_")
    assert grid[1]["model"][0].get_params() == LogisticRegression().get_params()
    assert chosen.plot().axes


def test_a_grid_that_ends_too_soon_is_pointed_out(three):
    assert "Extend the grid" in repr(nbeval.select(TREE, *three, {"max_leaf_nodes": [2, 3, 9]}, metric="f1"))
    assert nbeval.select(TREE, *three, {"max_depth": [1, 50, 100]}, metric="f1").notes == []


def test_a_fitted_search_opens_without_a_fit():
    X, y = guesses(9)
    search = RandomizedSearchCV(Column(), {"column": randint(0, 20)}, random_state=0).fit(X, y)
    before, opened = Column.fits, nbeval.select(search)
    assert (opened.best, opened.simplest, opened.refit()) == (
        search.best_params_,
        None,
        search.best_estimator_,
    )
    assert opened.corrected.value < opened.apparent.value
    assert opened.to_frame()["train"].isna().all()
    assert Column.fits == before
    with pytest.raises(ValueError, match="needs a grid in order"):
        opened.refit("simplest")
    with pytest.raises(ValueError, match="isn't among this search's scores"):
        opened.apparent["f1"]
    with pytest.raises(TypeError, match="method= can't change"):
        nbeval.select(search, method="nested")


def test_a_fitted_search_gives_what_its_scores_and_splits_allow(two):
    X, y = two
    scoring = {"area": "roc_auc", "loss": "neg_log_loss", "f1": metrics.make_scorer(metrics.recall_score)}
    search = GridSearchCV(TREE, DEPTHS, scoring=scoring, refit=False, cv=ShuffleSplit(3, random_state=0))
    results = search.fit(X, y).cv_results_
    with pytest.raises(TypeError, match="metric is required"):
        nbeval.select(search)
    opened = nbeval.select(search, metric="log_loss")
    best = results["mean_test_loss"].argmax()
    assert opened.apparent.value == pytest.approx(-results["mean_test_loss"][best])
    assert opened.apparent["auc"].value == pytest.approx(results["mean_test_area"][best])
    assert "separate folds" in opened.corrected["loss"].reason
    with pytest.raises(ValueError, match=r"select\(search, X, y\)"):
        opened.refit()


@pytest.mark.filterwarnings("ignore")
def test_a_fitted_search_keeps_its_own_winner_and_passes_over_folds_without_a_class():
    for seed in range(12):
        search = GridSearchCV(Column(), {"column": range(12)}, cv=3).fit(*guesses(seed, 30, 12))
        assert nbeval.select(search).refit() is search.best_estimator_
    X, _ = guesses(0, 40, 3)
    search = GridSearchCV(Column(), {"column": range(3)}, scoring="roc_auc").fit(X, np.arange(40) < 3)
    opened, scores = nbeval.select(search), [search.cv_results_[f"split{i}_test_score"] for i in range(5)]
    assert opened.apparent.value == pytest.approx(np.nanmean(scores, axis=0).max())
    assert "no candidate has a score there: 2 splits" in repr(opened)


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"metric": None}, TypeError, "metric is required"),
        ({"grid": None}, TypeError, "needs X, y and grid"),
        ({"grid": {}}, ValueError, "grid is empty"),
        ({"grid": [1, 2]}, TypeError, "grid must be a dict"),
        ({"grid": {"max_depth": 3}}, TypeError, "must be a list"),
        ({"grid": {"criterion": "gini"}}, TypeError, "must be a list"),
        ({"grid": {"max_depth": []}}, ValueError, "no values"),
        ({"grid": {"max_depth": randint(1, 5)}}, TypeError, "RandomizedSearchCV"),
        ({"grid": {"depth": [1]}}, ValueError, "grid doesn't fit the model"),
        ({"grid": dict.fromkeys("abcdef", range(100))}, ValueError, "100,000 fits"),
        ({"method": "loo"}, ValueError, "'bbc' or 'nested'"),
        ({"method": "nested", "cv": "bootstrap"}, ValueError, "rows repeat"),
        ({"model": DecisionTreeClassifier}, TypeError, "one classifier"),
        ({"cv": "loo", "metric": "roc_auc", "grid": {"max_depth": [1]}}, ValueError, "No candidate has"),
    ],
)
def test_refusals(two, changes, error, words):
    arguments = {"model": TREE, "X": two[0][:30], "y": two[1][:30], "grid": DEPTHS, "metric": "f1"}
    with pytest.raises(error, match=words):
        nbeval.select(**arguments | changes)


def test_a_selection_survives_pickling(two):
    chosen = nbeval.select(TREE, *two, DEPTHS, metric="f1")
    text = repr(chosen)
    assert repr(pickle.loads(pickle.dumps(chosen))) == text


def test_a_search_opens_on_its_own_scorer_whatever_that_is_called():
    X, y = np.arange(40.0)[:, None], np.arange(40) % 20 > 8
    scorer = metrics.make_scorer(metrics.zero_one_loss, greater_is_better=False)
    search = GridSearchCV(TREE, DEPTHS, scoring={"brier": scorer, "f1": "f1"}, refit="brier").fit(X, y)
    chosen = nbeval.select(search, metric=scorer)
    assert chosen.best == search.best_params_
    assert float(chosen.apparent) == pytest.approx(search.best_score_)
