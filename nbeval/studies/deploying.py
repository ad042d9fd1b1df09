"""A model with its threshold, in scikit-learn's own classes."""

from typing import Any

import numpy as np

from nbeval.core.inputs.classes import read_declared
from nbeval.core.predictions import Predictions
from nbeval.core.wording import listing
from nbeval.studies.models import score_method


def at_threshold(model: Any, rows: Predictions) -> Any:
    """A fitted classifier that decides from the model's scores as these rows were decided."""
    from sklearn.frozen import FrozenEstimator
    from sklearn.model_selection import FixedThresholdClassifier

    if not hasattr(model, "classes_"):
        raise TypeError("model must be the fitted scikit-learn classifier that gave the scores.")
    classes = read_declared(model.classes_)
    if set(classes) != set(rows.classes):
        raise ValueError(
            f"model has the classes {listing(classes)}, but the threshold divides {listing(rows.classes)}. "
            "Pass the two-class model that gave the scores, fitted on the same labels."
        )
    method = score_method(model) if rows.probabilistic else "decision_function"
    if method is None or not hasattr(model, method):
        wanted = "predict_proba" if rows.probabilistic else "decision_function"
        raise ValueError(f"model has no {wanted}, so it can't have given the scores behind this threshold.")
    assert rows.scored is not None
    assert rows.scores is not None
    one_sided = not rows.probabilistic and (rows.scores.min() >= 0 or rows.scores.max() <= 0)
    if one_sided and rows.labels is None and score_method(model) == "predict_proba":
        raise ValueError(
            "model gives probabilities, but the scores behind this threshold look like percentages, ranks or "
            "logs, so it would decide differently. Choose on nbeval.evaluate_model(model, X, y) instead."
        )
    label = model.classes_[classes.index(rows.classes[rows.scored])]
    # A plain float takes on the precision of the scores that it is compared with, as it does in a report.
    deployed = FixedThresholdClassifier(
        FrozenEstimator(model), threshold=rows.threshold, pos_label=label, response_method=method
    )
    # Fitting leaves a frozen model alone, but the wrapper wants to have seen the classes.
    return deployed.fit(np.zeros((2, 1)), np.asarray(model.classes_))
