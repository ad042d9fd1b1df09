"""A user's own measure works wherever a name does."""

import math
from functools import partial

import numpy as np
import pytest
from sklearn import metrics as sk

import nbeval

rng = np.random.default_rng(0)
SCORES = rng.random(60)
TRUTH = np.where(rng.random(60) < SCORES, "ill", "well")
WEIGHTS = rng.exponential(size=60)
TWINS = [
    ("recall", lambda counts: counts.tp / counts.positives),
    ("precision", lambda tp, fp: tp / (tp + fp)),
    ("npv", lambda FN, TN: TN / (FN + TN)),
    ("recall", lambda c: math.exp(math.log(c.tp) - math.log(c.tp + c.fn))),
    ("fpr", lambda c: c.fp / c.negatives if c.negatives > 0 else 0),
    ("f1", sk.f1_score),
    ("f2", partial(sk.fbeta_score, beta=2)),
    ("mcc", sk.matthews_corrcoef),
    ("kappa", sk.cohen_kappa_score),
    ("auc", sk.roc_auc_score),
    ("average_precision", sk.average_precision_score),
    ("brier", sk.brier_score_loss),
    ("log_loss", sk.log_loss),
    ("recall", nbeval.metrics.recall),
    ("average_precision", nbeval.metrics.average_precision),
]


@pytest.mark.parametrize(("name", "function"), TWINS, ids=[name for name, _ in TWINS])
@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["plain", "weighted"])
@pytest.mark.parametrize("side", ["ill", "well"])
def test_it_equals_its_built_in_twin(name, function, weights, side):
    report = nbeval.evaluate(TRUTH, SCORES, positive="ill", weights=weights).one_vs_rest(side)
    assert report[function].value == pytest.approx(report[name].value, abs=1e-9)


@pytest.mark.parametrize("average", [None, "weighted", "micro"])
def test_many_classes(average):
    report = nbeval.evaluate(list("aabbbcccc"), list("abbbcccca"))
    for function in sk.f1_score, lambda tp, fp, fn: 2 * tp / (2 * tp + fp + fn):
        expected = report.metric("f1", average=average).value
        assert report.metric(function, average=average).value == pytest.approx(expected)


def test_it_gets_a_bootstrap_interval():
    report = nbeval.evaluate(TRUTH, SCORES, positive="ill")
    expected = report.metric("accuracy", method="bootstrap").interval
    assert report[lambda c: (c.tp + c.tn) / c.total].interval == pytest.approx(expected)
    by_rows = report[lambda y_true, y_pred: np.mean(y_true == y_pred)]
    assert by_rows.interval == pytest.approx(expected, abs=0.04)


def test_dividing_by_zero_is_undefined():
    estimate = nbeval.evaluate([0, 1], [0, 0])[lambda c: c.tp / c.flagged]
    assert math.isnan(estimate.value)
    assert estimate.reason == "no row is predicted positive"


def test_a_function_that_would_ignore_the_weights_is_refused():
    report = nbeval.evaluate(TRUTH, SCORES, positive="ill", weights=WEIGHTS)
    with pytest.raises(TypeError, match="sample_weight="):
        report[lambda y_true, y_pred: np.mean(y_true == y_pred)]


def test_a_misspelt_name_gets_a_hint():
    with pytest.raises(ValueError, match="Did you mean 'precision'"):
        nbeval.evaluate([0, 1], [0, 1])["percision"]
