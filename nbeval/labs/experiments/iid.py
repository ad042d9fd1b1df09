"""Lesson 8: four ways for rows to break the IID assumption, and one thing that doesn't."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from nbeval import datasets
from nbeval.core.types import Array
from nbeval.core.wording import percent
from nbeval.labs import Lab, Picture, Scene, Slider, experiment, learners
from nbeval.labs.charts import Series, curves, grid, plane, points, regions, say, shares
from nbeval.views.chart import Axis, Chart, Rule

STUDIES = 20
_LINES = {"shuffled": ("c1", False), "honest": ("c0", False), "in_use": ("ink", False)}


class Study(NamedTuple):
    accuracies: Mapping[str, float]
    """Of a `shuffled` holdout, of the model `in_use`, and of an `honest` split where there is one."""
    planes: Callable[[], list[Chart]]


def _accuracy(learn: learners.Learner, X: Array, y: Array, test: Array) -> float:
    return float(np.mean(learn(X[~test], y[~test], X[test]) == y[test]))


def _third(n: int, rng: np.random.Generator) -> Array:
    return rng.permutation(n) < n // 3


def _before_and_after(learn: learners.Learner, X: Array, y: Array, new: Array, truth: Array, rng: np.random.Generator) -> Study:
    test = _third(len(y), rng)
    said = learn(X[~test], y[~test], new)

    def planes() -> list[Chart]:
        back = regions(learn(X[~test], y[~test], grid(80)))
        later = points(new, truth, hollow=said != truth, size=2.8)
        return [plane("Collected", [back, *points(X, y, size=2.8)], name="collected"), plane("In use", [back, *later], "hollow: wrong", "in_use")]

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
        lambda: [plane(title, points(X[era, :2], y[era]), name=name) for name, (title, era) in zip(["past", "future"], eras.items(), strict=True)],
    )


def _pictures(run: Callable[..., Study], control: Slider, caption: str, honest: str, *given: Any) -> Callable[[Any], Picture]:
    """Runs the studies at every position of a control, and gives the function that draws one position."""
    studies = {at: [run(at, *given) for _ in range(STUDIES)] for at in control.values}
    names = [name for name in _LINES if name in studies[control.start][0].accuracies]
    means = {name: [np.mean([s.accuracies[name] for s in each]) for each in studies.values()] for name in names}
    labels = {"shuffled": "holdout", "honest": honest, "in_use": "in use"}
    lines = {labels[name]: Series(means[name], *_LINES[name]) for name in names}
    places = np.arange(len(control.values))
    across = Axis(control.label, (0, places[-1]), list(enumerate(control.texts)), grid=False)
    chance = [Rule(y0=0.5, y1=0.5, color="muted", dash=True)]

    def draw(value: Any) -> Picture:
        at = control.values.index(value)
        now = {name: means[name][at] for name in names}
        chart = curves("Accuracy", across, shares("", 0.3), places, lines, at, chance, span=1.35, height=240)
        words = caption.format(**{name: f"**{percent(each)}**" for name, each in now.items()})
        return Picture(say(words), [[*studies[value][0].planes(), chart]], now)

    return draw


@experiment
def iid(model: Any = None, *, seed: int = 0) -> Lab:
    """See when a holdout stops predicting the future: shift, groups, time and poison, but not linked features.

    Args:
        model: Your own classifier, in place of 3-NN. It is fitted about 1,300 times.

    >>> found = iid(visits=8).numbers
    >>> found["shuffled"] > found["in_use"] + 0.1
    True
    """
    learn = (lambda X, y, new: learners.neighbours(X, y, new, 3)) if model is None else learners.from_model(model)
    given, mean = (learn, np.random.default_rng(seed)), f" Figures are means of {STUDIES} studies."
    shift = Slider("Shift", [0, 0.2, 0.4, 0.6, 0.8, 1.0])
    visits = Slider("Visits per patient", [1, 2, 4, 8, 12])
    turn = Slider("Turn", [0, 60, 120, 180, 270], show="{}°".format)
    poisoned = Slider("Rows poisoned", [0, 0.1, 0.2, 0.3, 0.4], show=percent)
    correlation = Slider("Correlation", [0, 0.5, 0.8, 0.95, 0.99], 0.95)
    shifted = _pictures(_shift, shift, "The holdout promises {shuffled}, and in use the model scores {in_use}. A holdout speaks only for rows like those collected.", "", *given)
    grouped = _pictures(_groups, visits, "A holdout of random rows promises {shuffled}, and new patients give {in_use}. Holding out whole patients says {honest}.", "by patient", *given)
    drifted = _pictures(_time, turn, "A shuffled holdout promises {shuffled}, and the rows to come give {in_use}. Testing on the latest rows says {honest}.", "by time", *given)
    spoiled = _pictures(_poison, poisoned, "The holdout promises {shuffled}, and clean rows give {in_use}. The holdout shares any poison, so it can't warn of it.", "", *given)
    linked = _pictures(_features, correlation, "The holdout promises {shuffled}, and in use the model scores {in_use}. IID is about rows: features may depend on each other freely.", "", *given)
    return Lab(
        "Is it IID?",
        Scene("shift", "The rule never changes, but the rows met in use lie further to the right." + mean, lambda shift: shifted(shift), shift=shift),
        Scene("groups", "45 patients each come for several visits, which look much alike." + mean, lambda visits: grouped(visits), visits=visits),
        Scene("time", "The boundary between the classes turns as time passes." + mean, lambda turn: drifted(turn), turn=turn),
        Scene("poison", "Someone relabels the triangles in one corner of the collected data." + mean, lambda poisoned: spoiled(poisoned), poisoned=poisoned),
        Scene("features", "The two features move together, and each row is still drawn on its own." + mean, lambda correlation: linked(correlation), correlation=correlation),
    )
