"""The widget. It carries a view to the browser, keeps its state in traits, and passes on questions."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from nbeval.views.bundle import bundle
from nbeval.views.wire import pack, unpack
from nbeval.widgets import display
from nbeval.widgets.output import is_static

_WIRE = {"sync": True, "to_json": lambda value, _: pack(value), "from_json": lambda value, _: unpack(value)}


class Widget(anywidget.AnyWidget):
    """A result on screen. Each part of its state, such as `threshold`, is a trait to observe or link."""

    _esm = traitlets.Unicode((files("nbeval.widgets") / "loader.js").read_text("utf-8")).tag(sync=True)
    _bundle = traitlets.Unicode(bundle("nbeval.js")).tag(sync=True)
    _css = traitlets.Unicode(bundle("nbeval.css")).tag(sync=True)
    _view = traitlets.Any().tag(**_WIRE)
    _answers = traitlets.Any().tag(**_WIRE)
    _state_names = traitlets.List(traitlets.Unicode()).tag(sync=True)
    _hiding = traitlets.Unicode().tag(sync=True)
    """CSS that hides its pictures for as long as it is on screen."""
    _anywidget_id = traitlets.Unicode("nbeval").tag(sync=True)
    _view_count = traitlets.Int(0).tag(sync=True)

    result: display.Showable
    """What it shows."""

    def __init__(self, reply: Callable[[str, dict[str, Any]], Any], **traits: Any) -> None:
        self._reply, self._seen = reply, False
        super().__init__(**traits)
        self.on_msg(Widget._on_question)

    def add_traits(self, **traits: Any) -> None:
        # anywidget adds a trait to each instance, and traitlets would make a whole class to hold it.
        if new := {name: trait for name, trait in traits.items() if not self.has_trait(name)}:
            super().add_traits(**new)

    @property
    def cleared(self) -> bool:
        """Whether it was on screen, and no longer is."""
        return self._seen and self._view_count == 0

    @traitlets.observe("_view_count")
    def _on_views(self, _change: Any) -> None:
        self._seen = True

    def _ipython_display_(self) -> None:
        if not display.in_notebook():
            print(repr(self))
        elif is_static():
            display.finish(self.result, None)
        else:
            display.show_widget(self)
            display.finish(self.result, self)

    def _on_question(self, message: Mapping[str, Any], _buffers: Any) -> None:
        # Answers go by message, not by trait: they can hold users' rows, and traits get saved in notebooks.
        if "question" not in message:
            return
        try:
            reply = {"value": pack(self._reply(message["question"], unpack(message["arguments"])))}
        except Exception as error:  # anything may come from a user's measure, and the browser is waiting
            reply = {"error": str(error)}
        self.send({"id": message["id"], **reply})

    def __repr__(self) -> str:
        return repr(self.result)


@cache
def widget_class(state_names: tuple[str, ...]) -> type[Widget]:
    """The widget with a trait for each of these names."""
    traits = {name: traitlets.Any(allow_none=True).tag(**_WIRE) for name in state_names}
    names = traitlets.List(list(state_names)).tag(sync=True)
    return type("Widget", (Widget,), {**traits, "_state_names": names, "__module__": __name__})
