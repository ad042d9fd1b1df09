"""Cross-validation and the bootstrap."""

import numpy as np

from nbeval.course import Exercise, Question

EXERCISES = {
    "count": Exercise(
        {"fits": 15, "training_rows": 160, "times_tested": 3},
        why="Each repeat tests every row once, and trains on it four times.",
        mistakes=[
            ({"fits": 5}, "That is one repeat. Each new deal needs new models."),
            ({"fits": 3}, "Each repeat fits one model for every fold."),
            (
                {"training_rows": 40},
                "That is one fold, which is for testing. The model trains on the others.",
            ),
            ({"training_rows": 200}, "Only the final model sees every row. These leave one fold out."),
            ({"times_tested": 1}, "That is so within one repeat, and there are three."),
            (
                {"times_tested": 15},
                "A row is in just one fold of each deal. In the other fits it is a training row.",
            ),
            ({"times_tested": 12}, "That is how often it is trained on."),
        ],
        hints=[
            "Work out one repeat first: how large is a fold, and how many folds train each model?",
            "One repeat makes 5 fits and tests each row once. The repeats don't change the size of a fold.",
        ],
    ),
    "leave_one_out": Exercise(
        0.0,
        why="Leaving out a cat makes dogs the majority, and the other way round. Stratified folds would "
        "give the true 0.5.",
        mistakes=[
            (0.5, "That is its true accuracy. But take one cat out: which class is now the commonest?"),
            (
                9 / 19,
                "That is the share of training rows in the test row's class. The learner doesn't draw lots: "
                "it names the majority.",
            ),
            (1, "That is its error rate."),
        ],
        hints=[
            "Suppose that the row left out is a cat. Count the cats and dogs that are left.",
            "There are 9 cats and 10 dogs, so what does it predict for the cat? Now leave out a dog.",
        ],
    ),
    "out_of_bag": Exercise(
        lambda drawn, n: np.setdiff1d(range(n), drawn),
        cases=[(np.array([3, 0, 3, 5, 0, 2]), 6), (np.array([1, 1, 2, 1, 3]), 5)],
        why="On average they are a little over a third of the rows. Bagging, in lesson 14, uses the "
        "same samples.",
        mistakes=[
            (lambda drawn, n: np.unique(drawn), "Those are the rows in the bag, which the model trains on."),
            (lambda drawn, n: n - len(set(drawn)), "That is how many there are. Return the row numbers."),
            (
                lambda drawn, n: np.setdiff1d(range(1, n + 1), drawn),
                "The rows count from 0, so the last is `n - 1`.",
            ),
        ],
        hints=[
            "They are the numbers in `range(n)` that were never drawn.",
            "Use a list comprehension with `not in`, or `np.setdiff1d`.",
        ],
    ),
    "point_632": Exercise(
        0.632 * 0.3 + 0.368 * 0.05,
        why="With so wide a gap between the two errors the model is overfitting, and .632+ would say more.",
        mistakes=[
            (0.368 * 0.3 + 0.632 * 0.05, "The weights are swapped. The larger goes to the out-of-bag error."),
            (0.175, "That is the plain mean. The weights are 0.632 and 0.368."),
            (0.632 * 0.3, "Add the training error's part too."),
        ],
        hints=[
            "It is a weighted mean of the two errors.",
            "The out-of-bag error gets the weight 0.632, and the training error the rest.",
        ],
    ),
}

QUIZ = [
    Question(
        "After 10-fold cross-validation, which model do you put to use?",
        right="A new one, fitted on all the rows",
        why="The ten were only for the estimate. More rows make a better model.",
        wrong={
            "The one with the best score on its fold": "It probably had the easiest test rows, and it has "
            "seen only nine tenths of the data.",
            "The one whose score is nearest the mean": "Its score is mostly the luck of its fold, and it "
            "has seen only nine tenths of the data.",
            "The last one, which has learned from every fold": "Each fold's model starts from nothing. The "
            "last has never seen the last fold.",
        },
    ),
    Question(
        "You pick the 10 features that best match the labels, using all the rows. Then you cross-validate a "
        "model on them. The estimate is:",
        right="Too high, since the test rows helped to choose",
        why="Choosing features is learning. Put it in the pipeline, so that it is done again in each "
        "training set.",
        wrong={
            "Fair, since each model is tested on unseen rows": "The model didn't see those rows, but the "
            "choice of features saw them, labels and all.",
            "Too low, since features were thrown away": "Whatever was lost, the rest were picked for "
            "matching these very test labels.",
            "Fair, so long as the folds are stratified": "Stratifying keeps the class shares. It does "
            "nothing about a leak.",
        },
    ),
    Question(
        "A bootstrap sample is drawn from 1,000 rows. What does it hold?",
        right="1,000 rows, of which about 632 are distinct",
        why="The rest are repeats, and about 368 rows are left out of the bag to test on.",
        wrong={
            "632 rows, all of them distinct": "There are as many draws as rows. With replacement, some come "
            "up more than once.",
            "The same 1,000 rows, in a new order": "That is drawing without replacement, which would leave "
            "nothing to test on.",
            "1,000 rows, of which about 368 are distinct": "About 368 is the number that are never drawn.",
        },
    ),
    Question(
        "For which model is the plain .632 estimate most misleading?",
        right="1-NN on noisy labels",
        why="Its training error is 0 however bad it is, and that takes over a third off the estimate. .632+ "
        "corrects for this.",
        wrong={
            "A model that always says the same class": "Its training and out-of-bag errors are about equal, "
            "so any mix of them is fair.",
            "A straight line fitted to many rows": "It hardly overfits, so its training error is "
            "nearly honest.",
            "1-NN on classes that lie far apart": "Its training error is 0, but so, nearly, is its "
            "true error.",
        },
    ),
]
