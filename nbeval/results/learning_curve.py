"""Whether more rows would help."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.limits import MAX_MODELS
from nbeval.core.measures import CountMeasure, Measure, MeasureLike, facing, find_measure
from nbeval.core.types import Array, Label
from nbeval.core.wording import listing, plural
from nbeval.results.study import Study
from nbeval.studies import checks, learning
from nbeval.studies.parts import part_of
from nbeval.studies.runs import Runs, name_models, plan_runs
from nbeval.studies.sample import read_sample
from nbeval.studies.splits import Splits, make_splits
from nbeval.views.card import Card
from nbeval.views.selection.learning import curve_sentence, learning_card
from nbeval.views.text import plain

if TYPE_CHECKING:
    import pandas as pd


def learning_curve(
    models: Any,
    X: Any,
    y: Any,
    *,
    sizes: Sequence[float] = learning.SIZES,
    metric: MeasureLike = "error_rate",
    cv: Any = 5,
    repeats: int = 1,
    groups: Any = None,
    weights: Any = None,
    positive: Label | None = None,
    balance: str | None = None,
    fit_params: Mapping[str, Any] | None = None,
    n_jobs: int | None = None,
    seed: int = 0,
    missing: str = "raise",
    live: bool = True,
) -> "LearningCurve":
    """Training error, validation error and fit time, against the number of training rows.

    Smaller training sets keep the classes' shares, and keep groups whole. Where every split tests on later
    rows than it trains on, they are the latest rows. The other keywords are those of `cross_validate`.

    Args:
        models: A classifier, or a dict of them by name.
        X: The inputs.
        y: The true class of each row.
        sizes: Shares of each split's training rows, or numbers of rows.
        metric: The measure to draw.

    >>> from sklearn.datasets import load_digits
    >>> from sklearn.naive_bayes import MultinomialNB
    >>> curve = learning_curve(MultinomialNB(), *load_digits(return_X_y=True), sizes=[30, 100, 1000])
    >>> curve.sizes.tolist(), curve.to_frame()["validation"].is_monotonic_decreasing
    ([30, 100, 1000], True)
    """
    named, measure = name_models(models), find_measure(metric)
    if len(named) > MAX_MODELS:
        raise ValueError(f"models holds {len(named):,} models, and the limit is {MAX_MODELS}.")
    sample = read_sample(X, y, groups=groups, weights=weights, positive=positive, missing=missing)
    measure = facing(measure, sample)
    whole = make_splits(sample, cv, repeats, seed, len(named))
    splits = learning.growing_splits(sample, whole, sizes, seed, len(named))
    # Asking for scores too would double the time that a model spends predicting.
    scored = () if isinstance(measure, CountMeasure) else ("test", "train")
    runs = plan_runs(
        named, sample, splits, balance=balance, fit_params=fit_params, n_jobs=n_jobs, seed=seed, scored=scored
    )
    return LearningCurve(runs, whole, measure)._run(live)


class LearningCurve(Study):
    """Each model's scores at each training size. `nbeval.learning_curve` makes one."""

    _title = "Learning curve"

    def __init__(self, runs: Runs, whole: Splits, measure: Measure) -> None:
        super().__init__(runs, measure)
        self._whole, self._measure = whole, measure

    @property
    def sizes(self) -> Array:
        """The numbers of training rows: means, where the splits differ."""
        return learning.training_sizes(self._runs, self._whole)

    @property
    def gains(self) -> dict[str, Estimate]:
        """Each model's change in score from about half of the largest size to all of it, on paired splits."""
        return {name: curve.gain for name, curve in self._curves.items()}

    @cached_property
    def notes(self) -> list[str]:
        """What a reader should know, such as failed fits. It is empty when all is well."""
        notes = checks.run_notes(self._runs)
        if steps := sorted({record.split // len(self._whole) for record in self._runs.failed}):
            notes.append(f"The fits that failed had {listing(self.sizes[steps].tolist())} training rows.")
        return notes + checks.data_notes(part_of(self._runs, self._whole))

    def to_frame(self, metric: MeasureLike | None = None) -> "pd.DataFrame":
        """A row for each model and size, by the measure that is drawn or by another.

        Nothing is refitted. A curve of a count measure, such as the error rate, keeps no scores for an AUC.
        """
        import pandas as pd

        measure = self._measure if metric is None else facing(find_measure(metric), self._runs.sample)
        curves = self._curves if metric is None else learning.curves(self._runs, self._whole, measure)
        if isinstance(self._measure, CountMeasure) and measure.graded:
            raise ValueError(
                f"This curve kept no scores. Run learning_curve again with metric={measure.name!r}."
            )
        tables = []
        for name, curve in curves.items():
            low, high = np.array([estimate.interval for estimate in curve.validation]).T
            gap = (curve.train - curve.values) * (1 if measure.higher_is_better else -1)
            table = {"model": name, "train_rows": self.sizes, "validation": curve.values, "low": low}
            tables.append(
                pd.DataFrame(
                    table | {"high": high, "train": curve.train, "gap": gap, "fit_time": curve.fit_time}
                )
            )
        return pd.concat(tables, ignore_index=True)

    @cached_property
    def _curves(self) -> dict[str, learning.Curve]:
        return learning.curves(self._runs, self._whole, self._measure)

    def _forget(self) -> None:
        for name in "_curves", "notes":
            vars(self).pop(name, None)

    def _card(self) -> Card:
        subtitle = f"{self._whole.title} · {plural(len(self._runs.sample), 'row')}"
        return learning_card(self._curves, self.sizes, self._measure, subtitle, self.notes)

    def __repr__(self) -> str:
        runs = self._runs
        head = f"LearningCurve: {runs.splits.title}, {plural(len(runs.sample), 'row')}"
        if runs.running:
            return f"{head}, {listing(runs.names, quote=False)}"
        lines = [plain(curve_sentence(*each, self.sizes, self._measure)) for each in self._curves.items()]
        return "\n  ".join([head, *lines, *(f"Note: {note}" for note in self.notes)])
