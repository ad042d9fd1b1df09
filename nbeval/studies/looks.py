"""The record of what has been tried on a test set."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha1
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.intervals import z_score
from nbeval.core.predictions import Predictions
from nbeval.core.wording import number, plural


class Look(NamedTuple):
    name: str
    accuracy: Estimate | None
    """None for a tuned threshold, which the record isn't told."""


def fingerprint(model: Any, rows: Predictions) -> str:
    """The same for one fitted model and its copies. It changes with the model's settings or its answers."""
    settings = repr(model) if hasattr(model, "get_params") else type(model).__qualname__
    digest = sha1(settings.encode(), usedforsecurity=False)
    digest.update(np.ascontiguousarray(rows.decisions).data)
    if rows.scores is not None:
        # A forest that predicts in threads adds its trees in any order, which changes the last bits.
        digest.update(np.ascontiguousarray(rows.scores, dtype=np.float32).data)
    return digest.hexdigest()


def luck(tries: int) -> float:
    """How many standard errors the best of some equal, independent tries gains: Blom's approximation.

    >>> round(luck(2), 1), round(luck(100), 1)
    (0.6, 2.5)
    """
    return NormalDist().inv_cdf((tries - 0.375) / (tries + 0.25))


@dataclass
class Record:
    """Looks, in order. One with the same model and threshold as an earlier one adds nothing."""

    rows: int
    looks: dict[tuple[str, float | str | None], Look] = field(default_factory=dict)
    _first_given: dict[str, float] = field(default_factory=dict)

    def add(self, model: str, threshold: float | str | None, look: Callable[[], Look]) -> None:
        if (model, threshold) not in self.looks:
            self.looks[model, threshold] = look()

    def tune(self, model: str, name: str, given: float | None) -> None:
        """One threshold `given` to a model's reports may come from other rows. A second one is a search."""
        if given is None or self._first_given.setdefault(model, given) != given:
            self.add(model, "tuned", lambda: Look(f"A threshold tuned for {name}", None))

    def tried(self) -> str:
        """Such as "2 models and 1 threshold"."""
        models = len({model for model, _ in self.looks})
        thresholds = len(self.looks) - models
        return plural(models, "model") + (f" and {plural(thresholds, 'threshold')}" if thresholds else "")

    def best(self) -> Look:
        return max(self.looks.values(), key=lambda look: -1 if look.accuracy is None else look.accuracy.value)

    def notes(self) -> list[str]:
        """What a report on these rows must say."""
        if len(self.looks) < 2:
            return []
        accuracy = self.best().accuracy
        assert accuracy is not None
        gain = luck(len(self.looks)) * (accuracy.high - accuracy.low) / (2 * z_score(accuracy.level))
        size = ""
        if gain > 0 and all(look.accuracy is not None for look in self.looks.values()):
            size = f": among equal models, luck alone can add about {number(gain)} to the winner's accuracy"
        return [
            f"{self.tried()} have been tried on these {plural(self.rows, 'test row')} "
            f"({len(self.looks):,} looks). Whatever is chosen by its score here will look better than it is"
            f"{size}. Choose on the training rows, or say how many were tried."
        ]
