"""Whether scores mean what they say: of the rows given 0.8, are 80% positive?"""

from typing import NamedTuple

import numpy as np

from nbeval.core.decisions.slices import cautious_limits
from nbeval.core.intervals import effective_size, wilson, z_score
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array

_GLIMPSE = 4096
_ROWS_PER_BIN = 15


class Reliability(NamedTuple):
    """One entry for each bin of scores, for the class that high scores stand for."""

    rows: Array
    predicted: Array
    observed: Array
    low: Array
    high: Array
    off: Array
    """1 where the scores are too high by more than chance would give in any bin, -1 where too low."""

    def flipped(self) -> "Reliability":
        """The same bins for the other class."""
        predicted, observed, high, low = (1 - each[::-1] for each in self[1:5])
        return Reliability(self.rows[::-1], predicted, observed, low, high, -self.off[::-1])


def reliability(rows: Predictions) -> Reliability:
    """The share of positives in each bin, with a Wilson interval."""
    sweep = rows.sweep
    cuts = _bin_cuts(rows, int(np.clip(len(sweep) // _ROWS_PER_BIN, 2, 10)))
    hits, misses = sweep.steps(cuts)
    spread = rows.spread_weights()
    squares = (hits, misses) if spread is None else sweep.sums(cuts, spread[sweep.order])
    del spread
    scores = sweep.scores if sweep.weights is None else sweep.scores * sweep.weights
    predicted = np.add.reduceat(scores, cuts[:-1], dtype=np.float64) / (hits + misses)
    observed = hits / (hits + misses)
    sizes = effective_size(hits, misses, *squares)
    least, most = cautious_limits(observed, sizes)
    off = (predicted > most) * 1 - (predicted < least)
    return Reliability(np.diff(cuts), predicted, observed, *wilson(observed, sizes, z_score(0.95)), off)


def _bin_cuts(rows: Predictions, bins: int) -> Array:
    """Bins that share out the expected positives and negatives alike, so that a rare class gets bins too.

    They come from the scores alone: edges that looked at the labels would bias the shares between them.
    """
    sweep = rows.sweep
    places = np.unique(np.linspace(0, len(sweep) - 1, _GLIMPSE).astype(int))
    scores = sweep.scores[places].astype(float)
    progress = sum(np.cumsum(part) / part.sum() for part in (scores + 1e-12, 1 - scores + 1e-12)) / 2
    edges = scores[np.minimum(np.searchsorted(progress, np.arange(1, bins) / bins) + 1, len(scores) - 1)]
    return np.unique(np.concatenate([[0], sweep.cut_at(edges), [len(sweep)]]))
