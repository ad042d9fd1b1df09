import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats

import nbeval

random = np.random.default_rng(0)
TABLE = pd.DataFrame(random.normal([0.8, 0.79, 0.76, 0.7], 0.02, (16, 4)).round(2), columns=list("abcd"))


def test_ranks_and_test_match_pandas_and_scipy():
    found = nbeval.rank(TABLE)
    assert found.ranks.to_dict() == TABLE.rank(axis=1, ascending=False).mean().to_dict()
    assert found.p_value == pytest.approx(stats.friedmanchisquare(*TABLE.T.to_numpy()).pvalue)
    pairs = found.pairs()
    assert ((pairs.difference.abs() > found.critical_difference) == (pairs.p_value < 0.05)).all()
    assert found.winner is None
    assert "cannot tell it from b" in found.verdict
    assert pickle.loads(pickle.dumps(found)).to_frame().index.tolist() == list("abcd")


def test_every_form_of_table_gives_the_same():
    named = {"data set": [f"set {i}" for i in range(16)], **TABLE.to_dict("list")}
    forms = [
        TABLE.to_numpy(),
        TABLE.to_numpy().tolist(),
        named,
        pl.DataFrame(named),
        TABLE.astype("float32"),
        TABLE.convert_dtypes(),
    ]
    for found in *map(nbeval.rank, forms), nbeval.rank(1 - TABLE, higher_is_better=False):
        assert found.ranks.tolist() == nbeval.rank(TABLE).ranks.tolist()


def test_two_models_get_wilcoxon():
    found = nbeval.rank(TABLE[["d", "a"]])
    assert (found.test, found.winner, found.p_value) == ("exact Wilcoxon signed-rank", "a", 2 / 2**16)
    assert nbeval.rank(TABLE[["d", "a"]], higher_is_better=False).winner == "d"


def test_bars_join_just_the_models_that_cannot_be_told_apart():
    ranks = nbeval.rank(random.normal(np.linspace(0, 3, 9), 1, (20, 9)))._ranks
    joined = np.eye(9, dtype=bool)
    for first, last in ranks.cliques:
        joined[first : last + 1, first : last + 1] = True
    means = np.sort(ranks.means)
    assert (joined == (np.abs(means[:, None] - means) < ranks.critical_difference)).all()


def test_identical_models_have_no_winner():
    found = nbeval.rank(np.ones((5, 3)))
    assert (found.p_value, found.winner) == (1, None)
    assert found.plot().axes[0].get_label() == "critical_difference"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (TABLE.mask(TABLE > 0.82), "missing"),
        (TABLE[["a"]], "two or more"),
        (np.ones((3, 51)), "limit is 50"),
        ({"a": [1, 2], "b": [1]}, "a row for each"),
    ],
)
def test_bad_tables_are_refused(table, cause):
    with pytest.raises(ValueError, match=cause):
        nbeval.rank(table)
