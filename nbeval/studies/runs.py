"""Runs: the table of model x split records, and the one loop that fills it."""

import re
import time
import warnings
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from typing import Any

import numpy as np

from nbeval.core.inputs.columns import check_same_rows
from nbeval.core.wording import plural
from nbeval.studies.fitting import Fitter, Learner, Probe, Record, describe
from nbeval.studies.sample import Sample
from nbeval.studies.splits import Split, Splits, check_fits

WHOLE = -1
"""In place of a split's number: trained and tested on all rows, as the .632 estimates need."""


class Runs:
    """Every model on every split. `run` makes the fits that are still missing, so it also resumes."""

    def __init__(self, sample: Sample, splits: Splits, names: list[str]) -> None:
        self.sample, self.splits, self.names = sample, splits, names
        self.learners: dict[str, Learner] = {}
        self.fitter: Fitter | None = None
        """None where the predictions were made elsewhere."""
        self.n_jobs: int | None = None
        self.done: dict[tuple[str, int], Record] = {}
        self.running = False
        self.stopped: str | None = None
        """Why the last run ended early."""
        self.elapsed = 0.0
        self.workers = 1

    def records(self, name: str) -> list[Record | None]:
        """One model's record for each split, and None where there is none yet."""
        return [self.done.get((name, index)) for index in range(len(self.splits))]

    @property
    def total(self) -> int:
        return len(self.names) * (len(self.splits) + bool(self.splits.bootstrap))

    @property
    def partial(self) -> bool:
        return len(self.done) < self.total

    @property
    def failed(self) -> list[Record]:
        return sorted((r for r in self.done.values() if r.error), key=lambda r: (r.split, r.model))

    def pending(self) -> list[tuple[str, int]]:
        """Split by split, so that a run that is cut short can still compare its models."""
        indices = range(WHOLE if self.splits.bootstrap else 0, len(self.splits))
        return [(name, index) for index in indices for name in self.names if (name, index) not in self.done]

    def usual_durations(self) -> dict[str, float]:
        """The mean seconds of a fit, for each model that has had one."""
        times: dict[str, list[float]] = {}
        for record in self.done.values():
            times.setdefault(record.model, []).append(record.duration)
        return {name: sum(each) / len(each) for name, each in times.items()}

    def time_left(self) -> float | None:
        usual, pending = self.usual_durations(), self.pending()
        if not usual or not pending:
            return None
        typical = sum(usual.values()) / len(usual)
        return sum(usual.get(name, typical) for name, _ in pending) / min(self.workers, len(pending))

    def only(self, *names: str) -> "Runs":
        """The same study, as far as it has got, with some of its models."""
        part = Runs(self.sample, self.splits, list(names))
        kept = {key: record for key, record in self.done.items() if key[0] in names}
        vars(part).update(vars(self), names=part.names, done=kept)
        return part

    def again(self, probe: Probe) -> "Runs":
        """The same fits, yet to be run, with a probe and no training scores."""
        fresh = Runs(self.sample, self.splits, self.names)
        fresh.learners, fresh.n_jobs = self.learners, self.n_jobs
        fresh.fitter = replace(self._fitter(), probe=probe, train_rows=0, keep_models=False)
        return fresh

    def refit(self, name: str) -> Any:
        """A model fitted on all rows, just as it was on each training set."""
        fitter = self._fitter()
        return fitter.fit(self.learners[name], np.arange(len(self.sample)), fitter.seed)[0]

    def run(self, on_fit: Callable[[Record], None] = lambda record: None) -> None:
        """Make the missing fits. An interrupt or a lost worker ends it early, and keeps what has finished."""
        from joblib import effective_n_jobs
        from sklearn.utils.parallel import Parallel, delayed

        attempt, pending = delayed(self._fitter().attempt), self.pending()
        jobs = (attempt(self.learners[name], self._split(index), index) for name, index in pending)
        origin, before = time.time() - self.elapsed, self.elapsed
        self.running, self.stopped, self.workers = True, None, effective_n_jobs(self.n_jobs)
        try:
            # Fits in threads can't restore the warning filters in order, so they are restored here too.
            with (
                warnings.catch_warnings(record=True),
                closing(Parallel(self.n_jobs, return_as="generator_unordered")(jobs)) as stream,
            ):
                for record in stream:
                    self.elapsed = time.time() - origin
                    # Another machine's clock may be off.
                    record.started = max(before, min(record.started - origin, self.elapsed - record.duration))
                    self.done[record.model, record.split] = record
                    on_fit(record)
        except (KeyboardInterrupt, Exception) as error:
            self.stopped = "Interrupted" if isinstance(error, KeyboardInterrupt) else _stopped_by(error)
            if all(record.error for record in self.done.values()):
                raise
        finally:
            self.running = False
        if len(self.failed) == self.total:
            self._raise_own_error()
        self._warn_once([self.done[key] for key in pending if key in self.done])

    def _fitter(self) -> Fitter:
        if self.fitter is None:
            raise ValueError("These predictions were made elsewhere, so there is no model to fit.")
        return self.fitter

    def _split(self, index: int) -> Split:
        if index != WHOLE:
            return self.splits[index]
        rows = np.arange(len(self.sample))
        return Split(len(rows), rows, rows)

    def _raise_own_error(self) -> None:
        """Errors may not survive the trip from a worker, so one fit is made again here, to raise its own."""
        first = self.failed[0]
        self._fitter().fill(replace(first), self.learners[first.model], self._split(first.split))
        raise RuntimeError(f"Every fit failed. The first said: {first.error}")

    def _warn_once(self, records: list[Record]) -> None:
        counts: Counter[Any] = Counter()
        first: dict[Any, str] = {}
        for record in records:
            kinds = {(kind, re.sub(r"[\d.]+", "", text)): text for kind, text in record.warned}
            counts.update(kinds.keys())
            first = kinds | first
        for key, times in counts.items():
            warnings.warn(f"{first[key]} (in {times:,} of {plural(len(records), 'fit')})", key[0], 5)


def _stopped_by(error: Exception) -> str:
    return f"Stopped by {describe(error).splitlines()[0]}"


def name_models(models: Any) -> dict[str, Any]:
    """One model, a list of them or a dict, as a dict."""
    if isinstance(models, Mapping):
        named = {str(name): model for name, model in models.items()}
    else:
        named = {}
        for model in models if isinstance(models, list | tuple) else [models]:
            name = type(model.steps[-1][1] if hasattr(model, "steps") else model).__name__
            named[f"{name} {len(named)}" if name in named else name] = model
    if not named:
        raise ValueError("models is empty. Pass a classifier, or a dict of them by name.")
    return named


def plan_runs(
    models: Mapping[str, Any],
    sample: Sample,
    splits: Splits,
    *,
    balance: str | None = None,
    fit_params: Mapping[str, Any] | None = None,
    train_scores: bool = True,
    n_jobs: int | None = None,
    seed: int = 0,
    keep_models: bool = False,
    probe: Probe | None = None,
    scored: tuple[str, ...] = ("test", "train"),
) -> Runs:
    """Runs that are ready to `run`. The keywords are those of `nbeval.cross_validate` and of `Fitter`."""
    check_fits(len(models) * len(splits))
    if balance not in (None, "over", "under"):
        raise ValueError(f"balance must be 'over', 'under' or None, not {balance!r}.")
    if not isinstance(fit_params, Mapping | None):
        raise TypeError(f"fit_params must be a dict of keywords for fit, not {type(fit_params).__name__}.")
    if not isinstance(n_jobs, int | np.integer | None) or n_jobs == 0:
        raise ValueError(f"n_jobs must be a number of workers, or -1 for one on each core, not {n_jobs!r}.")
    check_same_rows(**{"X": sample.X, **(fit_params or {})})
    runs = Runs(sample, splits, list(models))
    runs.learners = {name: Learner.of(name, model) for name, model in models.items()}
    if any(each.pairwise for each in runs.learners.values()):
        shape = np.shape(sample.X)
        if shape[1:] != (len(sample) + sample.dropped,):
            raise ValueError(f"The model takes a precomputed kernel, so X must be square, not {shape}.")
    # Enough rows for about 50 of the rarest class, while all fits together keep at most 20 million.
    rarest = sample.class_sizes[sample.class_sizes > 0].min() / len(sample)
    rows = int(min(np.clip(50 / rarest, 2_000, 20_000), 20e6 / runs.total)) if train_scores else 0
    runs.fitter = Fitter(sample, balance, dict(fit_params or {}), rows, seed, keep_models, probe, scored)
    runs.n_jobs = n_jobs
    return runs
