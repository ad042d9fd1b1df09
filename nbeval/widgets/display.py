"""Putting a widget into a notebook's output."""

from nbeval.widgets.widget import Widget


def in_notebook() -> bool:
    """Whether there is a front end that can show widgets, as opposed to a script or a terminal."""
    from IPython.core.getipython import get_ipython

    return getattr(get_ipython(), "kernel", None) is not None


def show(widget: Widget) -> None:
    from IPython.display import display

    # Shown as a raw bundle, since ipywidgets 7 would otherwise choose the text for us.
    data, metadata = widget._repr_mimebundle_()
    display({**data, "text/plain": repr(widget)}, metadata=metadata, raw=True)
