"""Classifiers and clusters."""

import numpy as np

from nbeval.course import Exercise, Question

_FRUIT = np.array([5.0, 3.0, 11.0, 6.0]), np.array(["lime", "plum", "melon", "apple"])

EXERCISES = {
    "match": Exercise(
        37 / 60,
        why="Cluster 0 is dog, 1 is cat and 2 is fox, although cluster 2 holds more cats than foxes.",
        mistakes=[
            (
                11 / 60,
                "That is the diagonal as it stands. Cluster numbers are arbitrary, so try other matchings.",
            ),
            (
                40 / 60,
                "You gave two clusters to the cats, and none to the foxes. Each needs a class of its own.",
            ),
            (23 / 60, "That is the share that is wrong."),
            (37, "That is the number of animals. Divide by how many there are."),
        ],
        hints=[
            "Pick one cell in each column, with no two in the same row, so that their sum is largest.",
            "Cluster 0 is clearly the dogs. That leaves two ways to share out clusters 1 and 2: add up both.",
        ],
    ),
    "fuzzy": Exercise(
        0.9,
        why="Three times as far means nine times less weight, so the memberships are 0.9 and 0.1.",
        mistakes=[
            (0.75, "You used 1 / distance. The distance is squared."),
            (0.1, "That is its membership of B. The nearer centre gets the larger share."),
            (0.25, "That is its share of the distance. Membership goes with closeness, 1 / distance²."),
            (1, "That is what k-means would say. Here the two closenesses are scaled to add up to 1."),
        ],
        hints=["Work out 1 / distance² for each centre.", "Divide A's closeness by the sum of both."],
    ),
    "nearest": Exercise(
        lambda values, labels, new: labels[abs(values - new).argmin()],
        cases=[(*_FRUIT, 5.8), (*_FRUIT, 1.0), (*_FRUIT, 9.0), (*_FRUIT, 4.6)],
        why="That is a whole classifier, with no fitting. Every prediction has to look through every row.",
        mistakes=[
            (
                lambda values, labels, new: labels[(values - new).argmin()],
                "A distance is never negative. Without `abs`, the smallest value always wins.",
            ),
            (
                lambda values, labels, new: abs(values - new).argmin(),
                "That is the position of the nearest row. Use it to look up the label.",
            ),
            (
                lambda values, labels, new: values[abs(values - new).argmin()],
                "That is the nearest row's feature. Return its label.",
            ),
            (lambda values, labels, new: labels[abs(values - new).argmax()], "That is the farthest row."),
        ],
        hints=[
            "`abs(values - new)` is the distance to each training row.",
            "`.argmin()` gives the position of the smallest. Look that position up in `labels`.",
        ],
    ),
    "workflow": Exercise(
        0.26,
        why="Its training error is 0, since each row is its own nearest neighbour. Only new rows "
        "show the truth.",
        mistakes=[
            (0, "You predicted the rows that you fitted. Fit on `points`, and predict `new_points`."),
            (0.74, "That is the share that is right. The error is the rest."),
            (0.225, "That is 5-NN, the default. Pass `n_neighbors=1`."),
            (0.32, "The sets are swapped: you fitted on the new points."),
        ],
        hints=[
            "Follow steps 3 to 5 of the iris example: fit on `points` and `arms`, then predict `new_points`.",
            "The error is `np.mean(predicted != new_arms)`.",
        ],
    ),
}

QUIZ = [
    Question(
        "A decision tree gets every one of its training spirals right. What can you conclude?",
        right="Little, until it is tested on other rows",
        why="That is a training score. A tree can keep cutting until any training set is right, even "
        "pure noise.",
        wrong={
            "It has learned the shape of the spirals": "It may have only fenced off each row. In the lab, "
            "its test error was the worst of the three classifiers.",
            "It will beat a model that got a few of them wrong": "In the lab k-NN missed a few training "
            "rows, and still did much better on new ones.",
            "It must be useless on new rows": "That doesn't follow either: the lab's tree was right on most "
            "new rows. The score just can't tell you.",
        },
    ),
    Question(
        "Why does k-means fail on the spirals?",
        right="It looks for compact blobs, and an arm is not one",
        why="Each row goes to the nearest centre, so the borders are straight lines, whatever the "
        "labels are.",
        wrong={
            "It was given too few rows": "With a million rows it would cut the same three slices.",
            "Its clusters were matched to the wrong labels": "They got the best of all matchings. Each "
            "slice holds parts of all three arms.",
            "It overfits the labels of its training rows": "It never sees a label, and it is nearly as "
            "wrong on the training rows as on new ones.",
        },
    ),
    Question(
        "Why is k-NN called a lazy learner?",
        right="It puts off its work until it has to predict",
        why="Fitting is only storing the rows. The price is paid later, with a search for each prediction.",
        wrong={
            "It is less accurate than the eager learners": "The word is about when the work is done. On the "
            "spirals k-NN was the most accurate.",
            "It doesn't need labels": "The neighbours vote with their labels, so it is supervised. You may "
            "be thinking of k-means.",
            "It keeps only k of the training rows": "It keeps them all. Which k are nearest depends on "
            "the new row.",
        },
    ),
    Question(
        "A shop has its customers' purchases and nothing else. It wants to know what kinds of customer it "
        "has. What sort of task is that?",
        right="Clustering, since there are no labels",
        why="Nobody knows the right answer for any row, so there is nothing to supervise with, and no "
        "test error.",
        wrong={
            "Classification, since each customer gets a group": "A classifier needs classes that are fixed "
            "beforehand, and examples of each.",
            "Classification, if it uses k-NN": "k-NN needs labelled neighbours to vote, and there are none.",
        },
    ),
]
