"""The confusion matrix."""

from nbeval.course import Exercise, Question

EXERCISES = {
    "count": Exercise(
        {"tp": 3, "fn": 1, "fp": 2, "tn": 6},
        why="The four counts add up to the twelve parts, which is always worth checking.",
        mistakes=[
            (
                {"fn": 2, "fp": 1},
                "You have swapped the two errors. The second word is what the camera said, so a false "
                "negative is a cracked part that it called sound.",
            ),
            ({"tp": 6}, "Those are the sound parts. Positive means what we look for, and that is a crack."),
            ({"tp": 4}, "That is every cracked part. A true positive must also be called cracked."),
            ({"tp": 5}, "That is every alarm. A true positive must also really be cracked."),
        ],
        hints=[
            "Take the parts one at a time, and ask: what did the camera say, and was it right?",
            "Called cracked and cracked is TP. Called sound but cracked is FN. Called cracked but "
            "sound is FP.",
        ],
    ),
    "measures": Exercise(
        {"recall": 0.75, "precision": 0.6, "specificity": 0.875, "accuracy": 0.85},
        why="Four fair descriptions of one test, from 60% to 88%. Each answers a different question.",
        mistakes=[
            (
                {"recall": 0.6},
                "That is precision: you divided by the column. Recall is about all who are ill.",
            ),
            ({"recall": 0.15}, "You divided by everyone. Recall looks only at the people who are ill."),
            (
                {"precision": 0.75},
                "That is recall: you divided by the row. Precision is about all the alarms.",
            ),
            ({"specificity": 0.125}, "That is the false positive rate. Specificity is the rest of that row."),
            (
                {"specificity": 140 / 150},
                "You divided by the column. Specificity is about all who are healthy.",
            ),
            ({"accuracy": 0.15}, "That is the error rate. Accuracy counts the right answers."),
            ({"accuracy": 0.8125}, "That is the mean of recall and specificity. Accuracy counts people."),
        ],
        hints=[
            "Each measure is a share. First decide which people it is a share of.",
            "Recall is a share of the ill row, specificity of the healthy row, precision of the "
            "flagged column.",
            "Recall is `tp / (tp + fn)`. The others follow the same pattern.",
        ],
    ),
    "f_beta": Exercise(
        lambda p, r, beta: (1 + beta**2) * p * r / (beta**2 * p + r),
        cases=[(0.5, 0.8, 1), (0.5, 0.8, 2), (0.9, 0.3, 0.5), (0.6, 0.6, 3)],
        why="A quick test of any such formula: when precision equals recall, F must equal them too.",
        mistakes=[
            (
                lambda p, r, beta: (1 + beta) ** 2 * p * r / (beta**2 * p + r),
                "You squared (1 + β). Only β is squared, or a perfect model would score above 1.",
            ),
            (
                lambda p, r, beta: (1 + beta**2) * p * r / (p + beta**2 * r),
                "The β² is on the wrong term, so a large β favours precision. It goes with P.",
            ),
            (
                lambda p, r, beta: (1 + beta**2) * p * r / (beta**2 * (p + r)),
                "In the denominator, β² multiplies P alone.",
            ),
            (lambda p, r, beta: (1 + beta) * p * r / (beta * p + r), "β is squared, in both places."),
            (lambda p, r, beta: 2 * p * r / (p + r), "That is F1. It doesn't use `beta` yet."),
        ],
        hints=[
            "The formula is in the section on F1. In Python, β² is `beta**2`.",
            "Put brackets round the whole denominator, and round `1 + beta**2`.",
        ],
    ),
    "macro": Exercise(
        (0.9 + 0.8 + 0.1) / 3,
        why="Accuracy is 0.79, because the rare class hardly counts in it. Macro recall shows the failure.",
        mistakes=[
            (75 / 95, "That is accuracy, which is also micro recall. Macro gives each class an equal say."),
            (
                (54 / 65 + 20 / 29 + 1) / 3,
                "That is macro precision: you divided by the columns. The true classes are the rows.",
            ),
            (1.8, "That is the sum of the three recalls. Now take their mean."),
        ],
        hints=[
            "Find one recall for each class: its diagonal cell, as a share of its row.",
            "`table.diagonal()` gives the diagonal, and `table.sum(axis=1)` the row totals.",
        ],
    ),
}

QUIZ = [
    Question(
        "A spam filter must almost never put a real message in the spam folder. With spam as the positive "
        "class, which measure should you watch most closely?",
        right="Precision",
        why="A real message in the spam folder is a false positive, and precision falls with each one.",
        wrong={
            "Recall": "Recall looks only at the spam. A filter that bins everything has perfect recall.",
            "Accuracy": "Accuracy counts a lost message and a missed spam alike, and here they aren't alike.",
            "F-beta with β = 2": "A β above 1 leans towards recall, which is the other kind of mistake.",
        },
    ),
    Question(
        "Which of these is F-beta, for precision P and recall R?",
        right="(1 + β²) PR / (β²P + R)",
        why="With β = 1 it is F1, and as β grows it tends to R.",
        wrong={
            "(1 + β)² PR / (β²P + R)": "Try a perfect model, with P = R = 1 and β = 1. This gives 2.",
            "(1 + β²) PR / (P + β²R)": "As β grows this tends to P. A large β is meant to favour recall.",
            "(P + βR) / (1 + β)": "That is an ordinary mean, which stays high when one of the two is zero.",
        },
    ),
    Question(
        "How does accuracy treat false negatives?",
        right="Each counts as one error, like a false positive",
        why="So recall enters accuracy weighted by the share of positives. When that is small, it "
        "hardly shows.",
        wrong={
            "It ignores them, since FN is not in its numerator": "FN is in the denominator. Turn one TP into "
            "an FN in the lab, and accuracy falls.",
            "They make up half of it, whatever the class sizes": "That is balanced accuracy, the mean of "
            "recall and specificity.",
            "Each counts for more than a false positive does": "Accuracy knows nothing about "
            "costs. Every row "
            "counts the same.",
        },
    ),
    Question(
        "You add a thousand easy negatives to a test set, and the model gets them all right. What happens?",
        right="Accuracy rises, and F1 stays the same",
        why="Only TN grew, and precision, recall and F1 never look at it.",
        wrong={
            "Accuracy and F1 both rise": "F1 is made of TP, FP and FN. Which of them changed?",
            "Precision rises, and recall stays the same": "The new rows weren't flagged, so they aren't in "
            "precision's column.",
            "Nothing, since the model is the same": "A measure describes a model on some rows. Change the "
            "rows, and it can change.",
        },
    ),
]
