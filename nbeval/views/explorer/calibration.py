"""The Calibration tab: a reliability diagram, the Brier score and the log loss."""

import math

import numpy as np

from nbeval.core.decisions.calibration import Reliability
from nbeval.core.formulas import Formula
from nbeval.core.wording import count, number, percent
from nbeval.views.card import Tab, Table
from nbeval.views.chart import Axis, Chart, Dot, Line, Rule, Text
from nbeval.views.explorer.scene import Scene
from nbeval.views.text import Phrase, Slot, Span, interval


def tab(scene: Scene, side: int) -> Tab:
    if not scene.rows.probabilistic:
        why = "The scores lie outside 0 to 1, so they aren't probabilities, and calibration is undefined."
        return Tab("calibration", [], sentence=why)
    bins, name = scene.reliability(side), scene.names[side]
    rows: list[list[Phrase]] = [
        [
            number(bins.predicted[i]),
            Span(number(bins.observed[i]), bold=bool(bins.off[i])),
            interval(bins.low[i], bins.high[i]),
            count(bins.rows[i]),
        ]
        for i in range(len(bins.off))
    ]
    table = Table(
        ["Mean score", f"Share {name}", "95% interval", "Rows"],
        rows,
        labels=0,
        name="bins",
        title="Bins",
        min_width=290,
    )
    footer = (
        "Bins share out the expected rows of both classes evenly. A bold share is off by more than chance."
    )
    panels = [_diagram(bins, name, scene.colors[side]), table, _losses(scene, side)]
    return Tab("calibration", [panels], sentence=_sentence(bins, name), footer=footer)


def _sentence(bins: Reliability, name: str) -> Phrase:
    if not bins.off.any():
        return ["As far as these rows can tell, the scores ", Span("can be read as probabilities"), "."]
    worst = int(np.argmax(np.abs(bins.predicted - bins.observed) * np.abs(bins.off)))
    fault = (
        "too high"
        if bins.off.min() >= 0
        else "too low"
        if bins.off.max() <= 0
        else "too high in places and too low in others"
    )
    return [
        *("As probabilities the scores are ", Span(fault), ": of the rows given about "),
        *(Span(percent(bins.predicted[worst])), ", ", Span(percent(bins.observed[worst])), f" are {name}."),
    ]


def _diagram(bins: Reliability, name: str, color: str) -> Chart:
    # A rare class's bins would all crowd into one corner of the unit square.
    most = max(bins.predicted.max(), bins.high.max())
    top = next(limit for limit in (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1) if limit >= most - 1e-9)
    ticks = [(at, f"{at:g}") for at in (0, top / 2, top)]
    return Chart(
        Axis(f"Mean score for {name}", (0, top), ticks),
        Axis(f"Share that is {name}", (0, top), ticks),
        [
            Rule(0, top, 0, top, dash=True, color="muted"),
            Text(0.04 * top, 0.95 * top, ["scores too low"], anchor="start", color="muted"),
            Text(0.97 * top, 0.05 * top, ["scores too high"], anchor="end", color="muted"),
            Rule(bins.predicted, bins.predicted, bins.low, bins.high, width=2, color=color, opacity=0.45),
            Line(bins.predicted, bins.observed, color=color, width=1.5),
            Dot(bins.predicted, bins.observed, color=color),
        ],
        name="reliability",
        title="Reliability",
        note="dashed: calibrated",
        description="The share of positives in each bin of scores, against the bin's mean score.",
        square=True,
        height=210,
    )


def _losses(scene: Scene, side: int) -> Table:
    positives, negatives = scene.totals(side)
    share = positives / (positives + negatives)
    entropy = -sum(part * math.log(part) for part in (share, 1 - share) if part)
    rows: list[list[Phrase]] = []
    for name, title, constant in (
        ("brier", "Brier score", share * (1 - share)),
        ("log_loss", "Log loss", entropy),
    ):
        rows += [
            [Span(title), Slot(Formula(f"{name} text"), "text", bold=True)],
            [f"if every score were {number(share, 2)}", number(constant)],
        ]
    return Table(["", "Lower is better"], rows, name="losses", title="Losses", min_width=220)
