import json
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import stats as scipy_stats
from sklearn import metrics as sk
from statsmodels.stats.multitest import multipletests

import nbeval
from nbeval import compare, evaluate, stats
from nbeval.figures.style import families
from nbeval.views.wire import pack

approx = pytest.approx
random = np.random.default_rng(0)
Y = (random.random(600) < 0.35).astype(int)
SCORES = {
    name: 1 / (1 + np.exp(-(skill * (Y - 0.5) + random.normal(size=600))))
    for name, skill in {"fair": 1.2, "good": 2.4, "twin": 2.3, "poor": 0.4}.items()
}


def reports(*names, **keywords):
    return {name: evaluate(Y, SCORES[name], **keywords) for name in names}


def test_the_auc_gets_delong_and_the_difference_is_first_minus_second():
    found, expected = compare(reports("fair", "good")), stats.delong(Y, SCORES["fair"], SCORES["good"])
    assert (found.test, found.winner, found.p_value) == ("paired DeLong", "good", approx(expected.p_value))
    assert found.difference.value == approx(
        sk.roc_auc_score(Y, SCORES["fair"]) - sk.roc_auc_score(Y, SCORES["good"])
    )
    assert found.verdict.startswith(f"good is better than fair on ROC AUC, by {-found.difference.value:.3f}")
    turned = found.between("good", "fair")
    assert (turned.statistic, turned.difference.low) == approx(
        (-expected.statistic, -expected.difference.high)
    )


@pytest.mark.parametrize(("metric", "sign"), [("accuracy", 1), ("error_rate", -1)])
def test_accuracy_gets_the_exact_mcnemar_test(metric, sign):
    a, b = ((SCORES[name] >= 0.5) == Y for name in ("good", "fair"))
    found = compare(reports("good", "fair"), metric=metric)
    assert (found.test, found.winner) == ("exact McNemar", "good")
    assert found.p_value == approx(scipy_stats.binomtest((a & ~b).sum(), (a != b).sum()).pvalue)
    assert found.difference.value == approx(sign * (a.mean() - b.mean()))


@pytest.mark.parametrize(
    "metric", ["f1", "mcc", "average_precision", "brier", "log_loss", lambda tp, fp: tp - fp]
)
def test_other_measures_get_the_paired_bootstrap(metric):
    both = reports("good", "fair")
    found = compare(both, metric=metric)
    assert (found.test, found.winner) == ("paired bootstrap", "good")
    assert found.difference.value == approx(both["good"][metric].value - both["fair"][metric].value)


def test_the_bootstrap_of_a_mean_agrees_with_the_paired_t_test():
    found = compare(reports("good", "twin"), metric="brier")
    expected = scipy_stats.ttest_rel(
        (Y - SCORES["good"]) ** 2, (Y - SCORES["twin"]) ** 2
    ).confidence_interval()
    assert found.difference.interval == approx(tuple(expected), abs=0.12 * (expected.high - expected.low))
    assert found.winner is None
    assert "cannot tell good and twin apart" in found.verdict


@pytest.mark.parametrize("metric", ["accuracy", "roc_auc", "f1", "log_loss"])
def test_models_that_never_disagree_give_p_of_one(metric):
    found = compare(*reports("good").values(), evaluate(Y, SCORES["good"]), metric)
    assert (found.p_value, found.winner, found.difference.value) == (1, None, 0)
    assert found.difference.low < 0 < found.difference.high


def test_many_models_are_adjusted_by_holm():
    found = compare(reports(*SCORES))
    pairs = found.pairs()
    raw = [stats.delong(Y, SCORES[a], SCORES[b]).p_value for a, b in zip(pairs.a, pairs.b, strict=True)]
    assert pairs.p_value.tolist() == approx(multipletests(raw, method="holm")[1])
    assert (found.winner, set(found.pair)) == (None, {"good", "twin"})
    assert found.to_frame().index.tolist()[2:] == ["fair", "poor"]
    assert compare(reports("poor", "fair", "good")).winner == "good"


def test_a_clear_winner_among_fifty_is_found_by_the_bootstrap():
    noise = np.random.default_rng(1).normal(size=(49, 600))
    many = {f"m{i}": evaluate(Y, Y - 0.5 + each) for i, each in enumerate(noise)} | reports("good")
    found = compare(many, metric="f1")
    assert found.winner == "good"
    assert len(json.dumps(pack(found._view()))) < 350_000
    with pytest.raises(ValueError, match="2 to 50 models"):
        compare(many | reports("fair"))


def test_groups_and_weights_are_respected():
    def copied(**more):
        return compare({n: evaluate(Y.repeat(8), SCORES[n].repeat(8), **more) for n in ("good", "twin")})

    once, grouped = compare(reports("good", "twin")), copied(groups=np.arange(600).repeat(8))
    assert grouped.test == "paired bootstrap of groups"
    assert grouped.difference.interval == approx(once.difference.interval, abs=0.008)
    assert np.ptp(copied().difference.interval) < np.ptp(once.difference.interval) / 2
    weights = np.random.default_rng(2).exponential(size=600)
    for metric in "roc_auc", "accuracy":
        a, b = (compare(reports("good", "twin", weights=weights * k), metric=metric) for k in (1, 1000))
        assert (a.p_value, *a.difference.interval) == approx((b.p_value, *b.difference.interval))
        assert a.difference.value == approx(a["good"].value - a["twin"].value)


def test_five_positives_raise_no_more_false_alarms_than_promised():
    random, y = np.random.default_rng(3), np.arange(200) < 5
    alarms = []
    for a, b in random.normal(size=(600, 2, 200)) + 0.5 * y:
        both = {"a": evaluate(y, a), "b": evaluate(y, b)}
        alarms.append([compare(both, test=test).winner is not None for test in (None, "delong")])
    default, textbook = np.mean(alarms, axis=0)
    assert default <= 0.07 < textbook


def test_one_positive_allows_no_test():
    found = compare({name: evaluate(np.arange(600) < 1, SCORES[name]) for name in ("good", "poor")})
    assert found.winner is None
    assert "a class has only one row" in found.verdict
    found.plot()


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (lambda: evaluate(Y[:-1], SCORES["fair"][:-1]), "different rows"),
        (lambda: evaluate(Y[::-1], SCORES["fair"][::-1]), "true labels differ"),
        (lambda: evaluate(Y, np.r_[np.nan, SCORES["fair"][1:]], missing="drop"), "dropped"),
        (lambda: evaluate(Y, SCORES["fair"], weights=Y + 1), "weights differ"),
        (lambda: evaluate(Y, SCORES["fair"], groups=np.arange(600) // 3), "groups differ"),
        (lambda: evaluate(Y, 1 - SCORES["fair"], positive=0), "positive class"),
        (lambda: evaluate(Y, SCORES["fair"], data=pd.DataFrame({"x": Y}, np.arange(600) + 9000)), "indexes"),
        (lambda: nbeval.from_counts([[300, 90], [10, 200]]), "made from counts"),
    ],
)
def test_what_is_not_paired_is_refused(other, cause):
    first = evaluate(Y, SCORES["good"], data=pd.DataFrame({"x": Y}, np.arange(600) + 1000))
    with pytest.raises(ValueError, match=cause):
        compare({"a": first, "b": other()}, metric="accuracy")


def test_other_mistakes_are_refused():
    mixed = reports("good") | {"labels": evaluate(Y, Y)}
    assert compare(mixed).test == "exact McNemar"
    with pytest.raises(ValueError, match="roc_auc is undefined for 'labels'"):
        compare(mixed, metric="auc")
    with pytest.raises(TypeError, match="all Reports"):
        compare(SCORES)
    with pytest.raises(ValueError, match="not valid"):
        compare(reports("good", "fair"), metric="f1", test="delong")


def test_the_order_of_the_classes_changes_nothing():
    y = np.array(list("abc") * 40)
    a, b = np.where(np.arange(120) < 10, "a", y), np.where(np.arange(120) > 70, "b", y)
    plain = compare(evaluate(y, a), evaluate(y, b))
    turned = compare(evaluate(y, a), evaluate(y, b, classes=list("cab")))
    assert turned.verdict == plain.verdict
    assert (
        turned.rows(right="model 1", wrong="model 2").tolist() == np.flatnonzero((a == y) & (b != y)).tolist()
    )


def test_the_rows_behind_a_cell_reach_python_and_no_file(tmp_path):
    data = pd.DataFrame({"text": [f"secret {i}" for i in range(600)]}, np.arange(600) + 50)
    found = compare(reports("good", "fair", data=data))
    expected = data[((SCORES["good"] >= 0.5) != Y) & ((SCORES["fair"] >= 0.5) == Y)]
    found._update(tab="rows", selection="second")
    assert found.selection.equals(expected)
    assert eval(found._code(), {"comparison": found}).equals(expected)
    page = found._answer("rows", {"pair": 0, "cell": "second", "page": 1})
    assert [field.name for field in page.fields] == ["Row", "Actual", "good", "fair", "text"]
    assert (page.total, page.fields[-1].texts) == (len(expected), expected.text[10:20].tolist())
    assert "secret" not in found.to_html(tmp_path / "page.html").read_text()


def test_handles_move_from_python_and_leave_the_verdict():
    found = compare(reports("good", "fair"), metric="f1")
    verdict, widget = found.verdict, found.widget()
    found.thresholds = {"fair": 0.123}
    assert widget.thresholds == {"good": 0.5, "fair": 0.123}
    assert found._card().values["tp1"] == ((SCORES["fair"] >= 0.123) & (Y == 1)).sum()
    assert pickle.loads(pickle.dumps(found)).verdict == verdict


@pytest.mark.parametrize("side", [0, 1])
def test_crossing_curves_are_named(side):
    random, y = np.random.default_rng(0), np.arange(20_000) % 2
    wide, narrow = (np.where(y, spread, 1) * (random.normal(size=20_000) + y) for spread in (2, 0.6))
    found = compare(
        {"wide": evaluate(y, wide).one_vs_rest(side), "narrow": evaluate(y, narrow).one_vs_rest(side)}
    )
    sentence = nbeval.views.text.plain(found._card().tabs[1].sentence)
    first, rate = ("wide", 0.5) if side else ("narrow", scipy_stats.norm.cdf(-1))
    assert sentence.startswith(f"The curves cross: {first} is highest")
    assert float(sentence.split("rate of ")[1].split(",")[0]) == approx(rate, abs=0.04)


def test_a_reports_notes_carry_over():
    noted = nbeval.Report(evaluate(Y, SCORES["good"])._rows, None, ["Seven models were tried on these rows."])
    found = compare({"a": noted, **reports("fair")})
    assert found.notes == ["a: Seven models were tried on these rows."]
    assert found.notes[0] in repr(found)


@pytest.mark.parametrize("file", ["asah.csv", "wdbc_holdout.csv"])
def test_the_default_equals_proc(reference, file):
    table, expected = reference(file)
    for pair in expected["paired_delong"]:
        found = compare(
            {
                key: evaluate(table[expected["label"]], table[pair[key]], positive=expected["positive"])
                for key in "ab"
            }
        )
        assert (found.p_value, *found.difference.interval) == approx((pair["p"], *pair["ci95"]), abs=1e-9)


@pytest.mark.parametrize("seed", range(40))
def test_any_comparison_has_a_view_and_a_verdict_that_fits_its_numbers(seed):
    random = np.random.default_rng(seed)
    size, count = random.choice([4, 12, 60, 900]), random.choice([2, 2, 3, 9])
    y = random.permutation(np.arange(size) < max(2, size * random.choice([0.05, 0.5])))
    keywords = [{}, {"weights": random.exponential(size=size)}, {"groups": np.arange(size) // 2}][seed % 3]
    models = {}
    for index in range(count):
        scores = (
            y * random.uniform(0, 3) + random.normal(size=size) * np.where(y, random.uniform(0.3, 3), 1)
        ).round(random.choice([0, 9]))
        models[index] = evaluate(
            y,
            scores > 0 if index and seed % 4 == 3 else scores * (index != 2),
            kind="labels" if index and seed % 4 == 3 else "scores",
            positive=True,
            **keywords,
        )
    found = compare(models, metric="f1" if seed % 2 else None)
    json.dumps(pack(found._view()), allow_nan=False)
    assert (found.winner is None) == ("cannot tell" in found.verdict) == (not found.p_value < 0.05)
    if count == 2 and not 0.04 < found.p_value < 0.06:
        assert (found.difference.low > 0 or found.difference.high < 0) == (found.winner is not None)


def test_dropped_rows_are_noted():
    truth = [None, *Y[1:].tolist()]
    found = compare({name: evaluate(truth, SCORES[name], missing="drop") for name in ("fair", "good")})
    assert "1 row with a missing value was dropped." in found.notes


@pytest.mark.skipif(families("a") == ("DejaVu Sans",), reason="needs a font as narrow as Arial")
@pytest.mark.parametrize("name", ["a model with a long name", "经过二线人工复核后确认的模型"])
def test_long_names_leave_the_handles_table_its_labels(name):
    y = np.arange(40) % 2
    scores = np.random.default_rng(0).random((3, 40))
    reports = {f"{name} {index}": nbeval.evaluate(y, each) for index, each in enumerate(scores)}
    figure = nbeval.compare(reports, metric="roc_auc").plot("curves")
    written = {text.get_text() for ax in figure.axes for text in ax.texts}
    assert {"False positive rate", "False positives", "False negatives"} <= written
