"""A comparison's verdict: the sentence, the leaderboard, and the differences against zero."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.inference.significance import p_text
from nbeval.core.inference.standings import Standings
from nbeval.core.types import Array
from nbeval.core.wording import number, percent, shorten
from nbeval.views.card import Tab, Table
from nbeval.views.chart import Axis, Chart, Dot, Mark, Rule, Text, series_color
from nbeval.views.text import Phrase, Span, interval, with_interval

MOST_DRAWN = 12
_ROW = 48
_MOST_NAMED = 3
# Tests under cross-validation are approximate, and raise up to twice the false alarms that they promise.
_STRONG = 0.01


def colors(standings: Standings) -> dict[str, str]:
    """Colours go by the order in which the models were given, as they do in every other view.

    Where colours would repeat they go by merit, so that those of the best models differ.
    """
    names = list(standings.estimates)
    repeat = len(set(map(series_color, range(len(names))))) < len(names)
    return {name: series_color(index) for index, name in enumerate(standings.order if repeat else names)}


def named(names: Sequence[str], color: Mapping[str, str]) -> Phrase:
    """A list of models, for a sentence."""
    shown = names if len(names) == _MOST_NAMED + 1 else names[:_MOST_NAMED]  # "1 more" would save nothing
    words: list[Phrase] = [Span(name, color=color[name]) for name in shown]
    if len(names) > len(shown):
        words.append(f"{len(names) - len(shown)} more")
    joints = [*[", "] * (len(words) - 2), *[" and "] * (len(words) > 1), ""]
    return list(zip(words, joints, strict=True))


def in_sentence(title: str) -> str:
    """A measure's title without its capital, unless that belongs to it."""
    common = title[1:2].islower() and not title.startswith(("Brier", "Youden"))
    return title[0].lower() + title[1:] if common else title


def verdict(standings: Standings, approximate: bool) -> Phrase:
    color, title = colors(standings), in_sentence(standings.title)
    (leader, *others), rivals, pair = standings.order, standings.rivals, standings.deciding_pair
    test, several = standings.between(*pair), len(others) > 1
    how = (
        test.test.replace(" (", ", ").replace(")", "")
        + f", Holm-adjusted for {len(standings.tests):,} pairs" * several
    )
    how += f", {p_text(test.p_value)}"
    if math.isnan(test.p_value):
        how = f"no test is possible, since {standings.difference(*pair).reason}"
    if rivals:
        beaten = [name for name in others if name not in rivals]
        close = (
            [named([leader], color), " from ", named(rivals, color)]
            if several
            else [named(pair, color), " apart"]
        )
        return [
            ["These data ", Span("cannot tell"), " ", close, f" on {title}: {pair[0]} minus {pair[1]} is "],
            _amount(standings.difference(*pair), how),
            [" ", named([leader], color), " is better than ", named(beaten, color), "."] if beaten else "",
        ]
    closest = pair[pair[0] == leader]
    lead = (leader, closest) if standings.higher_is_better else (closest, leader)
    return [
        ["There is ", Span("weak evidence"), " that "] if approximate and test.p_value > _STRONG else "",
        [named([leader], color), " is better than ", named(others, color), f" on {title}"],
        f", and leads {closest} by " if several else ", by ",
        _amount(standings.difference(*lead), how),
    ]


def _amount(difference: Estimate, how: str) -> Phrase:
    limits = f"{difference.level * 100:g}% interval {number(difference.low)} to {number(difference.high)}; "
    return [Span(number(difference.value)), f" ({'' if math.isnan(difference.low) else limits}{how})."]


def _signed(value: float) -> str:
    return "+" * (value > 0) + number(value)


class _Entry(NamedTuple):
    label: str
    figures: str
    estimate: Estimate
    color: str
    hollow: bool = False
    splits: Array | None = None


def _interval_marks(entries: Sequence[_Entry]) -> list[Mark]:
    """A line for each entry, with its words above it, so that long names take no room from the scale."""
    y, color = np.arange(len(entries), dtype=float), [entry.color for entry in entries]
    value, low, high = np.array([(entry.estimate.value, *entry.estimate.interval) for entry in entries]).T
    marks: list[Mark] = [Rule(y0=y, y1=y, color="grid")]
    for at, entry in enumerate(entries):
        if entry.splits is not None:
            marks.append(Dot(entry.splits, at + 0.17, size=2, color=entry.color, opacity=0.4))
    marks.append(Rule(low, high, y, y, width=3, color=color))
    for at, entry in enumerate(entries):
        tips = [f"{entry.label}: {with_interval(entry.estimate)}"]
        marks.append(Dot(value[at], at, size=5.5, color=entry.color, hollow=entry.hollow, tips=tips))
    return [
        *marks,
        Text(None, y, [entry.label for entry in entries], anchor="start", dy=-18, bold=True, color=color),
        Text(None, y, [entry.figures for entry in entries], anchor="end", dy=-18),
    ]


def _interval_chart(
    entries: Sequence[_Entry], under: Sequence[Mark], name: str, title: str, note: str, label: str
) -> Chart:
    return Chart(
        Axis(label, grid=False),
        Axis(domain=(len(entries) - 0.65, -0.55), ticks=[], grid=False),
        [*under, *_interval_marks(entries)],
        name=name,
        title=title,
        note=note,
        height=_ROW * (len(entries) - 0.1),
        min_width=300,
        description=f"{title}. " + "; ".join(f"{entry.label}: {entry.figures}" for entry in entries),
    )


def verdict_tab(standings: Standings, splits: Mapping[str, Array] | None) -> Tab:
    """`splits` has each model's score on each split of a cross-validation."""
    color, models, pairs = colors(standings), [], []
    for name in standings.order[:MOST_DRAWN]:
        estimate = standings.estimates[name]
        models.append(
            _Entry(
                shorten(name, 28),
                with_interval(estimate),
                estimate,
                color[name],
                False,
                splits[name] if splits else None,
            )
        )
    for a, b in standings.main_pairs[: MOST_DRAWN - 1]:
        difference, p, apart = (
            standings.difference(a, b),
            standings.between(a, b).p_value,
            standings.apart(a, b),
        )
        figures = _signed(difference.value) + ("" if math.isnan(p) else f" · {p_text(p)}")
        shade = color[min(a, b, key=standings.order.index)] if apart else "muted"
        label = f"{shorten(a, 14)} − {shorten(b, 14)}"
        pairs.append(
            _Entry(label, figures, difference, shade, not apart, splits[a] - splits[b] if splits else None)
        )
    y = np.arange(len(pairs))
    zero = Rule(0, 0, y - 0.15, y + 0.3, width=1.5)
    better = f"{'higher' if standings.higher_is_better else 'lower'} is better"
    shown = f"first {MOST_DRAWN} of {len(color)} · " * (len(color) > MOST_DRAWN)
    charts = [
        _interval_chart(models, [], "leaderboard", "Leaderboard", shown + better, standings.title),
        _interval_chart(
            pairs,
            [zero],
            "differences",
            "Differences",
            "● told apart  ○ cannot tell",
            f"Difference in {in_sentence(standings.title)}",
        ),
    ]
    footer = f"Lines are {percent(standings.level)} intervals" + (
        ", and small dots are splits" if splits else ""
    )
    footer += ". A paired difference can be clear even where the models’ own intervals overlap."
    if len(standings.tests) > 1:
        footer += f" The p-values allow for all {len(standings.tests):,} pairs, and the intervals don’t."
    return Tab("verdict", [charts], footer=footer)


def table_tab(standings: Standings) -> Tab:
    """Every model, for when there are too many to draw."""
    leader, color = standings.order[0], colors(standings)
    rows: list[list[Phrase]] = []
    for name in standings.order:
        gap = ["", "", ""]
        if name != leader:
            difference = standings.difference(name, leader)
            gap = [
                _signed(difference.value),
                interval(*difference.interval),
                p_text(standings.between(name, leader).p_value),
            ]
        rows.append([Span(name, color=color[name]), with_interval(standings.estimates[name]), *gap])
    headers = ["Model", standings.title, "Minus the leader", "Interval", "Holm-adjusted"]
    return Tab("table", [[Table(headers, rows, name="table")]], title="All models")
