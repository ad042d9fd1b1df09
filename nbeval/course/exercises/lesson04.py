"""Rare classes."""

from nbeval.course import Exercise, Question

EXERCISES = {
    "baseline": Exercise(
        {"accuracy": 0.946, "baseline": 0.98, "balanced": 0.85},
        why="By accuracy, a model that catches three frauds in four loses to doing nothing. Balanced "
        "accuracy gives it 0.85 against 0.5.",
        mistakes=[
            (
                {"accuracy": 0.75},
                "That is recall. Accuracy counts the honest payments that were cleared too.",
            ),
            ({"accuracy": 0.054}, "That is the error rate."),
            ({"baseline": 0.5}, "That is a coin toss. Never flagging is right about every honest payment."),
            ({"baseline": 0.02}, "That is the prevalence. Never flagging is wrong on just those rows."),
            (
                {"balanced": (0.75 + 30 / 128) / 2},
                "You averaged recall and precision. It takes recall and specificity.",
            ),
        ],
        tolerance=0.0045,
        hints=[
            "Write out the four cells first. There are 1,960 honest payments.",
            "TP is 30, FN is 10, FP is 98 and TN is 1,862. Balanced accuracy is the mean of TP / 40 and "
            "TN / 1,960.",
        ],
    ),
    "precision_at": Exercise(
        lambda r, s, p: p * r / (p * r + (1 - p) * (1 - s)),
        cases=[(0.99, 0.99, 0.01), (0.9, 0.8, 0.1), (0.6, 0.95, 0.5)],
        why="You have just derived Bayes' rule. Try `precision_at(0.9, 0.9, 0.01)`.",
        mistakes=[
            (
                lambda r, s, p: r / (r + 1 - s),
                "That holds only if half are ill. Weight each class by its size.",
            ),
            (
                lambda r, s, p: p * r / (p * r + (1 - p) * s),
                "Specificity is the share of the healthy who are cleared. The false alarms are the rest.",
            ),
            (
                lambda r, s, p: p * r / (p * r + 1 - s),
                "Only healthy people can be false alarms, so multiply their rate by `1 - prevalence`.",
            ),
            (lambda r, s, p: p * r + (1 - p) * s, "That is accuracy. Precision is a share of those flagged."),
        ],
        hints=[
            "Follow the section By hand, with a population of 1 in place of 10,000.",
            "The found are `prevalence * recall`. What share of everyone is healthy and yet flagged?",
            "Precision is found / (found + false alarms).",
        ],
    ),
    "order": Exercise(
        {"ill_in_training": 580, "ill_in_test": 10},
        why="The training set has 20 real patients, each 29 times over. The test set keeps the true "
        "prevalence.",
        mistakes=[
            (
                {"ill_in_test": 290},
                "You balanced the test set too. It must keep the mix that the model will meet.",
            ),
            (
                {"ill_in_training": 20},
                "That is before oversampling. Copy them until they equal the healthy training rows.",
            ),
            (
                {"ill_in_training": 870},
                "A third of the healthy rows went to the test set. Match only those that are left.",
            ),
        ],
        hints=[
            "Split first: a third of each class goes to the test set, which is then left alone.",
            "How many healthy rows are in training? The ill rows there are copied up to that number.",
        ],
    ),
    "leak": Exercise(
        0.4,
        why="A model that only memorises would get a recall of 0.4 here for nothing. With more copies "
        "it nears 1.",
        mistakes=[
            (0.2, "That is a share of all the test rows. Only the ill ones were copied, so look at those."),
            (2 / 3, "You counted patients. Recall counts rows, and patient 4 is there three times."),
            (0.6, "That is the share that the model has not seen."),
        ],
        hints=[
            "The ill test rows are `test[test <= 4]`.",
            "`np.isin(rows, train)` tells for each row whether it is in the training set.",
        ],
    ),
}

QUIZ = [
    Question(
        "A model misses every fraud, and still has 99.8% accuracy. Why?",
        right="Fraud is so rare that the misses are few rows",
        why="Accuracy weights recall by the prevalence, which here is at most 0.002.",
        wrong={
            "Accuracy ignores false negatives": "It counts each one as an error. If half the rows were "
            "fraud, this model would score 50%.",
            "The model has overfitted its training rows": "Never flagging anything memorises nothing, and "
            "scores the same on any rows.",
            "The test set was not stratified": "A stratified test set keeps fraud just as rare, and gives "
            "the same score.",
        },
    ),
    Question(
        "Which method gives the training and test sets the same class shares as the whole table?",
        right="Stratifying",
        why="It splits each class separately. Nothing is copied or thrown away.",
        wrong={
            "Oversampling": "That changes the shares on purpose, by copying rare rows. It belongs in the "
            "training set only.",
            "Undersampling": "That changes the shares on purpose, by dropping common rows.",
            "Shuffling": "That keeps them only on average. One shuffle can leave the test set with "
            "no rare row.",
        },
    ),
    Question(
        "A test had 90% precision in a hospital where half the patients were ill. It is now used on the "
        "public, where few are. If it behaves the same on each kind of person, what happens?",
        right="Precision falls, and recall stays the same",
        why="There are far more healthy people to raise false alarms about. Recall looks only at the ill.",
        wrong={
            "Both stay the same, since it is the same test": "Precision depends on the mix of people too. "
            "Slide the prevalence in the lab.",
            "Recall falls, and precision stays the same": "Each ill person is as likely to be found as "
            "before. It is the false alarms that multiply.",
            "Precision rises, since there is less to find": "Fewer true alarms and more false ones make "
            "precision fall.",
        },
    ),
    Question(
        "What is oversampling for?",
        right="Making the learner attend to the rare class",
        why="It is a way to train. To see whether it helped, test on rows that were left alone.",
        wrong={
            "Estimating accuracy more reliably": "It is not a way to evaluate. Copies in a test set add no "
            "evidence, and distort the prevalence.",
            "Giving the model new information about the rare class": "A copy says nothing new. It only "
            "makes the same row count for more.",
            "Making sure that the test set has rare rows": "That is the job of stratifying.",
        },
    ),
]
