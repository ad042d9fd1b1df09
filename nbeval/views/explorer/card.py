"""The explorer's tabs, put together as a card for a figure or as data for a browser."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from nbeval.core.measures import MEASURES, CountMeasure, Measure
from nbeval.core.wording import count, percent, plural, shorten
from nbeval.views.card import Card, Tab
from nbeval.views.chart import Chart, Panel
from nbeval.views.explorer import calibration, costs, threshold
from nbeval.views.explorer.scene import Scene
from nbeval.views.outcomes import Gauge, Gauges, gauge, is_numeral, tiles
from nbeval.views.text import Span

GOALS: list[tuple[str, dict[str, Any]]] = [
    ("Best F1", {"best": "f1"}),
    ("Youden", {"best": "youden"}),
    ("Lowest cost", {"best": "cost"}),
    ("Precision ≥ 0.80", {"best": "recall", "limit": "precision", "bound": 0.8}),
    ("Top 5%", {"best": "recall", "limit": "flagged", "bound": 0.05}),
]
"""The jump buttons."""


def subtitle(scene: Scene, side: int) -> str:
    rows = scene.rows
    positives, negatives = scene.totals(side)
    share = percent(positives / (positives + negatives))
    name = shorten(scene.names[side], 24)
    of = "of " * is_numeral(rows.classes[side])
    parts = [
        plural(rows.size, "row"),
        f"{share} {name} by weight" if rows.weighted else f"{count(positives)} {of}{name} ({share})",
    ]
    if rows.groups is not None and rows.group_count < rows.size:
        parts.append(plural(rows.group_count, "group"))
    return " · ".join(parts)


def card(
    scene: Scene,
    side: int,
    measures: Mapping[str, Measure],
    notes: Sequence[str],
    scores: Chart | None,
    axis: str,
    zoom: bool,
    slices: Tab | None,
) -> Card:
    curves: list[Panel] = [threshold.roc_chart(scene, side, zoom), threshold.precision_chart(scene, side)]
    method = ", from resampling whole groups" if scene.rows.groups is not None else ""
    ranges = f"Ranges are 95% intervals{method}."
    main: list[Sequence[Panel]] = [
        *([[scores]] if scores else []),
        [*curves, tiles(scene.names, side, scene.colors)],
        [Gauges(threshold.gauges(scene, side, measures), name="measures", note=ranges, span=3)],
    ]
    tabs = [Tab("threshold", main, "" if scene.scored else "Decisions")]
    if scene.scored and all(scene.totals(side)):
        charts = [[costs.cost_chart(scene, side, axis), costs.hull_chart(scene, side)], costs.review_charts()]
        tabs.append(Tab("costs", charts, sentence=costs.sentence()))
    if scene.scored:
        tabs.append(calibration.tab(scene, side))
    title = ["Finding ", Span(scene.names[side], color=scene.colors[side])]
    if slices is not None:
        tabs.append(slices)
    return Card(title, subtitle(scene, side), threshold.sentence(scene, side), tabs, notes)


def side_data(
    scene: Scene, side: int, measures: Mapping[str, Measure], notes: Sequence[str], slices: Tab
) -> dict[str, Any]:
    """One side's card, with the panels that a control swaps in."""
    variants: dict[str, dict[str, Chart]] = {"roc": {"zoomed": threshold.roc_chart(scene, side, zoom=True)}}
    variants["scores"] = {axis: threshold.scores_chart(scene, side, axis) for axis in scene.axes}
    variants["cost"] = {axis: costs.cost_chart(scene, side, axis) for axis in scene.axes}
    scores = variants["scores"].pop("linear", None)
    variants["cost"].pop("linear", None)
    return {"card": card(scene, side, measures, notes, scores, "linear", False, slices), "variants": variants}


def other_measures(measures: Mapping[str, Measure]) -> dict[str, Measure]:
    """The count measures that aren't on show."""
    return {
        name: each
        for name, each in MEASURES.items()
        if isinstance(each, CountMeasure) and name not in measures
    }


def goal_measures() -> list[Gauge]:
    """The measures that a goal or the Slices tab can be set to."""
    return [replace(gauge(each), reasons=()) for each in other_measures({}).values()]
