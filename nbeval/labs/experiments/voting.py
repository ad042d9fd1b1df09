"""Lesson 14: majority votes, bagging, mixed learners, and one model for each part of the data."""

from functools import partial
from typing import Any

import numpy as np

from nbeval import datasets
from nbeval.core.types import Array
from nbeval.core.voting import independent_errors, overlap
from nbeval.core.wording import percent, plural
from nbeval.labs import Choice, Lab, Picture, Scene, Slider, Steps, experiment, learners
from nbeval.labs.charts import Series, bare, bars, curves, doubling, grid, plane, points, regions, say, shares
from nbeval.views.chart import Axis, Bar, Cells, Chart, Line, Rule
from nbeval.views.text import Span

MEMBERS = (1, 3, 5, 9, 15, 25, 51)
_FRESH, _CASES = 3000, 40


def vote(decisions: Array) -> Array:
    """The majority of members x rows decisions of 0 or 1. The last member settles a tie."""
    return (2 * decisions.sum(axis=0, dtype=int) + decisions[-1] > len(decisions)).astype(int)


def _majority(rng: np.random.Generator) -> Scene:
    own, copies, common = rng.random((51, _CASES)), rng.random((51, _CASES)), rng.random(_CASES)

    def chance(members: int, skill: float, copying: float) -> float:
        """Exact. Once the shared answer is known to be right or wrong, the members err independently."""
        rates = (1 - copying) * (1 - skill) + np.array([0, copying])
        wins = [independent_errors(np.full(members, rate))[: members // 2 + 1].sum() for rate in rates]
        return float(np.dot([skill, 1 - skill], wins))

    def draw(skill: float, copying: float, members: int) -> Picture:
        right = (np.where(copies < copying, common, own) < skill)[:members]
        x, colors = np.arange(_CASES), ["wash", "c0"]
        marks = [
            Cells(right.astype(np.uint8), 0, _CASES, 0, 8.6, color=colors, opacity=0.6),
            Rule(x, x, 0, 8.6, color="paper"),
            Bar(x + 0.06, x + 0.94, 9, 10, color=[colors[each] for each in vote(right)]),
        ]
        lanes = Axis("", (10, 0), [(4.3, "members"), (9.5, "vote")], grid=False)
        ballots = Chart(
            bare(0, _CASES, f"{_CASES} cases"),
            lanes,
            marks,
            name="ballots",
            title="Who is right",
            note="blank: wrong",
            height=268,
        )
        found = [chance(size, skill, copying) for size in MEMBERS]
        lines = {"vote": Series(found, "c0"), "member": Series(skill, "muted", True)}
        chart = curves("Accuracy", doubling("Members", MEMBERS), shares(""), MEMBERS, lines, members)
        now = found[MEMBERS.index(members)]
        moral = (
            "Members worse than chance vote their way further down."
            if skill < 0.5
            else "Copies repeat each other's mistakes, so diversity is what pays."
            if copying
            else "Their mistakes are independent, so they rarely fall together."
        )
        caption = (
            f"Each member is right **{percent(skill)}** of the time, and the vote of {members} is right "
            f"**{percent(now)}** of the time. {moral * (members > 1)}"
        )
        return Picture(
            say(caption.rstrip()), [[ballots, chart]], {"member_accuracy": skill, "vote_accuracy": now}
        )

    return Scene(
        "majority",
        "Each member answers on its own, or copies one answer that they all share. The majority decides.",
        draw,
        skill=Slider("Each is right", [0.45, 0.55, 0.6, 0.7, 0.8], 0.7, percent),
        copying=Slider("Copying", [0, 0.25, 0.5, 0.9], show=percent),
        members=Slider("Members", MEMBERS, 9),
    )


def _growing(sets: list[tuple[Array, Array]], new: Array, truth: Array, noun: str) -> list[Picture]:
    """A picture for each tree that joins the vote."""
    said, sizes = learners.Trees(sets).predict(new), np.arange(1, len(sets) + 1)
    votes = np.array([vote(said[:size]) for size in sizes])
    alone, together = ((each[:, :_FRESH] != truth).mean(axis=1) for each in (said, votes))
    pictures = []
    for at, size in enumerate(sizes.tolist()):
        usual = alone.cumsum() / sizes
        lines = {
            "one tree": Series(np.where(sizes <= size, usual, np.nan), "c1"),
            "vote": Series(np.where(sizes <= size, together, np.nan), "c0"),
        }
        panels = [
            plane(
                f"Tree {size}",
                [regions(said[at, _FRESH:]), *points(*sets[at], size=2.6)],
                f"its {noun}",
                "member",
            ),
            plane(f"The vote of {size}", [regions(votes[at, _FRESH:]), _wave()], "dashed: truth", "vote"),
            curves(
                "Test error",
                Axis("Trees", (1, len(sets)), grid=False),
                shares("", 0, max(0.3, 1.05 * alone.max())),
                sizes,
                lines,
                size,
                span=1.2,
                height=240,
            ),
        ]
        caption = (
            f"One tree is wrong on **{usual[at]:.1%}** of fresh rows on average, and the vote of "
            f"{plural(size, 'tree')} on **{together[at]:.1%}**."
        )
        differ = np.nan
        if size > 1:
            differ = overlap(truth, said[:size, :_FRESH]).disagreement.sum() / (size * (size - 1))
            caption += (
                f" Two trees disagree on {percent(differ)} of rows, and the vote lives on that diversity."
            )
        pictures.append(
            Picture(
                say(caption),
                [panels],
                {"member_error": usual[at], "vote_error": together[at], "disagreement": differ},
            )
        )
    return pictures


def _wave() -> Line:
    across = np.linspace(-1, 1, 80)
    return Line(across, datasets.waves_boundary(across), dash=True, width=1.3)


def _mixed(models: Any, new: Array, truth: Array, noise: float, rng: np.random.Generator) -> Scene:
    X, y = datasets.waves(120, noise=noise, seed=rng)
    members: dict[str, learners.Learner] = learners.from_models(models) or {
        "perceptron": lambda X, y, new: learners.side_of(learners.perceptron(X, y, rng), new),
        "tree": learners.tree,
        "k-NN": partial(learners.neighbours, k=3),
        "SVM": learners.svm,
    }
    said = {name: learn(X, y, new) for name, learn in members.items()}
    said["the vote"] = vote(np.array(list(said.values())))
    errors = {name: float(np.mean(each[:_FRESH] != truth)) for name, each in said.items()}
    alone = [errors[name] for name in members]

    def draw(member: str) -> Picture:
        marks = [regions(said[member][_FRESH:]), _wave(), *points(X, y)]
        chart = bars(
            "Test error", errors, ["c0" if name == member else "track" for name in said], max(0.3, *alone)
        )
        caption = (
            f" is wrong on **{errors[member]:.1%}** of fresh rows. The members average {np.mean(alone):.1%} "
            f"and the best has {min(alone):.1%}. The vote "
            f"{'beats' if errors['the vote'] < min(alone) else 'does not beat'} the best member here, and "
            "needs no choice among them."
        )
        title = member[0].upper() + member[1:] if member == "the vote" else member
        return Picture(
            [Span(title), *say(caption)],
            [[plane(title, marks, "dashed: truth"), chart]],
            {"error": errors[member]},
        )

    setup = (
        "Different kinds of learner meet the same 120 rows, and make different mistakes. The last one "
        "settles a tie."
    )
    return Scene("mixed", setup, draw, member=Choice("Show", said, "the vote"))


@experiment
def voting(models: Any = None, *, noise: float = 0.1, seed: int = 0) -> Lab:
    """See when a vote beats its members: independent voters, bagged trees, mixed learners and partitions.

    Args:
        models: Your own `{name: classifier}`, to be the mixed learners.
        noise: The share of labels that are flipped.

    >>> voting(skill=0.7, members=3).numbers["vote_accuracy"]
    0.784
    """
    rng = np.random.default_rng(seed)
    fresh, truth = datasets.waves(_FRESH, noise=noise, seed=rng)
    new = np.r_[fresh, grid(80)]
    X, y = datasets.waves(200, noise=noise, seed=rng)
    bagged = _growing(
        [(X[bag], y[bag]) for bag in rng.integers(200, size=(25, 200))], new, truth, "bootstrap sample"
    )
    parted = _growing(
        [datasets.waves(200, noise=noise, seed=rng) for _ in range(15)], new, truth, "part of the data"
    )
    bagging = "Each deep tree learns from its own bootstrap sample of the same 200 rows."
    parting = (
        "3,000 rows arrive in parts of 200. Each part trains one tree and is let go, so an update never "
        "refits the others."
    )
    return Lab(
        "Voting",
        _majority(rng),
        Scene("bagging", bagging, lambda trees: bagged[trees - 1], trees=Steps("Trees", range(1, 26), 25)),
        _mixed(models, new, truth, noise, rng),
        Scene("partitions", parting, lambda parts: parted[parts - 1], parts=Steps("Parts", range(1, 16), 15)),
    )
