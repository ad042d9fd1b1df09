"""Lesson 4: what a rare class does to measures, to splits and to resampling."""

from functools import partial

import numpy as np

from nbeval import datasets
from nbeval.core.counts import Counts, confusion, matrix_counts
from nbeval.core.types import Array
from nbeval.core.wording import count, percent, plural
from nbeval.labs import Choice, Lab, Picture, Scene, Slider, experiment, learners
from nbeval.labs.charts import Series, bare, bars, columns, curves, doubling, plane, points, say, shares
from nbeval.labs.scoring import measured
from nbeval.studies.dealing import balanced, hold_out
from nbeval.views.chart import Axis, Chart, Dot
from nbeval.views.text import Span

PEOPLE = 10_000
PREVALENCES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
TESTS = {"always healthy": (0.0, 1.0), "90% right": (0.9, 0.9), "99% right": (0.99, 0.99)}


def _prevalence() -> Scene:
    def draw(test: str, prevalence: float) -> Picture:
        (recall, specificity), ill = TESTS[test], PEOPLE * np.array(PREVALENCES)
        well = PEOPLE - ill
        every = Counts(ill * recall, well * (1 - specificity), ill * (1 - recall), well * specificity)
        now = every.each(partial(np.round, decimals=6)).pick(PREVALENCES.index(prevalence))
        found = measured(now, "accuracy", "recall", "precision")
        ends = np.ceil(np.cumsum([0, now.tp, now.fn, now.fp, now.tn]).round(6) / 10).astype(int)
        kinds = [
            ("positive", "triangle", False),
            ("positive", "triangle", True),
            ("negative", "circle", False),
            ("negative-pale", "circle", False),
        ]
        marks = [
            Dot(*np.divmod(np.arange(first, last), 25), color=color, shape=shape, hollow=hollow, size=3.4)  # type: ignore[arg-type]
            for first, last, (color, shape, hollow) in zip(ends, ends[1:], kinds, strict=False)
            if last > first
        ]
        key = [Span("▲ found  △ missed  ", False, "positive"), Span("● false alarm", False, "negative")]
        crowd = Chart(
            bare(-1, 40),
            bare(25, -1),
            marks,
            name="people",
            title="A dot is 10 people",
            note=key,
            height=270,
            min_width=320,
        )
        lines = {
            name: Series(values, color, dash=name == "recall")
            for (name, values), color in zip(
                measured(every, *found).items(), ("c2", "ink", "c1"), strict=True
            )
            if np.isfinite(values).any()
        }
        chart = curves(
            "The same test at every prevalence",
            doubling("Prevalence", PREVALENCES, percent),
            shares(""),
            PREVALENCES,
            lines,
            prevalence,
        )
        caption = (
            f"Accuracy is **{percent(found['accuracy'])}**. The test finds **{count(now.tp)} of the "
            f"{count(now.positives)}** who are ill"
        )
        if now.flagged:
            caption += (
                f" and raises {count(now.fp)} false alarms, so **{percent(found['precision'])}** of those "
                "it flags are ill."
            )
        else:
            caption += ". It flags no one, so its precision is undefined."
        return Picture(say(caption), [[crowd, chart]], now._asdict() | found)

    setup = (
        f"{PEOPLE:,} people are screened. A test that is “90% right” is so for the ill and the healthy alike."
    )
    return Scene(
        "prevalence",
        setup,
        draw,
        test=Choice("Test", TESTS),
        prevalence=Slider("Ill", PREVALENCES, 0.01, percent),
    )


def _stratifying(rng: np.random.Generator) -> Scene:
    def draw(ill: int) -> Picture:
        y = np.arange(300) < ill
        in_test = {
            title: np.array([y[hold_out(strata, None, 1 / 3, rng)].sum() for _ in range(1000)])
            for title, strata in (("Random splits", 0 * y), ("Stratified splits", y))
        }
        edges = np.arange(-0.5, max(7, ill * 2 // 3 + 2))
        across = Axis(
            "Ill rows in the test set",
            (edges[0], edges[-1]),
            [(k, str(k)) for k in range(len(edges) - 1)],
            grid=False,
        )
        colors = ["positive", *["muted"] * (len(edges) - 2)]
        charts = [
            Chart(
                across,
                shares("Share of splits"),
                [columns(found, edges, colors)],
                name=title.split()[0].lower(),
                title=title,
                height=250,
            )
            for title, found in in_test.items()
        ]
        random, stratified = in_test.values()
        caption = (
            f"A random split puts from **{random.min()} to {random.max()}** of the {ill} ill rows in the "
            "test set"
        )
        if none := np.mean(random == 0):
            caption += f", and in **{percent(none)}** of splits none at all, so recall can't be measured"
        caption += f". A stratified split always puts {plural(stratified.max(), 'ill row')} there."
        numbers = {
            "fewest": random.min(),
            "most": random.max(),
            "none": none,
            "stratified": stratified.mean(),
        }
        return Picture(say(caption), [charts], numbers)

    setup = "A third of 300 rows is held out, 1,000 times. Stratifying splits each class on its own."
    return Scene("stratifying", setup, draw, ill=Slider("Ill rows", [3, 6, 9, 15, 30]))


def _resampling(rng: np.random.Generator) -> Scene:
    def sample(n: int) -> tuple[Array, Array]:
        X, y = datasets.noise(n, features=2, share=0.08, seed=rng)
        return 0.33 * (X + 0.7 * y[:, None]), y

    def rebalance(rows: Array, y: Array, method: str) -> Array:
        return rows if method == "none" else balanced(rows, y, method.removesuffix("sample"), rng)

    studies = [(*sample(225), *sample(300)) for _ in range(20)]

    def run(method: str, early: bool) -> tuple[Chart, Counts, Counts, float]:
        tables, copied = np.zeros((2, 2, 2)), []
        for X, y, X_new, y_new in studies:
            rows = rebalance(np.arange(len(y)), y, method if early else "none")
            held = hold_out(y[rows], None, 1 / 3, rng)
            train, test = rebalance(rows[~held], y, "none" if early else method), rows[held]
            for table, (new, truth) in zip(tables, [(X[test], y[test]), (X_new, y_new)], strict=True):
                table += confusion(truth, learners.neighbours(X[train], y[train], new), 2)
            copied.append(np.isin(test[y[test] == 1], train).mean())
        # Copies are moved a little, or they would hide the row that they copy.
        shown = X[test] + 0.02 * np.isin(test, train)[:, None] * rng.normal(size=(len(test), 2))
        marks = [*points(X[train], y[train], size=3.6), *points(shown, y[test], hollow=True, size=3)]
        chart = plane("One study", marks, "filled: training · hollow: test")
        return (
            chart,
            matrix_counts(tables[0]).pick(1),
            matrix_counts(tables[1]).pick(1),
            float(np.mean(copied)),
        )

    plain = run("none", False)

    def draw(method: str, when: str) -> Picture:
        early = when == "before the split"
        chart, *counts, copied = plain if method == "none" else run(method, early)
        said, true = (measured(each, "recall", "precision", "accuracy") for each in counts)
        panels = [
            bars(
                title,
                {name.capitalize(): value for name, value in found.items()},
                [color],
                name=name,
                min_width=150,
                span=0.7,
            )
            for title, name, found, color in [
                ("The test set says", "reported", said, "c1"),
                ("Fresh patients", "fresh", true, "c0"),
            ]
        ]
        why = {
            ("oversample", True): f"{percent(copied)} of the ill test rows have a copy in the training set.",
            ("undersample", True): "Half the test rows are ill, and only 8% of real patients are.",
        }.get((method, early), "The test rows were left alone, so they stand for real patients.")
        caption = (
            f"The test set shows recall **{percent(said['recall'])}** and precision "
            f"**{percent(said['precision'])}**. On fresh patients they are **{percent(true['recall'])}** "
            f"and **{percent(true['precision'])}**. {why}"
        )
        numbers = {f"test_{k}": v for k, v in said.items()} | {f"fresh_{k}": v for k, v in true.items()}
        return Picture(say(caption), [[chart, *panels]], numbers | {"copied": copied})

    return Scene(
        "resampling",
        "5-NN learns from 225 patients, of whom 8% are ill (triangles). The figures pool 20 such studies.",
        draw,
        method=Choice("Balance", ["none", "oversample", "undersample"], "oversample"),
        when=Choice("When", ["before the split", "training rows only"]),
    )


@experiment
def imbalance(*, seed: int = 0) -> Lab:
    """Rare classes: accuracy and precision against prevalence, stratifying, and the leak in resampling.

    >>> imbalance(test="99% right", prevalence=0.01).numbers["precision"]
    0.5
    """
    rng = np.random.default_rng(seed)
    return Lab("Rare classes", _prevalence(), _stratifying(rng), _resampling(rng))
