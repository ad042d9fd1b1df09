import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats as scipy_stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from nbeval import stats

approx = pytest.approx


@pytest.mark.parametrize(("method", "theirs"), [("wilson", "wilson"), ("clopper_pearson", "beta")])
def test_proportions_match_statsmodels(method, theirs):
    for (hits, total), level in itertools.product(
        [(0, 1), (0, 20), (7, 19), (20, 20), (4321, 9999)], [0.8, 0.99]
    ):
        expected = proportion_confint(hits, total, 1 - level, theirs)
        assert stats.proportion(hits, total, level=level, method=method).interval == approx(
            expected, abs=1e-9
        )


def test_mcnemar_matches_statsmodels_and_its_interval_agrees_with_it():
    for a, b in itertools.product([0, 1, 2, 5, 6, 11, 25, 140], repeat=2):
        table = [[0, a], [b, 0]]
        exact = stats.mcnemar(a, b, total=300)
        assert exact.p_value == approx(mcnemar(table).pvalue)
        low, high = exact.difference.interval
        assert low < (a - b) / 300 < high
        assert (low > 0 or high < 0) == (exact.p_value < 0.05)
        for method in ("chi2", "chi2_corrected") if a + b else ():
            expected = mcnemar(table, exact=False, correction=method != "chi2")
            assert stats.mcnemar(a, b, method=method).p_value == approx(expected.pvalue)


def test_the_interval_of_mcnemar_becomes_walds_on_many_rows():
    reach = 1.959964 * np.sqrt(50_000 - 10_000**2 / 200_000) / 200_000
    assert stats.mcnemar(30_000, 20_000, total=200_000).difference.interval == approx(
        (0.05 - reach, 0.05 + reach), abs=2e-5
    )


def test_delong_matches_its_definition_over_all_pairs():
    random = np.random.default_rng(0)
    y = np.arange(90) % 3 == 0
    a, b = np.round(y + random.normal(size=(2, 90)), 1)
    wins = [(np.sign(s[y, None] - s[~y]) + 1) / 2 for s in (a, b)]
    gaps = wins[0] - wins[1]
    error = np.sqrt(gaps.mean(axis=1).var(ddof=1) / 30 + gaps.mean(axis=0).var(ddof=1) / 60)
    for weights in None, np.full(90, 0.3):
        result = stats.delong(y, a, b, weights=weights)
        assert (result.difference.value, result.statistic) == approx((gaps.mean(), gaps.mean() / error))
        assert result.p_value == approx(2 * scipy_stats.norm.sf(abs(result.statistic)))


def test_the_paired_bootstrap_of_the_auc_agrees_with_delong_on_many_rows():
    random = np.random.default_rng(1)
    y = random.random(20_000) < 0.3
    a, b = y * np.array([[1.03], [1.0]]) + random.normal(size=20_000) + random.normal(size=(2, 20_000)) / 2
    ours, formula = (
        each.difference for each in (stats.paired_bootstrap(y, a, b, "auc"), stats.delong(y, a, b))
    )
    assert ours.interval == approx(formula.interval, abs=0.08 * (formula.high - formula.low))


def test_t_tests_match_scipy():
    a, b = np.random.default_rng(2).normal(0.8, 0.03, (2, 20))
    plain, expected = stats.corrected_t(a, b, test_train_ratio=0), scipy_stats.ttest_rel(a, b)
    assert (plain.p_value, *plain.difference.interval) == approx(
        (expected.pvalue, *expected.confidence_interval())
    )
    corrected = stats.corrected_t(a, b, folds=5)
    assert corrected.statistic == approx(expected.statistic / np.sqrt(1 + 20 / 4))
    chances = stats.bayesian_t(a, b, folds=5, rope=0)
    assert 2 * min(chances.a_better, chances.b_better) == approx(corrected.p_value)


def test_identical_scores_give_p_of_one():
    a = np.linspace(0.7, 0.9, 10)
    results = [test(a, a) for test in (stats.five_by_two_t, stats.five_by_two_f, stats.wilcoxon)]
    results += [stats.corrected_t(a, a, folds=10), stats.friedman(np.c_[a, a, a]), stats.mcnemar(0, 0)]
    assert [each.p_value for each in results] == [1] * 6
    assert stats.bayesian_t(a, a, folds=10).equivalent == 1


@pytest.mark.parametrize("seed", range(4))
def test_rank_tests_match_scipy(seed):
    table = np.random.default_rng(seed).integers(60, 68, (8, 4))
    a, b = table.T[:2]
    for zeros, theirs in ("drop", "wilcox"), ("split", "zsplit"):
        for method, how in ("normal", "asymptotic"), ("exact", scipy_stats.PermutationMethod()):
            ours = stats.wilcoxon(a / 100, b / 100, zeros=zeros, method=method)
            assert (ours.statistic, ours.p_value) == approx(
                tuple(scipy_stats.wilcoxon(a, b, theirs, method=how))
            )
    assert stats.friedman(table).p_value == approx(scipy_stats.friedmanchisquare(*table.T).pvalue)


@pytest.mark.parametrize("models", [2, 5, 50])
def test_nemenyi_matches_the_studentized_range(models):
    result = stats.nemenyi(np.random.default_rng(0).random((12, models)), alpha=0.1)
    unit, law = np.sqrt(models * (models + 1) / 144), scipy_stats.studentized_range(models, np.inf)
    assert law.sf(result.critical_difference / unit) == approx(0.1)
    assert result.p_values[0, 1] == approx(law.sf(abs(result.ranks[0] - result.ranks[1]) / unit))


def test_holm_matches_statsmodels():
    p = np.random.default_rng(0).random(12) ** 3
    assert stats.holm(p) == approx(multipletests(p, method="holm")[1])
    assert stats.holm([0.02, np.nan, 0.5]) == approx([0.04, np.nan, 0.5], nan_ok=True)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: stats.proportion(5, 3), "more than total"),
        (lambda: stats.mcnemar(1.5, 3), "only_a must be a number of rows"),
        (lambda: stats.corrected_t([1, 2], [1, 3]), "folds="),
        (lambda: stats.wilcoxon([1, 2, 3], [1, 3]), "must be paired"),
        (lambda: stats.wilcoxon([1, np.nan], [1, 3]), "missing"),
        (lambda: stats.wilcoxon(pd.Series([1, 2]), pd.Series([1, 3], [1, 0])), "order"),
        (lambda: stats.five_by_two_t([1, 2], [1, 3]), "5 repeats x 2 folds"),
        (lambda: stats.friedman([[1, 2, 3]]), "two or more data sets"),
        (lambda: stats.delong([0, 1] * 3, range(6), range(6), groups=[0, 0, 1, 1, 2, 2]), "not valid"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("file", ["asah.csv", "wdbc_holdout.csv"])
def test_delong_matches_proc(reference, file):
    table, expected = reference(file)
    for pair in expected["paired_delong"]:
        result = stats.delong(
            table[expected["label"]], table[pair["a"]], table[pair["b"]], positive=expected["positive"]
        )
        assert (result.statistic, result.p_value, *result.difference.interval) == approx(
            (pair["z"], pair["p"], *pair["ci95"]), abs=1e-9
        )


def test_tests_on_splits_match_baycomp_and_mlxtend(reference):
    table, expected = reference("wdbc_10x10cv.csv")
    for scores, key in (table, "all_repeats"), (table[:10], "first_repeat_only"):
        for pair in expected[key]:
            a, b = scores[pair["a"]], scores[pair["b"]]
            result, chances = stats.corrected_t(a, b, folds=10), stats.bayesian_t(a, b, folds=10)
            assert (result.p_value, *result.difference.interval) == approx(
                (pair["corrected_p"], *pair["corrected_ci95"])
            )
            assert {
                "rope": 0.01,
                "p_a_better": chances.a_better,
                "p_equivalent": chances.equivalent,
                "p_b_better": chances.b_better,
            } == approx(pair["bayes"])
    table, expected = reference("wdbc_5x2cv.csv")
    for key, test in ("t", stats.five_by_two_t), ("f", stats.five_by_two_f):
        result = test(table.logistic, table.naive_bayes)
        assert (result.statistic, result.p_value) == approx((expected[key], expected[f"{key}_p"]))


def test_rank_tests_match_demsars_example(reference):
    table, expected = reference("demsar_auc.csv")
    assert stats.friedman(table).p_value == approx(expected["friedman_tie_corrected"]["p"])
    assert stats.friedman(table, method="f").p_value == approx(
        expected["friedman_tie_corrected"]["iman_davenport_p"]
    )
    result = stats.nemenyi(table)
    assert result.critical_difference == approx(expected["nemenyi"]["cd_05"])
    assert result.p_values[np.triu_indices(4, 1)] == approx(
        [pair["p"] for pair in expected["nemenyi"]["pairs"]]
    )
    for zeros, key in ("drop", "wilcox"), ("split", "zsplit"):
        for method, p in ("exact", "p_exact_sign_flip"), ("normal", "p_normal"):
            result = stats.wilcoxon(table["C4.5+m"], table["C4.5"], zeros=zeros, method=method)
            assert result.p_value == approx(expected["wilcoxon"][key][p])
