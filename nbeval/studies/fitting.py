"""One fit: what a worker does with a model and a split, and the record that it sends back."""

import math
import pickle
import re
import time
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np

from nbeval.core.inputs.columns import count_rows
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.studies.dealing import balanced
from nbeval.studies.models import Output, ask_model
from nbeval.studies.sample import Sample, take_rows
from nbeval.studies.splits import Split

Probe: TypeAlias = Callable[[Any, Any, Callable[[Any], Predictions]], Any]
"""`probe(fitted, X_test, predict)`, where `predict(X)` gives Predictions for the test rows from inputs X."""

_QUOTED = re.compile(r"""\[.*\]|\{.*\}|(?<!\w)(['"]).*\1(?!\w)""", re.DOTALL)


@dataclass(eq=False)
class Record:
    """What is kept of one fit. Times are in seconds."""

    model: str
    split: int
    test: Predictions | None = None
    """None if the fit failed, or no test row has any weight."""
    train: Predictions | None = None
    """For a sample of the training rows."""
    error: str | None = None
    started: float = math.nan
    fit_time: float = math.nan
    predict_time: float = math.nan
    """For the test rows: decisions and scores."""
    duration: float = math.nan
    size: float = math.nan
    """Bytes of the pickled model. It is measured on the first split only."""
    probed: Any = None
    fitted: Any = None
    scores: dict[tuple[str, bool], float] = field(default_factory=dict)
    """Built-in measures that have been worked out, by name and whether on training rows."""
    warned: list[tuple[type[Warning], str]] = field(default_factory=list)

    @property
    def cause(self) -> str:
        """The error for a widget or a saved file. What it quotes or lists is left out: that may be data."""
        error = self.error or ""
        return error if error.startswith("InvalidParameterError") else _QUOTED.sub("…", error)


@dataclass(frozen=True, eq=False)
class Learner:
    """An unfitted model, with what fitting it has to mind."""

    name: str
    model: Any
    pairwise: bool
    """Whether X has a column for each row, as a precomputed kernel does."""
    unseeded: tuple[str, ...]

    @classmethod
    def of(cls, name: str, model: Any) -> "Learner":
        from sklearn.base import clone
        from sklearn.utils import get_tags

        if isinstance(model, type):
            raise TypeError(f"models holds the class {model.__name__}. Make a model: {model.__name__}().")
        if not hasattr(model, "fit"):
            raise TypeError(
                f"models must be a classifier with fit and predict, or a dict of them, not "
                f"{type(model).__name__}. For predictions that you already have, use nbeval.from_folds."
            )
        kind, pairwise = None, False
        with suppress(AttributeError):  # a model needn't derive from scikit-learn's classes
            tags = get_tags(model)
            kind, pairwise = tags.estimator_type, tags.input_tags.pairwise
        if kind == "regressor":
            raise TypeError(f"models holds the regressor {name}. nbeval evaluates classifiers.")
        settings = model.get_params() if hasattr(model, "get_params") else {}
        unseeded = [k for k, v in settings.items() if v is None and k.rpartition("__")[2] == "random_state"]
        return cls(name, clone(model, safe=False), pairwise, tuple(unseeded))

    def fresh(self, seed: int) -> Any:
        """A copy to fit. Unset random states are set, or a parallel run wouldn't match a serial one."""
        from sklearn.base import clone

        model = clone(self.model, safe=False)
        if self.unseeded:
            model.set_params(**dict.fromkeys(self.unseeded, seed % 2**32))
        return model


@dataclass(frozen=True, eq=False)
class Fitter:
    """All that the fits of a study share. It travels to the workers."""

    sample: Sample
    balance: str | None
    fit_params: Mapping[str, Any]
    train_rows: int
    """How many training rows to score."""
    seed: int
    keep_models: bool
    probe: Probe | None
    scored: tuple[str, ...]
    """The sides, of "test" and "train", that get scores as well as decisions. Each costs a second pass."""

    def fit(self, learner: Learner, rows: Array, seed: int) -> tuple[Any, Array, float]:
        """A fitted copy of the model, the rows it was given after balancing, and the seconds it took."""
        sample = self.sample
        if self.balance:
            rows = balanced(rows, sample.truth, self.balance, np.random.default_rng(seed))
        keywords = {name: self._for_rows(value, rows) for name, value in self.fit_params.items()}
        if sample.groups is not None and "Group" in type(getattr(learner.model, "cv", None)).__name__:
            keywords.setdefault("groups", sample.groups[rows])  # for a search's own folds
        model, X, y = learner.fresh(seed), self._inputs(learner, rows, rows), sample.y(rows)
        start = time.perf_counter()
        model.fit(X, y, **keywords)
        return model, rows, time.perf_counter() - start

    def attempt(self, learner: Learner, split: Split, index: int) -> Record:
        """The record of a fit, with its error and warnings in place of raising them."""
        record, start = Record(learner.name, index, started=time.time()), time.perf_counter()
        with warnings.catch_warnings(record=True) as caught:
            try:
                self.fill(record, learner, split)
            except Exception as error:  # a user's model may raise anything
                record.test, record.train, record.error = None, None, describe(error)
        record.warned = list(dict.fromkeys((each.category, str(each.message)) for each in caught))
        if any("interrupted by user" in text for _, text in record.warned):
            raise KeyboardInterrupt  # scikit-learn's networks swallow it, and would pass for fitted
        record.duration = time.perf_counter() - start
        return record

    def fill(self, record: Record, learner: Learner, split: Split) -> None:
        sample, train, seed = self.sample, split.train, self.seed + record.split + 1
        model, fitted_on, record.fit_time = self.fit(learner, train, seed)

        def predict(X: Any, rows: Array, side: str = "test") -> Predictions:
            output = ask_model(model, X) if side in self.scored else Output(None, model.predict(X), None)
            if output.scores is None:
                return sample.predictions(rows, output)
            known = output.classes or np.unique(sample.y(fitted_on)).tolist()
            return sample.predictions(rows, output._replace(classes=known))

        if len(test := sample.scorable(split.test)):
            X, start = self._inputs(learner, test, fitted_on), time.perf_counter()
            record.test = predict(X, test)
            record.predict_time = time.perf_counter() - start
            if self.probe:
                record.probed = self.probe(model, X, lambda changed: predict(changed, test))
        # Rows that undersampling left out weren't trained on, but without them the classes' shares would
        # differ from the test rows', and the two scores couldn't be compared.
        if self.train_rows and record.split >= 0 and len(rows := sample.scorable(train)):
            if len(rows) > self.train_rows:
                rows = np.sort(np.random.default_rng(seed).choice(rows, self.train_rows, replace=False))
            record.train = predict(self._inputs(learner, rows, fitted_on), rows, "train")
        record.size = _pickled_size(model) if record.split == 0 else math.nan
        record.fitted = model if self.keep_models else None

    def _inputs(self, learner: Learner, rows: Array, train: Array) -> Any:
        X = take_rows(self.sample.X, rows)
        if not learner.pairwise:
            return X
        return (X if hasattr(X, "tocsr") else np.asarray(X))[:, self.sample.positions(train)]

    def _for_rows(self, value: Any, rows: Array) -> Any:
        """A fit parameter, cut to the training rows if it has a value for each row."""
        sized = isinstance(value, list | tuple) or len(getattr(value, "shape", ())) > 0
        per_row = sized and count_rows(value) == len(self.sample) + self.sample.dropped
        return take_rows(value, self.sample.positions(rows)) if per_row else value


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".strip(": \n")


def _pickled_size(model: Any) -> float:
    sizes: list[int] = []
    sink = SimpleNamespace(write=lambda chunk: sizes.append(memoryview(chunk).nbytes))
    try:
        pickle.dump(model, sink, protocol=5)
    except Exception:  # a model that can't be pickled is still a model
        return math.nan
    return sum(sizes)
