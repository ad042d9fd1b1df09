"""Every form that a column can come in gives the same result as plain lists."""

import array
from collections import deque
from decimal import Decimal
from enum import Enum, IntEnum, StrEnum
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import metrics as sk

import nbeval
from nbeval import metrics

Y = [1, 0, 0, 1, 0, 1, 0, 0]
SCORES = [0.875, 0.125, 0.625, 0.375, 0.375, 0.75, 0.0, 0.25]
PREDICTED = [int(score >= 0.5) for score in SCORES]
MATRIX = sk.confusion_matrix(Y, PREDICTED).tolist()
AUC = sk.roc_auc_score(Y, SCORES)


class Tensor:
    def __init__(self, values):
        self.values = np.array(values)

    def __array__(self, dtype=None, copy=None):
        return self.values


def series(dtype):
    return partial(pd.Series, dtype=dtype)


def typed(dtype):
    return partial(np.array, dtype=dtype)


ANY_KIND = {
    "list": list,
    "tuple": tuple,
    "deque": deque,
    "generator": iter,
    "dict values": lambda values: dict(enumerate(values)).values(),
    "numpy": np.array,
    "numpy scalars": lambda values: list(np.array(values)),
    "objects": typed(object),
    "strided": lambda values: np.repeat(values, 2)[::2],
    "n x 1": lambda values: np.array(values)[:, None],
    "nested lists": lambda values: [[value] for value in values],
    "masked": np.ma.array,
    "tensor": Tensor,
    "series": pd.Series,
    "object series": series(object),
    "categorical": series("category"),
    "bare categorical": pd.Categorical,
    "index": pd.Index,
    "nullable": pd.array,
    "arrow-backed": lambda values: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(values))),
    "arrow-backed dictionary": lambda v: pd.Series(
        pd.arrays.ArrowExtensionArray(pa.array(v).dictionary_encode())
    ),
    "pandas frame": lambda values: pd.DataFrame({"column": values}),
    "polars": pl.Series,
    "polars frame": lambda values: pl.DataFrame({"column": values}),
    "arrow": pa.array,
    "arrow chunks": lambda values: pa.chunked_array([values[:3], values[3:]]),
    "arrow dictionary": lambda values: pa.array(values).dictionary_encode(),
    "arrow dictionary chunks": lambda v: pa.chunked_array(
        [pa.array(p).dictionary_encode() for p in (v[:1], v[1:])]
    ),
    "arrow table": lambda values: pa.table({"column": values}),
}
WHOLE = {
    **{
        dtype: typed(dtype)
        for dtype in ("?", "i1", "u1", "i2", "u4", "u8", "f2", "f4", "f8", ">i4", ">f8", "g")
    },
    **{dtype: series(dtype) for dtype in ("Int8", "UInt64", "Float32", "boolean", "Sparse[int]")},
    "decimals": lambda values: list(map(Decimal, values)),
    "array module": partial(array.array, "b"),
    "polars booleans": lambda values: pl.Series(values) == 1,
    "arrow booleans": lambda values: pa.array(map(bool, values)),
}
TEXT = {
    "bytes": lambda values: np.char.encode(values, "utf-8"),
    "numpy strings": typed(np.dtypes.StringDType()),
    "string[python]": series("string[python]"),
    "string[pyarrow]": series("string[pyarrow]"),
    "polars categorical": partial(pl.Series, dtype=pl.Categorical),
    "polars enum": lambda values: pl.Series(values, dtype=pl.Enum(sorted({*values, "unused"} - {None}))),
    "arrow large": partial(pa.array, type=pa.large_string()),
}
FRACTIONS = {
    **{dtype: typed(dtype) for dtype in ("f2", "f4", ">f4", ">f8", "g")},
    **{dtype: series(dtype) for dtype in ("Float32", "float32[pyarrow]", "Sparse[float]")},
    "decimals": lambda values: list(map(Decimal, values)),
    "polars decimals": lambda values: pl.Series(values).cast(pl.Decimal(5, 3)),
    "polars float32": partial(pl.Series, dtype=pl.Float32),
}


def each(forms):
    return pytest.mark.parametrize("form", forms.values(), ids=forms)


@each(ANY_KIND | WHOLE)
def test_whole_labels(form):
    assert nbeval.evaluate(form(Y), form(PREDICTED)).matrix.tolist() == MATRIX
    report = nbeval.evaluate(form(Y), SCORES)
    assert (report.classes, report["auc"].value) == ([0, 1], pytest.approx(AUC))
    assert {type(label) for label in report.classes} <= {int, bool}


@each(ANY_KIND | TEXT)
def test_text_labels(form):
    names = ["健康", "病気"]
    truth, predicted = ([names[code] for code in codes] for codes in (Y, PREDICTED))
    report = nbeval.evaluate(form(truth), form(predicted))
    assert (report.classes, report.matrix.tolist()) == (names, MATRIX)
    assert {type(label) for label in report.classes} == {str}


@each(ANY_KIND | FRACTIONS)
def test_scores_and_weights(form):
    weights = [0.5, 1.0, 2.0, 0.25, 1.5, 3.0, 1.0, 0.75]
    assert nbeval.evaluate(Y, form(SCORES)).matrix.tolist() == MATRIX
    expected = sk.roc_auc_score(Y, SCORES, sample_weight=weights)
    assert nbeval.evaluate(Y, form(SCORES), weights=form(weights))["auc"].value == pytest.approx(expected)


@each({name: ANY_KIND[name] for name in ("numpy", "series", "categorical", "polars", "arrow")})
def test_groups_give_one_interval_in_every_form(form):
    rng = np.random.default_rng(0)
    truth, scores, groups = rng.integers(2, size=5000), rng.random(5000), rng.integers(30, size=5000)
    names = [f"patient {group}" for group in groups]
    found, expected = (nbeval.evaluate(truth, scores, groups=g)["recall"] for g in (form(names), names))
    assert found.interval == expected.interval


NULLABLE = ("list", "objects", "series", "categorical", "nullable", "arrow-backed", "polars", "arrow chunks")


@each({name: ANY_KIND[name] for name in (*NULLABLE, "arrow dictionary", "arrow-backed dictionary")})
@pytest.mark.parametrize("names", [(0, 1), (False, True), ("no", "yes")])
def test_a_missing_value_is_never_a_class(form, names):
    truth, scores = [None, *(names[code] for code in Y), names[0]], [0.5, *SCORES, None]
    with pytest.raises(ValueError, match="y_true has 1 missing value, at position 0"):
        nbeval.evaluate(form(truth), form(scores))
    report = nbeval.evaluate(form(truth), form(scores), missing="drop")
    assert (report.classes, report.matrix.tolist()) == (list(names), MATRIX)


@pytest.mark.parametrize("blank", [np.nan, np.float32("nan"), pd.NA, pd.NaT, Decimal("NaN"), "", " ", "nan"])
def test_every_kind_of_blank_is_missing(blank):
    with pytest.raises(ValueError, match="y_true has 2 missing values, at positions 1 and 3"):
        nbeval.evaluate(["a", blank, "b", blank], ["a", "a", "b", "b"])


@pytest.mark.parametrize(
    ("kind", "classes"), [(Enum, ["ham", "spam"]), (StrEnum, ["ham", "spam"]), (IntEnum, [1, 2])]
)
def test_enums(kind, classes):
    members = list(kind("Mail", ["ham", "spam"]))
    report = nbeval.evaluate([members[code] for code in Y], SCORES, positive=members[1])
    assert (repr(report.classes), report.matrix.tolist()) == (repr(classes), MATRIX)


def test_masked_values_are_missing():
    with pytest.raises(ValueError, match="predictions has 1 missing value, at position 1"):
        nbeval.evaluate([0, 1, 1], np.ma.array([0.2, 0.9, 0.7], mask=[0, 1, 0]))


@each({name: (ANY_KIND | TEXT)[name] for name in ("list", "numpy", "series", "polars", "polars categorical")})
@pytest.mark.parametrize("classes", [3, 700])
def test_long_text_columns_keep_classes_that_a_sample_misses(form, classes):
    rng = np.random.default_rng(0)
    names = np.array([f"class {index}" for index in range(classes)] + ["rare", "rarer ✓"])
    truth, predicted = names[rng.integers(classes, size=(2, 40_000))]
    truth[[1, 39_998]], predicted[20_001] = "rare", "rarer ✓"
    found = metrics.confusion_matrix(form(truth.tolist()), form(predicted.tolist()))
    assert np.array_equal(found, sk.confusion_matrix(truth, predicted))


@pytest.mark.parametrize(
    "values",
    [
        np.array([-128, 0, 127], "i1"),
        np.array([0, 200, 255], "u1"),
        np.array([-30_000, 5, 30_000], "i2"),
        np.array([-(2**63), 7, 2**63 - 1]),
        np.array([2**64 - 3, 2**64 - 2, 2**64 - 1], "u8"),
        np.array([-1e15, -0.0, 1e15]),
        np.array([100, 4000, 9000], "f4"),
    ],
    ids=str,
)
@pytest.mark.parametrize("rows", [30, 70_000])
def test_numbers_of_any_size_are_classes(values, rows):
    truth, predicted = np.random.default_rng(0).integers(3, size=(2, rows))
    report = nbeval.evaluate(values[truth], values[predicted])
    assert report.classes == values.tolist()
    assert np.array_equal(report.matrix, sk.confusion_matrix(truth, predicted))


def test_a_long_float_column_with_gaps():
    truth = np.tile([0.0, 1.0, -0.0, np.nan], 20_000)
    assert metrics.confusion_matrix(truth, np.ones(80_000), missing="drop").tolist() == [
        [0, 40_000],
        [0, 20_000],
    ]


@pytest.mark.parametrize(
    "truth",
    [
        pd.Categorical(["low", "high", "mid"], ["low", "unused", "mid", "high"]),
        pl.Series(["low", "high", "mid"], dtype=pl.Enum(["low", "unused", "mid", "high"])),
        pa.DictionaryArray.from_arrays([0, 3, 2], ["low", "unused", "mid", "high"], ordered=True),
    ],
    ids=["pandas", "polars", "arrow"],
)
def test_a_categorical_gives_the_order_but_not_its_unused_categories(truth):
    report = nbeval.evaluate(truth, ["low", "mid", "mid"])
    assert report.classes == ["low", "mid", "high"]
    assert report.matrix.tolist() == [[1, 0, 0], [0, 1, 0], [0, 1, 0]]


@each({"numpy": np.array, "int8": typed("i1"), "series": pd.Series, "categorical": pd.Categorical})
@pytest.mark.parametrize("predictions", [PREDICTED, SCORES, np.c_[1 - np.array(SCORES), SCORES]])
def test_inputs_are_neither_changed_nor_watched(form, predictions):
    def inputs():
        return form(Y), np.array(predictions), np.arange(1.0, 9), form([0, 0, 1, 1, 2, 2, 3, 3])

    def everything(report):
        return report.matrix.tolist(), [repr(report[name]) for name in ("recall", "auc", "brier")]

    def evaluate(truth, predictions, weights, groups):
        return nbeval.evaluate(truth, predictions, weights=weights, groups=groups)

    used, changed = inputs(), inputs()
    expected, late = everything(evaluate(*used)), evaluate(*changed)
    metrics.roc_auc(*used[:2])
    assert all(map(np.array_equal, used, inputs()))
    for column in changed:
        column[:] = 1
    assert everything(late) == expected


def test_read_only_arrays():
    truth, scores = np.array(Y), np.array(SCORES) - 0.5
    truth.flags.writeable = scores.flags.writeable = False
    assert (
        metrics.roc_auc(truth, scores)
        == metrics.roc_auc(truth, scores, weights=np.ones(8))
        == pytest.approx(AUC)
    )


@pytest.mark.parametrize("classes", [2, 20, 200])
def test_a_weighted_matrix_of_several_blocks(classes):
    rng = np.random.default_rng(0)
    (truth, predicted), weights = rng.integers(classes, size=(2, 170_001)), rng.random(170_001)
    found = metrics.confusion_matrix(truth, predicted, weights=weights)
    np.testing.assert_allclose(found, sk.confusion_matrix(truth, predicted, sample_weight=weights), rtol=1e-9)
