"""A user's own measure works wherever a name does."""

import math
from functools import partial

import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn.linear_model import RidgeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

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


def regret(y_true, y_pred):
    return np.mean(5 * ((y_true == "ill") & (y_pred == "well")) + ((y_true == "well") & (y_pred == "ill")))


LOSSES = [
    lambda c: c.fp + 20 * c.fn,
    lambda fp, fn: math.sqrt(fp + fn),
    lambda y_true, y_pred: np.mean(y_true != y_pred),
    lambda y_true, y_score: np.mean((y_true - y_score) ** 2),
    regret,
    sk.make_scorer(sk.zero_one_loss, greater_is_better=False),
]


@pytest.mark.parametrize("loss", LOSSES)
def test_the_better_model_wins_by_a_loss_of_any_name(loss):
    X = (TRUTH == "ill")[:, None] * 1.0
    grid = {"min_samples_leaf": [100, 1]}
    chosen = nbeval.select(DecisionTreeClassifier(), X, TRUTH, grid, metric=loss, positive="ill", cv=2)
    assert chosen.best == {"min_samples_leaf": 1}


@pytest.mark.parametrize("loss", LOSSES[:5])
def test_a_loss_is_low_for_the_winner_and_high_for_the_worst_slice(loss):
    right = 0.1 + 0.8 * (TRUTH == "ill")
    good, poor = (nbeval.evaluate(TRUTH, scores, positive="ill") for scores in (right, 1 - right))
    assert nbeval.compare({"poor": poor, "good": good}, metric=loss).winner == "good"
    late = np.arange(60) >= 30
    mixed = nbeval.evaluate(TRUTH, np.where(late, 1 - right, right), positive="ill")
    assert mixed.by(late, metric=loss).to_frame().index[0]


def test_a_stated_direction_is_kept():
    assert nbeval.measure(lambda c: c.fp, higher_is_better=True).higher_is_better


def test_a_wrapped_ranking_measure_gets_scores_whatever_its_parameters_are_called():
    report = nbeval.evaluate(TRUTH, SCORES, positive="ill")
    assert report[lambda y, p: sk.roc_auc_score(y, p)].value == pytest.approx(report["auc"].value)


@pytest.mark.parametrize("model", [GaussianNB(), RidgeClassifier()])
@pytest.mark.parametrize("side", ["ill", "well"])
@pytest.mark.parametrize(
    "scorer",
    [
        sk.make_scorer(sk.fbeta_score, beta=2, pos_label="ill"),
        sk.make_scorer(
            sk.average_precision_score,
            response_method=("decision_function", "predict_proba"),
            pos_label="ill",
        ),
        *map(sk.get_scorer, ["roc_auc", "f1_macro", "balanced_accuracy"]),
    ],
)
def test_a_scorer_gives_what_it_gives_in_scikit_learn(scorer, side, model):
    X = SCORES[:, None]
    report = nbeval.evaluate_model(model.fit(X, TRUTH), X, TRUTH, positive=side, weights=WEIGHTS)
    assert report[scorer].value == pytest.approx(scorer(model, X, TRUTH, sample_weight=WEIGHTS))


@pytest.mark.parametrize("name", ["neg_log_loss", "roc_auc_ovr", "recall_weighted"])
def test_a_scorer_of_many_classes_in_another_order(name):
    X, y, scorer = SCORES[:, None], np.array(list("abc"))[(SCORES * 7).astype(int) % 3], sk.get_scorer(name)
    model = GaussianNB().fit(X, y)
    report = nbeval.evaluate_model(model, X, y, classes=list("cab"))
    assert report[scorer].value == pytest.approx(scorer(model, X, y))


def test_names_as_scikit_learn_spells_them():
    report = nbeval.evaluate(TRUTH, SCORES, positive="ill")
    names = [report[name].name for name in ("f1_score", "roc_auc_score", "brier_score", "pr_auc")]
    assert names == ["f1", "roc_auc", "brier", "average_precision"]


@pytest.mark.parametrize("function", [sk.confusion_matrix, lambda c: (c.tp, c.fp)])
def test_a_function_of_several_numbers_is_refused(function):
    with pytest.raises(TypeError, match="must return one number"):
        nbeval.evaluate([0, 1], [0, 1])[function]
