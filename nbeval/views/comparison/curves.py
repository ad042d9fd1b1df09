"""Several models' ROC and precision-recall curves, laid over each other, with a handle on each.

Model `i` has the live values `tp{i}` and so on, at its handle, and `all tp{i}` along its curve.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.curves import hull_cuts
from nbeval.core.formulas import Formula
from nbeval.core.measures import MEASURES
from nbeval.core.measures.counted import COUNT_MEASURES
from nbeval.core.predictions import Predictions
from nbeval.core.thinning import stored_thresholds
from nbeval.core.types import Array
from nbeval.core.wording import latin_width, number, shorten
from nbeval.views.card import Tab, Table
from nbeval.views.chart import Axis, Bar, Chart, Dot, Line, Mark, Rule, Text
from nbeval.views.comparison.verdict import named
from nbeval.views.text import Phrase, Slot, Span

MOST_CURVES = 8
_SHAPES: tuple[Literal["circle", "square", "diamond", "triangle"], ...] = (
    "circle",
    "square",
    "diamond",
    "triangle",
)
_ROC, _PRECISION_RECALL = ("fpr", "recall"), ("recall", "precision")
_FORMULAS = {each.name: each.formula for each in COUNT_MEASURES if each.formula is not None}
_MOST_STRETCHES = 3


class Handle(NamedTuple):
    """Where a model's handle can go."""

    name: str
    thresholds: Array
    counts: Counts


class Lead(NamedTuple):
    """A stretch of false positive rates over which one model's ROC curve is the highest."""

    name: str
    start: float
    end: float
    recall: float
    """At its start."""


def handle(name: str, rows: Predictions) -> Handle:
    """Hard labels have no curve, and so no thresholds."""
    if rows.scores is None:
        return Handle(name, np.empty(0), Counts(*np.empty((4, 0))))
    thresholds = stored_thresholds(rows.sweep, hull_cuts(rows.sweep))
    if rows.threshold is not None:
        thresholds = np.union1d(thresholds, [rows.threshold])
    return Handle(name, thresholds, rows.sided(rows.sweep.counts(rows.sweep.cut_at(thresholds))))


def live_values(handles: Sequence[Handle], models: Mapping[str, Predictions]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for index, (name, _, along) in enumerate(handles):
        threshold = models[name].threshold
        values[f"T{index}"] = "its own" if threshold is None else f"{threshold:.15g}"
        for cell, now, each in zip(Counts._fields, models[name].counts, along, strict=True):
            values |= {f"{cell}{index}": now, f"all {cell}{index}": each}
    return values


def leads(handles: Sequence[Handle], rows: Predictions) -> list[Lead]:
    """Which curve is on top, from left to right. A lead that a few rows could undo doesn't count."""
    curves = [each for each in handles if len(each.thresholds)]
    if len(curves) < 2:
        return []
    rates = np.union1d(np.geomspace(1e-4, 0.05, 60), np.linspace(0.0025, 1, 400))
    rates = rates[rates >= min(0.5, 3 / np.count_nonzero(rows.truth != rows.positive))]
    order = slice(None, None, 1 if rows.flipped else -1)
    heights = np.array(
        [np.interp(rates, (c.fp / c.negatives)[order], (c.tp / c.positives)[order]) for _, _, c in curves]
    )
    top, best = heights.max(axis=0), heights.argmax(axis=0)
    positives = np.count_nonzero(rows.truth == rows.positive)
    margin = np.sqrt(top * (1 - top).clip(0) / positives) + 1.5 / positives
    clear = np.flatnonzero(top - heights.min(axis=0) > margin)
    if not len(clear):
        return []
    holder, starts = best[clear[0]], [(best[clear[0]], 0.0, 0.0)]
    for at in clear:
        if top[at] - heights[holder, at] > margin[at]:
            crossing = np.flatnonzero(heights[holder, :at] >= heights[best[at], :at])[-1] + 1
            holder = best[at]
            starts.append((holder, float(rates[crossing]), float(top[crossing])))
    ends = [start for _, start, _ in starts[1:]] + [1.0]
    return [
        Lead(curves[i].name, start, end, recall) for (i, start, recall), end in zip(starts, ends, strict=True)
    ]


def curves_tab(
    handles: Sequence[Handle], models: Mapping[str, Predictions], color: Mapping[str, str], pooled: bool
) -> Tab:
    rows = next(iter(models.values()))
    found, share = leads(handles, rows), rows.counts.positives / rows.counts.total
    shades = [color[lead.name] for lead in found]
    starts, ends, recalls = (np.array([lead[part] for lead in found]) for part in (1, 2, 3))
    roc: list[Mark] = [Line([0, 1], [0, 1], dash=True, width=1, color="muted")]
    precision: list[Mark] = [
        Rule(y0=share, y1=share, dash=True, color="muted"),
        Text(0.02, share, ["chance"], anchor="start", dy=-9, color="muted"),
    ]
    if len(found) > 1:
        for marks, left, right in (roc, starts, ends), (precision, recalls, np.append(recalls[1:], 1)):
            marks += [Rule(left[1:], left[1:], 0, 0.05, width=1.5), Bar(left, right, 0, 0.025, color=shades)]
        roc.append(Rule(starts[1:], starts[1:], recalls[1:] - 0.05, recalls[1:] + 0.05, width=1.5))
    for index, (name, _, _) in enumerate(handles):
        y = 0.02 + (0.08 if len(handles) < 5 else 0.06) * (len(handles) - index)
        roc += [
            _dot(0.95, y, index, color[name], 4),
            Text(
                0.9,
                y,
                [shorten(name, 16 if len(handles) < 5 else 12)],
                anchor="end",
                bold=True,
                color=color[name],
            ),
        ]
    charts = [
        _chart("roc", "ROC", _ROC, [*roc, *_curves(_ROC, handles, color)]),
        _chart(
            "precision_recall",
            "Precision–recall",
            _PRECISION_RECALL,
            [*precision, *_curves(_PRECISION_RECALL, handles, color)],
        ),
    ]
    footer = f"The positive class is {rows.classes[rows.positive or 0]}."
    footer += " The strip along the bottom shows whose ROC curve is highest." * (len(found) > 1)
    footer += f" Only the best {len(handles)} models are drawn." * (len(handles) < len(color))
    footer += " The curves pool the folds of the first repeat." * pooled
    footer += " Moving a handle doesn’t change the verdict."
    return Tab("curves", [[*charts, _table(handles, color)]], sentence=_sentence(found, color), footer=footer)


def _sentence(found: Sequence[Lead], color: Mapping[str, str]) -> Phrase:
    if not found:
        return "No ROC curve is clearly above another."
    if len(found) == 1:
        return [
            "No ROC curve rises clearly above that of ",
            named([found[0].name], color),
            ", at any false positive rate.",
        ]
    if len(found) > _MOST_STRETCHES:
        return [
            "The curves ",
            Span(f"cross {len(found) - 1} times"),
            ", so the best model depends on the threshold.",
        ]
    return [
        [
            "The curves ",
            Span("cross"),
            ": ",
            named([found[0].name], color),
            " is highest up to a false positive rate of ",
        ],
        [
            [Span(number(after.start, 2)), ", then ", named([after.name], color), " up to " * (after.end < 1)]
            for after in found[1:]
        ],
        ".",
    ]


def _live(measure: str, index: int, prefix: str = "") -> Formula:
    return _FORMULAS[measure].substitute(
        {cell.upper(): Formula(f"{prefix}{cell}{index}") for cell in Counts._fields}
    )


def _dot(x: Any, y: Any, index: int, color: str, size: float) -> Dot:
    return Dot(x, y, size=size, color=color, shape=_SHAPES[index % 4], hollow=index < 4)


def _curves(axes: tuple[str, str], handles: Sequence[Handle], color: Mapping[str, str]) -> list[Mark]:
    """Each model's line and handle carry its index as their key, by which the browser finds them."""
    lines: list[Mark] = []
    dots: list[Mark] = []
    for index, (name, thresholds, _) in enumerate(handles):
        if len(thresholds):
            x, y = (_live(each, index, "all ") for each in axes)
            lines.append(Line(x, y, color=color[name], keys=[index], tips=[name]))
        dots.append(_dot(_live(axes[0], index), _live(axes[1], index), index, color[name], 6.5))
    return [*lines, *dots]


def _chart(name: str, title: str, axes: tuple[str, str], marks: list[Mark]) -> Chart:
    x, y = (Axis(MEASURES[each].title, (0, 1), [(0, "0"), (0.5, "0.5"), (1, "1")]) for each in axes)
    return Chart(
        x,
        y,
        marks,
        name=name,
        title=title,
        square=True,
        height=230,
        description=f"{title} curve of each model",
    )


def _table(handles: Sequence[Handle], color: Mapping[str, str]) -> Table:
    """A few models get a column each, which leaves room for more measures."""
    few = len(handles) <= 3
    measures = ("recall", "precision", "fpr", "f1", "accuracy")[: 5 if few else 3]
    headers = [
        "Threshold",
        *("FPR" if each == "fpr" and not few else MEASURES[each].title for each in measures),
    ]
    rows: list[list[Phrase]] = [
        [Slot(Formula(f"T{index}"), "text"), *(Slot(_live(each, index)) for each in measures)]
        for index in range(len(handles))
    ]
    labels: list[Phrase] = [Span(shorten(each.name, 16), color=color[each.name]) for each in handles]
    if few:
        for index, row in enumerate(rows):
            row += [Slot(Formula(f"{cell}{index}"), "count") for cell in ("fp", "fn")]
        labels, rows = (
            [*headers, "False positives", "False negatives"],
            [list(row) for row in zip(*rows, strict=True)],
        )
        headers = _headers([each.name for each in handles])
    rows = [[label, *row] for label, row in zip(labels, rows, strict=True)]
    return Table(["", *headers], rows, name="handles", title="At the handles", span=1.15, min_width=320)


def _headers(names: Sequence[str], room: int = 26) -> list[str]:
    """Names that together leave the measures' labels whole. A short name's spare room goes to the others."""
    cuts = ([shorten(name, most) for name in names] for most in range(room, 0, -1))
    return next(cut for cut in cuts if latin_width("".join(cut)) <= room)
