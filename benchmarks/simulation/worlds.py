"""Synthetic test sets, whose true measures are known from a very large one."""

from dataclasses import dataclass, replace

import numpy as np

from nbeval.core.inputs.reading import read_predictions
from nbeval.core.predictions import Predictions

SIZES = (30, 100, 400)
SKILLS = (0.55, 1.05, 1.9)
"""How far the true class stands out from the noise. For two classes the AUC is about 0.71, 0.85 and 0.97."""
GROUP_SIZE = 5
POPULATION = 400_000


@dataclass(frozen=True)
class World:
    name: str
    shares: tuple[float, ...] = (0.5, 0.5)
    threshold: float | None = 0.5
    tied: bool = False
    weighted: bool = False
    grouped: bool = False
    skills: tuple[float, ...] = SKILLS
    positives: int | None = None
    """A fixed number of positive rows in each test set."""

    def truth(self, random, size):
        """Classes, groups and weights. Groups vary in size, and half of a group's rows share its class."""
        y = random.choice(len(self.shares), size, p=self.shares)
        if self.positives and size in SIZES:
            y = (np.arange(size) < self.positives).astype(int)
        groups = np.sort(random.integers(size // GROUP_SIZE, size=size)) if self.grouped else None
        if self.grouped:
            y = np.where(
                random.random(size) < 0.5, random.choice(len(self.shares), size, p=self.shares)[groups], y
            )
        return y, groups, random.lognormal(size=size) if self.weighted else None

    def noise(self, random, groups, shape):
        """Standard normal noise, half of whose variance the rows of a group share."""
        own = random.normal(size=shape)
        return own if groups is None else (own + random.normal(size=shape)[groups]) / np.sqrt(2)

    def sample(self, random, size, skill) -> dict[str, Predictions]:
        """Three models on one test set: "a" and "b" are equally good, and "weak" is worse.

        All find the same rows hard, but "b" has less in common with the others than they have.
        """
        y, groups, weights = self.truth(random, size)
        shape = size, len(self.shares)
        common, models = self.noise(random, groups, shape), {}
        for name, strength, shared in ("a", skill, 0.9), ("b", skill, 0.6), ("weak", 0.7 * skill, 0.9):
            evidence = np.sqrt(shared) * common + np.sqrt(1 - shared) * self.noise(random, groups, shape)
            evidence[np.arange(size), y] += strength * np.sqrt(2) * (1 if shape[1] == 2 else 1.5)
            models[name] = self.predictions(y, strength * np.sqrt(2) * evidence, groups, weights)
        return models

    def predictions(self, y, evidence, groups, weights) -> Predictions:
        odds = np.exp(evidence) * self.shares
        scores = odds / odds.sum(axis=1, keepdims=True)
        if self.tied:
            scores = np.minimum(np.floor(scores * 5), 4) / 5 + 0.1
        rows = read_predictions(
            y,
            scores if self.threshold is None else scores[:, 1],
            classes=list(range(len(self.shares))),
            threshold=self.threshold,
            kind="scores",
        )
        return replace(rows, groups=groups, weights=weights)


def _many(count):
    shares = 1 / np.sqrt(np.arange(1, count + 1))
    # An interval for a count covers more or less as the true value moves. With only two kinds of data, it
    # takes more skills to average that out.
    skills = (0.3, 0.55, 0.8, 1.05, 1.3, 1.6, 1.9)
    return World(f"{count} classes", tuple(shares / shares.sum()), threshold=None, skills=skills)


TWO_CLASSES = (
    World("balanced"),
    World("rare", (0.9, 0.1), threshold=0.25),
    World("tied", (0.7, 0.3), tied=True),
    World("weighted", (0.7, 0.3), weighted=True),
    World("grouped", (0.7, 0.3), grouped=True),
)
FIVE_POSITIVES = World("5 positives", skills=(0.1, 0.3, 0.55), positives=5)
MANY_CLASSES = (_many(4), _many(15))
