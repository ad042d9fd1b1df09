"""ROC curves."""

import numpy as np

from nbeval.core.types import Array
from nbeval.course import Exercise, Question


def _auc(positives: Array, negatives: Array, tie: float = 0.5) -> float:
    return float(np.heaviside(positives[:, None] - negatives, tie).mean())


EXERCISES = {
    "point": Exercise(
        {"across": 0.25, "up": 0.8},
        why="It flags 2 of the 8 negatives and 4 of the 5 positives, which is well above the chance line.",
        mistakes=[
            ({"across": 0.8}, "The axes are swapped. The false positive rate goes across."),
            ({"across": 0.75}, "That is specificity. Across is the share of the negatives that are flagged."),
            (
                {"across": 2 / 6},
                "That is a share of the alarms. The false positive rate is a share of the negatives.",
            ),
            ({"across": 2 / 13}, "You divided by all the cases. Divide by the negatives alone."),
            ({"up": 0.6}, "A score that equals the threshold is flagged too."),
            ({"up": 4 / 6}, "That is precision. The true positive rate is a share of the real positives."),
        ],
        hints=[
            "The flagged cases are those with a score of 0.5 or more. Count each class among them.",
            "Divide the flagged negatives by all negatives, and the flagged positives by all positives.",
        ],
    ),
    "auc": Exercise(
        _auc,
        cases=[
            (np.array([0.9, 0.8, 0.4]), np.array([0.7, 0.6, 0.3])),
            (np.array([0.9, 0.5, 0.5]), np.array([0.5, 0.2])),
            (np.array([0.3, 0.3]), np.array([0.3, 0.3, 0.3])),
        ],
        why="No threshold appears anywhere in it. This count is also known as the Mann-Whitney statistic.",
        mistakes=[
            (
                lambda p, n: _auc(p, n, 0),
                "You count a tie as a loss, so a model with one score for all would get 0. A tie is half.",
            ),
            (
                lambda p, n: _auc(p, n, 1),
                "You count a tie as a win, so a model with one score for all would get 1. A tie is half.",
            ),
            (lambda p, n: _auc(n, p), "That is the chance that the negative scores higher."),
            (
                lambda p, n: _auc(p, n) * len(p) * len(n),
                "That is the number of pairs. Divide by how many there are.",
            ),
            (
                lambda p, n: np.r_[p >= 0.5, n < 0.5].mean(),
                "That is accuracy at 0.5. The AUC compares pairs, and has no threshold.",
            ),
        ],
        hints=[
            "Compare every positive with every negative, with two loops or as in the section on the area.",
            "`(positives[:, None] > negatives).mean()` is the share of wins. Add half the share of ties.",
        ],
    ),
    "bug": Exercise(
        {"malignant_label": 0, "right_auc": 0.9375},
        why="Here 1 means benign. Swapping the classes turns an AUC into 1 minus itself.",
        mistakes=[
            (
                {"malignant_label": 1},
                "That is the colleague's guess too. The first name in `data.target_names` is label 0.",
            ),
            ({"malignant_label": "malignant"}, "Which number stands for that in `data.target`?"),
            ({"right_auc": 0.0625}, "That still asks whether benign tumours are larger. Change `positive=`."),
        ],
        hints=[
            "Print `data.target_names`. A name's position in it is its label.",
            "Call `nbeval.metrics.roc_auc` again, with that label as `positive=`.",
        ],
    ),
    "precision": Exercise(
        40 / 240,
        why="A point that looks superb in ROC space gives five false alarms for each fraud that it finds.",
        mistakes=[
            (0.8 / 0.82, "That would hold for classes of equal size. Turn each rate into a count first."),
            (200 / 240, "That is the share of the alarms that are false."),
            (0.8, "That is recall. Precision is a share of the alarms."),
            (0.2, "Divide by all the alarms: the true ones as well as the false."),
        ],
        hints=[
            "How many frauds are flagged, and how many honest payments?",
            "TP is `tpr * frauds`, and FP is `fpr * honest`.",
        ],
    ),
}

QUIZ = [
    Question(
        "A model has an AUC of 0.9. What does that mean?",
        right="In 90% of mixed pairs, the positive scores higher",
        why="The AUC is about the ranking. What happens at any one threshold is another question.",
        wrong={
            "It classifies 90% of the rows correctly": "That is accuracy, which needs a threshold. "
            "Squeezing the scores changed accuracy, and not the AUC.",
            "It finds 90% of the positives": "That is recall, which can be anything from 0 to 1, depending "
            "on the threshold.",
            "When it flags a row, it is right 90% of the time": "That is precision, which can be low "
            "despite a high AUC if positives are rare.",
        },
    ),
    Question(
        "On a large test set your new model has an AUC of 0.08. What should you do first?",
        right="Check the labels and the column of scores",
        why="Reversed, it would be 0.92. The model knows a lot, and something has turned it round.",
        wrong={
            "Collect more data, since it has learned nothing": "Learning nothing gives about 0.5. This "
            "model separates the classes very well, backwards.",
            "Lower the threshold": "The AUC covers every threshold already.",
            "Switch to a more powerful learner": "If labels or columns are swapped, a better learner will "
            "get even closer to 0.",
        },
    ),
    Question(
        "Two ROC curves cross. A has the larger AUC. Which model should you use?",
        right="The one that is higher where you will work",
        why="The AUC averages over all false positive rates, and you will use only one.",
        wrong={
            "A, since a larger area is better at every threshold": "The curves cross, so B is better "
            "somewhere. That may be where you need it.",
            "Either, since crossing curves mean equal models": "In the lab, two such models found 55% and "
            "8% of the positives at the same false positive rate.",
            "Neither, since crossing is a sign of a bug": "Curves cross all the time. It is a curve far "
            "below the diagonal that suggests a bug.",
        },
    ),
    Question(
        "You add nine more copies of every negative to a test set. What happens to the two curves?",
        right="ROC stays the same, and precision-recall drops",
        why="FP and TN both grow tenfold, so the false positive rate is unchanged. Precision sets FP "
        "against TP, and falls.",
        wrong={
            "Both drop, since there are more false positives": "There are more negatives in all too, so the "
            "share of them that is flagged is the same.",
            "ROC drops, and precision-recall stays the same": "Precision is TP / (TP + FP), and FP has "
            "grown tenfold.",
            "Both stay the same, since the scores are the same": "That holds for ROC. Precision depends on "
            "the mix of classes.",
        },
    ),
]
