"""The golden rule."""

from nbeval.course import Exercise, Question

EXERCISES = {
    "who": Exercise(
        {"b", "d", "e"},
        why="The test labels chose b's features, d's threshold and e's split. For a and c they "
        "chose nothing.",
        mistakes=[
            (
                ["a", "b", "d", "e"],
                "Trying many settings is fine on the training rows. Did a's test set choose anything?",
            ),
            (
                ["b", "c", "d", "e"],
                "Looking at the mistakes is fine, if the model and its score stay as they were.",
            ),
            (
                ["d", "e"],
                "When b picked the features, the future test rows were there too, with their labels.",
            ),
            (["b", "d"], "Which rows to test on is a choice too. What did e make it by?"),
            (["b", "e"], "A threshold is part of the model. Which rows chose d's?"),
        ],
        hints=[
            "For each, ask: with other test labels, would anything but the score have been different?",
            'Three of them broke it. Write a list, such as `["a", "c"]`.',
        ],
    ),
    "tidy": Exercise(
        {"claimed": 160 / 176, "in_use": 0.8},
        why="Eleven points, without touching the model. In use, nobody removes the hard rows for you.",
        mistakes=[
            (
                {"claimed": 0.92},
                "The rows were dropped, not counted as right. The number of right answers stays at 160.",
            ),
            ({"claimed": 136 / 176}, "Only mistakes were dropped, so all 160 right answers remain."),
            ({"in_use": 160 / 176}, "Rows like the dropped ones will still turn up in use."),
        ],
        hints=[
            "After the tidying, how many rows are left, and how many of them are right?",
            "The future is like the test set before it was edited.",
        ],
    ),
    "tries": Exercise(
        lambda k, alpha: 1 - (1 - alpha) ** k,
        cases=[(1, 0.05), (14, 0.05), (30, 0.1), (20, 0.0025)],
        why="At 0.05, fourteen tries make a false alarm more likely than not.",
        mistakes=[
            (
                lambda k, alpha: k * alpha,
                "That is the expected number of false alarms, which can pass 1. It is only an upper limit "
                "on the chance.",
            ),
            (lambda k, alpha: (1 - alpha) ** k, "That is the chance of no false alarm. You want the rest."),
            (lambda k, alpha: alpha**k, "That is the chance that every test raises one. One is enough."),
            (lambda k, alpha: 1 - 0.95**k, "That is right for 0.05. Now use `alpha`."),
        ],
        hints=[
            "First find the chance that all the tests stay quiet.",
            "One stays quiet with chance `1 - alpha`, and independent chances multiply.",
        ],
    ),
    "survive": Exercise(
        {"announced": 4, "left": 1},
        why="The other three aren't shown to be false. They are ideas, to be tested on new rows.",
        mistakes=[
            ({"left": 2}, "You divided by the four that looked good. All eight regions were tries."),
            ({"left": 4}, "The correction lowers the bar for p, to 0.05 divided by the number of tests."),
            ({"left": 0}, "0.05 / 8 is 0.00625. Look through the list again."),
            ({"announced": 3}, "0.048 is below 0.05 too, if only just."),
        ],
        hints=[
            "How many tests were run in all?",
            "Count the p-values below 0.05, and then those below 0.05 / 8.",
        ],
    ),
}

QUIZ = [
    Question(
        "Your planned test of A against B gives p = 0.08. Which next step is sound?",
        right="Report it, and plan a new test of a fixed size",
        why="The first result is reported as it fell, and the second gets rows of its own.",
        wrong={
            "Collect more rows until p falls below 0.05": "Then the result decides when you stop. Ten looks "
            "turn 5% of false alarms into 19%.",
            "Report whichever measure gives the smallest p": "Each measure is another chance for luck, and "
            "the test results would be choosing.",
            "Remove the outliers that A got wrong, and test again": "That edits the test set to suit the "
            "answer that you want.",
        },
    ),
    Question(
        "Browsing the test results, you notice that A beats B on weekend orders, with p = 0.01. What "
        "do you have?",
        right="A hypothesis, to be tested on other rows",
        why="You would have noticed any of dozens of such patterns, so this p-value doesn't mean "
        "what it says.",
        wrong={
            "A finding, since p is well below 0.05": "That holds for one test, chosen in advance. The data "
            "chose this one.",
            "A finding, since you ran only one formal test": "Your eye ran the others, when it picked "
            "weekends out of everything it saw.",
            "Proof that the pattern is only luck": "It may be real. These rows just can't be the "
            "judge of that.",
        },
    ),
    Question(
        "You changed your model thirty times, checking the test score each time. How can you get an "
        "unbiased score?",
        right="Freeze the model, and test it on new rows",
        why="Until then, report the old score as a validation score, and say how many tries it took.",
        wrong={
            "Shuffle the same rows, and split off a new test set": "The rows that guided your changes are "
            "still there, and some land in the new test set.",
            "Refit the final model from scratch, and test it again": "The leak is in the choices that you "
            "made, and a refit keeps those.",
            "You have one, since no test row was passed to `fit`": "The test set reached the model through "
            "your choice of which changes to keep.",
        },
    ),
]
