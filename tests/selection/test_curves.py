import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import model_selection
from sklearn.datasets import load_digits
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

import nbeval
from nbeval.core.decomposition import squared_parts, zero_one_parts
from nbeval.core.subsets import line_up

TREE = DecisionTreeClassifier(random_state=0)


def steps(curve):
    splits = curve._runs.splits.each
    folds = len(splits) // len(curve.sizes)
    return [splits[start : start + folds] for start in range(0, len(splits), folds)]


@pytest.mark.parametrize("data", ["two", "three"])
def test_each_point_is_scikit_learns_on_the_same_rows(request, folds, data):
    X, y = request.getfixturevalue(data)
    curve = nbeval.learning_curve({"bayes": GaussianNB(), "tree": TREE}, X, y, sizes=[0.25, 1.0], cv=folds)
    table = curve.to_frame().query("model == 'bayes'")
    assert table["train_rows"].tolist() == [45, 180]
    for step, row in zip(steps(curve), table.itertuples(), strict=True):
        cv = [(split.train, split.test) for split in step]
        theirs = model_selection.cross_validate(GaussianNB(), X, y, cv=cv, return_train_score=True)
        assert (row.validation, row.train) == pytest.approx(
            [1 - theirs[f"{k}_score"].mean() for k in ("test", "train")]
        )
    whole = nbeval.cross_validate(GaussianNB(), X, y, cv=folds)["error_rate"]
    assert (row.validation, row.low, row.high) == pytest.approx((whole.value, whole.low, whole.high))
    assert (table["fit_time"] > 0).all()
    np.testing.assert_allclose(curve.to_frame("accuracy")["train"], 1 - curve.to_frame()["train"], atol=1e-12)
    with pytest.raises(ValueError, match="again with metric='roc_auc'"):
        curve.to_frame("auc")


def test_a_curve_of_a_measure_that_needs_scores(two, folds):
    curve = nbeval.learning_curve(GaussianNB(), *two, sizes=[1.0], metric="roc_auc", cv=folds).to_frame()
    _, train, test = model_selection.learning_curve(
        GaussianNB(), *two, train_sizes=[1.0], scoring="roc_auc", cv=folds
    )
    assert [*curve["train"], *curve["validation"]] == pytest.approx([train.mean(), test.mean()])


def test_subsets_are_nested_and_stratified_even_when_rows_are_sorted_by_class():
    y = np.repeat([0, 1], [380, 20])
    curve = nbeval.learning_curve(DummyClassifier(), np.zeros((400, 1)), y, sizes=[4, 40, 160, 320])
    for same_fold in zip(*steps(curve), strict=True):
        assert [y[split.train].sum() for split in same_fold] == pytest.approx([1, 2, 8, 16], abs=1)
        assert y[same_fold[0].train].any()
        assert set(same_fold[0].train) < set(same_fold[1].train) < set(same_fold[2].train)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 9)), min_size=1, max_size=60), st.floats(0, 60))
def test_a_lineup_never_cuts_a_group(rows, size):
    truth, groups = np.array(rows).T
    lineup = line_up(truth, groups, np.random.default_rng(0))
    assert sorted(lineup.order) == list(range(len(rows)))
    first = lineup.first(size)
    assert first.tolist() == np.flatnonzero(np.isin(groups, groups[first])).tolist()


def test_in_time_order_less_data_means_the_latest_rows(two):
    curve = nbeval.learning_curve(TREE, *two, sizes=[20, 50], cv=model_selection.TimeSeriesSplit(3))
    assert steps(curve)[0][1].train.tolist() == list(range(100, 120))


def test_the_verdict_on_more_rows_follows_the_paired_gain(two):
    helped = nbeval.learning_curve(MultinomialNB(), *load_digits(return_X_y=True), sizes=[10, 1000])
    assert "more rows should help" in repr(helped)
    assert helped.gains["MultinomialNB"].value == pytest.approx(helped.to_frame()["validation"].diff()[1])
    assert "cannot tell" in repr(nbeval.learning_curve(DummyClassifier(), *two))


def test_a_size_that_is_too_small_for_the_model_is_named_and_leaves_a_gap(two):
    with pytest.warns(UserWarning, match="n_neighbors"):
        curve = nbeval.learning_curve(KNeighborsClassifier(20), *two, sizes=[10, 50, 100])
    assert curve.to_frame()["validation"].isna().tolist() == [True, False, False]
    assert "The fits that failed had 10 training rows." in curve.notes


@pytest.mark.parametrize("sizes", [[], 5, [0, 0.5], [0.5, 20], [10_000], [1], ["half"], [np.nan]])
def test_sizes_that_make_no_sense_are_refused(two, sizes):
    with pytest.raises(ValueError, match="sizes must list"):
        nbeval.learning_curve(TREE, *two, sizes=sizes)


@given(st.integers(0, 10_000), st.integers(2, 4), st.integers(2, 6))
def test_the_parts_add_up_exactly(seed, classes, models):
    random = np.random.default_rng(seed)
    truth, chances = random.integers(classes, size=9), random.random((models, 9))
    votes = random.multinomial(models, np.full(classes, 1 / classes), 9)
    parts = zero_one_parts(votes, truth)
    np.testing.assert_allclose(
        parts.bias + parts.harmful - parts.helpful, 1 - votes[range(9), truth] / models, atol=1e-12
    )
    np.testing.assert_allclose(zero_one_parts(votes[:, ::-1], classes - 1 - truth), parts)
    squared = squared_parts(chances.sum(axis=0), (chances**2).sum(axis=0), models, truth > 0)
    np.testing.assert_allclose(squared.bias + squared.variance, ((chances - (truth > 0)) ** 2).mean(axis=0))
    np.testing.assert_allclose(squared.variance, chances.var(axis=0, ddof=1), atol=1e-12)


@pytest.mark.parametrize("data", ["two", "three"])
def test_bias_and_variance_equal_a_plain_loop_over_the_same_samples(request, data):
    X, y = request.getfixturevalue(data)
    weights, model = 1 + np.arange(len(y)) % 3, DecisionTreeClassifier(max_depth=3, random_state=0)
    found = nbeval.bias_variance(model, X, y, rounds=12, weights=weights)
    chances = [[] for _ in y]
    for split in found._runs.splits:
        predicted = model.fit(X[split.train], y[split.train]).predict_proba(X[split.test])
        for row, own in zip(split.test, predicted, strict=True):
            chances[row].append(own)
    kept, rows = [row for row in range(len(y)) if len(chances[row]) > 1], []
    for row in kept:
        own, target = np.array(chances[row]), model.classes_ == y[row]
        halved = 0.5 if data == "two" else 1
        votes = np.bincount(own.argmax(axis=1), minlength=len(target))
        squared = halved * ((own - target) ** 2).sum(axis=1).mean(), halved * own.var(axis=0, ddof=1).sum()
        rows.append([*squared, 1 - votes[target].item() / len(own), 1 - target[votes == votes.max()].mean()])
    ours = [*found.squared.iloc[0][["error", "variance"]], *found.zero_one.iloc[0][["error", "bias"]]]
    assert ours == pytest.approx(np.average(rows, axis=0, weights=weights[kept]))


def test_depth_trades_bias_for_variance_and_a_constant_has_no_variance(two):
    found = nbeval.bias_variance(TREE, *two, {"max_depth": [1, None]}, rounds=20)
    stump, deep = found.squared.itertuples()
    assert stump.bias > deep.bias
    assert stump.variance < deep.variance
    assert found.to_frame()["loss"].tolist() == ["squared", "squared", "zero_one", "zero_one"]
    models = {"constant": DummyClassifier(strategy="constant", constant=1), "margin": LinearSVC()}
    plain = nbeval.bias_variance(models, *two, rounds=10)
    assert plain.squared.loc["constant", "variance"] == plain.zero_one.loc["constant", "variance"] == 0
    assert plain.squared.loc["margin", "error"] == pytest.approx(plain.zero_one.loc["margin", "error"])
    assert "no probabilities from margin" in repr(plain)
    with pytest.raises(ValueError, match="rounds must be"):
        nbeval.bias_variance(TREE, *two, rounds=1)
