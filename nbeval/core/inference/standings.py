"""Several models in order of merit, with every pair of them tested."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from nbeval.core.estimate import Estimate
from nbeval.core.inference.paired import PairTest
from nbeval.core.inference.significance import Significance, holm
from nbeval.core.measures import Measure

_MOST_FOR_ALL_PAIRS = 4


@dataclass(frozen=True, eq=False)
class Standings:
    title: str
    """The measure's."""
    higher_is_better: bool
    level: float
    estimates: Mapping[str, Estimate]
    """In the order that the models were given."""
    tests: Mapping[tuple[str, str], Significance]
    """For each pair in that order, with p-values that allow for the number of pairs."""

    @classmethod
    def of(
        cls, measure: Measure, level: float, estimates: Mapping[str, Estimate], test: PairTest
    ) -> "Standings":
        tests = {pair: test(*pair) for pair in combinations(estimates, 2)}
        adjusted = holm(np.array([each.p_value for each in tests.values()])).tolist()
        tests = {pair: replace(tests[pair], p_value=p) for pair, p in zip(tests, adjusted, strict=True)}
        return cls(measure.title, measure.higher_is_better, level, estimates, tests)

    @property
    def order(self) -> list[str]:
        """The best score first."""
        return sorted(
            self.estimates, key=lambda name: self.estimates[name].value, reverse=self.higher_is_better
        )

    def between(self, a: str, b: str) -> Significance:
        """The test of `a` minus `b`."""
        if (a, b) in self.tests:
            return self.tests[a, b]
        test = self.tests[b, a]
        old = test.difference
        assert old is not None
        turned = Estimate(
            old.name, 0 - old.value, (-old.high, -old.low), old.method, old.level, old.reason, old.note
        )
        signed = test.test.startswith(("paired DeLong", "corrected t", "5x2cv t"))
        return replace(test, difference=turned, statistic=-test.statistic if signed else test.statistic)

    def difference(self, a: str, b: str) -> Estimate:
        difference = self.between(a, b).difference
        assert difference is not None
        return difference

    def apart(self, a: str, b: str) -> bool:
        return self.between(a, b).p_value < 1 - self.level

    @property
    def rivals(self) -> list[str]:
        """The models that can't be told from the leader."""
        leader, *others = self.order
        return [name for name in others if not self.apart(leader, name)]

    @property
    def winner(self) -> str | None:
        return None if self.rivals else self.order[0]

    @property
    def deciding_pair(self) -> tuple[str, str]:
        """Two models as they were given; of more, the leader and the one that is hardest to tell from it."""
        if len(self.tests) == 1:
            return next(iter(self.tests))
        leader, *others = self.order
        return leader, max(others, key=lambda name: np.nan_to_num(self.between(leader, name).p_value, nan=2))

    @property
    def main_pairs(self) -> list[tuple[str, str]]:
        """The pairs worth showing: all of a few models, else the leader with each of the rest."""
        if len(self.tests) == 1:
            return list(self.tests)
        pairs = list(combinations(self.order, 2))
        return pairs if len(self.estimates) <= _MOST_FOR_ALL_PAIRS else pairs[: len(self.estimates) - 1]
