import json
import pickle

import matplotlib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

import nbeval
from nbeval.core.seriation import confused_together
from nbeval.views.matrix.measures import Effort
from nbeval.views.wire import pack

NAMES = np.array(["ant", "bee", "cat", "dog", "eel", "fox"])
RANDOM = np.random.default_rng(0)
CODES = RANDOM.integers(6, size=300)
LOGITS = RANDOM.normal(size=(300, 6)) + 1.5 * np.eye(6)[CODES]
PROBA = np.exp(LOGITS) / np.exp(LOGITS).sum(axis=1, keepdims=True)
Y, PREDICTED, WEIGHTS = NAMES[CODES], NAMES[PROBA.argmax(axis=1)], RANDOM.uniform(0.1, 3, 300)
DATA = pd.DataFrame({"text": [f"secret {i}" for i in range(300)]}, index=np.arange(300) * 10)


def texts(figure):
    return [text.get_text() for ax in figure.axes for text in ax.texts]


@pytest.mark.parametrize("weights", [None, WEIGHTS])
def test_the_tables_agree_with_scikit_learn(weights):
    report, weighed = nbeval.evaluate(Y, PROBA, weights=weights), {"sample_weight": weights}
    for shares, normalize in (None, None), ("actual", "true"), ("predicted", "pred"), ("all", "all"):
        expected = metrics.confusion_matrix(Y, PREDICTED, normalize=normalize, **weighed)
        np.testing.assert_allclose(report.confusion(shares=shares).to_frame(), expected)
    expected = metrics.precision_recall_fscore_support(Y, PREDICTED, **weighed)
    np.testing.assert_allclose(
        report.to_frame(table="classes")[["precision", "recall", "f1", "support"]].T, expected
    )
    values = pd.concat([report.to_frame(), report.to_frame(table="averages")])["value"]
    for average in "macro", "weighted", "micro":
        expected = metrics.precision_recall_fscore_support(Y, PREDICTED, average=average, **weighed)[:3]
        np.testing.assert_allclose(
            values[[f"{n}_{average}" for n in ("precision", "recall", "f1")]], expected
        )
    assert values["roc_auc"] == pytest.approx(metrics.roc_auc_score(Y, PROBA, multi_class="ovr", **weighed))
    assert values["top_3_accuracy"] == pytest.approx(metrics.top_k_accuracy_score(Y, PROBA, k=3, **weighed))


def test_each_class_has_the_interval_of_its_own_report():
    cat = nbeval.evaluate(Y, PROBA).to_frame(table="classes").loc["cat"]
    wilson = proportion_confint(cat.tp, cat.support, method="wilson")
    assert (cat.recall_low, cat.recall_high) == pytest.approx(wilson)
    report = nbeval.evaluate(Y, PROBA, weights=WEIGHTS)
    cat = report.to_frame(table="classes").loc["cat"]
    assert (cat.f1_low, cat.f1_high) == pytest.approx(report.one_vs_rest("cat")["f1"].interval)
    assert (
        nbeval.evaluate(Y, PROBA, groups=np.arange(300) // 10).to_frame(table="classes").f1_low.isna().all()
    )


def test_confusions_are_ranked_and_add_up_to_the_mistakes():
    worst = nbeval.evaluate(Y, PREDICTED).to_frame(table="confusions")
    assert worst["count"].is_monotonic_decreasing
    assert worst["count"].sum() == (Y != PREDICTED).sum()
    for actual, predicted, count, share in worst.itertuples(index=False):
        assert count == ((actual == Y) & (predicted == PREDICTED)).sum()
        assert share == pytest.approx(count / (actual == Y).sum())


def test_merging_is_relabelling_and_probabilities_add_up():
    merged = nbeval.evaluate(Y, PROBA, data=DATA).merge({"pet": ["dog", "cat"]}, ["ant", "bee"])
    assert merged.classes == ["ant + bee", "pet", "eel", "fox"]
    code = np.array([0, 0, 1, 1, 2, 3])
    y, predicted = code[CODES], code[PROBA.argmax(axis=1)]
    assert merged.matrix.tolist() == metrics.confusion_matrix(y, predicted).tolist()
    assert merged["roc_auc"].value == pytest.approx(
        metrics.roc_auc_score(y, PROBA @ np.eye(4)[code], multi_class="ovr")
    )
    assert set(merged.rows(actual="pet", predicted="fox").index) == set(
        DATA.index[(y == 1) & (predicted == 3)]
    )


@pytest.mark.parametrize("predictions", [PROBA, LOGITS, PREDICTED])
def test_merging_down_to_two_classes_keeps_the_decisions(predictions):
    groups = {"insect": ["ant", "bee"], "other": NAMES[2:]}
    merged = nbeval.evaluate(Y, predictions).merge(groups)
    tn, fp, fn, tp = metrics.confusion_matrix(CODES < 2, PROBA.argmax(axis=1) < 2).ravel()
    assert merged.counts == (tp, fp, fn, tn)
    assert nbeval.evaluate(Y, predictions).merge(groups, positive="other").counts == (tn, fn, fp, tp)
    if predictions is PROBA:
        assert merged["roc_auc"].value == pytest.approx(
            metrics.roc_auc_score(CODES < 2, PROBA[:, :2].sum(axis=1))
        )


def test_merged_counts_have_the_interval_of_the_merged_table():
    merged = nbeval.from_counts([[8, 2, 0, 1], [3, 7, 0, 2], [0, 1, 9, 0], [1, 1, 1, 6]]).merge([0, 1])
    same = nbeval.from_counts([[20, 0, 3], [1, 9, 0], [2, 1, 6]])
    for name in "accuracy", "kappa":
        assert merged[name].interval == pytest.approx(same[name].interval)


@pytest.mark.parametrize(
    ("groups", "cause"),
    [
        (("cat", "dog"), "takes lists of classes"),
        (({"cat": "pet"},), "takes lists of classes"),
        ((["cat", "cow"],), "'cow' is not one of the classes"),
        ((["cat", "dog"], ["dog", "fox"]), "'dog' in more than one"),
        (({"fox": ["cat", "dog"]},), "two classes named 'fox'"),
        ((NAMES,), "would leave one class"),
        ((), "needs the classes"),
    ],
)
def test_merges_that_make_no_sense_are_refused(groups, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        nbeval.evaluate(Y, PROBA).merge(*groups)


def test_merging_in_the_widget_changes_the_view_and_not_the_report():
    report = nbeval.evaluate(Y, PROBA, data=DATA)
    widget = report.widget()
    widget.selection = [2, 3]
    widget.merged = [[2, 3]]
    assert widget.selection is None
    assert widget._view.data["card"].tabs[0].rows[0][0].names == ["ant", "bee", "cat + dog", "eel", "fox"]
    assert report.matrix.shape == (6, 6)
    assert report.merge().matrix.tolist() == report.merge(["cat", "dog"]).matrix.tolist()
    widget.selection = [2, 4]
    assert set(report.selection.index) == set(DATA.index[np.isin(Y, ["cat", "dog"]) & (PREDICTED == "fox")])
    widget.shares = "actual"
    assert eval(report._code()).to_frame().equals(report.merge().confusion("actual").to_frame())


@given(arrays(int, st.integers(2, 9).map(lambda size: (size, size)), elements=st.integers(0, 2)))
def test_any_matrix_can_be_ordered(matrix):
    assert sorted(confused_together(matrix)) == list(range(len(matrix)))


def test_the_order_keeps_every_average_linkage_cluster_together():
    matrix = np.random.default_rng(1).uniform(size=(30, 30)) ** 6
    shares = matrix / matrix.sum(axis=1, keepdims=True)
    _, nodes = hierarchy.to_tree(
        hierarchy.linkage(squareform(2 - (shares + shares.T), checks=False), "average"), True
    )
    place = np.argsort(confused_together(matrix))
    assert all(np.ptp(place[node.pre_order()]) == node.count - 1 for node in nodes)


def test_a_thousand_classes_send_only_their_occupied_cells():
    y = np.arange(20_000) % 1000
    view = nbeval.evaluate(y, np.where(np.arange(20_000) < 3000, (y + 7) % 1000, y))._view()
    assert len(view.data["card"].tabs[0].rows[0][0].amounts) == 2000
    assert len(json.dumps(pack(view))) < 200_000


def test_slow_work_waits_until_it_is_asked_for():
    y = np.arange(1005) % 201
    report = nbeval.evaluate(y, np.random.default_rng(0).random((1005, 201)) + 0.5 * np.eye(201)[y])
    report.widget()
    estimates = report._measures._estimates
    assert "roc_auc" not in estimates
    report._answer("measures", {"merged": [], "effort": Effort.BRIEF})
    assert [name for name in ("roc_auc", "kappa") if "interval" not in vars(estimates[name])] == [
        "roc_auc",
        "kappa",
    ]


def test_rows_reach_neither_the_widget_nor_the_page(tmp_path):
    report = nbeval.evaluate(Y, PROBA, data=DATA)
    widget = report.widget()
    widget.selection = [0, 1]
    assert "secret" not in json.dumps(widget.get_state()) + report.to_html(tmp_path / "a.html").read_text(
        "utf-8"
    )
    assert "secret" in str(report._answer("rows", {"merged": [], "cell": [0, 1], "page": 0}))


def test_a_report_survives_pickling_with_its_state():
    report = nbeval.evaluate(Y, PROBA, data=DATA).confusion(shares="all")
    report.widget().merged = [[0, 1]]
    copy = pickle.loads(pickle.dumps(report))
    assert repr(copy) == repr(report)
    assert copy.to_frame().equals(report.to_frame())


def test_the_figure_shows_counts_or_shares_and_follows_a_swap():
    report, before = (
        nbeval.from_counts([[8, 2, 0], [3, 7, 0], [0, 1, 9]], ["$x_1$", "b", "c"]),
        dict(matplotlib.rcParams),
    )
    assert texts(report.plot("matrix"))[-18:-12] == ["8", "2", "3", "7", "1", "9"]
    swapped = report.confusion(shares="actual", swap=True).plot(ax=Figure().subplots())
    assert texts(swapped)[:2] == ["Predicted", "Precision"]
    assert texts(swapped)[-18:-12] == ["80%", "30%", "20%", "70%", "10%", "90%"]
    assert {"$x_1$", "Weighted"} <= set(texts(report.plot("measures")))
    assert dict(matplotlib.rcParams) == before


@pytest.mark.parametrize(
    "table",
    [
        np.eye(3) * 5,
        [[0, 3, 0], [0, 4, 0], [0, 0, 0]],
        [[1, 0, 0], [0, 0, 0], [0, 0, 0]],
        [[3, 1], [2, 4]],
        np.eye(300),
    ],
)
def test_degenerate_matrices_have_every_form(table, tmp_path):
    report = nbeval.from_counts(table).confusion()
    report.plot().savefig(tmp_path / "a.png", dpi=30)
    assert "Confusion matrix" in report.to_html(tmp_path / "a.html").read_text("utf-8")
    assert report.to_frame().to_numpy().tolist() == np.asarray(table).tolist()


def test_a_large_figure_draws_a_number_in_each_occupied_cell():
    table = np.eye(20) * 50 + np.tri(20)
    (numbers,) = nbeval.from_counts(table).plot("matrix").findobj(PathCollection)
    assert len(numbers.get_offsets()) == np.count_nonzero(table) + 4 * 20


def test_a_class_that_is_never_predicted_is_pointed_out():
    (note,) = nbeval.evaluate(list("aabc"), list("aabb"))._card().notes
    assert "never being predicted: 'c'" in note


def test_unknown_settings_are_refused():
    report = nbeval.evaluate(Y, PREDICTED)
    with pytest.raises(ValueError, match="shares must be one of None, 'actual'"):
        report.confusion(shares="true")
    with pytest.raises(ValueError, match="table='rows' is not one"):
        report.to_frame(table="rows")


@pytest.mark.parametrize("name", ["猫", "其他", "可疑交易", "λόγος"])
def test_a_name_that_fits_is_written_whole(name):
    labels = [name, "cat", "dog"]
    assert texts(nbeval.evaluate(labels, labels).plot("matrix")).count(name) == 2
