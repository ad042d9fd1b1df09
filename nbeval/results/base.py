"""What every result can do: show itself as a widget, a figure, a page and a table."""

from abc import ABC, abstractmethod
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar
from weakref import WeakSet

from nbeval.core.wording import listing
from nbeval.export.code import code
from nbeval.export.page import Section, write_page
from nbeval.views.card import Answer, Card, View
from nbeval.widgets.output import is_static

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from nbeval.widgets.widget import Widget


class Result(ABC):
    """A subclass gives `_card`, `to_frame` and a repr. One with a view of its own also gives `_view`.

    *State* is what a reader can change on screen. It flows both ways, and every widget of a result is kept in
    step through here. All else that a view needs from Python is a *question*, which `_answer` answers.
    """

    _own_to_each_widget: ClassVar[frozenset[str]] = frozenset({"tab"})
    """State that is remembered for exports, but that one widget doesn't force on the others."""

    def __init__(self, **state: Any) -> None:
        self._state: dict[str, Any] = {"tab": None, **state}
        self._widgets: WeakSet[Widget] = WeakSet()
        self._syncing = False

    @abstractmethod
    def _card(self) -> Card:
        """The result in its present state, for a figure."""

    def _view(self) -> View:
        """The result for a browser."""
        return View("card", self._card())

    def _answer(self, question: str, arguments: dict[str, Any]) -> Any:
        raise ValueError(f"{type(self).__name__} has no answer to {question!r}.")

    def _answers(self, offline: bool) -> list[Answer]:
        """Answers sent unasked: quick ones to a widget, and all it will ever get to an `offline` page."""
        return []

    def _accept(self, name: str, value: Any) -> Any:
        """Check and apply a change of state, and give the value to keep."""
        return value

    def _code(self) -> str:
        """The line of Python that puts a fresh result into this state.

        It starts with a stand-in for the result's name, such as `report`, which the user's own replaces.
        """
        return ""

    @abstractmethod
    def to_frame(self) -> "pd.DataFrame":
        """The numbers, as a pandas table."""

    def widget(self) -> "Widget":
        """A new interactive view. It fits in ipywidgets boxes, and its state can be observed and linked."""
        widget = self._widget()
        widget.result = self
        return widget

    def _widget(self, **own_state: Any) -> "Widget":
        from nbeval.widgets.widget import widget_class

        make, state = widget_class(tuple(self._state)), self._state | own_state
        widget = make(self._reply, _view=self._view(), _answers=self._sent(False), **state)
        widget.result = self
        widget.observe(self._on_change, list(self._state))
        self._widgets.add(widget)
        return widget

    def plot(self, panel: str | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """The view as a matplotlib figure.

        Args:
            panel: The name of a tab, or of one panel such as "roc". By default, the tab that is open.
            ax: Axes to draw a single panel on.
        """
        from nbeval.figures.card import draw

        card = self._card()
        tabs = [tab.name for tab in card.tabs]
        if ax is None and panel in tabs:
            return draw(card, tab=panel)
        return draw(card, self._state["tab"], panel, ax)

    def _picture(self, mark: str) -> tuple[bytes, int]:
        from nbeval.figures.picture import picture

        return picture(self.plot(), mark)

    def to_html(self, path: str | PathLike[str]) -> Path:
        """Save the view as it stands, in one interactive file that needs no network and holds no rows."""
        return write_page(path, [self._section()], repr(self))

    def _section(self) -> Section:
        return Section(self._view(), dict(self._state), self._sent(True))

    def _reply(self, question: str, arguments: dict[str, Any]) -> Any:
        """`_answer`, and the one question that every card's menu asks."""
        return (
            code(self._code(), self._state, self) if question == "code" else self._answer(question, arguments)
        )

    def _sent(self, offline: bool) -> list[Answer]:
        return [*self._answers(offline), Answer("code", {}, self._reply("code", {}))]

    def _update(self, source: "Widget | None" = None, **changes: Any) -> None:
        """Change state, here and in every widget but the one that the change came from."""
        if unknown := changes.keys() - self._state.keys():
            raise TypeError(f"{listing(sorted(unknown))} is not among {listing(list(self._state), 20)}.")
        changes = {name: self._accept(name, value) for name, value in changes.items()}
        self._state |= changes
        if source is not None:
            changes = {name: value for name, value in changes.items() if name not in self._own_to_each_widget}
        # Writing back to a widget that is being dragged would make its handle jump.
        self._push({"_answers": self._sent(False)} if self._widgets else {}, changes, source)

    def _refresh(self) -> None:
        """Send the widgets new data."""
        if self._widgets:
            self._push({"_view": self._view(), "_answers": self._sent(False)}, {}, None)

    def _push(self, to_all: dict[str, Any], to_others: dict[str, Any], source: "Widget | None") -> None:
        before, self._syncing = self._syncing, True
        try:
            for widget in list(self._widgets):
                with widget.hold_sync():
                    for name, value in (to_all if widget is source else to_all | to_others).items():
                        setattr(widget, name, value)
        finally:
            self._syncing = before

    def _on_change(self, change: Any) -> None:
        if not self._syncing or change.new != self._state[change.name]:
            self._update(change.owner, **{change.name: change.new})

    def _ipython_display_(self) -> None:
        from nbeval.widgets import display

        if display.in_notebook():
            display.finish(self, display.begin(self))
        else:
            print(repr(self))

    def _display_(self) -> "Widget | Figure":
        """What marimo shows."""
        return self.plot() if is_static() else self.widget()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_widgets": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _widgets=WeakSet())
