"""The members of a fitted ensemble, each as a classifier of the ensemble's own rows and classes."""

from typing import Any

import numpy as np

from nbeval.core.inputs.columns import column_names
from nbeval.core.limits import MAX_MEMBERS
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.studies.models import model_predictions


def member_predictions(ensemble: Any, X: Any, y: Any, **keywords: Any) -> dict[str, Predictions]:
    """What each member of a forest, or of a bagging, boosting, voting or stacking classifier, predicts."""
    from sklearn.base import is_classifier
    from sklearn.ensemble import AdaBoostClassifier
    from sklearn.pipeline import Pipeline

    while isinstance(ensemble, Pipeline) or hasattr(ensemble, "best_estimator_"):
        if isinstance(ensemble, Pipeline):
            X, ensemble = ensemble[:-1].transform(X) if len(ensemble) > 1 else X, ensemble[-1]
        else:
            ensemble = ensemble.best_estimator_
    members = _named_members(ensemble)
    if not members or not all(hasattr(each, "predict") and is_classifier(each) for each in members.values()):
        raise TypeError(
            f"models must be a fitted ensemble whose members are classifiers, such as a random forest, but "
            f"this {type(ensemble).__name__} has none. For models of your own, pass {{name: model}}."
        )
    check_member_count(len(members))
    # The ensembles that drop a frame's column names before fitting their members must do so here too.
    if column_names(X) is not None and not hasattr(ensemble, "named_estimators_"):
        X = np.asarray(X)
    features = getattr(ensemble, "estimators_features_", [None] * len(members))
    classes = None if isinstance(ensemble, AdaBoostClassifier) else np.asarray(ensemble.classes_)
    return {
        name: model_predictions(
            member if classes is None else _Decoded(member, classes),
            X if columns is None else _columns(X, columns),
            y,
            **keywords,
        )
        for (name, member), columns in zip(members.items(), features, strict=False)
    }


def check_member_count(count: int) -> None:
    if not 2 <= count <= MAX_MEMBERS:
        raise ValueError(f"models holds {count:,}, and diversity takes 2 to {MAX_MEMBERS:,} models.")


def _named_members(ensemble: Any) -> dict[str, Any]:
    if hasattr(ensemble, "named_estimators_"):
        return {name: each for name, each in ensemble.named_estimators_.items() if each != "drop"}
    # One-against-the-rest wrappers have estimators_ too, but theirs answer other questions.
    alike = hasattr(ensemble, "estimator_")
    return (
        {f"#{index}": each for index, each in enumerate(getattr(ensemble, "estimators_", ()))}
        if alike
        else {}
    )


def _columns(X: Any, columns: Array) -> Any:
    return (X.tocsr() if hasattr(X, "tocsr") else np.asarray(X))[:, columns]


class _Decoded:
    """A member that was fitted on positions in its ensemble's classes, and may have met only some."""

    def __init__(self, member: Any, classes: Array) -> None:
        self.member, self.classes_ = member, classes

    def predict(self, X: Any) -> Array:
        return self.classes_[np.asarray(self.member.predict(X), dtype=np.intp)]

    @property
    def predict_proba(self) -> Any:
        method = self.member.predict_proba  # an AttributeError here hides the method, as it should

        def widened(X: Any) -> Array:
            known = method(X)
            chances = np.zeros((len(known), len(self.classes_)))
            chances[:, np.asarray(self.member.classes_, dtype=np.intp)] = known
            return chances

        return widened
