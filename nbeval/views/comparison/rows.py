"""Who gets which rows right."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import count, number, percent, plural, shorten
from nbeval.views.card import Tab
from nbeval.views.chart import Axis, Bar, Chart, Rule, Text
from nbeval.views.comparison.verdict import named
from nbeval.views.rows import Field, field_of
from nbeval.views.text import Span

CELLS = ("both", "first", "second", "neither")
"""Who is right, in the order of the codes that `outcomes` gives."""
_MOST_CLASSES = 8


class Agreement(NamedTuple):
    pair: tuple[str, str]
    tab: Tab


def outcomes(a: Predictions, b: Predictions) -> Array:
    return (a.decisions != a.truth).view(np.int8) * np.int8(2) + (b.decisions != b.truth)


def pair_fields(models: Mapping[str, Predictions], shown: Array) -> list[Field]:
    """What each model made of some rows."""
    fields = []
    for name, rows in models.items():
        texts = [str(rows.classes[code]) for code in rows.decisions[shown]]
        if rows.scores is not None:
            scores = rows.scores[shown] if rows.binary else rows.scores[shown, rows.decisions[shown]]
            texts = [f"{text} ({number(score)})" for text, score in zip(texts, scores.tolist(), strict=True)]
        fields.append(field_of(name, texts))
    return fields


def agreement(
    pair: tuple[str, str], models: Mapping[str, Predictions], color: Mapping[str, str]
) -> Agreement:
    a, b = (models[name] for name in pair)
    by_class = np.bincount(
        a.truth.astype(np.intp) * 4 + outcomes(a, b), minlength=4 * len(a.classes)
    ).reshape(-1, 4)
    _, first, second, neither = totals = by_class.sum(axis=0)
    sentence = [
        ["Only ", named(pair[:1], color), " is right on ", Span(plural(first, "row")), ", and only "],
        [named(pair[1:], color), " on ", Span(count(second)), f". Both get {plural(neither, 'row')} wrong."],
    ]
    shades = [color[name] for name in pair]
    panels = [
        _cells(pair, totals, shades),
        _by_class(pair, by_class, [str(each) for each in a.classes], shades),
    ]
    footer = "Each model decides as it did when it was evaluated."
    footer += " Every row counts once here, whatever its weight." * a.weighted
    return Agreement(pair, Tab("rows", [panels], title="Who is right", sentence=sentence, footer=footer))


def _cells(pair: tuple[str, str], totals: Array, shades: list[str]) -> Chart:
    a, b = (shorten(name, 11) for name in pair)
    x, y = np.array([0, 1, 0, 1]), np.array([0, 0, 1, 1])
    meanings, ink = (
        ["both right", f"only {a} right", f"only {b} right", "both wrong"],
        ["ink", "paper", "paper", "ink"],
    )
    tips = [f"{meaning}: {plural(total, 'row')}" for meaning, total in zip(meanings, totals, strict=True)]
    marks = [
        Bar(x - 0.49, x + 0.49, y - 0.48, y + 0.48, color=["wash", *shades, "wash"], keys=CELLS, tips=tips),
        Text(x, y, [count(total) for total in totals], size=24, bold=True, dy=-16, color=ink),
        Text(x, y, meanings, dy=10, color=ink),
        Text(x, y, [f"{percent(total / totals.sum())} of rows" for total in totals], dy=27, color=ink),
    ]
    return Chart(
        Axis(b, (-0.5, 1.5), [(0, "right"), (1, "wrong")], grid=False),
        Axis(a, (1.5, -0.5), [(0, "right"), (1, "wrong")], grid=False),
        marks,
        name="agreement",
        title="Right and wrong",
        height=200,
        right=0,
        min_width=310,
        description="; ".join(tips),
    )


def _by_class(pair: tuple[str, str], by_class: Array, labels: list[str], shades: list[str]) -> Chart:
    shown = np.sort(np.argsort(-by_class[:, 1:3].sum(axis=1), kind="stable")[:_MOST_CLASSES])
    first, second = by_class[shown, 1:3].T
    y, reach = np.arange(len(shown)), 1.3 * max(first.max(), second.max(), 1)
    half = min(0.36, 0.08 * len(shown))
    marks = [
        Bar(-first, 0, y - half, y + half, color=shades[0]),
        Bar(0, second, y - half, y + half, color=shades[1]),
        Rule(0, 0, color="muted"),
        Text(-first, y, [count(each) for each in first], anchor="end", dx=-5),
        Text(second, y, [count(each) for each in second], anchor="start", dx=5),
    ]
    sides = [(-reach / 2, f"only {shorten(pair[0], 12)}"), (reach / 2, f"only {shorten(pair[1], 12)}")]
    return Chart(
        Axis("", (-reach, reach), sides, grid=False, tick_colors=shades),
        Axis(
            "", (len(shown) - 0.5, -0.5), [(at, labels[index]) for at, index in enumerate(shown)], grid=False
        ),
        marks,
        name="disagreements",
        title="Rows that only one gets right",
        note="by true class" if len(labels) == len(shown) else f"the {len(shown)} classes with most",
        height=200,
        min_width=310,
        description="; ".join(
            f"{labels[index]}: {pair[0]} {by_class[index, 1]}, {pair[1]} {by_class[index, 2]}"
            for index in shown
        ),
    )
