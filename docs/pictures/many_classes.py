import numpy as np
from sklearn.datasets import load_digits
from sklearn.naive_bayes import MultinomialNB

import nbeval


def digits():
    X, y = load_digits(return_X_y=True)
    return nbeval.evaluate_model(MultinomialNB().fit(X[:900], y[:900]), X[900:], y[900:])


def families():
    """Made-up predictions for 40 classes, whose mistakes mostly stay within hidden families of five."""
    random = np.random.default_rng(0)
    truth = random.integers(40, size=3000)
    guesses = [truth, truth // 5 * 5 + random.integers(5, size=3000), random.integers(40, size=3000)]
    predicted = np.choose(random.choice(3, 3000, p=[0.62, 0.35, 0.03]), guesses)
    names = random.permutation([f"topic {index:02}" for index in range(40)])
    return nbeval.evaluate(names[truth], names[predicted])


PICTURES = {"matrix-digits": digits, "matrix-grouped": families}
