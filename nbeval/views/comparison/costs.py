"""What matters beside the score: time, size, and robustness to noise."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.inference.standings import Standings
from nbeval.core.wording import UNDEFINED, number, percent, shorten
from nbeval.studies.comparing import Cost
from nbeval.studies.robustness import NOISE
from nbeval.views.card import Tab
from nbeval.views.chart import Axis, Band, Bar, Chart, Dot, Line, Mark, Text, spread
from nbeval.views.comparison.verdict import MOST_DRAWN, colors, in_sentence, named
from nbeval.views.text import Phrase, Span, with_interval

_MOST_WITH_BANDS = 4


def _in_units(value: float, units: Sequence[str]) -> str:
    """Each unit is a thousand of the one before."""
    if math.isnan(value):
        return UNDEFINED
    step = int(np.clip(math.log10(value or 1) // 3, 0, len(units) - 1))
    value /= 1000**step
    return f"{value:,.{int(value < 10)}f} {units[step]}"


def _duration(seconds: float) -> str:
    return _in_units(seconds * 1e6, ("µs", "ms", "s"))


def _size(size: float) -> str:
    return _in_units(size, ("bytes", "kB", "MB", "GB"))


def costs_tab(standings: Standings, costs: Mapping[str, Cost]) -> Tab:
    names, color = standings.order[:MOST_DRAWN], colors(standings)
    y, shades = np.arange(len(names)), [color[name] for name in names]

    def bars(field: str, title: str, note: str, spell: Callable[[float], str]) -> Chart:
        values = np.array([getattr(costs[name], field) for name in names])
        texts, shares = [spell(value) for value in values], np.nan_to_num(values)
        marks = [
            Bar(0, 1, y - 0.12, y + 0.12, color="wash"),
            Bar(0, (shares / (shares.max() or 1)).clip(0.004), y - 0.12, y + 0.12, color=shades),
            Text(
                None,
                y,
                [shorten(name, 22) for name in names],
                anchor="start",
                dy=-15,
                bold=True,
                color=shades,
            ),
            Text(None, y, texts, anchor="end", dy=-15),
        ]
        across, down = (
            Axis(domain=ends, ticks=[], grid=False) for ends in ((0, 1), (len(names) - 0.7, -0.6))
        )
        said = "; ".join(f"{name}: {text}" for name, text in zip(names, texts, strict=True))
        return Chart(
            across,
            down,
            marks,
            name=field,
            title=title,
            note=note,
            height=40 * len(names),
            min_width=240,
            description=f"{title}. {said}",
        )

    charts = [
        bars("fit_time", "Time to fit", "one split", _duration),
        bars("predict_time", "Time to predict", "a row", _duration),
        bars("size", "Size", "pickled", _size),
    ]
    contenders = [names[0], *standings.rivals]
    quickest = min(contenders, key=lambda name: costs[name].fit_time)
    cost = costs[quickest]
    sentence: Phrase = [
        ["Of the models that can’t be told from the leader, ", named([quickest], color), " is quickest: it"]
        if standings.rivals
        else ["The winner, ", named([quickest], color), ","],
        [
            " fits in ",
            Span(_duration(cost.fit_time)),
            " and predicts a row in ",
            Span(_duration(cost.predict_time)),
            ".",
        ],
    ]
    footer = "Times are medians over the splits, on this machine. Rows were predicted a test set at a time."
    return Tab("costs", [charts], title="Time and size", sentence=sentence, footer=footer)


def robustness_tab(standings: Standings, under_noise: Mapping[str, Sequence[Estimate]]) -> Tab:
    names, color = standings.order[:MOST_DRAWN], colors(standings)
    table = np.array([[(each.value, *each.interval) for each in under_noise[name]] for name in names])
    values, banded = table[:, :, 0], len(names) <= _MOST_WITH_BANDS
    marks: list[Mark] = []
    for name, (value, low, high) in zip(names, table.transpose(0, 2, 1), strict=True):
        tips = [f"{name}: {with_interval(each)}" for each in under_noise[name]]
        marks[:0] = [Band(NOISE, low, high, color=color[name], opacity=0.1)] * banded
        marks += [
            Line(NOISE, value, color=color[name]),
            Dot(NOISE, value, size=3, color=color[name], tips=tips),
        ]
    span = np.ptp(np.ma.masked_invalid(table if banded else values).compressed()) or 0.1
    places = spread(np.nan_to_num(values[:, -1]), span / 15)
    marks.append(
        Text(
            NOISE[-1],
            places,
            [shorten(name, 13) for name in names],
            anchor="start",
            dx=10,
            bold=True,
            color=[color[name] for name in names],
        )
    )
    sign = 1 if standings.higher_is_better else -1
    best = int(np.argmax(np.nan_to_num(sign * values[:, -1], nan=-np.inf)))
    sentence: Phrase = [
        [
            "With noise as large as each column’s own spread, ",
            named([names[best]], color),
            " scores best: its ",
        ],
        [
            f"{in_sentence(standings.title)} goes from ",
            Span(number(values[best, 0])),
            " to ",
            Span(number(values[best, -1])),
            ".",
        ],
    ]
    chart = Chart(
        Axis("Noise, in standard deviations", (0, NOISE[-1])),
        Axis(standings.title),
        marks,
        name="robustness",
        title="Score as noise is added",
        height=260,
        right=104,
    )
    footer = "Models are fitted on clean rows, and all meet the same noise in the test rows."
    footer += f" Bands are {percent(standings.level)} intervals." * banded
    return Tab("robustness", [[chart]], sentence=sentence, footer=footer)
