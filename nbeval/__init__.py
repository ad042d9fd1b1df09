"""Classifier evaluation that you can handle, inside a notebook.

>>> import nbeval
>>> nbeval.evaluate([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])["roc_auc"].value
0.75
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# Each public name loads its module on first use, which keeps `%load_ext nbeval` instant.
_HOMES = {
    "Counts": "core.counts",
    "Estimate": "core.estimate",
    "measure": "core.measures",
    "Report": "results.report",
    "evaluate": "results.evaluate",
    "evaluate_model": "results.evaluate",
    "from_counts": "results.matrix",
    "CrossValidation": "results.cross_validation",
    "cross_validate": "results.cross_validate",
    "from_folds": "results.cross_validate",
    "compare": "results.compare",
    "rank": "results.rank",
    "select": "results.select",
    "learning_curve": "results.learning_curve",
    "bias_variance": "results.bias_variance",
    "diversity": "results.diversity",
    "holdout": "results.holdout",
    "save_html": "results.saving",
    "set_output": "widgets.output",
}
_MODULES = ("metrics", "stats", "labs", "datasets", "course")
__all__ = [*_HOMES, *_MODULES]

if TYPE_CHECKING:
    from nbeval import course as course
    from nbeval import datasets as datasets
    from nbeval import labs as labs
    from nbeval import metrics as metrics
    from nbeval import stats as stats
    from nbeval.core.counts import Counts as Counts
    from nbeval.core.estimate import Estimate as Estimate
    from nbeval.core.measures import measure as measure
    from nbeval.results.bias_variance import bias_variance as bias_variance
    from nbeval.results.compare import compare as compare
    from nbeval.results.cross_validate import cross_validate as cross_validate
    from nbeval.results.cross_validate import from_folds as from_folds
    from nbeval.results.cross_validation import CrossValidation as CrossValidation
    from nbeval.results.diversity import diversity as diversity
    from nbeval.results.evaluate import evaluate as evaluate
    from nbeval.results.evaluate import evaluate_model as evaluate_model
    from nbeval.results.holdout import holdout as holdout
    from nbeval.results.learning_curve import learning_curve as learning_curve
    from nbeval.results.matrix import from_counts as from_counts
    from nbeval.results.rank import rank as rank
    from nbeval.results.report import Report as Report
    from nbeval.results.saving import save_html as save_html
    from nbeval.results.select import select as select
    from nbeval.widgets.output import set_output as set_output


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"nbeval.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'nbeval' has no attribute {name!r}")
    return globals().setdefault(name, getattr(import_module(f"nbeval.{_HOMES[name]}"), name))


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext nbeval` runs."""
    from nbeval.magics import load

    load(shell)
