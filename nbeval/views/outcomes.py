"""The two panels that show live counts: the 2 x 2 matrix, and measures with their intervals."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nbeval.core.formulas import FN, FP, TN, TP, Formula
from nbeval.core.intervals import proportion_limits
from nbeval.core.measures import CountMeasure, Measure
from nbeval.core.measures.counted import Proportion
from nbeval.core.types import Label
from nbeval.core.wording import shorten
from nbeval.views.chart import Panel
from nbeval.views.text import Phrase, Slot, Span, noun


@dataclass(frozen=True, eq=False)
class Tile:
    symbol: str
    name: Phrase
    share: Phrase
    color: str
    key: Sequence[int]
    """The positions of its true and predicted classes."""


@dataclass(frozen=True, eq=False)
class Tiles(Panel):
    """The confusion matrix of two classes, row by row."""

    actual: Sequence[Span]
    predicted: Sequence[str]
    tiles: Sequence[Tile]


@dataclass(frozen=True, eq=False)
class Gauge:
    """One measure. It reads `values[name]`, a (value, low, high), or else works that out from the counts."""

    name: str
    title: str
    bounds: tuple[float, float]
    higher_is_better: bool = True
    formula: Formula | None = None
    proportion: Proportion | None = None
    reasons: Sequence[tuple[Formula, str]] = ()
    baseline: float | None = None
    baseline_text: str = ""


@dataclass(frozen=True, eq=False)
class Gauges(Panel):
    gauges: Sequence[Gauge]


def class_name(label: Label, most: int = 40) -> str:
    """A class in a sentence, where a bare number would read as an amount."""
    return shorten(f"class {label}" if is_numeral(label) else str(label), most)


def tiles(names: Sequence[str], positive: int, colors: Sequence[str] = ("negative", "positive")) -> Tiles:
    """The matrix for two class names, with the positive class first. `colors` are the classes' own."""
    yes, no = positive, 1 - positive

    def tile(cell: Formula, beside: Formula, name: str, actual: int, predicted: int) -> Tile:
        color = colors[actual] + ("" if actual == predicted else "-pale")
        share = [Slot(cell / (cell + beside), "percent"), " of row"]
        return Tile(str(cell), noun(cell, name), share, color, (actual, predicted))

    return Tiles(
        [Span(names[index], color=colors[index]) for index in (yes, no)],
        [f"predicted {names[index]}" for index in (yes, no)],
        [
            tile(TP, FN, "true positive", yes, yes),
            tile(FN, TP, "false negative", yes, no),
            tile(FP, TN, "false positive", no, yes),
            tile(TN, FP, "true negative", no, no),
        ],
        name="matrix",
        title="Confusion matrix",
        span=1.2,
        min_width=290,
    )


def gauge(
    measure: Measure, baseline: float | None = None, baseline_text: str = "", independent: bool = True
) -> Gauge:
    """A measure's gauge. Its interval can follow a drag only if the rows are `independent`."""
    title = f"{measure.title}, {measure.average}" if measure.average else measure.title
    common = (measure.name, title, measure.bounds, measure.higher_is_better)
    if not isinstance(measure, CountMeasure) or measure.formula is None or measure.average:
        return Gauge(*common)
    proportion = measure.proportion if independent else None
    return Gauge(*common, measure.formula, proportion, measure.reasons(), baseline, baseline_text)


def reading(shown: Gauge, values: Mapping[str, Any]) -> tuple[float, float, float]:
    """A gauge's value and limits. The twin is in `js/src/panels/Gauges.tsx`."""
    if shown.name in values or shown.formula is None:
        return values[shown.name]
    value = shown.formula.evaluate(values)
    if shown.proportion is None or math.isnan(value):
        return value, math.nan, math.nan
    hits, misses = shown.proportion.hits, shown.proportion.misses
    squared = {name: values.get(f"squared {name}", values[name]) for name in ("TP", "FP", "FN", "TN")}
    sums = [part.evaluate(each) for each in (values, squared) for part in (hits, misses)]
    limits = proportion_limits(sums[0], sums[1], sums[2], sums[3], 0.95, "wilson")
    low, high = (shown.proportion.to_measure.evaluate({"share": limit}) for limit in limits)
    return value, low, high


def is_numeral(label: Label) -> bool:
    """Whether a class's name alone would read as a count, as 1 and "1" do."""
    return type(label) in (int, float) or str(label).removeprefix("-").isdecimal()
