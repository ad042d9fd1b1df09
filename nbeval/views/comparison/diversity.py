"""Several models on one test set: where they differ, and what voting would score."""

from collections.abc import Mapping, Sequence

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.types import Array
from nbeval.core.voting import Overlap, independent_errors
from nbeval.core.wording import fixed, number, percent, plural
from nbeval.views.card import Card, Tab
from nbeval.views.chart import Axis, Bar, Chart, Dot, Rule, Text, series_color
from nbeval.views.comparison.verdict import in_sentence
from nbeval.views.estimates import estimates_chart
from nbeval.views.heat import heat_map
from nbeval.views.text import Phrase, Span

_MOST_LISTED = 10


def diversity_sentence(
    found: Overlap, members: Mapping[str, Estimate], votes: Mapping[str, Estimate], best: str, title: str
) -> Phrase:
    pairs = found.disagreement[np.triu_indices(len(members), 1)]
    who = "The two models disagree" if len(members) == 2 else "On average two of them disagree"
    said = [f"{who} on ", Span(percent(pairs.mean())), " of rows. "]
    if not votes:
        return [said, f"No vote has a {in_sentence(title)}, since that takes probabilities from every model."]
    scores: list[Phrase] = []
    for name, estimate in votes.items():
        scores += [Span(number(estimate.value)), f" by {name}", " and "]
    alone = f", against {number(members[best].value)} for the best alone, {best}."
    return [said, f"Their {in_sentence(title)} is ", scores[:-1], alone]


def diversity_card(
    found: Overlap,
    wrong: Array,
    members: Mapping[str, Estimate],
    votes: Mapping[str, Estimate],
    best: str,
    title: str,
    rows: int,
    notes: Sequence[str],
) -> Card:
    """`wrong` is the share of rows that 0, 1, 2... models get wrong, and `title` is the measure's."""
    footer = "Lines are 95% intervals. Voting gains most when models are wrong about different rows."
    tabs = [
        Tab("voting", [[_scores(members, votes, best, title), _errors(found, wrong)]], footer=footer),
        Tab("pairs", [_pairs(found, list(members))], sentence=_pair_sentence(found, list(members))),
    ]
    subtitle = f"{plural(len(members), 'model')} · {plural(rows, 'row')}"
    return Card("Diversity", subtitle, diversity_sentence(found, members, votes, best, title), tabs, notes)


def _scores(members: Mapping[str, Estimate], votes: Mapping[str, Estimate], best: str, title: str) -> Chart:
    listed = members if len(members) <= _MOST_LISTED else {best: members[best]}
    lines = [(name, each, series_color(index)) for index, (name, each) in enumerate(listed.items())]
    lines += [(name.capitalize(), each, "ink") for name, each in votes.items()]
    values = np.array([each.value for each in members.values()])
    crowd = None if listed is members else (f"All {len(members):,}", values)
    return estimates_chart(
        lines, title, members[best].value, crowd, name="scores", title="Alone and together", height=180
    )


def _errors(found: Overlap, wrong: Array) -> Chart:
    """Rows that every model gets right are left out, since they would dwarf the rest."""
    models = len(wrong) - 1
    expected = independent_errors(np.diagonal(found.shared_errors))[1:]
    x = np.arange(1, models + 1)
    tips = [
        f"{k} of {models} wrong: {percent(share)} of rows; {percent(chance)} if errors were independent"
        for k, share, chance in zip(x, wrong[1:], expected, strict=True)
    ]
    top = 1.25 * max(wrong[1:].max(), expected.max()) or 1
    half = models / 2 + 0.5 * (models % 2 == 0)
    marks = [
        Bar(x - 0.4, x + 0.4, 0, wrong[1:], color=["track" if k < half else "muted" for k in x], tips=tips),
        Dot(x, expected, hollow=True, size=4 if models <= 30 else 2, tips=tips),
        Rule(models // 2 + 0.5, models // 2 + 0.5, color="muted", dash=True),
        Text(models // 2 + 0.5, None, ["most are wrong →"], anchor="start", dx=6, dy=8, color="muted"),
    ]
    ticks = [(k, str(k)) for k in x.tolist()] if models <= 12 else None
    return Chart(
        Axis("Models that are wrong", (0.4, models + 0.6), ticks, grid=False),
        Axis("Share of rows", (0, top), percent=True),
        marks,
        name="errors",
        title="Do they fail together?",
        note="○ if errors were independent",
        description=f"All models are right on {percent(wrong[0])} of rows, wrong on {percent(wrong[-1])}.",
        height=180,
    )


def _pairs(found: Overlap, names: list[str]) -> list[Chart]:
    def chart(values: Array, name: str, title: str, verb: str, color: str) -> Chart:
        # Each pair once: the lower triangle, without its empty first row and last column.
        shown = np.where(np.tri(len(names), k=-1, dtype=bool), values, np.nan)[1:, :-1]
        most = float(np.nanmax(shown))
        return heat_map(
            shown,
            names[1:],
            names[:-1],
            depth=shown / (most or 1),
            show=lambda share: f"{fixed(100 * share, 1)}%" if share >= 0.001 else percent(share),
            tip=lambda i, j: f"{names[j]} and {names[i + 1]} {verb} on {percent(shown[i, j])} of rows",
            color=color,
            name=name,
            title=title,
            note=f"at most {percent(most)} of rows",
            description=f"The share of rows on which each pair of models {verb}, up to {percent(most)}.",
        )

    return [
        chart(found.disagreement, "disagreement", "Disagreement", "disagree", "muted"),
        chart(found.shared_errors, "shared_errors", "Shared errors", "are both wrong", "muted"),
    ]


def _pair_sentence(found: Overlap, names: list[str]) -> Phrase:
    first, second = np.triu_indices(len(names), 1)
    pick = int(found.disagreement[first, second].argmax())
    i, j = first[pick], second[pick]
    if not found.disagreement[i, j]:
        return "The models never disagree, so a majority vote changes nothing."
    return [
        f"{names[i]} and {names[j]} {'differ most: they ' * (len(names) > 2)}disagree on ",
        [Span(percent(found.disagreement[i, j])), " of rows, and are both wrong on "],
        [Span(percent(found.shared_errors[i, j])), "."],
    ]
