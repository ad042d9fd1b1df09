"""Data and small models that misbehave on cue."""

import os
import warnings

import numpy as np
from sklearn.datasets import make_classification
from sklearn.naive_bayes import GaussianNB


def data(rows=200, classes=2, seed=0, **more):
    return make_classification(rows, 6, n_informative=4, n_classes=classes, random_state=seed, **more)


class Cued(GaussianNB):
    """Raises `error` at the fits whose numbers are in `at`, counted across all copies since `reset`."""

    fits = 0

    def __init__(self, at=(), error=KeyboardInterrupt):
        super().__init__()
        self.at, self.error = at, error

    def reset(self):
        Cued.fits = 0
        return self

    def fit(self, X, y):
        Cued.fits += 1
        if Cued.fits - 1 in self.at:
            raise self.error("on cue")
        return super().fit(X, y)


class Grumbling(GaussianNB):
    def fit(self, X, y):
        warnings.warn(f"did not converge, off by {X.sum():.3f}", FutureWarning, stacklevel=1)
        return super().fit(X, y)


def dying(folder, at):
    """A model that ends its own process at the fit numbered `at`. It counts with files, which last."""

    # A local class is sent to workers whole, so they needn't import the tests.
    class Dying(GaussianNB):
        def fit(self, X, y):
            for number in range(1000):
                try:
                    (folder / str(number)).touch(exist_ok=False)
                except FileExistsError:
                    continue
                if number == at:
                    os._exit(1)
                break
            return super().fit(X, y)

    return Dying()


class Plain:
    """No scikit-learn base class, no scores. It remembers what it was given."""

    def fit(self, X, y, **keywords):
        self.X, self.y, self.keywords = X, y, keywords
        self.names = np.unique(y)
        self.centres = np.array([X[y == name].mean(axis=0) for name in self.names])
        return self

    def predict(self, X):
        return self.names[((X[:, None] - self.centres) ** 2).sum(axis=2).argmin(axis=1)]
