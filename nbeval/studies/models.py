"""Asking a fitted model for its decisions and scores."""

from typing import Any, NamedTuple

import numpy as np

from nbeval.core.inputs.classes import read_declared
from nbeval.core.inputs.columns import as_coded, check_same_rows, count_rows, has_fractions, read_column
from nbeval.core.inputs.reading import read_predictions, read_truth
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array, Label


class Output(NamedTuple):
    """What a model says about some rows."""

    classes: list[Label] | None
    """The classes that it knows, in the order of the columns of `scores`."""
    decisions: Any
    scores: Array | None
    """Probabilities, else decision values, which are 1-D for two classes. None if it only predicts."""


def score_method(model: Any) -> str | None:
    """The name of the method that gives the scores behind a model's decisions."""
    wanted = getattr(model, "response_method", "auto")  # threshold wrappers say which scores they cut
    methods = ("predict_proba", "decision_function") if wanted == "auto" else (wanted,)
    return next((name for name in methods if hasattr(model, name)), None)


def ask_model(model: Any, X: Any, scores: bool = True) -> Output:
    """A model's decisions for some rows, and unless `scores` is false, the scores behind them."""
    if isinstance(model, type):
        raise TypeError(f"model must be a fitted classifier, not a class. Pass {model.__name__}().fit(X, y).")
    if not hasattr(model, "predict"):
        raise TypeError(
            f"model must be a fitted classifier with a predict method, not {type(model).__name__}. "
            "For predictions that you already have, use nbeval.evaluate(y, predictions)."
        )
    decisions, method = model.predict(X), score_method(model) if scores else None
    known = getattr(model, "classes_", None)
    if isinstance(known, list) and known and np.ndim(known[0]):
        raise ValueError("model predicts several outputs for each row (multilabel). Evaluate one at a time.")
    classes = None if known is None else read_declared(known)
    if classes is None:
        _check_decides(decisions)
    if method is None or (method == "decision_function" and _scores_pairs(model)):
        return Output(classes, decisions, None)
    values = np.asarray(getattr(model, method)(X))
    if values.size == len(values) and (classes is None or len(classes) == 2):
        values = values.ravel()
        if method == "predict_proba":
            values = np.column_stack([1 - values, values])
    return Output(classes, decisions, values)


def model_predictions(model: Any, X: Any, y: Any, **keywords: Any) -> Predictions:
    """A fitted model's predictions on a test set, opening on its own decisions."""
    check_same_rows(X=X, y=y, weights=keywords.get("weights"), groups=keywords.get("groups"))
    kind = keywords.pop("kind", None)
    classes, decisions, scores = ask_model(model, X, scores=kind != "labels")
    if count_rows(decisions) != count_rows(y):
        raise ValueError(
            f"The lengths differ: X has {count_rows(decisions):,} rows and y has {count_rows(y):,}. "
            "Pass the classes of the rows in X."
        )
    if kind == "scores" and scores is None:
        raise ValueError(
            "kind='scores' needs a model with predict_proba or a decision_function for each class."
        )
    if classes is None and scores is not None and scores.ndim == 1:
        # As in scikit-learn, a margin favours the second class in sorted order, whichever is of interest.
        met = {*read_truth(y).values, *as_coded(read_column(decisions, "decisions")).values}
        classes = sorted(met) if len(met) == 2 and len(set(map(type, met))) == 1 else None
    if scores is None:
        return read_predictions(y, decisions, columns=classes, kind=kind or "labels", **keywords)
    rows = read_predictions(
        y, scores, columns=classes, decisions=decisions, kind=kind or "scores", **keywords
    )
    own = getattr(model, "best_threshold_", getattr(model, "threshold", None))
    if keywords.get("threshold") is None and rows.binary and isinstance(own, float | np.floating):
        tuned = rows.at(float(own))
        if np.array_equal(tuned.decisions, rows.decisions):
            return tuned
    return rows


def _check_decides(decisions: Any) -> None:
    column = read_column(decisions, "What model.predict returns")
    if has_fractions(column) or getattr(column, "ndim", 1) == 2:
        raise ValueError(
            "model.predict returns numbers that are not classes, as a regression model does. If they are "
            "scores, use nbeval.evaluate(y, model.predict(X))."
        )


def _scores_pairs(model: Any) -> bool:
    """Whether decision values are for pairs of classes, which say nothing of one class against the rest."""
    settings = model.get_params() if hasattr(model, "get_params") else {}
    pairwise = any(
        key.endswith("decision_function_shape") and value == "ovo" for key, value in settings.items()
    )
    return pairwise and len(model.classes_) > 2
