import json

import numpy as np
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import TimeSeriesSplit
from sklearn.naive_bayes import GaussianNB

import nbeval
from nbeval.views.chart import Cells
from nbeval.views.wire import pack
from tests.cv.models import Cued, Plain, data

X, y = data(120)


def size(cv):
    return len(json.dumps(pack(cv._view()), separators=(",", ":")))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "change",
    [
        {"cv": "holdout"},
        {"cv": "loo"},
        {"cv": "bootstrap", "repeats": 12, "groups": np.arange(120) // 5},
        {"cv": TimeSeriesSplit(3), "weights": np.arange(120) % 3},
        {"models": {"$a_1$": Plain(), "b": GaussianNB()}},
        {"models": {str(i): GaussianNB(var_smoothing=i) for i in range(10)}, "cv": 2},
        {"models": {"bad": Cued(range(99), ValueError), "good": GaussianNB()}},
        {"y": np.arange(120) % 15, "train_scores": False},
        {"y": np.arange(120) % 3, "positive": 1},
        {"y": np.arange(120) < 2},
    ],
)
def test_every_kind_of_run_can_be_shown_at_every_stage(change):
    Cued().reset()
    cv = nbeval.cross_validate(**{"models": GaussianNB(), "X": X, "y": y, **change}).set(fold=0)
    figure = cv.plot()
    figure.draw_without_rendering()
    assert [ax.get_label() for ax in figure.axes][:3] == ["rows", "time", "scores"]
    assert len(cv.to_frame()) == len(cv.models) * len(cv.splits)
    runs, records = cv._runs, list(cv._runs.done.items())
    for done in 0, 1, len(records) - 1:
        runs.done, runs.running = dict(records[:done]), True
        if runs.partial:
            assert pack(cv._view())["data"]["progress"] == done / runs.total


def test_the_figure_shows_the_results_own_numbers():
    cv = nbeval.cross_validate(GaussianNB(), X, y, cv=3).set(measure="f2", fold=1)
    assert cv._code() == "cv.set(measure='f2', fold=1)"
    values = cv._card().values
    assert values["test0"] == pytest.approx(cv.scores("f2"))
    assert values["train0"] == pytest.approx(cv.scores("f2", train=True))
    assert (values["low0_now"], values["high0_now"]) == pytest.approx(cv["f2"].interval)
    assert values["mean0"] == pytest.approx(np.cumsum(cv.scores("f2")) / [1, 2, 3])
    tp, fp, fn, tn = cv.fold(1).counts
    assert [values[f"cell0_{i}"] for i in range(4)] == [tp, fn, fp, tn]
    area = metrics.auc(values["fpr"][:-1], values["roc0"][:-1])
    assert area == pytest.approx(cv.scores("roc_auc")[1], abs=0.01)


def test_the_rows_chart_shows_how_often_each_row_is_drawn():
    cv = nbeval.cross_validate(GaussianNB(), X[:50], y[:50], cv="bootstrap", repeats=3)
    lanes = [mark for mark in cv._card().tabs[0].rows[0][0].marks if isinstance(mark, Cells)]
    for lane, (train, _) in zip(lanes, cv.splits, strict=False):
        times = np.minimum(np.bincount(train, minlength=50), 3)
        assert sorted(lane.values[0] % 4) == sorted(times)


def test_predictions_from_elsewhere_have_no_time_chart():
    cv = nbeval.from_folds(y, {"a": y, "b": X[:, 0]}, np.arange(120) % 4)
    assert [ax.get_label() for ax in cv.plot().axes] == ["rows", "scores"]


@pytest.mark.slow
def test_the_data_stays_small():
    rng = np.random.default_rng(0)
    truth = rng.integers(2, size=1_000_000)
    assert size(nbeval.from_folds(truth, rng.random(len(truth)), np.arange(len(truth)) % 10)) < 500_000
    models = {str(i): DummyClassifier() for i in range(8)}
    many = nbeval.cross_validate(models, X, np.arange(120) % 12, repeats=32, weights=rng.random(120))
    assert size(many) < 500_000
