"""Scored cases that a reader drags, and all that follows from their order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nbeval.core.formulas import named
from nbeval.core.sweep import Sweep
from nbeval.labs.controls import Control


@dataclass(frozen=True, eq=False)
class Cases(Control):
    """A score from 0 to 1 for each case, dragged along the first chart at its own height.

    It is named `scores`, and its scene also has a `threshold` or a number of cases that are `flagged`.
    """

    positive: Sequence[bool]
    heights: Sequence[float]

    def accept(self, name: str, value: Any) -> list[float]:
        scores = np.asarray(value, dtype=float)
        if scores.shape != (len(self.positive),) or not ((scores >= 0) & (scores <= 1)).all():
            raise ValueError(
                f"{name} must be {len(self.positive)} numbers between 0 and 1, one for each case."
            )
        return scores.tolist()

    def symbols(self, name: str, state: Mapping[str, Any]) -> dict[str, Any]:
        """`js/src/views/lab/cases.ts` is the twin. Masks are 1 or nan, which hides a mark."""
        scores, positive = np.array(state[name]), np.array(self.positive)
        sweep = Sweep.sort(scores, positive)
        levels = np.r_[sweep.scores, 1.01]
        cut = state["threshold"] if "threshold" in state else levels[-1 - state["flagged"]]
        curve, now = sweep.counts(sweep.cuts[::-1]), sweep.counts(sweep.cut_at(cut))
        return named(now) | {
            name: scores,
            "cut": cut,
            "tps": curve.tp,
            "fps": curve.fp,
            "reached": np.where(curve.flagged <= now.flagged, 1, np.nan),
            "wrong": np.where((scores >= cut) == positive, np.nan, 1),
            "pairs": round(2 * sweep.pairs_in_order() * now.positives * now.negatives) / 2,
        }
