"""Lesson 8: four ways for rows to break the IID assumption, and one thing that doesn't."""

from collections.abc import Callable, Mapping
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from nbeval import datasets
from nbeval.core.types import Array
from nbeval.core.wording import percent
from nbeval.labs import Lab, Picture, Scene, Slider, experiment, learners
from nbeval.labs.charts import Series, curves, grid, plane, points, positions, regions, say, shares
from nbeval.views.chart import Chart, Rule, Text

STUDIES = 20


class Study(NamedTuple):
    accuracies: Mapping[str, float]
    """Of a `shuffled` holdout, of the model `in_use`, and of an `honest` split where there is one."""
    planes: Callable[[], list[Chart]]


def _accuracy(learn: learners.Learner, X: Array, y: Array, test: Array) -> float:
    return float(np.mean(learn(X[~test], y[~test], X[test]) == y[test]))


def _third(n: int, rng: np.random.Generator) -> Array:
    return rng.permutation(n) < n // 3


def _before_and_after(
    learn: learners.Learner, X: Array, y: Array, new: Array, truth: Array, rng: np.random.Generator
) -> Study:
    test = _third(len(y), rng)
    said = learn(X[~test], y[~test], new)

    def planes() -> list[Chart]:
        back = regions(learn(X[~test], y[~test], grid(80)))
        later = points(new, truth, hollow=said != truth, size=2.8)
        return [
            plane("Collected", [back, *points(X, y, size=2.8)], name="collected"),
            plane("In use", [back, *later], "hollow: wrong", "in_use"),
        ]

    return Study({"shuffled": _accuracy(learn, X, y, test), "in_use": float(np.mean(said == truth))}, planes)


def _shift(shift: float, learn: learners.Learner, rng: np.random.Generator) -> Study:
    X, new = (rng.uniform([-1, -1], [-0.2, 1], (240, 2)) for _ in range(2))
    new[:, 0] += shift
    y, truth = ((rng.random(240) < datasets.waves_chance(each, noise=0.03)).astype(int) for each in (X, new))
    return _before_and_after(learn, X, y, new, truth, rng)


def _poison(poisoned: float, learn: learners.Learner, rng: np.random.Generator) -> Study:
    X, y = datasets.waves(300, noise=0.03, seed=rng)
    target = np.argsort(((X - [-0.7, 1]) ** 2).sum(axis=1) + 9 * (y == 0))[: round(poisoned * 300)]
    y[target] = 0
    return _before_and_after(learn, X, y, *datasets.waves(300, noise=0.03, seed=rng), rng)


def _features(correlation: float, learn: learners.Learner, rng: np.random.Generator) -> Study:
    X = 0.4 * rng.normal(size=(480, 2)) @ np.array([[1, correlation], [0, np.sqrt(1 - correlation**2)]])
    y = (X.sum(axis=1) + rng.normal(0, 0.25, 480) > 0).astype(int)
    return _before_and_after(learn, X[:240], y[:240], X[240:], y[240:], rng)


def _groups(visits: int, learn: learners.Learner, rng: np.random.Generator) -> Study:
    X, y, patients = datasets.grouped(90, visits, features=2, seed=rng)
    X, known = X / 2.6, patients < 45
    tests = {"shuffled": _third(45 * visits, rng), "honest": patients[known] < 15}
    found = {name: _accuracy(learn, X[known], y[known], test) for name, test in tests.items()}
    kept = ~np.r_[tests["shuffled"], np.zeros(45 * visits, dtype=bool)]

    def planes() -> list[Chart]:
        return [
            plane(title, points(X[known], y[known], hollow=test, size=2.8), "hollow: test", name)
            for title, (name, test) in zip(["Split by row", "Split by patient"], tests.items(), strict=True)
        ]

    return Study(found | {"in_use": _accuracy(learn, X[kept], y[kept], ~known[kept])}, planes)


def _time(turn: int, learn: learners.Learner, rng: np.random.Generator) -> Study:
    X, y = datasets.drifting(480, turn=turn, seed=rng)
    X, past = X * [1, 1, 2], np.arange(480) < 360
    tests = {"shuffled": _third(360, rng), "honest": np.arange(360) >= 240}
    found = {name: _accuracy(learn, X[past], y[past], test) for name, test in tests.items()}
    eras = {"The first rows": np.s_[:120], "The rows to come": np.s_[360:]}
    return Study(
        found | {"in_use": _accuracy(learn, X, y, ~past)},
        lambda: [
            plane(title, points(X[era, :2], y[era]), name=name)
            for name, (title, era) in zip(["past", "future"], eras.items(), strict=True)
        ],
    )


class Case(NamedTuple):
    run: Callable[[Any, learners.Learner, np.random.Generator], Study]
    keyword: str
    control: Slider
    setup: str
    caption: str
    honest: str = ""
    """What the honest split is called."""


_CASES = {
    "shift": Case(
        _shift,
        "shift",
        Slider("Shift", [0, 0.2, 0.4, 0.6, 0.8, 1.0], 0.8),
        "The rule never changes, but the rows met in use lie further to the right.",
        "The holdout promises {shuffled}, and in use the model scores {in_use}. "
        "A holdout speaks only for rows like those collected.",
    ),
    "groups": Case(
        _groups,
        "visits",
        Slider("Visits per patient", [1, 2, 4, 8, 12], 8),
        "45 patients each come for several visits, which look much alike.",
        "A holdout of random rows promises {shuffled}, and new patients give {in_use}. "
        "Holding out whole patients says {honest}.",
        "by patient",
    ),
    "time": Case(
        _time,
        "turn",
        Slider("Turn", [0, 60, 120, 180, 270], 270, "{}°".format),
        "The boundary between the classes turns as time passes.",
        "A shuffled holdout promises {shuffled}, and the rows to come give {in_use}. "
        "Testing on the latest rows says {honest}.",
        "by time",
    ),
    "poison": Case(
        _poison,
        "poisoned",
        Slider("Rows poisoned", [0, 0.1, 0.2, 0.3, 0.4], 0.2, percent),
        "Someone relabels the triangles in one corner of the collected data.",
        "The holdout promises {shuffled}, and clean rows give {in_use}. "
        "The holdout shares any poison, so it can't warn of it.",
    ),
    "features": Case(
        _features,
        "correlation",
        Slider("Correlation", [0, 0.5, 0.8, 0.95, 0.99], 0.95),
        "The two features move together, and each row is still drawn on its own.",
        "The holdout promises {shuffled}, and in use the model scores {in_use}. "
        "IID is about rows: features may depend on each other freely.",
    ),
}


def _scene(name: str, case: Case, learn: learners.Learner, seed: Any) -> Scene:
    control = case.control
    # Every position gets the same seeds, so that only the control makes a difference.
    studies = [
        [case.run(at, learn, np.random.default_rng([seed, k])) for k in range(STUDIES)]
        for at in control.values
    ]
    means = {
        kind: [fmean(study.accuracies[kind] for study in each) for each in studies]
        for kind in studies[0][0].accuracies
    }
    styles = {"shuffled": ("holdout", "c1"), "honest": (case.honest, "c0"), "in_use": ("in use", "ink")}
    lines = {styles[kind][0]: Series(each, styles[kind][1]) for kind, each in means.items()}
    chance = [
        Rule(y0=0.5, y1=0.5, color="muted", dash=True),
        Text(0, 0.5, ["chance"], color="muted", anchor="start", dy=10),
    ]

    def draw(**position: Any) -> Picture:
        at = control.values.index(position[case.keyword])
        now = {kind: each[at] for kind, each in means.items()}
        chart = curves(
            "Accuracy",
            positions(control),
            shares("", 0.4),
            range(len(studies)),
            lines,
            at,
            chance,
            span=1.35,
            height=240,
        )
        caption = case.caption.format(**{kind: f"**{percent(each)}**" for kind, each in now.items()})
        return Picture(say(caption), [[*studies[at][0].planes(), chart]], now)

    return Scene(
        name, f"{case.setup} Figures are means of {STUDIES} studies.", draw, **{case.keyword: control}
    )


@experiment
def iid(model: Any = None, *, seed: int = 0) -> Lab:
    """See a holdout misled by shift, groups, time and poison, but not by features that move together.

    Args:
        model: Your own classifier, in place of 3-NN. It is fitted about 1,300 times.

    >>> found = iid(visits=8).numbers
    >>> found["shuffled"] > found["in_use"] + 0.1
    True
    """
    learn = partial(learners.neighbours, k=3) if model is None else learners.from_model(model)
    seeds = np.random.SeedSequence(seed).entropy
    return Lab("Is it IID?", *(_scene(name, case, learn, seeds) for name, case in _CASES.items()))
