"""The labs of the course, in order."""

import textwrap
from collections.abc import Callable
from difflib import get_close_matches
from importlib import import_module
from typing import TYPE_CHECKING

import numpy as np

from nbeval.labs.charts import bare
from nbeval.labs.lab import Lab
from nbeval.labs.sketches import sketches
from nbeval.results.base import Result
from nbeval.views.card import Card, Tab
from nbeval.views.chart import Chart, Text
from nbeval.views.text import Span

if TYPE_CHECKING:
    import pandas as pd

LABS = {
    "spirals": (1, "Can classes be found without their labels?"),
    "holdout": (2, "How many rows should be kept for testing?"),
    "matrix": (3, "Which cells does each measure look at?"),
    "imbalance": (4, "What is 99% accuracy worth when 1% are ill?"),
    "roc": (5, "Where does the ROC curve come from?"),
    "resampling": (7, "How can every row both train and test?"),
    "iid": (8, "When does a test score stop predicting the future?"),
    "tradeoff": (9, "Why not drive the training error to zero?"),
    "bias_variance": (10, "What is a model's error made of?"),
    "optimization_bias": (11, "Is the best of many models as good as it looks?"),
    "golden_rule": (12, "What harm can a look at the test set do?"),
    "intervals": (13, "What does a 95% interval promise?"),
    "significance": (13, "Is A better than B, or luckier?"),
    "voting": (14, "When is a crowd of models wiser than one?"),
    "boosting": (14, "Can straight lines add up to a curve?"),
    "no_free_lunch": (15, "Is there a best learner?"),
}
"""The lesson and the question of each lab. Its function is in the module of its name, in `experiments`."""


def find(name: str) -> Callable[..., Lab]:
    """The function that opens the lab of this name.

    >>> find("roc").__name__
    'roc'
    """
    if name not in LABS:
        hint = "".join(f" Did you mean {close!r}?" for close in get_close_matches(name.lower(), LABS, n=1))
        raise ValueError(f"There is no lab named {name!r}.{hint} The labs are: {', '.join(LABS)}.")
    return getattr(import_module(f"nbeval.labs.experiments.{name}"), name)


class Gallery(Result):
    """The list of labs."""

    def _card(self) -> Card:
        emblems, tiles = sketches(), []
        for name, (lesson, question) in LABS.items():
            lines = textwrap.wrap(question, 27)
            words = Text(0, -0.2 - 0.19 * np.arange(len(lines)), lines, color="muted", anchor="start")
            marks = [*emblems.get(name, []), words]
            about = f"Lesson {lesson}. {question}"
            tiles.append(
                Chart(
                    bare(0, 2),
                    bare(-0.62, 1),
                    marks,
                    name=name,
                    title=name,
                    note=f"{lesson:02}",
                    description=about,
                    height=135,
                    min_width=150,
                )
            )
        rows = [tiles[start : start + 4] for start in range(0, len(tiles), 4)]
        return Card(
            "Labs", "by lesson", ["Open one by its name, as in ", Span("%lab roc"), "."], [Tab("labs", rows)]
        )

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(LABS.values(), pd.Index(LABS, name="lab"), ["lesson", "question"])

    def __repr__(self) -> str:
        lines = (f"  {lesson:02}  {name:<18} {question}" for name, (lesson, question) in LABS.items())
        return "\n".join(["Labs, by lesson. Open one with %lab NAME or nbeval.labs.NAME().", *lines])


def gallery() -> Gallery:
    """Every lab, with its lesson and its question.

    >>> gallery().to_frame().loc["roc", "question"]
    'Where does the ROC curve come from?'
    """
    return Gallery()
