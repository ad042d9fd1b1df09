"""The result of resampling."""

from numbers import Integral
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.measures import MeasureLike, find_measure
from nbeval.core.types import Array, Label
from nbeval.core.wording import listing, plural
from nbeval.results.report import Report
from nbeval.results.study import Study
from nbeval.results.tables import listed
from nbeval.studies import checks, scoring
from nbeval.studies.runs import Runs
from nbeval.studies.sample import take_rows
from nbeval.views.card import Card, View

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ("accuracy", "balanced_accuracy", "precision", "recall", "f1", "roc_auc")


class CrossValidation(Study):
    """Every out-of-fold prediction of one or more models, on shared splits. `cross_validate` makes one.

    Splits count from 0, straight through the repeats. With several models, pick one with `model`.
    """

    def __init__(self, runs: Runs, data: Any = None) -> None:
        super().__init__(runs)
        self._data = data
        self._found: list[str] | None = None

    @property
    def models(self) -> list[str]:
        """The names of the models."""
        return list(self._runs.names)

    @property
    def classes(self) -> list[Label]:
        return list(self._runs.sample.classes)

    @property
    def splits(self) -> list[tuple[Array, Array]]:
        """The positions of each split's training and test rows, as scikit-learn's `cv=` takes them."""
        place = self._runs.sample.positions
        return [(place(split.train).copy(), place(split.test).copy()) for split in self._runs.splits]

    @property
    def notes(self) -> list[str]:
        """What the checks found, and what went wrong with the run. It is empty when all is well."""
        if self._found is None:
            self._found = checks.data_notes(self._runs) + checks.model_notes(self._runs)
        return checks.run_notes(self._runs) + self._found

    @property
    def fitted(self) -> list[Any]:
        """The model of each split, if `keep_models=True` kept them."""
        if not (self._runs.fitter and self._runs.fitter.keep_models):
            raise AttributeError("The fitted models weren't kept. Pass keep_models=True, or use .refit().")
        return [record and record.fitted for record in self._runs.records(self._name())]

    def model(self, name: str) -> "CrossValidation":
        """The result for one of the models."""
        if str(name) not in self._runs.names:
            raise ValueError(f"There is no model named {name!r}. The models are {listing(self.models, 10)}.")
        return CrossValidation(self._runs.only(str(name)), self._data)

    def metric(
        self,
        which: MeasureLike,
        *,
        average: str | None = None,
        level: float = 0.95,
        method: str | None = None,
        **parameters: Any,
    ) -> Estimate:
        """The mean over the splits, with Nadeau and Bengio's corrected t interval.

        A single holdout has the interval of its test set, and leave-one-out that of its pooled rows. For the
        bootstrap, `method` is ".632+", ".632" or "out_of_bag".
        """
        measure = find_measure(which, average, **parameters)
        return scoring.estimate(self._runs, self._name(), measure, level, method)

    def __getitem__(self, which: MeasureLike) -> Estimate:
        return self.metric(which)

    def scores(
        self, which: MeasureLike, *, train: bool = False, average: str | None = None, **parameters: Any
    ) -> Array:
        """One value for each split, in order: nan where it is undefined, or the fit failed or is missing.

        With `train=True`, the scores on a sample of each split's training rows.
        """
        if train and not (self._runs.fitter and self._runs.fitter.train_rows):
            raise ValueError("There are no training scores. They need cross_validate with train_scores=True.")
        return scoring.split_scores(
            self._runs, self._name(), find_measure(which, average, **parameters), train
        )

    def fold(self, index: int) -> Report:
        """The report for one split's test rows."""
        record = self._runs.records(self._name())[self._split_number(index)]
        if record is None:
            raise ValueError(f"Fold {index} hasn't been fitted. Call .resume() first.")
        if record.test is None:
            raise ValueError(f"Fold {index} has no predictions. {record.error or 'Its rows have no weight.'}")
        return Report(record.test, self._data)

    def pooled(self, repeat: int | None = None) -> Report:
        """The report for all out-of-fold predictions together, or for those of one repeat.

        The predictions for a row that was tested several times share its weight, so that it counts once.
        """
        runs = self._runs.only(self._name())
        each = scoring.predictions_of(runs, self._name())
        if repeat is not None:
            if repeat not in range(runs.splits.repeats):
                raise ValueError(f"repeat must be from 0 to {runs.splits.repeats - 1}, not {repeat!r}.")
            each = [rows for rows, split in zip(each, runs.splits, strict=True) if split.repeat == repeat]
        rows, fits = scoring.pool(each), sum(rows is not None for rows in each)
        notes = checks.run_notes(runs)
        if fits > 1:
            note = f"Pooled over {fits:,} fits."
            if rows.scores is not None:
                note += " Their scores may be on different scales, so quote the mean AUC over folds instead."
            if (distinct := len(np.unique(rows.positions))) < len(rows):
                note += f" Each of the {distinct:,} rows counts once, shared among its predictions."
            notes.append(note)
        return Report(rows, self._data, notes)

    def set(self, *, measure: MeasureLike | None = None, fold: int | None = None) -> Self:
        """Choose the measure, or the selected split, of the widget and of its figures and pages."""
        if fold is not None:
            self._update(fold=self._split_number(fold))
        if measure is not None:
            found, self._timeline.measure = find_measure(measure), measure
            self._refresh()
            self._update(measure=found.name)
        return self

    def refit(self) -> Any:
        """The final model: a fresh copy fitted on all rows, with the same `balance` and `fit_params`."""
        return self._runs.refit(self._name())

    def predictions(self) -> "pd.DataFrame":
        """Every out-of-fold prediction, with its model, repeat, fold and row position."""
        import pandas as pd

        runs, tables = self._runs, []
        for name in runs.names:
            for split, rows in zip(runs.splits, scoring.predictions_of(runs, name), strict=True):
                if rows is None:
                    continue
                labels = pd.Index(rows.classes)
                table = {"model": name, "repeat": split.repeat, "fold": split.fold, "row": rows.positions}
                table |= {"actual": labels[rows.truth], "predicted": labels[rows.decisions]}
                if rows.scores is not None:
                    headers = ["score"] if rows.binary else [f"score_{label}" for label in rows.classes]
                    table |= dict(zip(headers, np.atleast_2d(rows.scores.T), strict=True))
                tables.append(pd.DataFrame(table))
        return pd.concat(tables, ignore_index=True)

    def always_wrong(self) -> Any:
        """The rows that are misclassified every time they are tested. Look for wrong labels among them.

        They are rows of the data, with their index, if that is a frame, and otherwise positions.
        """
        rows = scoring.pool(scoring.predictions_of(self._runs, self._name()))
        wrong = np.setdiff1d(rows.positions, rows.positions[rows.truth == rows.decisions])
        return take_rows(self._data, wrong) if hasattr(self._data, "columns") else wrong

    def to_frame(self, *measures: MeasureLike) -> "pd.DataFrame":
        """A row for each model and split: sizes, times, any error, and these measures or the usual six."""
        import pandas as pd

        runs, tables = self._runs, []
        for name in runs.names:
            records = runs.records(name)
            table: dict[str, Any] = {"model": name, "split": range(len(records))}
            table |= {key: [getattr(split, key) for split in runs.splits] for key in ("repeat", "fold")}
            table["train_rows"] = [split.train_size for split in runs.splits]
            table["test_rows"] = [len(split.test) for split in runs.splits]
            for train in (False, True) if runs.fitter and runs.fitter.train_rows else (False,):
                for measure in map(find_measure, listed(*measures) or _COLUMNS):
                    table["train_" * train + measure.name] = scoring.split_scores(runs, name, measure, train)
            for key in "fit_time", "predict_time":
                table[key] = [getattr(record, key, np.nan) for record in records]
            table["error"] = [record.error if record else "not fitted" for record in records]
            tables.append(pd.DataFrame(table))
        return pd.concat(tables, ignore_index=True)

    def __repr__(self) -> str:
        runs = self._runs
        lines = [f"CrossValidation: {runs.splits.title}, {plural(len(runs.sample), 'row')}"]
        if runs.running:
            return f"{lines[0]}, {listing(runs.names, quote=False)}"
        for name in runs.names:
            found = [scoring.estimate(runs, name, find_measure(key)) for key in ("accuracy", "roc_auc")]
            lines += [f"  {name}: {each!r}" for each in found if each is found[0] or not each.reason]
        return "\n".join([*lines, *(f"  Note: {note}" for note in self.notes)])

    def _name(self) -> str:
        names = self._runs.names
        if len(names) > 1:
            raise ValueError(
                f"There are several models: {listing(names)}. Pick one first, as in .model({names[0]!r})."
            )
        return names[0]

    def _split_number(self, index: Any) -> int:
        count = len(self._runs.splits)
        if not isinstance(index, Integral) or not -count <= int(index) < count:
            raise ValueError(f"The fold must be a number from 0 to {count - 1}, not {index!r}.")
        return int(index) % count

    def _code(self) -> str:
        chosen = [
            f"{key}={self._state[key]!r}" for key in ("measure", "fold") if self._state[key] is not None
        ]
        return f"cv.set({', '.join(chosen)})" if chosen else ""

    def _forget(self) -> None:
        self._found = None

    def _card(self) -> Card:
        return self._timeline.card(self._state, self.notes)

    def _finished_view(self) -> View:
        return self._timeline.view(self.notes)
