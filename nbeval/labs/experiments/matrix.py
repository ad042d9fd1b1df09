"""Lesson 3: edit a confusion matrix, and watch the formulas fill in."""

import re
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.formulas import Formula, named
from nbeval.core.measures import find_measure
from nbeval.labs import Choice, Lab, Picture, Scene, Slider, experiment
from nbeval.labs.controls import Count
from nbeval.labs.scoring import formula_of
from nbeval.views.card import Table
from nbeval.views.chart import Axis, Bar, Chart, Mark, Text
from nbeval.views.text import Phrase, Slot, Span, When

_CELLS = {"TP": "true positives", "FN": "false negatives", "FP": "false positives", "TN": "true negatives"}
_COLORS = {"TP": "positive", "FN": "positive-pale", "FP": "negative-pale", "TN": "negative"}
_MEANINGS = {
    "accuracy": "the share of all rows that are right",
    "error_rate": "the share of all rows that are wrong",
    "recall": "also called sensitivity: the share of the positive row that is found",
    "specificity": "the share of the negative row that is cleared",
    "precision": "the share of the predicted positive column that is right",
    "f1": "the harmonic mean of precision and recall, which ignores true negatives",
    "fbeta": "(1 + β²)PR ÷ (β²P + R), which leans to recall R as β grows and to precision P as it shrinks",
}
_ANIMALS = ("cat", "dog", "fox")


def _counted(name: str, beta: float = 1) -> tuple[str, Formula]:
    if name == "fbeta":
        return f"F-beta (β = {beta:g})", formula_of(name, beta=beta)
    return find_measure(name).title, formula_of(name)


def _filled(formula: Formula) -> list[Phrase]:
    """A formula as it is spelled, with the live counts in place of its symbols."""
    parts = re.split(r"([TF][PN])", str(formula))
    return [Slot(Formula(part), "count") if part in _CELLS else part for part in parts]


def _tiles(classes: Sequence[str], cells: Mapping[str, str], used: str, words: Mapping[str, str]) -> Chart:
    """A matrix in which each count, row by row, is one of TP, FN, FP and TN. Those not `used` are grey."""
    size = len(classes)
    y, x = np.divmod(np.arange(size**2), size)
    colors = [_COLORS[kind] if kind in used else "wash" for kind in cells.values()]
    inks = ["paper" if color in ("positive", "negative") else "ink" for color in colors]
    marks: list[Mark] = [
        Bar(x + 0.02, x + 0.98, y + 0.02, y + 0.98, color=colors),
        Text(
            x + 0.5,
            y + 0.42,
            [Slot(Formula(name), "count") for name in cells],
            color=inks,
            size=20,
            bold=True,
        ),
        Text(x + 0.5, y + 0.42, [words[kind] for kind in cells.values()], color=inks, dy=32),
    ]
    ticks = [(index + 0.5, name) for index, name in enumerate(classes)]
    across, down = (
        Axis("Predicted", (0, size), ticks, grid=False),
        Axis("Actual", (size, 0), ticks, grid=False),
    )
    return Chart(
        across,
        down,
        marks,
        name="matrix",
        title="Confusion matrix",
        note="type in any cell",
        height=250,
        min_width=300,
    )


def _two_classes() -> Scene:
    def draw(measure: str, beta: float) -> Picture:
        formulas = {name: _counted(name, beta) for name in _MEANINGS}
        rows: list[list[Phrase]] = [
            [
                Span(title, name == measure),
                str(formula),
                _filled(formula),
                Slot(formula, bold=name == measure),
            ]
            for name, (title, formula) in formulas.items()
        ]
        table = Table(
            ["Measure", "Formula", "Filled in", "Value"],
            rows,
            labels=3,
            name="measures",
            title="Measures",
            span=1.7,
            min_width=480,
        )
        title, formula = formulas[measure]
        value = When(formula + 1, Slot(formula, bold=True), Span("undefined, since it divides by zero"))
        caption = [Span(title), " = ", _filled(formula), " = ", value, f". It is {_MEANINGS[measure]}."]
        tiles = _tiles(["positive", "negative"], {name: name for name in _CELLS}, str(formula), _CELLS)
        return Picture(caption, [[tiles, table]], {name: formula for name, (_, formula) in formulas.items()})

    start = named(Counts(tp=40, fp=20, fn=10, tn=130))
    presets = {
        "Start": start,
        "Flag everyone": named(Counts(50, 150, 0, 0)),
        "Flag no one": named(Counts(0, 0, 50, 150)),
        "Rare positives": named(Counts(4, 200, 1, 1300)),
    }
    counts = {
        name: Count(words.capitalize(), start[name], index % 2 + 0.5, index // 2 + 0.42)
        for index, (name, words) in enumerate(_CELLS.items())
    }
    return Scene(
        "two classes",
        "Type any counts. The cells that the chosen measure looks at are in colour.",
        draw,
        presets,
        measure=Choice("Measure", _MEANINGS, show=lambda name: _counted(name)[0].partition(" (")[0]),
        beta=Slider("β", [0.2, 0.5, 1, 2, 3, 5], 2),
        **counts,
    )


def _three_classes() -> Scene:
    pairs = {f"{actual}_as_{said}": (actual, said) for actual, said in product(_ANIMALS, repeat=2)}

    def kinds(positive: str) -> dict[str, str]:
        return {
            name: "FT"[(actual == positive) == (said == positive)] + "NP"[said == positive]
            for name, (actual, said) in pairs.items()
        }

    def against_rest(positive: str) -> dict[str, Formula]:
        sums = dict.fromkeys(_CELLS, Formula(0))
        for name, kind in kinds(positive).items():
            sums[kind] += Formula(name)
        return sums

    measures, own = ("precision", "recall", "f1"), {name: against_rest(name) for name in _ANIMALS}
    each = {name: [_counted(m)[1].substitute(own[name]) for m in measures] for name in _ANIMALS}
    macro = [sum(column, Formula(0)) / 3 for column in zip(*each.values(), strict=True)]
    pooled = {kind: sum((sums[kind] for sums in own.values()), Formula(0)) for kind in _CELLS}
    micro = [_counted(m)[1].substitute(pooled) for m in measures]

    def draw(positive: str) -> Picture:
        lines = {**each, "macro: the mean of the classes": macro, "micro: all counts pooled": micro}
        rows: list[list[Phrase]] = [
            [Span(name, name == positive), *(Slot(value, bold=name == positive) for value in values)]
            for name, values in lines.items()
        ]
        table = Table(
            ["Class", "Precision", "Recall", "F1"], rows, name="classes", title="Each class against the rest"
        )
        caption = [
            ["Against the rest, ", Span(positive), " has "],
            [[f"{kind} = ", Slot(total, "count", True), ", "] for kind, total in own[positive].items()],
            [
                "so its recall is ",
                Slot(each[positive][1], bold=True),
                ". Accuracy is ",
                Slot(micro[1], bold=True),
            ],
            [" but macro recall is ", Slot(macro[1], bold=True), ": it gives every class an equal say."],
        ]
        numbers = own[positive] | dict(zip(measures, each[positive], strict=True)) | {"accuracy": micro[1]}
        numbers |= {f"macro_{name}": value for name, value in zip(measures, macro, strict=True)}
        tiles = _tiles(_ANIMALS, kinds(positive), "TP FN FP TN", {kind: kind for kind in _CELLS})
        return Picture(caption, [[tiles, table]], numbers)

    start = [80, 8, 2, 10, 68, 2, 3, 5, 2]
    counts = {
        name: Count(f"Actual {actual}, predicted {said}", start[index], index % 3 + 0.5, index // 3 + 0.42)
        for index, (name, (actual, said)) in enumerate(pairs.items())
    }
    setup = "With several classes, each takes its turn as the positive one and the others count as negative."
    return Scene("three classes", setup, draw, positive=Choice("Positive class", _ANIMALS, "fox"), **counts)


@experiment
def matrix() -> Lab:
    """Edit the counts and beta, and watch the formulas fill in. Start from your own with TP=, FN=, FP=, TN=.

    >>> matrix(TP=8, FN=2, measure="recall").caption.partition(". ")[0]
    'Recall = 8 ÷ (8 + 2) = 0.800'
    """
    return Lab("The confusion matrix", _two_classes(), _three_classes())
