"""What each lab sets out to show must hold for other seeds than the one that the lessons use."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

from nbeval import labs
from tests.labs.opening import opened

pytestmark = pytest.mark.filterwarnings("error::pandas.errors.PerformanceWarning")


@pytest.fixture(params=[{}, {"seed": 1}, {"seed": 2}], ids=["seed0", "seed1", "seed2"])
def table(request):
    """Gives the figures of one tab of a lab. A test that uses it runs with each of several seeds."""
    return lambda name, tab=None: opened(name, **request.param).to_frame(tab)


def test_clusters_miss_the_spirals_and_a_tree_flatters_itself(table):
    errors = table("spirals")
    assert errors.loc[["k-means", "fuzzy c-means"]].min().min() > 0.45
    assert errors.loc[["k-NN", "network"], "test_error"].max() < 0.07
    assert errors.loc["tree", "train_error"] == 0
    assert 0.07 < errors.loc["tree", "test_error"] < 0.25


def test_more_training_rows_help_the_model_and_fewer_test_rows_blur_the_estimate(table):
    last = table("holdout").xs(30, level="split")
    assert (last["train_accuracy"] == 1).all()
    assert last["true_accuracy"].is_monotonic_increasing
    assert last.loc[0.95, "spread"] > 1.5 * last.loc[0.5, "spread"]
    assert last["running_mean"].to_numpy() == pytest.approx(last["true_accuracy"], abs=0.08)


@pytest.mark.parametrize("seed", range(3))
def test_the_matrix_agrees_with_scikit_learn(seed):
    cells = np.random.default_rng(seed).integers(1, 60, 9)
    y, said = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], cells[:4], axis=1)
    lab = labs.matrix(beta=3, **dict(zip(["TP", "FN", "FP", "TN"], cells[:4], strict=True)))
    expected = {
        "accuracy": metrics.accuracy_score(y, said),
        "error_rate": metrics.zero_one_loss(y, said),
        "recall": metrics.recall_score(y, said),
        "specificity": metrics.recall_score(y, said, pos_label=0),
        "precision": metrics.precision_score(y, said),
        "f1": metrics.f1_score(y, said),
        "fbeta": metrics.fbeta_score(y, said, beta=3),
    }
    assert lab.numbers == pytest.approx(expected, abs=1e-4)

    names = [f"{a}_as_{b}" for a in ("cat", "dog", "fox") for b in ("cat", "dog", "fox")]
    found = lab.set(**dict(zip(names, cells, strict=True))).numbers
    y, said = np.repeat(np.divmod(np.arange(9), 3), cells, axis=1)
    for prefix, labels in ("macro_", None), ("", [2]):
        scores = metrics.precision_recall_fscore_support(y, said, labels=labels, average="macro")[:3]
        assert [found[prefix + name] for name in ("precision", "recall", "f1")] == pytest.approx(
            scores, abs=1e-4
        )


def test_precision_follows_prevalence_by_bayes_rule():
    tests = labs.imbalance().to_frame()
    share = tests.loc["90% right"].index.to_numpy()
    expected = 0.9 * share / (0.9 * share + 0.1 * (1 - share))
    assert tests.loc["90% right", "precision"].to_numpy() == pytest.approx(expected, abs=1e-4)
    assert tests.loc[("always healthy", 0.01), ["accuracy", "recall"]].tolist() == [0.99, 0]


def test_stratifying_keeps_the_ill_in_every_test_set(table):
    splits = table("imbalance", "stratifying")
    assert splits["none"].to_numpy() == pytest.approx(
        stats.hypergeom.pmf(0, 300, splits.index, 100), abs=0.04
    )
    assert (splits["stratified"] == splits.index / 3).all()


def test_resampling_before_the_split_leaks(table):
    runs = table("imbalance", "resampling")
    flattery = runs["test_precision"] - runs["fresh_precision"]
    for method in "oversample", "undersample":
        assert flattery[method, "before the split"] > 0.4
        assert abs(flattery[method, "training rows only"]) < 0.06
    assert runs.loc[("oversample", "before the split"), "copied"] > 0.99  # rarely, all copies are held out
    assert runs.loc[("oversample", "training rows only"), "copied"] == 0


@pytest.mark.parametrize("seed", range(5))
def test_the_roc_lab_agrees_with_scikit_learn_even_with_ties(seed):
    y, scores = np.arange(15) % 3 == 0, np.random.default_rng(seed).integers(11, size=15) / 10
    lab = labs.roc(y, scores, threshold=0.4)
    assert lab.numbers["auc"] == pytest.approx(metrics.roc_auc_score(y, scores), abs=1e-4)
    cells = metrics.confusion_matrix(y, scores >= 0.4).ravel().tolist()
    assert [lab.numbers[name] for name in ("TN", "FP", "FN", "TP")] == cells
    points = lab.to_frame("point by point")[["fpr", "recall"]].drop_duplicates().to_numpy().T
    assert points == pytest.approx(
        np.array(metrics.roc_curve(y, scores, drop_intermediate=False)[:2]), abs=1e-4
    )


def test_crossing_curves_share_an_auc_and_swap_places():
    models = labs.roc().to_frame("crossing")
    assert models["auc_a"].to_numpy() == pytest.approx(stats.norm.cdf(1.2 / 2**0.5), abs=0.001)
    assert models["auc_b"].to_numpy() == pytest.approx(models["auc_a"], abs=0.001)
    lead = models["recall_a"] - models["recall_b"]
    assert lead[0.05] > 0.1 > -0.1 > lead[0.5]


def test_stratified_folds_are_even_and_only_632_plus_sees_through_1_nn(table):
    assert table("resampling").loc[(True, 26), ["fewest_positives", "most_positives"]].tolist() == [1, 1]
    noise = table("resampling", ".632+").loc[1, "none"]
    assert noise[["point_632", "point_632_plus", "true_error"]].tolist() == pytest.approx(
        [0.316, 0.5, 0.5], abs=0.04
    )


def test_the_bootstrap_average_matches_a_simulation():
    samples = np.random.default_rng(0).integers(20, size=(4000, 20))
    distinct = np.mean([len(set(each)) for each in samples.tolist()]) / 20
    assert labs.resampling(drawn=20).numbers["average_share"] == pytest.approx(distinct, abs=0.004)


@pytest.mark.parametrize("tab", ["shift", "groups", "time", "poison"])
def test_a_holdout_misleads_only_when_rows_are_not_iid(table, tab):
    found = table("iid", tab)
    flattery = found["shuffled"] - found["in_use"]
    assert abs(flattery.iloc[0]) < 0.06
    assert flattery.iloc[-1] > 0.12
    if "honest" in found:
        assert found["honest"].to_numpy() == pytest.approx(found["in_use"], abs=0.07)


def test_correlated_features_do_not_mislead_a_holdout(table):
    found = table("iid", "features")
    assert found["shuffled"].to_numpy() == pytest.approx(found["in_use"], abs=0.03)


def test_depth_trades_training_error_for_approximation_error(table):
    errors = table("tradeoff")
    assert (errors["E_test"] > errors["E_best"]).all()
    by_depth = errors.loc[400]
    assert by_depth["E_train"].is_monotonic_decreasing
    assert by_depth["E_approx"].is_monotonic_increasing
    assert by_depth["E_test"].min() < by_depth["E_test"].iloc[[0, -1]].min() - 0.02
    assert errors.xs(4, level="depth")["E_approx"].is_monotonic_decreasing


def test_bias_variance_and_noise_add_up_to_the_measured_error(table):
    parts = table("bias_variance")
    assert parts[["bias2", "variance", "noise"]].sum(axis=1).to_numpy() == pytest.approx(
        parts["error"], abs=0.002
    )
    stump, deep = parts.loc[100, "low", 1], parts.loc[100, "low", 10]
    assert stump["bias2"] > 10 * deep["bias2"]
    assert deep["variance"] > 2 * stump["variance"]
    assert deep["E_approx"] > 1.5 * deep["variance"]


def test_optimism_grows_with_models_tried_and_shrinks_with_validation_rows(table):
    found = table("optimization_bias")
    for skill in "all equal", "different":
        optimism = found.loc[skill, "optimism"]
        assert optimism[100].is_monotonic_increasing
        assert optimism.xs(100, level="models").is_monotonic_decreasing
    best_of_100 = (1 - stats.binom.cdf(np.arange(100), 100, 0.7) ** 100).sum() / 100
    assert found.loc[("all equal", 100, 100), "validation"] == pytest.approx(best_of_100, abs=0.004)


def test_the_simplest_costs_little_and_nested_cv_finds_no_skill_in_noise(table):
    picks = table("optimization_bias", "simplest").mean()
    assert picks["simplest_depth"] < picks["best_depth"]
    assert picks["simplest_truth"] == pytest.approx(picks["best_truth"], abs=0.015)
    noise = table("optimization_bias", "nested")
    assert noise.loc[300, "best_cv"] > 0.68
    assert noise["nested_cv"].to_numpy() == pytest.approx(0.5, abs=0.035)


@pytest.mark.parametrize("tab", ["edit", "hypothesis", "collect", "measure", "tweak"])
def test_every_cheat_lifts_the_claim_and_nothing_on_fresh_data(table, tab):
    found = table("golden_rule", tab).xs(True, level="fresh")
    assert found["claimed"].is_monotonic_increasing
    assert found["claimed"].iloc[0] == pytest.approx(found["on_fresh_data"].iloc[0], abs=0.02)
    assert found["claimed"].iloc[-1] > found["on_fresh_data"].max() + 0.05
    assert found["on_fresh_data"].iloc[-1] < found["on_fresh_data"].iloc[0] + 0.015


def test_ten_looks_turn_5_percent_into_19(table):
    assert table("golden_rule", "collect").loc[10, True].tolist() == pytest.approx([0.193, 0.05], abs=0.005)


def test_wilson_keeps_its_promise_better_than_wald(table):
    found = table("intervals")
    hits = np.arange(21)
    for method, name in ("Wilson", "wilson"), ("Wald", "normal"):
        low, high = proportion_confint(hits, 20, method=name)
        exact = stats.binom.pmf(hits, 20, 0.95) @ ((low <= 0.95) & (high >= 0.95))
        assert found.loc[(method, 0.95, 20), "coverage"] == pytest.approx(exact, abs=1e-4)
    assert found.loc["Wilson", "held"].mean() == pytest.approx(95, abs=1.5)
    assert found.loc["Wald", "held"].mean() < 85


@pytest.mark.parametrize("tab", ["McNemar", "DeLong"])
def test_paired_tests_rarely_raise_false_alarms_and_need_rows_to_find_a_lead(table, tab):
    rates = table("significance", tab)["significant"]
    assert rates[0].mean() < 0.07
    assert rates[0.05, 100] < 0.4 < 0.9 < rates[0.05, 1000]


def test_repeats_fool_the_naive_t_test_but_not_the_corrected_one(table):
    alarms = table("significance", "corrected t")
    assert alarms.loc[10, "naive"] > 0.45
    assert alarms["corrected"].max() < 0.08


def test_a_vote_needs_members_that_are_good_and_diverse(table):
    votes = table("voting")["vote_accuracy"]
    assert votes[0.7, 0, 25] == pytest.approx(stats.binom.sf(12, 25, 0.7), abs=1e-4)
    assert votes[0.7, 0.9, 25] == pytest.approx(0.7, abs=0.001)
    assert votes[0.45, 0].is_monotonic_decreasing
    for tab in "bagging", "partitions":
        last = table("voting", tab).iloc[-1]
        assert last["vote_error"] < last["member_error"] - 0.03
    errors = table("voting", "mixed")["error"]
    assert errors["the vote"] < errors.drop("the vote").mean()


def test_weak_perceptrons_boost_to_a_strong_vote(table):
    rounds = table("boosting")
    error = rounds["weighted_error"]
    assert error.between(0.15, 0.5).all()
    assert (rounds["train_error"] <= np.cumprod(2 * np.sqrt(error * (1 - error)))).all()  # AdaBoost's bound
    assert rounds["test_error"].iloc[-1] < rounds["test_error"].iloc[0] / 2


def test_learners_tie_over_all_labelings_and_each_wins_somewhere(table):
    means = table("no_free_lunch")["mean_error"]
    assert means.xs(64, level="world").tolist() == [0.5] * 3
    assert means.xs(10, level="world").idxmin() == "nearest"
    assert table("no_free_lunch", "rankings").idxmin(axis=1).tolist() == ["perceptron", "tree", "1-NN"]
