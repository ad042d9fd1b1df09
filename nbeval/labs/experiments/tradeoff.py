"""Lesson 9: the fundamental trade-off between training error and approximation error."""

import numpy as np

from nbeval import datasets
from nbeval.core.wording import percent
from nbeval.labs import Lab, Picture, Scene, Slider, experiment
from nbeval.labs.charts import Series, curves, doubling, grid, plane, points, regions, say, shares
from nbeval.labs.learners import Trees
from nbeval.views.chart import Band, Chart, Mark, Rule

DEPTHS = (1, 2, 3, 4, 5, 6, 8, 11, 15, 25)
SIZES = (25, 50, 100, 200, 400, 800)
SETS = 40


@experiment
def tradeoff(*, noise: float = 0.1, seed: int = 0) -> Lab:
    """Grow a tree from a stump, give it more rows, and watch E_train, E_test and E_approx.

    Args:
        noise: The share of labels that are flipped, which is E_best.

    >>> errors = tradeoff().to_frame().loc[200]
    >>> bool(errors["E_train"].is_monotonic_decreasing), bool(errors["E_test"].is_monotonic_decreasing)
    (True, False)
    """
    rng, depths = np.random.default_rng(seed), list(DEPTHS)
    fresh = rng.uniform(-1, 1, (5000, 2))
    chance = datasets.waves_chance(fresh, noise=noise)
    train, test = np.zeros((2, len(SIZES), len(DEPTHS)))
    examples = []
    for index, size in enumerate(SIZES):
        sets = [datasets.waves(size, noise=noise, seed=rng) for _ in range(SETS)]
        (X, y), trees = map(np.array, zip(*sets, strict=True)), Trees(sets, DEPTHS[-1])
        train[index] = (trees.by_depth(X)[depths] != y).mean(axis=(1, 2))
        # The expected error at each fresh point, so that no luck in its label is added.
        said = trees.by_depth(fresh)[depths].mean(axis=1)
        test[index] = (said * (1 - chance) + (1 - said) * chance).mean(axis=1)
        examples.append((*sets[0], Trees(sets[:1], DEPTHS[-1]).by_depth(np.r_[X[0], grid(88)])[depths, 0]))
    error = shares("", 0, max(0.4, np.ceil(test.max() * 10) / 10))

    def against(title: str, along: tuple[int, ...], at: int, where: tuple[int | slice, ...]) -> Chart:
        lines = {
            "E_test": Series(test[where], "c1"),
            "E_train": Series(train[where], "c0"),
            "E_best": Series(noise, "muted", True),
        }
        gap: list[Mark] = [Band(along, train[where], test[where], color="c1", opacity=0.1)]
        gap += [
            Rule(
                at,
                at,
                train[where][along.index(at)],
                test[where][along.index(at)],
                color="c1",
                width=5,
                opacity=0.5,
            )
        ]
        return curves(
            f"Against {title.lower()}",
            doubling(title, along),
            error,
            along,
            lines,
            at,
            gap,
            name=title.split()[-1].lower(),
            note="shaded: E_approx",
            span=1.2,
            height=235,
        )

    def draw(rows: int, depth: int) -> Picture:
        i, j = SIZES.index(rows), DEPTHS.index(depth)
        (X, y, said), best = examples[i], DEPTHS[test[i].argmin()]
        marks = [
            regions(said[j, rows:]),
            *points(X, y, hollow=said[j, :rows] != y, size=3.2 if rows < 400 else 2.2),
        ]
        tree = plane("A stump" if depth == 1 else f"A tree of depth {depth}", marks, "hollow: wrong")
        # In tenths of a percent, so that the sum on screen is exact.
        a, b = round(train[i, j], 3), round(test[i, j], 3)
        verdict = (
            "No depth does better" if depth == best else f"Depth {best} does better, with {test[i].min():.1%}"
        )
        caption = (
            f"E_train is **{a:.1%}** and E_test is **{b:.1%}**, so E_approx = E_test − E_train = "
            f"**{b - a:.1%}**. {verdict} on {rows} rows. No model can beat E_best = {percent(noise)}."
        )
        numbers = {"E_train": a, "E_test": b, "E_approx": b - a, "E_best": noise}
        charts = [
            against("Depth", DEPTHS, depth, np.s_[i, :]),
            against("Training rows", SIZES, rows, np.s_[:, j]),
        ]
        return Picture(say(caption.replace("**-", "**−")), [[tree, *charts]], numbers)

    setup = (
        f"Two classes meet along a wave, and {percent(noise)} of labels are flipped. Errors are means over "
        f"{SETS} training sets, of which one is drawn."
    )
    return Lab(
        "The fundamental trade-off",
        Scene("trees", setup, draw, rows=Slider("Training rows", SIZES, 200), depth=Slider("Depth", DEPTHS)),
    )
