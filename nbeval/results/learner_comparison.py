"""The result of comparing learners under cross-validation."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from nbeval.core.estimate import Estimate
from nbeval.core.inference.split_tests import Chances
from nbeval.core.inference.standings import Standings
from nbeval.core.types import Array
from nbeval.core.wording import plural
from nbeval.results.comparison import Comparison
from nbeval.stats import bayesian_t
from nbeval.studies.comparing import Contest
from nbeval.studies.robustness import NOISE
from nbeval.views.card import Tab
from nbeval.views.comparison.costs import costs_tab, robustness_tab

if TYPE_CHECKING:
    import pandas as pd


class LearnerComparison(Comparison):
    """A comparison on shared splits. Its curves and rows are the out-of-fold ones of the first repeat."""

    def __init__(
        self,
        standings: Standings,
        contest: Contest,
        under_noise: Mapping[str, Sequence[Estimate]],
        data: Any,
        notes: Sequence[str],
    ) -> None:
        super().__init__(standings, contest.pooled, data, notes)
        self._splits, self._scores, self._costs = contest.splits, contest.scores, contest.costs()
        self._under_noise = under_noise

    def chances(self, a: str | None = None, b: str | None = None, *, rope: float = 0.01) -> Chances:
        """The Bayesian correlated t test: the chance that `a` or `b` is better by more than `rope`."""
        if not self._scores:
            raise ValueError(f"The Bayesian test needs scores on several splits, not {self._splits.title}.")
        sign = 1 if self._standings.higher_is_better else -1
        first, second = (
            sign * self._scores[name] for name in self._two(a or self.pair[0], b or self.pair[1])
        )
        return bayesian_t(first, second, rope=rope, test_train_ratio=self._splits.ratio)

    def robustness(self) -> "pd.DataFrame":
        """Each model's score at each level of noise, in standard deviations of the inputs."""
        import pandas as pd

        if not self._under_noise:
            raise ValueError("Robustness needs new fits, so ask for it: compare(cv, robustness=True).")
        table = {name: [each.value for each in scores] for name, scores in self._under_noise.items()}
        return pd.DataFrame(table, pd.Index(NOISE, name="noise"))

    def to_frame(self) -> "pd.DataFrame":
        """A row for each model, with its seconds to fit, seconds to predict a row, and bytes when pickled."""
        import pandas as pd

        return super().to_frame().join(pd.DataFrame(self._costs.values(), list(self._costs)))

    def _basis(self) -> str:
        return f"{self._splits.title} of {plural(self._splits[0].size, 'row')}"

    def _approximate(self) -> bool:
        return len(self._splits) > 1

    def _split_scores(self) -> Mapping[str, Array]:
        return self._scores

    def _more_tabs(self) -> list[Tab]:
        tabs = [costs_tab(self._standings, self._costs)] if self._costs else []
        return [*tabs, robustness_tab(self._standings, self._under_noise)] if self._under_noise else tabs
