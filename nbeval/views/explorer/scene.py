"""The counts behind the explorer, which the browser and the figure both draw from."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from nbeval.core.counts import Counts, matrix_counts
from nbeval.core.curves import hull_cuts
from nbeval.core.decisions.calibration import Reliability, reliability
from nbeval.core.decisions.slices import slice_counts
from nbeval.core.decisions.slicing import Slicing
from nbeval.core.formulas import Formula, named, symbols
from nbeval.core.measures import MEASURES
from nbeval.core.predictions import Predictions
from nbeval.core.thinning import stored_thresholds
from nbeval.core.thresholds import short_equivalent
from nbeval.core.types import Array
from nbeval.core.wording import threshold_text
from nbeval.views.explorer.axes import ScoreAxis, best_axis, score_axes
from nbeval.views.outcomes import class_name

# The live values that the tabs' formulas use. `js/src/views/explorer/reading.ts` works out the same ones.
HERE = symbols()
"""The counts at the handle."""
ALONG = symbols("along ")
"""The counts at every stored threshold, from most rows flagged to fewest."""
THRESHOLD, POSITION, POSITIONS = Formula("threshold"), Formula("position"), Formula("positions")

CURVES = ("roc_auc", "average_precision")


class Scene:
    """What stays the same while the threshold moves and the positive class is switched.

    Counts are kept for the `home` class, the one that high scores stand for, and flipped for the other.
    """

    def __init__(self, rows: Predictions) -> None:
        self.home = (rows.positive or 0) if rows.scored is None else rows.scored
        self.rows = rows.seen_from(self.home)
        self.scored = rows.scores is not None
        self._areas: dict[int, list[float]] = {}
        self.names = [class_name(label) for label in rows.classes]
        self.colors = ["positive" if index == self.home else "negative" for index in (0, 1)]

    @cached_property
    def _exact(self) -> Array:
        return stored_thresholds(self.rows.sweep, self.hull)

    @cached_property
    def axes(self) -> dict[str, ScoreAxis]:
        return score_axes(self.rows.sweep, self._exact, self.rows.probabilistic) if self.scored else {}

    @cached_property
    def best_axis(self) -> str:
        return best_axis(self.rows.sweep, self.axes) if self.scored else "linear"

    @cached_property
    def thresholds(self) -> Array:
        return np.unique(np.concatenate([self._exact, *(axis.stops for axis in self.axes.values())]))

    @cached_property
    def cuts(self) -> Array:
        return self.rows.sweep.cut_at(self.thresholds)

    @cached_property
    def counts(self) -> Counts:
        return self.rows.sweep.counts(self.cuts)

    @cached_property
    def hull(self) -> Array:
        return hull_cuts(self.rows.sweep)

    @cached_property
    def _reliability(self) -> Reliability:
        return reliability(self.rows)

    def reliability(self, side: int) -> Reliability:
        return self._reliability if side == self.home else self._reliability.flipped()

    @cached_property
    def own(self) -> Counts | None:
        """The counts of the decisions that came with the input, where no threshold reproduces them."""
        if self.rows.labels is None:
            return None
        if not self.scored:
            return self.rows.counts
        return self.rows.at(None).counts if self.rows.own_threshold is None else None

    def totals(self, side: int) -> tuple[float, float]:
        """The amounts of the positive and the negative class."""
        counts = self.sided(self.rows.counts, side)
        return counts.positives, counts.negatives

    def sided(self, counts: Counts, side: int) -> Counts:
        return counts if side == self.home else counts.flipped()

    def label(self, threshold: float) -> str:
        return threshold_text(short_equivalent(threshold, self.rows.sweep.scores))

    def areas(self, side: int) -> list[float]:
        """The AUC and the average precision."""
        if side not in self._areas:
            self._areas[side] = [MEASURES[name].value(self.rows.seen_from(side)) for name in CURVES]
        return self._areas[side]

    def stored(self) -> dict[str, Any]:
        """The thresholds that a drag can visit, with their counts."""
        sweep = self.rows.sweep
        cuts = np.append(self.cuts, len(sweep))
        below = [*sweep.below(cuts), *(sweep.below(cuts, squared=True) if self.rows.weighted else ())]
        return {
            "thresholds": self.thresholds,
            "below": [each[:-1] for each in below],
            "totals": [each[-1] for each in below],
            "positions": {
                name: axis.place(self.thresholds).astype(np.float32) for name, axis in self.axes.items()
            },
        }

    def row(self, threshold: float | None, slicings: Sequence[Slicing]) -> dict[str, Any]:
        """The exact counts at any threshold, or with None those of the model's own decisions."""
        rows = self.rows.at(threshold) if self.scored else self.rows
        row: dict[str, Any] = {"slices": [slice_counts(rows, each, self.home) for each in slicings]}
        row["positions"] = {
            name: float(axis.place(np.array(rows.usual_threshold))) for name, axis in self.axes.items()
        }
        counts = rows.counts if threshold is None else rows.sweep.counts(rows.sweep.cut_at(threshold))
        squares = matrix_counts(rows.squares).pick(self.home) if rows.weighted else counts
        label = "own" if threshold is None else self.label(threshold)
        return row | {"label": label, "counts": counts, "squares": squares}

    def values(self, threshold: float | None, side: int, axis: str) -> dict[str, Any]:
        """The live values for one state of the explorer."""
        row = self.row(threshold, [])
        values = named(self.sided(row["counts"], side)) | named(self.sided(row["squares"], side), "squared ")
        values |= {"threshold": row["label"], "cut": float(threshold is not None)}
        if self.scored:
            order = slice(None, None, 1 if side == self.home else -1)
            values |= named(self.sided(self.counts, side).each(lambda cell: cell[order]), "along ")
            values |= {
                "position": row["positions"][axis],
                "positions": self.axes[axis].place(self.thresholds)[order],
            }
        return values
