"""The candidates of a search with their scores: which is best, which is simplest, and what to expect."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.measures import MeasureLike
from nbeval.core.types import Array
from nbeval.studies.grids import Grid


@dataclass(frozen=True, eq=False)
class Scoreboard:
    """Every candidate, by one measure."""

    title: str
    higher_is_better: bool
    bounds: tuple[float, float]
    estimates: list[Estimate]
    """Undefined for a candidate that is out of the running, as after a failed fit."""
    errors: Array
    """The standard error of each estimate, as the one-standard-error rule takes it."""
    train: Array
    favourite: int = 0
    """The candidate that wins a tie that it is part of. Other ties go to the first."""

    @property
    def name(self) -> str:
        return self.estimates[0].name

    @property
    def sign(self) -> int:
        return 1 if self.higher_is_better else -1

    @cached_property
    def values(self) -> Array:
        return np.array([estimate.value for estimate in self.estimates])

    @cached_property
    def merit(self) -> Array:
        """Higher is better. It is rounded, so that the order of adding up folds never breaks a tie."""
        return np.where(np.isnan(self.values), -np.inf, self.sign * self.values).round(12)

    @property
    def gap(self) -> Array:
        """How much better each candidate scores on its training rows."""
        with np.errstate(invalid="ignore"):
            return self.sign * (self.train - self.values)

    @cached_property
    def best(self) -> int:
        if np.isnan(self.values).all():
            raise ValueError(f"No candidate has a {self.name} to choose by: {self.estimates[0].reason}.")
        return self.favourite if self.merit[self.favourite] == self.merit.max() else int(self.merit.argmax())

    @property
    def near_best(self) -> Array:
        """Whether each candidate is within one standard error of the best."""
        return self.merit >= self.merit[self.best] - np.nan_to_num(self.errors[self.best]) - 1e-12


class Trials(ABC):
    """A finished search, whether nbeval ran it or scikit-learn did."""

    grid: Grid
    board: Scoreboard
    """By the measure that decides."""
    title: str
    """How the rows were split."""
    method: str
    """How the winner's score is corrected."""
    fit_times: Array

    @abstractmethod
    def board_for(self, which: MeasureLike) -> Scoreboard: ...

    @abstractmethod
    def corrected(self, which: MeasureLike | None = None) -> Estimate:
        """What the winner should score on new rows, by the deciding measure or another."""

    @abstractmethod
    def refit(self, index: int) -> Any: ...

    @abstractmethod
    def notes(self) -> list[str]: ...

    @property
    def simplest(self) -> int | None:
        known = self.grid.ordered and not math.isnan(self.board.errors[self.board.best])
        return int(self.board.near_best.argmax()) if known else None

    def from_replay(self, board: Scoreboard, scores: Array) -> Estimate:
        """The corrected estimate, from each resample's score on the rows that it left out.

        The interval is the outer limits of those scores' percentiles and of the winner's own interval, moved
        by the correction: the first covers the doubt about who wins, and the second a small, perfect sample.
        """
        own, scores = board.estimates[self.board.best], scores[~np.isnan(scores)]
        if math.isnan(own.value) or not len(scores):
            return Estimate(own.name, math.nan, reason=own.reason or "it is undefined in every resample")
        if math.isinf(own.value):
            return Estimate(own.name, math.nan, reason="the winner's own score is infinite")
        value = float(np.clip(scores.mean(), *board.bounds))
        if board is self.board and board.sign * (value - own.value) > -1e-12:
            value = own.value  # choosing can only flatter, so anything more is the noise of resampling

        def limits() -> tuple[float, float]:
            moved = np.add(own.interval, value - own.value)
            low, high = np.quantile(scores, [0.025, 0.975], method="nearest")
            low, high = np.clip([np.minimum(moved[0], low), np.maximum(moved[1], high)], *board.bounds)
            return low, high

        return Estimate(own.name, value, limits, self.method)


def standard_errors(scores: Array, share: float) -> Array:
    """From candidates x splits scores, where a split tests a `share` of the rows that are ever tested.

    For k folds it is the usual sd / sqrt(k). Repeats test the same rows again, and so don't shrink it.
    """
    spread = np.ma.masked_invalid(scores).std(axis=1, ddof=1)
    return np.ma.filled(spread, np.nan) * math.sqrt(share)


def known_mean(scores: Array) -> Array:
    """The mean along the last axis, passing over nan."""
    known = ~np.isnan(scores)
    with np.errstate(invalid="ignore"):
        return np.where(known, scores, 0).sum(axis=-1) / known.sum(axis=-1)
