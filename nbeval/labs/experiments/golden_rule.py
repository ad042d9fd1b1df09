"""Lesson 12: five ways to let the test data influence a choice, and what fresh data says of each."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.intervals import z_score
from nbeval.core.types import Array
from nbeval.core.wording import percent, plural
from nbeval.labs import Choice, Lab, Picture, Scene, Slider, Steps, experiment
from nbeval.labs.charts import Series, bare, curves, positions, say, shares
from nbeval.labs.scoring import measured
from nbeval.views.chart import Axis, Band, Bar, Chart, Dot, Line, Mark, Rule

_FRESH = Choice("Fresh data", [False, True], show=lambda met: "meet it" if met else "not yet")
_EDGE = z_score(0.95)
_Z = Axis("A's lead, in standard errors", (-4, 4))
_MEASURES = {
    "accuracy": "Accuracy",
    "f1": "F1",
    "recall": "Recall",
    "precision": "Precision",
    "specificity": "Specificity",
    "npv": "NPV",
}


def _reckoning(
    control: Slider,
    value: int,
    fresh: bool,
    one: Chart,
    up: Axis,
    found: Mapping[str, Any],
    words: Sequence[str],
) -> Picture:
    """One study beside what is `claimed` at each position, and what `fresh` data gives once it is met."""
    at, places = control.values.index(value), np.arange(len(control.values))
    now = {name: np.broadcast_to(each, places.shape)[at] for name, each in found.items()}
    lines = {"claimed": Series(found["claimed"], "c1")} | (
        {"fresh": Series(found["fresh"], "c0")} if fresh else {}
    )
    chart = curves(up.label, positions(control), shares("", *up.domain or (0, 1)), places, lines, at)
    caption = f"{words[0]} {words[1] if fresh else 'What will fresh data say?'}"
    caption = caption.format(**{name: f"**{percent(each)}**" for name, each in now.items()})
    return Picture(say(caption), [[one, chart]], {"claimed": now["claimed"], "on_fresh_data": now["fresh"]})


def _test_set(right: Array, dropped: Any = False) -> Chart:
    y, x = np.divmod(np.arange(100), 10)
    kinds = [(right, "c1", False), (~right & ~np.asarray(dropped), "c1", True)]
    marks = [Dot(x[among], y[among], color=color, hollow=hollow, size=8) for among, color, hollow in kinds]
    return Chart(
        bare(-0.6, 9.6),
        bare(9.6, -0.6),
        marks,
        name="test_set",
        title="The test set",
        note="hollow: wrong",
        square=True,
        height=205,
        span=0.7,
    )


def _editing(rng: np.random.Generator) -> Scene:
    right, truth = rng.permutation(100) < 80, np.mean(rng.random(10_000) < 0.8)
    control = Steps("Mistakes dropped", range(0, 21, 2), 10)
    found = {"claimed": 80 / (100 - np.array(control.values)), "fresh": truth}

    def draw(dropped: int, fresh: bool) -> Picture:
        words = [
            f"With {plural(dropped, 'odd row')} dropped, the model scores {{claimed}}.",
            "Fresh rows give {fresh}. They have odd cases too, and the model never changed.",
        ]
        return _reckoning(
            control,
            dropped,
            fresh,
            _test_set(right, ~right & (np.cumsum(~right) <= dropped)),
            shares("Accuracy", 0.5),
            found,
            words,
        )

    setup = "Edit the test set: look at the rows that the model gets wrong, and find a reason to drop some."
    return Scene("edit", setup, draw, dropped=control, fresh=_FRESH)


def _significant_band(low: float, high: float) -> list[Mark]:
    return [
        Band([low, high], -_EDGE, _EDGE, color="muted", opacity=0.1),
        Rule(y0=[-_EDGE, _EDGE], y1=[-_EDGE, _EDGE], color="muted", dash=True),
    ]


def _hunting(rng: np.random.Generator) -> Scene:
    control = Steps("Subgroups searched", [1, 2, 3, 5, 10, 15, 20, 30, 40], 20)
    leads, again = rng.normal(size=(20_000, 40)), rng.normal(size=20_000)
    found = {
        "claimed": [np.mean(np.abs(leads[:, :k]).max(axis=1) > _EDGE) for k in control.values],
        "fresh": np.mean(np.abs(again) > _EDGE),
    }
    shown = leads[(np.abs(leads[:, :20]) > _EDGE).any(axis=1).argmax()]

    def draw(subgroups: int, fresh: bool) -> Picture:
        z, x = shown[:subgroups], np.arange(1, subgroups + 1)
        colors = ["c1" if abs(each) > _EDGE else "muted" for each in z]
        marks = [
            *_significant_band(0, 41),
            Rule(x, x, 0, z, color=colors),
            Dot(x, z, color=colors, size=3 + 3 * (np.abs(z) > _EDGE)),
        ]
        one = Chart(
            Axis("Subgroup", (0, 41), grid=False),
            _Z,
            marks,
            name="subgroups",
            title="One study",
            note="outside the band: p < 0.05",
            height=250,
        )
        words = [
            f"After searching {plural(subgroups, 'subgroup')}, {{claimed}} of studies find one where the "
            "models differ.",
            "Testing just that subgroup on fresh rows finds it in {fresh}, the rate of false alarms.",
        ]
        return _reckoning(control, subgroups, fresh, one, shares("Studies with a finding"), found, words)

    setup = (
        "Form the hypothesis from the data that tests it. A and B are equally good everywhere, but you "
        "search by age, region and so on."
    )
    return Scene("hypothesis", setup, draw, subgroups=control, fresh=_FRESH)


def _collecting(rng: np.random.Generator) -> Scene:
    control = Steps("Looks", range(1, 21), 10)
    batches = np.array(control.values)
    leads = rng.normal(size=(100_000, 20)).cumsum(axis=1) / np.sqrt(batches)
    stopped = np.maximum.accumulate(np.abs(leads) > _EDGE, axis=1)
    found = {"claimed": stopped.mean(axis=0), "fresh": np.mean(np.abs(rng.normal(size=100_000)) > _EDGE)}
    # Of the groups of 30 studies, show the one whose share of findings stays nearest to the overall share.
    gaps = stopped[:3000].reshape(100, 30, -1).mean(axis=1) - stopped.mean(axis=0)
    shown = 30 * np.abs(gaps).sum(axis=1).argmin() + np.arange(30)
    leads, stopped = leads[shown], stopped[shown]
    paths = np.c_[np.zeros(30), np.where(stopped.cumsum(axis=1) <= 1, leads, np.nan), np.full(30, np.nan)]

    def draw(looks: int, fresh: bool) -> Picture:
        done, marks = stopped[:, looks - 1], _significant_band(0, 20)
        seen, x = np.where(np.arange(22) <= looks, paths, np.nan), np.tile(np.arange(22), (30, 1))
        for among, color, width in (~done, "track", 1.0), (done, "c1", 1.6):
            marks.append(Line(x[among].ravel(), seen[among].ravel(), color=color, width=width))
        ends = stopped.argmax(axis=1)[done] + 1
        marks.append(Dot(ends, paths[done, ends], color="c1"))
        one = Chart(
            Axis("Batches of data", (0, 20), grid=False),
            _Z,
            marks,
            name="paths",
            title="30 typical studies",
            note="● stopped at p < 0.05",
            height=250,
        )
        words = [
            f"With up to {plural(looks, 'look')}, {{claimed}} of studies end in a significant difference.",
            "One test on fresh data, of a size fixed in advance, finds one in {fresh}.",
        ]
        return _reckoning(control, looks, fresh, one, shares("Studies with a finding", 0, 0.3), found, words)

    setup = (
        "Collect until significant. A and B are equally good, but you test after every batch and stop when "
        "p < 0.05."
    )
    return Scene("collect", setup, draw, looks=control, fresh=_FRESH)


def _shopping(rng: np.random.Generator) -> Scene:
    control = Steps("Measures tried", range(1, len(_MEASURES) + 1), 4)
    tp, tn = rng.binomial(100, 0.75, (2, 2, 20_000)), rng.binomial(300, 0.85, (2, 2, 20_000))
    # Measures x (this test set, a fresh one) x studies.
    leads = np.array(
        [each[0] - each[1] for each in measured(Counts(tp, 300 - tn, 100 - tp, tn), *_MEASURES).values()]
    )
    picks = [leads[:k, 0].argmax(axis=0) for k in control.values]
    wins = np.array(
        [(np.sign(leads[pick, :, np.arange(20_000)].round(9)) + 1).mean(axis=0) / 2 for pick in picks]
    )
    shown = leads[:, 0, ((leads[0, 0] < -0.01) & (leads[2, 0] > 0.02)).argmax()]

    def draw(measures: int, fresh: bool) -> Picture:
        lines, lead = np.arange(measures), shown[:measures]
        colors = ["c1" if k == lead.argmax() else "track" for k in lines]
        reach = 1.1 * np.abs(shown).max()
        names = Axis("", (5.6, -0.6), list(enumerate(_MEASURES.values())), grid=False)
        marks = [Bar(0, lead, lines - 0.3, lines + 0.3, color=colors), Rule(0, 0)]
        one = Chart(
            Axis("A minus B", (-reach, reach), percent=True),
            names,
            marks,
            name="measures",
            title="One study",
            note="the best one is reported",
            height=250,
        )
        words = [
            f"Given the pick of {plural(measures, 'measure')}, A beats B in {{claimed}} of studies.",
            "By the same measure on fresh rows it wins in {fresh}: a coin toss.",
        ]
        return _reckoning(
            control,
            measures,
            fresh,
            one,
            shares("Studies that A wins"),
            {"claimed": wins[:, 0], "fresh": wins[:, 1]},
            words,
        )

    setup = (
        "Shop for a measure. A and B are equally good, but you report whichever measure favours your A "
        "most. A tie counts half."
    )
    return Scene("measure", setup, draw, measures=control, fresh=_FRESH)


def _tweaking(rng: np.random.Generator) -> Scene:
    control, studies, features = Steps("Changes tried", [0, 10, 30, 100, 300, 1000], 300), 100, 40
    X, new = rng.normal(size=(features, studies, 100)), rng.normal(size=(features, 2000))
    # Each row is turned to face its class, so that a positive margin is a right answer.
    X, new = (each * np.sign(each[0] + rng.normal(size=each[0].shape)) for each in (X, new))
    weights, margins = np.tile(np.eye(features)[0], (studies, 1)), X[0].copy()
    right, true = {}, []
    for tried in range(control.values[-1] + 1):
        if tried in control.values:
            right[tried] = margins > 0
            true.append(np.mean(weights @ new > 0))
        feature, change = rng.integers(features), rng.normal(0, 0.2, studies)
        change *= (margins + change[:, None] * X[feature] > 0).sum(axis=1) > (margins > 0).sum(axis=1)
        weights[:, feature] += change
        margins += change[:, None] * X[feature]
    found = {"claimed": [each.mean() for each in right.values()], "fresh": true}

    def draw(changes: int, fresh: bool) -> Picture:
        words = [
            f"After trying {plural(changes, 'change')}, the test score is {{claimed}} on average.",
            f"Fresh rows give {{fresh}}, and gave {percent(true[0])} before any change.",
        ]
        return _reckoning(
            control, changes, fresh, _test_set(right[changes][0]), shares("Accuracy", 0.5), found, words
        )

    setup = (
        "Change the model after a look. It starts as good as it can be, and you keep any change that lifts "
        "its score on 100 test rows."
    )
    return Scene("tweak", setup, draw, changes=control, fresh=_FRESH)


@experiment
def golden_rule(*, seed: int = 0) -> Lab:
    """Cheat in five ways, and then meet fresh data.

    >>> golden_rule(looks=10).caption.partition(". ")[0]
    'With up to 10 looks, 19% of studies end in a significant difference'
    """
    rng = np.random.default_rng(seed)
    return Lab(
        "The golden rule", *(scene(rng) for scene in (_editing, _hunting, _collecting, _shopping, _tweaking))
    )
