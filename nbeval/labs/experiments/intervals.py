"""Lesson 13: what a confidence interval promises, and which formula keeps the promise."""

import numpy as np

from nbeval.core.intervals import wilson, z_score
from nbeval.core.types import Array
from nbeval.core.voting import independent_errors
from nbeval.core.wording import percent
from nbeval.labs import Choice, Lab, Picture, Scene, Slider, experiment
from nbeval.labs.charts import Series, bare, curves, doubling, say, shares
from nbeval.views.chart import Chart, Dot, Mark, Rule

SIZES = (10, 20, 50, 100, 300, 1000)
TRUTHS = (0.7, 0.8, 0.9, 0.95, 0.99)
METHODS = {"Wilson": "c0", "Wald": "c1"}
SETS = 100


def _limits(share: Array, rows: int, method: str, z: float) -> tuple[Array, Array]:
    reach = z * np.sqrt(share * (1 - share) / rows)
    return wilson(share, rows, z) if method == "Wilson" else (share - reach, share + reach)


@experiment
def intervals(*, level: float = 0.95, seed: int = 0) -> Lab:
    """Test one model on 100 test sets, and count the intervals that hold its true accuracy.

    >>> coverage = intervals().to_frame().xs((0.9, 20), level=("truth", "rows"))["coverage"]
    >>> coverage.round(2).to_dict()
    {'Wilson': 0.96, 'Wald': 0.88}
    """
    z, rng, sets = z_score(level), np.random.default_rng(seed), np.arange(SETS)
    scores = {(truth, rows): rng.binomial(rows, truth, SETS) / rows for truth in TRUTHS for rows in SIZES}
    chances = {(truth, rows): independent_errors(np.full(rows, truth)) for truth, rows in scores}

    def coverage(method: str, truth: float, rows: int) -> float:
        """Exact: the chance of all the scores whose interval holds the truth."""
        low, high = _limits(np.arange(rows + 1) / rows, rows, method, z)
        return float(chances[truth, rows] @ ((low <= truth) & (truth <= high)))

    def draw(method: str, truth: float, rows: int) -> Picture:
        found = scores[truth, rows]
        low, high = _limits(found, rows, method, z)
        floor = np.floor(10 * _limits(scores[truth, 20].min(), 20, "Wilson", z)[0]) / 10
        floor = max(0, min(floor + 0.1, found.min()))
        holds, marks = (low <= truth) & (truth <= high), list[Mark]()
        for among, color, width in (holds, "track", 2), (~holds, METHODS[method], 3):
            marks.append(
                Rule(
                    sets[among],
                    sets[among],
                    low[among].clip(floor),
                    high[among].clip(max=1),
                    color=color,
                    width=width,
                )
            )
        marks += [
            Dot(sets[holds], found[holds], color="muted", size=1.7),
            Rule(y0=truth, y1=truth, width=1.5),
        ]
        marks.append(Dot(sets[~holds], found[~holds], color=METHODS[method], shape="diamond", size=3.5))
        ladder = Chart(
            bare(-1, SETS, f"{SETS} test sets"),
            shares("Accuracy", floor),
            marks,
            name="intervals",
            title=f"{percent(level)} intervals",
            note="line: the truth · ◆ misses it",
            height=272,
            span=1.6,
        )
        lines = {
            name: Series([coverage(name, truth, size) for size in SIZES], color)
            for name, color in METHODS.items()
        }
        chart = curves(
            "Coverage in the long run",
            doubling("Test rows", SIZES),
            shares("", 0.5 * (min(lines["Wald"].values) > 0.5)),
            SIZES,
            lines | {"promise": Series(level, "muted", True)},
            rows,
        )
        covers, wide = coverage(method, truth, rows), np.mean(high - low)
        caption = (
            f"The same model scores from **{percent(found.min())} to {percent(found.max())}**. Of these "
            f"{SETS} intervals, **{holds.sum()}** hold its true {percent(truth)}, and in the long run "
            f"**{covers:.1%}** do. They are {100 * wide:.0f} points wide on average."
        )
        numbers = {
            "lowest": found.min(),
            "highest": found.max(),
            "held": holds.sum(),
            "coverage": covers,
            "width": wide,
        }
        return Picture(say(caption), [[ladder, chart]], numbers)

    setup = (
        f"One model is tested on {SETS} test sets. Wald's interval is the textbook p ± {z:.2f} √(p(1 − "
        "p)/n), and nbeval uses Wilson's."
    )
    controls = {
        "method": Choice("Interval", METHODS),
        "truth": Slider("True accuracy", TRUTHS, 0.9, percent),
        "rows": Slider("Test rows", SIZES, 50),
    }
    return Lab("Confidence intervals", Scene("coverage", setup, draw, **controls))
