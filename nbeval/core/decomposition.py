"""Bias and variance: a learner's error, split by how its predictions vary between training sets.

Both functions work row by row, on totals over the models that predicted each row, so rows may have been
predicted by different numbers of models. Average the parts over rows.
"""

from typing import NamedTuple

import numpy as np

from nbeval.core.types import Array


class ZeroOneParts(NamedTuple):
    """Domingos's split of the error rate: `error = bias + harmful - helpful`, exactly."""

    error: Array
    bias: Array
    """Whether the main prediction, the most common one, is wrong. Tied classes share the blame."""
    variance: Array
    """How often a model departs from the main prediction."""
    harmful: Array
    """Departures from a main prediction that is right."""
    helpful: Array
    """Departures from a wrong main prediction to the true class."""


class SquaredParts(NamedTuple):
    """The split of the squared error: `error = bias + variance`, exactly."""

    error: Array
    bias: Array
    """The squared error of the mean prediction. Against observed labels it includes their noise."""
    variance: Array


def zero_one_parts(votes: Array, truth: Array) -> ZeroOneParts:
    """From rows x classes counts of the models that predicted each class, and each row's true class.

    >>> parts = zero_one_parts(np.array([[3, 1], [3, 1]]), np.array([0, 1]))
    >>> parts.error, parts.bias, parts.harmful, parts.helpful
    (array([0.25, 0.75]), array([0., 1.]), array([0.25, 0.  ]), array([0.  , 0.25]))
    """
    rows, most, models = np.arange(len(truth)), votes.max(axis=1), votes.sum(axis=1)
    main = votes == most[:, None]
    bias = 1 - main[rows, truth] / main.sum(axis=1)
    right = votes[rows, truth] / models
    return ZeroOneParts(1 - right, bias, 1 - most / models, (1 - bias) * (1 - right), bias * right)


def squared_parts(sums: Array, squares: Array, models: Array | int, target: Array) -> SquaredParts:
    """From the sum of each row's predictions, the sum of their squares, and how many there are (two or more).

    `target` is what they aim at: 0 or 1 for an observed label, or the true probability where that is known,
    which leaves the noise out of the bias. Neither part depends on the number of models, but for chance.

    >>> chances = np.array([[0.9], [0.5]])  # two models, one row
    >>> [round(part.item(), 2) for part in squared_parts(chances.sum(0), (chances**2).sum(0), 2, np.ones(1))]
    [0.13, 0.05, 0.08]
    """
    mean = sums / models
    spread = np.maximum(squares / models - mean**2, 0)
    error, variance = (mean - target) ** 2 + spread, spread * models / (models - 1)
    return SquaredParts(error, error - variance, variance)
