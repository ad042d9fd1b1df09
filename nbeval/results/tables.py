"""Estimates as pandas tables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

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
