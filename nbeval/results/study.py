"""What the results of all studies share: they show at once, fill in, survive an interrupt, and resume."""

import sys
import time
import warnings
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, Self

from nbeval.core.measures import MeasureLike
from nbeval.results.base import Result
from nbeval.studies.checks import run_notes
from nbeval.studies.fitting import Record
from nbeval.studies.runs import Runs
from nbeval.views.card import Card, View
from nbeval.views.timeline.card import Timeline
from nbeval.views.timeline.progress import text_bar

_EVERY = 0.2
_QUIET_START = 2.0


class Study(Result):
    """A result that is made of Runs. It shows the timeline while they run, and then its own view.

    A subclass gives `_card` (and `_finished_view`, if it is more than a card), and its front door returns
    `TheStudy(runs)._run(live)`. Whatever it caches from the runs, it drops in `_forget`.
    """

    _title: ClassVar[str] = "Cross-validation"

    def __init__(self, runs: Runs, measure: MeasureLike | None = None, **state: Any) -> None:
        super().__init__(**{"fold": None, "measure": None, **state})
        self._runs, self._timeline = runs, Timeline(runs, self._title, measure)
        self._live, self._on_screen = True, False

    @property
    def partial(self) -> bool:
        """Whether some fits are still missing, as after an interrupt."""
        return self._runs.partial

    def resume(self) -> Self:
        """Make the fits that are missing. The numbers are those of a run that was never interrupted."""
        return self._run(self._live) if self.partial else self

    @abstractmethod
    def _card(self) -> Card: ...

    def _finished_view(self) -> View:
        return View("card", self._card())

    def _forget(self) -> None:
        """Called when a run has changed the records."""

    def _view(self) -> View:
        if self._runs.running or all(record.error for record in self._runs.done.values()):
            return self._timeline.view(run_notes(self._runs))
        return self._finished_view()

    def _run(self, live: bool = True) -> Self:
        runs, self._live = self._runs, live
        in_notebook = live and _in_notebook()
        runs.running = True
        try:
            show_picture = self._show_now() if in_notebook else None
            bar = _TextBar(runs) if live and not in_notebook else None
            runs.run(_Throttle(runs, bar or self._refresh))
        finally:
            runs.running = False
            self._forget()
            self._refresh()
        if bar:
            bar.close()
        self._finish(in_notebook)
        if show_picture:
            with suppress(KeyboardInterrupt):  # the fits are worth more than their picture
                show_picture()
        return self

    def _finish(self, shown: bool) -> None:
        """The one place where a run ends, complete or not, with its widget up to date."""
        if not shown:
            for note in run_notes(self._runs):
                warnings.warn(note, stacklevel=4)

    def _show_now(self) -> Callable[[], None] | None:
        """Put the widget on screen, and give the function that adds its picture when the run ends."""
        from nbeval.widgets import cell, display

        if self._on_screen:
            return None
        widget = display.begin(self, self._title)
        self._on_screen = True
        cell.before_next_cell(lambda: setattr(self, "_on_screen", False))
        return lambda: display.finish(self, widget)

    def _ipython_display_(self) -> None:
        if not self._on_screen:
            super()._ipython_display_()

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_on_screen": False}


def _in_notebook() -> bool:
    # A script shouldn't pay for loading the widget libraries to learn that it has no use for them.
    if "ipykernel" not in sys.modules:
        return False
    from nbeval.widgets import display

    return display.in_notebook()


class _Throttle:
    """Draws after a fit, but seldom enough that drawing takes a small share of the time."""

    def __init__(self, runs: Runs, draw: Callable[[], None]) -> None:
        self.runs, self.draw = runs, draw
        self.due, self.cost, self.last = time.monotonic() + _EVERY, 0.0, 0.0
        self.durations: dict[str, float] = {}

    def __call__(self, record: Record) -> None:
        names, now = self.runs.names, time.monotonic()
        self.durations[record.model] = record.duration
        # Nothing can be drawn during a fit, so what is held back before a slow one would be late.
        following = names[(names.index(record.model) + 1) % len(names)]
        wait = self.durations.get(following, _EVERY if len(names) <= 8 else 0)
        if self.runs.partial and (now >= self.due or wait >= max(_EVERY, 5 * self.cost)):
            start = time.thread_time()
            self.draw()
            # One slow drawing, such as the first with its imports, mustn't hold back those that follow.
            spent = time.thread_time() - start
            self.cost, self.last = min(spent, self.last), spent
            self.due = time.monotonic() + max(_EVERY, 15 * self.cost)


class _TextBar:
    """Progress on standard error, for a run outside a notebook that turns out to be long."""

    def __init__(self, runs: Runs) -> None:
        self.runs, self.start, self.shown = runs, time.monotonic(), False

    def __call__(self) -> None:
        if time.monotonic() - self.start > _QUIET_START:
            self.shown = True
            print(f"\r{text_bar(self.runs):<79}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self.shown:
            self()
            print(file=sys.stderr)
