"""Models ranked across data sets: the critical-difference diagram and the table of ranks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nbeval.core.inference.significance import Significance, p_text
from nbeval.core.types import Array
from nbeval.core.wording import fixed, number, plural, shorten
from nbeval.views.card import Card, Tab, Table
from nbeval.views.chart import Axis, Chart, Dot, Mark, Rule, Text, series_color
from nbeval.views.comparison.verdict import named
from nbeval.views.text import Phrase, Span

_ROW, _LINK = 30, 9


@dataclass(frozen=True, eq=False)
class Ranks:
    """Scores and ranks as data sets x models, and what the tests made of them."""

    sets: Sequence[str]
    models: Sequence[str]
    scores: Array
    within: Array
    test: Significance
    critical_difference: float
    pair_p_values: Array
    alpha: float
    ahead: int | None
    """Of two models, the one that Wilcoxon's test favours. It needn't be the one that wins more often."""

    @property
    def means(self) -> Array:
        return self.within.mean(axis=0)

    @property
    def order(self) -> list[int]:
        if self.ahead is not None and self.test.p_value < self.alpha:
            return [self.ahead, 1 - self.ahead]
        return np.argsort(self.means, kind="stable").tolist()

    @property
    def apart(self) -> Array:
        """Which pairs can be told apart. None can, unless the test of all the models finds a difference."""
        return (self.pair_p_values < self.alpha) & (self.test.p_value < self.alpha)

    @property
    def cliques(self) -> list[tuple[int, int]]:
        """The longest runs of places, first to last, whose models can't be told apart."""
        apart = self.apart[np.ix_(self.order, self.order)]
        ends = [int(np.flatnonzero(~row)[-1]) for row in apart]
        return [(at, end) for at, end in enumerate(ends) if end > at and (at == 0 or end > ends[at - 1])]

    @property
    def color(self) -> dict[str, str]:
        return {name: series_color(index) for index, name in enumerate(self.models)}


def verdict(ranks: Ranks) -> Phrase:
    color, (leader, *others) = ranks.color, ranks.order
    first, how = named([ranks.models[leader]], color), f"({ranks.test.test}, {p_text(ranks.test.p_value)})"
    beaten, rivals = (
        [ranks.models[i] for i in others if ranks.apart[leader, i] == told] for told in (True, False)
    )
    if not ranks.test.p_value < ranks.alpha:
        every = named([ranks.models[i] for i in ranks.order], color)
        return [f"These {len(ranks.sets):,} data sets ", Span("cannot tell"), " ", every, f" apart {how}."]
    if not rivals:
        return [
            first,
            " is better than ",
            named(beaten, color),
            f" across {len(ranks.sets):,} data sets {how}.",
        ]
    if not beaten:
        return [
            f"The models differ {how}, but these data sets ",
            Span("cannot tell"),
            " which: no two mean ranks are ",
            Span(fixed(ranks.critical_difference, 2)),
            " apart. ",
            first,
            " ranks highest.",
        ]
    return [
        f"The models differ {how}. ",
        first,
        " is better than ",
        named(beaten, color),
        ", but these data sets ",
        Span("cannot tell"),
        " it from ",
        named(rivals, color),
        ".",
    ]


def _diagram(ranks: Ranks) -> Chart:
    """Demšar's diagram, with every name at the left to fit a narrow screen. Heights are in pixels."""
    count, cliques = len(ranks.models), ranks.cliques
    means, names = ranks.means[ranks.order], [ranks.models[index] for index in ranks.order]
    color = [ranks.color[name] for name in names]
    links = 50 + _LINK * np.arange(len(cliques))
    rows, line = 50 + _LINK * len(cliques) + 14 + _ROW * np.arange(count), 36
    spare = 0.012 * (count - 1)
    marks: list[Mark] = [
        Rule(1, count, line, line, color="muted"),
        Rule(means, count + spare, rows, rows, color="grid"),
        Rule(means, means, line, rows, color=color, width=1.5),
        Rule(1 - spare, means, rows, rows, color=color, width=1.5),
        Dot(
            means,
            line,
            color=color,
            size=4.5,
            tips=[f"{n}: {fixed(m, 2)}" for n, m in zip(names, means, strict=True)],
        ),
        Text(None, rows, [fixed(mean, 2) for mean in means], anchor="end", dx=38, bold=True, color=color),
    ]
    if cliques:
        first, last = np.array(cliques).T
        marks.append(Rule(means[first] - spare, means[last] + spare, links, links, width=4.5))
    if count > 2:
        end = min(1 + ranks.critical_difference, count)
        marks += [
            Rule([1, 1, end], [end, 1, end], [18, 14, 14], [18, 22, 22 if end < count else 14], width=1.5),
            Text(1, 4, [f"critical difference {fixed(ranks.critical_difference, 2)}"], anchor="start"),
        ]
    step = -(-count // 10)
    return Chart(
        Axis(
            "Mean rank (1 is best)",
            (1 - spare, count + spare),
            [(at, str(at)) for at in range(1, count + 1, step)],
        ),
        Axis(
            domain=(rows[-1] + 16, 0),
            ticks=[(at, shorten(n, 32)) for at, n in zip(rows.tolist(), names, strict=True)],
            grid=False,
            tick_colors=color,
        ),
        marks,
        name="critical_difference",
        title="Mean ranks",
        note="a bar joins models that can’t be told apart",
        height=rows[-1] + 16,
        right=40,
        span=3,
        description="Mean ranks. "
        + "; ".join(f"{n}: {fixed(m, 2)}" for n, m in zip(names, means, strict=True)),
    )


def _table(ranks: Ranks) -> Table:
    order = ranks.order
    rows: list[list[Phrase]] = [[Span("Mean rank"), *(Span(fixed(mean, 2)) for mean in ranks.means[order])]]
    for name, scores, places in zip(ranks.sets, ranks.scores[:, order], ranks.within[:, order], strict=True):
        cells = (
            Span(f"{number(score)} ({place:g})", place == places.min())
            for score, place in zip(scores, places, strict=True)
        )
        rows.append([name, *cells])
    headers = ["Data set", *(shorten(ranks.models[index], 24) for index in order)]
    return Table(headers, rows, name="scores", title="Scores, with their ranks", span=3)


def ranking_card(ranks: Ranks) -> Card:
    footer = "Scores on different data sets aren’t on one scale, so the models are ranked on each."
    if len(ranks.models) > 2:
        footer += f" The critical difference is Nemenyi’s, at {ranks.alpha:g} for all pairs together."
    tabs = [Tab("ranks", [[_diagram(ranks)]], footer=footer), Tab("scores", [[_table(ranks)]])]
    return Card(
        f"Ranking {len(ranks.models)} models", plural(len(ranks.sets), "data set"), verdict(ranks), tabs
    )
