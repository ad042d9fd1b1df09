"""Lesson 13: differences that chance makes, the tests that see through them, and other grounds to choose."""

from collections.abc import Callable
from functools import cache
from statistics import NormalDist

import numpy as np

from nbeval import datasets, stats
from nbeval.core.inference.split_tests import corrected_t
from nbeval.core.types import Array
from nbeval.core.wording import count, percent
from nbeval.labs import Lab, Picture, Scene, Slider, experiment, learners
from nbeval.labs.charts import Series, columns, curves, doubling, landmark, say, shares
from nbeval.views.card import Table
from nbeval.views.chart import Axis, Chart
from nbeval.views.text import Span

SIZES = (100, 300, 1000)
_GAP = Slider("A's true lead", [0, 0.02, 0.05], show="{:.2f}".format)
_ROWS = Slider("Test rows", SIZES)


def _histogram(leads: Array, significant: Array, truth: float, label: str) -> Chart:
    edges = (np.arange(-16, 18) - 0.5) / 100 + 1e-9
    every = columns(leads, edges, "track")
    marks = [
        every,
        columns(leads[significant], edges, "c1", len(leads)),
        *landmark(truth, "truth"),
    ]
    up = Axis("Share of studies", (0, 1.15 * np.asarray(every.y1).max()), percent=True)
    return Chart(
        Axis(label, (edges[0], edges[-1]), grid=False),
        up,
        marks,
        name="leads",
        title=f"{len(leads):,} studies",
        note=Span("in colour: p < 0.05", False, "c1"),
        height=250,
    )


def _paired(
    test: str, measure: str, studies: Callable[[float, int], Array], gap: float, rows: int
) -> Picture:
    """`studies` gives the leads and the p-values for a true lead and a size of test set."""
    leads, p = studies(gap, rows)
    found = {each: [np.mean(studies(each, size)[1] < 0.05) for size in SIZES] for each in _GAP.values}
    lines = {
        f"lead {each:g}" if each else "no lead": Series(rates, "c1" if each == gap else "muted", each != gap)
        for each, rates in found.items()
    }
    chart = curves(
        f"How often {test} finds a difference",
        doubling("Test rows", SIZES),
        shares(""),
        SIZES,
        lines,
        rows,
        span=0.8,
    )
    rate, wide, behind = (
        found[gap][SIZES.index(rows)],
        np.mean(np.abs(leads) > 0.03 - 1e-9),
        np.mean(leads < -1e-9),
    )
    if gap:
        caption = (
            f"A really is better, yet B comes out ahead in **{percent(behind)}** of studies. {test} finds "
            "the difference "
        )
        caption += (
            f"in **{percent(rate)}**. In the rest the data cannot tell them apart, which doesn't make them "
            "equal."
        )
    else:
        caption = (
            f"A and B are equally good, yet one leads by 0.03 or more in **{percent(wide)}** of studies. "
        )
        caption += f"{test} is fooled in **{percent(rate)}**."
    numbers = {"significant": rate, "b_ahead": behind, "lead_of_3_points": wide}
    return Picture(
        say(caption), [[_histogram(leads, p < 0.05, gap, f"{measure} of A minus B"), chart]], numbers
    )


def _mcnemar(rng: np.random.Generator) -> Scene:
    p_value = cache(lambda a, b: stats.mcnemar(a, b).p_value)

    @cache
    def studies(gap: float, rows: int) -> Array:
        alone = rng.multinomial(rows, [0.1 + gap / 2, 0.1 - gap / 2, 0.8], 2000)[:, :2]
        return np.array([((a - b) / rows, p_value(a, b)) for a, b in alone.tolist()]).T

    def draw(gap: float, rows: int) -> Picture:
        return _paired("McNemar's test", "Accuracy", studies, gap, rows)

    setup = (
        "Two models meet the same test rows, and disagree on a fifth of them. Only those rows count in "
        "McNemar's test."
    )
    return Scene("McNemar", setup, draw, gap=_GAP, rows=_ROWS)


def _delong(rng: np.random.Generator) -> Scene:
    @cache
    def studies(gap: float, rows: int) -> Array:
        y = np.arange(rows) % 2
        apart = 2**0.5 * np.array([[NormalDist().inv_cdf(auc)] for auc in (0.8 + gap, 0.8)])
        noise = (rng.normal(size=(200, 2, rows)) + rng.normal(size=(200, 1, rows))) / 2**0.5
        tests = [stats.delong(y, a, b) for a, b in noise + apart * y]
        return np.array(
            [(each.difference.value, each.p_value) for each in tests if each.difference is not None]
        ).T

    def draw(gap: float, rows: int) -> Picture:
        return _paired("DeLong's test", "AUC", studies, gap, rows)

    setup = (
        "Two models score the same test rows, and B's true AUC is 0.80. DeLong's test compares their AUCs."
    )
    return Scene("DeLong", setup, draw, gap=_GAP, rows=_ROWS)


def _cross_validated(rng: np.random.Generator) -> Scene:
    counts, y = (1, 2, 3, 5, 10), np.arange(200) % 2
    X = rng.normal(size=(200, 400, 2)) + y[:, None, None]
    tests = [test for _ in range(10) for test in np.split(rng.permutation(200), 10)]
    scores = np.array(
        [learners.one_feature_accuracy(X, y, np.setdiff1d(range(200), test), test) for test in tests]
    )
    gaps = (scores[..., 0] - scores[..., 1]).T
    naive, corrected = (
        np.array([[corrected_t(each[: 10 * k], ratio).p_value < 0.05 for each in gaps] for k in counts])
        for ratio in (0, 1 / 9)
    )
    lines = {
        "naive t": Series(naive.mean(axis=1), "c1"),
        "corrected t": Series(corrected.mean(axis=1), "c0"),
        "5%": Series(0.05, "muted", True),
    }

    def draw(repeats: int) -> Picture:
        at = counts.index(repeats)
        leads = _histogram(
            gaps[:, : 10 * repeats].mean(axis=1), naive[at], 0, "Accuracy of A minus B, with the naive t test"
        )
        chart = curves(
            "False alarms", doubling("Repeats", counts), shares("", 0, 0.8), counts, lines, repeats, span=0.8
        )
        caption = (
            f"The naive t test takes the {10 * repeats} folds for independent evidence, and finds a "
            f"difference in **{percent(naive[at].mean())}** of studies. The corrected t allows for the "
            f"shared rows, and finds one in **{percent(corrected[at].mean())}**."
        )
        return Picture(
            say(caption), [[leads, chart]], {"naive": naive[at].mean(), "corrected": corrected[at].mean()}
        )

    setup = "Two equally good learners are compared by repeated 10-fold cross-validation on 200 rows."
    return Scene("corrected t", setup, draw, repeats=Slider("Repeats", counts, 10))


def _criteria(rng: np.random.Generator) -> Scene:
    new, truth = datasets.waves(1000, noise=0, seed=rng)

    def draw(training_rows: int) -> Picture:
        X, y = datasets.waves(training_rows, noise=0, seed=rng)
        labels = [y, y ^ (rng.random(len(y)) < 0.2)]
        trees = learners.Trees([(X, each) for each in labels], 5)
        said = {
            "1-NN": [learners.neighbours(X, each, new, 1) for each in labels],
            "a tree of depth 5": list(trees.predict(new)),
            "a perceptron": [learners.side_of(learners.perceptron(X, each, rng), new) for each in labels],
        }
        clean, noisy = np.mean(np.array(list(said.values())) == truth, axis=2).T
        nodes = len(learners.Trees([(X, y)], 5).shares)
        work = [f"{count(len(y))} distances", "at most 5 questions", "1 weighted sum"]
        kept = [f"{count(len(y))} rows", f"{nodes} nodes", "3 weights"]
        reasons = ["a similar row", "a short rule", "a weight for each feature"]
        rows = list(zip(said, map(percent, clean), map(percent, noisy), work, kept, reasons, strict=True))
        headers = [
            "Learner",
            "Accuracy",
            "Robustness: 20% wrong labels",
            "Speed: one prediction",
            "Scale: what it keeps",
            "Explains by",
        ]
        names = list(said)
        caption = (
            f"With clean labels **{names[clean.argmax()]}** is the most accurate, and with a fifth of them "
            f"wrong **{names[noisy.argmax()]}** is. For each prediction 1-NN measures **{count(len(y))}** "
            "distances, while the tree asks at most five questions."
        )
        numbers = {
            f"{name}_{kind}": each[k]
            for k, name in enumerate(["knn", "tree", "perceptron"])
            for kind, each in (("clean", clean), ("noisy", noisy))
        }
        return Picture(say(caption), [[Table(headers, rows, name="criteria")]], numbers)

    setup = "Accuracy is one criterion among several. Three learners meet the same two classes."
    return Scene(
        "other criteria", setup, draw, training_rows=Slider("Training rows", [100, 300, 1000, 3000], 1000)
    )


@experiment
def significance(*, seed: int = 0) -> Lab:
    """See how far equal models differ by chance, and how McNemar, DeLong and the corrected t judge it.

    >>> alarms = significance(repeats=10).numbers
    >>> alarms["naive"] > 0.4 > 0.1 > alarms["corrected"]
    True
    """
    rng = np.random.default_rng(seed)
    return Lab("Is A better than B?", _mcnemar(rng), _delong(rng), _cross_validated(rng), _criteria(rng))
