"""Lesson 2: where to split, and how much one split's estimate is left to luck."""

from typing import Any

import numpy as np

from nbeval import datasets
from nbeval.core.inputs.columns import check_same_rows, count_rows
from nbeval.core.types import Array
from nbeval.core.wording import percent, plural
from nbeval.labs import Lab, Picture, Scene, Slider, Steps, experiment, learners
from nbeval.labs.charts import Series, bare, curves, say, shares
from nbeval.results.rows import take_rows
from nbeval.views.chart import Axis, Cells, Chart, Dot, Line
from nbeval.views.text import Span

SHARES = (0.1, 0.2, 1 / 3, 0.5, 2 / 3, 0.8, 0.9, 0.95)
SPLITS = 30


def _predict(model: Any, X: Any, y: Array, trains: list[Array], new: Any) -> Array:
    """Splits x rows: what the model of each split says of each new row."""
    if model is None:
        return learners.Trees([(X[train], y[train]) for train in trains], 20).predict(new)
    learn = learners.from_model(model)
    return np.array([learn(take_rows(X, train), y[train], new) for train in trains])


@experiment
def holdout(model: Any = None, X: Any = None, y: Any = None, *, seed: int = 0) -> Lab:
    """Move the split between training and test rows, and see the estimates of 30 random splits scatter.

    Args:
        model: Your own classifier, in place of a decision tree. It is fitted 240 times.
        X, y: Your own rows, in place of 180 from the spirals. Their true accuracy can't be known.

    >>> holdout(share=0.5).numbers["test_rows"]
    90
    """
    if (X is None) != (y is None) or (X is not None and model is None):
        raise TypeError("To use your own rows, give all three: holdout(model, X, y).")
    rng, made_up = np.random.default_rng(seed), X is None
    if made_up:
        new, truth = datasets.spirals(180 + 600, seed=rng)
        X, y = new[:180], truth[:180]
    else:
        check_same_rows(X=X, y=y)
        new, truth = X, y = X, np.asarray(y)
        if not count_rows(X) == len(y) >= 40:
            raise ValueError(f"X and y need the same 40 or more rows, not {count_rows(X):,} and {len(y):,}.")
    n = len(y)
    places = np.array([rng.permutation(n) for _ in range(SPLITS)])
    trains = np.array([places < round(share * n) for share in SHARES])
    right = _predict(model, X, y, [np.flatnonzero(each) for each in trains.reshape(-1, n)], new) == truth
    right = right.reshape(len(SHARES), SPLITS, -1)
    flattered, estimates = (right[..., :n].mean(axis=2, where=among) for among in (trains, ~trains))
    true = right[..., n:].mean(axis=(1, 2)) if made_up else np.full(len(SHARES), np.nan)

    accuracy, splits = shares("Accuracy", np.floor(estimates.min() * 10 - 0.1) / 10), np.arange(1, SPLITS + 1)
    columns = np.arange(len(SHARES))
    across = Axis(
        "Share of rows for training", (-0.5, 7.1), list(enumerate(map(percent, SHARES))), grid=False
    )
    jitter = columns[:, None] + rng.uniform(-0.3, 0.1, SPLITS)
    cloud = Dot(jitter.ravel(), estimates.ravel(), color="track", size=2.6)
    lines = {"training": Series(flattered.mean(axis=1), "muted", True)}
    lines |= {"truth": Series(true, "ink", True)} if made_up else {}

    def draw(share: float, split: int) -> Picture:
        at = SHARES.index(share)
        found, train = estimates[at], trains[at, split - 1]
        tested, running = n - int(train.sum()), np.where(splits <= split, found.cumsum() / splits, np.nan)
        # A user's rows are drawn in shuffled order, which keeps the strip small however many they are.
        dealt = train[None] if made_up else np.arange(200)[None] < 200 * share
        strip = Chart(
            bare(0, 1),
            bare(0, 1),
            [Cells(dealt.astype(np.uint8), 0, 1, 0, 1, color=["c1", "track"])],
            name="rows",
            title=f"Split {split}",
            height=18,
            note=[f"{n - tested:,} training rows · ", Span(f"{tested:,} test rows", color="c1")],
        )
        now = [
            Dot(jitter[at], found, color="c1", size=3),
            Dot(jitter[at, split - 1], found[split - 1], color="c1", size=6, hollow=True),
        ]
        scatter = curves(
            "Estimates at every share",
            across,
            accuracy,
            columns,
            lines,
            None,
            [cloud, *now],
            name="shares",
            right=60,
        )
        so_far = [Dot(splits[:split], found[:split], color="c1", size=3.5), Line(splits, running, color="c1")]
        levels = {name: Series(each.values[at], each.color, True) for name, each in lines.items()}
        mean = curves(
            "Random subsampling",
            Axis("Split", (0, SPLITS), grid=False),
            accuracy,
            [0, SPLITS],
            levels,
            None,
            so_far,
            name="subsampling",
            note=f"mean of {plural(split, 'split')}: {percent(running[split - 1])}",
        )
        caption = (
            f"This split scores **{percent(flattered[at, split - 1])}** on its training rows and "
            f"**{percent(found[split - 1])}** on its {tested:,} test rows. With other shuffles the estimate "
            f"runs from **{percent(found.min())} to {percent(found.max())}**."
        )
        if made_up:
            caption += f" A model trained on {n - tested} rows truly scores {percent(true[at])} on average."
        numbers = {
            "train_rows": n - tested,
            "test_rows": tested,
            "train_accuracy": flattered[at, split - 1],
            "test_accuracy": found[split - 1],
            "running_mean": running[split - 1],
            "lowest": found.min(),
            "highest": found.max(),
            "spread": found.std(ddof=1),
            "true_accuracy": true[at],
        }
        return Picture(say(caption), [[strip], [scatter, mean]], numbers)

    setup = (
        f"{'A decision tree' if model is None else 'The model'} learns from some of {n:,} rows and is "
        "tested on the rest. Each dot is one random "
        f"split.{' The truth comes from 600 fresh rows.' * made_up}"
    )
    controls = {"share": Slider("Training share", SHARES, 2 / 3, percent), "split": Steps("Split", splits)}
    return Lab("Holdout", Scene("split", setup, draw, **controls))
