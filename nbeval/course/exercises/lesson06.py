"""Costs and thresholds."""

import numpy as np

from nbeval.core.types import Array
from nbeval.course import Exercise, Question

_CASES = np.array([1, 1, 0, 1, 0, 0, 1, 0]), np.array([0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2])


def _costs(truth: Array, scores: Array, fp: float, fn: float, above: np.ufunc = np.greater_equal) -> Array:
    """The cost with each score as the threshold."""
    flagged = above(scores, scores[:, None])
    return fp * (flagged @ (1 - truth)) + fn * (~flagged @ truth)


EXERCISES = {
    "gain": Exercise(
        4500,
        why="Four alarms in five are false, and the model is still well worth having.",
        mistakes=[
            (4800, "A look costs 10 also when it finds a fraud."),
            (2500, "The missed frauds are lost with no model too, so they don't change the comparison."),
            (
                2800,
                "Every look costs 10, also the successful ones. And the missed frauds are lost with "
                "no model too.",
            ),
            (6000, "That is the saving. Now pay for the looks."),
            (-4500, "That is the cost, which is negative. The gain has the other sign."),
        ],
        hints=[
            "Go through the four cells. In each, what is different from having no model?",
            "Only flagged payments change anything: TP + FP looks are paid for, and TP frauds are stopped.",
        ],
    ),
    "break_even": Exercise(
        0.04,
        tolerance=0.001,
        why="A part that is 95% likely to be sound should still be scrapped.",
        mistakes=[
            (0.96, "The costs are swapped. When a miss is dear, a small suspicion is enough."),
            (20 / 480, "That is the odds. Divide by the sum of the two costs."),
            (0.5, "That is right only if both mistakes cost the same."),
        ],
        hints=[
            "Cracked is the positive class. Which of the two mistakes is the false positive?",
            "Scrapping costs (1 − p) × 20 on average, and shipping costs p × 480. Where are they equal?",
        ],
    ),
    "search": Exercise(
        lambda truth, scores, fp, fn: scores[_costs(truth, scores, fp, fn).argmin()],
        cases=[(*_CASES, 1, 3), (*_CASES, 3, 1), (*_CASES, 2, 3)],
        why="On the lesson's eight cases it picks 0.3, 0.6 or 0.8 as the prices change: the corners "
        "of the hull.",
        mistakes=[
            (
                lambda truth, scores, fp, fn: scores[_costs(truth, scores, fn, fp).argmin()],
                "The costs are swapped. A false positive is a flagged row whose truth is 0.",
            ),
            (
                lambda truth, scores, fp, fn: scores[_costs(truth, scores, fp, fn, np.greater).argmin()],
                "A score that equals the threshold is flagged too: use `>=`.",
            ),
            (
                lambda truth, scores, fp, fn: _costs(truth, scores, fp, fn).min(),
                "That is the lowest cost. Return the threshold that gives it.",
            ),
            (
                lambda truth, scores, fp, fn: scores[_costs(truth, scores, 1, 1).argmin()],
                "That makes the fewest mistakes. Multiply each kind by its cost.",
            ),
        ],
        hints=[
            "In `cost`, count FP and FN as the section From a list of cases does, and multiply each "
            "by its price.",
            "`min(scores, key=cost)` gives the score for which `cost` is lowest.",
        ],
    ),
    "floor": Exercise(
        {"recall": 170 / 180, "precision": 0.1446},
        why="The floor held this time, with some luck. Its price is that six alarms in seven are false.",
        mistakes=[
            (
                {"recall": 0.9},
                "Exactly 0.9 comes from the rows that chose the threshold. Choose with `report`, and "
                "measure with `test`.",
            ),
            (
                {"precision": 0.7},
                "That is at the threshold of 0.5. Move the test report with `test.at(...)`.",
            ),
        ],
        hints=[
            'The goal is `maximize="precision", subject_to={"recall": 0.9}`.',
            'The choice has a `.threshold`, and `test.at(threshold)["precision"]` measures it on '
            "the test rows.",
        ],
    ),
}

QUIZ = [
    Question(
        "Misses become dearer, and nothing else changes. What happens to the best threshold?",
        right="It falls, so more rows are flagged",
        why="You accept more false alarms to avoid misses, and move up and to the right along the hull.",
        wrong={
            "It rises, so the model is more careful": "A higher threshold flags fewer rows, and so "
            "misses more.",
            "It stays, since the ROC curve is the same": "The curve is the same, but the line of equal cost "
            "has tilted, and touches it elsewhere.",
            "It stays until the model is trained again": "The threshold is applied to the scores "
            "afterwards. No training is needed.",
        },
    ),
    Question(
        "A threshold's point lies strictly inside the convex hull of the ROC curve. When is it the cheapest?",
        right="Never",
        why="Whatever its slope, a line that slides to the top left leaves the curve at a corner "
        "of the hull.",
        wrong={
            "When both mistakes cost the same": "That gives one particular slope. A line of any slope "
            "touches the hull last.",
            "When the positive class is very rare": "Prevalence changes the slope of the line, and so only "
            "which corner wins.",
            "When the scores are not calibrated": "The ROC curve and its hull depend only on the order of "
            "the scores.",
        },
    ),
    Question(
        "You halve every score of a calibrated model. What changes?",
        right="It loses its calibration, and keeps its AUC",
        why="The order is the same, but of the rows now scored 0.2, about 40% are positive.",
        wrong={
            "It keeps its calibration, and its AUC is halved": "The AUC depends only on the order of the "
            "scores, which is the same.",
            "Both its calibration and its AUC get worse": "Every pair of rows is still in the same order.",
            "Nothing, since the order is the same": "That holds for the AUC. Calibration is about the "
            "values themselves.",
        },
    ),
    Question(
        "You try every threshold on 200 rows, and the best F1 is 0.71. What should you expect from that "
        "threshold on new rows?",
        right="Probably less than 0.71",
        why="The winner was picked partly for its luck on these rows, and the luck won't come again.",
        wrong={
            "About 0.71, since the model wasn't trained on those rows": "The model wasn't, but the "
            "threshold was.",
            "Probably more than 0.71, since it is now tuned": "The 0.71 already includes the gain from "
            "tuning, and some luck as well.",
            "Exactly 0.71, if the scores are calibrated": "Calibration doesn't remove the luck of a "
            "small sample.",
        },
    ),
]
