"""The data set of a study, checked once, so that each fit only has to pick its rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nbeval.core.inference.split_tests import has_few_cases
from nbeval.core.inputs.classes import read_declared
from nbeval.core.inputs.columns import Coded, as_coded, check_same_rows, count_rows, read_column
from nbeval.core.inputs.reading import (
    arrange_scores,
    read_row_details,
    read_truth,
    settle_classes,
    usable_rows,
)
from nbeval.core.predictions import Predictions
from nbeval.core.thresholds import threshold_behind
from nbeval.core.types import Array, Label
from nbeval.core.wording import listing, plural
from nbeval.studies.models import Output


@dataclass(frozen=True, eq=False)
class Sample:
    """Inputs and encoded truth. Splits count rows as they are here, after any were dropped."""

    X: Any
    classes: tuple[Label, ...]
    truth: Array
    positive: int | None
    """With more than two classes, the one to evaluate against the rest."""
    weights: Array | None = None
    """For scoring only. A row of weight 0 is still trained on."""
    groups: Array | None = None
    rows: Array | None = None
    """Each row's position in the user's input, or None if nothing was left out."""
    dropped: int = 0

    def __len__(self) -> int:
        return len(self.truth)

    @cached_property
    def class_sizes(self) -> Array:
        return np.bincount(self.truth, minlength=len(self.classes))

    @cached_property
    def few_cases(self) -> bool:
        return has_few_cases(self.truth, self.groups)

    def y(self, rows: Array) -> Array:
        """The labels as the user wrote them, which a model's own settings may refer to."""
        return np.array(self.classes).take(self.truth.take(rows))

    def positions(self, rows: Array) -> Array:
        return rows if self.rows is None else self.rows[rows]

    def scorable(self, rows: Array) -> Array:
        return rows if self.weights is None else rows[self.weights[rows] > 0]

    def predictions(self, rows: Array, output: Output) -> Predictions:
        """What a model said about some scorable rows, with the classes of the whole data set."""
        labels, scores, positive = self._encode(output.decisions, len(rows)), output.scores, self.positive
        binary, threshold = len(self.classes) == 2, None
        if scores is not None:
            scores = scores if scores.dtype in (np.float32, np.float64) else scores.astype(float)
            if np.isnan(scores.max()):
                raise ValueError("The model gave nan as a score.")
            scores = arrange_scores(scores, output.classes or sorted(self.classes), [*self.classes], positive)
            threshold = threshold_behind(scores, labels == positive) if binary else None
        found = Predictions(
            self.classes,
            self.truth.take(rows),
            labels,
            scores,
            scored=positive if binary and scores is not None else None,
            positive=positive if binary else None,
            threshold=threshold,
            weights=None if self.weights is None else self.weights[rows],
            groups=None if self.groups is None else self.groups[rows],
            rows=self.positions(rows),
        )
        return found if binary or positive is None else found.one_vs_rest(positive)

    def _encode(self, decisions: Any, size: int) -> Array:
        coded = as_coded(read_column(decisions, "The model's prediction"))
        place = {label: index for index, label in enumerate(self.classes)}
        strays = [value for value in coded.values if value not in place]
        if strays or not coded.complete or coded.codes.shape != (size,):
            raise ValueError(
                f"models must be classifiers that predict one of {listing(self.classes)} for each row, but "
                f"predict gave {listing(strays, 3) or 'missing values, or the wrong number of them'}."
            )
        return coded.recode([place[value] for value in coded.values]).astype(self.truth.dtype, copy=False)


def read_sample(
    X: Any,
    y: Any,
    *,
    groups: Any = None,
    weights: Any = None,
    positive: Label | None = None,
    classes: Any = None,
    missing: str = "raise",
) -> Sample:
    """Check and encode a data set. The keywords are those of `nbeval.evaluate`."""
    if X is None or isinstance(X, str | Mapping) or not (hasattr(X, "shape") or hasattr(X, "__len__")):
        raise TypeError(f"X must be an array, a frame or a list of rows, not {type(X).__name__}.")
    check_same_rows(X=X, y=y, weights=weights, groups=groups)
    declared = None if classes is None else read_declared(classes)
    inputs = {"y_true": read_truth(y, declared), **read_row_details(weights, groups)}
    if count_rows(X) != len(inputs["y_true"]):
        raise ValueError(
            f"The lengths differ: X has {plural(count_rows(X), 'row')} and y has {len(inputs['y_true']):,}."
        )
    given = inputs.get("weights")
    if isinstance(given, np.ndarray):
        inputs["weights"] = given + 1  # so that rows of weight 0 are kept, to train on
    inputs, rows, dropped = usable_rows(inputs, missing)
    truth = as_coded(inputs["y_true"])
    if len(truth.values) < 2:
        raise ValueError(f"y has only the class {truth.values[0]!r}. A classifier needs two to learn from.")
    positive = positive.item() if isinstance(positive, np.generic) else positive
    found, codes, chosen = settle_classes(truth, [], declared, positive)
    X = X.tocsr() if hasattr(X, "tocsr") else X
    kept = slice(None) if rows is None else rows
    return Sample(
        X if rows is None else take_rows(X, rows),
        tuple(found),
        codes.copy(),
        chosen,
        np.array(given[kept], dtype=np.float64) if isinstance(given, np.ndarray) else None,
        None if groups is None else _ranked(as_coded(inputs["groups"])),
        rows,
        dropped,
    )


def _ranked(groups: Coded) -> Array:
    """Codes in the order of the values, so that a splitter deals them just as it would the values."""
    values = groups.values if len(set(map(type, groups.values))) == 1 else list(map(str, groups.values))
    return groups.recode(np.argsort(np.argsort(values, kind="stable")).tolist())


def take_rows(table: Any, rows: Array) -> Any:
    """Rows by position, in the same kind of container."""
    if isinstance(table, list | tuple):
        return [table[row] for row in rows.tolist()]
    if isinstance(table, np.ndarray) and table.flags.c_contiguous:
        return table.take(rows, axis=0)
    return table.take(rows) if type(table).__module__.startswith(("pandas", "pyarrow")) else table[rows]
