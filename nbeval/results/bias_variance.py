"""Whether a model errs by being too rigid or too changeable."""

from collections.abc import Mapping
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np

from nbeval.core.decomposition import SquaredParts, ZeroOneParts
from nbeval.core.limits import MAX_MODELS
from nbeval.core.types import Label
from nbeval.core.wording import listing, plural
from nbeval.results.study import Study
from nbeval.studies import checks
from nbeval.studies.bias_variance import Decomposition, decompose
from nbeval.studies.grids import Grid, read_grid
from nbeval.studies.runs import Runs, name_models, plan_runs
from nbeval.studies.sample import read_sample
from nbeval.studies.splits import make_splits
from nbeval.views.card import Card
from nbeval.views.selection.bias_variance import parts_card, parts_sentence
from nbeval.views.text import plain

if TYPE_CHECKING:
    import pandas as pd

_FEWEST_ROUNDS = 10


def bias_variance(
    model: Any,
    X: Any,
    y: Any,
    grid: Any = None,
    *,
    rounds: int = 50,
    groups: Any = None,
    weights: Any = None,
    positive: Label | None = None,
    balance: str | None = None,
    fit_params: Mapping[str, Any] | None = None,
    n_jobs: int | None = None,
    seed: int = 0,
    missing: str = "raise",
    live: bool = True,
) -> "BiasVariance":
    """Split a model's error into bias and variance, under squared loss and under 0-1 loss.

    The model is fitted on bootstrap samples, and each fit predicts the rows that it left out. The bias
    includes the noise in the labels. The other keywords are those of `cross_validate`.

    Args:
        model: A classifier. With no `grid`, it may be a dict of them by name.
        X: The inputs.
        y: The true class of each row.
        grid: The values of a parameter to follow, as `select` takes them.
        rounds: How many bootstrap samples to fit on. About 37% of them predict each row.

    >>> from sklearn.datasets import make_moons
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X, y = make_moons(200, noise=0.3, random_state=0)
    >>> parts = bias_variance(DecisionTreeClassifier(), X, y, {"max_depth": [1, None]}, rounds=20).squared
    >>> parts["bias"].is_monotonic_decreasing, parts["variance"].is_monotonic_increasing
    (True, True)
    """
    if not isinstance(rounds, Integral) or rounds < _FEWEST_ROUNDS:
        raise ValueError(f"rounds must be a whole number of at least {_FEWEST_ROUNDS}, not {rounds!r}.")
    candidates = None if grid is None else read_grid(grid)
    if (count := len(candidates or name_models(model))) > MAX_MODELS:
        raise ValueError(f"grid or model makes {count:,} models, and the limit is {MAX_MODELS}. List fewer.")
    named = name_models(model) if candidates is None else candidates.models(model)
    sample = read_sample(X, y, groups=groups, weights=weights, positive=positive, missing=missing)
    splits = make_splits(sample, "out_of_bag", rounds, seed, len(named))
    runs = plan_runs(
        named,
        sample,
        splits,
        balance=balance,
        fit_params=fit_params,
        train_scores=False,
        n_jobs=n_jobs,
        seed=seed,
    )
    return BiasVariance(runs, candidates)._run(live)


class BiasVariance(Study):
    """The parts of each model's error. `nbeval.bias_variance` makes one."""

    _title = "Bias and variance"

    def __init__(self, runs: Runs, grid: Grid | None) -> None:
        super().__init__(runs)
        self._grid = grid

    @property
    def squared(self) -> "pd.DataFrame":
        """A row for each model, in which `error = bias + variance`. The error is the Brier score."""
        return self._table(self._parts()[1])

    @property
    def zero_one(self) -> "pd.DataFrame":
        """A row for each model, in which `error = bias + harmful - helpful`.

        `variance` is how often a fit departs from the most common prediction. That is `harmful` where the
        common prediction is right, and `helpful` where the departure is to the true class.
        """
        return self._table(self._parts()[0])

    @cached_property
    def notes(self) -> list[str]:
        """What a reader should know, such as failed fits. It is empty when all is well."""
        notes = checks.run_notes(self._runs) + checks.data_notes(self._runs)
        if hard := [name for name, found in self._found.items() if found.from_decisions]:
            notes.append(
                f"With no probabilities from {listing(hard, 3, False)}, the squared loss is of decisions."
            )
        return notes

    def to_frame(self) -> "pd.DataFrame":
        """`squared` above `zero_one`, with columns for the model and the loss."""
        import pandas as pd

        tables = {"squared": self.squared, "zero_one": self.zero_one}
        return pd.concat(tables, names=["loss"]).swaplevel().reset_index()

    @cached_property
    def _found(self) -> dict[str, Decomposition]:
        return {name: decompose(self._runs, name) for name in self._runs.names}

    def _parts(self) -> tuple[ZeroOneParts, SquaredParts]:
        """Each part as an array over the models."""
        zero_one, squared, _ = zip(*self._found.values(), strict=True)
        return ZeroOneParts(*np.transpose(zero_one)), SquaredParts(*np.transpose(squared))

    def _table(self, parts: ZeroOneParts | SquaredParts) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(parts._asdict(), pd.Index(self._runs.names, name="model"))

    def _forget(self) -> None:
        for name in "_found", "notes":
            vars(self).pop(name, None)

    def _card(self) -> Card:
        grid, runs, steps = self._grid, self._runs, None
        if grid is not None and len(grid.varied) == 1:
            steps = grid.title(grid.varied[0]), grid.texts[grid.varied[0]]
        subtitle = f"{runs.splits.title} · {plural(len(runs.sample), 'row')}"
        return parts_card(runs.names, steps, *self._parts(), subtitle, self.notes)

    def __repr__(self) -> str:
        runs = self._runs
        head = f"BiasVariance: {runs.splits.title}, {plural(len(runs.sample), 'row')}"
        if runs.running:
            return f"{head}, {listing(runs.names, quote=False)}"
        sentence = plain(parts_sentence(runs.names, self._parts()[1]))
        return "\n  ".join([head, sentence, *(f"Note: {note}" for note in self.notes)])
