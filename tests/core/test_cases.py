"""The positive class, the starting threshold, and the right result for awkward test sets."""

import math

import numpy as np
import pandas as pd
import pytest

import nbeval
from nbeval import evaluate, metrics

SCORES = [0.9, 0.8, 0.6, 0.2, 0.1]


@pytest.mark.parametrize(
    ("negative", "positive"),
    [(0, 1), (-1, 1), (0.0, 1.0), (False, True), ("no", "yes"), ("NO", "Yes"), ("False", "True"),
     ("negative", "POSITIVE"), ("0", "1")],
)  # fmt: skip
def test_some_names_say_which_class_is_positive(negative, positive):
    truth = [positive] * 4 + [negative]
    assert evaluate(truth, SCORES).counts == (3, 0, 1, 1)
    assert evaluate(truth, truth).counts.tp == 4


def test_nobody_knows_whose_bare_scores_they_are():
    truth, scores = ["cancer", "cancer", "healthy", "healthy"], [0.9, 0.8, 0.2, 0.1]
    with pytest.raises(ValueError, match=r"'cancer' and 'healthy'.*positive="):
        evaluate(truth, scores)
    assert metrics.roc_auc(truth, scores, "cancer") == 1
    assert metrics.roc_auc(truth, scores, "healthy") == 0


@pytest.mark.parametrize(("truth", "rarer"), [("aab", "b"), ("abb", "a"), ("abab", "b")])
def test_otherwise_the_rarer_class_is_positive(truth, rarer):
    truth = list(truth)
    assert evaluate(truth, [rarer] * len(truth)).counts.tp == truth.count(rarer)
    certain = [[rarer == "a", rarer == "b"]] * len(truth)
    assert evaluate(truth, certain).counts.tp == truth.count(rarer)
    assert evaluate(truth, [rarer] * len(truth), classes=["b", "a"]).counts.tp == truth.count(rarer)


@pytest.mark.parametrize("positive", [2, 2.0, np.int8(2), np.array(2)])
def test_labels_one_and_two(positive):
    assert (
        evaluate([2, 1, 2, 1, 1], SCORES, positive=positive).counts
        == evaluate([1, 0, 1, 0, 0], SCORES).counts
    )


def test_an_accent_names_its_class_however_it_is_stored():
    assert metrics.roc_auc(["tea", "cafe\u0301"], [0.2, 0.7], positive="caf\u00e9") == 1


def test_a_declared_class_counts_among_the_rest_however_rare():
    truth = [0] * 90 + [2] + [1] * 9
    assert metrics.roc_auc(truth, np.linspace(0, 1, 100), positive=1, classes=[0, 1, 2]) == 1


def test_bare_scores_are_for_the_class_that_is_named():
    assert evaluate([0, 0, 1, 1, 1], SCORES, positive=0).counts == (2, 1, 0, 2)
    report = evaluate(list("aabcc"), SCORES, positive="a")
    assert (report.classes, report.counts) == (["not a", "a"], (2, 1, 0, 2))


@pytest.mark.parametrize(
    ("scores", "start"),
    [([0.0, 0.1, 0.2], 0.5), ([-2.5, 0.1, 9], 0), ([300, 720, 810], 720), ([-7.5, -2.5, -0.1], -2.5),
     ([-np.inf, 0.3, np.inf], 0), ([1.5, 2.5, np.inf], 2)],
)  # fmt: skip
def test_the_starting_threshold(scores, start):
    assert evaluate([0, 1, 1], scores).threshold == start


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("threshold", [0.1, 0.3, 0.5, 0.7])
def test_a_score_at_the_threshold_is_positive(dtype, threshold):
    scores = np.array([0.05, threshold], dtype)
    assert evaluate([0, 1], scores, threshold=threshold).counts == (1, 0, 0, 1)
    assert evaluate([0, 1], scores).at(threshold).counts == (1, 0, 0, 1)


def test_a_threshold_is_never_moved_to_a_score():
    report = evaluate([0, 0, 1], [0.1, 0.45, 0.9], threshold=0.5)
    assert (report.threshold, report.counts.fp) == (0.5, 0)


def test_scores_are_never_flipped():
    assert evaluate([0, 1], [0.9, 0.1])["auc"].value == 0


def test_ties():
    assert metrics.roc_auc([0, 1], [0.5, 0.5]) == metrics.roc_auc([1, 0], [0.5, 0.5]) == 0.5
    assert metrics.roc_auc([0, 1], [0.0, -0.0]) == metrics.roc_auc([0, 1], [-0.0, 0.0], weights=[1, 2]) == 0.5
    assert metrics.average_precision([1] + [0] * 9, [0.5] * 10) == pytest.approx(0.1)


@pytest.mark.parametrize(("label", "score"), [(1, 0.9), (7, 0.9), (None, np.nan), (1, 40.0)])
def test_a_row_without_weight_is_as_good_as_absent(label, score):
    padded = evaluate([0, 1, label], [0.2, 0.6, score], weights=[1, 1, 0])
    short = evaluate([0, 1], [0.2, 0.6])
    assert (padded.classes, padded.counts, padded.threshold) == (short.classes, short.counts, short.threshold)
    for name in "recall", "auc", "brier":
        assert padded[name].value == short[name].value
    assert padded["recall"].interval == pytest.approx(short["recall"].interval)


def test_dropping_missing_rows_keeps_the_others_paired():
    report = evaluate(
        [1, None, 0, 1, 0, 1, 0],
        [0.9, 0.5, np.nan, 0.2, 0.1, 0.7, 0.8],
        weights=[1, 1, 1, 2, 3, None, 1],
        groups=["a", "a", "b", "b", "c", "c", None],
        missing="drop",
    )
    assert report.counts == (1, 0, 2, 3)
    assert list(report.rows(actual=0, predicted=0)) == [4]
    assert "4 rows" in repr(report)


def test_infinite_scores_rank_at_the_ends():
    assert metrics.roc_auc([0, 0, 1, 1], [-np.inf, 1e300, np.inf, 0]) == 0.75


def test_scores_packed_at_the_ends_stay_distinct():
    scores = [1e-300, 2e-300, 1 - 2e-16, 1 - 1e-16]
    assert metrics.threshold_counts([0, 1, 0, 1], scores)[0].tolist() == scores


def test_one_class():
    report = evaluate([0, 0, 0], [0.1, 0.7, 0.2])
    assert (report.counts, report["accuracy"].value) == ((0, 1, 0, 2), pytest.approx(2 / 3))
    for name in "auc", "average_precision", "recall":
        assert math.isnan(report[name].value)
        assert report[name].reason == "there are no positive rows"


@pytest.mark.parametrize(
    ("truth", "predicted", "classes", "matrix"),
    [
        ([0, 0], [1, 1], [0, 1], [[0, 2], [0, 0]]),
        ([1, 1], [1, 1], [0, 1], [[0, 0], [0, 2]]),
        ([False, False], [0, 1], [False, True], [[1, 1], [0, 0]]),
        ([0, 0], [False, True], [0, 1], [[1, 1], [0, 0]]),
        (["YES"], ["YES"], ["NO", "YES"], [[0, 0], [0, 1]]),
        ([0, 1, 1], [0, 1, 2], [0, 1, 2], [[1, 0, 0], [0, 1, 1], [0, 0, 0]]),
        (list("abc"), list("aad"), list("abcd"), [[1, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0]]),
    ],
)
def test_a_class_on_one_side_only_gets_its_row_and_column(truth, predicted, classes, matrix):
    report = evaluate(truth, predicted)
    assert (repr(report.classes), report.matrix.tolist()) == (repr(classes), matrix)


def test_declared_classes_may_look_alike_or_be_blank_or_fractions():
    for classes in ["Yes", "yes ", "YES"], ["nan", "nü", ""], [0.5, 1, 1.5]:
        assert evaluate(classes, classes, classes=classes).matrix.tolist() == np.eye(3).tolist()


@pytest.mark.parametrize("predicted", [[0, 1, 1, 0], [0.0, 1.0, 1.0, 0.0], [False, True, True, False]])
def test_hard_predictions_have_no_curve(predicted):
    report = evaluate([0, 1, 0, 1], predicted)
    assert (report.counts, report.threshold) == ((1, 1, 1, 1), None)
    assert "needs scores" in report["auc"].reason
    assert evaluate([0, 1, 0, 1], predicted, kind="scores")["auc"].value == 0.5


@pytest.mark.parametrize("rows", [6, 600])
def test_whole_numbers_can_be_scores(rows):
    points = np.arange(rows)
    assert evaluate(points >= 4, points)["auc"].value == 1


def test_plain_measures_of_labels_take_whole_numbers_for_labels():
    assert metrics.accuracy([0, 0, 1, 1], [0, 2, 3, 1]) == 0.5
    assert metrics.accuracy([0, 0, 1, 1], [0, 2, 3, 1], threshold=3) == 0.75


def test_scores_that_are_not_probabilities():
    report = evaluate([0, 1, 1], [-1.5, 0.2, 3])
    assert report["auc"].value == 1
    assert all("not probabilities" in report[name].reason for name in ("brier", "log_loss"))


@pytest.mark.parametrize(
    ("one", "other"),
    [([9, 4, 7], None), ([9, 4, 7], [9, 4, 7]), ([1, 1, 0], None), (list("xyz"), [10, 11, 12]),
     (pd.MultiIndex.from_tuples([(0, 1), (0, 2), (1, 1)]), [2, 0, 1])],
)  # fmt: skip
def test_series_pair_by_position_unless_their_indexes_disagree(one, other):
    assert metrics.roc_auc(pd.Series([0, 1, 1], one), pd.Series([0.1, 0.6, 0.7], other)) == 1


def test_the_names_of_the_arguments():
    assert metrics.roc_auc(y_true=[0, 1], scores=[0.2, 0.7]) == metrics.f1(y_true=[0, 1], y_pred=[0, 1]) == 1
    assert nbeval.metrics.sensitivity is nbeval.metrics.tpr is nbeval.metrics.recall


def test_the_threshold_can_be_set_and_chosen():
    report = evaluate([0, 1, 0, 1, 1], [0.1, 0.4, 0.5, 0.8, 0.9])
    report.threshold = 0.4
    assert report.counts == (3, 1, 0, 1)
    choice = report.choose_threshold(maximize="recall", subject_to={"precision": 0.8})
    assert (choice.threshold, choice.apparent["recall"].value) == (0.8, pytest.approx(2 / 3))


def test_reversed_scores_get_a_hint():
    assert "reversed" in repr(evaluate([0, 1], [0.9, 0.1]))


def test_an_estimate_equals_its_value():
    report = nbeval.evaluate([0, 1, 1], [0, 1, 0])
    assert report["precision"] == 1 == report["specificity"] != report["recall"]
    assert report["recall"] == report["recall"] == pytest.approx(0.5)


def test_digits_as_text_are_named_as_classes():
    assert "3 rows · 2 of class 1" in repr(nbeval.evaluate(["1", "0", "1"], [0.8, 0.2, 0.3]))
