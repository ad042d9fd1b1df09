"""The measures, by name."""

from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, TypeAlias

from nbeval.core.measures.base import Measure
from nbeval.core.measures.counted import COUNT_MEASURES, CountMeasure, fbeta
from nbeval.core.measures.custom import facing, measure
from nbeval.core.measures.losses import BRIER, LOG_LOSS, top_k_accuracy
from nbeval.core.measures.ranking import AVERAGE_PRECISION, ROC_AUC
from nbeval.core.measures.scorers import from_scorer

__all__ = ["MEASURES", "CountMeasure", "Measure", "MeasureLike", "facing", "find_measure", "measure"]

MeasureLike: TypeAlias = str | Measure | Callable[..., Any]

MEASURES: dict[str, Measure] = {
    each.name: each for each in (*COUNT_MEASURES, ROC_AUC, AVERAGE_PRECISION, BRIER, LOG_LOSS)
}
_WITH_PARAMETER: dict[str, tuple[str, Callable[[Any], Measure]]] = {
    "fbeta": ("beta", fbeta),
    "top_k_accuracy": ("k", top_k_accuracy),
}
_ALIASES = {
    "sensitivity": "recall",
    "tpr": "recall",
    "tnr": "specificity",
    "ppv": "precision",
    "error": "error_rate",
    "matthews_corrcoef": "mcc",
    "cohen_kappa": "kappa",
    "youden_j": "youden",
    "informedness": "youden",
    "auc": "roc_auc",
    "auroc": "roc_auc",
    "roc_auc_ovr": "roc_auc",
    "ap": "average_precision",
    "pr_auc": "average_precision",
    "auprc": "average_precision",
    "brier_score_loss": "brier",
    "logloss": "log_loss",
    "cross_entropy": "log_loss",
    "top_k": "top_k_accuracy",
}
_AVERAGES = ("macro", "weighted", "micro")


def find_measure(which: MeasureLike, average: str | None = None, **parameters: Any) -> Measure:
    """The measure that a name or a user's function stands for.

    A name may carry its average or parameter, as in "f1_weighted", "f2" and "top_3_accuracy".
    """
    which = getattr(which, "measure", which)  # a function of nbeval.metrics
    if isinstance(which, str):
        name = which.strip().lower().replace(" ", "_").replace("-", "_").removesuffix("_score")
        stem, _, ending = name.rpartition("_")
        if ending in _AVERAGES and average in (None, ending):
            name, average = stem, ending
        found = _by_name(_ALIASES.get(name, name), parameters)
    elif isinstance(which, Measure):
        found = which
    elif scorer := from_scorer(which):
        if average is not None:
            raise TypeError("average= can't change a scikit-learn scorer. Give it to make_scorer.")
        found = scorer
    elif callable(which):
        found, parameters = measure(which, **parameters), {}
    else:
        raise TypeError(f"A measure must be a name such as 'f1' or a function, not {which!r}.")
    if parameters:
        raise TypeError(f"{found.name} takes no {next(iter(parameters))}=.")
    if average not in (None, *_AVERAGES):
        raise ValueError(f"average must be 'macro', 'weighted' or 'micro', not {average!r}.")
    return found if average is None else replace(found, average=average)


def _by_name(name: str, parameters: dict[str, Any]) -> Measure:
    if name in MEASURES:
        return MEASURES[name]
    if name in _WITH_PARAMETER:
        keyword, make = _WITH_PARAMETER[name]
        if keyword not in parameters:
            short = "f2" if keyword == "beta" else "top_2_accuracy"
            raise TypeError(
                f"{name} needs {keyword}=, as in .metric({name!r}, {keyword}=2), or write {short!r}."
            )
        return make(parameters.pop(keyword))
    if name.startswith("f") and name[1:].replace(".", "", 1).isdecimal():
        return fbeta(float(name[1:]))
    if (k := name.removeprefix("top_").removesuffix("_accuracy")).isdecimal():
        return top_k_accuracy(int(k))
    known = [*MEASURES, *_WITH_PARAMETER]
    close = get_close_matches(name, [*known, *_ALIASES], n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    raise ValueError(f"There is no measure named {name!r}.{hint} The measures are: {', '.join(known)}.")
