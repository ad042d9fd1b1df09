"""scikit-learn's scorers, as `make_scorer` and `get_scorer` give them, as measures."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nbeval.core.measures.custom import RowMeasure, class_names
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array


def from_scorer(scorer: Any) -> "ScorerMeasure | None":
    """None if it is no scorer. A scorer's repr is all that it tells of itself in public."""
    text = repr(scorer)
    if not (made := re.match(r"make_scorer\((\w*)", text)):
        return None
    name = "neg_" * ("greater_is_better=False" in text) + (made[1] or "custom")
    scored = "response_method='predict'" not in text
    return ScorerMeasure(name=name, title=name, bounds=(-math.inf, math.inf), function=scorer, scored=scored)


@dataclass(frozen=True, eq=False, kw_only=True)
class ScorerMeasure(RowMeasure):
    """It scores as in scikit-learn: with its own `pos_label` and average, and losses negated."""

    def value(self, rows: Predictions) -> float:
        return math.nan if self._lacks_probabilities(rows) else super().value(rows)

    def reason(self, rows: Predictions) -> str:
        return "it needs probabilities" if self._lacks_probabilities(rows) else super().reason(rows)

    def _lacks_probabilities(self, rows: Predictions) -> bool:
        return self.scored and not rows.probabilistic and "decision_function" not in repr(self.function)

    def _scorer(self, rows: Predictions) -> Callable[[Array | slice, Array | None], float]:
        names = class_names(rows)
        order = np.argsort(names)
        truth, output = names[rows.truth], rows.scores
        if not self.scored or output is None:
            method, output = "predict", names[rows.decisions]
        elif rows.probabilistic:
            both = (
                np.column_stack([1 - output, output])[:, :: 1 if rows.scored else -1]
                if rows.binary
                else output
            )
            method, output = "predict_proba", both[:, order]
        elif rows.binary:
            method, output = "decision_function", output if rows.scored == order[1] else -output
        else:
            method, output = "decision_function", output[:, order]
        model = _Echo(names[order], method)

        def score(chosen: Array | slice, weights: Array | None) -> float:
            weighing = {} if weights is None else {"sample_weight": weights[chosen]}
            return float(self.function(model, output[chosen], truth[chosen], **weighing))

        return score


class _Echo:
    """Stands in for the model that a scorer expects: its one method answers with what it is given."""

    def __init__(self, classes: Array, method: str) -> None:
        def answer(output: Array) -> Array:
            return output.copy()

        self.classes_, answer.__name__ = classes, method
        setattr(self, method, answer)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())
