"""The bootstrap behind the intervals. The full simulation is `python -m benchmarks.simulation`."""

import pickle

import numpy as np
import pytest
from scipy.stats import bootstrap
from sklearn import metrics as sk

import nbeval
from benchmarks.simulation import across_splits, one_test_set
from benchmarks.simulation.worlds import MANY_CLASSES, TWO_CLASSES
from nbeval.core.measures import MEASURES, find_measure


def share_right(y_true, y_pred, sample_weight=None):
    return np.average(y_true == y_pred, weights=sample_weight)


def squared_error(y_true, y_score, sample_weight=None):
    truth = y_true if y_score.ndim == 1 else np.eye(y_score.shape[1])[y_true]
    return np.average(np.square(truth - y_score).reshape(len(truth), -1).sum(axis=1), weights=sample_weight)


def branching(tp, fn):
    return tp / (tp + fn) if tp > 0 else 0


EVERY = [*MEASURES, "f2", "top_1_accuracy", "roc_auc_micro", share_right, squared_error, branching]


@pytest.mark.parametrize("which", EVERY)
def test_a_perfect_small_sample_gets_an_interval_with_width(which):
    two, three = np.arange(12) % 2, np.arange(12) % 3
    for y, scores in (two, two * 1.0), (three, np.eye(3)[three]):
        for more in {}, {"weights": np.arange(1, 13)}, {"groups": np.arange(12) // 2}:
            estimate = nbeval.evaluate(y, scores, kind="scores", **more)[which]
            assert estimate.reason or estimate.low <= estimate.value <= estimate.high > estimate.low


@pytest.mark.parametrize("which", EVERY)
def test_a_measure_survives_pickling(which):
    report = nbeval.evaluate([0, 0, 0, 1, 1], [0.1, 0.2, 0.6, 0.4, 0.8])
    assert repr(report[pickle.loads(pickle.dumps(find_measure(which)))]) == repr(report[which])


def test_a_function_of_rows_works_on_a_table_of_counts():
    report = nbeval.from_counts([[400, 50], [70, 300]])
    assert report[share_right].interval == pytest.approx(report["accuracy"].interval, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "oracle"),
    [
        ("average_precision", lambda y, s: sk.average_precision_score(y == 0, s[:, 0])),
        ("roc_auc_micro", lambda y, s: sk.roc_auc_score(np.eye(3)[y].ravel(), s.ravel())),
        ("log_loss", lambda y, s: -np.log(s[np.arange(len(y)), y]).mean()),
    ],
)
def test_on_many_rows_the_interval_is_scipys(name, oracle):
    random = np.random.default_rng(0)
    y = random.integers(3, size=3000)
    scores = random.dirichlet([2, 2, 2], 3000) * 0.8 + 0.2 * np.eye(3)[y]
    ours = nbeval.evaluate(y, scores, positive=0 if name == "average_precision" else None)[name]
    theirs = bootstrap(
        [np.arange(3000)], lambda i: oracle(y[i], scores[i]), n_resamples=400, method="percentile", rng=0
    )
    assert ours.interval == pytest.approx(
        tuple(theirs.confidence_interval), abs=0.15 * (ours.high - ours.low)
    )


def test_copies_in_a_group_add_no_certainty():
    random = np.random.default_rng(0)
    y = random.integers(2, size=400)
    scores = y + random.normal(size=400)
    once = nbeval.evaluate(y, scores)["roc_auc"]
    copied = nbeval.evaluate(y.repeat(9), scores.repeat(9), groups=np.arange(400).repeat(9))["roc_auc"]
    assert copied.interval == pytest.approx(once.interval, abs=0.01)


@pytest.mark.slow
def test_a_slice_of_the_simulation_keeps_its_promises(monkeypatch):
    monkeypatch.setattr(one_test_set, "POPULATION", 40_000)
    two_classes = one_test_set.intervals(TWO_CLASSES, 3, seed=0)[0]
    rates = {
        name: np.mean([x for key, xs in columns.items() if "rows" in key for x in xs])
        for name, columns in two_classes.outcomes.items()
    }
    assert rates.pop("(roc_auc by textbook DeLong)") < 0.9
    assert np.mean(list(rates.values())) >= 0.94
    (ranks,) = across_splits.across_data_sets(10, seed=0)
    assert np.mean(ranks.outcomes["Friedman"]["distinct"]) <= 0.07


@pytest.mark.slow
def test_the_mean_average_precision_of_small_classes_is_not_trusted():
    random, world = np.random.default_rng(0), MANY_CLASSES[-1]
    measure = find_measure("average_precision")
    true = measure.value(world.sample(random, 30_000, 0.3)["a"])
    estimates = [measure.estimate(world.sample(random, 60, 0.3)["a"]) for _ in range(30)]
    assert np.mean([each.value for each in estimates]) > true + 0.05
    assert np.mean([each.low <= true <= each.high for each in estimates]) >= 0.93
