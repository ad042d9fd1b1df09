"""Every measure against scikit-learn, and the laws that all of them obey, on small and awkward test sets."""

import math
from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk

import nbeval
from nbeval import metrics
from nbeval.core.measures import MEASURES

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # scikit-learn's, about undefined values

SCORES = {
    "probabilities": st.floats(0, 1),
    "ties": st.sampled_from([0.0, -0.0, 0.25, 0.5, 0.75, 1.0]),
    "anything": st.floats(allow_nan=False),
    "ends": st.sampled_from([-math.inf, -1.5, -5e-324, -0.0, 0.0, 5e-324, 1.5, math.inf]),
}


def column(values, rows):
    return st.lists(values, min_size=rows, max_size=rows).map(np.array)


def weights_for(rows):
    return st.none() | column(st.floats(0.01, 100) | st.just(1.0), rows)


@st.composite
def two_classes(draw, kinds=tuple(SCORES)):
    rows = draw(st.integers(1, 25))
    scores = draw(column(SCORES[draw(st.sampled_from(kinds))], rows))
    with np.errstate(over="ignore"):
        scores = scores.astype(draw(st.sampled_from([np.float64, np.float32])))
    return draw(column(st.integers(0, 1), rows)), scores, draw(weights_for(rows))


@st.composite
def many_classes(draw):
    """Every class is true at least once. The probabilities have ties."""
    size = draw(st.integers(3, 5))
    truth = np.array([*range(size), *draw(st.lists(st.integers(0, size - 1), max_size=20))])
    votes = draw(column(st.integers(1, 6), len(truth) * size)).reshape(-1, size)
    return truth, votes / votes.sum(axis=1, keepdims=True), draw(weights_for(len(truth)))


def same(value):
    return pytest.approx(value, rel=1e-9, abs=1e-9, nan_ok=True)


def by_scikit_learn(truth, predicted, weights):
    """Each count measure, with nan where it is undefined."""
    keywords = {"sample_weight": weights, "labels": [0, 1], "zero_division": np.nan}
    (npv, precision), (specificity, recall), (_, f1), _ = sk.precision_recall_fscore_support(
        truth, predicted, **keywords
    )
    accuracy = sk.accuracy_score(truth, predicted, sample_weight=weights)
    both = len(set(truth)) == 2
    expected = {
        "accuracy": accuracy,
        "error_rate": 1 - accuracy,
        "recall": recall,
        "specificity": specificity,
        "precision": precision,
        "npv": npv,
        "fpr": 1 - specificity,
        "fnr": 1 - recall,
        "f1": f1,
        "f2": sk.fbeta_score(truth, predicted, beta=2, average=None, **keywords)[1],
        **dict.fromkeys(
            ["balanced_accuracy", "youden", "mcc", "kappa", "lr_positive", "lr_negative"], np.nan
        ),
    }
    if both:
        expected["balanced_accuracy"] = sk.balanced_accuracy_score(truth, predicted, sample_weight=weights)
        expected["youden"] = sk.balanced_accuracy_score(
            truth, predicted, sample_weight=weights, adjusted=True
        )
        ratios = sk.class_likelihood_ratios(truth, predicted, sample_weight=weights)
        expected["lr_positive"], expected["lr_negative"] = ratios
    if both and len(set(predicted)) == 2:
        expected["mcc"] = sk.matthews_corrcoef(truth, predicted, sample_weight=weights)
    if len({*truth, *predicted}) == 2:
        expected["kappa"] = sk.cohen_kappa_score(truth, predicted, sample_weight=weights)
    return expected


@given(two_classes(), st.sampled_from([0.0, 0.25, 0.5, 1.0]))
def test_count_measures(case, threshold):
    truth, scores, weights = case
    predicted = (scores >= threshold).astype(int)
    reports = (
        nbeval.evaluate(truth, scores, weights=weights, threshold=threshold),
        nbeval.evaluate(truth, predicted, weights=weights),
    )
    for name, expected in by_scikit_learn(truth, predicted, weights).items():
        plain = partial(metrics.fbeta, beta=2) if name == "f2" else getattr(metrics, name)
        assert plain(truth, predicted, weights=weights) == same(expected), name
        for report in reports:
            assert report[name].value == same(expected), name
            assert (report[name].reason is not None) == math.isnan(expected), name


@settings(max_examples=150)
@given(two_classes())
def test_ranking_measures(case):
    truth, scores, weights = case
    ranks = np.unique(scores, return_inverse=True)[1]  # scikit-learn refuses infinite scores
    auc = sk.roc_auc_score(truth, ranks, sample_weight=weights) if len(set(truth)) == 2 else np.nan
    precision = sk.average_precision_score(truth, ranks, sample_weight=weights) if truth.any() else np.nan
    assert metrics.roc_auc(truth, scores, weights=weights) == same(auc)
    assert metrics.average_precision(truth, scores, weights=weights) == same(precision)


@given(two_classes())
def test_counts_at_every_threshold(case):
    truth, scores, weights = case
    thresholds, counts = metrics.threshold_counts(truth, scores, weights=weights)
    assert thresholds.tolist() == sorted(set(scores.tolist()))
    flagged, amount = scores >= thresholds[:, None], np.ones(len(truth)) if weights is None else weights
    cells = [side @ (amount * (truth == label)) for side in (flagged, ~flagged) for label in (1, 0)]
    assert np.array(counts) == same(np.array(cells))


@given(two_classes(kinds=("probabilities", "ties")))
def test_losses(case):
    truth, scores, weights = case
    exact = scores.astype(float)
    brier = sk.brier_score_loss(truth, exact, sample_weight=weights, pos_label=1)
    assert metrics.brier(truth, scores, weights=weights) == same(brier)
    loss = sk.log_loss(truth, exact, sample_weight=weights, labels=[0, 1])
    assert metrics.log_loss(truth, scores, weights=weights) == same(loss)


@settings(max_examples=30)
@given(many_classes(), st.sampled_from([None, "macro", "weighted", "micro"]))
def test_many_classes(case, average):
    truth, scores, weights = case
    predicted, one_hot = scores.argmax(axis=1), np.eye(scores.shape[1])[truth]
    weighed = {"sample_weight": weights}
    averaged = {"average": average or "macro", **weighed}
    precision, recall, f1, _ = sk.precision_recall_fscore_support(
        truth, predicted, zero_division=0, **averaged
    )
    expected = {
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "f0.5": sk.fbeta_score(truth, predicted, beta=0.5, zero_division=0, **averaged),
        "accuracy": sk.accuracy_score(truth, predicted, **weighed),
        "error_rate": sk.zero_one_loss(truth, predicted, **weighed),
        "balanced_accuracy": sk.balanced_accuracy_score(truth, predicted, **weighed),
        "kappa": sk.cohen_kappa_score(truth, predicted, **weighed),
        "mcc": sk.matthews_corrcoef(truth, predicted, **weighed) if len(set(predicted)) > 1 else np.nan,
        "roc_auc": sk.roc_auc_score(truth, scores, multi_class="ovr", **averaged),
        "average_precision": sk.average_precision_score(one_hot, scores, **averaged),
        "log_loss": sk.log_loss(truth, scores, **weighed),
        "brier": np.average(((scores - one_hot) ** 2).sum(axis=1), weights=weights),
        "top_2_accuracy": sk.top_k_accuracy_score(truth, scores, k=2, **weighed),
    }
    report = nbeval.evaluate(truth, scores, weights=weights)
    assert report.matrix == same(sk.confusion_matrix(truth, predicted, **weighed))
    for name, value in expected.items():
        assert report.metric(name, average=average).value == same(value), name


@settings(max_examples=20)
@given(many_classes())
def test_a_class_that_is_never_true_is_left_out_of_the_average(case):
    truth, scores, weights = case
    truth, predicted = np.minimum(truth, scores.shape[1] - 2), scores.argmax(axis=1)
    expected = sk.f1_score(truth, predicted, labels=np.unique(truth), average="macro", sample_weight=weights)
    estimate = nbeval.evaluate(truth, scores, weights=weights)["f1"]
    assert estimate.value == same(expected)
    assert "no true rows" in estimate.note


def everything(report):
    return {name: report[name].value for name in MEASURES}


any_case = st.one_of(two_classes(), many_classes())


@given(any_case, st.randoms())
def test_the_order_of_rows_changes_nothing(case, random):
    order = random.sample(range(len(case[0])), len(case[0]))
    before, after = (
        everything(nbeval.evaluate(truth, scores, weights=weights, kind="scores"))
        for truth, scores, weights in (case, [None if part is None else part[order] for part in case])
    )
    assert after == same(before)


@settings(max_examples=30)
@given(any_case, st.sampled_from([1e-45, 1e-12, 0.1, 3, 1e12, 1e45]))
def test_the_scale_of_weights_changes_no_value_or_interval(case, scale):
    truth, scores, weights = case
    scaled = scale * (np.ones(len(truth)) if weights is None else weights)
    before, after = (nbeval.evaluate(truth, scores, weights=w, kind="scores") for w in (weights, scaled))
    assert everything(after) == same(everything(before))
    for name in MEASURES:
        if before[name].method != "bootstrap":
            assert after[name].interval == pytest.approx(before[name].interval, abs=1e-7, nan_ok=True), name


@settings(max_examples=30)
@given(st.one_of(two_classes(kinds=("ties",)), many_classes()), st.data())
def test_a_whole_weight_is_that_many_copies(case, data):
    truth, scores, _ = case
    copies = data.draw(column(st.integers(1, 3), len(truth)))
    weighted = nbeval.evaluate(truth, scores, weights=copies, kind="scores")
    repeated = nbeval.evaluate(truth.repeat(copies), scores.repeat(copies, axis=0), kind="scores")
    assert everything(weighted) == same(everything(repeated))


@given(any_case, st.permutations(["a", "B", "ç", "10", "犬"]))
def test_the_names_of_classes_change_nothing(case, names):
    truth, scores, weights = case
    keywords = {"classes": names[: scores.shape[1]]} if scores.ndim == 2 else {"positive": names[1]}
    keywords.setdefault("classes", sorted(names[:2]))
    renamed = nbeval.evaluate(np.take(names, truth), scores, weights=weights, kind="scores", **keywords)
    assert everything(renamed) == same(
        everything(nbeval.evaluate(truth, scores, weights=weights, kind="scores"))
    )


@given(two_classes(kinds=("ties",)))
def test_the_other_side_is_the_mirror_image(case):
    truth, scores, weights = case
    flipped = nbeval.evaluate(truth, scores, weights=weights, threshold=0.4).one_vs_rest(0)
    mirrored = nbeval.evaluate(1 - truth, 1 - scores, weights=weights, threshold=0.6)
    assert everything(flipped) == same(everything(mirrored))
    for name in "recall", "f1", "auc":
        assert flipped[name].interval == same(mirrored[name].interval), name


@settings(max_examples=12)
@given(any_case, st.booleans())
def test_every_value_lies_within_its_interval_and_that_within_the_range(case, grouped):
    truth, scores, weights = case
    groups = np.arange(len(truth)) // 2 if grouped else None
    report = nbeval.evaluate(truth, scores, weights=weights, groups=groups, kind="scores")
    for name, measure in MEASURES.items():
        estimate, (least, most) = report[name], measure.bounds
        if math.isnan(estimate.value):
            assert estimate.reason, name
        elif not math.isnan(estimate.low):
            most = 2 if name == "brier" and scores.ndim == 2 else most
            steps = [least, estimate.low, estimate.value, estimate.high, most]
            assert all(a <= b + 1e-9 for a, b in pairwise(steps)), (name, steps)
