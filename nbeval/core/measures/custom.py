"""Users' own measures: functions of the counts, and functions in the style of scikit-learn."""

import inspect
import math
import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from nbeval.core.bootstrap import Draws, Resampler
from nbeval.core.counts import Counts
from nbeval.core.formulas import Formula, symbols
from nbeval.core.measures.base import Measure, spare_rows
from nbeval.core.measures.counted import CountMeasure
from nbeval.core.measures.direction import BAD_COUNTS, GOOD_COUNTS, HasClasses, good_and_bad, pointed
from nbeval.core.measures.ranking import NEEDS_SCORES
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array

_ANY_VALUE = (-math.inf, math.inf)
_OF_SCORES = re.compile(
    "(roc_auc|average_precision|brier)(_score|_score_loss)?|log_loss|(roc|precision_recall)_curve"
)


def measure(
    function: Callable[..., Any],
    *,
    name: str | None = None,
    higher_is_better: bool | None = None,
    kind: str | None = None,
    **keywords: Any,
) -> Measure:
    """Your own measure. A bare function works wherever a name does; wrap it to say what nbeval can't tell.

    Args:
        function: Either a function of the counts, as `lambda c: c.tp / c.total` or
            `lambda tp, fp, fn, tn: ...`, or one in the style of scikit-learn, `f(y_true, y_pred)`.
        name: What to call it. The default is the function's name.
        higher_is_better: By default it is found by trying the function on good and on bad predictions.
        kind: Whether a scikit-learn style function takes "labels" or "scores". By default it gets scores
            if its second parameter has a name like `y_score` or `y_proba`, or if it calls a function such as
            `roc_auc_score`. With scores and no `pos_label` parameter, the truth is 1 for positives, else 0.
        **keywords: Passed on to the function.

    >>> import nbeval
    >>> wasted = nbeval.measure(lambda c: c.fp / c.total, name="wasted", higher_is_better=False)
    >>> nbeval.evaluate([0, 0, 1, 1], [0, 1, 1, 1])[wasted].value
    0.25
    """
    function = partial(function, **keywords) if keywords else function
    own_name = getattr(getattr(function, "func", function), "__name__", "custom").replace(
        "<lambda>", "custom"
    )
    name = name or own_name
    guessed = higher_is_better is None
    if guessed:  # the name decides only where trying the function doesn't
        higher_is_better = not re.search(r"(^|[_ ])(loss|error|cost)($|[_ ])", name) or name.startswith("d2_")
    common: dict[str, Any] = {"name": name, "title": name, "higher_is_better": higher_is_better}
    parameters = inspect.signature(function).parameters
    needed = [key for key, p in parameters.items() if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
    if needed == ["y_true"]:
        needed = list(parameters)[:2]  # the second has a default while scikit-learn renames it
    by_cell = needed and {key.lower() for key in needed} <= set(Counts._fields)
    if by_cell or len(needed) == 1:
        found = _of_counts(partial(_with_cells, function, needed) if by_cell else function, common)
        return pointed(found, found.of, GOOD_COUNTS, BAD_COUNTS) if guessed else found
    if len(needed) != 2:
        raise TypeError(
            f"The measure {name} must take the counts, or (y_true, y_pred), but it takes "
            f"({', '.join(needed)})."
        )
    if kind not in (None, "labels", "scores"):
        raise ValueError(f"kind must be 'labels' or 'scores', not {kind!r}.")
    # Older scikit-learn calls the probabilities of its log loss y_pred.
    by_name = bool(re.search("score|prob|decision", needed[1])) or "log_loss" in own_name
    scored = kind == "scores" if kind else by_name or _calls_for_scores(function)
    return RowMeasure(**common, bounds=_ANY_VALUE, function=function, scored=scored, guessed=guessed)


def facing(found: Measure, rows: HasClasses) -> Measure:
    """The measure with its direction settled. A function of rows may name classes, so it waits for them."""
    if not isinstance(found, RowMeasure) or not found.guessed:
        return found
    return pointed(replace(found, guessed=False), found.value, *good_and_bad(rows, found.scored))


def _calls_for_scores(function: Callable[..., Any]) -> bool:
    """Whether it calls a function that would silently take labels for scores."""
    code = getattr(getattr(function, "func", function), "__code__", None)
    return any(_OF_SCORES.fullmatch(name) for name in getattr(code, "co_names", ()))


def _with_cells(function: Callable[..., Any], cells: list[str], counts: Counts) -> Any:
    return function(*(getattr(counts, cell.lower()) for cell in cells))


def _of_counts(function: Callable[[Counts], Any], common: dict[str, Any]) -> CountMeasure:
    """Plain arithmetic becomes a formula, and so follows a drag. Anything else is called number by number."""
    try:
        formula = function(symbols())
    except (TypeError, AttributeError):
        formula = None
    if isinstance(formula, Formula):
        return CountMeasure(**common, bounds=_ANY_VALUE, formula=formula)
    return CountMeasure(**common, bounds=_ANY_VALUE, function=partial(_one_at_a_time, function))


def _one_number(value: Any) -> float:
    try:
        return float(value)
    except TypeError:
        raise TypeError(f"A measure must return one number, not a {type(value).__name__}.") from None


def _one_at_a_time(function: Callable[[Counts], Any], counts: Counts) -> Any:
    def one(*cells: float) -> float:
        try:
            return _one_number(function(Counts(*cells)))
        except ZeroDivisionError:
            return math.nan

    return np.vectorize(one, otypes=[float])(*counts)


@dataclass(frozen=True, eq=False, kw_only=True)
class RowMeasure(Measure):
    """A function of `(y_true, y_pred)` or `(y_true, y_score)`."""

    function: Callable[..., Any]
    scored: bool
    guessed: bool = False
    """Whether `higher_is_better` still rests on the name alone. See `facing`."""

    @property
    def graded(self) -> bool:
        return self.scored

    def value(self, rows: Predictions) -> float:
        if self.scored and rows.scores is None:
            return math.nan
        return self._scorer(rows)(slice(None), rows.weights)

    def _scorer(self, rows: Predictions) -> Callable[[Array | slice, Array | None], float]:
        """The function on some of these rows, given the weights of all."""
        accepted = inspect.signature(self.function).parameters
        bound = getattr(self.function, "keywords", {})
        keywords: dict[str, Any] = {}
        if rows.weights is not None and "sample_weight" not in accepted:
            raise TypeError(f"The rows have weights, so the measure {self.name} must take sample_weight=.")
        if "average" in accepted and "average" not in bound and self.averages(rows):
            keywords["average"] = self.average or "macro"
        names = class_names(rows)
        truth = names[rows.truth]
        if rows.positive is not None and "pos_label" in accepted and "pos_label" not in bound:
            keywords["pos_label"] = names[rows.positive].item()
        output = rows.scores if self.scored else names[rows.decisions]
        assert output is not None
        if self.scored and rows.flipped:
            output = 1 - output if rows.probabilistic else -output
        if self.scored and "pos_label" not in accepted:
            # Such a function takes the classes in sorted order, so it gets codes that sort as the scores do.
            truth = (rows.truth == rows.positive).astype(int) if rows.binary else rows.truth

        def score(chosen: Array | slice, weights: Array | None) -> float:
            weighing = {} if weights is None else {"sample_weight": weights[chosen]}
            return _one_number(self.function(truth[chosen], output[chosen], **keywords, **weighing))

        return score

    def reason(self, rows: Predictions) -> str:
        return NEEDS_SCORES if self.scored and rows.scores is None else "the function returned nan"

    def draws(self, rows: Predictions, resampler: Resampler) -> Draws:
        size, grain = len(rows.classes), resampler.grain
        extended = _with_spare_rows(rows, grain)
        score, spare = self._scorer(extended), spare_rows(rows, resampler)
        # A function of rows can't take half a row, so it gets a whole one about half the time.
        copies = np.rint(spare / grain if rows.weighted else spare).astype(int)
        samples: Iterable[tuple[Array, Array | None]]
        if rows.tallied:
            assert rows.weights is not None
            samples = (
                (np.arange(len(rows)), np.r_[own, grain, grain]) for own in resampler.cells(rows.weights)
            )
        else:
            samples = ((drawn, extended.weights) for drawn in resampler.row_samples())

        def attempt(drawn: Array, weights: Array | None) -> float:
            try:
                return score(drawn, weights)
            except (ValueError, ZeroDivisionError):
                return math.nan

        values = []
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # a resample that lacks a class would warn a thousand times
            for (drawn, weights), added in zip(samples, copies, strict=True):
                wrong = np.arange(len(rows), len(rows) + size).repeat(added)
                if len(wrong):
                    values.append(
                        [
                            attempt(np.concatenate([drawn, more]), weights)
                            for more in (wrong[:0], wrong, wrong + size)
                        ]
                    )
                else:
                    values.append([attempt(drawn, weights)] * 3)
        return Draws(*np.array(values).T)


def class_names(rows: Predictions) -> Array:
    """The classes as an array that scikit-learn accepts."""
    mixed = len(set(map(type, rows.classes))) > 1
    return np.array([str(label) for label in rows.classes] if mixed else rows.classes)


def _with_spare_rows(rows: Predictions, grain: Array) -> Predictions:
    """The rows, then a row of each class that is predicted as badly as any, then one predicted as well."""
    classes = np.arange(len(rows.classes), dtype=rows.truth.dtype)
    scores = rows.scores
    if scores is not None:
        support = (
            np.column_stack([-scores, scores])[:, :: 1 if rows.scored else -1] if rows.binary else scores
        )
        scores = np.concatenate([scores, scores[support.argmin(axis=0)], scores[support.argmax(axis=0)]])
    return replace(
        rows,
        truth=np.r_[rows.truth, classes, classes],
        labels=np.r_[rows.decisions, np.roll(classes, 1), classes],
        scores=scores,
        threshold=None,
        weights=None if rows.weights is None else np.r_[rows.weights, grain, grain],
        _sorted={},
    )
