"""Intervals and tests by name, on counts and tables of scores. `nbeval.compare` picks among them for you.

A test gives a `Significance`, with `.p_value`, `.statistic`, `.df` and `.difference`. Whatever has a sign is
the first model's minus the second's.

>>> from nbeval import stats
>>> stats.mcnemar(11, 1)
exact McNemar: p = 0.006
>>> stats.proportion(18, 20)
proportion 0.900 (95% interval 0.699 to 0.972, wilson)
"""

import math
from numbers import Real
from typing import Any

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.inference import rank_tests, significance, split_tests
from nbeval.core.inference.paired import pair_test
from nbeval.core.inference.pairing import check_paired
from nbeval.core.inference.rank_tests import Nemenyi, ranks_within, read_scores, read_table
from nbeval.core.inference.significance import Significance
from nbeval.core.inference.split_tests import Chances
from nbeval.core.inputs.columns import check_same_rows
from nbeval.core.inputs.reading import read_predictions
from nbeval.core.intervals import check_level, proportion_limits
from nbeval.core.measures import Measure, MeasureLike, find_measure
from nbeval.core.types import Array
from nbeval.core.wording import listing

__all__ = [
    "Chances",
    "Nemenyi",
    "Significance",
    "bayesian_t",
    "corrected_t",
    "delong",
    "five_by_two_f",
    "five_by_two_t",
    "friedman",
    "holm",
    "mcnemar",
    "nemenyi",
    "paired_bootstrap",
    "proportion",
    "wilcoxon",
]


def proportion(hits: int, total: int, *, level: float = 0.95, method: str = "wilson") -> Estimate:
    """A share with its interval: Wilson's, or with `method="clopper_pearson"` the exact one.

    >>> proportion(20, 20, method="clopper_pearson")
    proportion 1.000 (95% interval 0.832 to 1.000, clopper_pearson)
    """
    _check_choice("method", method, "wilson", "clopper_pearson")
    hits, total = _count("hits", hits), _count("total", total)
    if hits > total:
        raise ValueError(f"hits ({hits:,}) can't be more than total ({total:,}).")
    if not total:
        return Estimate("proportion", math.nan, method=method, level=level, reason="there are no rows")
    limits = proportion_limits(hits, total - hits, hits, total - hits, level, method)
    return Estimate("proportion", hits / total, limits, method, level)


def mcnemar(
    only_a: int, only_b: int, *, total: int | None = None, method: str = "exact", level: float = 0.95
) -> Significance:
    """Whether two models differ in accuracy, from the numbers of rows that only one of them gets right.

    Args:
        total: The number of rows in the test set. With it, the result has the difference in accuracy.
        method: "exact", or the large-sample "chi2" or "chi2_corrected".

    >>> mcnemar(11, 1, total=100).difference
    difference 0.100 (95% interval 0.027 to 0.180, mcnemar)
    """
    _check_choice("method", method, "exact", "chi2", "chi2_corrected")
    only_a, only_b = _count("only_a", only_a), _count("only_b", only_b)
    if total is not None and _count("total", total) < only_a + only_b:
        raise ValueError(f"total ({total:,}) can't be less than only_a + only_b ({only_a + only_b:,}).")
    return significance.mcnemar(only_a, only_b, total, check_level(level), method)


def delong(y_true: Any, a: Any, b: Any, *, level: float = 0.95, **keywords: Any) -> Significance:
    """DeLong's test of two AUCs on the same rows, in its textbook form, as in R's pROC.

    It raises too many false alarms when a class has only a few rows, which `nbeval.compare` allows for.
    The keywords are those of `nbeval.evaluate`.

    >>> delong([0, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6], [1, 4, 5, 2, 3, 6]).difference.value
    0.444444444444444
    """
    return _on_rows(y_true, a, b, find_measure("roc_auc"), level, "delong", {"kind": "scores", **keywords})


def paired_bootstrap(
    y_true: Any, a: Any, b: Any, metric: MeasureLike, *, level: float = 0.95, **keywords: Any
) -> Significance:
    """A test of any measure, on 1,000 seeded resamples that both models' predictions share.

    The keywords are those of `nbeval.evaluate`.

    >>> y = [0, 1] * 50
    >>> paired_bootstrap(y, y, [0, 1, 0, 0] * 25, "f1").p_value < 0.001
    True
    """
    return _on_rows(y_true, a, b, find_measure(metric), level, "bootstrap", keywords)


def corrected_t(
    a: Any, b: Any, *, folds: int | None = None, test_train_ratio: float | None = None, level: float = 0.95
) -> Significance:
    """Nadeau and Bengio's test of two learners, from their scores on the same splits.

    Args:
        folds: The k of k-fold cross-validation, however many times it was repeated.
        test_train_ratio: For other splits, test rows per training row. 0 gives the plain paired t test,
            which takes the splits to be independent and so raises far too many false alarms.

    >>> corrected_t([0.91, 0.88, 0.93, 0.90, 0.89], [0.89, 0.88, 0.90, 0.87, 0.88], folds=5).df
    4
    """
    return split_tests.corrected_t(
        np.subtract(*_pairs(a, b)), _overlap(folds, test_train_ratio), check_level(level)
    )


def bayesian_t(
    a: Any, b: Any, *, rope: float = 0.01, folds: int | None = None, test_train_ratio: float | None = None
) -> Chances:
    """The Bayesian correlated t test: the chance that either learner scores higher by more than `rope`.

    The other arguments are those of `corrected_t`.

    >>> bayesian_t([0.91, 0.88, 0.93, 0.90, 0.89], [0.89, 0.88, 0.90, 0.87, 0.88], folds=5)
    Bayesian correlated t: first better 79%, within 0.01 of each other 19%, second better 2%
    """
    if not rope >= 0:
        raise ValueError(f"rope is the largest difference that doesn't matter, so it can't be {rope!r}.")
    return split_tests.bayesian_t(np.subtract(*_pairs(a, b)), _overlap(folds, test_train_ratio), rope)


def five_by_two_t(a: Any, b: Any) -> Significance:
    """Dietterich's 5x2cv t test, from ten scores each: both folds of one repeat, then those of the next.

    >>> five_by_two_t([0.9, 0.8] * 5, [0.7, 0.7] * 5)
    5x2cv t: p = 0.037; difference 0.150
    """
    return split_tests.five_by_two(_five_by_two(a, b), combined=False)


def five_by_two_f(a: Any, b: Any) -> Significance:
    """Alpaydin's combined 5x2cv F test, which doesn't depend on which fold came first.

    >>> five_by_two_f([0.9, 0.8] * 5, [0.7, 0.7] * 5)
    5x2cv F: p = 0.045; difference 0.150
    """
    return split_tests.five_by_two(_five_by_two(a, b), combined=True)


def wilcoxon(a: Any, b: Any, *, zeros: str = "drop", method: str | None = None) -> Significance:
    """Wilcoxon's signed-rank test of two models, from one score each on several data sets.

    Args:
        zeros: Whether to "drop" the data sets on which they tie, or "split" those ranks between them.
        method: "exact" or "normal". By default it is exact for up to 200 data sets.

    >>> wilcoxon([0.9, 0.8, 0.7, 0.9, 0.8, 0.6], [0.8, 0.6, 0.6, 0.7, 0.5, 0.5]).p_value
    0.03125
    """
    _check_choice("zeros", zeros, "drop", "split")
    _check_choice("method", method, None, "exact", "normal")
    return rank_tests.wilcoxon(*_pairs(a, b), zeros, method)


def friedman(table: Any, *, method: str = "chi2") -> Significance:
    """Whether any models differ, from a table of data sets x models. It is corrected for ties.

    `method="f"` gives Iman and Davenport's F form.

    >>> friedman([[0.9, 0.8, 0.7], [0.8, 0.7, 0.6], [0.9, 0.7, 0.8], [0.7, 0.6, 0.5]])
    Friedman: p = 0.039
    """
    _check_choice("method", method, "chi2", "f")
    return rank_tests.friedman(ranks_within(read_table(table)[2], True), method)


def nemenyi(table: Any, *, higher_is_better: bool = True, alpha: float = 0.05) -> Nemenyi:
    """Which models differ, once `friedman` has found that some do.

    >>> nemenyi([[0.9, 0.8, 0.7], [0.8, 0.7, 0.6], [0.9, 0.7, 0.8], [0.7, 0.6, 0.5]]).ranks
    array([1.  , 2.25, 2.75])
    """
    return rank_tests.nemenyi(
        ranks_within(read_table(table)[2], higher_is_better), check_level(alpha, "alpha")
    )


def holm(p_values: Any) -> Array:
    """P-values adjusted by Holm's method, so that the chance of any false alarm among them is kept.

    >>> holm([0.01, 0.04, 0.03])
    array([0.03, 0.06, 0.06])
    """
    values = np.array(p_values, dtype=float)
    if values.ndim != 1 or ((values < 0) | (values > 1)).any():
        raise ValueError("p_values must be a list of numbers between 0 and 1.")
    return significance.holm(values)


def _on_rows(
    y_true: Any, a: Any, b: Any, measure: Measure, level: float, test: str, keywords: dict[str, Any]
) -> Significance:
    models = {
        "a": read_predictions(y_true, a, copy=False, **keywords),
        "b": read_predictions(y_true, b, copy=False, **keywords),
    }
    check_same_rows(a=a, b=b)
    check_paired(models)
    return pair_test(models, measure, check_level(level), test)("a", "b")


def _pairs(a: Any, b: Any) -> tuple[Array, Array]:
    check_same_rows(a=a, b=b)
    first, second = read_scores(a, "a"), read_scores(b, "b")
    if first.shape != second.shape or first.size < 2:
        raise ValueError(
            f"a and b must be paired, with two or more scores each, but they have {first.size} and "
            f"{second.size}. Score both on the same splits or data sets, in the same order."
        )
    return first.ravel(), second.ravel()


def _five_by_two(a: Any, b: Any) -> Array:
    differences = np.subtract(*_pairs(a, b))
    if len(differences) != 10 or np.shape(a) == (2, 5):
        raise ValueError(f"a and b must hold the scores of 5 repeats x 2 folds, not shape {np.shape(a)}.")
    return differences.reshape(5, 2)


def _overlap(folds: int | None, test_train_ratio: float | None) -> float:
    if folds is None and test_train_ratio is not None and test_train_ratio >= 0:
        return test_train_ratio
    if test_train_ratio is None and folds is not None and folds >= 2:
        return 1 / (folds - 1)
    raise ValueError(
        "Say how the rows were split, with either folds= (2 or more) or test_train_ratio= (0 or more)."
    )


def _count(name: str, value: Any) -> int:
    if not isinstance(value, Real) or not float(value).is_integer() or value < 0:
        raise ValueError(f"{name} must be a number of rows, not {value!r}.")
    return int(float(value))


def _check_choice(name: str, value: str | None, *choices: str | None) -> None:
    if value not in choices:
        raise ValueError(f"{name}={value!r} is not among {listing(choices)}.")
