import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import model_selection as ms
from sklearn.linear_model import RidgeClassifier

import nbeval
from nbeval.studies.sample import read_sample
from nbeval.studies.splits import make_splits
from tests.cv.models import data

X, y = data(300, weights=[0.8])


def splits_of(cv, repeats=1, seed=0, groups=None):
    return make_splits(read_sample(X, y, groups=groups), cv, repeats, seed)


def assert_same(ours, theirs):
    assert [(s.train.tolist(), s.test.tolist()) for s in ours] == [
        (a.tolist(), b.tolist()) for a, b in theirs
    ]


def test_a_number_of_folds_is_scikit_learns_repeated_stratified_split():
    splitter = ms.RepeatedStratifiedKFold(n_splits=5, n_repeats=2, random_state=7)
    assert_same(splits_of(5, 2, seed=7), splitter.split(X, y))
    assert [(s.repeat, s.fold) for s in splits_of(splitter)] == [divmod(i, 5) for i in range(10)]


@pytest.mark.parametrize(
    "splitter",
    [ms.GroupKFold(4), ms.LeaveOneGroupOut(), ms.TimeSeriesSplit(3), ms.ShuffleSplit(3, random_state=0)],
)
@pytest.mark.filterwarnings("ignore:The groups parameter")
def test_a_splitter_sees_groups_as_the_user_wrote_them(splitter):
    groups = [f"p{(11 * row) % 12}" for row in range(len(y))]
    assert_same(splits_of(splitter, groups=groups), splitter.split(X, y, groups))


@given(
    st.sampled_from([3, 5, "holdout", "subsampling", "loo", "bootstrap"]),
    st.integers(5, 60),
    st.integers(0, 99),
)
def test_no_method_splits_a_group_or_leaves_a_side_empty(cv, count, seed):
    groups = np.concatenate([np.arange(count), np.random.default_rng(seed).zipf(1.5, len(y) - count) % count])
    for split in splits_of(cv, seed=seed, groups=groups):
        assert len(split.test) > 0 < len(split.train)
        assert not set(groups[split.train]) & set(groups[split.test])
        assert len({*split.train, *split.test}) == len(y)


def test_grouped_folds_are_stratified_and_differ_between_repeats():
    splits = splits_of(5, 2, groups=np.arange(len(y)) // 4)
    for split in splits:
        assert len(split.test) == pytest.approx(60, abs=4)
        assert y[split.test].sum() == pytest.approx(y.sum() / 5, abs=2)
    assert len({tuple(split.test) for split in splits}) == 10


def test_holdout_is_a_stratified_third_and_subsampling_repeats_it():
    assert len(splits_of("holdout")) == 1
    for split in splits_of("subsampling", 7):
        assert (len(split.train), len(split.test)) == (200, 100)
        assert abs(y[split.test].sum() - y.sum() / 3) < 1
    assert len({tuple(split.test) for split in splits_of("subsampling")}) == 20


def test_a_bootstrap_sample_draws_n_rows_and_leaves_out_about_37_percent():
    splits = splits_of("bootstrap")
    assert {len(split.train) for split in splits} == {300}
    assert np.mean([len(split.test) for split in splits]) / 300 == pytest.approx(np.exp(-1), abs=0.01)
    assert [splits_of(name, 2).bootstrap for name in ("oob", ".632", "bootstrap_632+")] == [
        "out_of_bag",
        ".632",
        ".632+",
    ]


def test_a_search_with_grouped_folds_gets_the_groups_of_its_training_rows():
    search = ms.GridSearchCV(RidgeClassifier(), {"alpha": [1]}, cv=ms.LeaveOneGroupOut())
    cv = nbeval.cross_validate(search, X, y, cv=2, groups=np.arange(len(y)) % 6, keep_models=True)
    assert [model.n_splits_ for model in cv.fitted] == [3, 3]
