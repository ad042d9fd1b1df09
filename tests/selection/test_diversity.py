import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import ensemble
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

import nbeval
from nbeval.core.voting import overlap

MODELS = {
    "bayes": GaussianNB(),
    "line": LogisticRegression(),
    "stump": DecisionTreeClassifier(max_depth=1),
    "tree": DecisionTreeClassifier(max_depth=4, random_state=0),
}


@given(st.integers(0, 10_000), st.integers(2, 5), st.booleans())
def test_overlap_is_a_plain_count_over_each_pair(seed, classes, weighted):
    random = np.random.default_rng(seed)
    truth, decisions = random.integers(classes, size=30), random.integers(classes, size=(4, 30))
    weights = random.random(30) if weighted else None
    found, wrong = overlap(truth, decisions, weights), decisions != truth
    np.testing.assert_allclose(found.disagreement, np.average(decisions[:, None] != decisions, 2, weights))
    np.testing.assert_allclose(found.shared_errors, np.average(wrong[:, None] & wrong, 2, weights))
    if not weighted and wrong.std(axis=1).all():
        np.testing.assert_allclose(found.correlation, np.corrcoef(wrong), atol=1e-9)


@pytest.mark.parametrize("data", ["two", "three"])
def test_the_votes_are_those_of_a_voting_classifier_however_the_models_arrive(request, data):
    X, y = request.getfixturevalue(data)
    hard, soft = (
        ensemble.VotingClassifier(list(MODELS.items()), voting=voting).fit(X[:120], y[:120])
        for voting in ("hard", "soft")
    )
    fitted = {name: model.fit(X[:120], y[:120]) for name, model in MODELS.items()}
    X, y = X[120:], y[120:]
    reports = {name: nbeval.evaluate_model(model, X, y) for name, model in fitted.items()}
    reports["tree"] = nbeval.evaluate_model(fitted["tree"], X, y, classes=np.unique(y)[::-1])
    for found in nbeval.diversity(reports), nbeval.diversity(fitted, X, y), nbeval.diversity(hard, X, y):
        np.testing.assert_array_equal(found.majority.matrix, nbeval.evaluate(y, hard.predict(X)).matrix)
        theirs = nbeval.evaluate_model(soft, X, y)
        np.testing.assert_array_equal(found.soft.matrix, theirs.matrix)
        assert found.soft["log_loss"].value == pytest.approx(theirs["log_loss"].value)
        differ = np.mean(fitted["bayes"].predict(X) != fitted["tree"].predict(X))
        assert found.disagreement.loc["tree", "bayes"] == pytest.approx(differ)
        assert found.to_frame().loc[("bayes", "tree"), "disagreement"] == pytest.approx(differ)
        assert "tied" in repr(found)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "model",
    [
        ensemble.RandomForestClassifier(7, max_depth=3, random_state=0),
        ensemble.BaggingClassifier(GaussianNB(), 7, max_features=3, random_state=0),
        make_pipeline(StandardScaler(), ensemble.ExtraTreesClassifier(7, max_depth=3, random_state=0)),
    ],
)
def test_the_soft_vote_of_an_ensembles_members_is_the_ensemble(three, model):
    X, y = pd.DataFrame(three[0], columns=list("abcdef")), three[1]
    found = nbeval.diversity(model.fit(X[:120], y[:120]), X[120:], y[120:])
    theirs = nbeval.evaluate_model(model, X[120:], y[120:])
    assert len(found.scores) == 7
    assert found.soft["brier"].value == pytest.approx(theirs["brier"].value)
    assert found.soft.rows(actual="cat", predicted="dog").equals(theirs.rows(actual="cat", predicted="dog"))


def test_boosted_and_stacked_members_answer_in_the_users_labels(three):
    X, y = three
    boosted = ensemble.AdaBoostClassifier(n_estimators=3, random_state=0).fit(X, y)
    assert nbeval.diversity(boosted, X, y).scores["#1"].value == boosted.estimators_[1].score(X, y)
    stack = ensemble.StackingClassifier(
        [("bayes", GaussianNB()), ("margin", LinearSVC()), ("no", "drop")], cv=2
    )
    found = nbeval.diversity(stack.fit(X, y), X, y)
    assert found.scores["bayes"].value == GaussianNB().fit(X, y).score(X, y)
    assert found.soft is None
    assert "No vote has" in repr(nbeval.diversity(stack, X, y, metric="roc_auc"))


def test_a_cross_validation_gives_its_out_of_fold_predictions(two):
    cv = nbeval.cross_validate(MODELS, *two, cv=3, repeats=2)
    table = cv.predictions().pivot(index=["repeat", "row"], columns="model", values="predicted")
    differ = nbeval.diversity(cv).disagreement.loc["line", "tree"]
    assert differ == pytest.approx(np.mean(table["line"] != table["tree"]))


def test_refusals(three):
    X, y = three
    report = nbeval.evaluate(y, y)
    with pytest.raises(ValueError, match="different rows"):
        nbeval.diversity([report, nbeval.evaluate(y[::-1], y)])
    with pytest.raises(ValueError, match="2 to 1,000"):
        nbeval.diversity([report])
    with pytest.raises(TypeError, match="pass the test rows too"):
        nbeval.diversity(MODELS)
    for model in (
        GaussianNB(),
        ensemble.GradientBoostingClassifier(n_estimators=2),
        OneVsRestClassifier(GaussianNB()),
    ):
        with pytest.raises(TypeError, match="members are classifiers"):
            nbeval.diversity(model.fit(X, y), X, y)
