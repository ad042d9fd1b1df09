"""Each column of a matrix of scores goes to the right class, or the matrix is refused."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import nbeval
from nbeval import metrics

PETS = ["cat", "dog", "dog", "fish"]
# In sorted order, and right in every row.
CHANCES = np.array([[0.6, 0.3, 0.1], [0.2, 0.7, 0.1], [0.3, 0.4, 0.3], [0.1, 0.1, 0.8]])
SECOND = np.array([0.2, 0.9, 0.3, 0.1])
PAIR = np.c_[1 - SECOND, SECOND]


def nullable(columns):
    return pd.DataFrame(columns).convert_dtypes()


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table, nullable])
@pytest.mark.parametrize("header", ["{}", "prob_{}", "{}_score", "P({})", " {} ", "y.{}.hat"])
@pytest.mark.parametrize("case", [str.lower, str.title])
def test_named_columns_may_come_in_any_order(frame, header, case):
    columns = {
        header.format(case(name)): CHANCES[:, at] for name, at in [("fish", 2), ("cat", 0), ("dog", 1)]
    }
    report = nbeval.evaluate(PETS, frame(columns))
    assert report["accuracy"].value == report["auc"].value == 1


@pytest.mark.parametrize(
    ("classes", "headers"),
    [
        ((0, 1), ("0", "1")),
        ((0, 1), ("p0", "p1")),
        ((0, 1), ("prob_0.0", "prob_1.0")),
        ((0, 1), ("class-0", "class-1")),
        ((0, 1), ("p_neg", "p_pos")),
        ((0, 1), ("No", "Yes")),
        ((-1, 1), ("p_-1", "p_1")),
        ((1, 11), ("p_1", "p_11")),
        ((False, True), ("False", "True")),
        (("ham", "spam"), ("probHam", "probSpam")),
        (("not spam", "spam"), ("p_not_spam", "p_spam")),
        (("<=50K", ">50K"), ("prob <=50K", "prob >50K")),
        (("A+", "A-"), ("p(A+)", "p(A-)")),
        (("猫", "犬"), ("確率_猫", "確率_犬")),
    ],
    ids=str,
)
@pytest.mark.parametrize("step", [1, -1])
def test_two_named_columns(classes, headers, step):
    frame = pd.DataFrame(PAIR[:, ::step], columns=headers[::step])
    assert metrics.accuracy([classes[code] for code in (0, 1, 0, 0)], frame) == 1


@pytest.mark.parametrize("headers", [None, ["V1", "V2", "V3"], ["0", "1", "2"], ["a", "b", "c"]])
@pytest.mark.parametrize("first", [0, 1])
def test_columns_that_name_no_class_are_in_sorted_order(headers, first):
    assert metrics.accuracy(np.array([0, 1, 1, 2]) + first, pd.DataFrame(CHANCES, columns=headers)) == 1


@pytest.mark.parametrize("form", [np.array, pd.DataFrame, pl.DataFrame, np.ndarray.tolist, np.asfortranarray])
def test_classes_gives_the_order_of_unnamed_columns(form):
    report = nbeval.evaluate([0, 1, 1, 2], form(CHANCES[:, [2, 0, 1]]), classes=[2, 0, 1])
    assert report.classes == [2, 0, 1]
    assert report.matrix.tolist() == [[1, 0, 0], [0, 1, 0], [0, 0, 2]]


def test_a_test_set_may_lack_a_class():
    frame = pd.DataFrame(CHANCES[:3], columns=["cat", "dog", "fish"])
    assert nbeval.evaluate(PETS[:3], frame).matrix.tolist() == [[1, 0, 0], [0, 2, 0], [0, 0, 0]]
    assert nbeval.evaluate([0, 1, 1], CHANCES[:3]).classes == [0, 1, 2]


@pytest.mark.parametrize(("only", "cell"), [(0, "fp"), (1, "tp"), (True, "tp"), ("no", "fp"), ("Yes", "tp")])
def test_two_columns_for_a_test_set_of_one_class(only, cell):
    assert getattr(nbeval.evaluate([only] * 4, PAIR).counts, cell) == 1


@pytest.mark.parametrize("change", [np.log, lambda p: p * 100, lambda p: np.log(p) + np.arange(4)[:, None]])
@pytest.mark.parametrize("positive", [0, 1])
def test_two_logits_are_read_against_each_other(change, positive):
    report = nbeval.evaluate([0, 1, 0, 0], change(PAIR), positive=positive)
    assert (report.threshold, report["accuracy"].value, report["auc"].value) == (0, 1, 1)


def test_the_higher_logit_wins_even_if_it_is_always_the_same_one():
    assert nbeval.evaluate([0, 1, 1], [[2, 2.1], [1, 1.3], [0, 4]]).counts == (2, 1, 0, 0)


@pytest.mark.parametrize(("truth", "chances"), [(PETS, CHANCES), ([0, 1, 0, 0], PAIR)])
@pytest.mark.parametrize("dtype", [bool, int])
def test_one_hot_predictions_are_labels(truth, chances, dtype):
    report = nbeval.evaluate(truth, (chances == chances.max(axis=1, keepdims=True)).astype(dtype))
    assert report["accuracy"].value == 1
    assert "needs scores" in report["auc"].reason


def test_one_class_of_many_can_be_the_positive_one():
    report = nbeval.evaluate(PETS, CHANCES, positive="dog")
    assert (report.classes, report.counts) == (["not dog", "dog"], (2, 0, 0, 2))
    assert report["brier"].value == pytest.approx(np.mean((CHANCES[:, 1] - [0, 1, 1, 0]) ** 2))


@pytest.mark.parametrize(
    ("truth", "predictions", "message"),
    [
        (PETS, CHANCES > 0.5, "marks 0 classes at position 2"),
        (PETS, PAIR, "2 columns, but there are 3 classes.*classes="),
        (PETS[:3], CHANCES[:3], "3 columns, but there are 2 classes.*classes="),
        (pd.Categorical(PETS, ["fish", "dog", "cat"]), CHANCES, "order of the columns.*classes="),
        (
            PETS,
            pd.DataFrame(CHANCES, columns=["cat", "dog", "fish"]).reset_index(),
            "not among the classes: 'index'",
        ),
        (["ham", "spam"] * 2, pd.DataFrame(PAIR, columns=["spam", "other"]), "'spam'.*stands where 'ham'"),
        (["ham", "spam"] * 2, pd.DataFrame(PAIR, columns=["spam", "not_spam"]), "'spam'.*stands where 'ham'"),
        ([0, 1, 1, 0], pd.DataFrame(CHANCES, columns=["p1", "p0", "p2"]), "'p1'.*stands where 0"),
        ([0, 1], np.zeros((2, 2001)), "limit is 2,000 classes"),
    ],
)
def test_columns_in_doubt_are_refused(truth, predictions, message):
    with pytest.raises(ValueError, match=message):
        nbeval.evaluate(truth, predictions)
