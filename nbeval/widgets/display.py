"""Putting a result into a notebook's output: the widget at once, and then a picture of it.

The picture is an output of its own, because a front end that knows of widgets ignores a fallback in the
widget's bundle, even when it has no widget to show. The live widget hides it.
"""

import re
import warnings
from base64 import b64encode
from typing import TYPE_CHECKING, Protocol

from IPython.core.getipython import get_ipython
from IPython.display import display

from nbeval.widgets import cell
from nbeval.widgets.output import is_static

if TYPE_CHECKING:
    from nbeval.widgets.widget import Widget

_MARKED_START = 108
"""So many letters of a picture's base64 cover its header and its mark."""


class Showable(Protocol):
    def widget(self) -> "Widget": ...

    def _picture(self, mark: str) -> tuple[bytes, int]: ...


def in_notebook() -> bool:
    """Whether there is a front end that can show widgets, as opposed to a script or a terminal."""
    return getattr(get_ipython(), "kernel", None) is not None


def begin(result: Showable, text: str | None = None) -> "Widget | None":
    """Show a widget that lasts as long as this output, unless output is static.

    A result that is still filling in gives a `text` that stays true, for readers without widgets.
    """
    if is_static():
        return None
    widget = result.widget()
    cell.adopt(widget)
    show_widget(widget, text)
    return widget


def show_widget(widget: "Widget", text: str | None = None) -> None:
    # Shown as a raw bundle, since ipywidgets 7 would otherwise choose the text for us.
    data, metadata = widget._repr_mimebundle_()
    display({**data, "text/plain": text or repr(widget)}, metadata=metadata, raw=True)


def finish(result: Showable, widget: "Widget | None") -> None:
    """Show the picture and text that stand in for the widget wherever it isn't live."""
    text = repr(result)
    try:
        with warnings.catch_warnings(action="ignore"):  # of missing glyphs, in a picture nobody asked for
            png, width = result._picture("" if widget is None else widget.model_id)
    except Exception as error:  # anything may come from a user's measure or matplotlib's settings
        display({"text/plain": f"{text}\n(No picture: {type(error).__name__}: {error})"}, raw=True)
        return
    encoded = b64encode(png).decode()
    if widget is not None and (rule := _hiding_rule(encoded, text)) not in widget._hiding:
        widget._hiding += rule
    metadata = {"image/png": {"width": width, "alt": text}}
    display({"image/png": encoded, "text/plain": text}, metadata=metadata, raw=True)


def _hiding_rule(encoded: str, text: str) -> str:
    """The picture is found by its bytes, or in VS Code, which keeps those in a blob, by its text."""
    picture = f'img[src^="data:image/png;base64,{encoded[:_MARKED_START]}"]'
    room = f":is(.jp-OutputArea-child,.output_area):has(>*>{picture})"
    quoted = re.sub(r"[^\w .,:()]", lambda letter: f"\\{ord(letter[0]):06x} ", text)
    return f'{picture},{room},img[src^="blob:"][alt="{quoted}"]{{display:none!important}}'
