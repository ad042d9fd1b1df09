import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

import nbeval
from nbeval.core.decisions import choice, search
from nbeval.core.decisions.goals import read_goal
from tests.samples import scored, tally

SMALL = [0, 1, 0, 1, 1], [0.1, 0.4, 0.5, 0.8, 0.9]


def every_report(report, scores):
    return [report.at(threshold) for threshold in [*np.unique(scores), 2]]


@given(st.integers(0, 999), st.sampled_from([None, 1]), st.booleans(), st.booleans(), st.data())
def test_the_optimum_is_the_best_of_every_threshold(seed, digits, weighted, flipped, data):
    y, scores = scored(30, 0.4, seed, digits)
    y[:2] = 0, 1
    report = nbeval.evaluate(
        y, scores, weights=np.random.default_rng(seed).random(30) if weighted else None, kind="scores"
    )
    report.positive = int(not flipped)
    name = data.draw(
        st.sampled_from(["f1", "youden", "accuracy", "mcc", "precision", "npv", "f2", "f1_macro", "recall"])
    )
    floor, bound = data.draw(st.sampled_from([("recall", 0), ("recall", 0.6), ("specificity", 0.7)]))
    allowed = [
        each[name].value for each in every_report(report, scores) if each[floor].value >= bound - 1e-12
    ]
    if np.isnan(allowed).all():
        return
    chosen = report.choose_threshold(maximize=name, subject_to={floor: bound})
    assert float(chosen.apparent) == pytest.approx(np.nanmax(allowed), abs=1e-9)
    assert report.at(chosen.threshold)[name].value == pytest.approx(np.nanmax(allowed), abs=1e-9)


@given(
    st.integers(0, 999), st.lists(st.integers(-3, 20), min_size=4, max_size=4), st.sampled_from([None, 0.03])
)
def test_the_lowest_cost_is_the_least_of_every_threshold(seed, prices, prevalence):
    y, scores = scored(40, 0.4, seed, 2)
    y[:2] = 0, 1
    share = prevalence or y.mean()
    weights = np.where(y, share / y.sum(), (1 - share) / (1 - y).sum())
    least = min(np.dot(prices, tally(y, scores >= cut, weights)) for cut in [*scores, 2])
    costs = dict(zip(["tp", "fp", "fn", "tn"], prices, strict=True))
    chosen = nbeval.evaluate(y, scores).choose_threshold(costs=costs, prevalence=prevalence)
    assert float(chosen.apparent) == pytest.approx(least)
    assert np.dot(prices, tally(y, scores >= chosen.threshold, weights)) == pytest.approx(least)


def test_youden_agrees_with_published_values(reference):
    table, expected = reference("asah.csv")
    for column, values in expected["scores"].items():
        report = nbeval.evaluate(table.outcome, table[column], positive="Poor")
        assert report.choose_threshold("youden").threshold == values["youden_best"][0]["threshold"]


def test_a_floor_gives_the_most_recall_and_leaves_the_report_alone():
    report = nbeval.evaluate(*SMALL)
    chosen = report.choose_threshold(subject_to={"precision": 0.8})
    assert (chosen.threshold, chosen.apparent["recall"].value, report.threshold) == (0.8, 2 / 3, 0.5)
    assert chosen.report.counts == (2, 0, 1, 2)


def test_a_cap_on_the_share_flagged_never_splits_a_tie():
    y, scores = scored(1000, digits=1)
    chosen = nbeval.evaluate(y, scores).choose_threshold(subject_to={"flagged": 0.1})
    assert (scores >= chosen.threshold).mean() <= 0.1 < (scores >= chosen.threshold - 0.11).mean()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"subject_to": {"precision": 0.9}}, "precision ≥ 0.9.* best .* 0.500"),
        ({"subject_to": {"recall": 1, "specificity": 1}}, "all of subject_to"),
        ({}, "Say what the threshold is for"),
        ({"maximize": "fpr"}, "minimize='fpr'"),
        ({"maximize": "roc_auc"}, "same at every threshold"),
        ({"maximize": "f1", "costs": {"fp": 1}}, "only one"),
        ({"costs": {"miss": 1}}, "'miss'"),
        ({"costs": {"fp": 1}, "prevalence": 2}, "prevalence"),
        ({"maximize": "f1", "confidence": 0.9}, "there are none"),
        ({"subject_to": {"mcc": 0}, "confidence": 0.9}, "mcc isn't one"),
    ],
)
def test_refusals_name_the_cause(keywords, message):
    with pytest.raises((ValueError, TypeError), match=message):
        nbeval.evaluate([1, 0], [0.2, 0.7]).choose_threshold(**keywords)


def test_labels_have_no_threshold_to_choose():
    with pytest.raises(ValueError, match="labels"):
        nbeval.evaluate([0, 1], [0, 1]).choose_threshold("f1")


@pytest.mark.parametrize(
    "own",
    [
        metrics.f1_score,
        lambda c: 2 * c.tp / (2 * c.tp + c.fp + c.fn),
        lambda tp, fp, fn: tp / max(1, tp + fp + fn),
    ],
)
def test_a_users_measure_chooses_as_its_name_does(own):
    report = nbeval.evaluate(*scored(80))
    assert report.choose_threshold(own).threshold == report.choose_threshold("f1").threshold


@pytest.mark.parametrize("extra", ["none", "weights", "groups"])
def test_cross_fitting_equals_choosing_on_the_other_folds(extra):
    y, scores = scored(300, digits=2)
    random = np.random.default_rng(0)
    given = {
        "none": {},
        "weights": {"weights": random.random(300)},
        "groups": {"groups": np.arange(300) // 6},
    }
    rows = nbeval.evaluate(y, scores, **given[extra])._rows
    sweep, folds = rows.sweep, choice._deal(rows)
    flagged = np.empty(300, dtype=bool)
    for fold in range(10):
        rest = folds != fold
        weights = None if sweep.weights is None else sweep.weights[rest]
        cut = (
            nbeval.evaluate(sweep.hits[rest], sweep.scores[rest], weights=weights)
            .choose_threshold("f1")
            .threshold
        )
        flagged[~rest] = sweep.scores[~rest] >= cut
    assert choice.cross_fit(rows, read_goal(rows, "f1")).counts == pytest.approx(
        tally(sweep.hits, flagged, sweep.weights)
    )
    if extra == "groups":
        assert len(set(zip(rows.groups[sweep.order], folds, strict=True))) == 50


def test_cross_fitting_removes_most_of_the_optimism():
    world = nbeval.evaluate(*scored(100_000, seed=999))
    errors = []
    for seed in range(150):
        chosen = nbeval.evaluate(*scored(100, seed=seed)).choose_threshold("f1")
        errors.append(
            np.array([float(chosen.apparent), float(chosen.corrected)])
            - world.at(chosen.threshold)["f1"].value
        )
    apparent, corrected = np.mean(errors, axis=0)
    assert apparent > 0.04
    assert abs(corrected) < 0.025


@pytest.mark.parametrize("confidence", [None, 0.9])
def test_the_chance_that_a_floor_holds_matches_how_often_it_does(confidence):
    world = nbeval.evaluate(*scored(200_000, seed=999))
    said, held = [], []
    for seed in range(100):
        report = nbeval.evaluate(*scored(1500, seed=seed))
        chosen = report.choose_threshold(subject_to={"precision": 0.7}, confidence=confidence)
        said.append(chosen.holds["precision"])
        held.append(world.at(chosen.threshold)["precision"].value >= 0.7)
    assert np.mean(said) == pytest.approx(np.mean(held), abs=0.12)
    assert np.mean(held) > 0.82 if confidence else np.mean(held) < 0.62


def fitted(model, dtype=float):
    random = np.random.default_rng(0)
    X = random.normal(size=(400, 3)).astype(dtype)
    y = np.where(X[:, 0] + random.normal(size=400) > 0.7, "fraud", "ok")
    return model.fit(X[:200], y[:200]), X[200:], y[200:]


@pytest.mark.parametrize("switched", [False, True])
@pytest.mark.parametrize("positive", ["fraud", "ok"])
@pytest.mark.parametrize(
    ("model", "dtype"),
    [
        (KNeighborsClassifier(4), float),
        (LinearSVC(), float),
        (make_pipeline(StandardScaler(), LogisticRegression()), np.float32),
    ],
)
def test_the_applied_model_decides_as_the_report_does(model, dtype, positive, switched):
    model, X, y = fitted(model, dtype)
    report = nbeval.evaluate_model(model, X, y, positive=positive)
    if switched:
        report.positive = "ok" if positive == "fraud" else "fraud"
    chosen = report.choose_threshold(costs={"fp": 1, "fn": 3})
    decided = pickle.loads(pickle.dumps(chosen.apply(model))).predict(X)
    assert tally(y == report.positive, decided == report.positive) == chosen.report.counts


@pytest.mark.slow
def test_the_applied_model_loads_without_nbeval():
    model, X, y = fitted(LogisticRegression())
    deployed = nbeval.evaluate_model(model, X, y).choose_threshold("f1").apply(model)
    script = (
        "import sys, pickle; sys.modules['nbeval'] = None; "
        "model, X = pickle.load(sys.stdin.buffer); print(*model.predict(X))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps((deployed, X)), capture_output=True, check=True
    )
    assert done.stdout.decode().split() == deployed.predict(X).tolist()


def test_a_model_with_other_classes_is_refused():
    model, _, _ = fitted(LogisticRegression())
    with pytest.raises(ValueError, match="'fraud' and 'ok'"):
        nbeval.evaluate(*SMALL).choose_threshold("f1").apply(model)


@pytest.mark.parametrize("rescale", [lambda p: 100 * p, np.log])
def test_a_threshold_on_rescaled_scores_is_not_deployed(rescale):
    X, y = np.arange(5.0)[:, None], SMALL[0]
    model = LogisticRegression().fit(X, y)
    chosen = nbeval.evaluate(y, rescale(model.predict_proba(X)[:, 1])).choose_threshold("f1")
    with pytest.raises(ValueError, match="evaluate_model"):
        chosen.apply(model)


@pytest.mark.parametrize("limits", [("precision", 0.8), {"precision": ">= 0.8"}, "precision >= 0.8"])
def test_limits_in_another_form_are_refused_with_the_right_one(limits):
    with pytest.raises(TypeError, match="subject_to must be"):
        nbeval.evaluate(*SMALL).choose_threshold("recall", subject_to=limits)


@pytest.mark.parametrize("extra", ["none", "weights", "groups", "flipped", "infinite"])
@pytest.mark.parametrize(
    "goal",
    [
        {"maximize": "f1"},
        {"maximize": "mcc"},
        {"maximize": "precision"},
        {"maximize": "kappa", "subject_to": {"npv": 0.8}},
        {"maximize": lambda c: c.tp - c.fp**2 / 100},
        {"costs": {"fp": 1, "fn": 20}, "prevalence": 0.1},
        {"subject_to": {"flagged": 0.05}},
        {"subject_to": {"precision": 0.7}, "confidence": 0.9},
        {"subject_to": {"precision": 0.95, "recall": 0.95}},
        {"subject_to": {"recall": 0.5, "f1": 0.99}},
    ],
)
def test_searching_in_pieces_finds_what_trying_every_cut_does(goal, extra, monkeypatch):
    y, scores = scored(1500, digits=3)
    given = {
        "weights": {"weights": np.random.default_rng(0).random(1500)},
        "groups": {"groups": np.arange(1500) // 6},
    }
    scores = np.where(scores > 0.9, np.inf, scores) if extra == "infinite" else scores
    report = nbeval.evaluate(y, scores, **given.get(extra, {}))
    report.positive = report.classes[extra != "flipped"]

    def outcome():
        try:
            chosen = report.choose_threshold(**goal)
        except ValueError as error:
            return str(error)
        return chosen.threshold, chosen._tuning.cross_fitted.labels.tolist()

    whole = outcome()
    monkeypatch.setattr(search, "_PIECE", 64)
    monkeypatch.setattr(search, "_BLOCKS", 60)
    assert len(report._rows.sweep.turns()) > 3 * 64
    assert outcome() == whole
