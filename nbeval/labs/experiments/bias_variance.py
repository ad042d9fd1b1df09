"""Lesson 10: a model's squared error as bias² + variance + noise."""

from functools import cache
from typing import NamedTuple

import numpy as np

from nbeval.core.decomposition import squared_parts
from nbeval.core.types import Array
from nbeval.labs import Choice, Lab, Picture, Scene, Slider, experiment
from nbeval.labs.charts import bare, say
from nbeval.labs.learners import Trees
from nbeval.views.chart import Axis, Band, Bar, Chart, Dot, Line, Mark, Text, spread
from nbeval.views.text import Span

DEPTHS = np.arange(11)
SETS, SHOWN = 200, 10
_SWINGS = {"low": 0.48, "high": 0.32}
_X = (np.arange(120) + 0.5) / 120
_COLORS = {"noise": "muted", "bias²": "c4", "variance": "c2", "E_train": "c0", "E_approx": "c1"}
_ERROR = Axis("Squared error", (0, 0.4))


class Study(NamedTuple):
    truth: Array
    predicted: Array
    """Depths x training sets x points."""
    errors: dict[str, Array]
    """Each by depth. `error` is measured on fresh labels, apart from the parts that should add up to it."""


def _study(rows: int, swing: float, rng: np.random.Generator) -> Study:
    def chance(x: Array) -> Array:
        return 0.5 + swing * np.tanh(2 * np.sin(3 * np.pi * x))

    X = rng.random((SETS, rows, 1))
    y, truth = (rng.random((SETS, rows)) < chance(X[..., 0])).astype(int), chance(_X)
    trees = Trees(list(zip(X, y, strict=True)), DEPTHS[-1])
    predicted, fitted = (trees.shares[np.array(list(trees.walk(at))), 1] for at in (_X[:, None], X))
    parts = squared_parts(predicted.sum(axis=1), (predicted**2).sum(axis=1), SETS, truth)
    share = (
        rng.binomial(50, truth, (SETS, len(_X))) / 50
    )  # of 50 fresh labels at each point, those that are 1
    errors = {
        "noise": np.full(len(DEPTHS), np.mean(truth * (1 - truth))),
        "bias²": parts.bias.mean(axis=1).clip(0),  # an unbiased estimate can dip below zero
        "variance": parts.variance.mean(axis=1),
        "error": (share * (1 - predicted) ** 2 + (1 - share) * predicted**2).mean(axis=(1, 2)),
        "E_train": ((fitted - y) ** 2).mean(axis=(1, 2)),
    }
    return Study(truth, predicted, errors | {"E_approx": errors["error"] - errors["E_train"]})


def _stack(title: str, errors: dict[str, Array], names: list[str], depth: int, name: str) -> Chart:
    tops = np.cumsum([0 * DEPTHS, *(errors[each] for each in names)], axis=0)
    colors = [_COLORS[each] for each in names]
    marks: list[Mark] = [
        Band(DEPTHS, tops[k], tops[k + 1], color=color, opacity=0.3) for k, color in enumerate(colors)
    ]
    marks += [
        Bar(depth - 0.14, depth + 0.14, tops[:-1, depth], tops[1:, depth], color=colors),
        Dot(DEPTHS, errors["error"], size=3.5),
        Text(
            DEPTHS[-1],
            spread((tops[1:, -1] + tops[:-1, -1]) / 2, 0.025),
            names,
            color=colors,
            anchor="start",
            dx=12,
            bold=True,
        ),
    ]
    return Chart(
        Axis("Depth", (0, 10), grid=False),
        _ERROR,
        marks,
        name=name,
        title=title,
        note="● measured on fresh rows",
        height=260,
        right=74,
    )


def _fits(study: Study, depth: int) -> Chart:
    some = np.c_[study.predicted[depth, :SHOWN], np.full(SHOWN, np.nan)].ravel()
    mean = study.predicted[depth].mean(axis=0)
    marks = [
        Band(_X, study.truth, mean, color="c4", opacity=0.3),
        Line(np.tile(np.r_[_X, np.nan], SHOWN), some, color="c2", opacity=0.3, width=1),
        Line(_X, study.truth, dash=True),
        Line(_X, mean, color="c4", width=3),
    ]
    key = [Span(f"{SHOWN} trees", color="c2"), " · ", Span(f"mean of {SETS}", color="c4"), " · dashed: truth"]
    return Chart(
        bare(0, 1, "Feature"),
        Axis("Chance of class 1", (0, 1)),
        marks,
        name="fits",
        title="Predictions",
        note=key,
        height=278,
    )


@experiment
def bias_variance(*, seed: int = 0) -> Lab:
    """Fit trees to 200 training sets, and split their squared error into bias², variance and noise.

    >>> parts = bias_variance(depth=3).numbers
    >>> abs(parts["bias2"] + parts["variance"] + parts["noise"] - parts["error"]) < 0.002
    True
    """
    rng = np.random.default_rng(seed)
    study = cache(lambda rows, noise: _study(rows, _SWINGS[noise], rng))

    def position(rows: int, noise: str, depth: int) -> tuple[Study, dict[str, float], dict[str, str]]:
        now = {name.replace("²", "2"): each[depth] for name, each in study(rows, noise).errors.items()}
        return study(rows, noise), now, {name: f"**{each:.3f}**" for name, each in now.items()}

    def parts(rows: int, noise_level: str, depth: int) -> Picture:
        found, now, text = position(rows, noise_level, depth)
        total = sum(round(now[part], 3) for part in ("bias2", "variance", "noise"))  # as on screen
        best = int(found.errors["error"].argmin())
        verdict = (
            "This depth is the best."
            if depth == best
            else f"The trees {'underfit' if depth < best else 'overfit'}: depth {best} is the best."
        )
        caption = (
            f"Bias² {text['bias2']} + variance {text['variance']} + noise {text['noise']} make "
            f"**{total:.3f}**, and fresh rows give "
            f"{text['error']}. {verdict}"
        )
        return Picture(
            say(caption),
            [
                [
                    _fits(found, depth),
                    _stack(
                        "The parts of the error", found.errors, ["noise", "bias²", "variance"], depth, "stack"
                    ),
                ]
            ],
            now,
        )

    def splits(rows: int, noise_level: str, depth: int) -> Picture:
        found, now, text = position(rows, noise_level, depth)
        caption = (
            f"E_train is {text['E_train']} and bias² is {text['bias2']}. E_approx is {text['E_approx']} and "
            f"variance is {text['variance']}. Each pair moves the same way with depth, but they are "
            "different things."
        )
        charts = [
            _stack("E_train + E_approx", found.errors, ["E_train", "E_approx"], depth, "tradeoff"),
            _stack("Noise + bias² + variance", found.errors, ["noise", "bias²", "variance"], depth, "stack"),
        ]
        return Picture(say(caption), [charts], now)

    controls = {
        "rows": Slider("Training rows", [30, 100, 300], 100),
        "noise_level": Choice("Noise", _SWINGS),
        "depth": Slider("Depth", DEPTHS, 1),
    }
    setup = (
        f"Trees learn the chance of class 1 from {SETS} training sets. Bias is how far their mean is from "
        "the truth, and variance is how much they differ."
    )
    return Lab(
        "Bias, variance and noise",
        Scene("parts", setup, parts, **controls),
        Scene(
            "two splits",
            "The same test error, split as in the fundamental trade-off and as here.",
            splits,
            **controls,
        ),
    )
