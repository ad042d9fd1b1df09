"""The notebook cell that is running, and the widgets that go when their output goes.

ipywidgets keeps every widget, and so its result and rows, until it is closed.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from IPython.core.getipython import get_ipython

if TYPE_CHECKING:
    from nbeval.widgets.widget import Widget


class _Run(NamedTuple):
    cell: str | None
    """None in the classic Notebook, which doesn't name its cells, and in a callback."""
    request: str | None


_adopted: dict["Widget", _Run] = {}


def before_next_cell(action: Callable[[], None]) -> None:
    events = _shell().events

    def once(_info: Any) -> None:
        events.unregister("pre_run_cell", once)
        action()

    events.register("pre_run_cell", once)


def adopt(widget: "Widget") -> None:
    """Close this widget, which no user holds, once its cell runs again or its output is cleared."""
    events = _shell().events
    if _close_stale not in events.callbacks["pre_run_cell"]:
        events.register("pre_run_cell", _close_stale)
    _close_stale()
    _adopted[widget] = _present_run()


def _close_stale(_info: Any = None) -> None:
    now = _present_run()
    for widget, then in list(_adopted.items()):
        rerun = now.cell is not None and then.cell == now.cell and then.request != now.request
        if rerun or widget.cleared:
            del _adopted[widget]
            widget.close()
            widget.layout.close()


def _present_run() -> _Run:
    request = getattr(_shell(), "parent_header", None) or {}
    about = request.get("metadata", {})
    cell = about.get("cellId") or about.get("colab", {}).get("cell_id")
    return _Run(cell, request.get("header", {}).get("msg_id"))


def _shell() -> Any:
    return get_ipython()
