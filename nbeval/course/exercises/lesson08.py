"""IID."""

import numpy as np

from nbeval.course import Exercise, Question

EXERCISES = {
    "trouble": Exercise(
        {"voices": "groups", "crops": "shift", "survey": "fine", "fraud": "time"},
        why="None of these shows in the table of numbers. You find them by asking how the rows "
        "were collected.",
        mistakes=[
            ({"voices": "fine"}, "A random split puts each speaker on both sides. Will that be so in use?"),
            (
                {"voices": "shift"},
                "The users may well be people like these twenty. What do a hundred of the rows share?",
            ),
            ({"crops": "groups"}, "Each leaf appears only once. Compare the photographs with those to come."),
            (
                {"crops": "fine"},
                "The rows are independent, but do the farmers' photographs come from the same bag?",
            ),
            (
                {"survey": "groups"},
                "Age and income are features, which may be related. Each row is a new person.",
            ),
            (
                {"fraud": "poison"},
                "The thieves change what they do, but nobody has tampered with the labels.",
            ),
            (
                {"fraud": "shift"},
                "It is a kind of shift, but one that goes on within the data, so a better split can show it.",
            ),
        ],
        hints=[
            "Ask two things. Do some rows belong together? Will the rows in use be like these?",
            "Exactly one team is fine, and nobody has been poisoned.",
        ],
    ),
    "leak": Exercise(
        0.75,
        why="Only two test rows say anything about new customers. With `groups=`, all of them would.",
        mistakes=[
            (0.6, "That is the share of test customers. Some have several rows, and a score counts rows."),
            (0.7, "That is the share of training rows. Go through the test rows instead."),
            (0.25, "Those are the rows of new customers. The leak is the rest."),
            (6, "That is the number of rows. Give it as a share of the test rows."),
        ],
        hints=[
            "For each of the eight test rows, ask whether its customer appears in the training list.",
            "`np.isin(a, b)` tells, for each item of `a`, whether it is in `b`.",
        ],
    ),
    "by_time": Exercise(
        lambda days, n: days > days.max() - n,
        cases=[(np.array([3, 9, 1, 8, 9, 7]), 2), (np.array([5, 1, 5, 4, 2]), 1), (np.arange(1, 7), 3)],
        why="Every test row is now later than every training row, and no day is on both sides.",
        mistakes=[
            (
                lambda days, n: days >= days.max() - n,
                "That is one day too many. With `n=1` only the latest day is tested.",
            ),
            (
                lambda days, n: days <= days.max() - n,
                "Those are the training rows. The test rows are the later ones.",
            ),
            (
                lambda days, n: np.arange(len(days)) >= len(days) - n,
                "Those are the last rows of the array, which isn't in order. Compare the days themselves.",
            ),
            (
                lambda days, n: days[days > days.max() - n],
                "Those are the right days. Return the `True` and `False` that picked them.",
            ),
        ],
        hints=[
            "`days.max()` is the latest day. Which is the last day that still belongs to training?",
            "A comparison such as `days > 7` gives `True` or `False` for each row.",
        ],
    ),
    "repair": Exercise(
        0.492,
        why="From perfect to a coin toss, with the same model. The first score was for patients that it "
        "knew, and this one is "
        "for strangers.",
        mistakes=[(1.0, "That is the score with each patient on both sides of the split.")],
        hints=[
            "`patients` says whose visit each row is. The first evaluation never used it.",
            "Copy the call, and add `groups=patients`.",
        ],
    ),
}

QUIZ = [
    Question(
        "In the IID assumption, what is independent of what?",
        right="Each row, of the other rows",
        why="Within a row, the features and the label may be related in any way.",
        wrong={
            "Each feature, of the other features": "Naive Bayes assumes something like that, but a holdout "
            "doesn't. Try the lab's features tab.",
            "The label, of the features": "Then there would be nothing to learn.",
            "Each class, of the other classes": "IID says nothing about the classes, which needn't even be "
            "equally common.",
        },
    ),
    Question(
        "You have three years of orders, and want to predict next month's returns. How should you "
        "test the model?",
        right="Train on earlier months and test on later ones",
        why="In use the model will have only the past, so the test must give it only the past.",
        wrong={
            "Shuffle the rows well, since that makes them IID": "Shuffling hides the order, and lets the "
            "model see the future. Next month is still different.",
            "Use stratified folds, so each has its share of returns": "The folds would still mix earlier "
            "rows with later ones.",
            "Use leave-one-out, to train on the most rows": "Each test row would then have both its past "
            "and its future in training.",
        },
    ),
    Question(
        "An attacker relabelled many of your rows before you split them. Why may the test score "
        "still be high?",
        right="The test rows carry the same false labels",
        why="The model learns the lie, and the test rewards it. Only rows that you trust can show "
        "the damage.",
        wrong={
            "Wrong labels cancel out in a large data set": "Random slips may. An attacker's all push "
            "the same way.",
            "A model can't learn a pattern that is false": "A model learns whatever pattern its rows hold.",
            "One split was too few, and ten folds would show it": "Every fold is cut from the same "
            "poisoned data.",
        },
    ),
    Question(
        "Your model scores 0.95 on a large test set from hospital A. What does that say about hospital B?",
        right="Little, unless B's rows are like A's",
        why="A test speaks for the distribution that its rows came from. To know about B, test at B.",
        wrong={
            "It will score about 0.95, since the test set is large": "More rows shrink the luck of the "
            "draw. They don't change which bag was drawn from.",
            "It will score about 0.95, if no patient was on both sides": "That takes care of independence. "
            "The rows must also be identically distributed.",
            "It is certain to score less there": "It often does, but B's cases could also be easier. You "
            "don't know.",
        },
    ),
]
