"""Asking a fitted model for its decisions and scores."""

from typing import Any, NamedTuple

import numpy as np

from nbeval.core.classes import read_declared
from nbeval.core.columns import check_same_rows, count_rows
from nbeval.core.predictions import Predictions
from nbeval.core.reading import read_predictions
from nbeval.core.types import Array, Label


class Output(NamedTuple):
    """What a model says about some rows."""

    classes: list[Label] | None
    """The classes that it knows, in the order of the columns of `scores`."""
    decisions: Any
    scores: Array | None
    """Probabilities, else decision values: one column for two classes. None if it only predicts."""


def score_method(model: Any) -> str | None:
    """The name of the method that gives the scores behind a model's decisions."""
    wanted = getattr(model, "response_method", "auto")  # threshold wrappers say which scores they cut
    methods = ("predict_proba", "decision_function") if wanted == "auto" else (wanted,)
    return next((name for name in methods if hasattr(model, name)), None)


def ask_model(model: Any, X: Any) -> Output:
    if not hasattr(model, "predict"):
        raise TypeError(
            f"model must be a fitted classifier with a predict method, not {type(model).__name__}. "
            "For predictions that you already have, use nbeval.evaluate(y, predictions)."
        )
    decisions, method = model.predict(X), score_method(model)
    known = getattr(model, "classes_", None)
    if isinstance(known, list) and known and np.ndim(known[0]):
        raise ValueError("model predicts several outputs for each row (multilabel). Evaluate one at a time.")
    classes = None if known is None else read_declared(known)
    if method is None or (method == "decision_function" and _scores_pairs(model)):
        return Output(classes, decisions, None)
    return Output(classes, decisions, np.asarray(getattr(model, method)(X)))


def model_predictions(model: Any, X: Any, y: Any, **keywords: Any) -> Predictions:
    """A fitted model's predictions on a test set, opening on its own decisions."""
    check_same_rows(X=X, y=y)
    if count_rows(X) != count_rows(y):
        raise ValueError(f"The lengths differ: X has {count_rows(X):,} rows and y has {count_rows(y):,}.")
    classes, decisions, scores = ask_model(model, X)
    if keywords.pop("kind", None) == "labels" or scores is None:
        return read_predictions(y, decisions, columns=classes, kind="labels", **keywords)
    rows = read_predictions(y, scores, columns=classes, decisions=decisions, kind="scores", **keywords)
    own = getattr(model, "best_threshold_", getattr(model, "threshold", None))
    if keywords.get("threshold") is None and rows.binary and isinstance(own, float | np.floating):
        tuned = rows.at(float(own))
        if np.array_equal(tuned.decisions, rows.decisions):
            return tuned
    return rows


def _scores_pairs(model: Any) -> bool:
    """Whether decision values are for pairs of classes, which say nothing of one class against the rest."""
    settings = model.get_params() if hasattr(model, "get_params") else {}
    pairwise = any(
        key.endswith("decision_function_shape") and value == "ovo" for key, value in settings.items()
    )
    return pairwise and len(model.classes_) > 2
