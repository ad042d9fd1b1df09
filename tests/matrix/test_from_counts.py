import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

import nbeval

TABLE, NAMES = [[88, 10, 2], [14, 40, 6], [18, 10, 12]], ["cat", "dog", "fox"]
FRAME = pd.DataFrame(TABLE, NAMES, NAMES)
Y, PREDICTED = (np.repeat(np.take(NAMES, side).ravel(), np.ravel(TABLE)) for side in np.indices((3, 3)))


def test_measures_are_those_of_the_rows_that_were_counted():
    report = nbeval.from_counts(TABLE, NAMES)
    assert report["kappa"].value == pytest.approx(metrics.cohen_kappa_score(Y, PREDICTED))
    assert report["mcc"].value == pytest.approx(metrics.matthews_corrcoef(Y, PREDICTED))
    assert report["f1_weighted"].value == pytest.approx(metrics.f1_score(Y, PREDICTED, average="weighted"))
    assert report["accuracy"].interval == pytest.approx(proportion_confint(140, 200, method="wilson"))
    assert report["kappa"].interval == pytest.approx(
        nbeval.evaluate(Y, PREDICTED)["kappa"].interval, abs=0.01
    )
    assert "200 rows" in repr(report)


def test_a_table_with_thousands_of_cells_gets_the_interval_of_its_rows():
    table = np.random.default_rng(0).integers(1, 4, (70, 70)) + 100 * np.eye(70, dtype=int)
    y, predicted = (np.repeat(side.ravel(), table.ravel()) for side in np.indices(table.shape))
    expected = nbeval.evaluate(y, predicted)["kappa"].interval
    assert nbeval.from_counts(table)["kappa"].interval == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize(
    "table",
    [
        FRAME,
        FRAME.astype(float),
        pd.DataFrame(TABLE, NAMES),
        FRAME.astype("Int64"),
        FRAME[["fox", "cat", "dog"]],
        FRAME.reset_index(),
        FRAME.reset_index(drop=True),
        FRAME.to_dict("index"),
        FRAME.add_prefix("predicted "),
        FRAME.add_prefix("pred_").add_prefix("true_", axis=0),
        FRAME.T.add_prefix("actual ").add_prefix("predicted ", axis=0),
        pd.crosstab(Y, PREDICTED, margins=True),
        pd.crosstab(PREDICTED, Y, rownames=["Prediction"], colnames=["Reference"]),
        pl.from_pandas(FRAME),
        pl.from_pandas(FRAME.reset_index()),
        pa.Table.from_pandas(FRAME.reset_index()),
    ],
)
def test_labelled_tables_are_matched_by_name(table):
    report = nbeval.from_counts(table)
    assert (report.classes, report.matrix.tolist()) == (NAMES, TABLE)


@pytest.mark.parametrize("make", [list, np.array, pd.DataFrame, sparse.csr_array])
def test_bare_tables_take_their_names_from_classes(make):
    assert nbeval.from_counts(make(TABLE)).classes == [0, 1, 2]
    report = nbeval.from_counts(make(TABLE), NAMES, truth="columns")
    assert (report.classes, report.matrix.T.tolist()) == (NAMES, TABLE)


def test_classes_reorders_a_labelled_table():
    for table in FRAME, pl.from_pandas(FRAME):
        assert nbeval.from_counts(table, NAMES[::-1]).matrix.tolist() == np.flip(TABLE).tolist()


@pytest.mark.parametrize(
    ("y", "predicted"),
    [
        ([0, 1, 2, 2], [0, 1, 1, 0]),
        ([0, 0, 1, 1], [0, 2, 2, 1]),
        ([1, 2, 3, 3], [1, 3, 3, 1]),
        ([0, 1], [1, 2]),
    ],
)
def test_a_crosstab_may_lack_a_row_or_a_column(y, predicted):
    report = nbeval.from_counts(pd.crosstab(np.array(y), np.array(predicted)))
    assert report.matrix.tolist() == metrics.confusion_matrix(y, predicted).tolist()


def test_a_frame_read_from_a_file_has_text_for_its_column_names():
    for first in 0, 1:
        frame = pd.DataFrame(TABLE, range(first, first + 3), [str(first + i) for i in range(3)])
        report = nbeval.from_counts(frame)
        assert (report.classes, report.matrix.tolist()) == ([first, first + 1, first + 2], TABLE)


def test_the_positive_class_is_named_or_conventional_or_rarer():
    table = [[90, 210], [140, 9560]]
    assert nbeval.from_counts(table, ["cancer", "healthy"]).counts == (90, 140, 210, 9560)
    assert nbeval.from_counts(table).counts == (9560, 210, 140, 90)
    assert nbeval.from_counts(table, positive=0).counts == (90, 140, 210, 9560)
    assert nbeval.from_counts(TABLE, NAMES, positive="dog").counts == (40, 20, 20, 120)


def test_the_table_is_copied():
    table = np.array(TABLE, dtype=float)
    report = nbeval.from_counts(table)
    table[:] = 1
    assert report.matrix.tolist() == TABLE


@pytest.mark.parametrize(
    ("table", "keywords", "cause"),
    [
        ([[1, 2, 3], [4, 5, 6]], {}, "a row and a column for each class"),
        ([[1, 2], [3]], {}, "different lengths"),
        ([1, 2, 3, 4], {}, "rows and columns"),
        ([[5]], {}, "one class"),
        ([[]], {}, "empty"),
        ([[0.9, 0.1], [0.2, 0.8]], {}, "multiply shares"),
        ([[1, -1], [2, 3]], {}, "row 0, column 1 is -1"),
        ([[1, None], [2, 3]], {}, "Write 0"),
        ([["1,200", "3"], ["2", "3"]], {}, "holds text"),
        ([[0, 0], [0, 0]], {}, "only zeros"),
        ("1 2 3 4", {}, "not str"),
        ({"a": [1, 2], "b": [3, 4]}, {}, "must be a dict too"),
        (TABLE, {"classes": ["a", "b"]}, "for 2 classes"),
        (TABLE, {"truth": "top"}, "truth must be"),
        (TABLE, {"positive": "cow"}, "positive='cow'"),
        (FRAME, {"classes": ["cat", "dog", "cow"]}, "'fox', which classes= doesn't list"),
        (FRAME.set_axis(["a", "b", "c"]), {}, "don't match"),
        (FRAME.set_axis(["cat", "cat", "fox"]), {}, "each class once"),
        (FRAME.set_axis(["Cat", "dog", "fox"]), {}, "spelling"),
        (sparse.eye_array(100_000), {}, "limit is 2,000"),
    ],
)
def test_what_is_no_table_of_counts_is_refused(table, keywords, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        nbeval.from_counts(table, **keywords)
