"""Lesson 14: boosting weak perceptrons, by drawing the mistakes more often."""

import numpy as np

from nbeval.core.types import Array
from nbeval.core.wording import number, percent, plural
from nbeval.labs import Lab, Picture, Scene, Steps, experiment, learners
from nbeval.labs.charts import Series, curves, grid, plane, points, regions, say, shares
from nbeval.views.chart import Axis, Line

RADIUS = 0.8
_TURN = np.linspace(0, 2 * np.pi, 80)
_CIRCLE = Line(RADIUS * np.cos(_TURN), RADIUS * np.sin(_TURN), color="muted", dash=True, width=1.3)


def _disc(n: int, noise: float, rng: np.random.Generator) -> tuple[Array, Array]:
    """One class inside a circle and one outside, which no straight line can part."""
    X = rng.uniform(-1, 1, (n, 2))
    return X, ((np.hypot(*X.T) < RADIUS) ^ (rng.random(n) < noise)).astype(int)


def boost(X: Array, y: Array, rounds: int, rng: np.random.Generator) -> list[tuple[Array, Array, float]]:
    """AdaBoost by resampling. Gives each round's weights, its line, and that line's weighted error."""
    weights, history = np.full(len(y), 1 / len(y)), []
    for _ in range(rounds):
        drawn = rng.choice(len(y), len(y), p=weights)
        line = learners.perceptron(X[drawn], y[drawn], rng)
        if weights @ (learners.side_of(line, X) != y) > 0.5:
            line = -line  # worse than chance is better than chance, backwards
        wrong = learners.side_of(line, X) != y
        error = float(np.clip(weights @ wrong, 1e-6, 0.5))
        history.append((weights, line, error))
        weights = weights / np.where(wrong, error, 1 - error)
        weights /= weights.sum()
    return history


@experiment
def boosting(*, rows: int = 80, rounds: int = 40, noise: float = 0.0, seed: int = 0) -> Lab:
    """Step through the rounds of boosting, with each row's weight as the size of its dot.

    Args:
        rows: The number of training rows, from 10 to 200.
        rounds: The number of perceptrons, from 2 to 50.
        noise: The share of labels that are flipped. With some, boosting chases them and overfits.

    >>> errors = boosting().to_frame()["train_error"]
    >>> bool(errors.iloc[-1] < errors.iloc[0] / 2)
    True
    """
    if not (10 <= rows <= 200 and 2 <= rounds <= 50):
        raise ValueError(f"Use 10 to 200 rows and 2 to 50 rounds, not rows={rows!r} and rounds={rounds!r}.")
    if not 0 <= noise <= 0.5:
        raise ValueError(f"noise must lie between 0 and 0.5, not {noise!r}.")
    rng = np.random.default_rng(seed)
    (X, y), (fresh, truth) = (_disc(n, noise, rng) for n in (rows, 3000))
    history, new, steps = boost(X, y, rounds, rng), np.r_[X, fresh, grid(88)], np.arange(1, rounds + 1)
    said = np.array([learners.side_of(line, new) for _, line, _ in history])
    says = np.array([np.log((1 - error) / error) / 2 for _, _, error in history])
    votes = (np.cumsum(says[:, None] * (2 * said - 1), axis=0) > 0).astype(int)
    train, test = (votes[:, :rows] != y).mean(axis=1), (votes[:, rows : rows + 3000] != truth).mean(axis=1)
    error_axis = shares("", 0, np.ceil(max(train.max(), test.max()) * 10 + 0.2) / 10)

    def draw(round: int) -> Picture:
        at = round - 1
        (weights, _, error), missed = history[at], said[at, :rows] != y
        sizes = np.clip(4.5 * np.sqrt(weights * rows), 1.3, 18)
        latest = [regions(said[at, rows + 3000 :]), *points(X, y, hollow=missed, size=sizes)]
        together = [
            regions(votes[at, rows + 3000 :]),
            _CIRCLE,
            *points(X, y, hollow=votes[at, :rows] != y, size=3.6),
        ]
        lines = {
            name: Series(np.where(steps <= round, each, np.nan), color)
            for name, each, color in (("test", test, "c1"), ("training", train, "c0"))
        }
        note = "size: weight · hollow: wrong" if np.ptp(said[at]) else "its line is off the picture"
        panels = [
            plane(f"Perceptron {round}", latest, note, "member"),
            plane(f"The vote of {round}", together, "dashed: truth", "vote"),
            curves(
                "Error of the vote",
                Axis("Round", (1, rounds), grid=False),
                error_axis,
                steps,
                lines,
                round,
                span=1.2,
                height=240,
            ),
        ]
        caption = (
            f"This perceptron misses **{plural(missed.sum(), 'row')}**, holding {percent(error)} of the "
            f"weight, which earns it a say of **{number(says[at], 2)}**. Its mistakes will be drawn more "
            f"often. The vote is wrong on **{percent(train[at])}** of the training rows and "
            f"**{percent(test[at])}** of fresh ones."
        )
        numbers = {
            "missed": missed.sum(),
            "weighted_error": error,
            "say": says[at],
            "heaviest": weights.max(),
        }
        return Picture(say(caption), [panels], numbers | {"train_error": train[at], "test_error": test[at]})

    setup = (
        f"Each round draws {rows} rows by their weights and fits one straight line. The rows that it misses "
        "then get half of all the weight."
    )
    return Lab("Boosting", Scene("rounds", setup, draw, round=Steps("Round", steps)))
