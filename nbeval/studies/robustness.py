"""How a learner's score holds up as noise is added to the inputs that it is tested on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.measures import Measure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.studies import scoring
from nbeval.studies.runs import Runs

NOISE = (0.0, 0.1, 0.25, 0.5, 0.75, 1.0)
"""In standard deviations of each column."""


@dataclass(frozen=True)
class _Noise:
    """A probe. Noisy values stay within their column's range, and whole numbers stay whole."""

    spread: Array
    low: Array
    high: Array
    whole: Array

    @classmethod
    def of(cls, X: Any) -> "_Noise":
        values = np.ma.masked_invalid(_numbers(X)[0])
        parts = values.std(axis=0), values.min(axis=0), values.max(axis=0), (values % 1 == 0).all(axis=0)
        return cls(*(np.ma.filled(part, 0) for part in parts))

    def __call__(self, model: Any, X: Any, predict: Callable[[Any], Predictions]) -> list[Predictions]:
        clean, (values, rebuild) = predict(X), _numbers(X)
        # Seeded by the rows, so that every model meets the same noise.
        noise = np.random.default_rng(clean.positions[0]).standard_normal(values.shape) * self.spread
        noisy = (np.clip(values + level * noise, self.low, self.high) for level in NOISE[1:])
        return [clean, *(predict(rebuild(np.where(self.whole, each.round(), each))) for each in noisy)]


def _numbers(X: Any) -> tuple[Array, Callable[[Array], Any]]:
    """The numeric part of the inputs, and a way to put other values in its place."""
    import narwhals as nw

    if hasattr(X, "tocsr"):  # only what is stored changes, and it has one scale
        return X.data[:, None].astype(float), lambda new: type(X)((new[:, 0], X.indices, X.indptr), X.shape)
    frame = nw.from_native(X, eager_only=True, pass_through=True)
    if isinstance(frame, nw.DataFrame):
        types = {name: kind for name, kind in frame.schema.items() if kind.is_numeric()}

        def rebuild(new: Array) -> Any:
            columns = (
                nw.new_series(name, new[:, at], backend=frame.implementation) for at, name in enumerate(types)
            )
            return frame.with_columns(*columns).to_native()

        if types:
            return np.column_stack(
                [frame.get_column(name).cast(nw.Float64).to_numpy() for name in types]
            ), rebuild
    elif (array := np.asarray(X)).dtype.kind in "biuf":
        return array.astype(float), lambda new: new.astype(array.dtype)
    raise ValueError("robustness=True adds noise to numbers, and X has no numeric columns.")


def scores_under_noise(runs: Runs, measure: Measure, level: float) -> list[Estimate]:
    """One learner's estimate at each level of `NOISE`. It is fitted again on each split, on clean rows."""
    (name,), noisy = runs.names, runs.again(_Noise.of(runs.sample.X))
    noisy.run()
    records, estimates = noisy.done, []
    for step in range(len(NOISE)):
        noisy.done = {
            key: replace(r, test=r.probed[step], scores={}) if r.test else r for key, r in records.items()
        }
        estimates.append(
            scoring.estimate(noisy, name, measure, level, "out_of_bag" if runs.splits.bootstrap else None)
        )
    return estimates
