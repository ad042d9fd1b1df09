"""The notebook cell that is running."""

from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython


def before_next_cell(action: Callable[[], None]) -> None:
    events = get_ipython().events  # type: ignore[union-attr]

    def once(_info: Any) -> None:
        events.unregister("pre_run_cell", once)
        action()

    events.register("pre_run_cell", once)
