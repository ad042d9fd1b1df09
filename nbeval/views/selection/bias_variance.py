"""Bias and variance along a parameter, or model by model, under squared loss and under 0-1 loss."""

from collections.abc import Sequence

import numpy as np

from nbeval.core.decomposition import SquaredParts, ZeroOneParts
from nbeval.core.types import Array
from nbeval.core.wording import number, percent, shorten
from nbeval.views.card import Card, Tab, Table
from nbeval.views.chart import Axis, Bar, Chart, Dot, Line, Mark, Rule, Text
from nbeval.views.selection.train_curves import LABEL_ROOM, domain_of, end_labels, steps_axis
from nbeval.views.text import Phrase, Span

BIAS, VARIANCE = "c4", "c2"
_HEIGHT = 230


def parts_sentence(names: Sequence[str], squared: SquaredParts) -> Phrase:
    if np.isnan(squared.error).all():
        return "No row has been predicted twice yet, so there is nothing to compare."
    best = int(np.nanargmin(squared.error))
    error, variance = squared.error[best], squared.variance[best]
    name = Span(shorten(names[best], 80))
    opening = [name, " has squared error "] if len(names) == 1 else [name, " has the least squared error, "]
    if not error:
        return [opening, Span("0"), ": every fit is certain, and right."]
    return [
        [
            opening,
            Span(number(error)),
            ": ",
            Span(f"{percent(1 - variance / error)} bias and noise", color=BIAS),
        ],
        [", and ", Span(f"{percent(variance / error)} variance", color=VARIANCE), "."],
    ]


def parts_card(
    names: Sequence[str],
    steps: tuple[str, Sequence[str]] | None,
    zero_one: ZeroOneParts,
    squared: SquaredParts,
    subtitle: str,
    notes: Sequence[str],
) -> Card:
    """Each part is an array over `names`. `steps` gives the parameter that they lie along, and its values."""
    axis = steps_axis(*(steps or ("", names)))
    charts = [_stacked(names, axis, squared), _signed(names, axis, zero_one, joined=steps is not None)]
    footer = (
        "Bias is the error of the typical prediction. It includes the noise in the labels, which real data "
        "can't separate. Under 0–1 loss, variance harms where that prediction is right, and helps where it "
        "is wrong."
    )
    headers = [
        "Model",
        "Squared error",
        "Bias, noise",
        "Variance",
        "Error rate",
        "Bias, noise",
        "Harmful",
        "Helpful",
    ]
    columns = np.transpose([*squared, zero_one.error, zero_one.bias, zero_one.harmful, zero_one.helpful])
    rows = [[shorten(name, 80), *map(number, values)] for name, values in zip(names, columns, strict=True)]
    table = Table(headers, rows, name="numbers", title="Squared loss, then 0–1 loss", span=3)
    tabs = [Tab("parts", [charts], footer=footer), Tab("numbers", [[table]], footer=footer)]
    return Card("Bias and variance", subtitle, parts_sentence(names, squared), tabs, notes)


def _stacked(names: Sequence[str], axis: Axis, parts: SquaredParts) -> Chart:
    x, half = np.arange(len(names)), min(0.36, 0.12 * len(names))
    tips = [
        f"{name}: {number(error)} = bias and noise {number(bias)} + variance {number(variance)}"
        for name, error, bias, variance in zip(names, *parts, strict=True)
    ]
    domain = 0, 1.12 * np.nanmax(parts.error, initial=0) or 1
    marks: list[Mark] = [
        Bar(x - half, x + half, 0, parts.bias, color=BIAS, opacity=0.85, tips=tips),
        Bar(x - half, x + half, parts.bias, parts.error, color=VARIANCE, opacity=0.45, tips=tips),
    ]
    if len(names) <= 7:
        marks.append(Text(x, parts.error, [number(error) for error in parts.error], dy=-9, size=11))
    labels = [("bias, noise", parts.bias / 2, BIAS), ("variance", parts.bias + parts.variance / 2, VARIANCE)]
    return _chart(
        axis, Axis("Brier score", domain), marks, labels, tips, "squared", "Squared loss", "bias + variance"
    )


def _signed(names: Sequence[str], axis: Axis, parts: ZeroOneParts, joined: bool) -> Chart:
    """The parts don't stack, since one of them is subtracted."""
    x = np.arange(len(names))
    tips = [
        f"{name}: {number(error)} = bias and noise {number(bias)} + harmful variance {number(harmful)} − "
        f"helpful variance {number(helpful)}"
        for name, error, bias, _, harmful, helpful in zip(names, *parts, strict=True)
    ]
    marks: list[Mark] = [Rule(y0=0, y1=0, color="track")]
    labels = [
        ("− helpful", -parts.helpful, VARIANCE),
        ("+ harmful", parts.harmful, VARIANCE),
        ("bias, noise", parts.bias, BIAS),
        ("error", parts.error, "ink"),
    ]
    for index, (_, values, color) in enumerate(labels):
        if joined:
            marks.append(Line(x, values, color=color, dash=index == 0, width=2.5 if color == "ink" else 1.5))
        shape = ("triangle", "triangle", "square", "circle")[index]
        aside = 0 if joined else 0.05 * (index - 1.5)
        marks.append(Dot(x + aside, values, size=3.5, color=color, shape=shape, hollow=index == 0, tips=tips))  # type: ignore[arg-type]
    side = Axis("Error rate", domain_of(*(values for _, values, _ in labels)))
    return _chart(
        axis, side, marks, labels, tips, "zero_one", "0–1 loss", "bias + harmful − helpful variance"
    )


def _chart(
    x: Axis,
    y: Axis,
    marks: list[Mark],
    labels: list[tuple[str, Array, str]],
    tips: list[str],
    name: str,
    title: str,
    note: str,
) -> Chart:
    return Chart(
        x,
        y,
        marks + end_labels(labels, x, y.domain or (0, 1), _HEIGHT),
        name=name,
        title=title,
        note=note,
        description=f"{title}. {'; '.join(tips[:12])}",
        height=_HEIGHT,
        right=LABEL_ROOM,
        min_width=340,
    )
