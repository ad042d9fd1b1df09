"""A model's bias and variance, from what its fits on bootstrap samples say about the rows each left out."""

import math
from typing import NamedTuple

import numpy as np

from nbeval.core.decomposition import SquaredParts, ZeroOneParts, squared_parts, zero_one_parts
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.studies import scoring
from nbeval.studies.runs import Runs


class Decomposition(NamedTuple):
    """Means over the rows."""

    zero_one: ZeroOneParts
    squared: SquaredParts
    from_decisions: bool = False
    """Whether the model has no probabilities, so that its decisions stand in for them as 0 and 1."""


def decompose(runs: Runs, name: str) -> Decomposition:
    """A row counts once two fits have predicted it. With no such row, every part is nan."""
    each = [rows for rows in scoring.predictions_of(runs, name) if rows is not None]
    size, classes = len(runs.sample) + runs.sample.dropped, len(each[0].classes) if each else 2
    from_decisions = not all(rows.probabilistic for rows in each)
    # Two classes need one column: the other's is its mirror image, and the Brier score leaves it out.
    columns = [each[0].scored or 0] if each and classes == 2 else list(range(classes))
    votes, (sums, squares) = np.zeros(size * classes, dtype=np.int32), np.zeros((2, size, len(columns)))
    truth, weights = np.zeros(size, dtype=np.intp), np.ones(size)
    for rows in each:
        at, chances = rows.positions, _chances(rows, columns, from_decisions)
        votes[at * classes + rows.decisions] += 1
        sums[at] += chances
        squares[at] += chances**2
        truth[at], weights[at] = rows.truth, 1 if rows.weights is None else rows.weights
    table = votes.reshape(size, classes)
    fits = table.sum(axis=1)
    kept = fits >= 2

    def mean(part: Array) -> Array:
        total = weights[kept].sum()
        return weights[kept] @ part / total if total else np.array(math.nan)

    squared = squared_parts(
        sums[kept], squares[kept], fits[kept, None], truth[kept, None] == np.array(columns)
    )
    return Decomposition(
        ZeroOneParts(*map(mean, zero_one_parts(table[kept], truth[kept]))),
        SquaredParts(*(mean(part.sum(axis=1)) for part in squared)),
        from_decisions,
    )


def _chances(rows: Predictions, columns: list[int], from_decisions: bool) -> Array:
    if from_decisions or rows.scores is None:
        return (rows.decisions[:, None] == np.array(columns)).astype(float)
    return rows.scores.reshape(len(rows), -1).astype(float, copy=False)
