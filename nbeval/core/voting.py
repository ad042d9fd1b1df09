"""Several models on the same rows: how they differ, and what they decide together."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nbeval.core.formulas import divide
from nbeval.core.inputs.columns import code_type
from nbeval.core.predictions import Predictions
from nbeval.core.thresholds import threshold_behind
from nbeval.core.types import Array, Label

_BLOCK = 2**21


class Overlap(NamedTuple):
    """Models x models shares of the rows."""

    disagreement: Array
    shared_errors: Array
    """Rows that both get wrong. The diagonal holds each model's error rate."""

    @property
    def correlation(self) -> Array:
        """Of being wrong: 0 for independent errors, and nan for a model that is always right or wrong."""
        errors = np.diagonal(self.shared_errors)
        spread = np.sqrt(np.maximum(errors * (1 - errors), 0))
        return divide(self.shared_errors - np.outer(errors, errors), np.outer(spread, spread))


def overlap(truth: Array, decisions: Array, weights: Array | None = None) -> Overlap:
    """How each pair of models differs, from models x rows decisions.

    >>> found = overlap(np.array([0, 0, 1, 1]), np.array([[0, 1, 1, 0], [0, 1, 0, 1]]))
    >>> float(found.disagreement[0, 1]), float(found.shared_errors[0, 1])
    (0.5, 0.25)
    """
    models = len(decisions)
    wrong_together, wrong_alike = np.zeros((2, models, models))
    step = max(1, _BLOCK // models)
    for start in range(0, len(truth), step):
        block = slice(start, start + step)
        decided = decisions[:, block]
        wrong = decided != truth[block]
        share = None if weights is None else weights[block]
        wrong_together += _together(wrong, share)
        # Two wrong models agree only by naming the same class, so only the errors need a closer look.
        for label in np.flatnonzero(np.bincount(decided[wrong])):
            named = wrong & (decided == label)
            rows = np.flatnonzero(named.any(axis=0))
            wrong_alike += _together(named.take(rows, axis=1), None if share is None else share[rows])
    errors = np.diagonal(wrong_together)
    differ = np.maximum(errors[:, None] + errors - wrong_together - wrong_alike, 0)
    np.fill_diagonal(differ, 0)
    total = len(truth) if weights is None else weights.sum()
    return Overlap(differ / total, wrong_together / total)


def _together(marked: Array, weights: Array | None) -> Array:
    """The rows that each pair has both marked. float32 counts a block exactly, and multiplies fastest."""
    amounts: Array = marked.astype(np.float32 if weights is None else np.float64)
    return (amounts if weights is None else amounts * weights) @ amounts.T


def count_votes(decisions: Array, classes: int) -> Array:
    """Rows x classes counts, from models x rows decisions."""
    votes = np.zeros((classes, decisions.shape[1]), dtype=np.int16)
    for label in range(1, classes):
        (decisions == label).sum(axis=0, dtype=np.int16, out=votes[label])
    votes[0] = len(decisions) - votes.sum(axis=0, dtype=np.int16)
    return votes.T


def majority_vote(rows: Predictions, votes: Array) -> Predictions:
    """The class with the most votes. A tie goes to the first, as in scikit-learn's VotingClassifier."""
    labels = votes.argmax(axis=1).astype(rows.truth.dtype)
    return replace(rows, labels=labels, scores=None, scored=None, threshold=None, _sorted={})


def soft_vote(members: Sequence[Predictions]) -> Predictions | None:
    """The class with the highest mean probability, or None unless every member gives probabilities."""
    if not all(member.probabilistic for member in members):
        return None
    first = members[0]
    mean = np.zeros(np.shape(first.scores))  # type: ignore[arg-type]
    for member in members:
        assert member.scores is not None
        mean += member.scores if member.scored == first.scored else 1 - member.scores
    mean /= len(members)
    if not first.binary:
        return replace(first, labels=mean.argmax(axis=1).astype(first.truth.dtype), scores=mean, _sorted={})
    labels = (mean > 0.5 if first.scored else mean < 0.5).view(np.int8)
    threshold = threshold_behind(mean, labels == first.scored)
    return replace(first, labels=labels, scores=mean, threshold=threshold, _sorted={})


def independent_errors(error_rates: Array) -> Array:
    """The chance that exactly 0, 1, 2... models are wrong about a row, if their errors were independent.

    >>> independent_errors(np.array([0.5, 0.5]))
    array([0.25, 0.5 , 0.25])
    """
    chances = np.ones(1)
    for rate in error_rates:
        chances = np.convolve(chances, [1 - rate, rate])
    return chances


def in_one_order(members: Sequence[Predictions]) -> list[Predictions]:
    """Predictions of the same rows, with the same classes in the same order, so that their codes agree."""
    classes = tuple(dict.fromkeys(label for member in members for label in member.classes))
    return [member if member.classes == classes else _recoded(member, classes) for member in members]


def _recoded(rows: Predictions, classes: tuple[Label, ...]) -> Predictions:
    code: Array = np.array([classes.index(label) for label in rows.classes], dtype=code_type(len(classes)))
    scores = rows.scores
    if scores is not None and scores.ndim == 2:
        scores = np.full((len(rows), len(classes)), 0.0 if rows.probabilistic else -np.inf)
        scores[:, code] = rows.scores
    return replace(
        rows,
        classes=classes,
        truth=code[rows.truth],
        labels=code[rows.decisions],
        scores=scores,
        scored=None if rows.scored is None else int(code[rows.scored]),
        positive=None if rows.positive is None else int(code[rows.positive]),
        _sorted={},
    )
