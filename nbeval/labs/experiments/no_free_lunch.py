"""Lesson 15: learners tie over all labelings, and their ranking depends on the problem."""

from collections.abc import Callable

import numpy as np

from nbeval import datasets
from nbeval.core.types import Array
from nbeval.core.wording import percent, plural
from nbeval.labs import Choice, Lab, Picture, Scene, Steps, experiment, learners
from nbeval.labs.charts import TWO, Series, bare, curves, grid, plane, points, regions, say, shares
from nbeval.views.chart import Axis, Cells, Chart, Dot, Rule

_POINTS = np.array([(across, up) for up in (0.6, 0, -0.6) for across in (-0.84, -0.28, 0.28, 0.84)])
_SEEN, _LABELS = np.array([0, 3, 5, 6, 8, 11]), np.array([1, 0, 1, 0, 1, 0])
_COLORS = ("c0", "c1", "c2")


def _labelings() -> Scene:
    unseen = np.setdiff1d(range(12), _SEEN)
    worlds = np.zeros((64, 12), dtype=int)
    worlds[:, _SEEN], worlds[:, unseen] = _LABELS, np.arange(64)[:, None] >> np.arange(6) & 1
    clashes = sum(np.abs(np.diff(worlds.reshape(64, 3, 4), axis=axis)).sum(axis=(1, 2)) for axis in (1, 2))
    worlds, steps = worlds[np.argsort(clashes, kind="stable")], np.arange(1, 65)
    near = learners.neighbours(_POINTS[_SEEN], _LABELS, _POINTS[unseen], 1)
    guesses = {"nearest": near, "constant": np.ones(6, dtype=int), "contrarian": 1 - near}
    errors = {name: (worlds[:, unseen] != said).mean(axis=1) for name, said in guesses.items()}
    means = {name: each.cumsum() / steps for name, each in errors.items()}
    every = Cells(worlds[:, unseen].T.astype(np.uint8), 0.5, 64.5, 0, 6, color=TWO, opacity=0.75)
    seams = [
        Rule(steps + 0.5, steps + 0.5, color="paper", width=2),
        Rule(y0=np.arange(1, 6), y1=np.arange(1, 6), color="paper"),
    ]

    def draw(learner: str, world: int) -> Picture:
        truth, missed = worlds[world - 1], np.zeros(12, dtype=bool)
        missed[unseen] = guesses[learner] != truth[unseen]
        halos = Dot(*_POINTS[unseen].T, size=24, color=[f"{TWO[each]}-pale" for each in guesses[learner]])
        square = plane(
            f"World {world}",
            [halos, *points(_POINTS, truth, hollow=missed, size=10)],
            "halo: a guess · hollow: wrong",
            "world",
        )
        lines = {
            name: Series(np.where(steps <= world, each, np.nan), color)
            for (name, each), color in zip(means.items(), _COLORS, strict=True)
        }
        half = [Rule(1, world, 0.5, 0.5, color="muted", dash=True)]
        chart = curves(
            "Mean error on the unseen points, so far",
            Axis("Worlds", (1, 64), grid=False),
            shares(""),
            steps,
            lines,
            world,
            half,
            span=1.7,
            height=265,
        )
        box = [
            Rule(
                world + np.array([-0.5, 0.5, -0.5, -0.5]),
                world + np.array([-0.5, 0.5, 0.5, 0.5]),
                [0, 0, 0, 6],
                [6, 6, 0, 6],
                width=2.5,
            )
        ]
        strip = Chart(
            bare(0.5, 64.5),
            bare(6, 0),
            [every, *seams, *box],
            name="worlds",
            title="All 64 labelings of the six unseen points",
            note="smoothest first",
            height=54,
        )
        so_far = ", ".join(f"{name} **{percent(each[world - 1])}**" for name, each in means.items())
        moral = (
            "Over all the worlds, every learner ties."
            if world == 64
            else "A learner wins only where its assumption holds."
        )
        caption = (
            f"Here “{learner}” gets **{missed.sum()} of 6** wrong. Mean error over "
            f"{plural(world, 'world')}: {so_far}. {moral}"
        )
        return Picture(
            say(caption),
            [[square, chart], [strip]],
            {"error": errors[learner][world - 1], "mean_error": means[learner][world - 1]},
        )

    setup = (
        "Six points are seen, and every world agrees on them. “Nearest” copies the closest seen point, "
        "“contrarian” says the opposite, and “constant” always says triangle."
    )
    return Scene(
        "all labelings", setup, draw, learner=Choice("Learner", guesses), world=Steps("World", steps)
    )


def _rankings(rng: np.random.Generator) -> Scene:
    # Training rows, features, and the rule. Any feature after the second is noise.
    problems: dict[str, tuple[int, int, Callable[[Array], Array]]] = {
        "a slope": (40, 2, lambda X: X[:, 0] > X[:, 1]),
        "a corner": (120, 8, lambda X: (X[:, 0] > -0.4) & (X[:, 1] > -0.4)),
        "a wave": (120, 2, lambda X: datasets.waves_chance(X * [1.5, 1], noise=0) > 0.5),
    }
    contenders: dict[str, learners.Learner] = {
        "perceptron": lambda X, y, new: learners.side_of(learners.perceptron(X, y, rng), new),
        "tree": learners.tree,
        "1-NN": lambda X, y, new: learners.neighbours(X, y, new, 1),
    }

    def draw(problem: str) -> Picture:
        rows, features, rule = problems[problem]
        studies = [(X, rule(X).astype(int)) for X in rng.uniform(-1, 1, (20, rows + 500, features))]
        errors = {
            name: float(np.mean([learn(X[:rows], y[:rows], X[rows:]) != y[rows:] for X, y in studies]))
            for name, learn in contenders.items()
        }
        X, y = (each[:rows] for each in studies[0])
        flat = np.pad(grid(88), [(0, 0), (0, features - 2)])
        planes = [
            plane(
                name,
                [regions(learn(X, y, flat)), *points(X[:, :2], y)],
                f"test error {percent(errors[name])}",
                name,
            )
            for name, learn in contenders.items()
        ]
        order = sorted(errors, key=errors.__getitem__)
        ranking = ", then ".join(f"**{name}** ({percent(errors[name])})" for name in order)
        caption = (
            f"On {problem}, from {rows} rows{f' with {features - 2} useless features' * (features > 2)}, "
            f"the lowest error goes to {ranking}."
        )
        return Picture(say(caption), [planes], errors)

    setup = (
        "The same three learners meet three problems. Errors are means of 20 studies, of which one is drawn."
    )
    return Scene("rankings", setup, draw, problem=Choice("Problem", problems))


@experiment
def no_free_lunch(*, seed: int = 0) -> Lab:
    """Step through every labeling of six unseen points, and see rankings flip from problem to problem.

    >>> no_free_lunch().to_frame().xs(64, level="world")["mean_error"].tolist()
    [0.5, 0.5, 0.5]
    """
    return Lab("No free lunch", _labelings(), _rankings(np.random.default_rng(seed)))
