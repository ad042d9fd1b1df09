"""The result of a search."""

from abc import abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from nbeval.core.estimate import Estimate, Estimates
from nbeval.core.measures import Measure, MeasureLike
from nbeval.core.wording import listing, plural
from nbeval.results.base import Result
from nbeval.results.study import Study
from nbeval.studies.checks import run_notes
from nbeval.studies.grids import Grid
from nbeval.studies.runs import Runs
from nbeval.studies.selection import RunTrials
from nbeval.studies.splits import Splits
from nbeval.studies.trials import Trials
from nbeval.views.card import Card, View
from nbeval.views.selection.search import edge_notes, selection_card

if TYPE_CHECKING:
    import pandas as pd


class Selection(Result):
    """Every candidate's score, the winner, and what to expect of it. `nbeval.select` makes one."""

    @property
    @abstractmethod
    def _trials(self) -> Trials: ...

    @property
    def best(self) -> dict[str, Any]:
        """The settings with the best mean score. Of equals, the first in the grid."""
        return dict(self._trials.grid.settings[self._trials.board.best])

    @property
    def simplest(self) -> dict[str, Any] | None:
        """The first settings in the grid that score within one standard error of the best.

        None for a random search, whose order says nothing about simplicity.
        """
        index = self._trials.simplest
        return None if index is None else dict(self._trials.grid.settings[index])

    @property
    def apparent(self) -> Estimates:
        """The winner's own score, which is too good, since it won by it. `["recall"]` gives its recall."""
        return Estimates(self._own_score, None)

    @cached_property
    def corrected(self) -> Estimates:
        """What the winner should score on new rows. `["recall"]` gives that of its recall."""
        return Estimates(self._corrected_score, None)

    @cached_property
    def notes(self) -> list[str]:
        """What a reader should know, such as failed fits. It is empty when all is well."""
        return self._trials.notes() + (edge_notes(self._trials) if self._decided() else [])

    def refit(self, which: str = "best") -> Any:
        """The "best" or the "simplest" candidate, fitted on all rows."""
        if which not in ("best", "simplest"):
            raise ValueError(f"which must be 'best' or 'simplest', not {which!r}.")
        index = self._trials.board.best if which == "best" else self._trials.simplest
        if index is None:
            raise ValueError("which='simplest' needs a grid in order, and a standard error. Use 'best'.")
        return self._trials.refit(index)

    def to_frame(self, *measures: MeasureLike) -> "pd.DataFrame":
        """A row for each candidate, in the grid's order, with the validation scores of any other measures."""
        import pandas as pd

        trials = self._trials
        board, settings = trials.board, trials.grid.settings
        given = {key: [each.get(key) for each in settings] for key in trials.grid.texts}
        # Left to itself, pandas would turn the depths 1, 2 and None into 1.0, 2.0 and nan.
        columns = {
            k: pd.Series(v, dtype=object if any(x is None for x in v) else None) for k, v in given.items()
        }
        low, high = np.array([estimate.interval for estimate in board.estimates]).T
        scores = {"validation": board.values, "low": low, "high": high, "standard_error": board.errors}
        scores |= {"train": board.train, "gap": board.gap, "fit_time": trials.fit_times}
        scores |= {each.name: each.values for each in map(trials.board_for, measures)}
        index = np.arange(len(settings))
        best, simplest = (board.best, trials.simplest) if self._decided() else (None, None)
        scores |= {"best": index == best, "simplest": index == simplest}
        return pd.DataFrame({f"param_{k}" if k in scores else k: v for k, v in columns.items()} | scores)

    def _own_score(self, which: MeasureLike | None) -> Estimate:
        board = self._trials.board if which is None else self._trials.board_for(which)
        return board.estimates[self._trials.board.best]

    def _corrected_score(self, which: MeasureLike | None) -> Estimate:
        return self._trials.corrected(which)

    def _decided(self) -> bool:
        return not np.isnan(self._trials.board.values).all()

    def _card(self) -> Card:
        return selection_card(self._trials, self.corrected._main, self.notes)

    def __repr__(self) -> str:
        trials = self._trials
        names = trials.grid.names
        lines = [f"Selection: {plural(len(names), 'candidate')} · {trials.title}".replace(" · ", ", ")]
        if not self._decided():
            lines.append(f"  no winner: {trials.board.estimates[0]!r}")
        else:
            lines.append(f"  best: {names[trials.board.best]}")
            if trials.simplest is not None:
                lines.append(f"  simplest within one standard error: {names[trials.simplest]}")
            lines += [f"  apparent: {self.apparent!r}", f"  corrected: {self.corrected!r}"]
        return "\n".join([*lines, *(f"  Note: {note}" for note in self.notes)])


class OpenedSelection(Selection):
    """A search that scikit-learn fitted."""

    def __init__(self, trials: Trials) -> None:
        super().__init__()
        self._stored = trials
        trials.board.best  # noqa: B018 (refuses a search in which every candidate failed)

    @property
    def _trials(self) -> Trials:
        return self._stored


class RunSelection(Selection, Study):
    """A search that nbeval runs: it shows the timeline until it is done."""

    _title = "Model selection"

    def __init__(self, runs: Runs, grid: Grid, measure: Measure, outer: Splits, inners: list[Splits]) -> None:
        super().__init__(runs, measure)
        self._plan = grid, measure, outer, inners

    @cached_property
    def _trials(self) -> RunTrials:
        return RunTrials(self._runs, *self._plan)

    def _forget(self) -> None:
        for name in "_trials", "corrected", "notes":
            vars(self).pop(name, None)

    def _finish(self, shown: bool) -> None:
        super()._finish(shown)
        if not self.partial:
            self._trials.board.best  # noqa: B018 (refuses a measure that no candidate has)

    def _finished_view(self) -> View:
        if self._decided():
            return super()._finished_view()
        return self._timeline.view(run_notes(self._runs))

    def __repr__(self) -> str:
        if self._runs.running:
            return f"Selection: {listing(self._runs.names, quote=False)}"
        return super().__repr__()
