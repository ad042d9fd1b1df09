"""Ensembles."""

import numpy as np

from nbeval.course import Exercise, Question

EXERCISES = {
    "majority": Exercise(
        lambda said: (said.mean(axis=0) > 0.5).astype(int),
        cases=[
            (np.array([[1, 0, 1, 0], [1, 1, 0, 0], [1, 0, 1, 0]]),),
            (np.array([[1, 1], [1, 1], [0, 1], [0, 0], [0, 0]]),),
        ],
        why="Put probabilities in place of the decisions, and the mean of each column gives a soft vote.",
        mistakes=[
            (
                lambda said: said.mean(axis=1) > 0.5,
                "That gives one answer for each member. Go down the columns, with `axis=0`.",
            ),
            (
                lambda said: said.mean(axis=0),
                "That is the share of votes for 1. Now turn it into a decision.",
            ),
            (lambda said: said.sum(axis=0) >= 2, "Two votes are a majority of three, but not of five."),
            (lambda said: said.max(axis=0), "That says 1 if any member does. It takes more than half."),
        ],
        hints=[
            "For each column, find the share of members that say 1.",
            "`said.mean(axis=0)` gives those shares. Compare them with one half.",
        ],
    ),
    "three": Exercise(
        {"independent": 0.896, "copies": 0.8},
        why="Real members usually land between the two.",
        mistakes=[
            ({"independent": 0.512}, "That is the chance that all three are right. Two are enough."),
            (
                {"independent": 0.64},
                "Any of the three could be the one that is wrong, so that term counts three times.",
            ),
            ({"independent": 0.384}, "That is exactly two right. Add the chance that all three are."),
            ({"independent": 0.992}, "That is the chance that at least one is right, but one is outvoted."),
            ({"copies": 0.896}, "Copies always agree, so there is nobody to outvote a mistake."),
            (
                {"copies": 0.512},
                "Chances multiply only for independent events. If one copy is right, all are.",
            ),
        ],
        hints=[
            "The vote is right if three are right, or exactly two.",
            "That is p³ + 3p²(1 − p). For the copies, no sum is needed.",
        ],
    ),
    "boost": Exercise(
        {"its_error": 0.25, "first_row": 0.25, "last_row": 1 / 3},
        why="The last row is still the heaviest. The weights remember every round so far.",
        mistakes=[
            ({"its_error": 0.4}, "That counts rows. Boosting adds up their weights."),
            ({"first_row": 0.5}, "The mistakes hold half of the weight together, and there are two of them."),
            ({"first_row": 0.125}, "This row was missed, so its weight must grow."),
            (
                {"last_row": 1 / 6},
                "The rows that were right share their half in proportion to their old weights, not equally.",
            ),
            ({"last_row": 0.5}, "The three rows that were right must shrink, to hold one half between them."),
        ],
        hints=[
            "The error is the total weight of the missed rows.",
            "Divide a missed row's weight by 2e, and any other by 2(1 − e).",
        ],
    ),
    "method": Exercise(
        {"unstable": "bagging", "rigid": "boosting", "huge": "partitions"},
        why="Bagging is for variance, boosting for bias, and partitions for size.",
        mistakes=[
            (
                {"unstable": "boosting"},
                "Boosting feeds on training mistakes, and this tree makes none. Its trouble is variance.",
            ),
            ({"rigid": "bagging"}, "Every bootstrap sample gives much the same line, with the same bias."),
            (
                {"rigid": "partitions"},
                "With so few rows, each part would be tiny, and each member as rigid as before.",
            ),
            ({"huge": "bagging"}, "A bootstrap sample is drawn from all the rows, and you can't keep them."),
            (
                {"huge": "boosting"},
                "Boosting goes back over all the rows in each round, and you can't keep them.",
            ),
        ],
        hints=["Is the trouble bias, variance, or the amount of data?", "Each method is used once."],
    ),
}

QUIZ = [
    Question(
        "You have a model that is right 85% of the time. Which two partners should help it most in a vote?",
        right="Two at 82%, which each fail on different rows",
        why="Where only one member is wrong, the other two outvote it.",
        wrong={
            "Two at 86%, which fail on nearly the same rows as it does": "They repeat its mistakes, so the "
            "vote stays near 86%.",
            "Two exact copies of it, to confirm its answers": "Copies always agree, so the vote is the "
            "same model.",
            "Two that toss coins, for the greatest diversity": "Members must also beat chance. These would "
            "sometimes outvote a right answer.",
        },
    ),
    Question(
        "A boosted ensemble is made of 500 stumps. Can it overfit?",
        right="Yes: together they make a flexible model",
        why="Each round adds detail, and with noisy labels the later rounds chase the noise.",
        wrong={
            "No: an ensemble of simple models is a simple model": "Its members are simple. In the lab, a "
            "vote of straight lines drew a circle.",
            "No: voting always cancels the members' errors": "It cancels independent errors. These members "
            "were all steered towards the same odd rows.",
            "Only if one of the stumps overfits by itself": "A stump hardly can. The flexibility comes from "
            "combining them.",
        },
    ),
    Question(
        "How do bagging and boosting differ in drawing a member's training rows?",
        right="Boosting favours the rows that earlier members missed",
        why="So boosting must fit its members in order, while bagging can fit them all at once.",
        wrong={
            "Bagging favours the rows that earlier members missed": "Bagging gives every row the same "
            "chance, every time.",
            "Boosting favours the test rows that the vote gets wrong": "That would break the golden rule. "
            "The weights are on training rows.",
            "Bagging gives each member rows that no other one has": "Those are partitions. Bootstrap "
            "samples overlap a great deal.",
        },
    ),
]
