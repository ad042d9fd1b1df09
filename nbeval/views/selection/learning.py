"""Learning curves: both scores, and the time of a fit, against the number of training rows."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from nbeval.core.measures import Measure
from nbeval.core.types import Array
from nbeval.core.wording import count, number, shorten
from nbeval.studies.learning import Curve
from nbeval.views.card import Card, Tab, Table
from nbeval.views.chart import Axis, Chart, Dot, Line, Mark, series_color
from nbeval.views.comparison.verdict import in_sentence
from nbeval.views.selection.train_curves import (
    LABEL_ROOM,
    domain_of,
    end_labels,
    numbers_axis,
    seconds,
    train_and_validation,
)
from nbeval.views.text import Phrase, Span, interval, with_interval

_HEIGHT = 240


def curve_sentence(
    name: str, curve: Curve, sizes: Array, measure: Measure, color: str | None = None
) -> Phrase:
    """Where the model ends, and whether the last doubling of the rows still helped."""
    end, gain = curve.validation[curve.last], curve.gain
    if math.isnan(end.value):
        return f"{name} has no {in_sentence(measure.title)}: {end.reason}."
    said: list[Phrase] = [
        Span(shorten(name, 60), color=color),
        f" reaches {in_sentence(measure.title)} ",
        Span(number(end.value)),
    ]
    said.append(f" with {count(sizes[curve.last])} rows")
    if not math.isnan(curve.train[curve.last]):
        said.append(f" ({number(curve.train[curve.last])} on those rows)")
    if math.isnan(gain.value):
        return [said, "."]
    worst, most = (gain.low, gain.high) if measure.higher_is_better else (-gain.high, -gain.low)
    change = f". That is a change of {with_interval(gain)} from {count(sizes[curve.halfway])} rows, so "
    if worst > 0 or most < 0:
        return [said, change, "more rows should help." if worst > 0 else "more rows did harm."]
    return [said, change, "these data cannot tell whether more rows would help."]


def learning_card(
    curves: Mapping[str, Curve], sizes: Array, measure: Measure, subtitle: str, notes: Sequence[str]
) -> Card:
    ends = np.array([curve.values[curve.last] for curve in curves.values()])
    best = int(np.nan_to_num(ends if measure.higher_is_better else -ends, nan=-np.inf).argmax())
    name = list(curves)[best]
    sentence = [curve_sentence(name, curves[name], sizes, measure, series_color(best))]
    if len(curves) > 1:
        sentence.insert(0, f"The best of {len(curves):,} at the end, ")
    footer = "Each size is scored on the same validation rows. Ranges in brackets are 95% intervals."
    tabs = [
        Tab("curves", [[_scores(curves, sizes, measure), _times(curves, sizes)]], footer=footer),
        Tab("numbers", [[_table(curves, sizes, measure)]]),
    ]
    return Card("Learning curve", subtitle, sentence, tabs, notes)


def _scores(curves: Mapping[str, Curve], sizes: Array, measure: Measure) -> Chart:
    alone, marks, labels, reach = len(curves) == 1, list[Mark](), [], []
    for index, (name, curve) in enumerate(curves.items()):
        color = series_color(index)
        tips = [
            f"{name}, {count(size)} rows: validation {with_interval(estimate)}, training {number(train)}"
            for size, estimate, train in zip(sizes, curve.validation, curve.train, strict=True)
        ]
        marks += train_and_validation(sizes, curve.train, curve.values, color, tips, gap=alone)
        labels += [("validation" if alone else name, curve.values, color)] + [
            ("training", curve.train, color)
        ] * alone
        reach += [curve.train, curve.values]
    domain = domain_of(*reach, floor=measure.bounds[0])
    axis = numbers_axis("Training rows", sizes)
    return Chart(
        axis,
        Axis(measure.title, domain),
        marks + end_labels(labels, axis, domain, _HEIGHT),
        name="curve",
        title="Training and validation",
        note="shaded: the gap" if alone else "○ training  ● validation",
        description=f"{measure.title} on training and validation rows, against the number of training rows.",
        height=_HEIGHT,
        right=LABEL_ROOM,
        span=1.7,
        min_width=340,
    )


def _times(curves: Mapping[str, Curve], sizes: Array) -> Chart:
    times = np.array([curve.fit_time for curve in curves.values()])
    longest = float(np.nanmax(times, initial=0))
    unit, scale = ("Seconds", 1) if longest >= 1 else ("Milliseconds", 1000)
    marks, labels = list[Mark](), []
    for index, (name, own) in enumerate(zip(curves, times, strict=True)):
        color = series_color(index)
        tips = [f"{name}, {count(size)} rows: {seconds(time)}" for size, time in zip(sizes, own, strict=True)]
        marks += [
            Line(sizes, own * scale, color=color),
            Dot(sizes, own * scale, size=3, color=color, tips=tips),
        ]
        labels.append((name, own * scale, color))
    domain, several = (0, 1.08 * longest * scale or 1), len(curves) > 1
    axis = numbers_axis("Training rows", sizes)
    return Chart(
        axis,
        Axis(unit, domain),
        marks + end_labels(labels * several, axis, domain, _HEIGHT),
        name="time",
        title="Time of one fit",
        height=_HEIGHT,
        right=LABEL_ROOM if several else 12,
    )


def _table(curves: Mapping[str, Curve], sizes: Array, measure: Measure) -> Table:
    rows: list[list[Phrase]] = [
        [
            Span(shorten(name, 60), color=series_color(index)) if step == 0 else "",
            *(count(sizes[step]), number(estimate.value), interval(*estimate.interval)),
            *(number(curve.train[step]), seconds(curve.fit_time[step])),
        ]
        for index, (name, curve) in enumerate(curves.items())
        for step, estimate in enumerate(curve.validation)
    ]
    headers = ["Model", "Training rows", "Validation", "95% interval", "Training", "Fit time"]
    return Table(headers, rows, name="numbers", title=measure.title, span=3)
