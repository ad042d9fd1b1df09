"""The result of comparing models."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.inference.significance import Significance
from nbeval.core.inference.standings import Standings
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import listing, plural
from nbeval.results.base import Result
from nbeval.results.rows import page_of_rows, take_rows
from nbeval.views.card import Card, Tab, View
from nbeval.views.comparison import verdict as view
from nbeval.views.comparison.curves import MOST_CURVES, Handle, curves_tab, handle, live_values
from nbeval.views.comparison.rows import CELLS, Agreement, agreement, outcomes, pair_fields
from nbeval.views.rows import Page
from nbeval.views.text import plain, with_interval

if TYPE_CHECKING:
    import pandas as pd


class Comparison(Result):
    """Whether one model is really better than the others. `nbeval.compare` makes one.

    `difference`, `p_value` and `test` are about `pair`. Of two models, that is the first and the second. Of
    more, it is the leader and the model that is hardest to tell from it, and `between` gives the other pairs.
    """

    def __init__(
        self, standings: Standings, models: Mapping[str, Predictions], data: Any, notes: Sequence[str]
    ) -> None:
        self._standings, self._models, self._data, self._notes = standings, models, data, list(notes)
        self._rows = models[standings.order[0]]
        drawn = standings.order[:MOST_CURVES]
        scored = self._rows.binary and any(models[name].scores is not None for name in drawn)
        self._curved = drawn if scored and 0 < np.count_nonzero(self._rows.truth) < len(self._rows) else []
        thresholds = {
            name: models[name].threshold for name in self._curved if models[name].scores is not None
        }
        super().__init__(thresholds=thresholds, pair=0, selection=None)

    @property
    def verdict(self) -> str:
        """The finding, in a sentence."""
        return plain(view.verdict(self._standings, self._approximate()))

    @property
    def winner(self) -> str | None:
        """The model that is better than every other, or None if these data cannot tell."""
        return self._standings.winner

    @property
    def pair(self) -> tuple[str, str]:
        return self._standings.deciding_pair

    @property
    def difference(self) -> Estimate:
        """The first of `pair` minus the second."""
        return self._standings.difference(*self.pair)

    @property
    def p_value(self) -> float:
        """With more than two models, it is adjusted by Holm's method for the number of pairs."""
        return self.between(*self.pair).p_value

    @property
    def test(self) -> str:
        """The name of the test."""
        return self.between(*self.pair).test

    @property
    def notes(self) -> list[str]:
        """What a reader should know about the models' results."""
        return list(self._notes)

    def __getitem__(self, name: str) -> Estimate:
        """One model's own score."""
        return self._standings.estimates[self._known(name)]

    def between(self, a: str, b: str) -> Significance:
        """The test of `a` minus `b`. Its p-value allows for the number of pairs."""
        return self._standings.between(*self._two(a, b))

    def rows(self, *, right: str | Sequence[str] = (), wrong: str | Sequence[str] = ()) -> Any:
        """The rows that some models get right and others wrong; without data, their positions."""
        chosen = np.ones(len(self._rows), dtype=bool)
        for names, outcome in (right, True), (wrong, False):
            for name in names if isinstance(names, list | tuple) else [names]:
                rows = self._models[self._known(name)]
                chosen &= (rows.decisions == rows.truth) == outcome
        return take_rows(self._data, self._rows.positions[chosen])

    @property
    def selection(self) -> Any:
        """The rows of the cell that is selected in the widget, or None."""
        if self._state["selection"] is None:
            return None
        return take_rows(
            self._data, self._rows.positions[self._cell(self._state["pair"], self._state["selection"])]
        )

    @property
    def thresholds(self) -> dict[str, float | None]:
        """Where each model's handle is. Assign a dict to move some; the verdict doesn't change."""
        return dict(self._state["thresholds"])

    @thresholds.setter
    def thresholds(self, thresholds: Mapping[str, float | None]) -> None:
        self._update(thresholds=thresholds)
        self._refresh()

    def to_frame(self) -> "pd.DataFrame":
        """A row for each model, the best first, with its difference from the leader."""
        import pandas as pd

        leader, table = self._standings.order[0], {}
        for name in self._standings.order:
            own = self[name]
            table[name] = {own.name: own.value, "low": own.low, "high": own.high}
            if name != leader:
                table[name] |= self._pair_columns(name, leader, "difference_")
        return pd.DataFrame.from_dict(table, orient="index").rename_axis("model")

    def pairs(self) -> "pd.DataFrame":
        """A row for each pair of models, with `a` minus `b`."""
        import pandas as pd

        tests = self._standings.tests.items()
        return pd.DataFrame(
            {"a": a, "b": b, **self._pair_columns(a, b), "test": test.test} for (a, b), test in tests
        )

    def __repr__(self) -> str:
        order = self._standings.order
        scores = listing([f"{name} {with_interval(self[name])}" for name in order], quote=False)
        lines = [
            self.verdict,
            f"{self._standings.title}: {scores}",
            *(f"Note: {note}" for note in self._notes),
        ]
        return "\n  ".join([f"Comparison: {plural(len(order), 'model')}, {self._basis()}", *lines])

    def _pair_columns(self, a: str, b: str, prefix: str = "") -> dict[str, float]:
        gap = self._standings.difference(a, b)
        return {
            "difference": gap.value,
            f"{prefix}low": gap.low,
            f"{prefix}high": gap.high,
            "p_value": self.between(a, b).p_value,
        }

    def _known(self, name: Any) -> str:
        if str(name) not in self._models:
            raise ValueError(
                f"There is no model named {name!r}. The models are {listing(list(self._models), 10)}."
            )
        return str(name)

    def _two(self, a: str, b: str) -> tuple[str, str]:
        if self._known(a) == self._known(b):
            raise ValueError(f"a and b are both {a!r}. Name two different models.")
        return str(a), str(b)

    def _basis(self) -> str:
        rows = self._rows
        within = f" in {plural(rows.group_count, 'group')}" * (rows.group_count < rows.size)
        return f"the same {plural(rows.size, 'weighted row' if rows.weighted else 'row')}{within}"

    def _approximate(self) -> bool:
        return False

    def _split_scores(self) -> Mapping[str, Array]:
        return {}

    def _more_tabs(self) -> list[Tab]:
        return []

    def _accept(self, name: str, value: Any) -> Any:
        if name == "thresholds":
            if strays := [key for key in value if key not in self._state[name]]:
                raise ValueError(f"thresholds names {listing(strays)}, and no such model has a handle.")
            return self._state[name] | {
                key: self._models[key].at(each).threshold for key, each in value.items()
            }
        allowed = {"pair": range(len(self._standings.main_pairs)), "selection": (None, *CELLS)}.get(
            name, [value]
        )
        if value not in allowed:
            raise ValueError(f"{name} must be one of {listing(list(allowed))}, not {value!r}.")
        return value

    def _parts(self, every_pair: bool) -> tuple[Card, list[Handle], list[Agreement]]:
        standings, color, thresholds = (
            self._standings,
            view.colors(self._standings),
            self._state["thresholds"],
        )
        moved = {name: self._models[name] for name in self._curved}
        moved |= {name: moved[name].at(at) for name, at in thresholds.items() if at != moved[name].threshold}
        handles = [handle(name, rows) for name, rows in moved.items()]
        pairs = standings.main_pairs if every_pair else [standings.main_pairs[self._state["pair"]]]
        agreements = [agreement(pair, self._models, color) for pair in pairs]
        tabs = [view.verdict_tab(standings, self._split_scores())]
        tabs += [view.table_tab(standings)] if len(color) > view.MOST_DRAWN else []
        tabs += [curves_tab(handles, moved, color, pooled=bool(self._split_scores()))] if handles else []
        card = Card(
            f"Comparing {plural(len(color), 'model')}",
            self._basis(),
            view.verdict(standings, self._approximate()),
            [*tabs, agreements[0].tab, *self._more_tabs()],
            self._notes,
            live_values(handles, moved),
        )
        return card, handles, agreements

    def _card(self) -> Card:
        return self._parts(every_pair=False)[0]

    def _view(self) -> View:
        card, handles, agreements = self._parts(every_pair=True)
        stops = [{"name": each.name, "thresholds": each.thresholds} for each in handles]
        return View("comparison", {"card": card, "handles": stops, "agreements": agreements})

    def _cell(self, pair: int, cell: str) -> Array:
        a, b = (self._models[name] for name in self._standings.main_pairs[pair])
        return np.flatnonzero(outcomes(a, b) == CELLS.index(cell))

    def _answer(self, question: str, arguments: dict[str, Any]) -> Page:
        chosen = self._cell(arguments["pair"], arguments["cell"])
        models = {name: self._models[name] for name in self._standings.main_pairs[arguments["pair"]]}
        page = page_of_rows(
            replace(self._rows, scores=None, labels=self._rows.decisions, threshold=None),
            self._data,
            chosen,
            arguments["page"],
        )
        shown = chosen[page.start : page.start + len(page.fields[0].texts)]
        return page._replace(fields=[*page.fields[:2], *pair_fields(models, shown), *page.fields[3:]])

    def _code(self) -> str:
        if self._state["tab"] == "rows" and self._state["selection"]:
            pair, code = (
                self._standings.main_pairs[self._state["pair"]],
                CELLS.index(self._state["selection"]),
            )
            misses = dict(zip(pair, divmod(code, 2), strict=True))
            right, wrong = ([name for name in pair if misses[name] == missed] for missed in (0, 1))
            return f"comparison.rows(right={right!r}, wrong={wrong!r})"
        return f"comparison.thresholds = {self.thresholds!r}"
