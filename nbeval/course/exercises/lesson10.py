"""Bias, variance and noise."""

import numpy as np

from nbeval.course import Exercise, Question

EXERCISES = {
    "parts": Exercise(
        {"bias_squared": 0.09, "its_variance": 0.1, "its_noise": 0.09},
        why="Together they make an expected squared error of 0.28.",
        mistakes=[
            ({"bias_squared": 0.3}, "That is the size of the bias. Now square it."),
            ({"bias_squared": -0.3}, "That is the bias. Now square it."),
            (
                {"bias_squared": 0.19},
                "You squared each model's miss, which mixes in the variance. Average the predictions first.",
            ),
            (
                {"its_variance": 0.19},
                "You measured from the truth. Variance is the spread round the models' own mean.",
            ),
            (
                {"its_variance": 0.4 / 3},
                "You divided by 3. These four are all the models there are, so take the plain mean.",
            ),
            ({"its_variance": 0.1**0.5}, "That is the standard deviation. The variance is its square."),
            ({"its_noise": 0.1}, "That is the lowest error rate. For squared error the noise is p(1 − p)."),
            ({"its_noise": 0.24}, "You used the models' mean. Noise depends only on the true chance."),
        ],
        hints=[
            "Start with the mean of the four predictions.",
            "Bias compares that mean with 0.9. Variance compares each prediction with that mean. Noise "
            "uses only 0.9.",
        ],
    ),
    "variance": Exercise(
        lambda table: table.var(axis=0).mean(),
        cases=[
            (np.array([[0.1, 0.9, 0.5], [0.3, 0.5, 0.5]]),),
            (np.array([[0.0, 1.0], [0.0, 1.0], [0.0, 1.0]]),),
            (np.array([[0.0, 0.2], [1.0, 0.6], [0.5, 1.0]]),),
        ],
        why="Models that always agree have no variance, however wrong they are.",
        mistakes=[
            (
                lambda table: table.var(axis=1).mean(),
                "That is how one model's answers differ between cases. We want how the models differ "
                "on one case.",
            ),
            (
                lambda table: table.var(),
                "That also counts the differences between cases, which a good model should have. Take each "
                "column alone.",
            ),
            (
                lambda table: table.std(axis=0).mean(),
                "That is the standard deviation. The variance is its square.",
            ),
            (lambda table: table.var(axis=0), "Those are the variances of the cases. Now take their mean."),
        ],
        hints=[
            "One column holds all the models' predictions for one case.",
            "`table.var(axis=0)` gives the variance of each column.",
        ],
    ),
    "which": Exercise(
        {"more_rows": "variance", "deeper": "bias", "larger_k": "variance", "new_test": "noise"},
        why="Depth and k trade one part for another. Rows and features cost money instead.",
        mistakes=[
            ({"more_rows": "bias"}, "A deep tree is already right on average. What is its trouble?"),
            ({"more_rows": "noise"}, "The new rows have labels that are just as noisy as the old ones."),
            ({"deeper": "variance"}, "Depth raises variance. What do you get in return?"),
            ({"larger_k": "bias"}, "A larger k is more rigid: it averages over more neighbours."),
            (
                {"new_test": "bias"},
                "Not even a perfect model could tell those patients apart before. Which part is that?",
            ),
        ],
        hints=[
            "Does the change let the model follow the truth, make it steadier, or make the label more "
            "predictable?",
            "Two of the four make the model depend less on any single training row.",
        ],
    ),
    "average": Exercise(
        0.15,
        why="Down from 0.24. However many models you average, the 0.12 of bias² and noise stays.",
        mistakes=[
            (
                0.06,
                "You divided all three parts. The models share their bias, and the noise is in the label.",
            ),
            (0.135, "The bias doesn't shrink: all four models lean the same way."),
            (0.24, "That is the error of one model. Averaging changes one of the parts."),
            (0.05, "The noise is still there."),
            (0.03, "That is the new variance. Add the other two parts."),
        ],
        hints=[
            "Which of the three parts comes from the models' differing?",
            "Divide the variance by 4, and keep the rest.",
        ],
    ),
}

QUIZ = [
    Question(
        "You refit a learner on several fresh training sets. Its predictions hardly change, and are far "
        "worse than other learners'. What is its trouble?",
        right="High bias",
        why="It makes the same mistake every time. It underfits, and more rows won't mend that.",
        wrong={
            "High variance": "Then its predictions would change from one training set to the next.",
            "High noise": "Noise is the same for every learner, and the others do better.",
            "Overfitting": "A model that overfits follows the accidents of its rows, so it "
            "changes with them.",
        },
    ),
    Question(
        "How do bias and variance relate to E_train and E_approx?",
        right="They tend to move alike, but are different quantities",
        why="Both splits add up to the test error, but E_train and E_approx share the noise between them.",
        wrong={
            "E_train is the bias, and E_approx is the variance": "Then where is the noise? In the lab, a "
            "deep tree's E_approx is twice its variance.",
            "E_train is the variance, and E_approx is the bias": "With depth, E_train falls and variance "
            "rises. They don't even move together.",
            "E_train is bias plus variance, and E_approx is the noise": "A deep tree has an E_train of zero "
            "and plenty of variance.",
        },
    ),
    Question(
        "On real data, why does nbeval show bias² and noise as one part?",
        right="The true chance for each row is unknown",
        why="A label that surprises all the models could be their shared mistake, or plain bad luck.",
        wrong={
            "Real data has no noise, only hidden causes": "A cause that isn't among the features is noise, "
            "as far as any model can tell.",
            "They are two names for the same thing": "A better learner can remove bias. None can "
            "remove noise.",
            "It would take too many bootstrap samples": "More samples sharpen the mean prediction, but each "
            "row still has only one label.",
        },
    ),
    Question(
        "On some row, most of a learner's models make the wrong decision. What does variance do to its "
        "error rate there?",
        right="It lowers it",
        why="With two classes, a model that departs from a wrong answer is right. So the parts of an error "
        "rate don't stack.",
        wrong={
            "It raises it": "That holds for squared error. Here, with no variance, every model "
            "would be wrong.",
            "It leaves it alone": "With no variance the error rate on this row would be 100%. Is it?",
        },
    ),
]
