"""Is A better than B?"""

from nbeval.course import Exercise, Question

EXERCISES = {
    "rows": Exercise(
        1537,
        tolerance=70,  # 2 in place of 1.96 gives 1,600
        why="About 1,500 rows, for two points either way. One point would take four times as many.",
        mistakes=[
            (400, "That makes one standard error 0.02. The interval reaches 1.96 of them each way."),
            (784, "When you square both sides, the 1.96 is squared too."),
            (6147, "That is for a whole width of 0.02. We want 0.02 on each side."),
            (30.7, "When you square both sides, the 0.02 is squared too."),
        ],
        hints=[
            "Set 1.96 √(0.8 × 0.2 / n) equal to 0.02, and square both sides.",
            "n = 1.96² × p(1 − p) / 0.02².",
        ],
    ),
    "mcnemar": Exercise(
        {"rows_that_count": 10, "p_value": 22 / 1024},
        why="A lead of four points is significant here, where six points weren't before. What counts is how "
        "lopsided the disagreements are.",
        mistakes=[
            ({"rows_that_count": 200}, "Rows on which the models agree can't favour either of them."),
            ({"rows_that_count": 30}, "Where both are wrong, neither wins."),
            ({"rows_that_count": 8}, "That is A's lead. Count every row on which they disagree."),
            (
                {"p_value": 11 / 1024},
                "That counts only leads for A. Double it, since a lead for B would be as surprising.",
            ),
            (
                {"p_value": 20 / 1024},
                "That is for exactly 9 wins. Count the results that are more extreme too.",
            ),
        ],
        hints=[
            "Each row on which they disagree is a coin toss. In how many ways can A win at least 9?",
            "Add `comb(10, 9)` and `comb(10, 10)`, double that, and divide by `2**10`.",
        ],
    ),
    "corrected": Exercise(
        lambda s, folds, repeats: s * (1 / (folds * repeats) + 1 / (folds - 1)) ** 0.5,
        cases=[(0.3, 10, 10), (0.5, 5, 1), (0.4, 2, 5)],
        why="With ten folds it never falls below s / 3, however often you repeat. Only new rows can do more.",
        mistakes=[
            (
                lambda s, folds, repeats: s / (folds * repeats) ** 0.5,
                "That is the naive standard error. Add the term for the shared rows.",
            ),
            (
                lambda s, folds, repeats: s * (1 / (folds * repeats) + 1 / folds) ** 0.5,
                "You divided the test rows by all rows. One fold tests, and `folds - 1` train.",
            ),
            (
                lambda s, folds, repeats: s * (1 / folds + 1 / (folds - 1)) ** 0.5,
                "J counts the splits of all the repeats.",
            ),
            (
                lambda s, folds, repeats: s * (1 / (folds * repeats) + 1 / (folds - 1)),
                "The square root is missing.",
            ),
        ],
        hints=[
            "J is the number of splits in all: folds times repeats.",
            "Test rows over training rows is `1 / (folds - 1)`.",
        ],
    ),
    "read": Exercise(
        {"first": "need more data", "second": "A is better", "third": "as good as equal"},
        why="The third is significant and doesn't matter. The first isn't significant, and might matter a "
        "great deal.",
        mistakes=[
            (
                {"first": "as good as equal"},
                "It holds zero, but also a lead of nine points. Not significant doesn't mean equal.",
            ),
            ({"first": "A is better"}, "It leans towards A, but B could be four points ahead."),
            ({"second": "need more data"}, "Every value in it is a lead for A, and large enough to matter."),
            (
                {"third": "A is better"},
                "The lead is significant, but even its upper end is too small to matter to you.",
            ),
            (
                {"third": "need more data"},
                "The interval is very narrow already. Does any value in it matter to you?",
            ),
        ],
        hints=[
            "An interval holds the differences that the data leave open.",
            "Is it wholly above 0.01, wholly between −0.01 and 0.01, or neither?",
        ],
    ),
}

QUIZ = [
    Question(
        "A comparison of two models gives p = 0.40. What may you conclude?",
        right="These data cannot tell them apart",
        why="There may be no difference, or too few rows to show one. The interval says how large "
        "it could be.",
        wrong={
            "The two models are equally good": "In the lab, a real lead of five points wasn't significant "
            "in most studies of 100 rows.",
            "There is a 40% chance that they are equal": "A p-value assumes that they are equal, and says "
            "how often luck would then give such a lead.",
            "The leader is better, with a chance of 60%": "One minus p is not the chance that a "
            "lead is real.",
        },
    ),
    Question(
        "Why does a plain t test on 10 × 10 cross-validation raise so many false alarms?",
        right="The scores share rows, so they aren't independent",
        why="It takes a hundred views of one data set for a hundred data sets, so its standard error is "
        "far too small.",
        wrong={
            "A hundred scores are too few for a t test to work": "More repeats make it worse. Move the "
            "lab's slider and see.",
            "Each model is tested on rows that it was trained on": "Within a split it never is. The overlap "
            "is between splits.",
            "The two learners should have had different splits": "Sharing the splits is right: it is what "
            "makes the test paired.",
        },
    ),
    Question(
        "What does the 95% in a confidence interval promise?",
        right="Such intervals hold the truth for 95% of test sets",
        why="It is a promise about the recipe, and only for rows like the test rows.",
        wrong={
            "The model is right on 95% of the rows that it meets": "That would be its accuracy. The "
            "interval says how well we know the accuracy.",
            "95% of future test scores will fall in this interval": "A future score has luck of its own, so "
            "it falls outside more often than that.",
            "The score stays in this range even if the data shifts": "The interval covers the luck of the "
            "draw, and nothing from lesson 08.",
        },
    ),
    Question(
        "On plenty of rows, a short tree and a large network are within 0.002 of each other. A bank must "
        "explain each refusal. Which should it use?",
        right="The tree, since its reasons can be read",
        why="When the difference is too small to matter, the other criteria decide.",
        wrong={
            "Whichever scored higher, however slightly": "That gives up something that the bank needs, for "
            "a lead that may be luck.",
            "The network, since larger models generalise better": "The test says that here it makes next to "
            "no difference.",
            "Neither, until one is significantly better": "With enough rows any difference becomes "
            "significant. It still wouldn't matter.",
        },
    ),
]
