import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse, stats
from sklearn import metrics
from sklearn import model_selection as ms
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import nbeval
from nbeval.core.inference.across_splits import corrected_limits, running_mean
from tests.cv.models import Plain, data

X, y = data()
FOLDS = ms.StratifiedKFold(4, shuffle=True, random_state=3)
TEXTS = [" ".join(f"w{i}{'p' if v > 0 else 'n'}" for i, v in enumerate(row)) for row in X]
FRAME = pd.DataFrame({"a": X[:, 0], "text": TEXTS}, index=np.arange(len(X))[::-1] * 7)
BY_COLUMN = make_column_transformer((CountVectorizer(), "text"), remainder="passthrough")
CASES = {
    "array": (LogisticRegression(), X),
    "fortran": (LogisticRegression(), np.asfortranarray(X)),
    "lists": (GaussianNB(), X.tolist()),
    "polars": (GaussianNB(), pl.DataFrame(X)),
    "sparse": (LogisticRegression(), sparse.coo_matrix(X)),
    "texts": (make_pipeline(CountVectorizer(), LogisticRegression()), TEXTS),
    "frame with text": (make_pipeline(BY_COLUMN, LogisticRegression()), FRAME),
    "kernel": (SVC(kernel="precomputed"), X @ X.T),
    "margins": (RidgeClassifier(), X),
    "tied votes": (KNeighborsClassifier(4), X),
    "search": (ms.GridSearchCV(RidgeClassifier(), {"alpha": [1, 100]}, cv=2), X),
    "tuned": (ms.FixedThresholdClassifier(GaussianNB(), threshold=0.8), X),
}


@pytest.mark.parametrize("case", CASES)
def test_fold_scores_equal_scikit_learns(case):
    model, inputs = CASES[case]
    names = ["accuracy", "precision", "recall", "f1", "roc_auc", "average_precision"]
    ours = nbeval.cross_validate(model, inputs, y, cv=FOLDS)
    theirs = ms.cross_validate(model, inputs, y, cv=FOLDS, scoring=names, return_train_score=True)
    for name in names:
        assert ours.scores(name) == pytest.approx(theirs[f"test_{name}"])
        assert ours.scores(name, train=True) == pytest.approx(theirs[f"train_{name}"])
    assert not hasattr(model, "classes_")


def test_many_named_classes_and_one_against_the_rest():
    X, codes = data(classes=4)
    y = np.array(["猫", "b", "a", "d"])[codes]
    names = {"f1": "f1_macro", "roc_auc": "roc_auc_ovr", "mcc": "matthews_corrcoef", "accuracy": "accuracy"}
    ours = nbeval.cross_validate(GaussianNB(), X, y, cv=FOLDS)
    theirs = ms.cross_validate(GaussianNB(), X, y, cv=FOLDS, scoring=names)
    for name in names:
        assert ours.scores(name) == pytest.approx(theirs[f"test_{name}"])
    predicted = ms.cross_val_predict(GaussianNB(), X, y, cv=FOLDS)
    assert np.array_equal(ours.pooled().matrix, metrics.confusion_matrix(y, predicted))
    cat = nbeval.cross_validate(GaussianNB(), X, y, cv=FOLDS, positive="猫")
    assert cat.pooled().counts.tp == np.sum((y == "猫") & (predicted == "猫"))
    assert set(ours.refit().predict(X)) == set(y)


@pytest.mark.parametrize("model", [GaussianNB(), RidgeClassifier()])
def test_the_positive_class_may_sort_first(model):
    named = nbeval.cross_validate(model, X, np.where(y, "fraud", "ok"), cv=FOLDS, positive="fraud")
    plain = nbeval.cross_validate(model, X, y, cv=named.splits)
    for name in "recall", "average_precision":
        assert named.scores(name) == pytest.approx(plain.scores(name))


def test_a_model_that_only_predicts_has_no_auc():
    cv = nbeval.cross_validate(Plain(), X, y)
    assert cv["accuracy"].value > 0.6
    assert "needs scores" in cv["roc_auc"].reason


def test_weights_weigh_scoring_only_and_fit_params_follow_their_rows():
    weights = np.random.default_rng(0).integers(0, 4, len(y))
    keywords = {"ids": pd.Series(np.arange(len(y))), "rate": 0.1}
    cv = nbeval.cross_validate(Plain(), X, y, weights=weights, fit_params=keywords, keep_models=True)
    for (train, test), model, score in zip(cv.splits, cv.fitted, cv.scores("f1"), strict=True):
        assert np.array_equal(model.X, X[train])
        assert (model.keywords["ids"].tolist(), model.keywords["rate"]) == (train.tolist(), 0.1)
        assert score == pytest.approx(
            metrics.f1_score(y[test], model.predict(X[test]), sample_weight=weights[test])
        )


@pytest.mark.parametrize(("balance", "pick"), [("over", max), ("under", min)])
def test_balancing_stays_inside_the_training_rows(balance, pick):
    X, y = data(weights=[0.85])
    ids = {"ids": np.arange(len(y))}
    cv = nbeval.cross_validate(Plain(), X, y, balance=balance, fit_params=ids, keep_models=True)
    for (train, _), model in zip(cv.splits, cv.fitted, strict=True):
        assert set(model.keywords["ids"]) <= set(train)
        assert np.bincount(model.y).tolist() == [pick(np.bincount(y[train]))] * 2
    assert cv.pooled().matrix.sum(axis=1).tolist() == np.bincount(y).tolist()
    assert np.bincount(cv.refit().y).tolist() == [pick(np.bincount(y))] * 2


def test_the_interval_is_the_corrected_t():
    cv = nbeval.cross_validate(GaussianNB(), X, y, cv=10, repeats=3)
    scores = cv.scores("accuracy")
    reach = stats.t.ppf(0.95, 29) * scores.std(ddof=1) * np.sqrt(1 / 30 + 1 / 9)
    assert cv.metric("accuracy", level=0.9).interval == pytest.approx(
        scores.mean() + np.array([-reach, reach])
    )
    mean, reach = running_mean(np.insert(scores, 3, np.nan), 1 / 9)
    assert (mean[7] - reach[7], mean[7] + reach[7]) == pytest.approx(corrected_limits(scores[:7], 1 / 9))


def test_perfect_folds_still_have_an_interval():
    cv = nbeval.cross_validate(GaussianNB(), X + 100 * y[:, None], y, repeats=2)
    wilson = stats.binomtest(200, 200).proportion_ci(method="wilson")
    assert cv["accuracy"].interval == pytest.approx(tuple(wilson))


def test_repeats_count_each_row_once():
    once, often = (nbeval.cross_validate(GaussianNB(), X, y, repeats=n) for n in (1, 10))
    assert often.pooled().matrix.sum() == pytest.approx(len(y))
    assert often.pooled()["accuracy"].value == pytest.approx(often["accuracy"].value)
    for name in "accuracy", "roc_auc":
        assert np.ptp(often.pooled()[name].interval) > 0.75 * np.ptp(once.pooled()[name].interval)
    assert np.array_equal(often.pooled(repeat=0).matrix, once.pooled().matrix)


def test_rows_keep_their_index_in_folds_and_in_the_list_of_mistakes():
    frame = pd.DataFrame(X, index=[f"r{i}" for i in range(len(y))])
    cv = nbeval.cross_validate(DecisionTreeClassifier(), frame, y, repeats=3)
    assert set(cv.fold(6).rows().index) == set(frame.index[cv.splits[6][1]])
    table = cv.predictions()
    misses = (table.actual != table.predicted).groupby(table.row).sum()
    assert {0, 1, 3} <= set(misses)
    assert cv.always_wrong().index.tolist() == frame.index[misses == 3].tolist()
    assert 0 < cv.pooled().choose_threshold(maximize="f1").threshold <= 1


def test_leave_one_out_pools_counts_and_has_no_auc():
    cv = nbeval.cross_validate(GaussianNB(), X[:40], y[:40], cv="loo")
    predicted = ms.cross_val_predict(GaussianNB(), X[:40], y[:40], cv=ms.LeaveOneOut())
    assert cv["f1"].value == pytest.approx(metrics.f1_score(y[:40], predicted))
    assert np.isnan(cv.scores("roc_auc")).all()
    assert "pooled" in cv["roc_auc"].reason


def test_probability_columns_stay_with_their_classes_when_a_fold_lacks_one():
    X, y = np.arange(30.0)[:, None], np.repeat([0, 1, 2], 10)
    table = nbeval.cross_validate(GaussianNB(), X, y, cv=ms.KFold(3)).predictions()
    assert (table.score_0[:10] == 0).all()
    assert (table.score_1[:10] > 0.99).all()
    assert (table.score_1[10:20] == 0).all()


def test_a_class_that_is_never_predicted_counts_as_zero_and_an_absent_one_is_left_out():
    cv = nbeval.cross_validate(DummyClassifier(), *data(weights=[0.8]))
    assert np.isnan(cv.scores("precision")).all()
    assert (cv["precision"].value, "never predicted" in cv["precision"].note) == (0, True)
    rare = nbeval.cross_validate(GaussianNB(), X, np.arange(len(y)) < 3)
    assert rare["recall"].note == "2 folds left out, where there are no positive rows"


def test_the_bootstrap_estimates_follow_efron_and_tibshirani():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(300, 3)), np.arange(300) % 2
    cv = nbeval.cross_validate(KNeighborsClassifier(1), X, y, cv="bootstrap", repeats=20)
    error = cv.scores("error_rate").mean()
    assert cv.metric("error_rate", method="out_of_bag").value == pytest.approx(error)
    assert cv.metric("accuracy", method=".632").value == pytest.approx(1 - 0.632 * error)
    assert cv["accuracy"].value == pytest.approx(0.5, abs=0.06)

    X, y = data()
    cv = nbeval.cross_validate(KNeighborsClassifier(3), X, y, cv="bootstrap", repeats=10)
    predicted = KNeighborsClassifier(3).fit(X, y).predict(X)
    apparent, error = np.mean(predicted != y), cv.scores("error_rate").mean()
    weight = 0.632 / (1 - 0.368 * (error - apparent) / (np.mean(predicted[:, None] != y) - apparent))
    assert cv["error_rate"].value == pytest.approx((1 - weight) * apparent + weight * error)
    assert cv["accuracy"].value == pytest.approx(1 - cv["error_rate"].value)
    assert cv["brier"].low < cv["brier"].value < cv.scores("brier").mean()


def test_training_scores_use_a_bounded_sample():
    cv = nbeval.cross_validate(GaussianNB(), *data(20_000), cv=2)
    assert [len(record.train) for record in cv._runs.records("GaussianNB")] == [2_000] * 2
    with pytest.raises(ValueError, match="train_scores"):
        nbeval.cross_validate(GaussianNB(), X, y, train_scores=False).scores("f1", train=True)


def test_unseeded_models_repeat_and_results_pickle():
    first, second = (nbeval.cross_validate(RandomForestClassifier(3), X, y, cv=3) for _ in range(2))
    first.set(measure="log_loss")._view()
    assert repr(first) == repr(second) == repr(pickle.loads(pickle.dumps(first)))
    assert not hasattr(first, "fitted")


def test_dropped_rows_keep_their_positions():
    holed = np.where(np.arange(len(y)) % 10 == 0, np.nan, y)
    with pytest.raises(ValueError, match="20 missing values"):
        nbeval.cross_validate(GaussianNB(), X, holed)
    pairs = list(FOLDS.split(X, y))
    cv = nbeval.cross_validate(GaussianNB(), X, holed, cv=pairs, missing="drop")
    clean = [[side[side % 10 > 0] for side in pair] for pair in pairs]
    assert cv.scores("accuracy") == pytest.approx(ms.cross_val_score(GaussianNB(), X, y, cv=clean))
    assert sorted(cv.fold(0).rows()[:, 0]) == sorted(X[clean[0][1], 0])


def test_predictions_from_elsewhere_give_the_same_result():
    ours = nbeval.cross_validate(GaussianNB(), X, y, cv=11, repeats=2)
    table = ours.predictions().sample(frac=1, random_state=0)
    folds = "Fold" + (table.fold + 1).astype(str)
    theirs = nbeval.from_folds(table.actual, table.score, folds, repeats=table.repeat, rows=table.row)
    for name in "accuracy", "roc_auc":
        assert theirs.scores(name) == pytest.approx(ours.scores(name))
        assert theirs[name].interval == pytest.approx(ours[name].interval)
    assert theirs.pooled().matrix == pytest.approx(ours.pooled().matrix)
    assert sorted(table.row.iloc[theirs.always_wrong()]) == ours.always_wrong().tolist()
    with pytest.raises(ValueError, match="made elsewhere"):
        theirs.refit()
    with pytest.raises(ValueError, match="Pass rows="):
        nbeval.from_folds(table.actual, table.score, folds, repeats=table.repeat)
    with pytest.raises(ValueError, match="one fold"):
        nbeval.from_folds(y, y, np.zeros(len(y)))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"models": GaussianNB}, "Make a model"),
        ({"models": LinearRegression()}, "regressor"),
        ({"models": y}, "from_folds"),
        ({"models": {}}, "empty"),
        ({"models": {i: GaussianNB() for i in range(51)}}, "limit is 50"),
        ({"models": SVC(kernel="precomputed")}, "square"),
        ({"y": y[1:]}, "lengths differ"),
        ({"y": X[:, 0]}, "regression"),
        ({"y": 0 * y}, "only the class 0"),
        ({"X": FRAME, "y": pd.Series(y, FRAME.index[::-1])}, "different order"),
        ({"cv": 1}, "2 to 200 folds"),
        ({"cv": "kfold"}, "no resampling method"),
        ({"cv": iter([])}, "no splits"),
        ({"cv": [([0, 1], [200])]}, "0 to 199"),
        ({"cv": ms.GroupKFold()}, "groups="),
        ({"cv": FOLDS, "repeats": 2}, "can't reshuffle"),
        ({"cv": ms.LeavePOut(20), "models": [GaussianNB()] * 50}, "100,000 fits"),
        ({"repeats": 10**9}, "100,000 fits"),
        ({"groups": np.arange(200) % 3}, "from 3 groups"),
        ({"balance": "smote"}, "balance must"),
        ({"n_jobs": 0}, "n_jobs"),
        ({"seed": None}, "seed"),
    ],
)
def test_refusals_name_the_cause(change, message):
    with pytest.raises((ValueError, TypeError), match=message):
        nbeval.cross_validate(**{"models": GaussianNB(), "X": X, "y": y, **change})


def test_a_handful_of_cases_widens_the_interval_for_any_measure():
    def share_right(y_true, y_pred):
        return np.mean(y_true == y_pred)

    cv = nbeval.cross_validate(GaussianNB(), X[:30], y[:30], repeats=5)
    on_rows = cv.pooled(repeat=0)["accuracy"]
    assert cv["accuracy"].low <= on_rows.low < on_rows.high <= cv["accuracy"].high
    own = nbeval.cross_validate(GaussianNB(), X[:30], y[:30], cv="subsampling", repeats=5)[share_right]
    assert own.low < own.value < own.high


def test_folds_that_tie_by_luck_are_no_surer_than_their_rows():
    y, folds = np.arange(178) % 2, np.arange(178) % 5
    slips = np.where(np.arange(178) < 5, 1 - y, y)  # one error in each fold, of 35 or 36 rows
    cv = nbeval.from_folds(y, {"slips": slips, "perfect": y}, folds)
    assert cv.model("slips")["accuracy"].interval == pytest.approx(nbeval.stats.proportion(173, 178).interval)
    assert nbeval.compare(cv, metric="accuracy").p_value == pytest.approx(2 * 0.5**5)


def test_a_class_that_is_never_predicted_gets_no_interval_of_zero_width():
    precision = nbeval.from_folds(np.arange(100) % 2, np.zeros(100, int), np.arange(100) // 20)["precision"]
    assert np.isnan(precision.interval).all()
