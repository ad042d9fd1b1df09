"""The cross-validation timeline."""

from collections.abc import Mapping, Sequence
from typing import Any

from nbeval.core.measures import Measure
from nbeval.studies.runs import Runs
from nbeval.views.card import Card, Tab, View


class Timeline:
    def __init__(self, runs: Runs, title: str, measure: Measure | None = None) -> None:
        self.runs, self.title = runs, title

    def card(self, state: Mapping[str, Any], notes: Sequence[str]) -> Card:
        progress = f"{len(self.runs.done)} of {self.runs.total} fits done"
        return Card(self.title, self.runs.splits.title, progress, [Tab("timeline", [])], notes)

    def view(self, state: Mapping[str, Any], notes: Sequence[str]) -> View:
        return View("card", self.card(state, notes))
