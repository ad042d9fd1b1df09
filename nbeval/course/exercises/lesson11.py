"""Validation and optimization bias."""

from nbeval.course import Exercise, Question

_CHOSEN = ["tree depth", "k in k-NN", "number of layers"]

EXERCISES = {
    "hyper": Exercise(
        set(_CHOSEN),
        why="All three set how flexible the model is, which is why training error can't choose them.",
        mistakes=[
            (
                ["split threshold", "network weights"],
                "Those are the parameters, which fitting finds. You want the others.",
            ),
            (
                [*_CHOSEN, "split threshold"],
                "A tree finds the threshold of each split by itself, from the training rows.",
            ),
            ([*_CHOSEN, "network weights"], "The weights are what training a network adjusts."),
            (_CHOSEN[:2], "One is missing. What must you decide about a network before you can train it?"),
        ],
        hints=[
            "Which would you have to type in before calling `fit`?",
            "There are three. Spell them as in `settings`.",
        ],
    ),
    "luck": Exercise(
        {"one": 1 / 32, "any_of_50": 1 - (31 / 32) ** 50},
        why="A perfect score would be surprising from one model. From the best of fifty, you "
        "should expect it.",
        mistakes=[
            ({"one": 0.5}, "That is the chance for one row. It must happen five times running."),
            ({"one": 0.1}, "Multiply the five chances together."),
            (
                {"any_of_50": 50 / 32},
                "That is the expected number of perfect models. A chance can't be above 1.",
            ),
            ({"any_of_50": (31 / 32) ** 50}, "That is the chance that none is perfect. You want the rest."),
            ({"any_of_50": 1 / 32}, "That is for one model. With fifty tries, luck has more chances."),
        ],
        hints=[
            "The chances of independent events multiply.",
            "Find the chance that a model is not perfect, and then that all fifty aren't. Take that from 1.",
        ],
    ),
    "simplest": Exercise(
        {"standard_error": 0.015, "depth": 4},
        why="Half the depth of the winner, for a difference of four rows in 400.",
        mistakes=[
            ({"standard_error": 0.09 / 400}, "That is the variance. Take its square root."),
            ({"standard_error": 0.3}, "Divide by the number of rows before you take the root."),
            ({"depth": 8}, "That is the winner. Is a simpler tree within one standard error of it?"),
            ({"depth": 6}, "Depth 6 reaches the mark, but so does a simpler tree."),
            ({"depth": 3}, "Depth 3 scores 0.875. The mark is one standard error below the best, not two."),
        ],
        hints=[
            "The standard error is √(p(1 − p)/n), with the best score as p.",
            "The mark is 0.885. Take the first depth that reaches it.",
        ],
    ),
    "fits": Exercise(
        205,
        why="A plain search with 4 folds takes 40. That price is why nbeval's default correction reuses its "
        "predictions.",
        mistakes=[
            (200, "Nearly. Each outer fold also refits its winner before scoring it."),
            (201, "The winner is refitted in every outer fold, not just once."),
            (40, "That is one inner search. It is run again for each outer fold."),
            (
                50,
                "Each candidate is cross-validated inside each outer fold, so the inner folds "
                "multiply it too.",
            ),
            (246, "That includes the last search, which gives the model. Count only what gives the score."),
        ],
        hints=[
            "Count the fits within one outer fold first.",
            "Each has 4 × 10 fits for the search, and one refit.",
        ],
    ),
}

QUIZ = [
    Question(
        "What is optimization bias?",
        right="The winner's validation score minus its true score",
        why="It is the luck that was picked along with the winner, and it is there even if all the "
        "models are equal.",
        wrong={
            "The winner's score minus that of a model picked at random": "Some of that gap may be real "
            "skill. The bias compares one model with itself on new rows.",
            "The winner's training score minus its validation score": "That gap comes from fitting the "
            "parameters, and is there with no search at all.",
            "The error left when an optimiser stops too early": "It comes from optimising too well, on "
            "too few rows.",
        },
    ),
    Question(
        "What does validation error estimate, and when is it unbiased?",
        right="Test error, for a model chosen without those rows",
        why="Once the rows have helped to choose the model, they flatter it.",
        wrong={
            "Training error, for a model chosen without those rows": "Training error needs no estimate: you "
            "can count it. The aim is the error on new rows.",
            "Test error, for any model not fitted on those rows": "The winner of a search wasn't fitted on "
            "them either, and its score is too good.",
            "Test error, provided that it comes from k-fold CV": "In the lab, the best cross-validated "
            "score on pure noise was 69%.",
        },
    ),
    Question(
        "Which search should you expect to have the largest optimization bias?",
        right="1,000 models on 50 validation rows",
        why="Few rows leave much to luck, and many models give it many chances.",
        wrong={
            "1,000 models on 5,000 validation rows": "With that many rows every score is close to its "
            "truth, so there is little luck to pick.",
            "5 models on 50 validation rows": "The scores are noisy, but the best of five is less extreme "
            "than the best of a thousand.",
            "1 model on 10 validation rows": "That score is very noisy, but nothing was chosen by it, so it "
            "has no bias.",
        },
    ),
    Question(
        "In nested cross-validation, the five outer folds pick three different depths. What should you do?",
        right="Report their mean score, and search again on all rows",
        why="Nesting scores the procedure. The final model is what that procedure gives on all the rows.",
        wrong={
            "Keep the model from the outer fold with the best score": "That chooses by the outer folds, and "
            "brings the bias straight back.",
            "Try other seeds until all five folds agree on a depth": "Disagreement only means that several "
            "depths are about as good. Hunting for a seed is one more search.",
            "Report the best inner score, since it used more fits": "The inner scores made the choice, so "
            "they are the biased ones.",
        },
    ),
]
