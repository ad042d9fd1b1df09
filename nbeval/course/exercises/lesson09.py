"""The fundamental trade-off."""

import numpy as np

from nbeval.course import Exercise, Question

EXERCISES = {
    "split": Exercise(
        {"e_approx": 0.2, "use": "B"},
        why="B has neither the lowest E_train nor the lowest E_approx. It has the lowest sum.",
        mistakes=[
            ({"e_approx": -0.2}, "Those figures are accuracies. Turn them into errors before you subtract."),
            ({"e_approx": 0.22}, "That is E_test. Take away the part that already showed in training."),
            (
                {"use": "A"},
                "A has the smallest gap, but only because it is equally bad on both sets of rows.",
            ),
            ({"use": "C"}, "C is best on rows whose labels you already have. Which is best on new ones?"),
        ],
        hints=[
            "An error is one minus an accuracy.",
            "E_approx is E_test − E_train. Choose the tree by E_test alone.",
        ],
    ),
    "remedy": Exercise(
        {"red": "more rows", "green": "more flexible", "blue": "new features"},
        why="Red overfits, green underfits, and blue has had all that these features can give.",
        mistakes=[
            (
                {"red": "more flexible"},
                "Red already fits its training rows too well. Its trouble is the gap.",
            ),
            (
                {"red": "new features"},
                "These features allow 0.05, and red is far from that. What shrinks a gap?",
            ),
            ({"green": "more rows"}, "More rows shrink E_approx, and green's is only 0.01."),
            (
                {"green": "new features"},
                "They might help, but experts reach 0.05 with these. Green's model can't use what it has.",
            ),
            ({"blue": "more rows"}, "Blue has no gap left to close, and is already at E_best."),
            ({"blue": "more flexible"}, "That would lower E_train, but E_test can't go below E_best."),
        ],
        hints=[
            "For each team, work out E_approx, and how far E_train is above E_best.",
            "Rows shrink E_approx, and flexibility lowers E_train. What could lower E_best itself?",
        ],
    ),
    "best": Exercise(
        0.15,
        why="Visitors who look the same act differently. Only a new feature could tell them apart.",
        mistakes=[
            (0.25, "That is the error of always saying no. For returning visitors, yes is the better guess."),
            (0.2, "You gave both kinds of visitor an equal say. Weight each by its share."),
            (0.4, "Those are the two errors added up. Weight each by its share of the visitors."),
            (0.85, "That is the best accuracy. The error is the rest."),
            (0, "A model must give all new visitors the same answer, and some of them do buy."),
        ],
        hints=[
            "What is the best guess for a new visitor, and how often is it wrong? And for a returning one?",
            "The best guesses are wrong 0.1 and 0.3 of the time. Weight these by the shares.",
        ],
    ),
    "gap": Exercise(
        lambda a, said_a, b, said_b: (said_b != b).mean() - (said_a != a).mean(),
        cases=[
            tuple(map(np.array, ([0, 1, 1, 0, 1], [0, 1, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 0]))),
            tuple(map(np.array, ([0, 1, 2, 2], [0, 1, 2, 0], [2, 1], [2, 1]))),
        ],
        why="On a small test set, luck can even make the measured gap negative.",
        mistakes=[
            (
                lambda a, said_a, b, said_b: (said_a != a).mean() - (said_b != b).mean(),
                "The sign is backwards. Take the training error from the test error, and use errors, not "
                "accuracies.",
            ),
            (
                lambda a, said_a, b, said_b: (said_b != b).sum() - (said_a != a).sum(),
                "Those are counts, and the two sets differ in size. Use shares.",
            ),
            (
                lambda a, said_a, b, said_b: abs((said_b != b).mean() - (said_a != a).mean()),
                "Keep the sign. A model can be lucky on its test rows.",
            ),
        ],
        hints=["Work out each error rate first.", "`(said != y).mean()` is the share of wrong answers."],
    ),
}

QUIZ = [
    Question(
        "What is the aim of fitting a classifier?",
        right="A low test error",
        why="We already have the labels of the training rows. A model is for the rows that we don't.",
        wrong={
            "A low training error": "A table of the training rows has none, and may be useless on new ones.",
            "A low E_approx": "A model that always gives the same answer has almost no gap.",
            "A low E_best": "That belongs to the problem and its features. No fitting changes it.",
        },
    ),
    Question(
        "You keep a tree's depth fixed, and give it ten times the rows. What do you expect?",
        right="E_train rises, and E_approx falls",
        why="More rows are harder to memorise, so the two errors move towards each other.",
        wrong={
            "E_train falls, and E_approx falls": "The same number of leaves must now fit more rows. Try it "
            "in the lab.",
            "E_train falls, and E_approx rises": "That is what more depth does.",
            "E_best falls, and the others stay": "E_best comes from the noise in the labels, which more "
            "rows of the same kind don't change.",
        },
    ),
    Question(
        "One label in ten is flipped at random. A deep tree makes no mistake on 1,000 training rows. "
        "What follows?",
        right="It has fitted noise, and E_approx is 0.1 or more",
        why="E_test can't be below E_best, which is 0.1. With E_train at zero, all of it is gap.",
        wrong={
            "It is a good tree, since it has found the true rule": "That is a training score. The true rule "
            "would get about a hundred of those rows wrong.",
            "Its test error will be exactly 0.1": "That is the floor. The tree also repeats the flipped "
            "labels that it memorised.",
            "There is a bug, since E_train can't be below E_best": "E_best bounds the error on new rows. "
            "Old ones can be memorised.",
        },
    ),
]
