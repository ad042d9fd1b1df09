"""The Threshold tab: score distributions, the two curves, the matrix and the measures."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.formulas import FP, TP, Formula, named
from nbeval.core.measures import MEASURES, CountMeasure, Measure
from nbeval.core.wording import number, shorten
from nbeval.views.chart import Axis, Bar, Chart, Column, Dot, Line, Mark, Rule, Text
from nbeval.views.explorer.scene import ALONG, HERE, POSITION, POSITIONS, THRESHOLD, Scene
from nbeval.views.outcomes import Gauge, gauge
from nbeval.views.text import Phrase, Slot, When, noun

UNIT_TICKS = [(0, "0"), (0.5, "0.5"), (1, "1")]
_FEW_SCORES = 60
_CUT = Formula("cut")


def of(name: str, counts: Counts) -> Formula:
    """A count measure's formula on other symbols, or on numbers."""
    measure = MEASURES[name]
    assert isinstance(measure, CountMeasure)
    assert measure.formula is not None
    return measure.formula.substitute(named(counts))


def handle(x: Column, y: Column) -> list[Mark]:
    return [Dot(x, y, size=13, opacity=0.12), Dot(x, y, size=6, hollow=True)]


def opening() -> Phrase:
    """How a sentence about the present decisions starts."""
    return When(_CUT, ["At ", Slot(THRESHOLD, "text"), " the model"], "The model")


def sentence(scene: Scene, side: int) -> Phrase:
    alarms = [Slot(FP, "count", bold=True), " ", noun(FP, "false alarm"), "."]
    if not scene.totals(side)[0]:
        return [f"There are no {scene.names[side]} rows to catch. ", opening(), " raises ", alarms]
    caught = [Slot(TP, "count", bold=True), " of ", Slot(HERE.positives, "count", bold=True)]
    rows = " by weight" if scene.rows.weighted else ""
    return [opening(), " catches ", caught, f" {scene.names[side]} rows{rows} and raises ", alarms]


def scores_chart(scene: Scene, side: int, axis_name: str, pill: str | None = None, at: float = 0) -> Chart:
    """Each class's scores, to its own scale. A figure also gets the handle's label, which a browser adds."""
    sweep, axis = scene.rows.sweep, scene.axes[axis_name]
    if axis_name != "rank" and len(scene.cuts) < 1000 and len(np.unique(scene.cuts)) <= _FEW_SCORES + 1:
        cuts = sweep.cuts
        x0 = axis.place(sweep.scores[cuts[:-1]].astype(float))
        x1, widths = x0 + 0.007, np.ones(len(x0))
    else:
        cuts = np.concatenate([[0], sweep.cut_at(axis.edges), [len(sweep)]])
        edges = np.concatenate([[0], axis.place(axis.edges), [1]])
        widths = np.maximum(np.diff(edges), 1e-3)
        x0, x1 = edges[:-1] + 0.001, np.maximum(edges[1:] - 0.001, edges[:-1] + 0.002)
    marks: list[Mark] = []
    for index, amounts in zip((scene.home, 1 - scene.home), sweep.steps(cuts), strict=True):
        filled = amounts > 0
        if not filled.any():
            continue
        density = amounts[filled] / widths[filled]
        up, color = 1 if index == side else -1, scene.colors[index]
        heights = up * (0.02 + np.maximum(density / density.max(), 0.035))  # a single row still shows
        shades = (f"{color}-pale", color) if index == scene.home else (color, f"{color}-pale")
        sides: list[tuple[Column, Column]] = [(-1, POSITION), (POSITION, 2)]
        for shade, between in zip(shades, sides, strict=True):
            marks.append(Bar(x0[filled], x1[filled], up * 0.02, heights, between=between, color=shade))
    marks.append(Rule(POSITION, POSITION, -1.05, 1.15, width=2, opacity=0.25 + 0.75 * _CUT))
    if pill is not None:
        marks += _pill(scene, pill, at)
    names = [(0.45, shorten(scene.names[side], 20)), (-0.45, shorten(scene.names[1 - side], 20))]
    return Chart(
        Axis(domain=(0, 1), ticks=axis.ticks, grid=False),
        Axis(
            domain=(-1.05, 1.6),
            ticks=names,
            grid=False,
            tick_colors=[scene.colors[side], scene.colors[1 - side]],
        ),
        marks,
        name="scores",
        description=f"The scores of {names[0][1]} rows, upwards, and of {names[1][1]} rows, downwards.",
        height=132,
        span=3,
        track=(POSITIONS, 0),
    )


def _pill(scene: Scene, label: str, at: float) -> list[Mark]:
    low, high = (shorten(scene.names[index], 22) for index in (1 - scene.home, scene.home))
    reach = 4.5 * len(label) + 12
    marks: list[Mark] = [Text(at, 1.36, [label], size=14, bold=True)]
    if at > 0.2:
        marks.append(Text(at, 1.36, [f"← predicted {low}"], anchor="end", dx=-reach, color="muted"))
    if at < 0.8:
        marks.append(Text(at, 1.36, [f"predicted {high} →"], anchor="start", dx=reach, color="muted"))
    return marks


def _curve(
    scene: Scene, side: int, x: Formula, y: Formula, step: bool = False
) -> tuple[list[Mark], tuple[Column, Column] | None]:
    """A curve with its handle, from formulas in the counts, and the track that a drag follows."""
    along = tuple(each.substitute(named(ALONG)) for each in (x, y))
    marks: list[Mark] = [Line(along[0], along[1], step=step)] if scene.scored else []
    if scene.scored and scene.own is not None:
        own_x, own_y = (float(each.of(scene.sided(scene.own, side))) for each in (x, y))
        marks.append(Dot(own_x, own_y, shape="diamond", color="muted"))
        label = Text(own_x, own_y, ["model's own"], anchor="start", dx=12, dy=16, color="muted")
        marks.append(replace(label, anchor="end", dx=-12) if own_x > 0.5 else label)
    return marks + handle(x, y), (along[0], along[1]) if scene.scored else None


def roc_chart(scene: Scene, side: int, zoom: bool = False) -> Chart:
    fpr, across = of("fpr", HERE), Axis("False positive rate", (0, 1), UNIT_TICKS)
    diagonal, label = np.array([0.0, 1.0]), Text(0.56, 0.45, ["chance"], anchor="start", color="muted")
    if zoom:
        # A log axis has no zero, so a rate of zero is drawn a decade below that of one false alarm.
        decades = (
            math.ceil(math.log10(max(scene.rows.size * scene.totals(side)[1] / sum(scene.totals(side)), 10)))
            + 1
        )
        least = 10.0**-decades
        fpr, diagonal = (fpr**2 + least**2).sqrt(), np.geomspace(least, 1, 60)
        ticks = [
            (10.0**-k, f"{10.0 ** (2 - k):.{max(k - 2, 0)}f}%") for k in range(0, decades, 1 + decades // 5)
        ]
        across = Axis("False positive rate, log scale", (least, 1), [(least, "0"), *ticks[::-1]], "log")
        label = Text(0.08, 0.1, ["chance"], anchor="end", dx=-6, color="muted")
    marks, track = _curve(scene, side, fpr, of("recall", HERE))
    return Chart(
        across,
        Axis("True positive rate", (0, 1), UNIT_TICKS),
        [Line(diagonal, diagonal, width=1, dash=True, color="muted"), label, *marks],
        name="roc",
        title="ROC",
        note=["AUC ", Slot(Formula("roc_auc text"), "text")] if scene.scored else "labels give one point",
        description="The ROC curve: the true positive rate against the false positive rate.",
        square=True,
        height=185,
        min_width=230,
        track=track,
    )


def precision_chart(scene: Scene, side: int) -> Chart:
    positives, negatives = scene.totals(side)
    chance = positives / (positives + negatives)
    marks, track = _curve(scene, side, of("recall", HERE), of("precision", HERE), step=True)
    label = Text(0.04, chance, ["chance"], anchor="start", dy=-10 if chance < 0.12 else 11, color="muted")
    return Chart(
        Axis("Recall", (0, 1), UNIT_TICKS),
        Axis("Precision", (0, 1), UNIT_TICKS),
        [Rule(y0=chance, y1=chance, dash=True, color="muted"), label, *marks],
        name="precision_recall",
        title="Precision–recall",
        note=["AP ", Slot(Formula("average_precision text"), "text")] if scene.scored else "",
        description="The precision-recall curve.",
        square=True,
        height=185,
        min_width=230,
        track=track,
    )


def gauges(scene: Scene, side: int, measures: Mapping[str, Measure]) -> list[Gauge]:
    """Gauges, with what a model that ignores its input would score."""
    positives, negatives = scene.totals(side)
    majority = side if positives > negatives else 1 - side
    flag_all, flag_none = Counts(positives, negatives, 0, 0), Counts(0, 0, positives, negatives)
    always = (
        f"always “{shorten(str(scene.rows.classes[majority]), 12)}”",
        flag_all if majority == side else flag_none,
    )
    baselines = {
        "accuracy": always,
        "error_rate": always,
        "precision": ("chance", flag_all),
        "f1": ("flagging all", flag_all),
    }
    made = []
    for key, measure in measures.items():
        value, text = None, ""
        if key in baselines and positives and negatives:
            name, counts = baselines[measure.name]
            value = float(of(measure.name, counts).evaluate({}))
            text = f"{name}: {number(value, 2)}"
        made.append(replace(gauge(measure, value, text, independent=scene.rows.groups is None), name=key))
    return made
