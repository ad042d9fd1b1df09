"""The Costs tab: expected cost against the threshold, the equal-cost line on the ROC hull, gain and lift."""

from typing import Any

import numpy as np

from nbeval.core.counts import Counts
from nbeval.core.decisions.costs import at_prevalence, expected_cost
from nbeval.core.formulas import Formula, named, symbols
from nbeval.views.chart import Axis, Chart, Dot, Line, Rule, Text
from nbeval.views.explorer.scene import ALONG, HERE, POSITION, POSITIONS, Scene
from nbeval.views.explorer.threshold import UNIT_TICKS, handle, of, opening
from nbeval.views.text import Phrase, Slot

PRICES, PREVALENCE = symbols("cost of "), Formula("prevalence")
_BEST, _BEST_POSITION = symbols("cheapest "), Formula("cheapest position")
_FLAG_ALL = PREVALENCE * PRICES.tp + (1 - PREVALENCE) * PRICES.fp
_FLAG_NONE = PREVALENCE * PRICES.fn + (1 - PREVALENCE) * PRICES.tn
_COST, _COSTS, _LEAST = Formula("cost"), Formula("costs"), Formula("cheapest cost")
COST = at_prevalence(expected_cost(PRICES), PREVALENCE).formula


def values(live: dict[str, Any], costs: Counts, prevalence: float) -> dict[str, Any]:
    """The tab's own live values. The twin is in `js/src/views/explorer/reading.ts`."""
    assert COST is not None
    given = named(costs, "cost of ") | {"prevalence": prevalence}
    along = ALONG.each(lambda symbol: symbol.evaluate(live))
    curve = COST.evaluate(given | named(along))
    best = int(np.argmin(curve))
    found = {"cheapest position": live["positions"][best], "cheapest cost": curve[best]}
    return (
        given
        | found
        | named(along.pick(best), "cheapest ")
        | {"costs": curve, "cost": COST.evaluate(live | given)}
    )


def sentence() -> Phrase:
    return [
        *(opening(), " costs ", Slot(_COST, bold=True), " a row. The least is ", Slot(_LEAST, bold=True)),
        *("; flagging all costs ", Slot(_FLAG_ALL), " and flagging none ", Slot(_FLAG_NONE), "."),
    ]


def cost_chart(scene: Scene, side: int, axis: str) -> Chart:
    ends = ("start", "end") if side == scene.home else ("end", "start")
    marks = [
        mark
        for level, text, anchor in zip(
            (_FLAG_ALL, _FLAG_NONE), ("flag all", "flag none"), ends[::-1], strict=True
        )
        for mark in (
            Rule(y0=level, y1=level, dash=True, color="muted"),
            Text(None, level, [text], anchor=anchor, dy=-9, color="muted"),  # type: ignore[arg-type]
        )
    ]
    return Chart(
        Axis("Threshold", (0, 1), scene.axes[axis].ticks),
        Axis("Cost per row"),
        [
            *marks,
            Line(POSITIONS, _COSTS),
            *handle(POSITION, _COST),
            Dot(_BEST_POSITION, _LEAST, shape="diamond", size=3.5),
        ],
        name="cost",
        title="Expected cost",
        note=["◆ least: ", Slot(_LEAST)],
        description="The expected cost of a row against the threshold.",
        height=215,
        span=1.9,
        min_width=300,
        track=(POSITIONS, 0),
    )


def hull_chart(scene: Scene, side: int) -> Chart:
    sweep = scene.rows.sweep
    corners = scene.sided(sweep.counts(np.intersect1d(scene.hull, scene.cuts)), side)
    x, y = of("fpr", _BEST), of("recall", _BEST)
    # Along the line, what more false alarms cost is just what more catches save.
    run, rise = PREVALENCE * (PRICES.fn - PRICES.tp), (1 - PREVALENCE) * (PRICES.fp - PRICES.tn)
    run, rise = (0.6 * part / (run**2 + rise**2).sqrt() for part in (run, rise))
    track = of("fpr", ALONG), of("recall", ALONG)
    return Chart(
        Axis("False positive rate", (0, 1), UNIT_TICKS),
        Axis("True positive rate", (0, 1), UNIT_TICKS),
        [
            Line(of("fpr", HERE).of(corners), of("recall", HERE).of(corners), width=5, color="track"),
            Line(*track, width=1.5),
            Rule(x - run, x + run, y - rise, y + rise, width=1.5, dash=True),
            *handle(of("fpr", HERE), of("recall", HERE)),
            Dot(x, y, shape="diamond", size=3.5),
        ],
        name="hull",
        title="ROC hull",
        note="dashed: equal cost",
        description="The ROC curve, its hull, and the line of equal cost that touches the hull.",
        square=True,
        height=160,
        min_width=230,
        track=track,
    )


def review_charts() -> list[Chart]:
    """Gain and lift, for when only some share of the rows can be reviewed."""

    def lift(counts: Counts) -> Formula:
        return of("recall", counts) / of("flagged", counts)

    reviewed, here = of("flagged", ALONG), of("flagged", HERE)
    across = Axis("Share of rows flagged", (0, 1), percent=True)
    top = ["top ", Slot(here, "percent")]
    gain = Chart(
        across,
        Axis("Share of positives caught", (0, 1), percent=True),
        [
            Rule(0, 1, 0, 1, dash=True, color="muted"),
            Text(0.58, 0.45, ["chance"], anchor="start", color="muted"),
            Line(reviewed, of("recall", ALONG)),
            *handle(here, of("recall", HERE)),
        ],
        name="gain",
        title="Gain",
        note=[top, " holds ", Slot(of("recall", HERE), "percent"), " of positives"],
        description="The share of positives caught against the share of rows flagged.",
        height=160,
        right=16,
        track=(reviewed, 0),
    )
    times = Chart(
        across,
        Axis("Times chance"),
        [
            Rule(y0=1, y1=1, dash=True, color="muted"),
            Text(0.02, 1, ["chance"], anchor="start", dy=-9, color="muted"),
            Line(reviewed, lift(ALONG)),
            *handle(here, lift(HERE)),
        ],
        name="lift",
        title="Lift",
        note=[top, " is ", Slot(lift(HERE), "short"), " times chance"],
        description="How many times richer in positives the flagged rows are than all rows.",
        height=160,
        right=16,
        track=(reviewed, 0),
    )
    return [gain, times]
