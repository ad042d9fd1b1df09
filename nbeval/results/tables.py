"""Estimates as pandas tables."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from nbeval.core.estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd


def estimates_frame(estimates: Sequence[Estimate]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(
        [(each.value, *each.interval, each.method, each.reason or each.note or "") for each in estimates],
        index=pd.Index([each.name for each in estimates], name="measure"),
        columns=["value", "low", "high", "method", "note"],
    )


def listed(*measures: Any) -> list[Any]:
    """Measures that were given one by one, or in lists, as one list."""
    return [each for given in measures for each in (given if _several(given) else [given])]


def _several(given: Any) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str)
