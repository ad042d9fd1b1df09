"""An emblem for each lab in the gallery. They are drawings, not results, in a box of 2 by 1."""

import numpy as np

from nbeval import datasets
from nbeval.labs.charts import THREE, columns, rows_at
from nbeval.views.chart import Band, Bar, Dot, Line, Mark, Rule


def _tiles(colors: list[str], across: int, gap: float = 0.015) -> Bar:
    down = len(colors) // across
    row, column = np.divmod(np.arange(len(colors)), across)
    x, y = 2 * column / across, 1 - row / down
    return Bar(x + gap, x + 2 / across - gap, y - gap, y - 1 / down + gap, color=colors)


def sketches() -> dict[str, list[Mark]]:
    rng, x = np.random.default_rng(2), np.linspace(0, 2, 41)
    few, falling, rising = x[1::2], 0.75 * np.exp(-2.2 * x), 0.24 * x
    arms, classes = datasets.spirals(150, noise=0.02)
    cloud, crowd = rng.uniform(0.08, 0.92, (40, 2)) * [2, 1], np.divmod(np.arange(72), 6)
    patients = cloud[:9].repeat(6, axis=0) + rng.normal(0, 0.04, (54, 2))
    scores, walks = rng.normal(0.5, 0.11, 20), 0.5 + rng.normal(0, 0.032, (6, 41)).cumsum(axis=1)
    scores[13] = 0.79
    stairs = np.array([[0, 0, 2, 5, 9, 14, 20], [0, 4, 6, 8, 9, 10, 10]]) / 10
    bell = columns(rng.normal(1, 0.36, 3000), x[::2], ["c1"] * 4 + ["track"] * 12 + ["c1"] * 4, 360)
    halfway = Rule(0, 2, 0.5, 0.5, color="muted", dash=True)
    return {
        "spirals": rows_at(1 + arms[:, 0] * 0.62, 0.48 + arms[:, 1] * 0.54, classes, THREE, size=2),
        "holdout": [_tiles((["track"] * 8 + ["c1"] * 4) * 5, 12)],
        "matrix": [_tiles(["positive", "positive-pale", "negative-pale", "negative"], 2)],
        "imbalance": rows_at(
            0.1 + crowd[0] / 6.1,
            0.08 + crowd[1] / 6,
            np.arange(72) == 45,
            ["negative-pale", "positive"],
            size=4.5,
        ),
        "roc": [
            Rule(0, 2, 0, 1, color="muted", dash=True),
            Line(*stairs, step=True, color="positive", width=3),
        ],
        "resampling": [_tiles(["c1" if k % 6 == 0 else "track" for k in range(25)], 5)],
        "iid": rows_at(patients[:, 0], patients[:, 1], np.arange(54) // 6 % 2),
        "tradeoff": [
            Band(x, falling, 0.15 + falling + rising, color="c1", opacity=0.12),
            Line(x, falling, color="c0"),
            Line(x, 0.15 + falling + rising, color="c1"),
        ],
        "bias_variance": [
            Band(x, 0, 0.2, color="track"),
            Band(x, 0.2, 0.2 + falling, color="c2", opacity=0.5),
            Band(x, 0.2 + falling, 0.2 + falling + rising, color="c1", opacity=0.5),
        ],
        "optimization_bias": [
            halfway,
            Dot(few, scores, color="track"),
            Dot(few[13], 0.95, color="c1", size=6),
        ],
        "golden_rule": [
            *(Line(x, walk, color="track", width=1.5) for walk in walks),
            Line(x, walks[0] + 0.2 * x, color="c1"),
        ],
        "intervals": [
            halfway,
            Rule(
                few,
                few,
                scores - 0.21,
                scores + 0.21,
                width=3,
                color=["c1" if abs(each - 0.5) > 0.21 else "track" for each in scores],
            ),
        ],
        "significance": [bell],
        "voting": [_tiles(["c0" if right else "track" for right in rng.random(60) < 0.7], 12)],
        "boosting": [
            *rows_at(cloud[:, 0], cloud[:, 1], cloud @ [0.25, 1] > 0.75, size=2 + 7 * rng.random(40) ** 5),
            Rule(0, 2, 0.75, 0.25),
        ],
        "no_free_lunch": [
            _tiles(["positive" if k % 16 >> k // 16 & 1 else "negative" for k in range(64)], 16)
        ],
    }
