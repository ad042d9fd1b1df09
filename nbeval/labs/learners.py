"""Small learners in numpy, for classes that are numbered from 0.

A lab fits hundreds of models before it opens. scikit-learn would spend the lab's time on its import alone,
and the numbers that lessons quote would change with its version.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from nbeval.core.types import Array

Learner: TypeAlias = Callable[[Array, Array, Array], Array]
"""Takes training rows, their classes and new rows, and predicts the classes of the new rows."""


def squared_distances(A: Array, B: Array) -> Array:
    return np.maximum((A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1), 0)


def neighbours(X: Array, y: Array, new: Array, k: int = 5) -> Array:
    """The commonest class among the `k` rows of X that are nearest to each new row."""
    far = (X**2).sum(axis=1) - 2 * new @ X.T
    if k == 1:
        return y[far.argmin(axis=1)]
    k = min(k, len(X))
    near = y[far.argpartition(k - 1, axis=1)[:, :k]]
    return np.argmax([(near == label).sum(axis=1) for label in range(y.max() + 1)], axis=0)


class Trees:
    """A decision tree for each of many training sets, all grown at once by the Gini index.

    A tree grows from the top, so cutting it short gives every shallower tree too.
    """

    def __init__(self, sets: Sequence[tuple[Array, Array]], deepest: int = 30) -> None:
        X, y = (np.concatenate(parts) for parts in zip(*sets, strict=True))
        node = np.repeat(np.arange(len(sets)), [len(labels) for _, labels in sets])
        classes, room = max(2, y.max() + 1), 2 * len(y)
        self.count, self.deepest, used = len(sets), deepest, len(sets)
        self.feature, self.threshold = np.zeros(room, dtype=np.intp), np.full(room, np.inf)
        self.left = np.arange(room)  # the right child comes next, and a leaf leads to itself
        counts = np.zeros((room, classes))
        np.add.at(counts, (node, y), 1)
        orders = list(np.argsort(X, axis=0, kind="stable").T)
        for _ in range(deepest):
            mixed = counts[:used].max(axis=1) < counts[:used].sum(axis=1)
            orders = [order[mixed[node[order]]] for order in orders]
            best = np.zeros(used)
            for feature, order in enumerate(orders):
                rows = order[np.argsort(node[order], kind="stable")]
                self._try_splits(
                    feature, X[rows, feature], np.eye(classes)[y[rows]], node[rows], counts, best
                )
            parents, rows = np.flatnonzero(best), np.flatnonzero(best[node])
            if not len(parents):
                break
            self.left[parents], used = used + 2 * np.arange(len(parents)), used + 2 * len(parents)
            at = node[rows]
            node[rows] = self.left[at] + (X[rows, self.feature[at]] > self.threshold[at])
            np.add.at(counts, (node[rows], y[rows]), 1)
        self.shares = counts[:used] / counts[:used].sum(axis=1, keepdims=True)

    def _try_splits(self, feature: int, x: Array, hot: Array, at: Array, counts: Array, best: Array) -> None:
        """Keep, for each node, any split on this feature that is purer than its `best` so far."""
        left = hot.cumsum(axis=0)
        left -= (left - hot)[at.searchsorted(at)]
        purity = sum(
            np.einsum("ij,ij->i", side, side) / np.maximum(np.einsum("ij->i", side), 1)
            for side in (left, counts[at] - left)
        )
        cuts = np.flatnonzero((at[1:] == at[:-1]) & (x[1:] > x[:-1]))
        gains, nodes = np.asarray(purity)[cuts], at[cuts]
        before = best[nodes]
        np.maximum.at(best, nodes, gains)
        cuts = cuts[(gains == best[nodes]) & (gains > before)]
        cuts = cuts[np.unique(at[cuts], return_index=True)[1]]
        self.feature[at[cuts]], self.threshold[at[cuts]] = feature, (x[cuts] + x[cuts + 1]) / 2

    def walk(self, new: Array) -> Iterator[Array]:
        """Trees x rows nodes, at each depth from 0. `new` is rows for all the trees, or rows for each."""
        flat, starts = new.ravel(), np.arange(0, new.size, new.shape[-1]).reshape(new.shape[:-1])
        at = np.broadcast_to(np.arange(self.count)[:, None], (self.count, new.shape[-2]))
        yield at
        for _ in range(self.deepest):
            at = self.left.take(at) + (flat.take(starts + self.feature.take(at)) > self.threshold.take(at))
            yield at

    def by_depth(self, new: Array) -> Array:
        """Depths x trees x rows predicted classes."""
        labels = self.shares.argmax(axis=1).astype(np.uint8)
        return np.array([labels.take(at) for at in self.walk(new)])

    def predict(self, new: Array) -> Array:
        """Trees x rows predicted classes."""
        return self.by_depth(new)[-1]


def tree(X: Array, y: Array, new: Array) -> Array:
    """The classes that one fully grown decision tree predicts."""
    return Trees([(X, y)]).predict(new)[0]


def network(X: Array, y: Array, new: Array, rng: np.random.Generator, width: int = 24) -> Array:
    """The classes predicted by two hidden layers of tanh units, trained by gradient descent with momentum."""
    target = np.eye(y.max() + 1)[y]
    sizes = [(X.shape[1], width), (width, width), (width, target.shape[1])]
    layers = [rng.normal(0, 1.5 / np.sqrt(inputs), (inputs + 1, outputs)) for inputs, outputs in sizes]
    speeds = [np.zeros_like(layer) for layer in layers]

    def forward(rows: Array) -> list[Array]:
        signals = [rows]
        for layer in layers:
            total = signals[-1] @ layer[1:] + layer[0]
            signals.append(total if layer is layers[-1] else np.tanh(total))
        return signals

    for _ in range(600):
        *signals, scores = forward(X)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        blame = (odds / odds.sum(axis=1, keepdims=True) - target) / len(X)
        for layer, speed, signal in zip(layers[::-1], speeds[::-1], signals[::-1], strict=True):
            speed[:] = 0.9 * speed - 0.1 * (np.vstack([blame.sum(axis=0), signal.T @ blame]) + 3e-4 * layer)
            blame = blame @ layer[1:].T * (1 - signal**2)
            layer += speed
    return forward(new)[-1].argmax(axis=1)


def svm(X: Array, y: Array, new: Array, gamma: float = 3, cost: float = 3) -> Array:
    """The classes, 0 or 1, predicted by a support vector machine with a Gaussian kernel and no intercept."""
    sign = 2 * y - 1
    kernel = np.exp(-gamma * squared_distances(X, X)) * np.outer(sign, sign)
    pulls, step = np.zeros(len(X)), 1 / np.abs(kernel).sum(axis=1)
    for _ in range(1500):
        pulls = np.clip(pulls + step * (1 - kernel @ pulls), 0, cost)
    return (np.exp(-gamma * squared_distances(new, X)) @ (pulls * sign) > 0).astype(int)


def from_model(model: Any, name: str = "model") -> Learner:
    """A user's scikit-learn classifier as a learner. The model itself is never fitted."""
    from sklearn.base import clone

    if not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise TypeError(f"{name} must be a scikit-learn classifier, not {type(model).__name__}.")
    return lambda X, y, new: np.asarray(clone(model).fit(X, y).predict(new))


def from_models(models: Any) -> dict[str, Learner]:
    """Learners from nothing, one classifier, or `{name: classifier}`."""
    if not isinstance(models, Mapping):
        models = {} if models is None else {type(models).__name__: models}
    return {str(name): from_model(model, "Each of models") for name, model in models.items()}


def perceptron(X: Array, y: Array, rng: np.random.Generator, updates: int = 100) -> Array:
    """The weights, then the bias, of the best line that a perceptron passes through while it learns."""
    signed = np.c_[X, np.ones(len(X))] * (2 * y - 1)[:, None]
    line = best = np.zeros(signed.shape[1])
    fewest = len(X) + 1
    for chance in rng.random(updates):
        wrong = np.flatnonzero(signed @ line <= 0)
        if len(wrong) < fewest:
            best, fewest = line, len(wrong)
        if not len(wrong):
            break
        line = line + signed[wrong[int(chance * len(wrong))]]
    return best


def side_of(line: Array, X: Array) -> Array:
    """The class that a perceptron's line gives each row."""
    return (X @ line[:-1] + line[-1] > 0).astype(int)


def one_feature_accuracy(X: Array, y: Array, train: Array, test: Array) -> Array:
    """The test accuracy of a model on each single feature, which predicts the class with the nearer mean.

    X has rows along its first axis, and any number of studies and features along the others.
    """
    low, high = (X[train[y[train] == label]].mean(axis=0) for label in (0, 1))
    said = (X[test] > (low + high) / 2) == (high > low)
    return (y[test] == said.T).T.mean(axis=0)
