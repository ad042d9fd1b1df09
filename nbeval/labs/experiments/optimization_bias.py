"""Lesson 11: the best of many validation scores flatters its model."""

from functools import cache

import numpy as np

from nbeval import datasets
from nbeval.core.types import Array
from nbeval.core.wording import percent, plural
from nbeval.labs import Choice, Lab, Picture, Scene, Slider, Steps, experiment, learners
from nbeval.labs.charts import Series, bars, curves, doubling, say, shares
from nbeval.views.chart import Axis, Band, Chart, Dot, Line, Rule, Text, spread

MODELS = (1, 2, 5, 10, 30, 100, 300, 1000)
STUDIES = 400


def _winner(rng: np.random.Generator) -> Scene:
    skills = {"all equal": np.full((STUDIES, 1000), 0.7), "different": rng.normal(0.7, 0.03, (STUDIES, 1000))}
    scatter, accuracy = rng.random(1000), shares("Accuracy", 0.5)

    @cache
    def searches(skill: str, rows: int) -> tuple[Array, Array, Array]:
        """One search's scores, and the winner's mean validation and true scores for each number of models."""
        scores = rng.binomial(rows, skills[skill]) / rows
        winners = np.array([scores[:, :tried].argmax(axis=1) for tried in MODELS]).T
        seen, true = (np.take_along_axis(each, winners, 1).mean(axis=0) for each in (scores, skills[skill]))
        return scores[0], seen, true

    def draw(skill: str, rows: int, models: int) -> Picture:
        (scores, seen, true), at = searches(skill, rows), MODELS.index(models)
        best = int(scores[:models].argmax())
        x, pair = scatter[best], [scores[best], skills[skill][0, best]]
        names, colors = [f"winner {percent(pair[0])}", f"in truth {percent(pair[1])}"], ["c1", "c0"]
        marks = [
            Dot(scatter[:models], scores[:models], color="track", size=4 if models <= 100 else 2.4),
            Rule(x, 1.03, pair, pair, color=colors, dash=True),
            Rule(x, x, *pair, color="c1", width=2),
            Dot(x, pair, color=colors, size=6),
            Text(1.03, spread(pair, 0.03), names, color=colors, bold=True, anchor="start", dx=4),
        ]
        one = Chart(
            Axis("Each dot is a model", (-0.03, 1.03), [], grid=False),
            accuracy,
            marks,
            name="search",
            title="One search",
            right=80,
            height=268,
        )
        lines = {"validation": Series(seen, "c1"), "truth": Series(true, "c0")}
        gap = [Band(MODELS, true, seen, color="c1", opacity=0.1)]
        chart = curves(
            f"The winner, over {STUDIES} searches",
            doubling("Models tried", MODELS),
            accuracy,
            MODELS,
            lines,
            models,
            gap,
            height=250,
        )
        a, b = round(seen[at], 3), round(true[at], 3)
        caption = (
            f"On average, the best of {plural(models, 'model')} scores **{a:.1%}** on {rows:,} validation "
            "rows and "
        )
        caption += f"**{b:.1%}** in truth. The optimization bias is **{100 * (a - b):.1f} points**."
        return Picture(
            say(caption.replace("-", "−")), [[one, chart]], {"validation": a, "truth": b, "optimism": a - b}
        )

    return Scene(
        "winner",
        "Models that are right about 70% of the time, each erring on its own, are scored on one validation "
        "set. The best is kept.",
        draw,
        skill=Choice("True skill", skills),
        rows=Slider("Validation rows", [20, 50, 100, 300, 1000, 3000], 100),
        models=Slider("Models tried", MODELS, 10),
    )


def _simplest(rng: np.random.Generator) -> Scene:
    depths, rows, studies = np.arange(1, 13), 500, 100
    trees = learners.Trees([datasets.waves(600, seed=rng) for _ in range(studies)], 12)
    X, y = datasets.waves(studies * rows, seed=rng)
    scores = (trees.by_depth(X.reshape(studies, rows, 2))[1:] == y.reshape(studies, rows)).mean(axis=2).T
    fresh = rng.uniform(-1, 1, (2000, 2))
    true = (
        np.where(trees.by_depth(fresh)[1:], chance := datasets.waves_chance(fresh), 1 - chance).mean(axis=2).T
    )
    top, best = scores.max(axis=1), scores.argmax(axis=1)
    floor = top - np.sqrt(top * (1 - top) / rows)
    simplest = (scores >= floor[:, None]).argmax(axis=1)
    usual = [true[np.arange(studies), picks].mean() for picks in (best, simplest)]

    def draw(study: int) -> Picture:
        s = study - 1
        picks = np.array([best[s], simplest[s]])
        marks = [
            Band([1, 12], floor[s], top[s], color="c1", opacity=0.12),
            Line(depths, scores[s], color="c1"),
            Dot(depths[picks], scores[s, picks], color=["c1", "ink"], size=[7, 4.5]),
            Text(depths[best[s]], top[s], ["best"], color="c1", dy=-16, bold=True),
            Text(depths[simplest[s]], scores[s, simplest[s]], ["simplest"], dy=16, bold=True),
        ]
        lines = {"validation": Series(scores[s], "c1"), "truth": Series(true[s], "c0", True)}
        chart = curves(
            "One study",
            Axis("Depth", (1, 12), grid=False),
            shares("Accuracy", 0.65, 0.95),
            depths,
            lines,
            None,
            marks,
            note="shaded: one standard error",
            span=1.6,
        )
        names = [
            "The best, on validation",
            f"The best (depth {best.mean() + 1:.1f}), in truth",
            f"The simplest (depth {simplest.mean() + 1:.1f}), in truth",
        ]
        means = bars(
            f"Means of {studies} studies",
            dict(zip(names, [top.mean(), *usual], strict=True)),
            ["c1", "c0", "c0"],
        )
        caption = (
            f"Depth **{best[s] + 1}** wins with {percent(top[s])}, and the simplest tree within noise of it "
            f"has depth **{simplest[s] + 1}**. In truth they score **{true[s, best[s]]:.1%}** and "
            f"**{true[s, simplest[s]]:.1%}**."
        )
        numbers = {"best_depth": best[s] + 1, "simplest_depth": simplest[s] + 1, "validation": top[s]}
        return Picture(
            say(caption),
            [[chart, means]],
            numbers | {"best_truth": true[s, best[s]], "simplest_truth": true[s, simplest[s]]},
        )

    setup = (
        "A tree's splits are parameters, learned from 600 rows. Its depth is a hyperparameter, chosen on "
        f"{rows} others."
    )
    return Scene("simplest", setup, draw, study=Steps("Study", range(1, 21)))


def _nested(rng: np.random.Generator) -> Scene:
    counts, studies, rows = MODELS[:-1], 100, np.arange(50)
    X, y = rng.standard_normal((50, studies, counts[-1]), dtype=np.float32), rows % 2

    def cross_validate(among: Array) -> Array:
        tests = [np.arange(len(among)) % 5 == fold for fold in range(5)]
        return np.mean(
            [learners.one_feature_accuracy(X, y, among[~test], among[test]) for test in tests], axis=0
        )

    plain, nested = cross_validate(rows), np.zeros(len(counts))
    for test in np.split(rows, 5):
        train = np.setdiff1d(rows, test)
        inner, outer = cross_validate(train), learners.one_feature_accuracy(X, y, train, test)
        nested += [outer[np.arange(studies), inner[:, :tried].argmax(axis=1)].mean() / 5 for tried in counts]
    seen = [plain[:, :tried].max(axis=1).mean() for tried in counts]
    lines = {
        "best CV score": Series(seen, "c1"),
        "nested CV": Series(nested, "c0"),
        "truth": Series(0.5, "muted", True),
    }

    def draw(features: int) -> Picture:
        at = counts.index(features)
        chart = curves(
            "Accuracy of the chosen model",
            doubling("Features tried", counts),
            shares("", 0.4, 0.8),
            counts,
            lines,
            features,
        )
        caption = (
            f"The best of {plural(features, 'feature')} has a cross-validated accuracy of "
            f"**{percent(seen[at])}**. Nested CV makes the choice again inside each training fold, and says "
            f"**{percent(nested[at])}**. The truth is 50%."
        )
        return Picture(say(caption), [[chart]], {"best_cv": seen[at], "nested_cv": nested[at], "truth": 0.5})

    setup = (
        "50 rows of pure noise. Each candidate model uses one feature, and 5-fold CV picks the best. Means "
        f"of {studies} studies."
    )
    return Scene("nested", setup, draw, features=Slider("Features tried", counts, 100))


@experiment
def optimization_bias(*, seed: int = 0) -> Lab:
    """See the winner's optimism grow with the models tried, then try the simplest model and nested CV.

    >>> optimism = optimization_bias().to_frame().loc[("all equal", 100), "optimism"]
    >>> bool(optimism.is_monotonic_increasing)
    True
    """
    rng = np.random.default_rng(seed)
    # numpy's releases differ in a few binomial draws, which on one stream would change all that follows.
    second, third = rng.spawn(2)
    return Lab("Optimization bias", _winner(rng), _simplest(second), _nested(third))
