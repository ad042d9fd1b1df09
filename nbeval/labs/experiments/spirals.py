"""Lesson 1: clusters against classifiers, on three spirals."""

from functools import partial
from itertools import permutations
from typing import Any

import numpy as np

from nbeval import datasets
from nbeval.core.counts import confusion
from nbeval.core.types import Array
from nbeval.core.wording import percent, shorten
from nbeval.labs import Choice, Lab, Picture, Scene, experiment, learners
from nbeval.labs.charts import THREE, bare, grid, plane, points, regions, say
from nbeval.views.chart import Axis, Chart, Dot, Mark, Rule, Text
from nbeval.views.text import Span

_HABITS = {
    "k-means": "It never sees a label: it gathers rows round three centres, and a spiral is not a blob.",
    "fuzzy c-means": "Each row belongs partly to every cluster (pale is unsure), but they are still blobs.",
    "tree": "It cuts boxes until every training row is right, so only the test rows can judge it.",
    "k-NN": "A lazy learner: it only stores the rows, and asks the 3 nearest when it has to predict.",
    "network": "Its two hidden layers bend the boundary smoothly along the arms.",
}


def memberships(X: Array, centres: Array, fuzzy: bool) -> Array:
    """How much each row belongs to each cluster: wholly to the nearest, or by its closeness to each."""
    closeness = 1 / (learners.squared_distances(X, centres) + 1e-12)
    return closeness / closeness.sum(axis=1, keepdims=True) if fuzzy else np.eye(3)[closeness.argmax(axis=1)]


def cluster(X: Array, y: Array, fuzzy: bool) -> Array:
    """Three centres found without the labels, then put in the order that matches the labels best."""
    centres = X[:3]
    for _ in range(60):
        weights = memberships(X, centres, fuzzy) ** 2
        centres = weights.T @ X / weights.sum(axis=0)[:, None]
    table = confusion(y, memberships(X, centres, fuzzy).argmax(axis=1), 3)
    return centres[list(max(permutations(range(3)), key=lambda order: table[range(3), order].sum()))]


@experiment
def spirals(models: Any = None, *, rows: int = 180, noise: float = 0.06, seed: int = 0) -> Lab:
    """Pick a learner, and see its regions and both its errors on three spirals.

    Args:
        models: Your own classifier, or `{name: classifier}`, to join the five.
        rows: The number of training rows, up to 1,000. The test set has 300.

    >>> errors = spirals().to_frame()
    >>> float(errors.loc["tree", "train_error"])
    0.0
    """
    if not 10 <= rows <= 1000:
        raise ValueError(f"rows must be from 10 to 1,000, not {rows!r}.")
    rng = np.random.default_rng(seed)
    X, y = datasets.spirals(rows, noise=noise, seed=rng)
    X_test, y_test = datasets.spirals(300, noise=noise, seed=rng)
    new, ends = np.r_[X, X_test, grid(140)], [rows, rows + 300]
    predicted, backdrops = {}, dict[str, list[Mark]]()
    for name, fuzzy in ("k-means", False), ("fuzzy c-means", True):
        centres = cluster(X, y, fuzzy)
        belongs = memberships(new, centres, fuzzy)
        predicted[name] = belongs.argmax(axis=1)
        shades = 255 * belongs[ends[1] :].T ** 2
        backdrops[name] = [
            regions(each, color, 0.2 + 0.2 * fuzzy) for each, color in zip(shades, THREE, strict=True)
        ]
        backdrops[name].append(Dot(*centres.T, size=7, shape="diamond"))
    classifiers: dict[str, learners.Learner] = {
        "tree": learners.tree,
        "k-NN": partial(learners.neighbours, k=3),
        "network": partial(learners.network, rng=rng),
    }
    own = learners.from_models(models)
    for name, learn in (classifiers | own).items():
        predicted[name] = learn(X, y, new)
        backdrops[name] = [regions(predicted[name][ends[1] :], THREE)]
    wrong = {name: np.split(each[: ends[1]] != np.r_[y, y_test], [rows]) for name, each in predicted.items()}
    train, test = np.array([[part.mean() for part in parts] for parts in wrong.values()]).T
    names, lines = list(predicted), np.arange(len(predicted))

    def draw(learner: str) -> Picture:
        at, (on_train, on_test) = names.index(learner), wrong[learner]
        colors = ["ink" if name == learner else "muted" for name in names]
        marks = [
            Rule(0, 0.75, lines, lines, color="grid"),
            Rule(train, test, lines, lines, color=colors, width=2),
            Dot(train, lines, color=colors, hollow=True, size=5),
            Dot(test, lines, color=colors, size=5),
            Text(
                0, lines, [shorten(name, 13) for name in names], color=colors, anchor="start", dy=-17, size=13
            ),
            Text(
                0.75,
                lines,
                [f"{percent(a)}, {percent(b)}" for a, b in zip(train, test, strict=True)],
                color=colors,
                anchor="end",
                dy=-17,
            ),
        ]
        errors = Chart(
            Axis("Error", (0, 0.75), percent=True, grid=False),
            bare(len(names) - 0.6, -0.7),
            marks,
            name="errors",
            title="All learners",
            note="○ training  ● test",
            height=275,
            span=0.8,
            min_width=200,
        )
        seen = [*backdrops[learner], *points(X, y, THREE, on_train)]
        unseen = [*backdrops[learner], *points(X_test, y_test, THREE, on_test)]
        finding = (
            f" is wrong on **{percent(train[at])}** of its training rows and **{percent(test[at])}** of the "
            f"test rows. {'' if learner in own else _HABITS[learner]}"
        )
        planes = [plane("Training rows", seen, name="training"), plane("Test rows", unseen, name="test")]
        return Picture(
            [Span(learner), *say(finding.rstrip())],
            [[*planes, errors]],
            {"train_error": train[at], "test_error": test[at]},
        )

    setup = (
        f"Each learner gets the same {rows:,} rows. Shading is what it predicts, and hollow marks are "
        "mistakes. Clusters get the labels that suit them best."
    )
    return Lab("Three spirals", Scene("learners", setup, draw, learner=Choice("Learner", names)))
