import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

import nbeval
from tests.samples import fraud, scored, tally


def test_each_slice_is_the_report_on_its_rows_at_the_present_threshold():
    report, y, scores, data = fraud()
    slices = report.by("region", metric="recall")
    report.threshold = 0.3
    table = slices.to_frame(["roc_auc"])
    for name, part in slices.items():
        inside = (data.region.isna() if name == "(missing)" else data.region == name).to_numpy(dtype=bool)
        counts = tally(y[inside], scores[inside] >= 0.3)
        assert (part.counts, part.positive, table.rows[name]) == (counts, "fraud", inside.sum())
        limits = proportion_confint(counts.tp, counts.positives, method="wilson")
        assert (table.low[name], table.high[name]) == pytest.approx(limits)
        assert table.roc_auc[name] == pytest.approx(metrics.roc_auc_score(y[inside], scores[inside]))
    assert table.rows.sum() == len(y)
    assert slices[None].counts == slices["(missing)"].counts
    assert set(slices["east"].rows(actual="fraud").region) == {"east"}


@pytest.mark.parametrize("metric", [None, "error_rate", "roc_auc", "brier", lambda c: c.tp / c.positives])
def test_the_weak_slice_leads_and_alone_lags(metric):
    table = fraud()[0].by("region", metric=metric).to_frame()
    assert table.index[table.lags].tolist() == [table.index[0]] == ["east"]


@pytest.mark.parametrize("metric", ["f1", "accuracy"])
def test_many_tiny_slices_seldom_cry_wolf(metric):
    alarms = []
    for seed in range(100):
        column = np.random.default_rng(seed).zipf(1.3, 1500) % 100
        report = nbeval.evaluate(*scored(1500, seed=seed + 1000, gap=3))
        alarms.append(report.by(column.astype(str), metric=metric).to_frame().lags.any())
    assert np.mean(alarms) <= 0.05


def test_numbers_and_dates_are_binned():
    report = nbeval.evaluate(*scored(100))
    ages = np.append(np.arange(99.0), np.nan)
    sizes = report.by(ages, bins=[18, 65]).to_frame().rows.to_dict()
    assert sizes == {"< 18": 18, "18 to < 65": 47, "≥ 65": 34, "(missing)": 1}
    assert sorted(report.by(np.arange(100) / 7).to_frame().rows) == pytest.approx([20] * 5, abs=1)
    assert report.by(np.r_[np.zeros(80), np.arange(1, 21)])["< 1"].counts.total == 80
    assert set(report.by(np.arange(100) % 3)) == {0, 1, 2}
    days = pd.Series(pd.date_range("2026-01-01", periods=100))
    assert report.by(days, bins=2)["< 2026-02-20"].counts.total == 50
    assert report.by(days.to_numpy(), bins=2)["< 2026-02-20"].counts.total == 50


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_dropped_rows_leave_the_slices_aligned(frame):
    data = frame({"site": ["a", "a", "b", "b", "c"]})
    report = nbeval.evaluate([1, None, 1, 0, None], [0.9, 0.9, 0.1, 0.1, 0.5], data=data, missing="drop")
    assert {name: part.counts for name, part in report.by("site").items()} == {
        "a": (1, 0, 0, 0),
        "b": (0, 0, 1, 1),
    }


def test_many_classes_are_sliced_by_accuracy(tmp_path):
    slices = nbeval.evaluate(list("abcabc"), list("abcbcc")).by([1, 1, 1, 2, 2, 2])
    assert slices.to_frame().accuracy.to_dict() == pytest.approx({2: 1 / 3, 1: 1})
    assert "By values" in slices.to_html(tmp_path / "slices.html").read_text()


def test_refusals_name_the_cause():
    report, *_ = fraud()
    for column, message in (
        ("regio", "'region'"),
        ([1, 2], "lengths differ"),
        (np.arange(2500).astype(str), "limit is 200"),
    ):
        with pytest.raises(ValueError, match=message):
            report.by(column)
    with pytest.raises(ValueError, match="data="):
        nbeval.evaluate([0, 1], [0, 1]).by("region")
    with pytest.raises(KeyError, match="'north'"):
        report.by("region")["North"]


def test_only_sliced_columns_reach_a_file(tmp_path):
    report, *_ = fraud()
    assert "north" not in report.to_html(tmp_path / "before.html").read_text()
    report.by("region")
    page = report.to_html(tmp_path / "after.html").read_text()
    assert "north" in page
    assert "secret holder" not in page
    assert '"holder"' not in page


@pytest.mark.parametrize("unit", ["D", "s", "ns"])
def test_numpy_dates_are_dates_in_any_unit(unit):
    days = np.arange("2026-01-01", "2026-01-21", dtype="datetime64[D]").astype(f"datetime64[{unit}]")
    slices = nbeval.evaluate([0, 1] * 10, [0, 1] * 10).by(days, bins=2)
    assert set(slices) == {"< 2026-01-11", "≥ 2026-01-11"}


def test_a_list_of_column_names_is_refused_as_such():
    data = pd.DataFrame({"a": [1, 2, 3], "b": [1, 1, 2]})
    with pytest.raises(ValueError, match="slice twice"):
        nbeval.evaluate([0, 1, 1], [0, 1, 0], data=data).by(["a", "b"])


@pytest.mark.parametrize(
    ("column", "edge"),
    [
        (pd.date_range("2026-01-01", periods=300, freq="min"), "2026-01-01 02:30:00"),
        (pd.to_timedelta(np.arange(300), unit="h"), "6 days, 6:00:00"),
        (10**15 + np.arange(300), "1,000,000,000,000,150"),
    ],
)
def test_times_of_day_durations_and_large_numbers_are_binned(column, edge):
    slices = nbeval.evaluate([0, 1] * 150, [0, 1] * 150).by(column, bins=2)
    assert slices.to_frame()["rows"].to_dict() == {f"< {edge}": 150, f"≥ {edge}": 150}
