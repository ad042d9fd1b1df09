"""How several models differ on one test set, and what they would score together."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from nbeval.core import voting
from nbeval.core.estimate import Estimate
from nbeval.core.inference.pairing import check_paired
from nbeval.core.measures import Measure, MeasureLike, facing, find_measure
from nbeval.core.predictions import Predictions
from nbeval.core.types import Array
from nbeval.core.wording import percent, plural
from nbeval.results.base import Result
from nbeval.results.report import Report
from nbeval.studies.checks import run_notes
from nbeval.studies.members import check_member_count, member_predictions
from nbeval.studies.models import model_predictions
from nbeval.views.card import Card
from nbeval.views.comparison.diversity import diversity_card, diversity_sentence
from nbeval.views.text import plain

if TYPE_CHECKING:
    import pandas as pd


def diversity(
    models: Any, X: Any = None, y: Any = None, *, metric: MeasureLike = "accuracy", **keywords: Any
) -> "Diversity":
    """See whether models make different mistakes, and what voting would gain.

    Args:
        models: Reports on the same rows, by name or in a list; a `CrossValidation` of several models; or,
            with `X` and `y`, a fitted ensemble or fitted models by name.
        X: Test rows, for fitted models.
        y: Their true classes.
        metric: What to score the models and the votes by.
        **keywords: For fitted models, those of `evaluate_model`, such as `positive` and `weights`.

    >>> import nbeval
    >>> y = [1, 1, 1, 0, 0, 0]
    >>> guesses = {"a": [0, 1, 1, 0, 0, 0], "b": [1, 0, 1, 0, 0, 0], "c": [1, 1, 1, 1, 0, 0]}
    >>> found = diversity({name: nbeval.evaluate(y, each) for name, each in guesses.items()})
    >>> found.majority["accuracy"].value, round(float(found.disagreement.loc["a", "b"]), 3)
    (1.0, 0.333)
    """
    measure = find_measure(metric)
    if (X is None) != (y is None):
        raise TypeError("X and y go together: pass both with fitted models, and neither with reports.")
    if X is not None:
        data = keywords.setdefault("data", X)
        if not isinstance(models, Mapping | list | tuple):
            return Diversity(member_predictions(models, X, y, **keywords), measure, data)
        members = {name: model_predictions(each, X, y, **keywords) for name, each in _named(models).items()}
        return Diversity(members, measure, data)
    if keywords:
        raise TypeError(f"{next(iter(keywords))}= is for fitted models. Reports already have theirs.")
    notes = None
    if hasattr(models, "pooled"):
        notes = None if measure.graded else run_notes(models._runs)  # pooling can distort only scores
        models = {name: models.model(name).pooled() for name in models.models}
    reports = _named(models) if isinstance(models, Mapping | list | tuple) else {"": models}
    for report in reports.values():
        if not isinstance(report, Report):
            raise TypeError(
                f"models must be Reports or a CrossValidation, not {type(report).__name__}. For fitted "
                "models or an ensemble, pass the test rows too: diversity(models, X_test, y_test)."
            )
    check_member_count(len(reports))
    last = list(reports.values())[-1]
    members = {name: each._rows for name, each in reports.items()}
    return Diversity(members, measure, last._data, last._notes if notes is None else notes)


def _named(models: Mapping[Any, Any] | Sequence[Any]) -> dict[str, Any]:
    check_member_count(len(models))
    if not isinstance(models, Mapping):
        return {f"#{index}": each for index, each in enumerate(models)}
    named = {str(name): each for name, each in models.items()}
    if len(named) < len(models):
        raise ValueError("models has two names that read the same. Give each model its own.")
    return named


class Diversity(Result):
    """Several models on one test set. `nbeval.diversity` makes one.

    Attributes:
        majority: The Report of a majority vote. A tie goes to the first class, as in scikit-learn.
        soft: The Report of the mean probabilities, or None unless every model gives probabilities.
    """

    def __init__(
        self, members: dict[str, Predictions], measure: Measure, data: Any = None, notes: Sequence[str] = ()
    ) -> None:
        check_paired(members)
        self._members = dict(zip(members, voting.in_one_order(list(members.values())), strict=True))
        rows = next(iter(self._members.values()))
        self._measure, self._notes = facing(measure, rows), list(notes)
        decisions = np.stack([each.decisions for each in self._members.values()])
        votes = voting.count_votes(decisions, len(rows.classes))
        self._overlap = voting.overlap(rows.truth, decisions, rows.weights)
        wrong = np.bincount(len(members) - votes[np.arange(len(rows)), rows.truth], rows.weights)
        self._wrong = np.pad(wrong / wrong.sum(), (0, len(members) + 1 - len(wrong)))
        soft = voting.soft_vote(list(self._members.values()))
        self.majority = Report(voting.majority_vote(rows, votes), data, notes)
        self.soft = None if soft is None else Report(soft, data, notes)
        tied = np.average((votes == votes.max(axis=1)[:, None]).sum(axis=1) > 1, weights=rows.weights)
        if tied >= 0.01:
            self._notes.append(f"The majority vote is tied on {percent(tied)} of rows; the first class wins.")
        super().__init__()

    @property
    def disagreement(self) -> "pd.DataFrame":
        """Models x models: the share of rows that the two decide differently."""
        return self._square(self._overlap.disagreement)

    @property
    def shared_errors(self) -> "pd.DataFrame":
        """Models x models: the share of rows that both get wrong."""
        return self._square(self._overlap.shared_errors)

    @cached_property
    def scores(self) -> dict[str, Estimate]:
        """Each model's own score."""
        return {name: self._measure.estimate(rows) for name, rows in self._members.items()}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each pair: its disagreement, its shared errors, and the correlation of its errors."""
        import pandas as pd

        names, pairs = np.array(list(self._members), dtype=object), np.triu_indices(len(self._members), 1)
        columns = {**self._overlap._asdict(), "error_correlation": self._overlap.correlation}
        index = pd.MultiIndex.from_arrays([names[side] for side in pairs], names=["first", "second"])
        return pd.DataFrame({name: values[pairs] for name, values in columns.items()}, index=index)

    def _square(self, values: Array) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(values, index=list(self._members), columns=list(self._members), copy=True)

    def _votes(self) -> dict[str, Estimate]:
        """The votes that the measure can score: a majority has no probabilities to rank by."""
        reports = {"majority vote": self.majority, "soft vote": self.soft}
        scored = {name: each.metric(self._measure) for name, each in reports.items() if each is not None}
        return {name: estimate for name, estimate in scored.items() if estimate.reason is None}

    def _best(self) -> str:
        values = np.array([estimate.value for estimate in self.scores.values()])
        merit = np.nan_to_num(values if self._measure.higher_is_better else -values, nan=-np.inf)
        return list(self.scores)[int(merit.argmax())]

    def _card(self) -> Card:
        size, title = self.majority._rows.size, self._measure.title
        found = self._overlap, self._wrong, self.scores, self._votes(), self._best()
        return diversity_card(*found, title, size, self._notes)

    def __repr__(self) -> str:
        head = f"Diversity of {len(self._members):,} models on {plural(self.majority._rows.size, 'row')}"
        sentence = plain(
            diversity_sentence(self._overlap, self.scores, self._votes(), self._best(), self._measure.title)
        )
        return "\n".join([head, sentence, *self._notes])
