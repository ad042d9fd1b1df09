"""The golden rule as a tool: a test set that keeps a record of what has been tried on it."""

from functools import partial
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np

from nbeval.core.inputs.classes import find_class
from nbeval.core.measures import MEASURES
from nbeval.core.types import Array, Label
from nbeval.core.wording import listing, plural
from nbeval.results.base import Result
from nbeval.results.report import Report
from nbeval.studies.dealing import hold_out
from nbeval.studies.looks import Look, Record, fingerprint
from nbeval.studies.models import model_predictions
from nbeval.studies.sample import Sample, read_sample, take_rows
from nbeval.views.card import Card
from nbeval.views.selection.holdout import holdout_card, holdout_sentence
from nbeval.views.text import plain

if TYPE_CHECKING:
    import pandas as pd


def holdout(
    X: Any,
    y: Any,
    *,
    test_size: float = 1 / 3,
    groups: Any = None,
    weights: Any = None,
    positive: Label | None = None,
    seed: int = 0,
    missing: str = "raise",
) -> tuple[tuple[Any, Any], "SealedTest"]:
    """Split off a stratified test set. Gives `(X_train, y_train), test`, with the rows in their own order.

    Args:
        X: The inputs. The training rows come back in the same kind of container.
        y: The true class of each row.
        test_size: The share of rows to seal, or their number.
        groups: Which rows belong together. A group is never split, so the size is as near as groups allow.
        weights: How much each test row counts in its reports.
        positive: The class of interest in its reports.
        seed: Decides the split.
        missing: "drop" leaves out rows with a missing label, weight or group, which are otherwise refused.

    >>> from sklearn.datasets import load_iris
    >>> from sklearn.naive_bayes import GaussianNB
    >>> (X_train, y_train), test = holdout(*load_iris(return_X_y=True))
    >>> report = test.evaluate(GaussianNB().fit(X_train, y_train))
    >>> len(y_train), len(test), test.looks
    (100, 50, 1)
    """
    sample = read_sample(X, y, groups=groups, weights=weights, positive=positive, missing=missing)
    share = test_size / len(sample) if isinstance(test_size, Integral) else test_size
    if not isinstance(share, Real) or not 0 < share < 1:
        raise ValueError(
            f"test_size must be a share between 0 and 1, or a number of rows below {len(sample):,}, not "
            f"{test_size!r}."
        )
    if not isinstance(seed, Integral) or seed < 0:
        raise ValueError(f"seed must be a whole number of at least 0, not {seed!r}.")
    if sample.groups is not None and not sample.groups.any():
        raise ValueError("groups has one value only, so no group could be held out.")
    held = hold_out(sample.truth, sample.groups, float(share), np.random.default_rng(seed))
    test, train = SealedTest(sample, held), np.flatnonzero(~held)
    y_train = take_rows(y, sample.positions(train)) if hasattr(y, "__getitem__") else sample.y(train)
    return (take_rows(sample.X, train), y_train), test


class SealedTest(Result):
    """Test rows that remember every look. `nbeval.holdout` makes one. It never blocks anything.

    The record lasts as long as this object: splitting again starts a new one, even on the same rows.

    Attributes:
        train_positions: Where the training rows were in the input, to cut `groups` or other columns alike.
    """

    def __init__(self, sample: Sample, held: Array) -> None:
        super().__init__()
        rows = np.flatnonzero(held)
        self.train_positions = sample.positions(np.flatnonzero(~held))
        self._X, self._y, self._classes = take_rows(sample.X, rows), sample.y(rows), sample.classes
        details = {"weights": sample.weights, "groups": sample.groups}
        self._details = {name: column[rows] for name, column in details.items() if column is not None}
        self._positive = None if sample.positive is None else sample.classes[sample.positive]
        self._sides = np.array(
            [np.bincount(sample.truth[side], minlength=len(sample.classes)) for side in (~held, held)]
        )
        self._dropped, self._record = sample.dropped, Record(len(rows))

    def __len__(self) -> int:
        return len(self._y)

    @property
    def looks(self) -> int:
        """How many different models, and thresholds for them, have been tried on these rows."""
        return len(self._record.looks)

    def evaluate(
        self,
        model: Any,
        *,
        name: str | None = None,
        positive: Label | None = None,
        threshold: float | None = None,
    ) -> Report:
        """Evaluate a fitted model, and record the look. The same model again is the same look.

        From the second look on, the report says how many there have been. Tuning a threshold on the report,
        also by dragging, is one more look, and so is each further `threshold` passed here.

        Args:
            model: A fitted classifier.
            name: What to call it in the record.
            positive: The class of interest, if not the one that `holdout` settled on.
            threshold: A threshold that was chosen on other rows.
        """
        # The model is first read in one way, so that its fingerprint doesn't depend on `positive`.
        side = self._positive if len(self._classes) == 2 else None
        rows = model_predictions(
            model, self._X, self._y, classes=self._classes, positive=side, **self._details
        )
        key, positive = fingerprint(model, rows), self._positive if positive is None else positive
        if positive is not None and positive != side:
            if rows.binary:
                keywords = {"classes": self._classes, "positive": positive, **self._details}
                rows = model_predictions(model, self._X, self._y, **keywords)
            else:
                rows = rows.one_vs_rest(find_class(rows.classes, positive, "positive"))
        own = rows.threshold
        rows = rows if threshold is None else rows.at(threshold)
        name = " ".join(str(name or _name_of(model)).split())
        cut = None if rows.threshold == own else rows.threshold
        label = name if cut is None else f"{name} at {cut:g}"
        self._record.add(key, cut, lambda: Look(label, MEASURES["accuracy"].estimate(rows)))
        self._refresh()
        report = Report(rows, self._X, self._record.notes())
        report._on_tuning = partial(self._tuned, key, name)
        return report

    def to_frame(self) -> "pd.DataFrame":
        """The record: a row for each look, in order, with its accuracy and that one's interval."""
        import pandas as pd

        nothing = (np.nan,) * 3
        looks = self._record.looks.values()
        rows = [(name, *(nothing if each is None else (each.value, *each.interval))) for name, each in looks]
        index = pd.RangeIndex(1, len(rows) + 1, name="look")
        return pd.DataFrame(rows, index, ["model", "accuracy", "low", "high"])

    def _tuned(self, key: str, name: str, given: float | None) -> list[str]:
        before = self.looks
        self._record.tune(key, name, given)
        if self.looks > before:
            self._refresh()
        return self._record.notes()

    def _notes(self) -> list[str]:
        notes = [f"Left out for a missing value: {plural(self._dropped, 'row')}."] * bool(self._dropped)
        for side, sizes in zip(("training", "test"), self._sides, strict=True):
            if absent := [self._classes[index] for index in np.flatnonzero(sizes == 0)]:
                notes.append(f"The {side} rows have none of {listing(absent)}, for want of rows or groups.")
        return notes + self._record.notes()

    def _card(self) -> Card:
        return holdout_card(
            self._record, self._classes, self._sides, "groups" in self._details, self._notes()
        )

    def __repr__(self) -> str:
        head = f"Test set of {plural(len(self), 'row')}. {plain(holdout_sentence(self._record))}"
        return "\n".join([head, *self._notes()])


def _name_of(model: Any) -> str:
    last = model.steps[-1][1] if hasattr(model, "steps") else model
    return repr(last) if hasattr(last, "get_params") else type(last).__name__
