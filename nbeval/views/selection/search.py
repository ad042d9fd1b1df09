"""A search as a card: the finding, what to expect of the winner, and every candidate."""

import math
from collections.abc import Sequence
from numbers import Real

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.wording import number, plural, shorten
from nbeval.studies.trials import Trials
from nbeval.views.card import Card, Tab, Table
from nbeval.views.chart import Chart, Panel
from nbeval.views.comparison.verdict import in_sentence
from nbeval.views.estimates import estimates_chart
from nbeval.views.selection.train_curves import seconds
from nbeval.views.selection.validation import BEST, SIMPLEST, along, heat_maps, parameter_chart
from nbeval.views.text import Phrase, Span, interval

_MOST_LISTED, _MOST_PARAMETERS = 200, 8
_METHODS = {
    "bbc_cv": "repeats the choice on resampled rows, and scores it on the rows left out (BBC-CV)",
    "bbc_cv_folds": "repeats the choice on resampled folds, and scores it on the folds left out (BBC-CV)",
    "nested_cv": "repeats the choice within each training set, and scores it on the rest (nested CV)",
}


def selection_card(trials: Trials, corrected: Estimate, notes: Sequence[str]) -> Card:
    grid = trials.grid
    footer = f"Lines are 95% intervals. The correction {_METHODS[trials.method]}."
    if np.isnan(trials.board.train).all():
        footer += " There are no training scores."
    keys = grid.varied[:_MOST_PARAMETERS]
    curves: list[Panel] = [parameter_chart(trials, key, alone=len(keys) == 1) for key in keys]
    pairs = [curves[start : start + 2] for start in range(0, len(curves), 2)]
    maps = heat_maps(trials)
    if len(keys) == 1:
        tabs = [Tab("curve", [[*curves, _expectation(trials, corrected, 240)]], footer=footer)]
    elif maps:
        tabs = [
            Tab("grid", [maps, [_expectation(trials, corrected, 0)]], footer=footer),
            Tab("curves", pairs),
        ]
    else:
        tabs = [Tab("curves", [*pairs, [_expectation(trials, corrected, 0)]], footer=footer)]
    tabs.append(Tab("candidates", [[_table(trials)]]))
    subtitle = f"{plural(len(grid), 'candidate')} · {trials.title}"
    return Card("Model selection", subtitle, _sentence(trials, corrected), tabs, notes)


def _sentence(trials: Trials, corrected: Estimate) -> Phrase:
    board, names = trials.board, trials.grid.names
    own = number(board.values[board.best])
    said: list[Phrase] = [
        Span(shorten(names[board.best], 120), color=BEST),
        f" is best, with {in_sentence(board.title)} {own}. ",
    ]
    if math.isnan(corrected.value):
        said.append(f"That flatters it, by an unknown amount: {corrected.reason}.")
    elif number(corrected.value) == own:
        said.append(["Allowing for the choice, expect the same ", Span(own), " on new rows."])
    else:
        said.append(
            [
                f"Allowing for a pick among {len(names):,}, expect ",
                Span(number(corrected.value)),
                " on new rows.",
            ]
        )
    if trials.simplest not in (None, board.best):
        simplest = Span(shorten(names[trials.simplest or 0], 120), color=SIMPLEST)
        said.append([" ", simplest, " is simpler, and within one standard error."])
    return said


def _expectation(trials: Trials, corrected: Estimate, height: float) -> Chart:
    board = trials.board
    own = board.estimates[board.best]
    lines = [("Own score", own, BEST), ("Corrected", corrected, "ink")]
    if trials.simplest not in (None, board.best):
        lines.append(("Simplest", board.estimates[trials.simplest or 0], SIMPLEST))
    # Hopeless candidates would squeeze the intervals into a corner.
    rivals = np.delete(board.values, board.best)
    rivals = rivals[np.abs(rivals - own.value) <= own.high - own.low]
    crowd = (plural(len(rivals), "close rival"), rivals[:2000]) if len(rivals) else None
    return estimates_chart(
        lines, board.title, own.value, crowd, name="estimate", title="What to expect", height=height
    )


def _table(trials: Trials) -> Table:
    board, simplest, near = trials.board, trials.simplest, trials.board.near_best
    order = np.argsort(-board.merit, kind="stable")[:_MOST_LISTED].tolist()
    rows: list[list[Phrase]] = []
    for index in order:
        roles = ["best"] * (index == board.best) + ["simplest"] * (index == simplest)
        name = shorten(trials.grid.names[index], 120)
        color = BEST if index == board.best else SIMPLEST
        standing = ", ".join(roles) or (
            "within 1 SE" if near[index] else "failed" * math.isnan(board.values[index])
        )
        scores = number(board.values[index]), interval(*board.estimates[index].interval)
        more = number(board.train[index]), number(board.gap[index]), seconds(trials.fit_times[index])
        rows.append([Span(name, color=color) if roles else name, standing, *scores, *more])
    headers = ["Candidate", "Standing", board.title, "95% interval", "Training", "Gap", "Fit time"]
    note = f"the best {len(rows)}; .to_frame() has all" * (len(rows) < len(trials.grid))
    return Table(headers, rows, labels=2, name="candidates", title="Best first", note=note, span=3)


def edge_notes(trials: Trials) -> list[str]:
    """Numeric parameters whose score is still clearly improving where the grid ends."""
    board, grid, notes = trials.board, trials.grid, []
    for key in grid.varied if trials.simplest is not None else ():
        line = along(trials, key)
        values = [grid.settings[index].get(key) for index in line]
        numeric = len(line) > 2 and all(isinstance(value, Real) for value in values)
        if numeric and line[-1] == board.best and not board.near_best[line[:-1]].any():
            notes.append(f"The score is still improving at the last {grid.title(key)}. Extend the grid.")
    return notes
