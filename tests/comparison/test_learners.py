import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from scipy import stats as scipy_stats
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier

import nbeval
from nbeval import compare, cross_validate, stats

approx = pytest.approx
X, Y = make_classification(240, 6, flip_y=0.15, random_state=0)
MODELS = {"bayes": GaussianNB(), "tree": DecisionTreeClassifier(random_state=0)}


@pytest.fixture(scope="module")
def cv():
    return cross_validate(MODELS, X, Y, cv=2, repeats=5)


def test_it_is_the_corrected_t_of_scikit_learns_scores(cv):
    a, b = (cross_val_score(model, X, Y, cv=cv.splits) for model in MODELS.values())
    error = np.sqrt((a - b).var(ddof=1) * (1 / 10 + 1))
    found = compare(cv, metric="accuracy")
    assert found.p_value == approx(2 * scipy_stats.t.sf(abs((a - b).mean()) / error, 9))
    assert found.difference.interval == approx(scipy_stats.t.interval(0.95, 9, (a - b).mean(), error))
    assert compare(cv, metric="accuracy", test="5x2cv_f").p_value == approx(stats.five_by_two_f(a, b).p_value)
    assert compare(cv, metric="error_rate").chances().a_better == approx(
        stats.bayesian_t(a, b, folds=2).a_better
    )


def test_a_p_value_near_the_line_is_weak_evidence(cv):
    found = compare(cv, metric="roc_auc", level=0.5)
    assert found.winner == "bayes"
    assert found.p_value > 0.01
    assert found.verdict.startswith("There is weak evidence that bayes is better than tree")
    assert "approximate" in found.verdict


def test_separate_runs_need_the_same_splits(cv):
    fewer = cross_validate(GaussianNB(), X[:, :2], Y, cv=cv.splits)
    assert compare({"all": cv.model("bayes"), "two": fewer}, metric="f1").difference.value == approx(
        cv.model("bayes")["f1"].value - fewer["f1"].value
    )
    with pytest.raises(ValueError, match="different splits"):
        compare(cv.model("tree"), cross_validate(GaussianNB(), X, Y, cv=2, repeats=5, seed=1))
    with pytest.raises(ValueError, match="2 to 50 models"):
        compare(fewer)


def test_a_holdout_gets_the_test_of_one_test_set():
    held = cross_validate(MODELS, X, Y, cv="holdout")
    direct = compare({name: held.model(name).fold(0) for name in MODELS}, metric="accuracy")
    assert compare(held, metric="accuracy").verdict == direct.verdict


@pytest.mark.parametrize("scheme", ["loo", ".632"])
def test_other_schemes_compare_what_they_report(scheme):
    found = compare(cross_validate(MODELS, X[:50], Y[:50], cv=scheme, train_scores=False), metric="accuracy")
    assert found.difference.value == approx(found["bayes"].value - found["tree"].value)
    assert found.difference.low < found.difference.value < found.difference.high


def test_splits_that_agree_exactly_are_judged_by_their_rows():
    y, folds = np.arange(100) % 2, np.arange(100) // 25
    slips = np.where(np.arange(100) % 25 == 0, 1 - y, y)
    found = compare(nbeval.from_folds(y, {"a": y, "b": slips}, folds))
    assert (found.p_value, found.winner) == (approx(2 * 0.5**4), None)
    assert compare(nbeval.from_folds(y, {"a": slips, "b": slips}, folds)).p_value == 1


def test_few_rare_rows_must_convince_on_their_own_too():
    keep = np.r_[np.flatnonzero(Y)[:8], np.flatnonzero(Y == 0)[:60]]
    small = cross_validate(MODELS, X[keep], Y[keep], cv=4, repeats=5)
    default, textbook = compare(small), compare(small, test="corrected_t")
    on_rows = compare({name: small.model(name).pooled(0) for name in MODELS})
    assert default.p_value == approx(max(textbook.p_value, on_rows.p_value))


def test_a_split_that_one_model_lacks_is_left_out_for_all():
    run = cross_validate(MODELS, X, Y)
    del run._runs.done["tree", 2]
    found = compare(run, metric="accuracy")
    assert found["bayes"].value == approx(np.delete(run.model("bayes").scores("accuracy"), 2).mean())
    assert any("1 split" in note for note in found.notes)


def test_times_and_sizes_stand_beside_the_score(cv):
    table = compare(cv).to_frame()
    assert table.fit_time["tree"] == approx(cv.to_frame().query("model == 'tree'").fit_time.median())
    assert table["size"]["tree"] == approx(len(pickle.dumps(MODELS["tree"].fit(X[:120], Y[:120]))), rel=0.5)


def _without_words(frame):
    return frame.to_numpy()[:, 1:].astype(float)


def _with_words(make):
    return make({"word": ["a", "b"] * 120, **{f"x{i}": column for i, column in enumerate(X.T)}})


@pytest.mark.parametrize(
    "inputs", [X, sparse.csr_array(X), pd.DataFrame(X), _with_words(pd.DataFrame), _with_words(pl.DataFrame)]
)
def test_noise_hurts_a_model_that_reads_its_inputs(inputs):
    model = LogisticRegression()
    if "word" in getattr(inputs, "columns", ()):
        model = make_pipeline(FunctionTransformer(_without_words), model)
    found = compare(
        cross_validate({"a": model, "b": model, "blind": DummyClassifier()}, inputs, Y, cv=3), robustness=True
    )
    table = found.robustness()
    assert table.a[0] == found["a"].value > table.a[1] + 0.03
    assert table.a.equals(table.b)
    assert table.blind.tolist() == [0.5] * 6


def test_every_tab_is_drawn_and_the_result_pickles(cv):
    found = pickle.loads(pickle.dumps(compare(cv, robustness=True)))
    panels = [
        ax.get_label()
        for tab in ("verdict", "curves", "rows", "costs", "robustness")
        for ax in found.plot(tab).axes
    ]
    assert {"leaderboard", "differences", "roc", "agreement", "fit_time", "robustness"} <= set(panels)


def test_leave_one_out_is_compared_on_accuracy_by_default():
    run = cross_validate(MODELS, X[:20], Y[:20], cv="loo")
    assert compare(run)["tree"].value == approx(run.model("tree")["accuracy"].value)


def test_sentences_keep_their_brackets_and_the_models_names():
    found = compare(cross_validate({"tree": MODELS["tree"], "twin": MODELS["tree"]}, X, Y, cv=3))
    assert found.verdict.count("(") == found.verdict.count(")")
    assert found.notes[0].startswith("tree has a wide")
