"""A report's intervals against statsmodels, SciPy, the definitions, and published tools' values."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

import nbeval


def close(expected):
    return pytest.approx(expected, abs=1e-9)


def report_of(tp, fp, fn, tn, **keywords):
    cells = [tp, fp, fn, tn]
    return nbeval.evaluate(np.repeat([1, 0, 1, 0], cells), np.repeat([1, 1, 0, 0], cells), **keywords)


@pytest.mark.parametrize("counts", [(1, 0, 0, 1), (0, 3, 20, 1), (15, 133, 2, 9000), (81, 7, 182, 40)])
@pytest.mark.parametrize("level", [0.8, 0.95, 0.99])
def test_proportions(counts, level):
    tp, fp, fn, tn = counts
    report = report_of(*counts)
    parts = {
        "recall": (tp, fn), "fnr": (fn, tp), "specificity": (tn, fp), "fpr": (fp, tn), "precision": (tp, fp),
        "npv": (tn, fn), "accuracy": (tp + tn, fp + fn), "error_rate": (fp + fn, tp + tn),
    }  # fmt: skip
    for name, (hits, misses) in parts.items():
        wilson = proportion_confint(hits, hits + misses, 1 - level, "wilson")
        assert report.metric(name, level=level).interval == close(wilson)
        exact = stats.binomtest(hits, hits + misses).proportion_ci(level)
        assert report.metric(name, level=level, method="clopper_pearson").interval == close(tuple(exact))
    jaccard = np.array(proportion_confint(tp, tp + fp + fn, 1 - level, "wilson"))
    assert report.metric("f1", level=level).interval == close(2 * jaccard / (1 + jaccard))


def test_accuracy_of_many_classes():
    report = nbeval.evaluate(list("aabbccc"), list("abbbcca"))
    assert report["accuracy"].interval == close(proportion_confint(5, 7, method="wilson"))


def test_uneven_weights_widen_an_interval_as_kish_says():
    weights = np.tile([1, 9], 20)
    size = weights.sum() ** 2 / (weights**2).sum()
    expected = proportion_confint(0.75 * size, size, method="wilson")
    assert report_of(30, 0, 10, 0, weights=weights)["recall"].interval == close(expected)


@pytest.mark.parametrize("digits", [0, 1, 9])
def test_delong_from_its_definition(digits):
    rng = np.random.default_rng(digits)
    truth = rng.random(120) < 0.3
    scores = (truth + rng.normal(size=120)).round(digits)
    wins = (np.sign(scores[truth, None] - scores[~truth]) + 1) / 2
    error = np.hypot(stats.sem(wins.mean(axis=0)), stats.sem(wins.mean(axis=1)))
    report = nbeval.evaluate(truth, scores, kind="scores")
    assert report.metric("auc", method="delong").interval == close(
        stats.norm.interval(0.95, wins.mean(), error)
    )


def test_the_bootstrap_is_close_to_scipys():
    rng = np.random.default_rng(0)
    scores = rng.random(2000)
    truth = rng.random(2000) < scores
    expected = stats.bootstrap(
        [(scores - truth) ** 2], np.mean, n_resamples=2000, method="percentile", random_state=0
    )
    low, high = expected.confidence_interval
    assert nbeval.evaluate(truth, scores)["brier"].interval == pytest.approx(
        (low, high), abs=(high - low) / 10
    )


def test_copies_of_a_row_in_one_group_add_no_certainty():
    rng = np.random.default_rng(0)
    truth, predicted = rng.integers(2, size=(2, 200))
    copied = nbeval.evaluate(truth.repeat(9), predicted.repeat(9), groups=np.arange(200).repeat(9))
    expected = nbeval.evaluate(truth, predicted)["accuracy"].interval
    assert copied["accuracy"].interval == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("file", ["asah.csv", "fawcett.csv", "wdbc_holdout.csv"])
def test_reference_values(reference, file):
    table, expected = reference(file)
    for column, values in expected["scores"].items():
        report = nbeval.evaluate(table[expected["label"]], table[column], positive=expected["positive"])
        for name in {"auc", "average_precision", "brier", "log_loss"} & set(values):
            assert report[name].value == close(values[name])
        assert report["auc"].interval == close(values["envelope_ci95"])
        assert report.metric("auc", method="delong").interval == close(values["delong_ci95_wald"])
        for cut in [values["at"]] if "at" in values else expected.get("at", []):
            at = report.at(cut.pop("threshold"))
            assert at.counts == tuple(cut.pop(cell) for cell in ("tp", "fp", "fn", "tn"))
            for name, limits in (cut.pop("wilson95") | {"f1": cut.pop("f1_ci95_wilson_jaccard")}).items():
                assert at[name].interval == close(limits)
            for name, value in cut.items():
                assert at[name.replace("f0_5", "f0.5")].value == close(value)


def test_reference_proportions(reference):
    for case in reference("proportions.csv")[1]:
        report = report_of(case["k"], 0, case["n"] - case["k"], 0)
        for method in "wilson", "clopper_pearson":
            assert report.metric("recall", level=case["level"], method=method).interval == close(case[method])
