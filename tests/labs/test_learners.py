import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from nbeval import datasets
from nbeval.labs import learners

seeds = pytest.mark.parametrize("seed", range(3))


@seeds
def test_trees_grown_together_match_scikit_learns_at_each_depth(seed):
    rng = np.random.default_rng(seed)
    sets = [datasets.spirals(n, seed=rng) for n in (400, 700)]
    new = datasets.spirals(500, seed=rng)[0]
    trees = learners.Trees(sets)
    for index, (X, y) in enumerate(sets):
        for depth in 1, 2, 3:
            expected = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y).predict(new)
            assert (trees.by_depth(new)[depth, index] == expected).all()
        assert (trees.predict(X)[index] == y).all()


def test_a_tree_stops_where_equal_rows_have_different_labels():
    X = np.array([[0.0], [0], [0], [1]])
    assert learners.tree(X, np.array([1, 1, 0, 0]), X).tolist() == [1, 1, 1, 0]


@seeds
@pytest.mark.parametrize("k", [1, 3, 4])
def test_neighbours_match_scikit_learn(seed, k):
    (X, y), (new, _) = datasets.spirals(90, seed=seed), datasets.spirals(200, seed=99)
    assert (learners.neighbours(X, y, new, k) == KNeighborsClassifier(k).fit(X, y).predict(new)).all()


@seeds
def test_the_perceptron_separates_what_a_line_can_and_the_svm_follows_a_wave(seed):
    X, y = datasets.waves(300, noise=0, seed=seed)
    apart = X[np.abs(X.sum(axis=1) - 0.3) > 0.2]
    side = (apart.sum(axis=1) > 0.3).astype(int)
    line = learners.perceptron(apart, side, np.random.default_rng(seed))
    assert (learners.side_of(line, apart) == side).all()
    assert np.mean(learners.svm(X[:200], y[:200], X[200:]) == y[200:]) > 0.9
