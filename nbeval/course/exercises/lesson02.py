"""Holdout."""

from typing import Any

import numpy as np

from nbeval.core.types import Array
from nbeval.course import Exercise, Question


def _cut(order: Array, thirds: int = 2) -> list[Array]:
    return np.split(order, [len(order) * thirds // 3])


def _shuffled(n: int) -> Array:
    return np.random.default_rng(0).permutation(n)


def _fairness(split: Any) -> list[Any]:
    """The sizes of the sides, whether they hold every row once, and whether the test rows are scattered."""
    train, test = map(list, split)
    return [
        len(train),
        len(test),
        sorted(train + test) == list(range(len(train + test))),
        np.ptp(test) > len(test),
    ]


EXERCISES = {
    "standard_error": Exercise(
        0.05,
        why="Two standard errors are 10 points, so this test can't tell an excellent model from a fair one.",
        mistakes=[
            (0.0025, "That is the variance. Take its square root."),
            (0.3 / 36, "The number of rows goes under the square root too."),
            (0.3, "That is the spread of a single row. Divide by the number of rows, under the root."),
            (
                0.1,
                "That is two standard errors, or the error rate. The question asks for one standard error.",
            ),
        ],
        hints=[
            "The formula is in the section By hand.",
            "Here p is 0.9 and n is 36. `np.sqrt` takes the root.",
        ],
    ),
    "rows_needed": Exercise(
        900,
        tolerance=1,
        why="That is 25 times the rows of exercise 1, for an estimate that is only 5 times as sharp.",
        mistakes=[
            (9, "Square both sides of the formula first, so the standard error is squared too."),
            (180, "Five times the rows isn't enough: the error shrinks only with their square root."),
            (3600, "That makes two standard errors 0.01. The question asks for one."),
        ],
        hints=["Solve the formula for n.", "SE² = p(1 − p) / n, so n = p(1 − p) / SE²."],
    ),
    "split": Exercise(
        lambda n: _cut(_shuffled(n)),
        cases=[(30,), (150,)],
        by=_fairness,
        why="One shuffle and one cut: every row is on exactly one side.",
        mistakes=[
            (
                lambda n: _cut(np.arange(n)),
                "You didn't shuffle. The iris file is sorted, so its last third is a species that the model "
                "would never have seen.",
            ),
            (lambda n: _cut(_shuffled(n), 1), "The larger part is for training."),
            (
                lambda n: (_shuffled(n)[: 2 * n // 3], _shuffled(n)[: n // 3]),
                "The sizes are right, but some rows are used twice and others never. Shuffle once, and cut "
                "that order in two.",
            ),
        ],
        hints=[
            "`rng.permutation(n)` gives the positions in a random order.",
            "Cut that order at `2 * n // 3`, with the slices `[:cut]` and `[cut:]`.",
        ],
    ),
    "subsampling": Exercise(
        0.7345,
        why="The mean of all the splits, and not the luckiest. Single splits differ by well over 10 points.",
        mistakes=[
            (0.7627, "That is one split. Take the mean of all thirty."),
            (1, "That is the training score: each wine is its own nearest neighbour."),
            (0.8305, "That is the best of the splits, which is the luckiest. Report their mean."),
        ],
        hints=[
            "Call `nbeval.cross_validate` as in the section on random subsampling, with `lazy`, `wines` and "
            "`cultivars`.",
            'Its `.scores("accuracy")` has one score for each split. Take the mean.',
        ],
    ),
}

QUIZ = [
    Question(
        "What are we trying to make small when we build a classifier?",
        right="Its error on rows that it has never seen",
        why="That is what it will be used on. The error on a held-out test set estimates it.",
        wrong={
            "Its error on the training rows": "The tree on coin tosses got that to zero, and had "
            "learned nothing.",
            "The gap between its training and test errors": "A model that always guesses has no gap, "
            "and no use.",
            "The standard error of its test score": "That says how well we know the score, not how good "
            "the model is.",
        },
    ),
    Question(
        "With 200 rows, you move from training on two thirds to training on 95%. What should you expect?",
        right="A better model, and a less reliable estimate",
        why="The model gains rows, but only 10 are left to test it, and each is worth 10 points.",
        wrong={
            "A better model, and a more reliable estimate": "The estimate rests on the test rows, and there "
            "are now only 10.",
            "A worse model, since more rows mean more overfitting": "More rows make memorising less of a "
            "problem. In the lab, the truth rose with them.",
            "No change, since the data is the same": "Move the lab's slider: both the truth and the "
            "scatter change.",
        },
    ),
    Question(
        "On 50 test rows, model A scores 86% and model B scores 84%. What does that show?",
        right="Almost nothing: they differ by one row",
        why="Each score has a standard error of about 5 points. Lesson 13 shows how to compare two "
        "models properly.",
        wrong={
            "A is the better model": "Two points of 50 rows is one row. Another shuffle could easily "
            "reverse it.",
            "The two models are equally good": "They may be far apart. So few rows can't tell, either way.",
            "Both will score between 84% and 86% in use": "The standard error is about 5 points, so the "
            "truth could be 10 away.",
        },
    ),
    Question(
        "You run random subsampling a million times on the same 100 rows. What is the mean score?",
        right="Steady, but still only an estimate",
        why="The luck of the shuffle is gone. The luck of having these 100 rows, and not others, remains.",
        wrong={
            "The exact accuracy on future rows": "All the splits reuse the same 100 rows. Another 100 would "
            "give another answer.",
            "Too high, since every row is used in training": "Each split fits a new model, which never sees "
            "its own test rows.",
            "As unsteady as a single split": "Averaging does remove the luck of the shuffle, as the lab's "
            "right-hand panel shows.",
        },
    ),
]
