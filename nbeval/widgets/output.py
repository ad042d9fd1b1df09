"""The one setting: whether a notebook gets widgets, or pictures alone."""

import os
from typing import Literal

_chosen: str | None = None


def set_output(kind: Literal["live", "static"] | None) -> None:
    """Choose how results show in a notebook from now on.

    Args:
        kind: "live" shows widgets. "static" shows only a picture and its text, as a PDF or CI needs.
            None goes back to the environment variable NBEVAL_OUTPUT, or to "live" without it.

    >>> import nbeval
    >>> nbeval.set_output("static")
    >>> nbeval.set_output(None)
    """
    global _chosen
    _chosen = None if kind is None else _checked(kind, "kind")


def is_static() -> bool:
    return (_chosen or _checked(os.environ.get("NBEVAL_OUTPUT") or "live", "NBEVAL_OUTPUT")) == "static"


def _checked(kind: str, name: str) -> str:
    if kind not in ("live", "static"):
        raise ValueError(f"{name} must be 'live' or 'static', not {kind!r}.")
    return kind
