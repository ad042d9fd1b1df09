"""The widget. It carries a view to the browser, keeps its state in traits, and passes on questions."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import anywidget
import traitlets

from nbeval.views.bundle import bundle
from nbeval.views.wire import pack, unpack

_WIRE = {"sync": True, "to_json": lambda value, _: pack(value), "from_json": lambda value, _: unpack(value)}


class Widget(anywidget.AnyWidget):
    """A result on screen. Each part of its state, such as `threshold`, is a trait to observe or link."""

    _esm = traitlets.Unicode(bundle("nbeval.js")).tag(sync=True)
    _css = traitlets.Unicode(bundle("nbeval.css")).tag(sync=True)
    _view = traitlets.Any().tag(**_WIRE)
    _answers = traitlets.Any().tag(**_WIRE)
    _state_names = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(
        self, reply: Callable[[str, dict[str, Any]], Any], text: Callable[[], str], **traits: Any
    ) -> None:
        self._reply, self.text = reply, text
        super().__init__(**traits)
        self.on_msg(Widget._on_question)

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
        return self.text()


@cache
def widget_class(state_names: tuple[str, ...]) -> type[Widget]:
    """The widget with a trait for each of these names."""
    traits = {name: traitlets.Any(allow_none=True).tag(**_WIRE) for name in state_names}
    names = traitlets.List(list(state_names)).tag(sync=True)
    return type("Widget", (Widget,), {**traits, "_state_names": names, "__module__": __name__})
