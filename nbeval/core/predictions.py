"""The root of every result: what was true and what was predicted, row by row."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from nbeval.core.counts import Counts, class_counts, confusion, matrix_counts
from nbeval.core.inputs.classes import rest_of
from nbeval.core.sweep import Sweep
from nbeval.core.thresholds import check_threshold, in_precision_of, starting_threshold, threshold_behind
from nbeval.core.types import Array, Label


@dataclass(frozen=True, eq=False)
class Predictions:
    """One test set, checked and encoded. Classes appear in the arrays as positions in `classes`.

    It never changes. `at` and `seen_from` give variants that share the sort.
    """

    classes: tuple[Label, ...]
    truth: Array
    labels: Array | None = None
    """The decisions that came with the input. They count unless there is a threshold."""
    scores: Array | None = None
    """For two classes, one score a row for the class `scored`. For more, a column for each class."""
    scored: int | None = None
    positive: int | None = None
    """The class of interest, when there are two. It differs from `scored` once the user switches sides."""
    threshold: float | None = None
    weights: Array | None = None
    """All above zero: rows without weight are left out on reading."""
    groups: Array | None = None
    rows: Array | None = None
    """Each row's position in the user's input, or None if nothing was left out."""
    dropped: int = 0
    """How many rows were left out for a missing value."""
    tallied: bool = False
    """Whether each row stands for as many identical rows as its weight says."""
    repeated: bool = False
    """Whether a row of the input may be here several times, as in pooled repeats of cross-validation."""
    _sorted: dict[Any, Any] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.truth)

    @property
    def size(self) -> int:
        """The number of rows that were evaluated."""
        if self.repeated:
            return len(self.once(np.arange(len(self))))
        return int(self.matrix.sum()) if self.tallied else len(self)

    def once(self, chosen: Array) -> Array:
        """Of these predictions, in their order, the first for each row of the input."""
        if not self.repeated:
            return chosen
        return chosen[np.sort(np.unique(self.positions[chosen], return_index=True)[1])]

    @property
    def binary(self) -> bool:
        return len(self.classes) == 2

    @property
    def flipped(self) -> bool:
        """Whether low scores stand for the positive class."""
        return self.scored is not None and self.positive != self.scored

    @property
    def weighted(self) -> bool:
        return self.weights is not None and not self.tallied

    @property
    def positions(self) -> Array:
        """Each row's position in the user's input."""
        return np.arange(len(self)) if self.rows is None else self.rows

    def at(self, threshold: float | None) -> "Predictions":
        """The same scores at another threshold. None goes back to the model's own decisions."""
        if self.scores is None or not self.binary:
            raise ValueError(
                "threshold needs one score a row, and these predictions are "
                + ("labels. Pass scores instead." if self.binary else "for more than two classes. Name one "
                   "class with positive=, or use report.one_vs_rest(label).")
            )  # fmt: skip
        if threshold is None and self.labels is not None:
            return replace(self, threshold=None)
        return replace(self, threshold=check_threshold(threshold))

    def seen_from(self, positive: int) -> "Predictions":
        """The same decisions, with this one of two classes as the positive class."""
        return self if positive == self.positive else replace(self, positive=positive)

    def take(self, rows: Array) -> "Predictions":
        """Some of the rows, with the same classes, positive class and threshold."""
        names = ("truth", "labels", "scores", "weights", "groups")
        arrays = {name: getattr(self, name)[rows] for name in names if getattr(self, name) is not None}
        positions = rows if self.rows is None else self.rows[rows]
        return replace(self, **arrays, rows=positions, dropped=0, _sorted={})

    def one_vs_rest(self, target: int) -> "Predictions":
        """One class against all others, opening on the same decisions."""
        if self.binary:
            return self.seen_from(target)
        assert self.labels is not None
        flagged = self.labels == target
        scores = None if self.scores is None else np.ascontiguousarray(self.scores[:, target])
        return replace(
            self,
            classes=(rest_of(self.classes[target]), self.classes[target]),
            truth=(self.truth == target).view(np.int8),
            labels=flagged.view(np.int8),
            scores=scores,
            scored=None if scores is None else 1,
            positive=1,
            threshold=None if scores is None else threshold_behind(scores, flagged),
            _sorted=self._sorted.setdefault(target, {}),
        )

    @property
    def sweep(self) -> Sweep:
        """The rows of a two-class test set in order of score."""
        if "sweep" not in self._sorted:
            self._sort(ordered=self.groups is not None)
        return self._sorted["sweep"]

    @property
    def ordered_sweep(self) -> Sweep:
        """A sweep that knows where its rows came from, as paired tests must."""
        if "sweep" not in self._sorted or self.sweep.order is None:
            self._sort(ordered=True)
        return self.sweep

    def _sort(self, ordered: bool) -> None:
        assert self.scores is not None
        self._sorted["sweep"] = Sweep.sort(self.scores, self.truth == self.scored, self.weights, ordered)

    @cached_property
    def own_threshold(self) -> float | None:
        """A threshold that reproduces the decisions that came with the input, if there is one."""
        if self.labels is None or self.scores is None:
            return None
        if self.threshold is not None and np.array_equal(self.decisions, self.labels):
            return self.threshold
        return threshold_behind(self.scores, self.labels == self.scored)

    @property
    def group_count(self) -> int:
        return len(self) if self.groups is None else int(np.count_nonzero(np.bincount(self.groups)))

    def spread_weights(self, parts: Array | None = None) -> Array | None:
        """What each row adds to the variance of a count, or None where that is 1.

        It is the squared weight. With groups it is as if a group's rows of one class (within one of the
        `parts`) always fell together, which errs towards wide intervals where no bootstrap can run.
        """
        if self.groups is None:
            return None if self.weights is None else self.weights if self.tallied else self.weights**2
        cluster = self.groups.astype(np.int64) * len(self.classes) + self.truth
        if parts is not None:
            cluster = cluster * (int(parts.max()) + 1) + parts
        if cluster.max() > 2 * len(cluster):
            cluster = np.unique(cluster, return_inverse=True)[1]
        together = np.bincount(cluster, self.weights).astype(float, copy=False)[cluster]
        return together if self.weights is None else np.multiply(together, self.weights, out=together)

    @property
    def usual_threshold(self) -> float:
        """The threshold, or where there is none the one that such scores start at."""
        assert self.scores is not None
        return starting_threshold(self.scores) if self.threshold is None else self.threshold

    @cached_property
    def probabilistic(self) -> bool:
        """Whether the scores can be read as probabilities."""
        if self.scores is None or self.scores.min() < 0 or self.scores.max() > 1:
            return False
        return self.binary or bool(np.abs(self.scores.sum(axis=1) - 1).max() < 0.02)

    @cached_property
    def decisions(self) -> Array:
        """The class predicted for each row."""
        if self.threshold is None:
            assert self.labels is not None
            return self.labels
        assert self.scores is not None
        high = self.scores >= in_precision_of(self.scores, self.threshold)
        return (high if self.scored else ~high).view(np.int8)

    @cached_property
    def matrix(self) -> Array:
        """The confusion matrix, with the truth in rows."""
        matrix = confusion(self.truth, self.decisions, len(self.classes), self.weights)
        return matrix.astype(np.int64) if self.tallied else matrix

    @cached_property
    def squares(self) -> Array:
        """The confusion matrix of squared weights, which tells how much each cell can vary."""
        if self.weights is None or self.tallied:
            return self.matrix
        return confusion(self.truth, self.decisions, len(self.classes), self.weights**2)

    @cached_property
    def by_class(self) -> Counts:
        """Each class against the rest, as arrays."""
        size = len(self.classes)
        if self.tallied or size < 100 or size * size < len(self):
            return matrix_counts(self.matrix)
        # The matrix would be larger than the rows.
        wrong, weights = self.truth != self.decisions, self.weights
        parts = (self.truth, ~wrong), (self.truth, wrong), (self.decisions, wrong)
        totals = (
            np.bincount(a[among], None if weights is None else weights[among], size) for a, among in parts
        )
        return class_counts(*totals)

    @property
    def counts(self) -> Counts:
        """The positive class's counts, or for more than two classes those of each."""
        return self.by_class if self.positive is None else self.by_class.pick(self.positive)

    def sided(self, counts: Counts) -> Counts:
        """Counts from the sweep, as the positive class sees them."""
        return counts.flipped() if self.flipped else counts
