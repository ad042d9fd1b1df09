import json
import pickle

import ipywidgets
import matplotlib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from matplotlib.text import Text
from scipy.spatial import ConvexHull
from sklearn import metrics

import nbeval
from nbeval.core.thresholds import roundest_between, short_equivalent
from tests.samples import fraud, scored, tally

Y, S = scored(3000)
LOGITS = np.log(S / (1 - S))
ODD = {
    "plain": (Y, S, {}),
    "two rows": ([0, 1], [0.5, 0.5], {}),
    "one class": ([0, 0, 0], [0.1, 0.2, 0.7], {}),
    "all positive": ([1, 1, 1], [0.1, 0.2, 0.7], {}),
    "labels": (Y, (S > 0.5).astype(int), {}),
    "margins": (Y, LOGITS, {}),
    "infinite": (Y, np.where(np.abs(LOGITS) > 3, LOGITS * np.inf, LOGITS), {}),
    "only infinite": ([0, 1], [-np.inf, np.inf], {}),
    "huge": (Y, np.exp(LOGITS * 80), {}),
    "near 0": (Y, S * 1e-9, {}),
    "near 1": (Y, 1 - (1 - S) * 1e-9, {}),
    "at both ends": (Y, np.exp(-np.logaddexp(0, -LOGITS * 100)), {}),
    "float32": (Y, S.astype(np.float32), {}),
    "grades": (Y, (S * 5).astype(int) + 2, {}),
    "constant": (Y, np.full(3000, 7.5), {}),
    "weights": (Y, S, {"weights": np.random.default_rng(0).lognormal(size=3000)}),
    "groups": (Y, S, {"groups": np.arange(3000) // 30}),
}


def texts(figure):
    return [each.get_text() for each in figure.findobj(Text)]


@pytest.mark.parametrize("name", ODD)
def test_stored_counts_are_exact_and_every_output_works(name, tmp_path):
    y, scores, keywords = ODD[name]
    report = nbeval.evaluate(y, scores, **keywords)
    json.dumps(report.widget().get_state(), allow_nan=False)
    assert report.to_html(tmp_path / "report.html").stat().st_size < 350_000
    assert "Confusion matrix" in texts(report.plot())
    assert pickle.loads(pickle.dumps(report)).counts == report.counts
    if name != "labels":
        scene = report._scene
        for index in range(0, len(scene.thresholds), 7):
            flagged = np.asarray(scores) >= float(scene.thresholds[index])
            assert scene.counts.pick(index) == pytest.approx(
                tally(y, flagged, keywords.get("weights")), abs=1e-9
            )
        for axis in scene.axes.values():
            assert np.all(np.diff(axis.place(scene.thresholds)) >= 0)


@pytest.mark.parametrize("name", ["near 0", "near 1", "at both ends", "huge"])
def test_packed_scores_open_on_an_axis_that_spreads_them(name):
    scene = nbeval.evaluate(*ODD[name][:2])._scene
    places = scene.axes[scene.best_axis].place(scene.thresholds)
    assert len(np.unique((places * 200).astype(int))) > 80


@pytest.mark.slow
def test_ten_million_weighted_rows_stay_small():
    y, scores = scored(10**7, 0.5)
    state = nbeval.evaluate(y, scores, weights=np.random.default_rng(0).random(len(y))).widget().get_state()
    assert len(json.dumps([state["_view"], state["_answers"]], separators=(",", ":"))) < 150_000


@pytest.mark.parametrize(("prevalence", "weighted"), [(0.3, True), (0.001, False)])
def test_a_long_sweep_keeps_its_hull_and_stays_small(prevalence, weighted):
    y, scores = scored(200_000, prevalence)
    weights = np.random.default_rng(0).random(len(y)) if weighted else None
    report = nbeval.evaluate(y, scores, weights=weights)
    state = report.widget().get_state()
    assert len(json.dumps([state["_view"], state["_answers"]], separators=(",", ":"))) < 150_000
    fpr, tpr, _ = metrics.roc_curve(y, scores, sample_weight=weights)
    counts = report._scene.counts
    kept = np.column_stack([counts.fp / counts.negatives, counts.tp / counts.positives])
    areas = [ConvexHull([*points, (1, 0)]).volume for points in (kept, np.column_stack([fpr, tpr]))]
    assert areas[0] == pytest.approx(areas[1], abs=1e-12)


@given(st.floats(allow_nan=False), st.floats(allow_nan=False))
def test_a_round_threshold_lies_between_its_scores(a, b):
    if a < b:
        assert a < roundest_between(a, b) <= b


@given(st.lists(st.floats(-9, 9), min_size=1), st.floats(-9, 9))
def test_a_shortened_threshold_flags_the_same_rows(scores, threshold):
    scores = np.sort(scores)
    assert np.array_equal(scores >= short_equivalent(threshold, scores), scores >= threshold)


def test_the_threshold_is_shared_by_the_report_its_widgets_and_links():
    report = nbeval.evaluate(Y, S)
    first, second, slider = report.widget(), report.widget(), ipywidgets.FloatSlider(max=1)
    ipywidgets.HBox([first, second])
    ipywidgets.link((first, "threshold"), (slider, "value"))
    seen = []
    second.observe(lambda change: seen.append(change.new), "threshold")
    slider.value = 0.2
    assert (report.threshold, report.counts) == (0.2, tally(Y, S >= 0.2))
    report.threshold = 0.7
    assert (slider.value, seen) == (0.7, [0.2, 0.7])
    with pytest.raises(ValueError, match="nan"):
        report.threshold = float("nan")


def test_an_estimate_keeps_the_threshold_it_was_asked_at():
    report = nbeval.evaluate(Y, S)
    early, expected = report["mcc"], report["mcc"].interval
    report.threshold = 0.05
    assert early.interval == expected


def test_switching_sides_keeps_the_decisions():
    report, y, scores, _ = fraud(threshold=0.3)
    report.costs({"fp": 1, "fn": 9})
    before = report.matrix
    report.positive = "normal"
    assert (report.threshold, report.counts) == (0.3, tally(1 - y, scores < 0.3))
    assert np.array_equal(report.matrix, before)
    assert report["average_precision"].value == pytest.approx(metrics.average_precision_score(1 - y, -scores))
    assert report._prices(report._side)[0] == (0, 9, 1, 0)


def test_the_code_of_a_state_reproduces_it():
    changed, report = fraud()[0], fraud()[0]
    changed.threshold, changed.positive = 0.123, "normal"
    changed.costs({"fp": 2, "tp": -1}, prevalence=0.25)
    exec(changed._code(), {"report": report})
    assert report._state == changed._state


def test_rows_and_selection_are_the_users_own():
    report, y, scores, data = fraud()
    missed = report.rows(actual="fraud", predicted="normal")
    assert set(missed.index) == set(data.index[(y == 1) & (scores < 0.5)])
    assert np.all(np.diff(scores[missed.index - 10_000]) >= 0)
    assert report.selection is None
    report.widget().selection = [0, 1]
    assert report.selection.equals(missed)


def test_reversed_scores_and_dropped_rows_are_pointed_out():
    report = nbeval.evaluate([0, 1, None], [0.9, 0.1, 0.5], missing="drop")
    assert "reversed" in repr(report["roc_auc"])
    assert "reversed" in repr(report)
    assert "1 row with a missing value was dropped" in repr(report)
    assert nbeval.evaluate(Y, S).notes == []


def test_a_figure_shows_the_counts_keeps_text_as_text_and_leaves_rcparams_alone():
    before = dict(matplotlib.rcParams)
    report = nbeval.evaluate(np.where(Y, r"$\bad{x_1}$", "查准率"), S, positive=r"$\bad{x_1}$")
    report.measures = ["mcc", metrics.jaccard_score]
    figure = report.plot()
    figure._repr_png_()
    assert {r"$\bad{x_1}$", "MCC", "jaccard_score", f"{report.counts.tn:,}"} <= set(texts(figure))
    assert dict(matplotlib.rcParams) == before


def test_one_panel_goes_on_the_callers_axes():
    report, figure = nbeval.evaluate(*scored(200)), Figure()
    ax = figure.add_subplot()
    assert report.plot("roc", ax=ax) is figure
    fpr, tpr = max((line.get_xydata() for line in ax.lines), key=len).T
    assert -np.trapezoid(tpr, fpr) == pytest.approx(metrics.roc_auc_score(*scored(200)))
    with pytest.raises(ValueError, match="'roc'"):
        report.plot("rock")


def test_costs_follow_the_threshold_and_the_prevalence():
    report = nbeval.evaluate(Y, S)
    costs = report.costs({"fp": 1, "fn": 20}, prevalence=0.01)
    report.threshold = 0.3
    expected = 0.01 * 20 * (S[Y == 1] < 0.3).mean() + 0.99 * (S[Y == 0] >= 0.3).mean()
    row = costs.to_frame().loc[0.3]
    assert (costs.expected.value, row.cost) == pytest.approx((expected, expected))
    assert row.lift == pytest.approx(Y[S >= 0.3].mean() / Y.mean())
    assert f"{expected:.3f}" in repr(costs)
    assert "Expected cost" in texts(costs.plot())


def test_calibration_bins_hold_the_rows_means_and_tell_good_from_bad():
    calibration = nbeval.evaluate(Y, S).calibration()
    table, order = calibration.to_frame(), np.argsort(S)
    for part, (_, row) in zip(np.split(order, table.rows.cumsum()[:-1]), table.iterrows(), strict=True):
        assert (row.predicted, row.observed) == pytest.approx((S[part].mean(), Y[part].mean()))
    assert "can be read as probabilities" in repr(calibration)
    assert "Reliability" in texts(calibration.plot())
    assert "too high:" in repr(nbeval.evaluate(Y, np.sqrt(S)).calibration())
    assert "undefined" in repr(nbeval.evaluate(Y, LOGITS).calibration())


def test_calibrated_scores_are_seldom_called_wrong():
    verdicts = [repr(nbeval.evaluate(*scored(400, 0.1, seed, gap=2.5)).calibration()) for seed in range(200)]
    assert np.mean(["can be read" not in verdict for verdict in verdicts]) <= 0.05
