"""Comparing models across data sets."""

from typing import TYPE_CHECKING, Any

import numpy as np

from nbeval.core.inference.rank_tests import (
    friedman,
    nemenyi,
    ranks_within,
    read_table,
    signed_ranks,
    wilcoxon,
)
from nbeval.core.intervals import check_level
from nbeval.core.limits import MAX_MODELS
from nbeval.core.wording import fixed, listing
from nbeval.results.base import Result
from nbeval.views.card import Card
from nbeval.views.comparison.ranking import Ranks, ranking_card, verdict
from nbeval.views.text import plain

if TYPE_CHECKING:
    import pandas as pd


def rank(table: Any, higher_is_better: bool = True, *, alpha: float = 0.05) -> "Ranking":
    """Rank models across data sets: Friedman's test and Nemenyi's critical difference, or Wilcoxon's for two.

    Args:
        table: A row for each data set and a column for each model, as a frame, an array or
            `{model: scores}`. A first column of text names the data sets. Folds of one data set are no
            substitute, since they aren't independent: use `compare` for those.
        higher_is_better: False for errors and losses.
        alpha: The chance of a false alarm to allow.

    >>> ranking = rank({"a": [0.9, 0.8, 0.7, 0.9], "b": [0.8, 0.7, 0.6, 0.7], "c": [0.7, 0.6, 0.5, 0.8]})
    >>> ranking.ranks.to_dict(), round(ranking.p_value, 3), round(ranking.critical_difference, 2)
    ({'a': 1.0, 'b': 2.25, 'c': 2.75}, 0.039, 1.66)
    """
    sets, models, scores = read_table(table)
    if len(models) > MAX_MODELS:
        raise ValueError(
            f"table has {len(models):,} columns, and the limit is {MAX_MODELS} models. Is it turned round?"
        )
    within = ranks_within(scores, higher_is_better)
    _, critical, p_values = nemenyi(within, check_level(alpha, "alpha"))
    test, ahead = friedman(within), None
    if len(models) == 2:
        first, second = scores.T if higher_is_better else -scores.T
        test, ahead = wilcoxon(first, second), int(signed_ranks(first, second).sum() < 0)
        p_values = np.where(np.eye(2), 1, test.p_value)
    return Ranking(Ranks(sets, models, scores, within, test, critical, p_values, alpha, ahead))


class Ranking(Result):
    """Models in order of their mean rank across data sets. `nbeval.rank` makes one."""

    def __init__(self, ranks: Ranks) -> None:
        super().__init__()
        self._ranks = ranks

    @property
    def ranks(self) -> "pd.Series":
        """Each model's mean rank, where 1 is best, in the order of the table's columns."""
        import pandas as pd

        return pd.Series(self._ranks.means, pd.Index(self._ranks.models, name="model"), name="rank")

    @property
    def p_value(self) -> float:
        """Of the test that no model is better than another."""
        return self._ranks.test.p_value

    @property
    def test(self) -> str:
        return self._ranks.test.test

    @property
    def critical_difference(self) -> float:
        """How far apart two mean ranks must be. Of two models, Wilcoxon's test decides in its place."""
        return self._ranks.critical_difference

    @property
    def verdict(self) -> str:
        return plain(verdict(self._ranks))

    @property
    def winner(self) -> str | None:
        """The model that is better than every other, or None if these data sets cannot tell."""
        leader, *others = self._ranks.order
        return self._ranks.models[leader] if self._ranks.apart[leader, others].all() else None

    def pairs(self) -> "pd.DataFrame":
        """A row for each pair of models: the mean rank of `a` minus that of `b`, and the adjusted p-value."""
        import pandas as pd

        ranks, names = self._ranks, np.array(self._ranks.models, dtype=object)
        a, b = np.triu_indices(len(names), 1)
        gaps = ranks.means[a] - ranks.means[b]
        return pd.DataFrame(
            {"a": names[a], "b": names[b], "difference": gaps, "p_value": ranks.pair_p_values[a, b]}
        )

    def to_frame(self) -> "pd.DataFrame":
        """A row for each model, the best first: its mean rank, its first places, and p against the leader."""
        ranks = self._ranks
        firsts = (ranks.within == ranks.within.min(axis=1, keepdims=True)).sum(axis=0)
        table = self.ranks.to_frame().assign(firsts=firsts, p_value=ranks.pair_p_values[ranks.order[0]])
        return table.iloc[ranks.order]

    def _card(self) -> Card:
        return ranking_card(self._ranks)

    def __repr__(self) -> str:
        ranks = self._ranks
        places = listing([f"{ranks.models[i]} {fixed(ranks.means[i], 2)}" for i in ranks.order], quote=False)
        title = f"Ranking: {len(ranks.models)} models on {len(ranks.sets):,} data sets"
        return f"{title}\n  {self.verdict}\n  Mean ranks: {places}"
