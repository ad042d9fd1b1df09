"""Scores against settings: a validation curve for one parameter, and heat maps for two."""

from numbers import Real

import numpy as np

from nbeval.core.types import Array
from nbeval.core.wording import number
from nbeval.studies.trials import Trials
from nbeval.views.chart import Axis, Chart, Dot, Mark, Panel, Rule, Text
from nbeval.views.heat import heat_map, outline
from nbeval.views.selection.train_curves import (
    LABEL_ROOM,
    domain_of,
    end_labels,
    numbers_axis,
    steps_axis,
    train_and_validation,
)
from nbeval.views.text import with_interval

BEST, SIMPLEST = "c0", "c1"
_HEIGHT, _MOST_TIPS = 240, 500


def along(trials: Trials, key: str) -> list[int]:
    """The candidates that differ from the best in nothing but one parameter."""
    grid, best = trials.grid, trials.board.best
    others = [grid.texts[other] for other in grid.varied if other != key]
    return [index for index in range(len(grid)) if all(texts[index] == texts[best] for texts in others)]


def parameter_chart(trials: Trials, key: str, alone: bool) -> Chart:
    """A curve through the best candidate. Where the search has no such line, every candidate as a dot."""
    board, grid, line = trials.board, trials.grid, along(trials, key)
    joined = alone or (grid.ordered and len(line) > 1)
    shown = np.array(line if joined else range(len(grid)))
    x, axis = _positions(trials, key, shown, joined and grid.ordered)
    order = np.argsort(x, kind="stable")
    x, shown = x[order], shown[order]
    values, train = board.values[shown], board.train[shown]
    tips = [_tip(trials, index) for index in shown] if len(shown) <= _MOST_TIPS else []
    floor = board.values[board.best] - board.sign * board.errors[board.best]
    domain = domain_of(values, train if joined else values, np.array([floor]))
    marks: list[Mark] = [Rule(y0=floor, y1=floor, color="muted", dash=True)] if np.isfinite(floor) else []
    labels = [("1 SE", np.array([floor]), "muted")]
    if joined:
        marks += train_and_validation(x, train, values, "ink", tips)
        labels += [("training", train, "ink"), ("validation", values, "ink")]
    else:
        marks.append(Dot(x, values, size=3, color="muted", opacity=0.7, tips=tips or None))
    marks += _winners(trials, x, shown) + end_labels(labels, axis, domain, _HEIGHT)
    title = grid.title(key)
    note = (
        "shaded: the gap" * bool(np.isfinite(train).any())
        if alone
        else "others at their best"
        if joined
        else "every candidate"
    )
    return Chart(
        axis,
        Axis(board.title, domain),
        marks,
        name="curve" if alone else key,
        title="Validation curve" if alone else title,
        note=note,
        description=f"{board.title} against {title}. The best is {_tip(trials, board.best)}.",
        height=_HEIGHT,
        right=LABEL_ROOM,
        span=1.9 if alone else 1,
        min_width=340,
    )


def _positions(trials: Trials, key: str, shown: Array, in_order: bool) -> tuple[Array, Axis]:
    grid = trials.grid
    values, texts = [grid.settings[i].get(key) for i in shown], [grid.texts[key][i] or "unset" for i in shown]
    if in_order:
        return np.arange(len(shown)), steps_axis(grid.title(key), texts)
    if all(isinstance(value, Real) and not isinstance(value, bool) for value in values):
        x = np.array(values, dtype=float)
        if np.isfinite(x).all():
            return x, numbers_axis(grid.title(key), x)
    distinct = list(dict.fromkeys(texts))
    if not grid.ordered:
        distinct.sort(
            key=lambda text: (0, float(text)) if text.replace(".", "", 1).isdecimal() else (1, text)
        )
    return np.array([distinct.index(text) for text in texts]), steps_axis(grid.title(key), distinct)


def _winners(trials: Trials, x: Array, shown: Array) -> list[Mark]:
    """The labels lie on either side of the curve, so that those of neighbours don't meet."""
    board, marks = trials.board, list[Mark]()
    same = trials.simplest == board.best
    for index, name, color in (
        (board.best, "best", BEST),
        (None if same else trials.simplest, "simplest", SIMPLEST),
    ):
        for place in np.flatnonzero(shown == index):
            at, tips = (x[place], board.values[shown[place]]), [_tip(trials, shown[place])]
            marks.append(
                Dot(*at, size=6, color=color, shape="circle" if name == "best" else "diamond", tips=tips)
            )
            if name == "best":
                marks.append(Text(*at, [name], dy=-16 * board.sign, color=color, bold=True))
            else:
                marks.append(Text(*at, [name], anchor="start", dy=17 * board.sign, color=color, bold=True))
    return marks


def _tip(trials: Trials, index: int) -> str:
    board = trials.board
    tip = f"{trials.grid.names[index]}: validation {with_interval(board.estimates[index])}"
    return tip if np.isnan(board.train[index]) else f"{tip}, training {number(board.train[index])}"


def heat_maps(trials: Trials) -> list[Panel]:
    """The validation score and the gap, if two parameters vary and their values mostly meet."""
    board, grid = trials.board, trials.grid
    if len(grid.varied) != 2 or not grid.ordered:
        return []
    # The parameter with more values runs down, where its labels have room.
    keys = sorted(grid.varied, key=lambda key: -len(set(grid.texts[key])))
    levels = [{text: at for at, text in enumerate(dict.fromkeys(grid.texts[key]))} for key in keys]
    if len(levels[0]) * len(levels[1]) > 4 * len(grid):
        return []
    cells = tuple(
        np.array([at[text] for text in grid.texts[key]]) for key, at in zip(keys, levels, strict=True)
    )
    which = np.full([len(at) for at in levels], -1)
    which[cells] = np.arange(len(grid))
    frames = [outline(cells[0][board.best], cells[1][board.best], BEST)]
    note = "solid frame: best"
    if trials.simplest is not None and trials.simplest != board.best:
        frames.append(outline(cells[0][trials.simplest], cells[1][trials.simplest], SIMPLEST, dash=True))
        note += " · dashed: simplest"

    def chart(values: Array, sign: int, **panel: str) -> Chart:
        # Shaded by rank, or one hopeless corner would leave all the good cells alike.
        known = np.unique(sign * values[np.isfinite(values)])
        return heat_map(
            np.where(which < 0, np.nan, values[which]),
            *([text or "unset" for text in at] for at in levels),
            depth=np.searchsorted(known, sign * values[which]) / max(len(known) - 1, 1),
            show=number,
            tip=lambda row, column: _tip(trials, which[row, column]),
            labels=(grid.title(keys[1]), grid.title(keys[0])),
            over=frames,
            description=f"{panel['title']} by both settings. The best is {_tip(trials, board.best)}.",
            **panel,
        )

    maps: list[Panel] = [
        chart(
            board.values,
            board.sign,
            name="grid",
            title=f"Validation: {board.title}",
            note=note,
            color=BEST,
        )
    ]
    if np.isfinite(board.gap).any():
        maps.append(
            chart(
                board.gap,
                1,
                name="gap",
                title="Gap to the training score",
                note="stronger shade: more overfitting",
                color="muted",
            )
        )
    return maps
