"""Bad input gets an error that names the argument, the cause and what to do."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

from nbeval import evaluate, metrics

Y, S = [0, 1, 1], [0.2, 0.6, 0.9]
TAGS = [["a"], ["a", "b"], []]
LONG = np.arange(2001)

WRONG_VALUES = {
    "empty": ([], [], {}, "y_true is empty"),
    "no predictions": (Y, [], {"kind": "labels"}, "lengths differ: y_true has 3 rows and predictions has 0"),
    "short": (Y, S[:2], {}, "lengths differ: y_true has 3 rows and predictions has 2"),
    "short weights": (Y, S, {"weights": [1, 2]}, "lengths differ.*weights has 2"),
    "short groups": (Y, S, {"groups": ["a"]}, "lengths differ.*groups has 1"),
    "short data": (Y, S, {"data": np.zeros((4, 2))}, "lengths differ.*data has 4"),
    "swapped": (S, Y, {}, "swapped"),
    "swapped objects": (pd.Series([0, 0.6, 1], dtype=object), ["a", "b", "b"], {}, "swapped"),
    "swapped matrix": (np.c_[S, S], Y, {}, "swapped"),
    "regression": ([1.5, 2.25, 9], [1.4, 2.0, 8.1], {}, "y_true.*regression target"),
    "whole regression": ([31, 45, 52], [30.5, 44.1, 50.2], {}, "regression target"),
    "one-hot": (np.eye(3), Y, {}, "y_true has 3 columns.*multilabel.*argmax"),
    "lists of tags": (TAGS, Y, {}, "y_true.*multilabel"),
    "series of tags": (pd.Series(TAGS), Y, {}, "y_true.*multilabel"),
    "series of tuples": (pd.Series(map(tuple, TAGS)), Y, {}, "y_true.*multilabel"),
    "polars tags": (pl.Series(TAGS), Y, {}, "y_true.*multilabel"),
    "arrow tags": (pa.array(TAGS), Y, {}, "y_true.*multilabel"),
    "three axes": (Y, np.zeros((3, 2, 2)), {}, r"predictions.*shape is \(3, 2, 2\)"),
    "missing scores": (
        Y,
        [np.nan, 0.5, None],
        {},
        "predictions has 2 missing values, at positions 0 and 2.*drop",
    ),
    "missing in a matrix": (Y, [[1, 0], [np.nan, 1], [0, 1]], {}, "1 missing value, at position 1"),
    "missing weight": (Y, S, {"weights": [1, np.nan, 1]}, "weights has 1 missing value"),
    "missing group": (Y, S, {"groups": ["a", None, "b"]}, "groups has 1 missing value"),
    "all missing": ([None] * 3, Y, {}, "y_true has 3 missing values"),
    "nothing left": (Y, [np.nan] * 3, {"missing": "drop"}, "No rows are left"),
    "negative weight": (Y, S, {"weights": [1, -1, 1]}, "weights.*not negative.*position 1"),
    "infinite weight": (Y, S, {"weights": [1, 1, np.inf]}, "weights must be finite"),
    "zero weights": (Y, S, {"weights": [0, 0, 0]}, "weights are all zero"),
    "huge weights": (Y, S, {"weights": [1, 1, 1e80]}, r"weights is 1e\+80.*Divide"),
    "tiny weights": (Y, S, {"weights": [1e-200, np.nan, 0], "missing": "drop"}, "weights is 1e-200"),
    "weights matrix": (Y, S, {"weights": np.ones((3, 2))}, "weights must have one value for each row"),
    "spellings": (["Yes", "yes ", "YES"], ["Yes"] * 3, {}, "'YES', 'Yes' and 'yes '.*classes="),
    "spellings across": (["cat", "dog"], ["Cat", "dog"], {}, "'Cat' and 'cat'"),
    "accents": (["caf\u00e9", "cafe\u0301"], ["tea", "tea"], {}, "differ only in"),
    "invisible marks": (["\ufeffa", "a"], ["b", "b"], {}, "differ only in"),
    "padding": (["a\0", "a"], ["b", "b"], {}, "differ only in"),
    "positive in another case": (["a", "b", "b"], S, {"positive": "A"}, "Did you mean 'a'"),
    "a typo among two classes": (
        ["ok"] * 90 + ["fraud"] * 9 + ["frad"],
        np.linspace(0, 1, 100),
        {"positive": "fraud"},
        "y_true holds 'frad' in just 1 row.*classes=",
    ),
    "positive's spelling": (["fraud"] * 3, S, {"positive": "Fraud"}, "differ only in"),
    "unknown positive": (Y, S, {"positive": "1"}, "positive='1' is not one of the classes: 0 and 1"),
    "one and two": ([1, 2, 2], S, {}, "1 and 2.*positive="),
    "one column, three classes": (list("abc"), S, {}, "positive=.*a column for each class"),
    "labels or scores": ([0, 1, 1], [1, 2, 2], {}, "kind='labels' or kind='scores'"),
    "other names": (["cat", "dog"] * 10, ["LABEL_0", "LABEL_1"] * 10, {}, "no class in common"),
    "unlisted class": (list("abc"), list("abc"), {"classes": ["a", "b"]}, "y_true holds 'c', which classes="),
    "repeated class": (Y, Y, {"classes": [0, 1, 1]}, "classes must name each class once"),
    "no classes": (Y, Y, {"classes": []}, "classes must name each class once"),
    "matrix of labels": (Y, np.c_[Y, Y], {"kind": "labels"}, "predictions is a matrix"),
    "threshold for labels": (Y, Y, {"kind": "labels", "threshold": 0.5}, "threshold needs one score a row"),
    "threshold for many": ([0, 1, 2], np.eye(3), {"threshold": 0.5}, "threshold.*more than two classes"),
    "nan threshold": (Y, S, {"threshold": np.nan}, "threshold must be a number"),
    "unknown kind": (Y, S, {"kind": "proba"}, "kind must be 'labels' or 'scores'"),
    "unknown missing": (Y, S, {"missing": "ignore"}, "missing must be 'raise' or 'drop'"),
    "reordered": (pd.Series(Y), pd.Series(S)[::-1], {}, r"different order.*predictions.loc\[y_true.index\]"),
    "reordered names": (pd.Series(Y, list("abc")), pd.Series(S, list("cab")), {}, "different order"),
    "reordered data": (
        pd.Series(Y),
        S,
        {"data": pd.DataFrame({"x": S})[::-1]},
        "y_true and data.*different order",
    ),
    "another split": (pd.Series(Y, [7, 3, 5]), pd.Series(S, [3, 5, 9]), {}, "share only some of their rows"),
    "too many true classes": (
        LONG,
        LONG,
        {},
        "y_true has too many distinct values.*2,000 classes.*ID column",
    ),
    "too many predicted": (LONG % 3, LONG, {}, "predictions has too many distinct values"),
    "too many together": (LONG // 2, LONG // 2 + 1000, {}, "y_true with predictions has too many"),
}
WRONG_TYPES = {
    "a column's name": ("label", S, {}, r"y_true must be a list.*frame\['label'\]"),
    "none": (Y, None, {}, "predictions must be a list, array or column, not NoneType"),
    "a set": ({0, 1}, S, {}, "y_true must be a list, array or column, not set"),
    "class weights": (Y, S, {"weights": {0: 1, 1: 5}}, "weights must be a list, array or column, not dict"),
    "a method": (Y, pd.Series(S).to_numpy, {}, "predictions must be a list, array or column, not method"),
    "data as a dict": (Y, S, {"data": {"a": S, "b": S, "c": S}}, "data must be a frame"),
    "sparse": (sparse.eye(3), Y, {}, "y_true is a sparse matrix"),
    "complex": (Y, np.array(S) * 1j, {}, "predictions holds complex numbers"),
    "text for numbers": ([0, 1], ["0", "1"], {}, "labels differ in type.*0 and 1.*'0' and '1'"),
    "numbers for text": (["a", "b"], [0, 1], {}, "labels differ in type"),
    "mixed": ([0, "1", 1], Y, {}, "y_true mixes text and other types"),
    "decimal commas": (
        Y,
        ["0,73", "0,2", "1"],
        {},
        "predictions holds text.*'0,73' at position 0.*decimal commas",
    ),
    "percent signs": (Y, ["73%", "20%", "5%"], {}, "predictions holds text.*'73%' at position 0"),
    "text beside text labels": (["no", "yes"], ["0.25", "0.5"], {}, "predictions holds text.*'0.25'"),
    "one stray word": (Y, ["0.2", "0.6", "unknown"], {}, "'unknown' at position 2"),
    "text in a matrix": (Y, [[0.5, 0.5], [0.1, "x"], [1, 0]], {}, "'x' at position 1"),
    "text weights": (Y, S, {"weights": ["1", "2", "3"]}, "weights holds text"),
    "text threshold": (Y, S, {"threshold": "0.5"}, "threshold must be a number"),
}


@pytest.mark.parametrize(
    ("truth", "predictions", "keywords", "message"), WRONG_VALUES.values(), ids=WRONG_VALUES
)
def test_wrong_values(truth, predictions, keywords, message):
    with pytest.raises(ValueError, match=message):
        evaluate(truth, predictions, **keywords)


@pytest.mark.parametrize(
    ("truth", "predictions", "keywords", "message"), WRONG_TYPES.values(), ids=WRONG_TYPES
)
def test_wrong_types(truth, predictions, keywords, message):
    with pytest.raises(TypeError, match=message):
        evaluate(truth, predictions, **keywords)


def test_the_fix_for_a_reordered_series_works():
    truth, scores = pd.Series(Y), pd.Series(S)[::-1]
    assert metrics.roc_auc(truth, scores.loc[truth.index]) == 1


def test_keywords_from_scikit_learn_are_translated():
    with pytest.raises(TypeError, match=r"no sample_weight=\. Use weights="):
        metrics.f1(Y, Y, sample_weight=[1, 2, 3])


def test_the_most_classes_that_are_allowed():
    assert metrics.accuracy(LONG[:2000], LONG[:2000]) == 1


UNDER_A_CAP = """
import resource
import numpy as np
from nbeval import evaluate

numbers = np.random.default_rng(0).permutation(10**6)
forms = numbers, numbers * 10**9, numbers.astype(float), numbers.astype(str), numbers.astype(str).tolist()
few, scores = numbers % 3, numbers / 10**6
with open("/proc/self/statm") as status:
    cap = int(status.read().split()[0]) * resource.getpagesize() + 200 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for ids in forms:
    for arguments in (ids, ids), (ids, scores), (few, ids):
        try:
            evaluate(*arguments)
        except ValueError as error:
            print(error)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="caps memory the Linux way")
def test_an_id_column_is_refused_under_a_memory_cap():
    done = subprocess.run([sys.executable, "-c", UNDER_A_CAP], capture_output=True, text=True)
    assert done.stdout.count("If it is an ID column") == 15, done.stderr
