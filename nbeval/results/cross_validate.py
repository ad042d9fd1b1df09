"""The front doors for resampling."""

from collections.abc import Mapping
from typing import Any

from nbeval.core.inputs.columns import check_same_rows, count_rows
from nbeval.core.limits import MAX_MODELS
from nbeval.core.types import Label
from nbeval.results.cross_validation import CrossValidation
from nbeval.studies.elsewhere import runs_from_folds
from nbeval.studies.runs import name_models, plan_runs
from nbeval.studies.sample import read_sample
from nbeval.studies.splits import make_splits


def cross_validate(
    models: Any,
    X: Any,
    y: Any,
    *,
    cv: Any = 5,
    repeats: int = 1,
    groups: Any = None,
    weights: Any = None,
    positive: Label | None = None,
    balance: str | None = None,
    fit_params: Mapping[str, Any] | None = None,
    train_scores: bool = True,
    n_jobs: int | None = None,
    seed: int = 0,
    classes: Any = None,
    data: Any = None,
    missing: str = "raise",
    keep_models: bool = False,
    live: bool = True,
) -> CrossValidation:
    """Fit and test models on shared splits. In a notebook, the timeline shows at once and fills in.

    An interrupt returns the result so far, marked as partial; its `resume` makes the rest of the fits.

    Args:
        models: A classifier, or a dict of them by name. They are copied, and never changed.
        X: The inputs, in any form that the models take.
        y: The true class of each row.
        cv: A number of stratified, shuffled folds; a scikit-learn splitter; a list of (train, test)
            positions; "holdout" (a third, or give another share, such as 0.2); "subsampling"; "loo"; or
            "bootstrap", which reports .632+, while ".632" and "out_of_bag" report those.
        repeats: How many times to reshuffle and split. Left at 1, subsampling makes 20 and the bootstrap 50.
        groups: Which rows belong together, such as one patient's. A group is never split.
        weights: How much each row counts in the scores. Weights for fitting go in `fit_params`.
        positive: The class of interest. With more than two classes, it is evaluated against the rest.
        balance: "over" or "under" evens out the classes by resampling, within each training set only.
        fit_params: Keywords for `fit`. Those with a value for each row are cut to the training rows.
        train_scores: Whether to score a sample of each split's training rows too.
        n_jobs: How many fits to run at once, on joblib's active backend. -1 is one on each core.
        seed: Decides the splits, the balancing, and any `random_state` that a model leaves as None.
        classes: Every class, in the order to show them.
        data: The rows to look through and slice by in reports, if not `X`.
        missing: "drop" leaves out rows with a missing label, weight or group, which are otherwise refused.
        keep_models: Whether to keep each split's fitted model, in `fitted`.
        live: False shows no progress, which suits a loop.

    >>> from sklearn.datasets import load_iris
    >>> from sklearn.naive_bayes import GaussianNB
    >>> cv = cross_validate(GaussianNB(), *load_iris(return_X_y=True))
    >>> cv["accuracy"]
    accuracy 0.960 (95% interval 0.932 to 0.988, corrected_t)
    >>> cv.scores("accuracy").round(2).tolist()
    [0.97, 0.97, 0.93, 0.97, 0.97]
    """
    named = _few_enough(name_models(models))
    sample = read_sample(
        X, y, groups=groups, weights=weights, positive=positive, classes=classes, missing=missing
    )
    check_same_rows(X=X, data=data)
    if data is not None and count_rows(data) != count_rows(X):
        raise ValueError(
            f"The lengths differ: X has {count_rows(X):,} rows and data has {count_rows(data):,}."
        )
    runs = plan_runs(
        named,
        sample,
        make_splits(sample, cv, repeats, seed, len(named)),
        balance=balance,
        fit_params=fit_params,
        train_scores=train_scores,
        n_jobs=n_jobs,
        seed=seed,
        keep_models=keep_models,
    )
    return CrossValidation(runs, X if data is None else data)._run(live)


def from_folds(
    y_true: Any, predictions: Any, folds: Any, *, repeats: Any = None, rows: Any = None, **keywords: Any
) -> CrossValidation:
    """The same result as `cross_validate`, from out-of-fold predictions that were made elsewhere.

    Each fold is taken to have been trained on all the other rows.

    Args:
        y_true: The true class of each prediction.
        predictions: Labels or scores as `evaluate` takes them, or a dict of those by model.
        folds: The fold in which each prediction was made. Any values will do.
        repeats: For repeated cross-validation in one long table, the repeat of each prediction.
        rows: Which row of the data set each prediction is for. By default, each repeat lists the same rows
            in the same order.
        **keywords: Those of `evaluate`.

    >>> cv = from_folds([0, 1, 0, 1, 0, 1], [0.2, 0.9, 0.6, 0.7, 0.1, 0.4], folds=[1, 1, 2, 2, 3, 3])
    >>> cv.scores("accuracy").tolist()
    [1.0, 0.5, 0.5]
    """
    named = _few_enough(
        name_models(predictions if isinstance(predictions, Mapping) else {"model": predictions})
    )
    return CrossValidation(
        runs_from_folds(y_true, named, folds, repeats, rows, keywords), keywords.get("data")
    )


def _few_enough(named: dict[str, Any]) -> dict[str, Any]:
    if len(named) > MAX_MODELS:
        raise ValueError(
            f"There are {len(named):,} models, and the limit is {MAX_MODELS}. For a grid, use nbeval.select."
        )
    return named
