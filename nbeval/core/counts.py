"""The four outcomes of a yes-or-no decision."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from nbeval.core.types import Array


class Counts(NamedTuple):
    """True and false positives and negatives: numbers, or arrays over thresholds, classes or resamples.

    >>> Counts(tp=8, fp=1, fn=2, tn=9).flipped()
    Counts(tp=9, fp=2, fn=1, tn=8)
    """

    tp: Any
    fp: Any
    fn: Any
    tn: Any

    @property
    def positives(self) -> Any:
        return self.tp + self.fn

    @property
    def negatives(self) -> Any:
        return self.fp + self.tn

    @property
    def flagged(self) -> Any:
        return self.tp + self.fp

    @property
    def total(self) -> Any:
        return self.tp + self.fp + self.fn + self.tn

    def flipped(self) -> "Counts":
        """The same decisions from the other class's side."""
        return Counts(self.tn, self.fn, self.fp, self.tp)

    def each(self, change: Callable[[Any], Any]) -> "Counts":
        return Counts(*map(change, self))

    def pick(self, index: int) -> "Counts":
        """One entry of arrays of counts, as plain numbers."""
        return self.each(lambda cell: cell[index].item())


def confusion(truth: Array, decided: Array, size: int, weights: Array | None = None) -> Array:
    """The K x K matrix, with the truth in rows."""
    if size == 2 and weights is None:
        both, actual, flagged = map(np.count_nonzero, (truth & decided, truth, decided))
        return np.array([[len(truth) - actual - flagged + both, flagged - both], [actual - both, both]])

    def tally(block: slice) -> Array:
        cells = truth[block].astype(np.min_scalar_type(-size * size))
        cells *= size
        cells += decided[block]
        return np.bincount(cells, None if weights is None else weights[block], size * size)

    # bincount widens its input to 8 bytes a row, which for a block stays in the processor's cache.
    step = max(2**16, 2 * size * size)
    matrix = tally(slice(step))
    for start in range(step, len(truth), step):
        matrix += tally(slice(start, start + step))
    return matrix.reshape(size, size)


def class_counts(right: Array, missed: Array, false_alarms: Array) -> Counts:
    """Each class against the rest, along the last axis, from its diagonal cell and its two kinds of error."""
    actual = right + missed
    # Sums over the other classes, so that rounding never leaves a speck where weighted counts are zero.
    others = (actual.sum(axis=-1, keepdims=True) - actual) if actual.shape[-1] > 2 else None
    tn = right[..., ::-1] if others is None else others - false_alarms
    if others is not None and tn.dtype.kind == "f":
        tn = np.where(tn > others * 1e-12, tn, 0)
    return Counts(right, false_alarms, missed, tn)


def matrix_counts(matrix: Array) -> Counts:
    """Each class of a confusion matrix against the rest."""
    errors = matrix.copy()
    np.fill_diagonal(errors, 0)
    return class_counts(np.diagonal(matrix), errors.sum(axis=1), errors.sum(axis=0))
