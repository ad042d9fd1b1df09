"""The front door for choosing among settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from nbeval.core.measures import CountMeasure, MeasureLike, facing, find_measure
from nbeval.core.types import Label
from nbeval.results.selection import OpenedSelection, RunSelection, Selection
from nbeval.studies.grids import read_grid
from nbeval.studies.runs import plan_runs
from nbeval.studies.sample import read_sample
from nbeval.studies.searches import StoredTrials
from nbeval.studies.selection import nest
from nbeval.studies.splits import Splits, make_splits


def select(
    model: Any,
    X: Any = None,
    y: Any = None,
    grid: Any = None,
    *,
    metric: MeasureLike | None = None,
    cv: Any = 5,
    repeats: int = 1,
    method: str = "bbc",
    groups: Any = None,
    weights: Any = None,
    positive: Label | None = None,
    balance: str | None = None,
    fit_params: Mapping[str, Any] | None = None,
    train_scores: bool = True,
    n_jobs: int | None = None,
    seed: int = 0,
    missing: str = "raise",
    live: bool = True,
) -> Selection:
    """Try a grid of settings on shared splits, and say what to expect of the winner.

    The keywords that aren't listed are those of `cross_validate`.

    Args:
        model: A classifier. Or, with no `grid`, a fitted GridSearchCV or RandomizedSearchCV, which is opened
            without fitting anything; `X` and `y` then serve only `refit`.
        X: The inputs.
        y: The true class of each row.
        grid: Values for each parameter, **the simplest first**, or a list of such dicts.
        metric: The measure to choose by. It is required, except where a fitted search has its own.
        method: How to correct the winner's score: "bbc", which fits nothing more, or "nested".

    >>> from sklearn.datasets import load_breast_cancer
    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> tree = DecisionTreeClassifier(random_state=0)
    >>> chosen = select(tree, X, y, {"max_depth": [1, 2, 4, 8]}, metric="accuracy")
    >>> chosen.simplest, chosen.corrected.value <= chosen.apparent.value
    ({'max_depth': 2}, True)
    >>> chosen.refit("simplest").get_depth()
    2
    """
    if method not in ("bbc", "nested"):
        raise ValueError(f"method must be 'bbc' or 'nested', not {method!r}.")
    if grid is None and hasattr(model, "cv_results_"):
        asked = {"cv": cv != 5, "repeats": repeats != 1, "method": method != "bbc"}
        given = {"groups": groups, "weights": weights, "positive": positive, "balance": balance}
        asked |= {name: value is not None for name, value in {**given, "fit_params": fit_params}.items()}
        if unused := next((name for name in asked if asked[name]), None):
            raise TypeError(
                f"{unused}= can't change a search that is already fitted. To run it again, use "
                "select(search.estimator, X, y, grid, metric=...)."
            )
        return OpenedSelection(StoredTrials(model, metric, X, y))
    if X is None or y is None or grid is None:
        raise TypeError(
            "select needs X, y and grid, as in select(model, X, y, {'max_depth': [1, 2, 4]}, metric='f1'). "
            "Only a GridSearchCV or RandomizedSearchCV that is already fitted can go without."
        )
    if metric is None:
        raise TypeError(
            "metric is required, as in metric='f1' or metric='roc_auc': the measure decides who wins, so "
            "choose it before seeing any scores."
        )
    measure, candidates = find_measure(metric), read_grid(grid)
    sample = read_sample(X, y, groups=groups, weights=weights, positive=positive, missing=missing)
    measure = facing(measure, sample)
    outer = make_splits(sample, cv, repeats, seed, len(candidates))
    # The .632 estimates count the training rows in, which favours whatever memorises them.
    splits = outer = replace(outer, bootstrap=outer.bootstrap and "out_of_bag")
    inners: list[Splits] = []
    if method == "nested":
        splits, inners = nest(sample, outer, cv, seed, len(candidates))
    runs = plan_runs(
        candidates.models(model),
        sample,
        splits,
        balance=balance,
        fit_params=fit_params,
        train_scores=train_scores,
        n_jobs=n_jobs,
        seed=seed,
        # Validation scores are always kept, so that any measure of the winner can be asked for.
        scored=("test",) if isinstance(measure, CountMeasure) else ("test", "train"),
    )
    return RunSelection(runs, candidates, measure, outer, inners)._run(live)
