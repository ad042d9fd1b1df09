"""No free lunch, and the capstone."""

import numpy as np

from nbeval.course import Exercise, Question

EXERCISES = {
    "worlds": Exercise(
        {"agreeing": 32, "perfect": 1},
        why="Every learner is perfect in exactly one of them, and the training rows can't say which is ours.",
        mistakes=[
            ({"agreeing": 5}, "That is the number of unseen rows. Each of them can have either label."),
            (
                {"agreeing": 10},
                "Each unseen row doubles the number of worlds, so multiply the twos together.",
            ),
            ({"agreeing": 2**16}, "That is every labelling. The labels of 11 rows are already fixed."),
            ({"agreeing": 2**11}, "The seen rows have no freedom left. Count the labellings of the others."),
            ({"perfect": 16}, "It gets any one row right in half of the worlds. Here it must get all five."),
            ({"perfect": 0}, "Its guesses are themselves a labelling, so they match some world."),
        ],
        hints=[
            "Four yes-or-no features make 2⁴ possible rows. How many are unseen?",
            "Five are unseen, with two labels each. A learner makes just one list of guesses.",
        ],
    ),
    "defeat": Exercise(
        lambda guesses: 1 - guesses,
        cases=[(np.array([0, 1, 1, 0, 1]),), (np.array([1, 1, 1]),)],
        why="That world fits the training rows as well as any other. It exists for every learner, "
        "however clever.",
        mistakes=[
            (lambda guesses: guesses, "That is its best world, where every guess is right."),
            (
                lambda guesses: -guesses,
                "The labels must be 0 and 1. A minus sign, or `~` on whole numbers, gives others.",
            ),
            (lambda guesses: guesses[::-1], "That reverses the order. Change each label instead."),
        ],
        hints=[
            "You may label each point as you like, after seeing the guess.",
            "Turn each 0 into 1, and each 1 into 0.",
        ],
    ),
    "lunch": Exercise(
        0.3,
        why="Better than one half. The assumption paid for it, by ruling out 11 of the 16 worlds.",
        mistakes=[
            (0.5, "That is the mean over all 16 worlds. Only these five are possible."),
            (1.2, "That is the number of mistakes in a world. Divide by the four points."),
            (0.8, "That is the share of worlds with any mistake. Count the wrong points."),
            (0.7, "That is the accuracy. The error rate is the rest."),
        ],
        hints=[
            "Count the wrong guesses in each of the five worlds.",
            "There are 20 guesses in all. `possible != [0, 0, 1, 1]` marks the wrong ones.",
        ],
    ),
    "plan": Exercise(
        {"baseline": 0.903, "measure": "f1"},
        why="Doing nothing scores 90% on accuracy, and 0 on F1. And you chose before seeing any result.",
        mistakes=[
            ({"baseline": 0.097}, "That is the share of eights, which is its error rate."),
            ({"baseline": 0.5}, "The classes aren't the same size. How many of the rows aren't eights?"),
            ({"measure": "accuracy"}, "Accuracy is mostly about the other digits, as your baseline shows."),
            ({"measure": "recall"}, "Sending every digit to be checked has perfect recall."),
            ({"measure": "precision"}, "Precision doesn't notice missed eights."),
        ],
        hints=[
            'It is right on each row where `y_train == "other"`.',
            "Which measure counts both kinds of mistake, and leaves out the true negatives?",
        ],
    ),
    "compare": Exercise(
        {"leader": "SVM", "proven": False},
        why="A lead of ten points, and still not proven: each fold has only about 23 eights. You may choose "
        "it, but not claim that it is the best.",
        mistakes=[
            ({"leader": "logistic"}, "Look at the mean F1 of each. The highest is listed first."),
            ({"leader": "bayes"}, "For F1, higher is better."),
            (
                {"proven": True},
                'It beats naive Bayes. With `metric="f1"`, does the interval of its lead over logistic '
                "regression hold zero?",
            ),
        ],
        hints=[
            'Start with `runs = nbeval.cross_validate(candidates, X_train, y_train, positive="eight")`.',
            'Then print `nbeval.compare(runs, metric="f1")`, and read its verdict.',
        ],
    ),
    "tune": Exercise(
        3,
        why="A larger C scores a little more, but the difference is within noise.",
        mistakes=[
            (10, "That is the best by its own score. Is a simpler one within a standard error of it?"),
            (0.3, "That is the simplest of all, but it is far behind the best."),
        ],
        hints=[
            'Call `nbeval.select(SVC(), X_train, y_train, grid, metric="f1", positive="eight")`.',
            'The result has `.best` and `.simplest`. Each is a dict, with the key `"C"`.',
        ],
    ),
    "look": Exercise(
        {"f1": 108 / 112, "missed": 4, "recall_at_least": 0.836},
        why="It found 54 of 58 eights, with no false alarm. With so few eights, its true recall could still "
        "be as low as 84%, and your report should say so.",
        mistakes=[
            ({"f1": 595 / 599}, "That is the accuracy. Keep to the measure in your plan."),
            ({"missed": 0}, "Those are the false alarms. A missed eight is a false negative."),
            ({"recall_at_least": 54 / 58}, "That is the recall itself. Its interval starts at `.low`."),
        ],
        hints=[
            "`report = test.evaluate(SVC(C=3).fit(X_train, y_train))` is the one look.",
            'Use `report["f1"].value`, `report.counts.fn` and `report["recall"].low`.',
        ],
    ),
}

QUIZ = [
    Question(
        "What does the no free lunch theorem say?",
        right="Averaged over all labellings, learners tie on unseen points",
        why="So a learner can gain on some problems only by losing on others, which we hope never to meet.",
        wrong={
            "In practice, all learners do about equally well on real data": "On the spirals, 5-NN was twice "
            "as accurate as logistic regression. The tie is only over all labellings.",
            "No learner can do better than chance on any one given problem": "On one problem a learner can "
            "be perfect. It pays for that on others.",
            "A more accurate learner always needs more time to train": "The theorem says nothing about "
            "computing time.",
        },
    ),
    Question(
        "Why can k-NN beat guessing on real problems?",
        right="Close rows often do share a label",
        why="That is its inductive bias, and many real problems happen to fit it.",
        wrong={
            "It makes no assumptions about the data": "A learner with no assumption has no reason to prefer "
            "any label for an unseen point.",
            "The theorem covers only linear models": "The proof never asked how the guesses were made.",
            "It makes few mistakes on its training rows": "So could the contrarian, by looking them up. "
            "That says nothing about unseen rows.",
        },
    ),
    Question(
        "A paper shows that one learner has the best mean rank on 40 tables of business data. You have "
        "sound recordings. What follows?",
        right="It may be worth trying, but you must test it",
        why="A ranking speaks for problems like those in it, just as a test score speaks for rows "
        "like its own.",
        wrong={
            "It will be the best for you too, since 40 is plenty": "More data sets of one kind say little "
            "about another kind.",
            "The paper must be wrong, since no learner is best": "A learner can be best on a family of "
            "problems. It can't be best on all possible ones.",
            "It will do badly for you, to make up for those wins": "Its losses may all fall on labellings "
            "that nobody ever meets.",
        },
    ),
]
